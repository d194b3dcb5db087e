import hmac
import json
import re

import jsonschema_rs
import pytest

from backline_games.catalog import GAMES
from backline_schemas.errors import CODES
from scripts.write_openapi import spec_text
from tests.harness.client import signature

METHODS = ("get", "post", "delete")


def operations(spec):
    items = [*spec["paths"].values(), *spec["webhooks"].values()]
    return [item[method] for item in items for method in METHODS if method in item]


def nodes(node):
    if isinstance(node, dict):
        yield node
        for key, inner in node.items():
            if key not in ("example", "examples"):
                yield from nodes(inner)
    elif isinstance(node, list):
        for inner in node:
            yield from nodes(inner)


def reachable(spec, start, found):
    for node in nodes(start):
        ref = node.get("$ref", "")
        if ref and ref not in found:
            _, _, section, name = ref.split("/")
            found[ref] = spec["components"][section][name]
            reachable(spec, found[ref], found)
    return found


def test_the_committed_spec_is_what_the_code_gives(world, spec_path, monkeypatch):
    # The script fixes its own randomness, which the world's fixed ids would overrule.
    monkeypatch.undo()
    same = spec_text(world.redis_server.url) == spec_path.read_text("utf-8")

    assert same, "openapi.yaml is out of date: run `make openapi`"


def test_the_spec_is_served_byte_for_byte(world, spec_path):
    response = world.http.get("/openapi.yaml")

    assert (response.data, response.mimetype) == (spec_path.read_bytes(), "application/yaml")


def test_every_route_of_the_api_is_in_the_spec(world, spec):
    routed = {
        (re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in world.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }

    listed = {(path, m) for path, item in spec["paths"].items() for m in METHODS if m in item}
    assert routed == listed - {("/healthz", "get"), ("/openapi.yaml", "get")}


def test_operations_have_ids_of_their_own_and_answers_in_order(spec):
    ids = [operation["operationId"] for operation in operations(spec)]

    assert len(set(ids)) == len(ids)
    for operation in operations(spec):
        assert operation["summary"]
        assert list(operation["responses"]) == sorted(operation["responses"])
    assert all(node["description"] for node in nodes(spec) if "in" in node)


def test_every_error_code_of_the_api_is_named_by_an_operation(spec):
    answers = [*(each["responses"] for each in operations(spec)), spec["components"]["responses"]]
    refusals = [
        response.get("description")
        for each in answers
        for status, response in each.items()
        if status >= "4"
    ]
    named = set(re.findall(r"`([a-z-]+)`", " ".join(map(str, refusals))))

    assert spec["components"]["schemas"]["Problem"]["properties"]["code"]["enum"] == list(CODES)
    # The first is for pages, and the others come before any operation is chosen.
    assert set(CODES) - named == {"bad-link", "bad-request", "method-not-allowed"}


def test_no_object_is_free_form(spec):
    for name, schema in spec["components"]["schemas"].items():
        for node in nodes(schema):
            if node.get("type") == "object":
                assert node.get("properties"), name
        for field, shape in schema.get("properties", {}).items():
            assert shape.keys() & {"type", "$ref", "oneOf", "anyOf", "enum"}, (name, field)


def test_every_view_event_and_choice_of_every_game_is_typed(spec):
    def tags(union):
        return set(spec["components"]["schemas"][union]["discriminator"]["mapping"])

    assert tags("View") == set(GAMES)
    for game in GAMES.values():
        assert {fact.kind for fact in game.fact_types} <= tags("EventDetails")
        assert {details.kind for details in game.details_types} <= tags("ChoiceDetails")


def test_answers_may_gain_fields_and_no_schema_is_left_unused(spec):
    sent = [[operation["responses"] for operation in operations(spec)], spec["webhooks"]]

    for ref, schema in reachable(spec, sent, {}).items():
        assert not any("additionalProperties" in node for node in nodes(schema)), ref
    used = reachable(spec, [spec["paths"], spec["webhooks"]], {})
    assert [
        n for n in spec["components"]["schemas"] if f"#/components/schemas/{n}" not in used
    ] == []


def test_every_json_body_has_an_example_that_fits_its_schema(spec):
    lacking = []
    for operation in operations(spec):
        for node in nodes(operation):
            body = node.get("application/json")
            if not body:
                continue
            named = spec["components"]["schemas"].get(body["schema"].get("$ref", "").split("/")[-1])
            examples = [body["example"]] if "example" in body else (named or {}).get("examples", ())
            lacking += [] if examples else [operation["operationId"]]
            for example in examples:
                jsonschema_rs.validate(body["schema"] | {"components": spec["components"]}, example)

    assert lacking == []


def test_the_signing_vectors_hold(spec):
    text = spec["info"]["description"]
    key = re.search(r"with the key `(\w+)`", text)[1]
    vectors = {json.loads(m): mac for m, mac in re.findall(r'^(".*")\n(\w{64})$', text, re.M)}

    assert {m.split("\n")[0] for m in vectors} == {"v1", "plan-v1", "action-v1", "webhook-v1"}
    for message, mac in vectors.items():
        assert hmac.new(key.encode(), message.encode(), "sha256").hexdigest() == mac
        # The tests' client signs this way, and the server takes what it signs.
        assert signature(key, *message.split("\n")) == mac


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_games_own_content_can_be_fetched_and_sent_back(world, game):
    body = world.http.get(f"/v1/games/{game.id}").json
    seats = [{"name": "A"}, {"name": "B"}, {"name": "C"}]

    assert body["rules"] == game.rules_text
    assert world.post_match(seats, game.id, content=body["content"]).status_code == 201
