"""The turns lane: matches with a closed turn or an expired timer, results to count, and seasons."""

from collections.abc import Callable, Sequence

from backline_matches import upgrade
from backline_matches.core.rules.turns import MAX_TURNS_PER_CHANGE, is_unattended
from backline_matches.core.service import change_each, change_match
from backline_matches.model.match import Match
from backline_matches.model.names import is_id
from backline_matches.play.rules.advance import MAX_UNATTENDED_TURNS, advance
from backline_matches.replies.service import inbox
from backline_matches.seasons.service import changes
from backline_matches.store.lanes import RESULT_PREFIX, SEASON_PREFIX, TURNS
from backline_worker.consumer import Handler


class TurnHandler(Handler):
    lane = TURNS
    batch = 16

    def handle_batch(self, items: Sequence[str]) -> Sequence[str]:
        others = [item for item in items if not is_id(item)]
        return [*change_each(self.host, [*filter(is_id, items)], self._advance()), *others]

    def handle(self, item: str) -> None:
        if item.startswith(RESULT_PREFIX):
            upgrade.run(self.host, "ratings")
            changes.count_result(self.host, item.removeprefix(RESULT_PREFIX))
        elif item == upgrade.ITEM:
            upgrade.run(self.host)
            self.host.lanes.finish(TURNS, item)
        elif item.startswith(SEASON_PREFIX):
            changes.advance_season(self.host, item.removeprefix(SEASON_PREFIX))
        else:
            change_match(self.host, item, self._advance())

    def match_to_set_aside(self, item: str) -> str | None:
        return item if is_id(item) else None

    def _advance(self) -> Callable[[Match], None]:
        unread_since = inbox.unread_since(self.host)

        def step(match: Match) -> None:
            turns = MAX_UNATTENDED_TURNS if is_unattended(match.record) else MAX_TURNS_PER_CHANGE
            advance(match, unread_since=unread_since, max_turns=turns)

        return step
