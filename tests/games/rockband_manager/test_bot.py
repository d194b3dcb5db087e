"""The sensible bot's judgement. benchmarks/rockband_manager_balance.py measures its strength."""

import pytest

from backline_games.orders import Given, Order
from backline_games.rockband_manager import GAME
from backline_games.rockband_manager.choices import number_in
from backline_games.rockband_manager.orders import DUEL, Fallback, Pick, Price, StandingPrice
from backline_games.rockband_manager.state import Phase
from backline_games.testing.matches import NAMES, dice, final_state
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    album,
    band,
    card,
    concert,
    in_career,
    manager,
    recruiting,
    star,
)
from tests.harness.released import released_content

LAST_ROUND = {"phase": Phase.APEX, "round": 5}


def decides(table, seed=0):
    seat, prompt = next(iter(table.prompts.items()))
    return GAME.bots["sensible"](table.view(seat), prompt, dice(seed))


def test_it_wins_most_matches_against_three_random_bots():
    bots = ["sensible", "random", "random", "random"]
    outcomes = [GAME.outcome(final_state(GAME, 4, seed, bots=bots)) for seed in range(10)]
    assert sum(outcome.winners == (ADA,) for outcome in outcomes) >= 7


def test_it_pays_for_a_star_and_passes_on_a_dud():
    for figures, choice in (((4, 4, 2), "bid-9000"), ((1, 1, 1), "pass")):
        rockstars = (star("vocals", figures), *recruiting().state.rockstars)
        assert decides(recruiting(rockstars=rockstars).play("vocals")) == choice


@pytest.mark.parametrize(
    ("others", "bid", "unopposed"),
    [((1, 1, 1), "bid-9000", "recruit-1000"), ((4, 3, 3), "pass", "dismiss-1000")],
)
def test_it_judges_a_rockstar_against_the_rest_of_the_card_set(others, bid, unopposed):
    singers = [star("vocals", (3, 2, 2)), *(star("vocals", others, f"No. {n}") for n in range(5))]
    table = recruiting(rockstars=(*singers, *band(others, without=["vocals"])))
    view = table.view(BO)
    assert (
        GAME.orders.bot(view, Price(singers[0].name, 7).ask(view, NAMES), Given(), dice(0)) == bid
    )
    assert decides(table.play("vocals")) == bid
    assert decides(table.play("pass", "pass")) == unopposed


@pytest.mark.parametrize(("seats", "choice"), [(4, "dismiss-1000"), (6, "recruit-1000")])
def test_it_dismisses_less_at_a_full_table(seats, choice):
    rockstars = (star("vocals", (2, 1, 1)), *recruiting().state.rockstars)
    table = recruiting(seats=seats, rockstars=rockstars)
    assert decides(table.play("vocals", *["pass"] * (seats - 1))) == choice


def test_it_takes_an_album_only_when_a_record_is_at_stake():
    rival, row = manager(albums=[12]), [concert(7), album(14)]
    close = in_career(manager(albums=[6]), rival, rival, a=row, **LAST_ROUND)
    far_ahead = in_career(manager(albums=[15, 15, 15]), rival, rival, a=row, **LAST_ROUND)
    assert (decides(close)[-2:], decides(far_ahead)[-2:]) == ("a2", "a1")


def test_it_values_an_opportunity_by_what_it_holds():
    row = [concert(7), card("Groupies")]
    assert decides(in_career(manager(concerts=[2] * 5), a=row, **LAST_ROUND)).endswith("a2")
    assert decides(in_career(manager(), a=row, **LAST_ROUND)).endswith("a1")


def test_it_contests_a_card_only_when_the_next_best_is_much_worse():
    for next_best, spot in ((2, "a1"), (14, "a2")):
        table = in_career(a=[concert(15), concert(next_best)]).play("vocals-a1")
        assert decides(table).endswith(spot)


def test_its_duel_bid_rises_with_the_stake_and_is_not_always_the_same():
    def bids(next_best):
        table = in_career(a=[concert(20), concert(next_best)])
        table.play("vocals-a1", "vocals-a1", "vocals-b1")
        return {number_in(decides(table, seed)) for seed in range(30)}

    assert bids(20) == {0}
    assert len(bids(14)) >= 3
    assert 0 < min(bids(14)) < min(bids(2))


def test_an_overdose_hits_a_star_who_has_yet_to_play():
    stars = band(vocals=(4, 4, 2), drums=(3, 3, 3))
    table = in_career(manager(), manager(band=stars), a=[card("Overdose")])
    assert decides(table.play("vocals-a1", "vocals-b1", "vocals-b2")) == "drums"


@pytest.mark.parametrize(("next_best", "duels"), [(2, True), (14, False)])
def test_asked_ahead_it_duels_for_a_taken_card_when_it_would_on_its_turn(next_best, duels):
    table = in_career(a=[concert(15), concert(next_best)])
    view, first = table.view(BO), Pick("debut-1")
    pick = GAME.orders.bot(view, first.ask(view, NAMES), Given(), dice(0))
    given = Given(orders=(Order(first, pick),))
    if_taken = GAME.orders.bot(view, Pick("debut-1", ("a1",)).ask(view, NAMES), given, dice(0))
    assert (if_taken == DUEL) is duels
    assert decides(table.play("vocals-a1")) == (pick if duels else if_taken)


def test_asked_ahead_it_falls_back_on_the_best_card_for_the_rockstar_whom_it_sends():
    bo = manager(band=band((1, 1, 1), vocals=(5, 3, 2)))
    view = in_career(manager(), bo, a=[concert(6), concert(8), concert(20)]).view(BO)
    given = Given(orders=(Order(Pick("debut-1"), "vocals-a3"),))
    question = Fallback("debut-1", "vocals-a3").ask(view, NAMES)
    assert GAME.orders.bot(view, question, given, dice(0)) == "a2"


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (GAME.content_text, [(3, 5), (6, 6), (7, 7), (9, 10)]),
        (released_content(GAME.id), [(3, 5), (6, 6), (7, 7), (8, 8), (9, 10)]),
    ],
    ids=["built-in", "released"],
)
def test_a_standing_price_is_asked_for_just_the_totals_that_the_cards_have(text, totals):
    view = recruiting(rockstars=GAME.read_content(text).rockstars).view(BO)
    asked = [e for e in GAME.orders.occasions(view, Given()) if isinstance(e, StandingPrice)]
    assert sorted((each.lowest, each.highest) for each in asked) == totals
