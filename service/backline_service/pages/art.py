"""The art's files: the theme, and each game's stylesheet."""

from flask import Blueprint, Response, abort

from backline_art.registry import ART

pages = Blueprint("art", "backline_art", static_folder="static", static_url_path="/art")


@pages.get("/art/games/<game_id>.css")
def stylesheet(game_id: str) -> Response:
    if game_id not in ART:
        abort(404)
    return Response(ART[game_id].stylesheet, mimetype="text/css")
