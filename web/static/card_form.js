// The fields that define a card, for the catalogue and for a card met mid-match.

import { EffectMenus } from "./defining/effect_menus.js";
import { numberField } from "./defining/number_field.js";
import { fill, h } from "./dom.js";
import { t, term } from "./words.js";

const field = (label, name, value, more = {}) => h("label", label, h("input", { name, value, autocomplete: "off", ...more }));
const area = (label, name, value, more = {}) => h("label", label, h("textarea", { name, rows: 2, ...more }, value ?? ""));

/** `card` is the one being corrected, or a start such as {name, kind}. `brief` folds away all but the name and numbers. `when` has the likeliest triggers for a new effect. */
export function cardFields(vocabulary, card = {}, brief = false, when = []) {
  const { kinds } = vocabulary;
  const written = card.written ?? card;
  const ofKind = h(".stack");
  const effects = h("div");
  const text = area(t("card-text"), "text", written.text);
  const script = area(t("card-script"), "script", card.script, { rows: 3, spellcheck: "false", oninput: () => fill(effects) });
  const built = h("input", { type: "hidden", name: "effects" }); // For a recorder that has no server to read the script.
  const none = h("label.tick", h("input", { type: "checkbox", name: "no_effect", checked: Boolean(written.no_effect) }), t("no-effect"));
  const drawKind = (name) => {
    const kind = kinds[name];
    const tick = (keyword) =>
      h("label.tick", h("input", { type: "checkbox", name: "keywords", value: keyword, checked: written.keywords?.includes(keyword) }), term(keyword));
    fill(ofKind, kind.stats.map((stat) => numberField(stat, written[stat])), h(".actions.ticks", kind.keywords.map(tick)));
    const follow = () => {
      // The menus write the text too, until someone writes their own.
      if (["", worded].includes(text.lastChild.value) && menus.text !== null) text.lastChild.value = worded = menus.text;
      script.lastChild.value = menus.script;
      built.value = JSON.stringify(menus.effects);
      none.hidden = Boolean(menus.script);
    };
    // A keyword such as "trap" has a trigger of its own.
    const ofKeywords = () => [...ofKind.querySelectorAll(":checked")].map(({ value }) => `on_${value}`).filter((each) => !menus.effects[each]);
    const menus = new EffectMenus(vocabulary, name, written, follow, () => [...when, ...ofKeywords()]);
    none.hidden = Boolean(menus.script);
    fill(effects, menus.element);
    if (worded === undefined) worded = menus.text;
    else follow();
    if (brief) [script.lastChild.value, built.value] = [menus.script, JSON.stringify(menus.effects)];
  };
  let worded;
  const first = written.kind ?? Object.keys(kinds)[0];
  drawKind(first);
  const options = Object.keys(kinds).map((kind) => h("option", { value: kind, selected: kind === first }, term(kind)));
  const kindFixed = options.length === 1 || card.key || card.isOfKind;
  const reading = field(t("card-reading"), "reading", written.reading);
  script.hidden = brief;
  return [
    field(t("card-name"), "name", written.name, { required: true, pattern: ".*\\S.*", maxlength: 100, autofocus: !written.name, readonly: brief && Boolean(card.key) }),
    kindFixed
      ? h("input", { type: "hidden", name: "kind", value: first })
      : h("label", t("card-kind"), h("select", { name: "kind", onchange: ({ target }) => drawKind(target.value) }, options)),
    ofKind,
    brief
      ? h("details", { open: Boolean(card.key) }, h("summary", t("card-effect")), h(".stack", effects, none, text, script, built))
      : [
          effects,
          none,
          text,
          h(
            "details",
            h("summary", t("card-more")),
            h(".stack", reading, h(".pair", ["set", "number"].map((key) => field(t(`card-${key}`), key, written[key]))), area(t("card-text-en"), "text_en", written.text_en), field(t("card-aliases"), "aliases", card.aliases?.map((alias) => JSON.stringify(alias)).join(", ")), script),
          ),
        ],
  ];
}

/** The form's card, with the keys of a card file. */
export function cardIn(form) {
  const typed = new FormData(form);
  return { ...Object.fromEntries(typed), keywords: typed.getAll("keywords"), no_effect: typed.has("no_effect") && !typed.get("script") };
}
