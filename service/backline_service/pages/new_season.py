"""The form that starts a season, or the one that follows another."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from backline_games.catalog import GAMES
from backline_games.words import counted, listed
from backline_matches.audit.rules.exporting import hash_of
from backline_matches.auth.credentials import Creator
from backline_matches.model.names import bot_names, new_id
from backline_matches.repeats.service import RequestKey
from backline_matches.seasons.rules import creation
from backline_matches.seasons.rules.creation import SeasonRequest
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import organising
from backline_matches.seasons.service.changes import load_season
from backline_matches.seats import service as seats
from backline_matches.seats.rules.creation import find_game
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.records.season import MAX_MEMBERS
from backline_service.context import client, host
from backline_service.pages import cookies, new_match_form
from backline_service.pages.rendering import attempt, done, typed

_MAX_LIST_LENGTH = 500 * MAX_MEMBERS

pages = Blueprint("new_season", __name__)


@pages.route("/seasons/new", methods=["GET", "POST"])
@cookies.signed_in
def new(person: Person) -> ResponseReturnValue:
    return _form(person, SeasonRequest(game=next(iter(GAMES))))


@pages.route("/seasons/<season_id>/next", methods=["GET", "POST"])
@cookies.signed_in
def following(person: Person, season_id: str) -> ResponseReturnValue:
    last = load_season(host(), season_id)
    if last.record.organiser != person.address:
        raise Refusal("forbidden", "Only its organiser can start the next season.")
    last.require("finished", "abandoned")
    if next_id := organising.next_season_id(host(), last):
        return redirect(f"/seasons/{next_id}", 303)
    usual = creation.next_request(last)
    # A page can't hand a program its new token, and the form asks about the organiser.
    kept = [p for p in usual.players if p.bot or p.email not in (None, person.address)]
    return _form(person, replace(usual, players=kept), last)


def pasted_members() -> list[SeatRequest]:
    return new_match_form.pasted_guests("members", _MAX_LIST_LENGTH)


def _form(person: Person, usual: SeasonRequest, last: Season | None = None) -> ResponseReturnValue:
    creator = Creator(person.address, client())
    seats.require_creator(host(), creator)

    def page(refusal: Refusal | None = None) -> str:
        return render_template(
            "seasons/new.html",
            person=person,
            usual=usual,
            last=last,
            limits=creation,
            once=typed("once") or new_id(),
            turn_lengths=sorted({*new_match_form.TURN_LENGTHS, usual.turn_seconds}),
            usual_name=typed_text.name_and_address(person.address)[0],
            refusal=refusal and new_match_form.placed(refusal),
        )

    def create() -> ResponseReturnValue:
        wanted, pasted = _read_request(person, usual)
        if new_match_form.needs_review():
            # The organiser was never told the address of one who joined by the link, or has moved.
            kept = [replace(each, email=None) for each in usual.players if each.email]
            summary = _summary(organising.draft_season(host(), wanted, creator))
            return new_match_form.review_page([*pasted, *kept], summary, wanted.content)
        if last:
            season = organising.create_next(host(), last, wanted, creator)
        else:
            # The same form, sent again after going Back and changing it, asks for another season.
            key = RequestKey.sent_by(creator, f"form {typed('once')} {hash_of(repr(wanted))}")
            season = organising.create_season(host(), wanted, creator, key)
        return done(f"/seasons/{season.id}", "season-created")

    if request.method != "POST" or new_match_form.wants_changes():
        return page()
    return attempt(create, page)


def _read_request(person: Person, usual: SeasonRequest) -> tuple[SeasonRequest, list[SeatRequest]]:
    """Also returns those whom the pasted list adds."""
    game, players = find_game(typed("game")), list(usual.players)
    if "watching" not in request.form:
        players.insert(0, new_match_form.own_seat(person))
    known = {person.address, *(player.email for player in players)}
    pasted = [guest for guest in pasted_members() if guest.email not in known]
    players += pasted
    names = bot_names(game, [player.name for player in players])
    bots, bot = _number("bots") or 0, new_match_form.typed_bot(game)
    if bots > creation.MAX_BOTS:
        raise Refusal("invalid", f"A season can have up to {creation.MAX_BOTS} bots.", field="bots")
    wanted = SeasonRequest(
        **new_match_form.typed_terms(game, person),
        title=typed("title"),
        content=new_match_form.typed_content(),
        players=[*players, *(SeatRequest(name=next(names), bot=bot) for _ in range(bots))],
        rounds=typed_text.whole_number(typed("rounds"), "rounds"),
        table_size=_number("table_size"),
        final="final" in request.form,
        round_days=_number("round_days"),
        open="open" in request.form,
        chat=usual.chat if "chat" in request.form else None,
    )
    return wanted, pasted


def _number(field: str) -> int | None:
    return typed_text.whole_number(typed(field), field) if typed(field) else None


def _summary(draft: Season) -> str:
    members = counted(len(draft.members), "member")
    among = ["you"] * bool(draft.status_of(draft.record.organiser))
    among += new_match_form.bots_counted(member.bot for member in draft.members)
    own = f", {listed(among)} included" if among else ""
    content = new_match_form.OWN_CONTENT * draft.custom_content
    return f"A season of {draft.game.title}: {draft.length}, for {members}{own}.{content}"
