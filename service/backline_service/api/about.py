"""Routes about the server itself, and `/docs`: the spec in Swagger UI."""

from importlib import resources

from flask import Blueprint, Response, after_this_request, render_template

from backline_games.catalog import GAMES
from backline_games.words import listed
from backline_matches.ops.service import health
from backline_matches.settings import VERSION
from backline_schemas.api.responses import GameDetailsSchema, GamesSchema, HealthSchema
from backline_schemas.errors import Refusal
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, game_body
from backline_service.api.spec import published_spec
from backline_service.context import forwarded_address, host

routes = Routes("server", "What this server is and hosts.")

# Unlike the other pages' policy, it allows the `data:` images in Swagger UI's stylesheet.
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)

pages = Blueprint(
    "reference", __name__, url_prefix="/docs", template_folder="templates", static_folder="static"
)
# Only the package's files are used: its own page needs an inline script.
_SWAGGER_UI = str(resources.files("flask_swagger_ui") / "dist")
pages.register_blueprint(Blueprint("swagger_ui", __name__, _SWAGGER_UI, "/swagger-ui"))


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


@pages.get("")
def show_reference() -> Response:
    return Response(render_template("reference.html"), headers={"Content-Security-Policy": _POLICY})
