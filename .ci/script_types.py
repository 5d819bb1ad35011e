"""Declares the `TypedDict`s of the `web` package in TypeScript, for the scripts to import."""

import json
import pkgutil
from importlib import import_module
from typing import is_typeddict

from msgspec import inspect

import web

_SIMPLE = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def _typed_dicts() -> list[type]:
    """Every `TypedDict` that a module of `web` defines or imports."""
    modules = (import_module(each.name) for each in pkgutil.walk_packages(web.__path__, "web."))
    return [each for module in modules for each in vars(module).values() if is_typeddict(each)]


def declarations() -> str:
    """Give the text of a `.d.ts` file, in which each interface has the name of its Python class."""
    bodies: dict[str, str] = {}

    def written(type_: inspect.Type) -> str:
        match type_:
            case inspect.TypedDictType(cls=cls, fields=fields):
                if cls.__name__ not in bodies:
                    bodies[cls.__name__] = ""  # A class may refer to itself.
                    bodies[cls.__name__] = "".join(map(member, fields))
                return cls.__name__
            case inspect.NamedTupleType(fields=fields):
                return f"[{', '.join(f'{each.name}: {written(each.type)}' for each in fields)}]"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(written, items))}]"
            case inspect.CollectionType(item_type=item):
                return f"Array<{written(item)}>"
            case inspect.DictType(key_type=key, value_type=value):
                return f"Record<{written(key)}, {written(value)}>"
            case inspect.UnionType(types=types):
                return " | ".join(map(written, types))
            case inspect.LiteralType(values=values) | inspect.Metadata(extra={"one_of": values}):
                return " | ".join(map(json.dumps, values))
            case inspect.CustomType(cls=cls) if cls is object:
                return "unknown"
            case _ if type(type_) in _SIMPLE:
                return _SIMPLE[type(type_)]
        raise TypeError(f"No TypeScript type is known for {type_}")

    def member(field: inspect.Field) -> str:
        return f"  {field.name}{'' if field.required else '?'}: {written(field.type)};\n"

    for type_ in inspect.multi_type_info(_typed_dicts()):
        written(type_)
    return "".join(f"export interface {name} {{\n{bodies[name]}}}\n" for name in sorted(bodies))
