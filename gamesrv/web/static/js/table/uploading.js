// A button that uploads a map or a picture.

import { el } from "../dom.js";
import { tab } from "../memory.js";
import { Refusal } from "../socket.js";
import { complain } from "../widgets.js";

const MOST_BYTES = 64 * 2 ** 20;

export function uploader(table, label, kind, then) {
  const text = el("span", null, label);
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    [text.textContent, target.disabled] = ["Uploading…", true];
    await upload(table.match.id, kind, file).then(then).catch(complain);
    [text.textContent, target.disabled, target.value] = [label, false, ""];
  };
  const accept = `image/png,image/jpeg,image/webp,image/gif${kind === "map" ? ",.dd2vtt,.df2vtt,.uvtt" : ""}`;
  return el("label.button.upload", null, text, el("input.unseen", { type: "file", accept, onchange, "aria-label": label }));
}

async function upload(match, kind, file) {
  if (file.size > MOST_BYTES) throw new Refusal("LIMIT", "That file is too large. The limit is 64 MiB.");
  const query = new URLSearchParams({ kind, name: file.name.replace(/\.\w+$/, "") });
  const request = { method: "POST", body: file, headers: { Authorization: `Bearer ${tab.get("session")}` } };
  const response = await fetch(`upload/${match}?${query}`, request).catch(() => null);
  const reply = (await response?.json().catch(() => null)) ?? { message: "The upload did not get through." };
  if (!response?.ok) throw new Refusal("BAD_DATA", reply.message);
  return reply;
}
