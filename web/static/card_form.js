// The fields that define a card, for the catalogue and for a card met mid-match.

import { fill, h } from "./dom.js";
import { t, term } from "./words.js";

const field = (label, name, value, more = {}) => h("label", label, h("input", { name, value, autocomplete: "off", ...more }));
const area = (label, name, value, more = {}) => h("label", label, h("textarea", { name, rows: 2, ...more }, value ?? ""));

/** `card` is the one being corrected, or a start such as {name, kind}. `brief` leaves scripts out. */
export function cardFields(kinds, card = {}, brief = false) {
  const written = card.written ?? card;
  const ofKind = h(".stack");
  const script = h("div");
  const drawKind = (name) => {
    const kind = kinds[name];
    const number = { type: "number", min: 0, max: 9999, inputmode: "numeric", required: true };
    const tick = (keyword) =>
      h("label.tick", h("input", { type: "checkbox", name: "keywords", value: keyword, checked: written.keywords?.includes(keyword) }), term(keyword));
    fill(ofKind, h(".pair", kind.stats.map((stat) => field(term(stat), stat, written[stat], number))), h(".actions", kind.keywords.map(tick)));
    const example = `${kind.triggers[0]} = [{ draw = 1 }]`;
    const typed = script.querySelector("textarea")?.value ?? card.script;
    fill(script, area(t("card-script", { triggers: kind.triggers.join(", ") }), "script", typed, { rows: 3, placeholder: example, spellcheck: "false" }));
  };
  const first = written.kind ?? Object.keys(kinds)[0];
  drawKind(first);
  const options = Object.keys(kinds).map((kind) => h("option", { value: kind, selected: kind === first }, term(kind)));
  const kindFixed = options.length === 1 || card.key;
  const reading = field(t("card-reading"), "reading", written.reading);
  return [
    field(t("card-name"), "name", written.name, { required: true, maxlength: 100, autofocus: !written.name }),
    kindFixed
      ? h("input", { type: "hidden", name: "kind", value: first })
      : h("label", t("card-kind"), h("select", { name: "kind", onchange: ({ target }) => drawKind(target.value) }, options)),
    ofKind,
    area(t("card-text"), "text", written.text),
    !brief &&
      h(
        "details",
        { open: Boolean(card.key) },
        h("summary", t("card-more")),
        h(".stack", reading, script, area(t("card-text-en"), "text_en", written.text_en), field(t("card-aliases"), "aliases", card.aliases?.map((alias) => JSON.stringify(alias)).join(", "))),
      ),
  ];
}

/** The form's card, with the keys of a card file. */
export function cardIn(form) {
  const typed = new FormData(form);
  return { ...Object.fromEntries(typed), keywords: typed.getAll("keywords") };
}
