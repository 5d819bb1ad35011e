// The page that another site may frame. It holds the whole match, and asks nothing more of the server.

/** @import { PublicReplayJson } from "#server" */
import { embedded } from "../dom.js";
import { stepAt } from "../replay/anchors.js";
import { required } from "../required.js";
import { showBoard } from "./stepped_board.js";

/** @type {PublicReplayJson} */
const replay = embedded("replay");
const asked = new URLSearchParams(location.search);
const wanted = asked.get("step") === "last" ? replay.steps.length : Number.parseInt(asked.get("step") ?? "", 10) || 0;
const link = /** @type {HTMLAnchorElement} */ (required("whole"));

await showBoard(replay, asked.has("flip") ? "B" : "A", stepAt(replay.anchors, wanted, asked.get("at")), (step) => {
  const address = new URL(link.href);
  address.searchParams.set("step", String(step));
  link.href = address.href;
});

// The frame's size is another site's choice, so a board that is too tall for it is scaled down.
const [room, board] = [required("board-room"), required("board")];
const fitting = new ResizeObserver(() => {
  board.style.scale = String(Math.min(1, room.clientHeight / board.offsetHeight));
});
for (const each of [room, board]) fitting.observe(each);
