"""Building the Flask app. It keeps no state, so any request can go to any process."""

from collections.abc import Callable
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from backline_matches.host import Host
from backline_service import api, context, metrics, pages, problems

MAX_BODY_BYTES = 64 * 1024


class _SyncFlask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No handler is async, and asking each of them costs 4% of a move."""
        return func


def create_app(host: Host) -> Flask:
    app = _SyncFlask("backline_service")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES)
    context.attach(app, host)
    api.install(app)
    pages.install(app)
    metrics.install(app)
    problems.install(app)
    if proxies := host.settings.proxies:
        # Only what our own proxies appended counts: a client can write the rest of the header.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies)  # type: ignore[method-assign]
    return app
