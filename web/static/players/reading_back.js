// The button on a player's own page that reads their download back in.

import { fill, h } from "../dom.js";
import { required } from "../required.js";
import { call, showProblems, showWarning } from "../server.js";

/** @param {File} file */
async function send(file) {
  const { ok, body } = await call("/_ui/me/notes", file, { seconds: 120 });
  const told = ok ? [h("p.done", body.message), body.warnings.map(showWarning)] : showProblems(body.problems);
  fill(required("read-back-outcome"), told);
}

required("read-back").addEventListener("click", () => {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", accept: ".zip", onchange: () => input.files?.[0] && send(input.files[0]) });
  input.click();
});
