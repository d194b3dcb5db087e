"""The JSON API."""

from flask import Flask

from backline_service.api import (
    about,
    audit,
    base,
    hooks,
    matches,
    ops,
    organiser,
    people,
    play,
    replies,
    seasons,
    spec,
    talk,
)


def install(app: Flask) -> None:
    app.json = base.MsgspecJsonProvider(app)
    groups = [
        matches.routes,
        play.routes,
        people.routes,
        organiser.routes,
        talk.routes,
        seasons.routes,
        hooks.routes,
        hooks.chat_routes,
        audit.routes,
        about.routes,
        replies.routes,
        ops.routes,
    ]
    spec.describe(app, groups)
    app.register_blueprint(about.pages)
    app.after_request(ops.log_controls)
    base.install_middleware(app)
