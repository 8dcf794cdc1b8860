// One match as this tab knows it: its state, its earlier steps, and sending actions to it.

import { identity, unless } from "../identity.js";
import { known, noteRoom, noteTurn } from "../known.js";
import { socket } from "../socket.js";

// The server plays a match through again to give its steps, so a very long one goes without.
const MOST_STEPS = 5000;

export class Match {
  /** As in game.state, kept up to date. */
  state = null;
  /** When the state's clocks were read. */
  readAt = 0;
  /** The data of each event, by seq. */
  steps = new Map();
  ratings = [];
  /** The action that has no reply yet. */
  sending = null;
  keys = {};
  onChange = () => {};
  onLost = () => {};
  onLive = () => {};
  #signal;
  #isWatching = false;
  #isStranger = false;
  #isFetching = false;

  constructor(id, signal) {
    this.id = id;
    this.#signal = signal;
    const on = (name, listener) => socket.on(name, (data, match) => match === id && this.state && listener(data), signal);
    // A large view takes several pages, and what happens meanwhile must be laid over it.
    for (const name of ["game.action", "game.event"]) socket.on(name, (data, match) => match === id && !this.state && this.steps.set(data.seq, data), signal);
    on("game.start", (state) => this.#adopt(state, true));
    on("game.action", (action) => this.#advance(action));
    on("game.event", (event) => this.#advance(event));
    on("game.over", (result) => this.#advance(result, { status: "over", result }));
    on("game.live", (action) => this.onLive(action));
    on("lobby.rated", ({ ratings }) => {
      this.ratings = ratings;
      this.onChange();
    });
    // What is typed in the console changes the match with no event to this tab.
    for (const name of ["refresh", "typed"]) socket.on(name, () => this.state && this.#catchUp(), signal);
    // Events have no timestamp, so clocks that were delivered late or read before a suspension are wrong.
    socket.on("wake", () => this.state?.clocks && this.state.status === "playing" && this.#reloadState(), signal);
    signal.addEventListener("abort", () => this.#stopWatching());
  }

  get game() {
    return known.games.get(this.state.game);
  }
  get room() {
    return known.rooms.get(this.id);
  }
  get isStarted() {
    return this.state.seq > 0;
  }
  /** Null for a spectator. */
  get seat() {
    const seat = this.state.players.indexOf(identity.name);
    // A guest's name can have been somebody else's.
    return seat < 0 || this.#isStranger ? null : seat;
  }
  get canAct() {
    return this.state.status === "playing" && known.seats.has(this.id) && !this.state.out?.includes(identity.name);
  }
  /** The address of this page, with the invite if others would need it. */
  get place() {
    return `match/${this.id}${this.keys.invite ? `/${this.keys.invite}` : ""}`;
  }

  async open(keys) {
    const state = await this.#fetchState({ ...keys, room: true });
    this.#isStranger = state.seat === undefined && state.players.includes(identity.name);
    noteRoom(state.room, this.id);
    this.keys = { ...keys, invite: state.invite ?? keys.invite };
    this.#adopt(state);
    if (state.status !== "over" && !known.seats.has(this.id) && !this.#signal.aborted) {
      const watched = await this.ask("game.watch", keys);
      this.#isWatching = true;
      known.watched.add(this.id);
      if (this.#signal.aborted) this.#stopWatching();
      else this.#adopt(watched.paged ? { ...watched, view: this.state.view } : watched);
    }
    this.#loadSteps().catch(unless("OFFLINE"));
  }

  /** Send a command about this match. */
  ask(command, data) {
    return socket.ask(`${this.id} ${command}`, data);
  }

  act(action) {
    return this.#send("game.action", action);
  }

  /** For lasting games, where several actions may be under way at once. None is sent again. */
  async send(action) {
    const reply = await this.ask("game.action", action);
    const event = { ...action, ...reply, player: identity.name };
    if (reply.seq > this.state.seq) this.#advance(event);
    else this.onLive(event);
    return reply;
  }

  type(text) {
    return this.#send("game.type", { text });
  }

  /** An action that is cut off is sent again later. With `after`, it cannot be played twice. */
  async #send(command, data, after = this.state.seq) {
    this.sending = { command, data, after };
    this.onChange();
    try {
      const reply = await this.ask(command, { ...data, after });
      this.sending = null;
      if (reply.seq) this.#advance({ ...(command === "game.action" && data), ...reply, player: identity.name });
      return reply;
    } catch (error) {
      if (error.code !== "OFFLINE") this.sending = null;
      unless("OFFLINE", "STALE")(error);
      return {};
    } finally {
      this.onChange();
    }
  }

  async #catchUp() {
    try {
      await this.open(this.keys);
      if (this.sending) await this.#send(...Object.values(this.sending)).catch(unless("WRONG_STATE", "NOT_YOUR_TURN", "ILLEGAL_MOVE"));
    } catch (error) {
      if (!["OFFLINE", "NOT_LOGGED_IN"].includes(error.code)) this.onLost(error);
    }
  }

  async #reloadState() {
    try {
      this.#adopt(await this.#fetchState(this.keys));
    } catch (error) {
      // After a refusal the current state stays, until the next event or reconnection.
      if (!error.code) throw error;
    }
  }

  async #fetchState(keys) {
    const [state, ...rest] = await socket.askPages(`${this.id} game.state`, keys);
    return rest.length ? { ...state, ...JSON.parse(rest.map((page) => page.part).join("")), paged: false } : state;
  }

  async #loadSteps() {
    if (!this.isStarted || this.state.seq > MOST_STEPS || this.game?.sends_patches) return;
    let after = 0;
    while (this.steps.has(after + 1)) after++;
    if (after === this.state.seq) return;
    const ask = (views) => socket.askPages(`${this.id} game.history`, { ...this.keys, after, views });
    // Without its rules a match has no positions to step through, but it still has its moves.
    const pages = await ask(true).catch((error) => unless("UNAVAILABLE", "NO_SUCH_GAME")(error) ?? ask(false));
    for (const { seq, data } of pages.flatMap((page) => page.events)) this.steps.set(seq, data);
    this.onChange();
  }

  #adopt(state, isStart = false) {
    if (state.seq < (this.state?.seq ?? 0) && !this.state.paged) return;
    if (state.players.includes(identity.name)) known.watched.delete(this.id);
    if (isStart) this.steps.set(state.seq, state);
    this.#show({ clocks: state.result?.clocks, ...state });
    for (let next; (next = this.steps.get(this.state.seq + 1)); ) this.#advance(next, !("type" in next) && "winners" in next && { status: "over", result: next });
  }

  #advance(event, more) {
    if (event.seq <= this.state.seq) return;
    this.steps.set(event.seq, event);
    if (this.game?.sends_patches) this.steps.delete(event.seq - MOST_STEPS);
    const { seq, turn, clocks, legal, words, patch } = event;
    const paged = event.paged || Boolean(patch && (this.state.paged || seq !== this.state.seq + 1));
    const view = event.view ?? (patch && !paged ? patched(this.state.view, patch) : this.state.view);
    noteTurn(event, this.id);
    this.#show({ ...this.state, seq, turn, clocks, view, legal, words, paged, ...standing(this.state, event), ...more });
    // A game can announce an event that looks exactly like the server's. A view that is sent in patches is too large to check it.
    if (isSeatEvent(event) && !this.game?.sends_patches) this.#reloadState();
  }

  #show(state) {
    this.state = state;
    this.readAt = performance.now();
    if (state.paged) this.#fetchView().catch(unless("OFFLINE"));
    this.onChange();
  }

