"""Turning the form that starts a match into a request, and its faults back into fields."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from flask import render_template, request

from backline_games.content import MAX_CONTENT_BYTES
from backline_games.game import Game
from backline_games.words import counted
from backline_matches.core.rules.turns import STAND_IN_BOT
from backline_matches.model.names import bot_names
from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.seats.rules.creation import MatchRequest, Terms, find_game
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.guest_list import MAX_LENGTH, read_guests
from backline_schemas.records.people import Person
from backline_service.pages import repeats
from backline_service.pages.rendering import typed, typed_zone

OWN_CONTENT = " It is played with your own cards or map."
TURN_LENGTHS = (10 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)


def read_request(person: Person) -> MatchRequest:
    game = find_game(typed("game"))
    seats = _people(person)
    seats += [SeatRequest(open=True)] * _count("open", game.seats[-1])
    needed = max(0, game.seats[0] - len(seats))
    bots = needed if typed("bots") in ("", "needed") else _count("bots", game.seats[-1])
    names = bot_names(game, [seat.name for seat in seats])
    seats += [SeatRequest(name=next(names), bot=typed_bot(game)) for _ in range(bots)]
    if "listed" in request.form and not any(seat.open for seat in seats):
        raise Refusal("invalid", "A match in the lobby needs an open seat.", field="open")
    return MatchRequest(
        **typed_terms(game, person),
        seats=seats,
        title=typed("title"),
        content=typed_content(),
        listed="listed" in request.form,
    )


def typed_bot(game: Game[Any, Any, Any]) -> str:
    """A form that offers several games has a field for each one's bots."""
    return typed(f"bot.{game.id}") or typed("bot") or STAND_IN_BOT


def bot_in_words(bot: str | None) -> str:
    return "bot" if bot in (None, STAND_IN_BOT) else f"{bot} bot"


def bots_counted(bots: Iterable[str | None]) -> list[str]:
    """As "2 tough bots". None stands for a player who is no bot."""
    counts = Counter(bot_in_words(bot) for bot in bots if bot)
    return [counted(count, what) for what, count in counts.items()]


def own_seat(person: Person) -> SeatRequest:
    name = typed_text.one_line(typed("name"), typed_text.MAX_NAME, "name")
    return SeatRequest(name=name, email=person.address)


def typed_terms(game: Game[Any, Any, Any], person: Person) -> Terms:
    options = {option.name: typed(f"{game.id}.{option.name}") for option in game.options}
    return Terms(
        game=game.id,
        options={name: value for name, value in options.items() if value},
        turn_seconds=typed_text.whole_number(typed("turn_seconds"), "turn_seconds"),
        time_zone=typed_zone(person.time_zone) or person.time_zone or "UTC",
        skip_weekends="skip_weekends" in request.form,
        private="private" in request.form,
    )


def placed(refusal: Refusal) -> Refusal:
    """The same refusal, with the request's field changed to the form's."""
    first, _, rest = (refusal.field or "").partition(".")
    if rest.endswith(".bot"):
        refusal.field = f"bot.{typed('game')}"
    elif first in ("seats", "players"):
        refusal.field = "friends" if first == "seats" else "members"
    elif first == "options":
        refusal.field = f"{typed('game')}.{rest}"
    return refusal


def pasted_guests(field: str, max_length: int = MAX_LENGTH) -> list[SeatRequest]:
    # Not stripped, as a table may begin with an empty cell.
    text = request.form.get(field, "")
    guests = read_guests(text, field, max_length, typed("which_names"))
    return [SeatRequest(name=guest.name, email=guest.address) for guest in guests]


def _people(person: Person) -> list[SeatRequest]:
    """A pasted To line often holds the creator too, whose own tick says whether they play."""
    own = [] if "watching" in request.form else [own_seat(person)]
    return own + [guest for guest in pasted_guests("friends") if guest.email != person.address]


def _count(field: str, most: int) -> int:
    number = typed_text.whole_number(typed(field) or "0", field)
    if number > most:
        raise Refusal("invalid", f"This game has up to {most} seats.", field=field)
    return number


def typed_content() -> str | None:
    upload = request.files.get("content_file")
    if upload is None or not upload.filename:
        # A browser sends each line end as two characters, which would count against the limit.
        return request.form["content"].replace("\r\n", "\n") if typed("content") else None
    upload.seek(0)
    return typed_text.decode_text(upload.read())


def content_to_keep() -> str:
    """A browser forgets the file when its form comes back, so its text goes into the box."""
    text = typed_content() or ""
    return text if len(text.encode()) <= MAX_CONTENT_BYTES and "\0" not in text else ""


def wants_changes() -> bool:
    return request.form.get("review") == "change"


def needs_review() -> bool:
    """Enter in any field sends a form, so only the page that follows it starts anything."""
    return "review" not in request.form


def review_page(guests: Sequence[SeatRequest], summary: str, content: str | None = None) -> str:
    """Show what would be set up, with a pasted list as it was understood.

    The page carries the whole form in hidden fields, and sends it again with `review` set.
    """
    # A file can't be carried to the next page, but its text can.
    carried = request.form.to_dict() | ({"content": content} if content else {})
    carried.pop(repeats.FIELD, None)
    return render_template("guest_review.html", guests=guests, summary=summary, carried=carried)
