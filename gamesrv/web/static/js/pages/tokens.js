// The account page's list of tokens.

import { el, put } from "../dom.js";
import { day } from "../format.js";
import { identity } from "../identity.js";
import { button, complain, copyable, dialog, field, form, panel, row, table } from "../widgets.js";

export const BROWSER_LABEL = "A browser";

/** `manage` sends an account command, and `draw` shows the page again after `secrets` change. */
export function tokensPanel(secrets, manage, draw) {
  const example = 'REQ 1 session.login {"account_token":"…"}';
  const box = panel("Tokens", el("p", null, "A program logs in as you with a token: ", el("code", null, example)));
  box.classList.add("tokens");
  box.append(...(secrets.password ? unlocked(secrets, manage, draw) : [locked(secrets, manage, draw)]));
  return box;
}

function locked(secrets, manage, draw) {
  const unlock = async ({ password }) => {
    await manage("session.tokens", { password });
    secrets.password = password;
    draw();
  };
  const password = field("Your password", { name: "password", type: "password", required: true, autocomplete: "current-password" });
  return form("inline", unlock, password, el("button", null, "Show my tokens"));
}

function unlocked(secrets, manage, draw) {
  const { password } = secrets;
  const body = el("tbody");
  const revoke = (id, label) =>
    dialog("Revoke this token?", "Revoke it", el("p", null, "Whatever has logged in with ", el("bdi", null, label), " is disconnected."), async () => {
      await manage("session.revoke", { password, id });
      await load();
    });
  const tokenRow = ({ id, label, issued }) => {
    const name = label || `Token ${id}`;
    const isOwn = id === identity.account?.id;
    const action = !isOwn && button("Revoke", () => revoke(id, name), { class: "small danger", "aria-label": `Revoke ${name}` });
    return row(el("bdi", null, isOwn ? "This browser" : name), day(issued), action);
  };
  const load = async () => put(body, (await manage("session.tokens", { password })).tokens.map(tokenRow));
  const issue = async ({ label }) => {
    secrets.token = (await manage("session.token", { password, label })).account_token;
    draw();
    document.querySelector(".fresh-token input").focus();
  };
  load().catch(complain);
  return [
    secrets.token && el("div.fresh-token", null, el("p", null, "Copy your new token now. It is not shown again."), copyable("New token", secrets.token)),
    table(["Label", "Issued", ""], body),
    form("inline", issue, field("What it is for", { name: "label", maxlength: 64, autocomplete: "off" }), el("button.primary", null, "Get a token")),
  ].filter(Boolean);
}
