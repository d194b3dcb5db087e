"""The conformance and secrecy suites, on every built-in game, seat count and option."""

import pytest

from backline_games.catalog import BUILT_IN
from backline_games.testing.conformance import CONFORMANCE
from backline_games.testing.matches import recorded, set_ups
from backline_games.testing.secrecy import SECRECY, redraws
from backline_games.validation import validate
from tests.games.kits import KITS

SET_UPS = {
    "-".join([game.id, str(seats), *options.values()]): (game, seats, options, seed, KITS[game.id])
    for game in BUILT_IN.values()
    for seed, (seats, options) in enumerate(set_ups(game))
}


@pytest.fixture(scope="module", params=SET_UPS)
def match(request):
    return recorded(*SET_UPS[request.param])


@pytest.mark.parametrize("check", CONFORMANCE + SECRECY, ids=lambda check: check.__name__)
def test_check(match, check):
    check(match)


def test_no_topic_stutters_after_the_your_move_of_a_subject(match):
    topics = {prompt.topic for turn in match.turns for prompt in turn.prompts.values()}
    assert [topic for topic in topics if topic.startswith("Your")] == []


def test_most_redraws_give_another_state(match):
    changed = [other != turn.state for turn, _, other in redraws(match)]
    assert sum(changed) > len(changed) / 2


@pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
def test_a_game_is_valid_and_its_content_seats_every_number_of_players(game):
    validate(game)
    assert game.content_seats(game.read_content(game.content_text)) == tuple(game.seats)
