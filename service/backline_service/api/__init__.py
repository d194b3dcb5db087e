"""The JSON API."""

from flask import Flask

from backline_service.api import (
    about,
    base,
    habits,
    hooks,
    inbound,
    matches,
    organiser,
    players,
    proofs,
    reference,
    seats,
    spec,
)


def install(app: Flask) -> None:
    app.json = base.FastJson(app)
    groups = (matches, seats, players, organiser, hooks, proofs, about, inbound)
    spec.describe(app, [group.routes for group in groups])
    app.register_blueprint(reference.pages)
    app.after_request(habits.finish_response)
