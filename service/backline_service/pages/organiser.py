"""The organiser's page. It shows what a spectator may know, and no addresses."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from backline_matches.auth import credentials, purposes
from backline_matches.chats import service as chats
from backline_matches.core.service import load_match
from backline_matches.model.match import Match
from backline_matches.model.names import bot_names
from backline_matches.play.service.briefing import situation
from backline_matches.seats import service as seats
from backline_matches.seats.rules import organising
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import whole_number
from backline_service.context import client, host
from backline_service.pages import repeats
from backline_service.pages.new_match_form import pasted_guests, typed_bot
from backline_service.pages.rendering import attempt, done, render_live, shown_handovers, typed

_CONTROLS = "pause, resume, extend, end, substitute, chat, 'invite-again'"

pages = Blueprint("organiser", __name__)


@pages.get("/organise/<token>")
def show(token: str) -> ResponseReturnValue:
    return _page(token)


@pages.post(f"/organise/<token>/<any({_CONTROLS}):control>")
def use(token: str, control: str) -> ResponseReturnValue:
    match = organised_match(token)

    def act() -> ResponseReturnValue:
        if control == "chat":
            return submit_chat_form("match", match.id, f"/organise/{token}")
        if control == "invite-again":
            seats.invite_again(host(), match.id, client())
            return done(f"/organise/{token}", "invited-again")
        if control == "substitute":
            if not typed("seat"):
                raise Refusal("invalid", "Choose the seat to give away.", field="seat")
            number = whole_number(typed("seat"), "seat")
            shown = shown_handovers(number)
            seats.substitute(host(), match.id, number, _substitute(match), handovers=shown)
        elif control in ("pause", "resume"):
            repeats.do_not_remember()
            record = match.record
            is_paused = record.status_reason == "paused-by-organiser"
            if not (is_paused if control == "pause" else record.status == "active"):
                seats.organise(host(), match.id, _control(control))
        else:
            seats.organise(host(), match.id, _control(control))
        return done(f"/organise/{token}", "organised")

    return attempt(act, partial(_page, token))


def _control(name: str) -> Callable[[Match], None]:
    if name == "extend":
        return partial(organising.extend, seconds=whole_number(typed("seconds"), "seconds"))
    # This page's link comes by mail, where a scanner might press its buttons.
    if name == "end" and "sure" not in request.form:
        raise Refusal("invalid", "Tick the box if you mean to end the match.", field="sure")
    if name == "end":
        return partial(_end, count=typed("count"))
    return {"pause": organising.pause, "resume": organising.resume}[name]


def _end(match: Match, count: str) -> None:
    if match.record.season and not match.over and count not in ("scores", "void"):
        raise Refusal("invalid", "Choose whether to score the table or void it.", field="sure")
    (organising.end if count == "scores" else organising.void)(match)


def _substitute(match: Match) -> SeatRequest:
    if typed("with") == "bot":
        return SeatRequest(name=next(bot_names(match.game, match.names)), bot=typed_bot(match.game))
    guests = pasted_guests("guest")
    if len(guests) != 1:
        raise Refusal("invalid", "Give one person's mail address.", field="guest")
    return guests[0]


def organised_match(token: str) -> Match:
    match = load_match(host(), host().keyring.open_link(purposes.MATCH_ORGANISER, token).id)
    if not credentials.is_organiser(host().keyring, match.record, token):
        raise Refusal("bad-link", "This link no longer works: the organiser has moved or left.")
    return match


def _page(token: str, refusal: Refusal | None = None) -> Response:
    match = organised_match(token)
    if refusal and refusal.field == "email":
        refusal.field = "guest"
    return render_live(
        "organiser.html",
        match=match,
        path=f"/organise/{token}",
        situation=situation(match),
        zone=match.record.time_zone,
        refusal=refusal,
    )


def submit_chat_form(kind: chats.Kind, owner_id: str, path: str) -> ResponseReturnValue:
    url = "" if typed("remove") else typed("url")
    if not (url or typed("remove")):
        raise Refusal("invalid", "Paste the webhook's address.", field="url")
    repeats.do_not_remember()
    chats.set_chat(host(), kind, owner_id, url)
    return done(path, "chat-set" if url else "chat-removed")
