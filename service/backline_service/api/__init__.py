"""The JSON API."""

from flask import Flask

from backline_service.api import (
    about,
    audit,
    base,
    hooks,
    matches,
    me,
    ops,
    organiser,
    pairing,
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
        pairing.routes,
        people.routes,
        play.routes,
        matches.routes,
        me.routes,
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
    app.after_request(base.add_headers)
