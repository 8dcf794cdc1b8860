// One trial of one server: node driver.mjs KIND PORT PID TRIAL SIZE SEED. It prints its figures as JSON.

import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clientsOf } from "./clients.mjs";
import { randomGames } from "./connect4.mjs";

const [kind, port, pid, trial, size, seed] = process.argv.slice(2).map((word) => Number(word) || word);
const clients = clientsOf(kind, port);
const games = randomGames(seed);
const AT_ONCE = 50;
const MOVES_A_SECOND = 2000;

const ofEachThread = (file) => readdirSync(`/proc/${pid}/task`).map((thread) => readFileSync(`/proc/${pid}/task/${thread}/${file}`, "utf8"));
const cpuMicroseconds = () => ofEachThread("schedstat").reduce((sum, line) => sum + parseInt(line) / 1000, 0);
const kilobytes = () => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);

async function inBatches(count, make) {
  const made = [];
  while (made.length < count) {
    made.push(...(await Promise.all(Array.from({ length: Math.min(AT_ONCE, count - made.length) }, (_, index) => make(made.length + index)))));
  }
  return made;
}

/** Each move is sent when its player has heard the one before. */
function playOut(players, moves) {
  return new Promise((resolve) => {
    let ply = 0;
    const next = () => (ply < moves.length ? players[ply % 2].move(moves[ply], ply++) : resolve());
    for (const player of players) player.onMove = next;
    next();
  });
}

/** Rounds of `size` matches at once. The first fifth of them only warm up. */
async function playGames(rounds) {
  const sum = { moves: 0, games: 0, playing: 0, all: 0, milliseconds: 0 };
  for (let round = 0; round < rounds; round++) {
    const before = cpuMicroseconds();
    const tables = await inBatches(size, clients.table);
    const scripts = tables.map(() => games.next().value);
    const [seated, began] = [cpuMicroseconds(), performance.now()];
    await Promise.all(tables.map((table, index) => playOut(table, scripts[index])));
    const [played, ended] = [cpuMicroseconds(), performance.now()];
    await Promise.all(tables.flat().map((player) => player.leave()));
    const figures = { moves: scripts.flat().length, games: size, playing: played - seated, all: cpuMicroseconds() - before, milliseconds: ended - began };
    if (round >= rounds / 5) for (const name in sum) sum[name] += figures[name];
  }
  return { move: sum.playing / sum.moves, game: sum.all / sum.games, rate: (1000 * sum.moves) / sum.milliseconds };
}

const trials = {
  games: () => playGames(size < 100 ? 500 : 10),

  /** `size` players, who are seated and have made one move. */
  async memory() {
    const idle = kilobytes();
    const tables = await inBatches(size / 2, clients.table);
    await inBatches(tables.length, (index) => playOut(tables[index], [3]));
    return { memory: (kilobytes() - idle) / size, idle: idle / 1024 };
  },

  /** `size` spectators of one match at a time. Each move waits until all have the one before. */
  async spectators() {
    const sum = { deliveries: 0, cpu: 0 };
    let [spectators, missing, allHaveIt] = [[], 0, null];
    const heard = () => --missing || allHaveIt();
    for (let game = 0; game < 3; game++) {
      const players = await clients.table(0);
      for (const player of players) player.onMove = heard;
      spectators = await inBatches(size, (index) => clients.watch(players, heard, spectators[index]));
      await sleep(500);
      const [moves, before] = [games.next().value, cpuMicroseconds()];
      for (const [ply, column] of moves.entries()) {
        missing = size + 1;
        await new Promise((resolve) => ((allHaveIt = resolve), players[ply % 2].move(column, ply)));
      }
      if (game) [sum.cpu, sum.deliveries] = [sum.cpu + cpuMicroseconds() - before, sum.deliveries + moves.length * size];
    }
    return { delivery: sum.cpu / sum.deliveries };
  },

  /** `size` players, whose matches take turns to make a move, on a schedule that waits for nobody. */
  async latency() {
    const [warmUp, total] = [2 * MOVES_A_SECOND, 17 * MOVES_A_SECOND];
    const tables = await inBatches(size / 2, clients.table);
    const scripts = tables.map(() => games.next().value);
    const times = [];
    await sleep(1000);
    const began = performance.now();
    for (let sent = 0; sent < total; await sleep(1)) {
      for (; sent < Math.min(total, ((performance.now() - began) * MOVES_A_SECOND) / 1000); sent++) {
        const [index, ply] = [sent % tables.length, Math.floor(sent / tables.length)];
        const [number, sentAt] = [sent, performance.now()];
        tables[index][1 - (ply % 2)].onMove = () => number >= warmUp && times.push(performance.now() - sentAt);
        tables[index][ply % 2].move(scripts[index][ply], ply);
      }
    }
    while (times.length < total - warmUp) await sleep(50);
    times.sort((a, b) => a - b);
    return { median: times[times.length >> 1], p99: times[Math.floor(times.length * 0.99)] };
  },
};

console.log(JSON.stringify(await trials[trial]()));
process.exit();
