"""The OpenAPI document, made from the routes. `make openapi` writes it to `openapi.yaml`."""

import json
from importlib import resources
from typing import Any

import flask_smorest
import yaml
from flask import Flask

from backline_schemas.api.fields import OneOf
from backline_schemas.api.responses import ProblemSchema
from backline_service.api.base import Routes
from backline_service.api.game_types import REF, game_schemas

_EXTENSION = "backline-api"
_BEARERS = {
    "operatorKey": "The server's `BACKLINE_OPERATOR_KEY`.",
    "seatToken": "Reads one seat's view, events and plan. It can't move.",
    "organiserToken": "Manages one match, and reads what a spectator may.",
}


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None


def describe(app: Flask, groups: list[Routes]) -> None:
    """Register the routes, and gather their description."""
    api = _Api(app, spec_kwargs={"title": "Backline", "version": "1", "openapi_version": "3.1.0"})
    api.ma_plugin.converter.add_attribute_function(_one_of)
    for name, description in _BEARERS.items():
        scheme = {"type": "http", "scheme": "bearer", "description": description}
        api.spec.components.security_scheme(name, scheme)
    for routes in groups:
        api.register_blueprint(routes.blueprint)
    app.extensions[_EXTENSION] = api


def openapi_yaml(app: Flask) -> str:
    made = json.loads(json.dumps(app.extensions[_EXTENSION].spec.to_dict()))
    introduction = resources.files(__package__).joinpath("introduction.md").read_text("utf-8")
    components = made["components"]
    document = {
        "openapi": made["openapi"],
        "info": made["info"] | {"description": introduction},
        "tags": made["tags"],
        "paths": made["paths"],
        "components": {
            "securitySchemes": components["securitySchemes"],
            "schemas": components["schemas"] | game_schemas(),
        },
    }
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


def _one_of(converter: object, field: object, **made: Any) -> dict[str, Any]:
    if not isinstance(field, OneOf):
        return {}
    made["ret"].pop("type", None)
    ref = {"$ref": REF + field.union}
    return {"oneOf": [ref, {"type": "null"}]} if field.allow_none else ref


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