  async #fetchView() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    const whole = await this.#fetchState(this.keys).finally(() => (this.#isFetching = false));
    this.#adopt(whole);
  }

  #stopWatching() {
    if (this.#isWatching) this.ask("game.unwatch").catch(() => {});
  }
}

/** A field that is an object has its own fields replaced, one by one. Null removes. */
function patched(view, patch, depth = 0) {
  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const result = { ...view };
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete result[name];
    else result[name] = depth === 0 && isObject(value) && isObject(view[name]) ? patched(view[name], value, 1) : value;
  }
  return result;
}

const isNameList = (value) => Array.isArray(value) && value.every((name) => typeof name === "string");
const isSeatEvent = ({ type, player, players }) => !player && ["joined", "dropped_out"].includes(type) && isNameList(players);

/** Who is in, who is out and who offers a draw, after an event. */
function standing({ players, out = [], draw_offers: offers = [] }, event) {
  const { type, player, players: named, seats } = event;
  if (!player && !isSeatEvent(event)) return {};
  if (type === "draw") return { draw_offers: [...offers, player] };
  if (type === "resign") return { draw_offers: [], out: [...out, player] };
  if (player) return { draw_offers: offers.filter((name) => name === player) };
  if (type === "dropped_out") return { draw_offers: [], out: [...out, ...named] };
  // `seats` is present if an earlier guest's seat was renamed, to free the name for the newcomer.
  const seatNames = isNameList(seats) ? seats : [...new Set([...players, ...named])];
  return { players: seatNames, out: out.map((name) => seatNames[players.indexOf(name)]).filter((name) => !named.includes(name)) };
}
