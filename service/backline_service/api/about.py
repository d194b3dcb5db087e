"""Routes about the server itself."""

from importlib import resources

from flask import Response

from backline_games.catalog import GAMES
from backline_schemas.api.responses import GamesSchema, HealthSchema
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, game_body
from backline_service.context import host

routes = Routes("server", "What this server is and hosts.")


@routes.operation("GET", "/healthz", "getHealth", answers=(200, HealthSchema, "Redis answers."))
def get_health() -> Body:
    """Check the server's health"""
    host().redis.ping()
    return {"status": "ok"}


@routes.operation("GET", "/openapi.yaml", "getSpec", answers=(200, None, "This document."))
def get_spec() -> Response:
    """Fetch this document"""
    spec = resources.files("backline_service").joinpath("openapi.yaml").read_bytes()
    return Response(spec, mimetype="application/yaml")


@routes.operation("GET", "/v1/games", "listGames", answers=(200, GamesSchema, "The games."))
def list_games() -> Body:
    """List the games, with their seat ranges, options and bots"""
    return {"games": [game_body(game) for game in GAMES.values()]}
