"""The front page with a person's matches, their next decision, and each game's rules."""

import math
from functools import cache

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from markupsafe import Markup

from backline_games.catalog import GAMES
from backline_matches.model.match import Match
from backline_matches.people.service import decisions, match_lists, practice
from backline_matches.people.service.decisions import Decision
from backline_matches.play.service.briefing import situation
from backline_matches.ratings import service as ratings
from backline_matches.seasons.service.reading import seasons_of
from backline_matches.seats import service as seats
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_service.context import host
from backline_service.pages import cookies, repeats
from backline_service.pages.play import wait_until_resolved
from backline_service.pages.rendering import attachment, render_live
from backline_service.pages.seat_access import for_player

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
        situation=situation,
    )


@pages.route("/practice", methods=["GET", "POST"])
@cookies.signed_in
def start_practice(person: Person) -> ResponseReturnValue:
    if request.method != "POST":
        return redirect("/", 303)
    repeats.do_not_remember()
    match = practice.start_practice(host(), person.address)
    wait_until_resolved(for_player(match, 0))
    return redirect(f"/matches/{match.id}", 303)


@pages.app_template_global()
def may_create(address: str) -> bool:
    return seats.may_create(host(), address)


@pages.get("/next")
@cookies.signed_in
def next_decision(person: Person) -> ResponseReturnValue:
    waiting = decisions.of_person(host(), person.address)
    return redirect(decision_path(waiting[0]), 303) if waiting else render_live("all_done.html")


@pages.app_template_global()
def decision_path(decision: Decision) -> str:
    return f"/{'matches' if isinstance(decision.place, Match) else 'seasons'}/{decision.place.id}"


@pages.app_template_global()
def decisions_after(place_id: str, address: str | None) -> list[Decision] | None:
    """What waits elsewhere. None unless this address is signed in: a link opens only its seat."""
    person = cookies.visitor()
    if person is None or person.address != address:
        return None
    return [each for each in decisions.of_person(host(), address) if each.place.id != place_id]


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
