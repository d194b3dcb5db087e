"""What a mail link shows, which depends on how old it is."""

import secrets

from flask import render_template, request

from backline_art.tables import draw_table
from backline_matches import attendance, journal, links, planning
from backline_matches.briefing import Briefing, brief, zone_of
from backline_matches.links import Link
from backline_matches.match import Match
from backline_schemas.news import span
from backline_schemas.refusals import Refusal
from backline_service.context import host

_RECENT_EVENTS = 12
_DONE = {
    "moved": "Your move is stored.",
    "planned": "Your plan is stored.",
    "said": "The table will read that with their next mail.",
    "named": "Your band has its name.",
    "joined": "You have joined.",
    "declined": "You have declined. You will get no more mail about this match.",
    "mailed": "A fresh mail is on its way.",
    "back": "The seat is yours again.",
    "vacation": "Your vacation is changed.",
    "confirm": "To resign, confirm it through the mail that is on its way.",
}


def play_token(match: Match, number: int, turn: int) -> str:
    return links.link_token(host().keyring, links.PLAY, match, number, turn)


def link_page(
    match: Match, link: Link, *, done: str | None = None, refusal: Refusal | None = None
) -> str:
    """`done` names what has just been stored; `refusal` says why the form sent was not."""
    seat = match.seats[link.seat]
    shared = {
        "match": match,
        "seat": seat,
        "token": play_token(match, link.seat, link.turn),
        "notice": _DONE.get(done or ""),
        "refusal": refusal,
        "selected": request.values.get("choice"),
    }
    if link.turn == links.INVITATION_TURN and seat.standing == "invited" and not match.over:
        turn_length = span(match.record.turn_seconds)
        return render_template("invitation.html", turn_length=turn_length, **shared)
    if not links.is_live(match, link) or seat.standing != "playing":
        return render_template("old_link.html", briefing=_public(match, link), link=link, **shared)

    asked_now = seat.asked_turn == match.record.turn
    after = seat.previous_asked_events if asked_now else seat.asked_events
    briefing = brief(host(), match, link.seat, after=after, zone=zone_of(host(), match, link.seat))
    # A link that came without a question never answers one.
    prompt = briefing.prompt if link.turn == match.record.turn else None
    table = draw_table(
        match.record.game,
        match.view(link.seat),
        match.names,
        bands=[seat.band for seat in match.seats],
        prompt=prompt,
        selected=request.values.get("choice"),
    )
    return render_template(
        "turn.html",
        briefing=briefing,
        prompt=prompt,
        table=table,
        slots=planning.slots_of(match, link.seat),
        vacation_days=attendance.vacation_days_left(match, link.seat),
        nonce=secrets.token_urlsafe(12),
        **shared,
    )


def _public(match: Match, link: Link) -> Briefing | None:
    if match.seats[link.seat].standing == "declined":
        return None
    after = max(0, journal.event_count(match, None) - _RECENT_EVENTS)
    return brief(host(), match, None, after=after, zone=zone_of(host(), match, link.seat))
