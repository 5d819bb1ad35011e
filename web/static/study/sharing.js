// The address that passes a tried line on, with the title and note of the saved line that it came from.

/** @import { VariationJson } from "#server" */
import { copyable } from "../copying.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/**
 * Nobody else can fetch a private line, so its words go in the fragment, which reaches no server.
 * @param {string[]} lines
 * @param {VariationJson} [branch]
 */
export function openSharing(lines, branch) {
  const address = new URL(location.href);
  address.searchParams.set("line", lines.join("\n"));
  const words = branch?.private && { of: branch.id, title: branch.title, note: branch.note };
  address.hash = words ? String(new URLSearchParams(words)) : "";
  const help = t(branch ? "share-saved-help" : "share-help");
  openDialog(t("share-line"), h("p", help), copyable(address.href, t("share-line")));
}

/**
 * Someone else's private line, as far as this page's address tells of it.
 * @param {string} id
 * @param {number} step
 * @param {string[]} lines
 * @returns {VariationJson | undefined}
 */
export function sharedBranch(id, step, lines) {
  const words = new URLSearchParams(location.hash.slice(1));
  if (words.get("of") !== id) return undefined;
  const [title, note] = [words.get("title") ?? "", words.get("note") ?? ""];
  return { id, version: 0, step, lines, title, note, private: true, void: false, editable: false, impossible: null };
}
