"""Play the whole matches that `tests/compat/exports/` keeps, and write their exports.

Run it after changing a rule on purpose, and raise that game's `rules_version` first: exports of
real matches would otherwise fail to verify, as if they had been tampered with.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from backline_games.dice import Dice
from backline_matches.audit.rules import exporting
from backline_matches.auth.credentials import OPERATOR
from backline_matches.auth.tokens import Keyring
from backline_matches.model import journal
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Match, Move
from backline_matches.orders.rules import ahead, book
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seats.rules import seating
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.export import Export
from backline_schemas.records.match import Entry

FOLDER = Path(__file__).parent.parent / "tests" / "compat" / "exports"
KEYRING = Keyring(["a secret that is only for frozen exports"])
MATCHES: dict[str, tuple[str, dict[str, object]]] = {
    "rockband-manager-classic": ("rockband-manager", {}),
    "rockband-manager-express": ("rockband-manager", {"pace": "express"}),
    "rock-star-legend-classic": ("rock-star-legend", {}),
    "rock-star-legend-express": ("rock-star-legend", {"pace": "express"}),
}


def played(name: str) -> Export:
    """Two people and a bot. Seat 0 changes its sealed answers; seat 1 orders, and misses turns."""
    game, options = MATCHES[name]
    seats = [
        SeatRequest(name="Ada", joins=True),
        SeatRequest(name="Ben"),
        SeatRequest(name="Roadie", bot="sensible"),
    ]
    request = MatchRequest(game=game, seats=seats, options=options)
    match = new_match(request, OPERATOR, 0, Downtime(), secret=f"the secret of {name}")
    match.record.id = "frozen".ljust(20, "a")
    seating.accept(match, 0, "four dice and a café")
    dice = Dice(name.encode(), "people")
    while not match.over:
        for seat in match.waiting_for:
            _take_turn(match, seat, dice)
        advance(match)
    return exporting.export(KEYRING, match, _entries(match))


def _take_turn(match: Match, seat: int, dice: Dice) -> None:
    game, turn = match.game, match.record.turn
    view, prompt = match.view(seat), match.prompt(seat)
    assert prompt is not None
    if seat == 1 and not match.seats[seat].attendance.misses and dice.below(8) == 0:
        match.now = match.record.clock.deadline or match.now
        return
    if prompt.sealed and len(match.waiting_for) > 1:
        make_move(match, Move(seat, turn, dice.pick(prompt.choices).id))
    choice = game.bots["sensible" if seat else "random"](view, prompt, dice)
    make_move(match, Move(seat, turn, choice))
    if seat == 1 and dice.below(2) and (question := ahead.next_question(match, seat)):
        book.give(match, seat, question.id, dice.pick(question.prompt.choices).id)


def _entries(match: Match) -> Iterator[Entry]:
    for page in match.filled_pages.values():
        yield from journal.entries(zlib.decompress(page))


def _one_turn_a_line(record: Export) -> bytes:
    return msgspec.json.encode(record).replace(b'{"turn":', b'\n{"turn":') + b"\n"


if __name__ == "__main__":
    for match_name in MATCHES:
        (FOLDER / f"{match_name}.json").write_bytes(_one_turn_a_line(played(match_name)))
