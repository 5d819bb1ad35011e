// Cards that the scorer has seen in a hand.

import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { action, closeAndSend, seatTabs } from "./buttons.js";
import { byReading, couldHold, pickCell } from "./cells.js";
import { session, setting } from "./session.js";

export function openHolding(seat = session.desk.acting || "A") {
  const held = [];
  const chosen = h(".chosen");
  const draw = () => {
    const remove = (at) => () => {
      held.splice(at, 1);
      draw();
    };
    const record = () => closeAndSend(`${seat} holds ${held.map((card) => card.label).join(", ")}`);
    fill(
      chosen,
      h(
        ".suggestions",
        { tabindex: 0 },
        held.length ? held.map((card, at) => action(`${card.name} ✕`, remove(at))) : t("holds-help"),
      ),
      action(t("send"), record, { class: ["primary"], disabled: !held.length }),
    );
  };
  const cell = (key) => {
    const card = session.cards[key];
    const add = () => {
      held.push(card);
      draw();
    };
    return pickCell(card, add);
  };
  draw();
  openDialog(t("holds-title"), seatTabs(seat, openHolding), chosen, h(".cells", { class: [setting.game] }, byReading(couldHold(seat)).map(cell)));
}
