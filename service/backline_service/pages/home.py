"""The front page, which lists a signed-in person's matches, and each game's rules."""

import math
from functools import cache

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from markupsafe import Markup

from backline_games.catalog import GAMES
from backline_matches.people.service import match_lists
from backline_matches.play.service.briefing import situation
from backline_matches.ratings import service as ratings
from backline_matches.seasons.service.reading import seasons_of
from backline_matches.seats import service as seats
from backline_schemas.errors import Refusal
from backline_service.context import host
from backline_service.pages import cookies
from backline_service.pages.rendering import attachment, render_live

MATCHES_A_PAGE = 50

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    person = cookies.visitor()
    if person is None:
        return render_template("welcome.html")
    running = match_lists.running(host(), person.address)
    ended = match_lists.ended(host(), person.address)
    last_page = max(1, math.ceil(len(running) / MATCHES_A_PAGE))
    page = min(max(1, request.args.get("page", 1, type=int)), last_page)
    shown = running[(page - 1) * MATCHES_A_PAGE : page * MATCHES_A_PAGE]
    return render_live(
        "home.html",
        person=person,
        page=page,
        last_page=last_page,
        awaiting_count=sum(bool(mine.awaits_me or mine.need) for mine in running),
        awaiting=[mine for mine in shown if mine.awaits_me or mine.need],
        others=[mine for mine in shown if not (mine.awaits_me or mine.need)],
        ended=ended,
        record=match_lists.record_of([*running, *ended]),
        seasons=seasons_of(host(), person.address),
        ratings=ratings.listed(host(), person.address),
        may_create=seats.may_create(host(), person.address),
        situation=situation,
    )


@pages.get("/rules/<game_id>")
def rules(game_id: str) -> ResponseReturnValue:
    _require_game(game_id)
    return render_template("rules.html", game=GAMES[game_id], rules=_rules_html(game_id))


@pages.get("/rules/<game_id>/content")
def content(game_id: str) -> ResponseReturnValue:
    """The built-in cards or map, from which to make one's own."""
    _require_game(game_id)
    if not GAMES[game_id].content_text:
        raise Refusal("not-found", "This game takes no cards or map of your own.")
    return attachment(f"{game_id}.toml", GAMES[game_id].content_text)


def _require_game(game_id: str) -> None:
    if game_id not in GAMES:
        raise Refusal("not-found", "This server has no game of that name.")


@cache
def _rules_html(game_id: str) -> Markup:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return Markup(markdown.render(GAMES[game_id].rules_text))
