"""What every route of the API shares: registration, JSON, CORS and conditional GETs."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import flask_smorest
import msgspec
from flask import Request, Response, request
from flask.json.provider import JSONProvider
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.http import generate_etag

from backline_schemas.errors import CODES, Refusal

Handler = Callable[..., Any]
SCHEMAS = "#/components/schemas/"
FORM = "application/x-www-form-urlencoded"
BODY_KEY = "backline.body"
"""Where the edge leaves a body in the environ. Reading the stream would copy it twice."""

_API_PATHS = re.compile(r"/(v1(/.*)?|healthz|openapi\.yaml)\Z", re.DOTALL)
_CACHING = {"Vary": "Authorization", "Cache-Control": "private, no-cache"}
# Any origin is safe: the API ignores cookies, so a page can use only credentials that it holds.
_CORS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag, Preference-Applied, Retry-After"),
)
_CORS_PREFLIGHT = {
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Prefer"
    ),
    "Access-Control-Allow-Methods": "DELETE, GET, HEAD, OPTIONS, PATCH, POST, PUT",
    "Access-Control-Max-Age": "7200",
}


class MsgspecJsonProvider(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return msgspec.json.encode(obj).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return msgspec.json.decode(s)


class _Parser(FlaskParser):
    """Reads JSON whatever the Content-Type says, and leaves validation errors to `problems`."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        try:
            return msgspec.json.decode(read_body().decode("utf-8-sig"))
        except RecursionError:
            raise Refusal("malformed-json", "The JSON nests too deeply.") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refusal("malformed-json", f"The body is not valid JSON: {error}.") from None

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        raise error


class _Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()


class Routes:
    """A group of operations: one tag in the spec."""

    def __init__(self, name: str, description: str) -> None:
        self.blueprint = _Blueprint(name, __name__, description=description)

    def operation(
        self,
        method: str,
        path: str,
        operation_id: str,
        *,
        answers: tuple[int, type[Schema] | str | None, str],
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        security: tuple[str | None, ...] = (),
        refuses: tuple[str, ...] = (),
        guard: Callable[[Handler], Handler] | None = None,
        needs_store: bool = True,
        parameters: Sequence[object] = (),
        other_answers: Mapping[int, type[Schema]] = {},
        **more: object,
    ) -> Callable[[Handler], Handler]:
        """Route, validate and document a handler, whose docstring is the operation's text.

        The handler gets the loaded `body` or `query` first. `security` names the schemes that it
        takes, with None for no bearer; `refuses` lists its own problem codes. A `guard` wraps the
        handler outside validation, so that a wrong bearer is refused before the body is read.
        A schema given by name is one of the spec's own, and the handler makes the response itself.
        """
        status, schema, description = answers
        codes = [*refuses, "internal-error"]
        codes += ["unavailable"] if needs_store else []
        codes += ["malformed-json", "too-large"] if body else []
        codes += ["invalid"] if body or query else []
        # A signed request is never refused for its bearer.
        codes += ["bad-credentials"] if security and "bad-signature" not in refuses else []
        codes += ["unknown-match"] if "<match_id>" in path else []
        codes += ["not-found"] if "<" in path else []
        responses = _problem_responses(codes)
        for other, kind in other_answers.items():
            content: object = {"application/json": {"schema": kind}}
            responses[str(other)] = {"description": kind.__doc__, "content": content}
        if isinstance(schema, str):
            content = {"application/json": {"schema": {"$ref": SCHEMAS + schema}}}
            responses[str(status)], schema = {"description": description, "content": content}, None

        def register(handler: Handler) -> Handler:
            blueprint = self.blueprint
            view = blueprint.response(status, schema, description=description)(handler)
            # Pass an instance: given a class, webargs builds the schema for each request.
            if given := body or query:
                view = blueprint.arguments(given(), location="json" if body else "query")(view)
            view = blueprint.doc(
                operationId=operation_id,
                security=[{scheme: []} if scheme else {} for scheme in security],
                responses=responses,
                # Under their own name, they would replace the parameters of `query`.
                headers=[*parameters],
                **more,
            )(view)
            blueprint.route(path, methods=[method])(guard(view) if guard else view)
            return handler

        return register


def read_body() -> bytes:
    """The whole body, or a 413. Werkzeug would truncate a chunked body at the limit instead."""
    limit = request.max_content_length or 0
    if (request.content_length or 0) <= limit:
        request.max_content_length = limit + 1
        body: bytes = request.environ.get(BODY_KEY) or request.get_data()
        if len(body) <= limit:
            return body
    raise Refusal("too-large", f"The body can have up to {limit:,} bytes.")


def is_api_request() -> bool:
    return request.path.startswith("/v1/") or request.path in ("/v1", "/healthz")


def json_response(value: object, status: int = 200, mimetype: str = "application/json") -> Response:
    return Response(msgspec.json.encode(value), status, mimetype=mimetype)


def _problem_responses(codes: list[str]) -> dict[str, object]:
    by_status: dict[int, list[str]] = {}
    for code, (status, _) in CODES.items():
        if code in codes:
            by_status.setdefault(status, []).append(f"`{code}`")
    return {str(status): {"description": ", ".join(named)} for status, named in by_status.items()}


def add_headers(response: Response) -> Response:
    """CORS, and for a read its ETag."""
    if not _API_PATHS.match(request.path):
        return response
    for header in _CORS:
        response.headers.add(*header)
    if (method := request.method) == "OPTIONS":
        response.headers.update(_CORS_PREFLIGHT)
    elif method in ("GET", "HEAD") and response.status_code == 200:
        # A hash of the body. A version number would reveal another seat's changed sealed answer.
        etag = generate_etag(response.get_data())
        response.headers.update({"ETag": f'"{etag}"', **_CACHING})
        # Werkzeug's `make_conditional` would also parse dates and ranges, on every read.
        if request.if_none_match.contains_weak(etag):
            response.status_code = 304
    return response
