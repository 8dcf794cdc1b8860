// The protocol's values, as people read them.

const ENDINGS = { resign: " by resignation", timeout: " on time", abandoned: " by forfeit" };
const DRAW_CAUSES = { resign: "a player resigned", timeout: "time ran out" };

export const PROVISIONAL_NOTE = "A ? marks a provisional rating: it needs more games, against several opponents.";

/** The text of an error or of lobby.closed, without the hint for programs. */
export function getMessage({ message, reason }) {
  return message ?? reason;
}

export function explain(error) {
  if (!error.code) reportError(error);
  return error.message;
}

export function title(game) {
  return game[0].toUpperCase() + game.slice(1).replaceAll("_", " ");
}

export function clockTerms(clock) {
  if (!clock) return "No clock";
  if (clock.seconds) return `${+(clock.seconds / 60).toFixed(2)}+${clock.increment ?? 0}`;
  const seconds = clock.move_seconds;
  return `${seconds % 60 ? `${seconds} s` : `${seconds / 60} min`} a move`;
}

export function terms(settings) {
  const flags = [settings.rated ? "Rated" : "Casual", settings.private && "Private", settings.locked && "Password"];
  const options = Object.entries(settings.options ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [clockTerms(settings.clock), ...flags, ...options].filter(Boolean).join(" · ");
}

export function timeLeft(seconds) {
  if (seconds < 10) return `0:0${Math.max(0, Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.ceil(seconds);
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

export function listed(names) {
  return new Intl.ListFormat("en").format(names);
}

export function outcome({ winners, reason, ranks, players = Object.keys(ranks) }, you, isLasting = false) {
  if (reason === "aborted") return "Aborted";
  if (!winners.length && players.length > 1 && reason in DRAW_CAUSES) {
    return isLasting ? "Game over" : `Draw: ${DRAW_CAUSES[reason]}, but no opponent could win`;
  }
  if (!winners.length) return reason === "abandoned" ? "Abandoned" : players.length > 1 ? "Draw" : "Game over";
  const verb = winners.length > 1 || winners[0] === you ? "win" : "wins";
  return `${listed(winners.map((name) => (name === you ? "You" : name)))} ${verb}${ENDINGS[reason] ?? ""}`;
}

export function formatRating({ rating, provisional }) {
  return `${rating}${provisional ? "?" : ""}`;
}

export function day(seconds) {
  return new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
}
