"""What every page shares: notices after a form, refusals, and ETags for those that refresh."""

import hashlib
import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from flask import Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from backline_matches.auth.links import SeatAccess
from backline_matches.model.match import Match
from backline_matches.model.times import in_words
from backline_matches.play.service import actions
from backline_matches.seats.rules import seating
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_service import waiting
from backline_service.context import host
from backline_service.pages import cookies

NOTICES = {
    **{action.form.path: action.form.notice for action in actions.TABLE if action.form},
    "moved": "Your move is stored.",
    "replaced": "You have answered again since opening that page, so the newer answer stands.",
    "played": "That answered the open question.",
    "stored": "Your answer is stored.",
    "changed": "That replaces your earlier answer.",
    "stopped": "That order is stopped. You will be asked when it comes up.",
    "later": "You will be asked when it comes up.",
    "stale": "That question has passed, so this changed nothing.",
    "ahead-off": "You will be asked only when it is your move. Answers already given stand.",
    "ahead-on": "You will be asked ahead again.",
    "said": "The table will read that with their next mail.",
    "muted": "You won't be shown their talk.",
    "unmuted": "You will be shown their talk again.",
    "reported": "Your report has gone to whoever runs this server.",
    "hidden": "Those lines are gone.",
    "reset": "That name is reset.",
    "joined": "You have joined.",
    "declined": "You have declined. You will get no more mail about this match.",
    "left": "You have left the match.",
    "asked": "To go on, open the mail that is on its way to you.",
    "created": "Your match is set up.",
    "rematch": "The rematch is set up. Your mail will tell you when it needs you.",
    "no-seat-in-rematch": "The others have a rematch, in which you have no seat.",
    "private-rematch": "The rematch will come by mail. This page stays with the old match.",
    "season-created": "Your season is set up.",
    "season-started": "The season has begun. Each table gets its own mail.",
    "season-changed": "Done.",
    "season-removed": "They are out of the season. They keep their results, but can't win it.",
    "round-ending": "That round's unfinished tables are stopped, and ranked by their scores.",
    "round-was-over": "That round was over already, so this changed nothing.",
    "season-invited": "The invitations are on their way.",
    "season-left": "You will be seated in no further round of this season.",
    "organised": "Done. The players will be told.",
    "invited-again": "The invitations are on their way again.",
    "chat-set": "The chat is connected. Its first post is on its way.",
    "chat-removed": "The chat will get no more posts.",
    "vacation": "Your vacation is changed.",
    "pings-set": "The address is stored. A first ping follows, outside your quiet hours.",
    "pings-removed": "You will get no more pings.",
    "renamed": "Your name is stored. It is used in matches that you start or join from now on.",
    "revoked": "The key no longer works.",
    "signed-out": "You are signed out.",
    "deleted": "Your account is deleted.",
}
_PAGE_FOR_PEOPLE = re.compile(r"/(?:matches|seasons|join)/[a-z0-9-]+|/new|/account")
# ZoneInfo itself keeps only a few, and reads the others from disk again.
_zone = cache(ZoneInfo)
_FILE_TYPES = {"json": "application/json", "csv": "text/csv"}


def done(path: str, notice: str, sitting: str = "") -> ResponseReturnValue:
    """Redirect after a form, to a page that says what was done and is safe to reload."""
    query = {"done": notice, "sitting": sitting} if sitting else {"done": notice}
    return redirect(f"{path}?{urlencode(query)}", 303)


def attempt(
    action: Callable[[], ResponseReturnValue], page: Callable[[Refusal], str | Response]
) -> ResponseReturnValue:
    """Run a form's action. If it is refused, show the form's page again with the cause."""
    try:
        return action()
    except Refusal as refusal:
        response = make_response(page(refusal), refusal.status)
        if refusal.retry_after:
            response.headers["Retry-After"] = str(refusal.retry_after)
        return response


def render_live(template: str, **context: object) -> Response:
    """A page that the script may ask for again. Its ETag is a hash of this reader's own body.

    The template's `etag` names the hash, so it is left out of it.
    """
    match, access = context.get("match"), context.get("access")
    if isinstance(match, Match):
        waiting.follow(match, access.seat if isinstance(access, SeatAccess) else None)
    blank = secrets.token_hex(16)
    body = render_template(template, etag=blank, **context)
    etag = hashlib.sha256(body.replace(blank, "").encode()).hexdigest()[:32]
    response = make_response(body.replace(blank, etag))
    response.set_etag(etag)
    response.make_conditional(request)
    return response


def attachment(name: str, body: str | bytes) -> Response:
    mimetype = _FILE_TYPES.get(name.rpartition(".")[2], "text/plain")
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, headers=saved_as, mimetype=mimetype)


def moment(seconds: float, zone: str) -> Markup:
    stamp = datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
    return Markup('<time datetime="{}">{}</time>').format(stamp, in_words(seconds, zone))


def local_time(zone: str) -> str:
    return f"{datetime.fromtimestamp(host().now(), _zone(zone)):%H:%M}"


def typed(name: str) -> str:
    return request.form.get(name, "").strip()


def typed_zone(stored: str | None = None) -> str:
    """The form's time zone, or nothing. One that is `stored` already may stay, whatever it is."""
    text = typed("time_zone")
    return text if text in ("", stored) else typed_text.zone_of_place(text, "time_zone")


def shown_handovers(number: int) -> int | None:
    """What `forms.seats_shown` said of the seat."""
    return request.form.get(f"handovers_{number}", type=int)


def shown_seat(match: Match, text: str, field: str) -> int:
    """The seat that a control names, unless it has changed hands since its page was made."""
    number = typed_text.whole_number(text, field)
    if number < len(match.seats):
        seating.require_same_player(match.seats[number], shown_handovers(number))
    return number


def refusal_page(refusal: Refusal) -> str:
    # When the server is in trouble, the page must not wait for the store again.
    offline = {"has_session": cookies.has_session_cookie} if refusal.status >= 500 else {}
    page = _PAGE_FOR_PEOPLE.match(request.path)
    return render_template("refusal.html", refusal=refusal, next=page and page[0], **offline)
