"""Starting a person's practice match."""

from itertools import islice

from backline_games.catalog import GAMES
from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.rules.turns import STAND_IN_BOT
from backline_matches.core.service import add_match, load_match
from backline_matches.core.store import indexes
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.model.names import bot_names
from backline_matches.model.times import DAY
from backline_matches.people.service import match_lists
from backline_matches.repeats.service import RequestKey, create_once
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.store.rate_limits import Limit

PRACTICE_MATCHES = Limit("practice-matches", "10 per day", "practice matches")
TURN_SECONDS = 14 * DAY
"""A match that is left for this long ends, with no mail."""


def start_practice(host: Host, address: str) -> Match:
    """Their running practice match, or else a new one.

    Anyone may have one. It has no organiser, so it can't be made into a match with other people.
    """
    # Read first, so that two taps either have the same key, or the later one finds the match.
    so_far = [each.match_id for each in indexes.entries(host.redis, address)]
    for mine in match_lists.running(host, address):
        if mine.match.record.practice:
            return mine.match
    person = host.people.get(address)

    def prepare() -> Match:
        host.limits.spend(PRACTICE_MATCHES, address)
        request = practice_request(address, person.name or "Newcomer")
        return new_match(request, OPERATOR, host.now(), host.heartbeats.read())

    # The list can come again: after erasure, with a new session key, or by retention, on a new day.
    key = RequestKey(f"practice {address} {person.session_key} {host.now() // DAY} {so_far}")
    return create_once(
        host, "match", key, OPERATOR, prepare=prepare, add=add_match, load=load_match
    )


def practice_request(address: str, name: str) -> MatchRequest:
    game, practice = next((game, game.practice) for game in GAMES.values() if game.practice)
    names = islice(bot_names(game, [name]), practice.seats - 1)
    bots = (SeatRequest(name=each, bot=STAND_IN_BOT) for each in names)
    return MatchRequest(
        game=game.id,
        title="Practice",
        seats=[SeatRequest(name=name, email=address), *bots],
        content=practice.content_text,
        turn_seconds=TURN_SECONDS,
        invite=False,
        practice=True,
    )
