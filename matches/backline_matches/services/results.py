"""Counting a match that has ended, in its season and in its players' ratings.

The write that ends a match queues its result. A season keeps only the first result for a table.
Ratings change in the same write that takes the result off the queue. So both are safe to repeat.
"""

from backline_matches.host import Host
from backline_matches.services import rating_correction, ratings
from backline_matches.services.seasons import progress
from backline_matches.services.unit_of_work import load_match
from backline_matches.store.lanes import RESULT_PREFIX, TURNS
from backline_matches.store.transaction import Transaction


def is_uncounted(host: Host, match_id: str) -> bool:
    return host.lanes.holds(TURNS, RESULT_PREFIX + match_id)


def count(host: Host, match_id: str) -> None:
    progress.record_result(host, load_match(host, match_id))
    rating_correction.correct(host)

    def rate(tx: Transaction) -> None:
        if is_uncounted(host, match_id):
            # Loaded again, so that a player who has just deleted their account isn't rated.
            ratings.count_match(host, tx, load_match(host, match_id))
            tx.schedule(TURNS, RESULT_PREFIX + match_id, None)

    ratings.change(host, rate)
