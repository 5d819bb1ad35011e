// Changing an earlier step: the list, the repair view, and the preview of what a change would break.

import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call, showProblem } from "../server.js";
import { describeStep, listCorrections, listSteps } from "../steps.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { asStood, lineInput } from "./line_input.js";
import { openDefining, whenStored } from "./new_card.js";
import { outbox, session, setting, submit, ui } from "./session.js";

const needsRepair = (step) => step.unfit || step.unanswered.length > 0;

const listed = (steps) =>
  steps.length > 0 && h("ul.flagged", { tabindex: 0 }, steps.map((step) => h("li", `${step.step}. `, describeStep(step))));

/** Shows in `place` what the changes would do, with the button that saves them. */
export async function preview(place, head, changes, { unlessClean = false, onUnknown = null } = {}) {
  const { ok, body } = await call(`/api/matches/${setting.id}/corrections/check`, { head, changes });
  const show = (...content) => fill(place, content).scrollIntoView({ block: "nearest" });
  if (body.code === "stale-head") return show(showProblem({ message: t("changed-since") }));
  if (body.code === "unknown-card" && onUnknown)
    return show(showProblem({ message: t("unknown-in-step") }), action(t("define-it"), onUnknown, { class: ["primary"] }));
  if (!ok) {
    const stood = () =>
      preview(
        place,
        head,
        changes.map((change) => ({ ...change, line: asStood(change.line) })),
      );
    const causes = (body.breaches ?? body.problems).map(({ message }) => showProblem({ message }));
    return show(causes, body.breaches && action(t("stood"), stood));
  }
  const save = () => {
    closeDialog();
    // Its step numbers hold only at the head that was previewed, whatever has happened since.
    const label = changes.flatMap(({ amend }) => amend ?? []).join(" / ") || t("a-correction");
    submit({ route: "corrections", body: { changes }, head, label });
  };
  if (unlessClean && !body.flagged.length) return save();
  return show(
    body.flagged.length > 0 && h("strong", t("preview-flagged", { count: body.flagged.length })),
    !body.flagged.length && !body.broken.length && h("strong", t("preview-clean")),
    body.outcome !== session.desk.outcome && h("p", body.outcome ? t("preview-outcome", body) : t("preview-undecided")),
    listed(body.flagged),
    body.broken.length > 0 && h("strong", t("preview-broken", { count: body.broken.length })),
    listed(body.broken),
    body.following.length > 0 &&
      action(t("change-following", { count: body.following.length }), () => preview(place, head, [...changes, ...body.following]), {
        class: ["primary"],
      }),
    action(t("save-correction"), save, { class: [!body.following.length && "primary"] }),
  );
}

/** The name that follows a line's verb, if it is no card's. */
function unknownIn(line) {
  const name = line.trim().split(/\s+/).slice(2).join(" ").replace(/[>,/#!].*/, "").trim().replace(/^"(.*)"$/, "$1");
  return name === "?" || Object.values(session.cards).some((card) => card.name === name) ? "" : name;
}

/** `defined` has the name of a card that was just defined for this step, and the line that was typed before. */
async function openStep(head, step, back, defined = null) {
  const { body } = await call(`${ui}/lines/${step.step}`);
  const naming = defined && [defined.line, ...(body.lines ?? [])].find((line) => line.includes(defined.name));
  const place = h(".stack", { role: "status" });
  // A preview holds only for the line that was previewed.
  const { element, input } = lineInput(
    () => body.lines ?? [],
    naming || defined?.line || step.line.replace(/^~ /, ""),
    () => fill(place),
  );
  // The definition is an event of its own, which leaves the steps' numbers as they are.
  const reopen = (name) => whenStored(() => openStep(Math.max(head, outbox.acknowledged), step, back, { name, line: input.value }));
  const define = () => openDefining(reopen, unknownIn(input.value));
  const trying = (change) => () => preview(place, head, [change()], { onUnknown: define });
  openDialog(
    t("step-title", step),
    h("p", describeStep(step)),
    element,
    h(
      ".pair",
      action(
        t("replace"),
        trying(() => ({ replace: step.step, line: input.value })),
      ),
      action(
        t("insert-before"),
        trying(() => ({ insert_before: step.step, line: input.value })),
      ),
      action(
        t("remove"),
        trying(() => ({ retract: step.step })),
      ),
      action(t("define"), define),
      action(t("back-to-steps"), back),
    ),
    place,
  );
}

export async function openSteps(onlyRepairs = false) {
  const { ok, body } = await call(`/api/matches/${setting.id}/corrections`, undefined, { query: { include: "steps" } });
  if (!ok) return openDialog(t("steps"), showProblem(body));
  const steps = body.steps.filter((step) => !onlyRepairs || needsRepair(step));
  const list = h(
    ".steps",
    listSteps(steps, (step) => openStep(body.head, step, () => openSteps(onlyRepairs))),
  );
  const place = h(".stack", { role: "status" });
  const unfit = steps.filter((step) => step.unfit).map((step) => ({ retract: step.step }));
  openDialog(
    t(onlyRepairs ? "repair-title" : "steps"),
    h("p.quiet", t(steps.length ? "steps-help" : "steps-none")),
    list,
    onlyRepairs &&
      h(
        ".actions",
        action(t("steps"), () => openSteps()),
        unfit.length > 0 && action(t("remove-unfit"), () => preview(place, body.head, unfit)),
      ),
    place,
    listCorrections(body.corrections),
  );
  list.scrollTop = onlyRepairs ? 0 : list.scrollHeight;
  return null;
}
