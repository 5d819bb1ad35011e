// The import page. Each refused line is shown with its cause, and can be mended in place.

import { byId, fill, h } from "./dom.js";
import { address, call, showProblem, showProblems, showWarning } from "./server.js";
import { t } from "./words.js";

const LINKS_SHOWN = 20;
const MENDABLE_BYTES = 1_000_000;
const sheet = byId("sheet");
const outcome = byId("outcome");

function besideItsLine(problem) {
  const lines = () => sheet.value.split("\n");
  if (!problem.line || !lines()[problem.line - 1]) return showProblem(problem);
  const oninput = ({ target }) => {
    sheet.value = lines().map((line, index) => (index === problem.line - 1 ? target.value : line)).join("\n");
  };
  return showProblem(problem, h("input", { value: lines()[problem.line - 1], "aria-label": t("line", problem), oninput }));
}

async function store(correct = false) {
  const { ok, body } = await call("/api/imports", { text: sheet.value, correct }, { seconds: 600 });
  if (!ok) return fill(outcome, h("strong", t("import-refused")), body.problems.map(besideItsLine));
  const counts = Object.fromEntries(["added", "skipped", "corrected"].map((key) => [key, body[key].length]));
  const ids = [...body.added, ...body.corrected, ...body.skipped, ...body.differing].slice(0, LINKS_SHOWN);
  return fill(
    outcome,
    h("strong", t("import-done", counts)),
    body.warnings.map(showWarning),
    body.differing.length > 0 && h("button", { type: "button", onclick: () => store(true) }, t("import-correct", { count: body.differing.length })),
    h(".actions", ids.map((id, index) => h("a.button", { href: address(`/matches/${id}`) }, t("import-open", { number: index + 1 })))),
  );
}

/** Another log, its export, or too many sheets to mend in the box: these are stored as they are. */
async function isForStoringWhole(file) {
  const beginning = await file.slice(0, 40).text();
  return file.size > MENDABLE_BYTES || /^(SQLite format 3|[\s\ufffd\0]*\{)/.test(beginning);
}

async function storeWhole(file) {
  fill(outcome, h("p", t("working")));
  const { ok, body } = await call("/_ui/upkeep/import", file, { seconds: 3600 });
  if (!ok) return fill(outcome, h("strong", t("import-refused")), showProblems(body.problems));
  return fill(outcome, h("strong", body.message), body.warnings.map(showWarning));
}

byId("file").addEventListener("change", async ({ target }) => {
  if (!target.files[0]) return;
  if (await isForStoringWhole(target.files[0])) return storeWhole(target.files[0]);
  const { ok, body } = await call("/_ui/decode", target.files[0]);
  if (ok) sheet.value = body.text;
  fill(outcome, !ok && showProblem(body.problems[0]));
});
sheet.addEventListener("input", () => fill(outcome)); // Line numbers no longer hold.
byId("import").addEventListener("submit", (event) => {
  event.preventDefault();
  store().then(() => outcome.scrollIntoView());
});
