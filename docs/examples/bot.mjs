// One game of connect four on a plain WebSocket, in Node.js 26 or later:
// node bot.mjs ws://localhost:8080/ws

const socket = new WebSocket(process.argv[2]);
const send = (command, data = {}) => socket.send(`REQ 1 ${command} ${JSON.stringify(data)}`);

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

socket.onerror = () => fail("The connection failed.");
socket.onmessage = ({ data: line }) => {
  const words = line.slice(0, line.indexOf(" {")).split(" ");
  const data = JSON.parse(line.slice(line.indexOf("{")));
  if (words.includes("session.welcome")) {
    send("session.login", { player: "scripted", views: true });
    send("lobby.join", { game: "connect4" });
    send("lobby.ready");
  } else if (words.includes("ERR") || words.includes("session.error")) {
    fail(data.reason);
  } else if (words.includes("game.over")) {
    console.log("Winners:", ...data.winners);
    send("session.logout");
    socket.close();
  } else if (words[0] === "EVT" && data.legal?.length) {
    const move = data.legal[Math.floor(Math.random() * data.legal.length)];
    send(`${words[1]} game.action`, { type: "move", move });
  }
};
