"""Finds, taps and checks the elements of a `Page`, in the words that Playwright uses for it."""

import re

_TEXT = re.compile(r""":(has-text|text-is)\((['"])(.*)\2\)$""")
# A user could not work such a control, so a test that tries to fails.
_OBSTACLE = """element => {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (dialog && !dialog.contains(element)) return "A dialog lies over it.";
  const outside = element.closest("summary")?.parentElement.parentElement ?? element;
  if (outside.closest("details:not([open])")) return "It is folded away.";
  return element.closest("[hidden], [disabled], [inert], [readonly]")?.outerHTML ?? "";
}"""
_TAP = """element => {
  for (const type of ["pointerdown", "pointerup"]) {
    element.dispatchEvent(new PointerEvent(type, {bubbles: true}));
  }
  if (element.matches("input")) element.focus();
  const {x, width} = element.getBoundingClientRect();
  const how = {bubbles: true, cancelable: true, clientX: x + width / 2};
  element.dispatchEvent(new PointerEvent("click", how));
}"""
_FILL = """(field, value) => {
  field.focus();
  field.value = value;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));
}"""
_OPTION = "(menu, label) => [...menu.options].find(each => each.textContent === label).value"


def _steps_of(selector):
    for part in selector.split(" >> "):
        if part.startswith("nth="):
            yield {"by": "nth", "nth": int(part.removeprefix("nth="))}
            continue
        yield {"by": "css", "css": _TEXT.sub("", part)}
        if text := _TEXT.search(part):
            yield {"by": "text", "name": text[3], "exact": text[1] == "text-is"}


class Finder:
    """What a page and a part of it have in common."""

    def __init__(self, page, steps):
        self.page, self._steps = page, steps

    def _then(self, *steps):
        return Locator(self.page, (*self._steps, *steps))

    def locator(self, selector):
        return self._then(*_steps_of(selector))

    def get_by_role(self, role, name, exact=False):
        return self._then({"by": "role", "role": role, "name": name, "exact": exact})

    def get_by_label(self, name, exact=False):
        return self._then({"by": "label", "name": name, "exact": exact})


class Locator(Finder):
    @property
    def first(self):
        return self._then({"by": "nth", "nth": 0})

    @property
    def last(self):
        return self._then({"by": "nth", "nth": -1})

    def evaluate_all(self, source, value=None):
        return self.page.ask("evaluate", source, self._steps, value)

    def evaluate(self, source, value=None):
        """Waits until there is such an element. There must be only one."""
        self.page.wait_until(self.count)
        assert self.count() == 1, f"{self.count()} elements fit {self._steps}"
        return self.evaluate_all(f"([element], value) => ({source})(element, value)", value)

    def count(self):
        return self.evaluate_all("all => all.length")

    def all_text_contents(self):
        return self.evaluate_all("all => all.map(each => each.textContent)")

    def text_content(self):
        return self.evaluate("element => element.textContent")

    def _work(self, source, value=None):
        self.page.wait_until(lambda: not self.evaluate(_OBSTACLE))
        assert self.evaluate(_OBSTACLE) == ""
        self.evaluate(source, value)

    def click(self):
        self._work(_TAP)

    def fill(self, value):
        self._work(_FILL, value)

    def select_option(self, value=None, label=None):
        self.fill(self.evaluate(_OPTION, label) if label else value)


def _fits(text, wanted, is_whole):
    text = " ".join(text.split())
    if isinstance(wanted, re.Pattern):
        return bool(wanted.search(text))
    return text == wanted if is_whole else wanted in text


class expect:
    """Each check moves the page's clock on until it holds."""

    def __init__(self, locator):
        self._locator = locator

    def _holds(self, read, is_right):
        """`read` is a script that is given each of the elements."""

        def found():
            return self._locator.evaluate_all(f"all => all.map({read})")

        assert self._locator.page.wait_until(lambda: is_right(found())), found()

    def _has_texts(self, wanted, is_whole):
        wanted = wanted if isinstance(wanted, list) else [wanted]
        self._holds(
            "each => each.textContent",
            lambda texts: (
                len(texts) == len(wanted)
                and all(_fits(*pair, is_whole) for pair in zip(texts, wanted, strict=True))
            ),
        )

    def to_have_text(self, wanted):
        self._has_texts(wanted, is_whole=True)

    def to_contain_text(self, wanted):
        self._has_texts(wanted, is_whole=False)

    def not_to_contain_text(self, unwanted):
        self._holds(
            "each => each.textContent", lambda texts: len(texts) == 1 and unwanted not in texts[0]
        )

    def to_have_count(self, count):
        self._holds("each => each.outerHTML", lambda found: len(found) == count)

    def to_have_attribute(self, name, value):
        self._holds(f"each => each.getAttribute({name!r})", lambda found: found == [value])

    def to_have_value(self, value):
        self._holds("each => each.value", lambda found: found == [value])

    def to_be_disabled(self):
        self._holds("each => each.disabled", lambda found: found == [True])
