// Signing in and out, and managing an account. None of it disconnects the account's own program.

import { el, put } from "../dom.js";
import { explain } from "../format.js";
import { changeTo, establish, identity, unless, ways } from "../identity.js";
import { known } from "../known.js";
import { browser, sessions } from "../memory.js";
import { setTitle } from "../router.js";
import { confirmLeaving } from "../seating.js";
import { Refusal, socket } from "../socket.js";
import { button, dialog, field, form, panel, playerLink, toast } from "../widgets.js";
import { BROWSER_LABEL, tokensPanel } from "./tokens.js";

// The server checks the context of joiners and punctuation, and the length after NFC, which composes up to 4 code points.
const NAME_RULE = { pattern: String.raw`\s*[\p{L}\p{M}\p{Nd}_\-\u200c\u200d\u00b7\u30fb\u05f3\u05f4]{1,96}\s*`, title: "1 to 24 letters, digits, _ or -" };
const nameField = (value) => field("Name", { name: "player", value, required: true, autocomplete: "username", ...NAME_RULE });
const passwordField = (label, name, autocomplete) => field(label, { name, type: "password", required: true, maxlength: 256, autocomplete });
const submit = (label) => el("button.primary", null, label);
const isBanned = () => identity.refusal?.code === "BANNED";
const requestBrowserToken = (credentials) => socket.ask("session.token", { ...credentials, label: BROWSER_LABEL, browser: true });

export function accountPage(root, signal) {
  setTitle("Account");
  /** The password and a new token, which are forgotten on leaving the page. */
  const secrets = {};
  let shown;
  let wasSignedIn = false;
  const draw = () => {
    if (wasSignedIn && !identity.account) secrets.password = secrets.token = undefined;
    wasSignedIn = Boolean(identity.account);
    const state = JSON.stringify([identity.name, identity.account, secrets, socket.isStopped, isBanned() && identity.refusal.message]);
    if (state === shown) return;
    shown = state;
    if (socket.isStopped) return put(root, panel("Disconnected", el("p", null, "The server has ended your session.")));
    const panels = identity.account ? signedIn(secrets, draw) : signedOut(secrets);
    const banPanel = isBanned() && panel("You cannot come in", el("p", null, explain(identity.refusal)));
    put(root, banPanel || (identity.server.locked && !identity.name && doorPanel()), panels);
  };
  socket.on("refresh", draw, signal);
  draw();
}

function doorPanel() {
  const enter = async ({ password }) => {
    browser.set("serverPassword", password);
    await establish();
    if (identity.refusal) throw identity.refusal;
    if (!identity.name) toast("Now sign in.");
  };
  const fields = [el("p", null, "Ask its operator for the password."), passwordField("Server password", "password", "off")];
  return panel("This server is locked", form("stack", enter, fields, submit("Enter")));
}

function signedOut(secrets) {
  const signIn = async ({ player, password }) => {
    const credentials = { player: player.trim(), password, ...identity.door };
    const { account_token: token, id } = await requestBrowserToken(credentials).catch((error) => makeRoom(error, credentials));
    browser.set("account", { name: credentials.player, token, id });
    secrets.password = password;
    await playAsAccountIfFree();
    socket.emit("refresh");
  };
  const register = async (values) => {
    const { player, password } = values;
    secrets.token = (await socket.ask("session.register", { player: player.trim(), password, ...identity.door })).account_token;
    await signIn(values);
  };
  const rename = async ({ player }) => {
    if (player.trim() === identity.name) return;
    // A new name ends the session, which is not worth doing for a name that will be refused.
    const holder = await socket.ask("session.who", { player: player.trim() }).catch(unless("NO_SUCH_PLAYER"));
    if (holder && holder.player !== identity.name) throw new Refusal("NAME_TAKEN", `The name ${holder.player} is taken.`);
    if (!(await confirmLeaving())) return;
    try {
      await changeTo(ways.guest(player.trim()));
      browser.set("guestName", identity.name);
    } catch (error) {
      toast(explain(error));
    }
  };
  const { name, refusal, server } = identity;
  const ownName = name && !/^guest-\d+$/.test(name) ? name : "";
  return [
    refusal && !server.locked && !isBanned() && panel("You cannot come in", el("p", null, explain(refusal))),
    panel("Sign in", form("stack", signIn, nameField(), passwordField("Password", "password", "current-password"), submit("Sign in"))),
    server.registration &&
      panel(
        "Register",
        form("stack", register, nameField(ownName), passwordField("Password", "password", "new-password"), submit("Register")),
        el("p.muted", null, "An account keeps your name and ratings, and gives your programs a token."),
      ),
    name && panel("Play as a guest", form("stack", rename, nameField(name), el("button", null, "Use this name"))),
  ];
}

/** Browsers that never signed out can have used up the tokens. The oldest of those gives way. */
async function makeRoom(error, credentials) {
  unless("LIMIT")(error);
  const { tokens } = await socket.ask("session.tokens", credentials);
  const oldest = tokens.find((token) => token.browser);
  if (!oldest) throw error;
  await socket.ask("session.revoke", { ...credentials, id: oldest.id });
  return requestBrowserToken(credentials);
}

async function playAsAccountIfFree() {
  if (identity.isAccount || known.seats.size) return;
  const isInUse = identity.name && (await socket.ask("session.who", { player: identity.account.name })).online;
  if (!isInUse) await changeTo(identity.name ? ways.takeOverAccount : undefined);
}

function confirmLeavingOtherTab(account) {
  const isPlaying = sessions.all().some(({ name, matches }) => name.toLowerCase() === account.toLowerCase() && matches.length);
  const warning = el("p", null, `Another tab has a match as ${account}. It is lost unless you sign in again soon.`);
  return !isPlaying || dialog("Sign out everywhere in this browser?", "Sign out", warning);
}

function signedIn(secrets, draw) {
  const { name, token } = identity.account;
  const manage = (command, data) => socket.ask(command, { player: name, ...identity.door, ...data });
  const forgetAccount = async () => {
    const wasPlaying = identity.isAccount || identity.isOnlooker;
    browser.set("account", null);
    secrets.password = secrets.token = undefined;
    if (wasPlaying) await changeTo();
    socket.emit("refresh");
  };
  const signOut = async () => {
    if (!(await (identity.isAccount ? confirmLeaving() : confirmLeavingOtherTab(name)))) return;
    await socket.ask("session.discard", { account_token: token }).catch(unless("BAD_CREDENTIALS"));
    await forgetAccount();
  };
  const changePassword = async (values, element) => {
    await manage("session.password", { ...values, account_token: token });
    secrets.password = values.new_password;
    element.reset();
    toast("Your password is changed. Other browsers were signed out. Your programs' tokens stay valid.");
    draw();
  };
  const remove = () =>
    dialog(
      `Delete ${name}?`,
      "Delete the account",
      [el("p", null, "Its ratings and tokens go for good, and its games are resigned."), passwordField("Password", "password", "current-password")],
      (values) => manage("session.unregister", values).then(forgetAccount),
    );
  return [
    panel("Account", el("p", null, "You are signed in as ", playerLink(name), "."), el("div.actions", null, button("Sign out", signOut), button("Delete the account", remove, { class: "danger" }))),
    tokensPanel(secrets, manage, draw),
    panel(
      "Password",
      el("p.muted", null, "A new password signs out your other browsers. To end a program's token, revoke it."),
      form("inline", changePassword, passwordField("Present password", "password", "current-password"), passwordField("New password", "new_password", "new-password"), el("button", null, "Change the password")),
    ),
  ];
}
