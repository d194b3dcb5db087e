"""The JSON API."""

from flask import Flask

from backline_service.api import about, base, matches, organiser, seats, spec


def install(app: Flask) -> None:
    app.json = base.FastJson(app)
    spec.describe(app, [about.routes, matches.routes, seats.routes, organiser.routes])
