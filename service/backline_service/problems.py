"""Error handlers: an RFC 9457 problem document for the API, and an error page elsewhere."""

import logging
from collections.abc import Sequence

from flask import Flask, Response, make_response, request
from marshmallow import ValidationError
from redis import RedisError
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed

from backline_matches.model.match import MissingGameError
from backline_schemas.errors import Refusal
from backline_schemas.records.format import NewerFormatError
from backline_service.api.base import is_api_request, json_response
from backline_service.pages.rendering import refusal_page

log = logging.getLogger(__name__)

_MAX_FIELD_ERRORS = 20
_CODE_OF_STATUS = {404: "not-found", 405: "method-not-allowed", 413: "too-large"}

FieldError = tuple[str, str]


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _handle_error)


def _handle_error(error: Exception) -> Response:
    # Flask wraps an error that is raised after the view has returned.
    if isinstance(error, InternalServerError) and isinstance(error.original_exception, Exception):
        error = error.original_exception
    refusal, field_errors = _as_refusal(error)
    if is_api_request():
        response = _problem_response(refusal, field_errors)
    else:
        response = make_response(refusal_page(refusal), refusal.status)
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _as_refusal(error: Exception) -> tuple[Refusal, list[FieldError]]:
    if isinstance(error, Refusal):
        return error, [(error.field, error.detail)] if error.field else []
    if isinstance(error, ValidationError):
        # webargs nests the messages under their location, such as "json" or "query".
        (messages,) = error.messages_dict.values()
        return Refusal("invalid", ""), _field_errors("", messages)[:_MAX_FIELD_ERRORS]
    if isinstance(error, HTTPException):
        return _http_refusal(error), []
    if isinstance(error, RedisError):
        log.error("Redis failed: %s", type(error).__name__)
        detail = "The server can't reach its store just now. Try again in a moment; that is safe."
        return Refusal("unavailable", detail, retry_after=5), []
    # The path may hold a token, so only the route is logged.
    log.error("Failed on %s", request.url_rule, exc_info=error)
    if isinstance(error, NewerFormatError | MissingGameError):
        return Refusal("unavailable", str(error)), []
    return Refusal("internal-error", "The fault has been logged for the operator."), []


def _http_refusal(error: HTTPException) -> Refusal:
    code = _CODE_OF_STATUS.get(error.code or 0, "bad-request")
    if code == "too-large":
        return Refusal(code, f"The body can have up to {request.max_content_length:,} bytes.")
    return Refusal(code, error.description or "")


def _field_errors(path: str, messages: object) -> list[FieldError]:
    if isinstance(messages, dict):
        return [
            found
            for key, inner in messages.items()
            for found in _field_errors(path if key == "_schema" else f"{path}.{key!s:.64}", inner)
        ]
    texts = messages if isinstance(messages, list) else [messages]
    return [(path.removeprefix(".") or "body", " ".join(map(str, texts)))]


def document(refusal: Refusal, field_errors: Sequence[FieldError] = ()) -> dict[str, object]:
    problem: dict[str, object] = {
        "type": f"urn:backline:problem:{refusal.code}",
        "title": refusal.title,
        "status": refusal.status,
        "code": refusal.code,
        "detail": " ".join(f"{field}: {detail}" for field, detail in field_errors)
        or refusal.detail,
    }
    if field_errors:
        problem["errors"] = [{"field": field, "detail": detail} for field, detail in field_errors]
    return problem


def _problem_response(refusal: Refusal, field_errors: list[FieldError]) -> Response:
    problem = document(refusal, field_errors)
    response = json_response(problem, refusal.status, "application/problem+json")
    if refusal.status == 401:
        # Some clients send the password in a URL only once they are asked for it.
        by_provider = request.path.startswith("/v1/inbound/")
        response.headers["WWW-Authenticate"] = 'Basic realm="inbound"' if by_provider else "Bearer"
    return response
