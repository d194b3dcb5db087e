"""Routes about the server itself."""

from flask import Response, after_this_request

from backline_games.catalog import GAMES
from backline_games.words import listed
from backline_matches.ops import health
from backline_matches.ops.version import VERSION
from backline_schemas.api.responses import GameDetailsSchema, GamesSchema, HealthSchema
from backline_schemas.errors import Refusal
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, game_body
from backline_service.api.spec import published_spec
from backline_service.context import forwarded_address, host

routes = Routes("server", "What this server is and hosts.")


@routes.operation("GET", "/healthz", "getHealth", answers=(200, HealthSchema, "Redis answers."))
def get_health() -> Body:
    """Check the server's health"""
    health.ping(host())
    if address := forwarded_address():

        @after_this_request
        def tell_doctor(response: Response) -> Response:
            response.headers["Backline-Visitor"] = str(address)
            return response

    return {"status": "ok", "version": VERSION}


@routes.operation(
    "GET",
    "/openapi.yaml",
    "getSpec",
    answers=(200, None, "This document."),
    needs_store=False,
)
def get_spec() -> Response:
    """Fetch this document"""
    return Response(published_spec(host().urls.root), mimetype="application/yaml")


@routes.operation(
    "GET", "/v1/games", "listGames", answers=(200, GamesSchema, "The games."), needs_store=False
)
def list_games() -> Body:
    """List the games, with their seat ranges, options and bots"""
    return {"games": [game_body(game) for game in GAMES.values()]}


@routes.operation(
    "GET",
    "/v1/games/<game_id>",
    "getGame",
    answers=(200, GameDetailsSchema, "The game."),
    needs_store=False,
)
def get_game(game_id: str) -> Body:
    """Read a game's rules and built-in content"""
    game = GAMES.get(game_id)
    if game is None:
        raise Refusal("not-found", f"There is no such game. The games are {listed(GAMES)}.")
    return game_body(game) | {"rules": game.rules_text, "content": game.content_text}
