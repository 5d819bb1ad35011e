// Sends one of a tournament's commands, and shows the page or the refusal that results.

import { closeDialog, openDialog } from "../dialog.js";
import { fill } from "../dom.js";
import { address, showProblems, writer } from "../server.js";
import { t } from "../words.js";
import { redraw, settings } from "./live.js";

export const api = `/api/tournaments/${settings?.id}`;
const write = writer();
const waiting = new Set();
let last = Promise.resolve();

async function deliver(path, body, { refused = null, then = null, settle = () => null }) {
  const dialog = document.querySelector("dialog");
  const answer = await write(path, body, { once: Boolean(then) });
  const settled = !answer.ok && (await settle(answer.body, body));
  if (settled) return deliver(path, settled, { refused, then, settle });
  if (answer.ok && then) {
    location.assign(address(then.replace("ID", answer.body.id)));
  } else if (answer.ok) {
    await redraw();
    if (dialog?.isConnected) closeDialog(); // Not one that has been opened since.
  } else if (refused) {
    fill(refused, showProblems(answer.body.problems));
    refused.scrollIntoView({ block: "nearest" });
  } else if (answer.body.problems.length) {
    openDialog(t("not-done"), showProblems(answer.body.problems));
  }
  return answer.ok ? answer.body : null;
}

/**
 * Gives the answer if it was accepted. `then` is a page to go to, with ID for the answer's id.
 * `settle(refusal, body)` may ask the sender, and give a body to send instead.
 * Commands go one at a time, in order, and a double tap sends one.
 */
export async function send(path, body, how = {}) {
  const content = JSON.stringify([path, body]);
  if (waiting.has(content)) return null;
  waiting.add(content);
  const sent = last.then(() => deliver(path, body, how)).finally(() => waiting.delete(content));
  last = sent.catch(() => null);
  return sent;
}
