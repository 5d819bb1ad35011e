"""Joins the scripts in web/static into one, so that a browser fetches them in one request.

A page imports up to 60 modules, and HTTP/1.1 fetches six at a time. Joined, each module is a
function that runs when it is first imported, and that returns its exports. So the scripts may use
named imports and named exports that never change, and may not import one another in a circle.
"""

import re
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import NamedTuple

STATIC = Path(__file__).parent.with_name("static")

_JSDOC = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"([^"]+)";', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r"""\bimport\((["`])([^"`]+)""")
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_NAMES = r"\{((?:\s*\w+,)*\s*\w*\s*)\}"
_EXPORT_LIST = re.compile(rf"^export (?:{_NAMES};|(?=const {_NAMES}))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export) .*", re.MULTILINE)
_LOADER = """
const $started = {};
const $import = (name) => ($started[name] ??= $modules[name]());
for (const { content } of document.querySelectorAll("meta[name=script]")) await $import(content);
document.body.classList.remove("starting");
"""


class Module(NamedTuple):
    function: str  # The source, as a method of `$modules`.
    imports: dict[str, list[str]]  # The names that it takes from each other module.
    exports: list[str]


def _names_in(braces: str) -> list[str]:
    return re.findall(r"[\w$]+", braces)


def parse_module(name: str, source: str) -> Module:
    """Rewrite a module's imports and exports. Its `name` is its path under web/static."""
    imports: dict[str, list[str]] = {}

    def resolve(path: str) -> str:
        return normpath(join(dirname(name), path))

    def rewrite_import(found: re.Match[str]) -> str:
        names, other = found[1] or "", resolve(found[2])
        imports.setdefault(other, []).extend(_names_in(re.sub(r" as \w+", "", names)))
        return f'const {{{names.replace(" as ", ": ")}}} = await $import("{other}");'

    source = _JSDOC.sub("", source)
    source = _DYNAMIC_IMPORT.sub(lambda found: f"$import({found[1]}{resolve(found[2])}", source)
    source = _IMPORT.sub(rewrite_import, source)
    exports = _EXPORT.findall(source)
    for listed, destructured in _EXPORT_LIST.findall(source):
        exports += _names_in(listed or destructured)
    source = _EXPORT.sub("", _EXPORT_LIST.sub("", source))
    if unsupported := _UNSUPPORTED.search(source):
        raise ValueError(f"{name}: use named imports and constant exports, not `{unsupported[0]}`")
    function = f'async "{name}"() {{\n{source}\nreturn {{ {", ".join(exports)} }};\n}},\n'
    return Module(function, imports, exports)


def bundle(entries: Iterable[str]) -> str:
    """Give one script with these modules and all that they import with `import` statements.

    It runs those that the page names in `<meta name="script">`, and then shows the page's controls.
    """
    modules: dict[str, Module] = {}
    waiting = list(entries)
    while waiting:
        if (name := waiting.pop()) not in modules:
            modules[name] = parse_module(name, (STATIC / name).read_text(encoding="utf-8"))
            waiting += modules[name].imports
    for name, module in modules.items():
        for other, names in module.imports.items():
            if missing := set(names) - set(modules[other].exports):
                raise ValueError(f"{name}: {other} does not export {', '.join(sorted(missing))}")
    graph = {name: module.imports for name, module in modules.items()}
    in_order = TopologicalSorter(graph).static_order()  # A circle of imports raises `CycleError`.
    functions = "".join(modules[name].function for name in in_order)
    return f"const $modules = {{\n{functions}}};{_LOADER}"
