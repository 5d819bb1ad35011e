// A match as anyone may see it. What is made to be passed on is drawn from this, and not from the reader's own view.

/** @import { PublicReplayJson } from "#server" */
import { fill } from "../dom.js";
import { call, showProblems } from "../server.js";

/** If it cannot be had, `place` says why. @type {(id: string, place: HTMLElement) => Promise<PublicReplayJson | null>} */
export async function fetchPublic(id, place) {
  const { ok, body } = await call(`/_ui/matches/${id}/public`, undefined);
  if (!ok) fill(place, showProblems(body.problems));
  return ok ? body : null;
}

/** The public number of the last of the reader's steps that has one. @type {(replay: PublicReplayJson, anchors: number[]) => number} */
export const publicStep = (replay, anchors) =>
  replay.anchors.indexOf(anchors.findLast((anchor) => replay.anchors.includes(anchor)) ?? 0);
