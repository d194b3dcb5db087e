"""The OpenAPI document, made from the routes. `make openapi` writes it to `openapi.yaml`."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from importlib import resources
from typing import Any

import flask_smorest
import yaml
from flask import Flask

from backline_games.catalog import BUILT_IN, GAMES
from backline_schemas.api.fields import OneOf
from backline_schemas.api.hooks import CALLS
from backline_schemas.api.responses import ProblemSchema
from backline_schemas.errors import CODES
from backline_service.api.base import SCHEMAS, Routes
from backline_service.api.game_types import export_schemas, game_schemas

Node = dict[str, Any]

_EXTENSION = "backline-api"
_JSON = "application/json"
_BEARERS = {
    "apiKey": "From pairing, or a player's account page. It acts for them in all their matches.",
    "seatToken": "Reads one seat's view, events, plan and receipts. It can't move.",
    "organiserToken": "Manages one match, and reads what a spectator may.",
    "seasonOrganiserToken": "Manages one season, and reads it.",
    "memberToken": "A program's place in one season. It fetches the keys of that program's seats.",
    "operatorKey": "The server's `BACKLINE_OPERATOR_KEY`.",
    "inboundKey": "The server's `BACKLINE_INBOUND_KEY`, for the mail server that posts replies.",
}
_PATH_PARAMETERS = {
    "match_id": "The match's `id`.",
    "season_id": "The season's `id`.",
    "member": "The member's number, from 0.",
    "game_id": "The game's `id`.",
    "seat": "The seat's number, from 0.",
    "key": "The key's number.",
}
_CALL_HEADERS = {
    "webhook-id": "The same for each try of one call.",
    "webhook-timestamp": "When this try was sent, in seconds since the epoch.",
    "webhook-signature": "One or more Standard Webhooks `v1` signatures, parted by spaces.",
}
_FIRST_TAG = {"name": "start here", "description": "All that a player's app needs."}
_FIRST_OPERATIONS = (
    *("requestDeviceCode", "requestDeviceToken", "listMyDecisions"),
    *("takeOpenSeat", "getPicture", "makeMove", "answerAhead"),
)
_FILES: dict[str, Node] = {
    "getStandingsCsv": {"text/csv": {"schema": {"type": "string"}}},
    "getSpec": {"application/yaml": {}},
    "getPicture": {"image/png": {"schema": {"type": "string", "format": "binary"}}},
}
_LINE_LENGTH = 140
_ORDER = ("operationId", "summary", "description", "tags", "security", "parameters", "requestBody")


@dataclass(frozen=True)
class Examples:
    """Real bodies. Requests and answers are by operation id, problems by status, calls by type."""

    requests: Mapping[str, object]
    answers: Mapping[str, object]
    problems: Mapping[int, object]
    calls: Mapping[str, object]


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None


def describe(app: Flask, groups: list[Routes]) -> None:
    """Register the routes. Only `openapi_yaml` needs their description, so it is made there."""
    for routes in groups:
        app.register_blueprint(routes.blueprint)
    app.extensions[_EXTENSION] = groups


def _description(groups: list[Routes]) -> Node:
    about = {"title": "Backline", "version": "1", "openapi_version": "3.1.0"}
    api = _Api(Flask(__name__), spec_kwargs=about)
    api.ma_plugin.converter.add_attribute_function(_one_of)
    for name, description in _BEARERS.items():
        scheme = {"type": "http", "scheme": "bearer", "description": description}
        api.spec.components.security_scheme(name, scheme)
    description = "HTTP Basic for a mail provider: any user name, and `BACKLINE_INBOUND_KEY`."
    basic = {"type": "http", "scheme": "basic", "description": description}
    api.spec.components.security_scheme("inboundPassword", basic)
    for routes in groups:
        api.register_blueprint(routes.blueprint)
    for call in CALLS.values():
        api.spec.components.schema(call.__name__.removesuffix("Schema"), schema=call)
    made: Node = json.loads(json.dumps(api.spec.to_dict()))
    return made


def openapi_yaml(app: Flask, examples: Examples) -> str:
    made = _description(app.extensions[_EXTENSION])
    introduction = resources.files(__package__).joinpath("introduction.md").read_text("utf-8")
    items = sorted(made["paths"].items(), key=lambda pair: _place(pair[1]))
    paths = {path: _path(item, examples) for path, item in items}
    schemas = made["components"]["schemas"]
    schemas |= {name: schema for name, schema in export_schemas().items() if name not in schemas}
    schemas |= game_schemas(BUILT_IN.values())
    schemas.pop("PaginationMetadata", None)
    _allow_new_fields(paths, schemas)
    schemas["Problem"]["properties"]["code"]["description"] += _table_of_codes()
    _attach_answers(paths, schemas, examples)
    for schema in schemas.values():
        schema.pop("title", None)
    calls = {topic: {"post": _call(topic, examples)} for topic in CALLS}
    document = {
        "openapi": made["openapi"],
        "info": made["info"] | {"description": introduction},
        "servers": [{"url": "/", "description": "The server that gave you this document."}],
        "tags": [_FIRST_TAG, *made["tags"]],
        "paths": paths,
        "webhooks": calls,
        "components": {
            "securitySchemes": made["components"]["securitySchemes"],
            "parameters": _share_parameters(paths, calls),
            "headers": {"ETag": _text("A hash of this body.")},
            "responses": _share_responses(paths, examples),
            "schemas": schemas,
        },
    }
    return _dump(document)


@cache
def published_spec(root: str) -> bytes:
    """The committed document, with the base URL's path and the types of any plug-in games."""
    committed = resources.files("backline_service").joinpath("openapi.yaml").read_bytes()
    if GAMES.keys() == BUILT_IN.keys() and not root:
        return committed
    document = yaml.load(committed, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    document["servers"][0]["url"] = root or "/"
    schemas = document["components"]["schemas"]
    schemas |= game_schemas(GAMES.values(), schemas.keys() - game_schemas(BUILT_IN.values()).keys())
    return _dump(document).encode()


def _dump(document: Node) -> str:
    options: Node = {"sort_keys": False, "allow_unicode": True, "width": 2 * _LINE_LENGTH}
    return str(yaml.dump(document, Dumper=_Dumper, **options))


def _place(item: Node) -> int:
    names = [made["operationId"] for made in _operations({"": item})]
    return next(
        (n for n, name in enumerate(_FIRST_OPERATIONS) if name in names), len(_FIRST_OPERATIONS)
    )


def _path(item: Node, examples: Examples) -> Node:
    parameters = [
        parameter | {"description": _PATH_PARAMETERS[parameter["name"]]}
        for parameter in item.pop("parameters", ())
    ]
    operations = {method: _operation(method, made, examples) for method, made in item.items()}
    return ({"parameters": parameters} if parameters else {}) | operations


def _operation(method: str, made: Node, examples: Examples) -> Node:
    name, responses = made["operationId"], made["responses"]
    success = responses[min(responses)]
    if name in examples.requests:
        made["requestBody"]["content"][_JSON]["example"] = examples.requests[name]
    if name in _FILES:
        success["content"] = _FILES[name]
    if name in _FIRST_OPERATIONS:
        # Last, as generators name a module after the first.
        made["tags"].append(_FIRST_TAG["name"])
    if headers := made["headers"]:
        made.setdefault("parameters", []).extend(headers)
    if method == "get":
        made.setdefault("parameters", []).append(
            _header("If-None-Match", "An `ETag` that you have.")
        )
        success["headers"] = {"ETag": _ref("headers", "ETag")}
        responses["304"] = _ref("responses", "NotModified")
    ordered = {key: made[key] for key in _ORDER if key in made}
    return ordered | {"responses": dict(sorted(responses.items()))}


def _attach_answers(paths: Node, schemas: Node, examples: Examples) -> None:
    """An answer's example goes with its schema, so that operations share it."""
    answers = {made["operationId"]: made["responses"] for made in _operations(paths)}
    for name, example in examples.answers.items():
        operation, _, status = name.partition(" ")
        content = answers[operation][status or min(answers[operation])]["content"]
        if _JSON in content:
            schema = schemas[content[_JSON]["schema"]["$ref"].removeprefix(SCHEMAS)]
            schema.setdefault("examples", [example])


def _share_parameters(*groups: Node) -> Node:
    """Move each parameter that is used more than once to the components."""
    holders = [node for group in groups for node in (*group.values(), *_operations(group))]
    lists = [holder["parameters"] for holder in holders if "parameters" in holder]
    uses = Counter(json.dumps(each) for parameters in lists for each in parameters)
    shared: Node = {}
    for parameters in lists:
        for at, each in enumerate(parameters):
            name = "".join(filter(str.isalpha, each["name"].title()))
            if uses[json.dumps(each)] > 1 and shared.setdefault(name, each) == each:
                parameters[at] = _ref("parameters", name)
    return shared


def _share_responses(paths: Node, examples: Examples) -> Node:
    """Each refusal becomes a reference, which lists its codes if they aren't the usual ones."""
    shared: Node = {"NotModified": {"description": "Nothing that this reader may see has changed."}}
    refusals: dict[int, list[Node]] = {}
    for made in _operations(paths):
        for code, use in made["responses"].items():
            if int(code) >= HTTPStatus.BAD_REQUEST and "content" not in use:
                refusals.setdefault(int(code), []).append(use)
    for status, uses in sorted(refusals.items()):
        body: Node = {"schema": {"$ref": f"{SCHEMAS}Problem"}}
        if status in examples.problems:
            body["example"] = examples.problems[status]
        codes = Counter(use["description"] for use in uses).most_common(1)[0][0]
        for use in uses:
            own = use.pop("description")
            use |= _ref("responses", f"Problem{status}")
            use |= {} if own == codes else {"description": own}
        response: Node = {"description": codes, "content": {"application/problem+json": body}}
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            response["headers"] = {"Retry-After": _text("How many seconds to wait.")}
        shared[f"Problem{status}"] = response
    return shared


def _call(topic: str, examples: Examples) -> Node:
    name = CALLS[topic].__name__.removesuffix("Schema")
    body = {"schema": {"$ref": SCHEMAS + name}, "example": examples.calls[topic]}
    return {
        "operationId": f"on{name.removesuffix('Call')}",
        "summary": CALLS[topic].__doc__,
        "tags": ["webhooks"],
        "security": [],
        "parameters": [_header(*header) | {"required": True} for header in _CALL_HEADERS.items()],
        "requestBody": {"required": True, "content": {_JSON: body}},
        "responses": {
            "2XX": {"description": "Received. Anything else is tried again later."},
            "410": {"description": "Switches the webhook off."},
        },
    }


def _allow_new_fields(paths: Node, schemas: Node) -> None:
    """Requests are checked for unknown fields, but an answer may gain some at any time."""
    strict = _names_in([made.get("requestBody") for made in _operations(paths)], schemas)
    for name, schema in schemas.items():
        if name not in strict:
            schema.pop("additionalProperties", None)


def _names_in(node: object, schemas: Node) -> set[str]:
    """Every schema that this part of the document refers to, however indirectly."""
    if isinstance(node, dict) and "$ref" in node:
        name = node["$ref"].removeprefix(SCHEMAS)
        return {name} | _names_in(schemas[name], schemas)
    if isinstance(node, dict | list):
        parts = node.values() if isinstance(node, dict) else node
        return {name for part in parts for name in _names_in(part, schemas)}
    return set()


def _operations(paths: Node) -> list[Node]:
    return [made for item in paths.values() for key, made in item.items() if key != "parameters"]


def _table_of_codes() -> str:
    rows = "".join(
        f"| `{code}` | {status} | {title} |\n" for code, (status, title) in CODES.items()
    )
    return f" Expect new codes.\n\n| Code | Status | Meaning |\n|---|---|---|\n{rows}"


def _ref(section: str, name: str) -> Node:
    return {"$ref": f"#/components/{section}/{name}"}


def _header(name: str, description: str) -> Node:
    return {"in": "header", "name": name, **_text(description)}


def _text(description: str) -> Node:
    return {"description": description, "schema": {"type": "string"}}


def _one_of(converter: object, field: object, **made: Any) -> Node:
    if not isinstance(field, OneOf):
        return {}
    made["ret"].pop("type", None)
    ref = {"$ref": SCHEMAS + field.union}
    return {"oneOf": [ref, {"type": "null"}]} if field.allow_none else ref


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_data(self, data: object) -> yaml.Node:
        """A list or mapping that is short goes on one line."""
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            text = json.dumps(data)
            node.flow_style = len(text) <= _LINE_LENGTH and "\\n" not in text
        return node

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
