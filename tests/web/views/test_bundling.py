"""The scripts are joined into one, and what cannot be joined is refused by name."""

import gzip
import re
from graphlib import CycleError

import pytest

from web.views import bundling


@pytest.fixture
def bundle_of(tmp_path, monkeypatch):
    def bundle(**sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.js").write_text(source, encoding="utf-8")
        monkeypatch.setattr(bundling, "STATIC", tmp_path)
        return bundling.bundle(["a.js"])

    return bundle


def test_a_module_is_read_for_its_imports_and_exports():
    source = """/** @import { Seat } from "./types.js" */
import {
  fill,
  h as element,
} from "../dom.js";
import "./effects.js";
export { fill };
export const { rules } = await import(`../games/${game}.js`);
export async function draw() {}
export class Board {}
"""
    module = bundling.parse_module("record/page.js", source)
    assert module.imports == {"dom.js": ["fill", "h"], "record/effects.js": []}
    assert sorted(module.exports) == ["Board", "draw", "fill", "rules"]
    assert "h: element" in module.function and "$import(`games/${game}.js`)" in module.function


def test_a_bundle_has_only_what_its_entries_import(bundle_of):
    script = bundle_of(a='import "./b.js";', b="needed();", c="unused();")
    assert "needed" in script and "unused" not in script


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { a as b };",
        'import * as b from "./b.js";',
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(bundle_of, line):
    with pytest.raises(ValueError, match=re.escape(line)):
        bundle_of(a=line)


def test_a_name_that_is_not_exported_is_refused(bundle_of):
    with pytest.raises(ValueError, match=r"a\.js: b\.js does not export two"):
        bundle_of(a='import { one, two } from "./b.js";', b="export const one = 1;")


def test_a_circle_of_imports_is_refused(bundle_of):
    with pytest.raises(CycleError):
        bundle_of(a='import "./b.js";', b='import "./a.js";')


def test_a_page_needs_one_script_which_is_kept_only_under_the_present_version(spectator):
    (address,) = re.findall(r'<script [^>]*src="(.*?)"', spectator.get("/").text)
    plain = spectator.get(address)
    zipped = spectator.get(address, **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.data) == plain.data
    assert "immutable" in plain.headers["Cache-Control"]
    assert "no-cache" in spectator.get("/_ui/files/older/scripts.js").headers["Cache-Control"]
