// The match as last seen, and then every waiting line: the way out if the server is gone for good.

import { copyable } from "../copying.js";
import { h } from "../dom.js";
import { quoted } from "../seating.js";
import { t } from "../words.js";
import { spelt, toldItem } from "./notation.js";
import { session, setting, unshown } from "./session.js";

const isKeyed = (key, line) => line.startsWith(`${setting.spellings.keys[key]}:`);

/** As the server does it: a reported result goes first, else the last `count` steps with their notes. */
function undone(lines, count) {
  if (isKeyed("result", lines.at(-1))) return lines.slice(0, -1);
  const steps = [...lines.keys()].filter((at) => /^(@\S+ )?(~ )?(\? )?[AB] /i.test(lines[at]));
  const last = steps.at(-count) ?? -1;
  return lines.filter((line, at) => last < 0 || at < last || isKeyed("card", line));
}

function amended([game, ...lines], amends) {
  const keys = amends.map((line) => line.slice(0, line.indexOf(":") + 1));
  const kept = lines.filter((line) => !keys.some((key) => line.startsWith(key)));
  return [game, ...amends.filter((line) => !keys.includes(line.trim())), ...kept];
}

function sheetText() {
  let lines = session.desk.sheet.trimEnd().split("\n");
  const [beforeTap, beforeUndo] = [[], []];
  const { afterUndo, players } = session.desk;
  for (const item of unshown()) {
    const { route, body, line, label } = item;
    const amends = body.changes?.map((change) => change.amend);
    if (route !== "undo" && !body.joined) beforeTap.push(lines);
    const time = body.at !== undefined && /^(~ )?[AB] /i.test(line) ? `@${body.at} ` : "";
    if (line) lines = [...lines, time + spelt(line)];
    else if (body.wanted) lines = [...lines, ...(item.lines ?? []).map(spelt), `# ${quoted(toldItem(item, players))}`];
    else if (amends?.every(Boolean)) lines = amended(lines, amends.map(spelt));
    else if (route === "redo" && beforeUndo.length) lines = beforeUndo.pop();
    else if (route === "undo" && (beforeTap.length || !body.last || afterUndo)) {
      beforeUndo.push(lines);
      lines = beforeTap.pop() ?? undone(lines, afterUndo?.steps || 1);
    } else lines = [...lines, `# ${t("unsent")} ${label} ${body.changes ? JSON.stringify(body.changes) : ""}`];
  }
  return `${lines.join("\n")}\n`;
}

/** An app's own browser may save nothing and not say so, so the text is shown too. */
export function saveSheet({ currentTarget }) {
  document.getElementById("sheet-text")?.remove();
  const shown = h(".stack", { id: "sheet-text" }, h("small", t("sheet-not-saved")), copyable(sheetText(), t("save-sheet"), 4));
  (currentTarget.closest("dialog > .stack") ?? currentTarget.parentElement).append(shown);
  shown.scrollIntoView({ block: "nearest" });
  const href = URL.createObjectURL(new Blob([sheetText()], { type: "text/plain" }));
  h("a", { href, download: `${setting.id}.kifuda` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
