"""A season's page, and what its members and its organiser do on it."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from backline_matches.auth import credentials, purposes
from backline_matches.auth.credentials import Creator
from backline_matches.invitations.service import pages_hide_text
from backline_matches.model.names import bot_names
from backline_matches.play.service import actions
from backline_matches.seasons.rules import members, rounds, standings
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import organising as seasons_organising
from backline_matches.seasons.service import reading
from backline_matches.seasons.service.changes import load_season
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_schemas.typed_text import whole_number
from backline_service.context import client, host
from backline_service.pages import cookies, new_match_form, organiser, repeats
from backline_service.pages.new_season import pasted_members
from backline_service.pages.rendering import attachment, attempt, done, render_live, typed

pages = Blueprint("season_pages", __name__)

_CONTROLS = "start, invite, 'invite-again', bot, link, remove, chat, stop, end"
_NOTICES = {"start": "season-started", "remove": "season-removed"}


@pages.get("/seasons/<season_id>")
@pages.get("/seasons/<season_id>/standings.csv")
def show(season_id: str) -> ResponseReturnValue:
    season, person = load_season(host(), season_id), cookies.visitor()
    if person is None and season.record.private:
        return redirect(url_for("sign_in.form", next=f"/seasons/{season_id}"), 303)
    if request.path.endswith(".csv"):
        return _csv(season, season.may_watch(_address(person)))
    return signed_in_page(season_id, person)


@pages.post("/seasons/<season_id>/answer")
@cookies.signed_in
def answer(person: Person, season_id: str) -> ResponseReturnValue:
    season = load_season(host(), season_id)
    number = season.member_at(person.address)
    if number is None:
        raise Refusal("forbidden", "You are not a member of this season.")
    return attempt(
        lambda: _answer(season, number, f"/seasons/{season_id}"),
        lambda refusal: signed_in_page(season_id, person, refusal),
    )


@pages.route("/seasons/member/<token>", methods=["GET", "POST"])
@pages.get("/seasons/member/<token>/standings.csv")
def by_link(token: str) -> ResponseReturnValue:
    season = load_season(host(), host().keyring.open_link(purposes.MEMBER, token).owner_id)
    path = f"/seasons/member/{token}"
    number = credentials.member_of(host().keyring, season.record, token)
    if number is None:
        raise Refusal("bad-link", "This link no longer works: its member has moved or left.")
    if request.path.endswith(".csv"):
        return _csv(season, season.may_watch(None, number))

    def page(refusal: Refusal | None = None) -> Response:
        return _page(season, number, path, None, refusal)

    if request.method == "POST":
        return attempt(lambda: _answer(season, number, path), page)
    return page()


@pages.get("/seasons/join/<token>")
def invitation(token: str, refusal: Refusal | None = None) -> Response:
    season, person = _season_to_join(token), cookies.visitor()
    if person and season.status_of(person.address) == "playing":
        return Response(status=303, headers={"Location": f"/seasons/{season.id}"})
    if season.record.private and not (season.record.open and season.takes_members):
        raise Refusal("forbidden", "This season takes no more members through its link.")
    return render_live("seasons/join.html", season=season, person=person, refusal=refusal)


@pages.post("/seasons/join/<token>")
@cookies.signed_in
def join(person: Person, token: str) -> ResponseReturnValue:
    season = _season_to_join(token)

    def act() -> ResponseReturnValue:
        seasons_organising.join(host(), season.id, person.address, typed("name"), token)
        return done(f"/seasons/{season.id}", "joined")

    return attempt(act, lambda refusal: invitation(token, refusal))


def signed_in_page(
    season_id: str, person: Person | None, refusal: Refusal | None = None
) -> Response:
    season = load_season(host(), season_id)
    number = season.member_at(_address(person))
    if number is None and not season.may_watch(_address(person)):
        raise _private()
    return _page(season, number, f"/seasons/{season_id}", person, refusal)


def _page(
    season: Season, number: int | None, path: str, person: Person | None, refusal: Refusal | None
) -> Response:
    """Of a private season, an invitation shows only the terms, and nothing once it is declined."""
    address = _address(person)
    me = None if number is None else season.members[number]
    invitee = me.address if me and me.status not in ("playing", "withdrawn") else None
    hidden = invitee is not None and pages_hide_text(host(), season.record, invitee)
    sees_all = season.may_watch(address, number) and not hidden
    organising = address is not None and address == season.record.organiser
    return render_live(
        "seasons/season.html",
        season=season,
        number=number,
        path=path,
        person=person,
        sees_all=sees_all,
        sees_terms=season.may_watch(address, number) or (me is not None and me.status == "invited"),
        hidden=hidden,
        saved_name=actions.account_name(host(), invitee),
        organising=organising,
        rows=reading.rows(host(), season) if sees_all else [],
        tables=reading.shown_tables(host(), season, me.address if me else address)
        if sees_all
        else [],
        scale=standings,
        next_id=organising and seasons_organising.next_season_id(host(), season),
        bot_name=next(bot_names(season.game, [member.name for member in season.members])),
        zone=(person and person.time_zone) or season.record.time_zone,
        selected=request.values.get("choice"),
        refusal=refusal,
    )


def _answer(season: Season, number: int, path: str) -> ResponseReturnValue:
    choice = typed("choice")
    if choice not in ("accept", "decline", "withdraw"):
        raise Refusal("invalid", "Nothing was chosen. Pick one, then confirm.", field="choice")
    # A scanner that follows the invitation's "No, thank you" must not undo an acceptance.
    if choice == "decline" and season.members[number].status == "playing":
        raise Refusal("invalid", "You have accepted already. You can withdraw below.")
    repeats.do_not_remember()
    seasons_organising.answer(host(), season, number, plays=choice == "accept", name=typed("name"))
    return done(path, "joined" if choice == "accept" else "season-left")


def _season_to_join(token: str) -> Season:
    return load_season(host(), host().keyring.open_link(purposes.JOIN_SEASON, token).id)


def _csv(season: Season, allowed: bool) -> Response:
    if not allowed:
        raise _private()
    return attachment("standings.csv", reading.standings_csv(host(), season))


def _address(person: Person | None) -> str | None:
    return person.address if person else None


def _private() -> Refusal:
    return Refusal("forbidden", "This season is private: only its members can see it.")


@pages.post(f"/seasons/<season_id>/<any({_CONTROLS}):control>")
@cookies.signed_in
def use(person: Person, season_id: str, control: str) -> ResponseReturnValue:
    season, by = load_season(host(), season_id), Creator(person.address, client())
    if season.record.organiser != person.address:
        raise Refusal("forbidden", "Only the season's organiser can do this.")

    def act() -> ResponseReturnValue:
        if control == "invite":
            return _invite(season, by)
        if control == "invite-again":
            seasons_organising.invite_again(host(), season_id, by)
            return done(f"/seasons/{season_id}", "invited-again")
        if control == "chat":
            return organiser.submit_chat_form("season", season_id, f"/seasons/{season_id}")
        if control == "stop":
            return _end_round(season)
        if control == "bot":
            bot = SeatRequest(name=typed("bot_name"), bot=new_match_form.typed_bot(season.game))
            seasons_organising.add_members(host(), season_id, [bot], by, vouched=False)
        else:
            seasons_organising.organise(host(), season_id, _control(control))
        return done(f"/seasons/{season_id}", _NOTICES.get(control, "season-changed"))

    if new_match_form.wants_changes():
        return signed_in_page(season_id, person)
    return attempt(act, partial(signed_in_page, season_id, person))


def _invite(season: Season, by: Creator) -> ResponseReturnValue:
    guests = pasted_members()
    new = [guest for guest in guests if season.status_of(guest.email) in (None, "removed")]
    if not new and "review" not in request.form:
        detail = "They are all on the list already." if guests else "Give a mail address or more."
        raise Refusal("invalid", detail, field="members")
    if new_match_form.needs_review():
        for guest in new:
            members.add(season, guest, "members.")
        when = " They play from the next round." if season.record.rounds else ""
        return new_match_form.review_page(new, f"To join {season.title}.{when}")
    seasons_organising.add_members(host(), season.id, new, by, vouched=False)
    return done(f"/seasons/{season.id}", "season-invited")


def _control(name: str) -> Callable[[Season], None]:
    if name in ("link", "remove"):
        repeats.do_not_remember()
    if name == "link":
        return partial(members.set_open, is_open=typed("open") == "yes")
    if name == "remove":
        return partial(members.remove, number=whole_number(typed("member"), "member"))
    if name == "end":
        _require_tick("sure_end")
    return rounds.start if name == "start" else rounds.call_off


def _end_round(season: Season) -> ResponseReturnValue:
    """The box is named for its round, so no browser carries a tick over to the next one's page."""
    number = whole_number(typed("round"), "round")
    if 1 <= number <= len(season.record.rounds) and season.record.rounds[number - 1].closed:
        return done(f"/seasons/{season.id}", "round-was-over")
    _require_tick(f"sure_stop_{number}")
    seasons_organising.organise(host(), season.id, partial(rounds.end_round, number=number))
    return done(f"/seasons/{season.id}", "round-ending")


def _require_tick(name: str) -> None:
    if name not in request.form:
        raise Refusal("invalid", "Tick the box if you mean it.", field=name)
