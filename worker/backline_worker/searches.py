"""The bots lane: matches whose closed turn waits for a searching bot.

A search is slow, so it is made outside any change to the match, and only its result is stored.
"""

import logging

from backline_games.content import read_once
from backline_matches.core.rules import turns
from backline_matches.core.service import change_match, load_match
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.play.rules.advance import advance
from backline_matches.replies.service import inbox
from backline_matches.store.lanes import BOTS
from backline_matches.store.transaction import Transaction
from backline_worker.consumer import Handler

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
"""For one decision, since a search may be what ended its worker."""


class SearchHandler(Handler):
    """One decision at a time, so that the most urgent match is always next."""

    lane = BOTS

    def handle(self, item: str) -> None:
        host, read = self.host, load_match(self.host, item)
        number = next(iter(read.record.searching), None)
        choice = None if number is None else self._search(read, number)
        load = host.lanes.tally(BOTS, person_id(read.record.organiser or ""))
        unread_since = inbox.unread_since(host)

        def answer(match: Match) -> None:
            # A restore can bring a turn's number back with another state.
            same = (match.record.turn, match.saved_state) == (read.record.turn, read.saved_state)
            if same and number is not None:
                turns.end_search(match, number, choice)
                match.record.search_load = load
                # Here, so that the match's next search is queued before another's is claimed.
                advance(match, unread_since=unread_since)

        def finish(match: Match, tx: Transaction) -> None:
            """Storing the match then queues it again, if it has more to decide."""
            tx.schedule(BOTS, item, None)

        change_match(host, item, answer, also=finish)

    def match_to_set_aside(self, item: str) -> str | None:
        return item

    def _search(self, match: Match, number: int) -> str | None:
        if self.host.lanes.tally(BOTS, f"{match.id}/{match.record.turn}/{number}") >= MAX_ATTEMPTS:
            return None
        game, name = match.game, match.seats[number].bot or turns.STAND_IN_BOT
        try:
            bot = game.bot(name, read_once(game.read_content, match.content_text))
            prompt = game.prompts(match.state, match.names)[number]
            return bot(match.view(number), prompt, turns.bot_dice(match, number))
        except Exception:
            log.exception("A search failed, so `sensible` answered", extra={"match": match.id})
            return None
