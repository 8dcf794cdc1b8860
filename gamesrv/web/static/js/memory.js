// What outlives the page: for this tab, and for the whole browser.

const MOST_SESSIONS = 10;
// The limit of `other_names` in session.login.
const MAX_RECENT_NAMES = 8;
const RECENT_NAME_MILLISECONDS = 24 * 3600 * 1000;

/** Without storage, as in some private windows, values last only as long as the page. */
function remembered(storage) {
  const fallback = new Map();
  const attempt = (work, otherwise) => {
    try {
      return work(window[storage]);
    } catch {
      return otherwise();
    }
  };
  return {
    get: (key) => attempt((kept) => JSON.parse(kept.getItem(key)), () => fallback.get(key)),
    set: (key, value) => attempt((kept) => kept.setItem(key, JSON.stringify(value)), () => fallback.set(key, value)),
  };
}

export const browser = remembered("localStorage");
export const tab = remembered("sessionStorage");

/** The names that this browser has used lately, whose bans and mutes apply to its guests. */
export const recentNames = {
  getEntries: () => (browser.get("recentNames") ?? []).filter(({ time }) => Math.abs(Date.now() - time) < RECENT_NAME_MILLISECONDS),
  add(name) {
    const others = this.getEntries().filter((entry) => entry.name !== name);
    browser.set("recentNames", [{ name, time: Date.now() }, ...others].slice(0, MAX_RECENT_NAMES));
  },
  getNames(accountName) {
    return [...new Set([accountName, ...this.getEntries().map(({ name }) => name)])].filter(Boolean).slice(0, MAX_RECENT_NAMES);
  },
};

/** Every tab's session, with its name and its matches, so that closing a tab loses no game. */
export const sessions = {
  all: () => browser.get("sessions") ?? [],
  note(token, facts) {
    const old = this.all().find((each) => each.token === token);
    const noted = { matches: [], ...old, token, ...facts };
    if (JSON.stringify(noted) === JSON.stringify(old)) return;
    const others = this.all().filter((each) => each.token !== token);
    // The sort is stable, so the oldest of those with no match are the ones to go.
    browser.set("sessions", [noted, ...others.sort((a, b) => !a.matches.length - !b.matches.length)].slice(0, MOST_SESSIONS));
  },
  forget(token) {
    browser.set("sessions", this.all().filter((each) => each.token !== token));
  },
  /** Somebody who is signed in wants a guest's session back only for the sake of its matches. */
  likeliestFirst(match, account) {
    const isOwn = ({ name }) => !account || name.toLowerCase() === account.toLowerCase();
    const weight = (each) => 4 * each.matches.includes(match) + 2 * (each.matches.length > 0) + isOwn(each);
    return this.all().filter(weight).sort((a, b) => weight(b) - weight(a));
  },
};
