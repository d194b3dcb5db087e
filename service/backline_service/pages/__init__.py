"""The pages, rendered on the server. All of them work without JavaScript."""

from flask import Blueprint, Flask, Response, request

from backline_service.api.base import is_api_request
from backline_service.pages import play, seat_controls

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def install(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config.setdefault("RESOLVE_WAIT_SECONDS", 2)
    art = Blueprint("art", "backline_art", static_folder="static", static_url_path="/art")
    for blueprint in (art, play.pages, seat_controls.pages):
        app.register_blueprint(blueprint)
    app.after_request(_protect)


def _protect(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    headers.setdefault("Cache-Control", "no-store")
    if not is_api_request():
        headers.setdefault("Content-Security-Policy", _POLICY)
        headers["Referrer-Policy"] = "no-referrer"
        if request.endpoint not in ("static", "art.static"):
            headers["X-Robots-Tag"] = "noindex"
    return response
