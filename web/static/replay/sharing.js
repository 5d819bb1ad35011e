// The replay page's ways to pass a match on: a link, a picture, an animation, an embed and the stream.

import { hasOtherDevices } from "../available.js";
import { byId } from "../dom.js";
import { openMatchSharing } from "../links/sharing.js";
import { canFilm } from "../pictures/filming.js";
import { openLineAnimation, openMatchPictures } from "../pictures/match.js";
import { required } from "../required.js";
import { forOtherSites } from "../showing/other_sites.js";
import { serverActions } from "../study/server_actions.js";
import { replayData } from "./replay_data.js";
import { viewing } from "./viewing.js";

const sharing = byId("share-match");

sharing?.addEventListener("click", () => {
  const { id, anchors } = replayData();
  const reader = {
    anchors: anchors.slice(0, viewing.step + 1),
    isFlipped: viewing.flipped,
    isMembersOnly: "members" in sharing.dataset,
  };
  openMatchSharing(id, hasOtherDevices && forOtherSites(id, reader));
});

required("make-picture").addEventListener("click", () => {
  const own = replayData();
  const isAtResult = !viewing.hidden && (!viewing.isStepping || viewing.step === own.steps.length);
  openMatchPictures(own.id, viewing.flipped ? "B" : "A", { own, step: viewing.step, isAtResult });
});

/** A better line plays cards from its seat's hand, so it is that player's to show, unless anyone may see all that the reader does. */
serverActions.animationOf = (mistake) => {
  const { id, ownSeat, seesSecrets } = replayData();
  return canFilm() && (mistake.seat === ownSeat || !seesSecrets) ? () => openLineAnimation(id, mistake) : undefined;
};
