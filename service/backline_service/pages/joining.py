"""Starting and joining matches: a new match, a rematch, a join link and the lobby."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from backline_games.words import counted, listed
from backline_matches.auth import purposes
from backline_matches.auth.credentials import Creator
from backline_matches.core.service import load_match
from backline_matches.model.match import Match, seat_of
from backline_matches.people.service import accounts, match_lists
from backline_matches.play.service.briefing import situation
from backline_matches.seats import service as seats
from backline_matches.seats.rules.creation import DEFAULT_TURN_SECONDS
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.seats.service import make_rematch
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.typed_text import name_and_address
from backline_service.context import client, host
from backline_service.pages import cookies, new_match_form
from backline_service.pages.rendering import attempt, done, render_live, typed

_MAX_LISTED = 50

pages = Blueprint("gathering", __name__)


@pages.route("/new", methods=["GET", "POST"])
@cookies.signed_in
def new(person: Person) -> ResponseReturnValue:
    creator = Creator(person.address, client())
    seats.require_creator(host(), creator)

    def page(refusal: Refusal | None = None) -> str:
        return render_template(
            "new.html",
            person=person,
            turn_lengths=new_match_form.TURN_LENGTHS,
            usual_length=DEFAULT_TURN_SECONDS,
            usual_name=name_and_address(person.address)[0],
            refusal=refusal and new_match_form.placed(refusal),
        )

    def create() -> ResponseReturnValue:
        wanted = new_match_form.read_request(person)
        guests = [seat for seat in wanted.seats if seat.email not in (None, person.address)]
        if new_match_form.needs_review():
            draft = seats.draft_match(host(), wanted, creator)
            return new_match_form.review_page(guests, _summary(draft), wanted.content)
        match = seats.create_match(host(), wanted, creator)
        _remember_name(person, match)
        return done(f"/matches/{match.id}", "created")

    if request.method != "POST" or new_match_form.wants_changes():
        return page()
    return attempt(create, page)


@pages.post("/matches/<match_id>/rematch")
@cookies.signed_in
def organise_again(person: Person, match_id: str) -> ResponseReturnValue:
    again = make_rematch(host(), load_match(host(), match_id), Creator(person.address, client()))
    return done(f"/matches/{again.id}", "rematch")


@pages.get("/join/<token>")
def invitation(token: str) -> ResponseReturnValue:
    match, person = _match_to_join(token), cookies.visitor()
    if person and seat_of(match, person.address) is not None:
        return redirect(url_for("play.table", match_id=match.id), 303)
    return _join_page(match, person)


@pages.post("/join/<token>")
@cookies.signed_in
def join(person: Person, token: str) -> ResponseReturnValue:
    match = _match_to_join(token)
    wanted = SeatRequest(name=typed("name"), email=person.address, band=typed("band") or None)

    def act() -> ResponseReturnValue:
        joined = seats.take_open_seat(host(), match.id, wanted, typed("entropy"), has_link=True)
        _remember_name(person, joined)
        return done(f"/matches/{match.id}", "joined")

    return attempt(act, lambda refusal: _join_page(_match_to_join(token), person, refusal))


@pages.get("/lobby")
def lobby() -> ResponseReturnValue:
    if not host().settings.lobby:
        raise Refusal("not-found", "This server has no lobby.")
    page = match_lists.page(host(), None, limit=_MAX_LISTED)
    return render_live("lobby.html", matches=page.matches)


def _summary(draft: Match) -> str:
    plays = seat_of(draft, draft.record.organiser or "") is not None
    counts = {
        "friend": sum(seat.standing == "invited" for seat in draft.seats),
        "join-link seat": sum(seat.standing == "open" for seat in draft.seats),
    }
    table = ["you"] * plays + [counted(count, what) for what, count in counts.items() if count]
    table += new_match_form.bots_counted(seat.bot for seat in draft.seats)
    own = "" if plays else " You take no seat."
    content = new_match_form.OWN_CONTENT * draft.custom_content
    return f"A match of {draft.game.title} for {len(draft.seats)}: {listed(table)}.{own}{content}"


def _match_to_join(token: str) -> Match:
    link = host().keyring.open(purposes.JOIN_MATCH, token)
    if link is None:
        raise Refusal("bad-link", "This join link is damaged. Ask for the whole of it again.")
    return load_match(host(), link.id)


def _join_page(match: Match, person: Person | None, refusal: Refusal | None = None) -> Response:
    return render_live(
        "join.html", match=match, person=person, situation=situation(match), refusal=refusal
    )


def _remember_name(person: Person, match: Match) -> None:
    """Save the name as it was typed, since the seat's name may have a number added."""
    if person.name is None and typed("name") and seat_of(match, person.address) is not None:
        accounts.rename(host(), person.address, typed("name"))
