// Sends one of a tournament's commands, and shows the page or the refusal that results.

import { closeDialog, openDialog } from "../dialog.js";
import { fill } from "../dom.js";
import { address, showProblem, writer } from "../server.js";
import { t } from "../words.js";
import { redraw, settings } from "./live.js";

export const api = `/api/tournaments/${settings?.id}`;
export const problemsOf = (body) => body.problems.map((problem) => showProblem(problem));
const write = writer();
let isSending = false;

/** Gives the answer if it was accepted. `then` is a page to go to, with ID for the answer's id. */
export async function send(path, body, { refused = null, then = null } = {}) {
  if (isSending) return null;
  isSending = true;
  const answer = await write(path, body);
  if (answer.ok && then) {
    location.assign(address(then.replace("ID", answer.body.id)));
  } else if (answer.ok) {
    await redraw();
    closeDialog();
  } else if (refused) {
    fill(refused, problemsOf(answer.body));
  } else {
    openDialog(t("not-done"), problemsOf(answer.body));
  }
  isSending = false;
  return answer.ok ? answer.body : null;
}
