// A downloaded file holds only what changes from each board to the next. web/views/offline.py packs it.

/** @import { LineJson } from "#server" */
/** @import { Table } from "../board/state.js" */

/** @type {(earlier: Partial<Table>, changes: Table) => Table} */
const changed = (earlier, changes) => ({
  ...earlier,
  ...changes,
  A: { ...earlier.A, ...changes.A },
  B: { ...earlier.B, ...changes.B },
});

/** @param {{boards: Table[], study?: {errors: {line: LineJson}[]}, branches: {line: LineJson | null}[]}} replay It is changed. */
export function unpack({ boards, study, branches }) {
  for (let at = 1; at < boards.length; at++) boards[at] = changed(boards[at - 1], boards[at]);
  for (const { line } of [...(study?.errors ?? []), ...branches]) {
    line?.scenes.forEach((scene, at) => {
      scene.board = changed(line.scenes[at - 1]?.board ?? line.start, scene.board);
    });
  }
}
