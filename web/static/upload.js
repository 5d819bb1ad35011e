// A dialog that takes a file, or pasted text, as the API's {file} or {text}.

import { openDialog } from "./dialog.js";
import { fill, h, keepingFocus } from "./dom.js";
import { columnPicker } from "./previews.js";
import { showProblem } from "./server.js";
import { t } from "./words.js";

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** `read(upload)` gives what to show below the form. `table` names the kind of table, whose columns can then be picked. A file of more than `largest` bytes is not sent. */
export function openUpload(title, { help, example, more, table, largest = Infinity }, read) {
  const outcome = h(".stack", { role: "status" });
  const text = h("textarea", { rows: 7, spellcheck: "false", placeholder: example, oninput: () => fill(outcome) });
  const named = h("small");
  let latest = 0;
  let chosen; // The file that was last read.
  const show = async (upload) => {
    const number = ++latest;
    const result = fill(h(".stack"), await read(upload));
    const columns = outcome.isConnected && (await columnPicker(table, upload, Boolean(result.querySelector(".problem:not(.mild)")), show));
    if (number !== latest) return;
    keepingFocus(() => fill(outcome, columns, result));
    outcome.scrollIntoView({ block: "nearest" });
  };
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    if (file.size > largest) return fill(outcome, showProblem({ message: t("upload-too-large", { megabytes: largest / 1e6 }) }));
    fill(outcome, h("p.quiet", t("working")));
    chosen = { file: await base64(file) };
    target.value = ""; // So that the same file can be chosen again once it is mended.
    text.value = "";
    await reread(file.name);
  };
  const reread = (name = named.textContent) => {
    if (text.value.trim()) chosen = undefined;
    fill(named, chosen && name);
    return show(chosen ?? { text: text.value });
  };
  openDialog(
    title,
    help && h("p.quiet", help),
    more,
    h("label", t("file"), h("input", { type: "file", onchange })),
    named,
    h("label", t("pasted"), text),
    h("button", { onclick: () => reread() }, t("read")),
    outcome,
  );
}
