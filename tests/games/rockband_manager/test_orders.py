"""What each kind of order plays, and what each slot offers."""

import pytest

from backline_games.orders import Lapse
from backline_games.rockband_manager import GAME
from backline_games.rockband_manager.state import Manager, Pace
from tests.games import ordering
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    CLEO,
    album,
    band,
    card,
    concert,
    in_career,
    manager,
    recruiting,
    star,
)

# The singer who is face up at the start. His total is 3.
PRICE = "price-mumbles-mcgee"


def follow(table, plan):
    seat, prompt = next(iter(table.prompts.items()))
    return ordering.played(GAME, table.view(seat), prompt, plan)


def slots(table, seat):
    return ordering.slots(GAME, table.view(seat))


def test_a_price_is_bid_outright_or_passes_if_it_would_not_lead():
    table = recruiting().play("vocals")
    assert follow(table, {PRICE: "bid-6000"}) == "bid-6000"
    assert follow(table.play("bid-6000"), {PRICE: "bid-6000"}) == "pass"


def test_a_standing_price_never_costs_more_than_it_says():
    poor, plan = Manager(envelopes=(2000, 9000)), {"total-3-5": "bid-5000"}
    table = recruiting(poor, poor).play("vocals")
    assert follow(table, plan) == "bid-2000"
    assert follow(table.play("pass", "bid-4000"), plan) == "pass"


@pytest.mark.parametrize("envelopes", [(7000, 9000), (2000, 9000), (1000, 3000)])
def test_a_price_whose_envelope_is_spent_lapses(envelopes):
    table = recruiting(Manager(), Manager(envelopes=envelopes)).play("vocals")
    assert follow(table, {PRICE: "bid-5000"}) is Lapse.GONE


def test_a_bid_within_the_limit_that_only_a_larger_envelope_covers_asks():
    table = recruiting(Manager(envelopes=(2000, 9000))).play("vocals", "bid-4000", "pass")
    assert follow(table, {"match": "bid-5000"}) is Lapse.GONE
    assert follow(table, {"match": "bid-3000"}) == "pass"


def test_the_opener_matches_up_to_the_newer_of_their_limit_and_their_price():
    table = recruiting().play("vocals", "bid-4000", "pass")
    assert follow(table, {PRICE: "pass", "match": "bid-7000"}) == "bid-4000"
    assert follow(table, {"match": "bid-7000", PRICE: "pass"}) == "pass"
    assert follow(table, {PRICE: "bid-4000"}) == "bid-4000"


def test_an_unopposed_opener_recruits_with_the_smallest_envelope_and_the_match_limit_ends():
    table = recruiting().play("vocals", "pass", "pass")
    assert follow(table, {"unopposed": "recruit"}) == "recruit-1000"
    assert follow(table, {"match": "bid-7000"}) is Lapse.OVER


def test_a_weak_rockstar_is_dismissed_while_dismissals_last():
    for dismissals, choice in ((2, "dismiss-1000"), (3, "recruit-1000")):
        table = recruiting(Manager(dismissals=dismissals)).play("vocals", "pass", "pass")
        assert follow(table, {"unopposed": "dismiss-weak"}) == choice


def test_the_last_rockstar_of_a_deck_is_not_dismissed_since_they_would_come_straight_back():
    table = recruiting(rockstars=(star("vocals", (1, 1, 1)), *band(without=["vocals"])))
    table.play("vocals", "pass", "pass")
    assert follow(table, {"unopposed": "dismiss-weak"}) == "recruit-1000"


def test_passing_when_outbid_is_opt_in_and_only_when_no_envelope_is_high_enough():
    plan, poor = {"outbid": "pass"}, Manager(envelopes=(1000, 3000))
    outbid = recruiting(Manager(), Manager(), poor).play("vocals", "bid-3000")
    assert (follow(outbid, plan), follow(outbid, {"open": "strongest"})) == ("pass", None)
    able = recruiting(Manager(), Manager(), poor).play("vocals", "bid-2000")
    assert follow(able, plan) is None


def test_the_rockstar_named_is_put_up_if_still_face_up():
    assert follow(recruiting(), {"open": "quiet-keith"}) == "bass"
    assert follow(recruiting(), {"open": "dot-matrix"}) is Lapse.GONE


def test_a_price_is_not_asked_for_twice_on_one_page():
    table = recruiting().play("vocals")
    assert [PRICE in slots(table, seat) for seat in (ADA, BO, CLEO)] == [True, False, True]


def test_ranked_picks_skip_a_taken_card_unless_a_duel_is_accepted():
    table, picks = in_career().play("vocals-a1"), {"debut-1-picks": "bass-a1 drums-b2"}
    assert follow(table, picks) == "drums-b2"
    assert follow(table, picks | {"debut-1-taken": "duel"}) == "bass-a1"
    assert follow(table, {"debut-1-picks": "bass-a1"}) is Lapse.TAKEN


def test_picks_for_one_round_are_never_played_in_another():
    assert follow(in_career(round=2), {"debut-1-picks": "bass-a1"}) is None


def test_a_player_who_has_yet_to_pick_can_plan_the_same_choices():
    table = in_career()
    slot = slots(table, BO)["debut-1-picks"]
    assert slot.soon
    assert [pick.id for pick in slot.picks] == table.play("vocals-a1").choices(BO)


def test_a_player_who_is_picking_now_can_send_a_duel_bid_and_fallbacks_ahead():
    assert list(slots(in_career(pace=Pace.EXPRESS), BO)) == ["debut-1-duel", "debut-1-fallbacks"]


def test_a_duel_bid_is_played_if_the_envelope_is_held():
    table = in_career(manager(envelopes=(4000,))).play("vocals-a1", "vocals-a1", "vocals-b1")
    assert follow(table, {"debut-1-duel": "bid-4000"}) == "bid-4000"
    assert follow(table, {"debut-1-duel": "bid-5000"}) is Lapse.UNPLAYABLE


def test_a_loser_takes_the_first_fallback_that_is_free_and_in_reach():
    table = in_career(a=[concert(8), album(5)], b=[concert(7), card("Fans"), concert(6)])
    table.play("vocals-a1", "vocals-a1", "vocals-b1", {ADA: "bid-0", BO: "bid-0"})
    assert follow(table, {"debut-1-fallbacks": "b3 b2"}) == "b2"
    assert follow(table, {"debut-1-fallbacks": "b1 highest"}) == "a2"
    assert follow(table, {"debut-1-fallbacks": "b1"}) is Lapse.TAKEN
