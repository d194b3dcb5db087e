"""Building the Flask app. It keeps no state, so any request can go to any process."""

from flask import Flask

from backline_matches.host import Host
from backline_service import api, context, pages, problems

MAX_BODY_BYTES = 64 * 1024


def create_app(host: Host) -> Flask:
    app = Flask("backline_service")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES)
    context.attach(app, host)
    api.install(app)
    pages.install(app)
    problems.install(app)
    return app
