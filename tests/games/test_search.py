"""The `tough` bot, on a game small enough to know the right answers."""

from collections import Counter
from dataclasses import replace

import pytest

from backline_games import rockband_manager
from backline_games.catalog import BUILT_IN
from backline_games.game import Choice, Game, Outcome, Prompt, Score, Step
from backline_games.testing.matches import dice, play


def toy(payoff, choices, seats=2, turns=1, sealed=False, **fields):
    """Seat 0, or everyone if it is `sealed`, picks a number in each turn. A state is the picks."""
    prompt = Prompt(
        "pick", "", "", "", tuple(Choice(str(n), "") for n in range(choices)), "0", sealed
    )

    def scores(state):
        return tuple(Score(seat, payoff(state, seat) if state else 0, ()) for seat in range(seats))

    def prompts(state, names):
        return dict.fromkeys(range(seats if sealed else 1), prompt) if len(state) < turns else {}

    def resolve(state, answers, _):
        game.simulated.append(len(answers))
        return Step((*state, tuple(int(answers[seat]) for seat in sorted(answers))), ())

    unused = dict.fromkeys(("id", "title", "blurb", "rules_text", "start", "panels"))
    game = Game(
        **unused | dict.fromkeys(("state_type", "view_type", "fact_types")),
        seats=range(seats, seats + 1),
        prompts=prompts,
        resolve=resolve,
        view=lambda state, seat: (state, seat),
        scores=scores,
        outcome=lambda state: None if len(state) < turns else Outcome((), scores(state)),
        **{"imagine": lambda view, content, dice: view[0], **fields},
    )
    object.__setattr__(game, "simulated", [])
    return game


def first_choice(game, seed=0, seat=0, bot=None):
    bot = bot or game.bots["tough"]
    return bot(((), seat), game.prompts((), ())[seat], dice(seed))


def lowest(view, prompt, dice):
    return "0"


def throws(state, seat):
    return int((state[0][seat] - state[0][1 - seat]) % 3 == 1)


def test_it_finds_the_choice_that_pays_only_later():
    def payoff(state, seat):
        return 0 if seat else 9 * (state[0] == (7,) and len(state) == 3) + (state[0] == (0,))

    assert first_choice(toy(payoff, 12, turns=3, bots={"sensible": lowest})) == "7"


def test_it_plays_for_its_own_seat_in_a_sealed_turn():
    game = toy(lambda state, seat: int(state[0][seat] == seat + 1), 4, sealed=True)

    assert [first_choice(game, seat=seat) for seat in (0, 1)] == ["1", "2"]


def test_it_keeps_the_sensible_choice_when_none_is_better():
    game = toy(lambda state, seat: 0, 9, bots={"sensible": lambda *_: "5"})

    assert first_choice(game) == "5"


def test_it_stops_at_the_games_own_chances():
    def chances(state):
        return [float(state[0] == (2,)), 0.5]

    game = toy(lambda state, seat: 0, 4, turns=1000, chances=chances)

    assert first_choice(game) == "2"


def test_a_lone_choice_and_a_throw_at_random_take_no_search():
    lone = toy(throws, 1, sealed=True)
    guess = toy(throws, 3, sealed=True, bots={"sensible": lone.bots["random"]})

    thrown = Counter(first_choice(guess, seed) for seed in range(90))

    assert (first_choice(lone), lone.simulated, guess.simulated) == ("0", [], [])
    assert min(thrown[each] for each in "012") > 20


def test_throws_are_unpredictable_in_a_game_with_no_sensible_bot():
    game = toy(throws, 3, sealed=True)
    bot = replace(game.bots["tough"], effort=100)

    thrown = Counter(first_choice(game, seed, bot=bot) for seed in range(90))

    assert min(thrown[each] for each in "012") > 20


@pytest.mark.parametrize("chances", [None, lambda state: None])
@pytest.mark.parametrize(("seats", "choices"), [(20, 500), (20, 2), (1, 500), (1, 2)])
def test_its_work_is_bounded_in_a_game_that_never_ends(seats, choices, chances):
    game = toy(lambda state, seat: state[0][0], choices, seats, 10**9, True, chances=chances)

    assert 0 <= int(first_choice(game)) < choices
    assert 0 < sum(game.simulated) < 1.3 * game.bots["tough"].effort


def test_it_imagines_with_the_content_of_its_match():
    seen = set()

    def imagine(view, content, dice):
        seen.add(content)
        return view[0]

    game = toy(lambda state, seat: 0, 2, imagine=imagine, read_content=lambda text: "built-in")
    for bot in (game.bot("tough", "custom"), game.bots["tough"]):
        first_choice(game, bot=bot)

    assert seen == {"custom", "built-in"}


def test_only_a_game_that_can_imagine_has_it_and_a_copy_searches_by_its_own_rules():
    game = rockband_manager.GAME
    copy = replace(game, rules_version=9)

    assert [name for name in (*game.bots, "nobody") if game.searches(name)] == ["tough"]
    assert copy.bots["tough"].game is copy
    assert "tough" not in replace(game, imagine=None).bots


@pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
def test_a_games_chances_favour_the_winner_late_in_a_match(game):
    late = []
    for seed in range(12):
        states = [turn.state for turn in play(game, 4, seed, bots="sensible")]
        *_, before, last = filter(None, map(game.chances, states))
        winner = game.outcome(states[-1]).winners[0]
        assert last[winner] == max(last)
        late.append(before[winner])

    assert sum(late) / len(late) > 0.35
