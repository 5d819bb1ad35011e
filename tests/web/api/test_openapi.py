"""The OpenAPI document describes the whole API, and holds together."""

import re

import pytest

from schemas.games import SPECS

JSON_TYPES = {"array", "boolean", "integer", "null", "number", "object", "string"}


@pytest.fixture
def document(spectator):
    return spectator.get("/api/openapi.json").json


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from objects_in(item)


def operations(document):
    for path, item in document["paths"].items():
        for method in item.keys() - {"parameters"}:
            yield path, method, item[method]


def test_every_route_of_the_api_is_described(app, document):
    routes = {
        (re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/") and rule.rule != "/api/openapi.json"
    }
    assert {(path, method) for path, method, _ in operations(document)} == routes


def test_the_document_has_what_the_standard_requires(document):
    assert document["openapi"].startswith("3.1.")
    assert document["info"]["title"] and document["info"]["version"]
    for path, _, operation in operations(document):
        given = document["paths"][path].get("parameters", []) + operation.get("parameters", [])
        in_path = {each["name"] for each in given if each["in"] == "path" and each["required"]}
        assert in_path == set(re.findall(r"{(\w+)}", path))
        assert all(
            each.keys() & {"description", "$ref"} for each in operation["responses"].values()
        )


def test_every_reference_leads_somewhere(document):
    for reference in {each["$ref"] for each in objects_in(document) if "$ref" in each}:
        _, components, kind, name = reference.split("/")
        assert name in document[components][kind]


def test_every_schema_is_well_formed(document):
    for name, schema in document["components"]["schemas"].items():
        assert re.fullmatch(r"[\w.-]+", name, re.ASCII)
        for each in objects_in(schema):
            kind = each.get("type", [])
            assert (
                isinstance(kind, dict)
                or {*([kind] if isinstance(kind, str) else kind)} <= JSON_TYPES
            )
            assert set(each.get("required", ())) <= set(each.get("properties", ()))
            assert all(each[key] for key in each.keys() & {"anyOf", "oneOf", "prefixItems", "enum"})


def test_a_write_documents_its_key_and_its_answers(document):
    for _, _, operation in operations(document):
        if "201" in operation["responses"]:  # A POST that only checks something stores nothing.
            assert operation["security"] == [{"key": []}]
            assert {"200", "401", "409", "422"} <= operation["responses"].keys()


def test_every_verb_of_every_game_has_a_schema(document):
    action = document["components"]["schemas"]["NewEvent"]["properties"]["action"]
    assert len(action["anyOf"]) == sum(len(spec.verbs) for spec in SPECS.values())
