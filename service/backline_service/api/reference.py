"""`/docs`: the published spec as one page, with no script and nothing from another server."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml
from flask import Blueprint, render_template
from markdown_it import MarkdownIt
from markupsafe import Markup

from backline_service.api.about import published_spec
from backline_service.api.base import SCHEMAS

Node = dict[str, Any]

pages = Blueprint(
    "reference",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/docs/static",
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True, slots=True)
class Operation:
    """A route, or with the method `CALL` a webhook."""

    method: str
    path: str
    parameters: list[Node]
    described: Node


@pages.get("/docs")
def show() -> str:
    return render_template(
        "reference.html",
        spec=_spec(),
        operations=_operations(_spec()),
        markdown=lambda text: Markup(_MARKDOWN.render(text or "")),
        inline=lambda text: Markup(_MARKDOWN.renderInline(text or "")),
        as_json=lambda value: json.dumps(value, indent=2, ensure_ascii=False),
        type_of=_type_of,
    )


@cache
def _spec() -> Node:
    spec: Node = yaml.load(published_spec(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return spec


def _operations(spec: Node) -> list[Operation]:
    shared = {
        f"#/components/parameters/{n}": p for n, p in spec["components"]["parameters"].items()
    }
    found = []
    for path, item in (spec["paths"] | spec["webhooks"]).items():
        for method, described in item.items():
            if method != "parameters":
                given = [*item.get("parameters", ()), *described.get("parameters", ())]
                parameters = [shared.get(parameter.get("$ref"), parameter) for parameter in given]
                verb = "CALL" if path in spec["webhooks"] else method.upper()
                found.append(Operation(verb, path, parameters, described))
    return found


def _type_of(schema: Node) -> Markup:
    """A schema in a few words, with links to the schemas that it names."""
    if "$ref" in schema:
        return Markup('<a href="#schema-{0}">{0}</a>').format(schema["$ref"].removeprefix(SCHEMAS))
    if options := schema.get("oneOf") or schema.get("anyOf"):
        return Markup(" or ").join(_type_of(option) for option in options)
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return Markup(", ").join(Markup("<code>{}</code>").format(value) for value in values)
    if "items" in schema:
        return Markup("list of {}").format(_type_of(schema["items"]))
    kind = schema.get("type", "any")
    kinds: list[str] = kind if isinstance(kind, list) else [kind]
    return Markup(" or ").join(str(schema.get("format", k)) if k == "string" else k for k in kinds)
