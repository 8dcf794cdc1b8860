// The line protocol over one WebSocket, which reconnects by itself.

const PING_MILLISECONDS = 5000;
const LONGEST_WAIT_MILLISECONDS = 4000;
const WAKE_CHECK_MILLISECONDS = 250;
const MIN_SUSPENSION_MILLISECONDS = 1000;
const WAKE_TIMEOUT_MILLISECONDS = 3000;

export class Refusal extends Error {
  constructor(code, reason) {
    super(reason);
    this.code = code;
  }
}

const offline = () => new Refusal("OFFLINE", "There is no connection to the server just now.");

export class Socket extends EventTarget {
  #socket = null;
  #waiting = new Map();
  #requests = 0;
  #failures = 0;
  #silentPings = 0;
  #retry = null;
  #paging = Promise.resolve();
  #wakeTimeout = null;
  /** True from `stop` until `reconnect`. */
  isStopped = false;

  start() {
    this.#connect();
    setInterval(() => this.#checkPulse(), PING_MILLISECONDS);
    addEventListener("offline", () => this.#socket && this.#checkPulse());
    addEventListener("online", () => this.isStopped || this.reconnect());
    this.#watchForWake();
  }

  /** Disconnect, without reconnecting automatically. */
  stop() {
    this.isStopped = true;
    this.#drop();
  }

  reconnect() {
    this.isStopped = false;
    this.#drop();
    this.#connect();
  }

  /** Call `listener(data, match)` for each event of this name, until the signal aborts. */
  on(name, listener, signal) {
    this.addEventListener(name, ({ detail }) => listener(detail.data, detail.match), { signal });
  }

  /** Also for the page's own events, whose names have no dot. */
  emit(name, data, match) {
    this.dispatchEvent(new CustomEvent(name, { detail: { data, match } }));
  }

  send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) throw offline();
    this.#socket.send(line);
    this.emit("sent", line);
  }

  /** The reply's data, or a Refusal. `command` has its match id before it, if it needs one. */
  ask(command, data = {}) {
    return new Promise((resolve, reject) => {
      const id = `w${++this.#requests}`;
      const json = JSON.stringify(data);
      this.send(`REQ ${id} ${command}${json === "{}" ? "" : ` ${json}`}`);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** Every page of a reply. The server keeps one such reply open at a time, so these take turns. */
  askPages(command, data = {}, most = Infinity) {
    const fetchAll = async () => {
      const pages = [await this.ask(command, data)];
      while (pages.at(-1).next && pages.length < most) {
        pages.push(await this.ask(command, { ...data, cursor: pages.at(-1).next }));
      }
      return pages;
    };
    return (this.#paging = this.#paging.then(fetchAll, fetchAll));
  }

  #connect() {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#silentPings = 0;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.#retryLater();
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#clearWakeTimeout();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    for (const { reject } of this.#waiting.values()) reject(offline());
    this.#waiting.clear();
    this.emit("offline");
  }

  #retryLater() {
    this.#drop();
    // Spread out, so that everybody does not return at once after a restart.
    const wait = Math.min(LONGEST_WAIT_MILLISECONDS, 250 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  /** A browser can take minutes to notice by itself that the network has gone. */
  #checkPulse() {
    if (!this.#socket) return;
    if (this.#silentPings++ >= 3) this.#retryLater();
    else if (this.#silentPings > 1 && this.#socket.readyState === WebSocket.OPEN) this.send("PING");
  }

  /** A stopped process leaves a gap in both clocks, but a suspended machine may leave one only in Date.now(). */
  #watchForWake() {
    const readClocks = () => [performance.now(), Date.now()];
    let previous = readClocks();
    setInterval(() => {
      const current = readClocks();
      if (current.some((time, index) => Math.abs(time - previous[index]) > MIN_SUSPENSION_MILLISECONDS)) this.#pingAfterWake();
      previous = current;
    }, WAKE_CHECK_MILLISECONDS);
    document.addEventListener("visibilitychange", () => this.#pingAfterWake());
  }

  /** The PONG follows all lines that were queued meanwhile, and emits "wake". Without one, the connection is dead. */
  #pingAfterWake() {
    if (document.hidden || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#clearWakeTimeout();
    this.#wakeTimeout = setTimeout(() => this.reconnect(), WAKE_TIMEOUT_MILLISECONDS);
    this.send("PING");
  }

  #clearWakeTimeout() {
    clearTimeout(this.#wakeTimeout);
    this.#wakeTimeout = null;
  }

  #receive(line) {
    this.#silentPings = 0;
    this.emit("received", line);
    if (line === "PONG" && this.#wakeTimeout !== null) {
      this.#clearWakeTimeout();
      this.emit("wake");
    }
    // An id that is typed in the console may hold a brace.
    const [, head, json] = line.match(/^(RES \S+ (?:OK|ERR \S+)|EVT [^{]+) (\{.*)$/s) ?? [];
    if (!head) return;
    const [tag, ...words] = head.split(" ");
    const data = JSON.parse(json);
    if (tag === "RES") return this.#settle(words[0], words.at(-1), data);
    if (words[0] === "session.welcome") this.#failures = 0;
    this.emit(words.at(-1), data, words.at(-2));
  }

  #settle(id, code, data) {
    const request = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (code === "OK") return request ? request.resolve(data) : this.emit("typed", data);
    if (request && code === "NOT_LOGGED_IN") this.emit("stranger");
    request?.reject(new Refusal(code, data.message ?? data.reason));
  }
}

export const socket = new Socket();
