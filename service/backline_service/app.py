"""The Flask app factory. The app keeps no state, so any request can go to any process."""

from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.datastructures import Authorization

from backline_matches.auth.tokens import same
from backline_matches.host import Host
from backline_matches.settings import Settings
from backline_service import api, context, metrics, pages, prefix, problems
from backline_service.api import replies

MAX_BODY_BYTES = 64 * 1024


def create_app(host: Host) -> Flask:
    app = Flask("backline_service")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES)
    # Werkzeug would redirect such a path, token and all, to http:// and the proxy's Host header.
    app.url_map.merge_slashes = False
    # No view or hook is async, and Flask would inspect each of them for every request.
    app.ensure_sync = lambda func: func  # type: ignore[method-assign]
    context.attach(app, host)
    api.install(app)
    pages.install(app)
    metrics.install(app)
    problems.install(app)
    prefix.install(app, host.urls.root)
    return app


def body_limit(settings: Settings, environ: WSGIEnvironment) -> int:
    """The most that any route would read of this request, known before its body is buffered."""
    if settings.inbound_key and "/v1/inbound" in environ["PATH_INFO"]:
        given = Authorization.from_header(environ.get("HTTP_AUTHORIZATION"))
        # Werkzeug takes a bearer with "=" inside it for a list of parameters.
        bearer = environ.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip()
        if same((given and given.password) or bearer, settings.inbound_key):
            return replies.MAX_BODY_BYTES
    return MAX_BODY_BYTES
