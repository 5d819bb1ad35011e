// The button beside each card in a zone's list, which is the only way to a card that is never in play.

/** @import { Seat } from "../board/state.js" */
import { closeDialog } from "../dialog.js";
import { t } from "../words.js";
import { action } from "./buttons.js";
import { openCard } from "./new_card.js";
import { recorderCards, recorderState } from "./recorder_state.js";
import { pick } from "./session.js";
import { setting } from "./setting.js";

/** @type {(seat: Seat, zone: string) => (card: {key: string}) => HTMLElement} */
export const listedControl =
  (seat, zone) =>
  ({ key }) => {
    const askWhatItDid = () => {
      closeDialog();
      pick({ source: { seat, card: key } });
    };
    const mayHaveActed = zone === setting.zones.pile && !recorderState().outcome;
    const more = () => (mayHaveActed ? [action(t("what-it-did-button"), askWhatItDid)] : []);
    return action(t("card-open"), () => openCard(recorderCards()[key], ...more()), { "data-open": key });
  };
