"""Reading a match's past: events, receipts, the export and replays.

All but events read the whole journal, so they are limited for each `client`, a network address.
"""

from collections.abc import Iterable
from functools import partial

from backline_matches.audit.rules import exporting, receipts, replay
from backline_matches.audit.rules.replay import PastTurn
from backline_matches.core.store import history
from backline_matches.host import Host
from backline_matches.model.match import Match, Move
from backline_matches.store.rate_limits import Limit
from backline_schemas.errors import Refusal
from backline_schemas.export import Export

READS = Limit("journal-reads", "60 per minute", "requests for exports and receipts")
REPLAYING = Limit("replaying", "30000 per minute", "turns replayed")
_TURNS_READ_FOR_ONE_PLAYED = 20


def export(host: Host, match: Match, client: str) -> Export:
    exporting.require_outcome(match)
    host.limits.spend(READS, client)
    return exporting.export(host.keyring, match, history.entries(host.redis, match))


def moves_of(host: Host, match: Match, seat: int, client: str) -> Iterable[tuple[Move, int]]:
    """Each move that the seat's player made, with its sequence."""
    host.limits.spend(READS, client)
    return receipts.moves_of(match, history.entries(host.redis, match), seat)


def past_turn(host: Host, match: Match, turn: int, reader: int | None, client: str) -> PastTurn:
    if not match.started:
        raise Refusal("match-not-active", "There is nothing to replay: the match has not begun.")
    if turn > (last := replay.last_turn(match)):
        raise Refusal("not-found", f"This match has been played up to turn {last}.")
    charge = partial(host.limits.spend, REPLAYING, client)
    charge(1 + last // _TURNS_READ_FOR_ONE_PLAYED)
    return replay.past_turn(match, list(history.entries(host.redis, match)), turn, reader, charge)


def scores_by_turn(host: Host, match: Match, client: str) -> list[list[int]]:
    charge = partial(host.limits.spend, REPLAYING, client)
    return replay.scores_by_turn(match, lambda: list(history.entries(host.redis, match)), charge)
