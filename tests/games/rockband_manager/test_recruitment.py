"""Phase A, with the rulebook's example and Notes, and the rulings on auctions."""

import pytest

from backline_games.rockband_manager import GAME
from backline_games.rockband_manager.cards import ENVELOPES
from backline_games.rockband_manager.state import Manager, Phase
from backline_games.testing.matches import dice
from tests.games.rockband_manager.kit import CARDS
from tests.games.rockband_manager.table import ADA, BO, CLEO, DEV, band, recruiting, star


def test_the_order_of_play_is_drawn_at_random_and_its_first_seat_opens():
    starts = [GAME.start(3, {"pace": "classic"}, CARDS, dice(seed)).state for seed in range(40)]
    assert len({state.order for state in starts}) == 6
    assert all(state.asked() == state.order[:1] for state in starts)


@pytest.mark.parametrize("deck", ["rockstars", "deck", "apex_deck"])
def test_every_deck_is_shuffled(deck):
    starts = [GAME.start(3, {"pace": "classic"}, CARDS, dice(seed)).state for seed in range(5)]
    assert len({getattr(state, deck) for state in starts}) == 5


def test_a_missed_bid_or_match_is_a_pass():
    table = recruiting().play("vocals")
    assert table.prompts[BO].default == "pass"
    assert table.play("bid-1000", "pass").prompts[ADA].default == "pass"


def test_everyone_starts_with_nine_envelopes_and_one_rockstar_of_each_instrument_is_face_up():
    view = recruiting().view(ADA)
    assert [each.worth for each in view.own.envelopes] == list(range(1000, 10000, 1000))
    instruments = [each.instrument for each in view.face_up]
    assert instruments == ["vocals", "guitar", "bass", "drums", "keyboard"]


def test_an_auction_is_one_lap_from_the_left_and_the_opener_speaks_last():
    table = recruiting().play("vocals")
    assert table.asked == {BO: "auction-bid"}
    assert table.play("bid-1000").asked == {CLEO: "auction-bid"}
    assert table.play("bid-2000").asked == {ADA: "match-bid"}
    assert table.choices(ADA) == ["pass", "bid-2000"]


def test_example_the_opener_lets_the_highest_bidder_have_the_rockstar():
    table = recruiting().play("vocals", "bid-1000", "bid-2000", "pass")
    assert [len(table[seat].band) for seat in (ADA, BO, CLEO)] == [0, 0, 1]
    assert [table[seat].spent for seat in (ADA, BO, CLEO)] == [(), (), (2000,)]


def test_example_the_opener_matches_the_highest_bid():
    table = recruiting().play("vocals", "bid-1000", "bid-2000", "bid-2000")
    assert [len(table[seat].band) for seat in (ADA, BO, CLEO)] == [1, 0, 0]
    assert [table[seat].spent for seat in (ADA, BO, CLEO)] == [(2000,), (), ()]


def test_example_an_opener_without_that_envelope_pays_the_next_one_up_and_gets_no_change():
    table = recruiting(Manager(envelopes=(1000, 5000, 9000)))
    table.play("vocals", "bid-1000", "bid-2000", "bid-2000")
    assert table[ADA].envelopes == (1000, 9000)


def test_a_bid_beats_the_last_in_whole_thousands_that_one_envelope_covers():
    table = recruiting(Manager(), Manager(), Manager(envelopes=(1000, 4000, 5000)))
    assert table.play("vocals", "bid-2000").choices(CLEO) == [
        "pass",
        *("bid-3000", "bid-4000", "bid-5000"),
    ]


def test_note_rivals_hear_the_price_and_can_count_envelopes_but_never_learn_which_was_paid():
    table = recruiting(Manager(), Manager(envelopes=(1000, 7000)))
    table.play("vocals", "bid-3000", "pass", "pass")
    assert "You paid with your $7,000 envelope." in table.told(BO)
    assert "Bo recruited Mumbles McGee for $3,000." in table.told(ADA)
    assert "7,000" not in " ".join(table.told(ADA) + table.told(None))
    assert table.view(ADA).bands[BO].envelope_count == 1


def test_note_the_envelope_that_an_unopposed_opener_returns_to_the_box_stays_secret():
    for verb in ("recruit", "dismiss"):
        low, high = (
            recruiting().play("vocals", "pass", "pass", f"{verb}-{each}") for each in (1000, 9000)
        )
        assert (low.told(BO), low.view(BO)) == (high.told(BO), high.view(BO))


def test_a_player_who_cannot_afford_to_bid_or_match_is_asked_all_the_same():
    poor = Manager(envelopes=(1000, 2000))
    table = recruiting(poor, Manager(), poor).play("vocals", "bid-8000")
    assert table.choices(CLEO) == ["pass"]
    assert table.play("pass").choices(ADA) == ["pass"]


def test_nobody_is_asked_to_beat_9000_but_the_opener_may_match_it():
    table = recruiting().play("vocals", "bid-9000")
    assert table.choices(ADA) == ["pass", "bid-9000"]


def test_a_recruit_turns_up_a_new_rockstar_and_the_openers_left_neighbour_opens_next():
    table = recruiting().play("vocals", "pass", "bid-1000", "pass")
    assert table.view(None).face_up[0].name == "Dot Matrix"
    assert table.asked == {BO: "open-auction"}


def test_note_a_player_cannot_open_or_bid_for_an_instrument_that_they_have():
    singer, drummer = Manager(band=(star("vocals"),)), Manager(band=(star("drums"),))
    table = recruiting(singer, drummer)
    assert table.choices(ADA) == ["guitar", "bass", "drums", "keyboard"]
    assert table.play("drums").asked == {CLEO: "auction-bid"}


def test_note_a_complete_band_is_skipped():
    table = recruiting(Manager(), Manager(band=band()), completed=(BO,))
    assert table.play("vocals", "pass", "recruit-1000").asked == {CLEO: "open-auction"}


def test_a_player_who_needs_one_instrument_opens_for_it_without_being_asked():
    table = recruiting(Manager(), Manager(band=band(without=["bass"])))
    table.play("vocals", "pass", "recruit-1000")
    assert table.view(None).auction.rockstar.instrument == "bass"
    assert table.asked == {CLEO: "auction-bid"}


def test_an_unopposed_opener_recruits_with_an_envelope_of_their_choice():
    table = recruiting().play("vocals", "pass", "pass")
    assert table.prompts[ADA].default == "recruit-1000"
    table.play("recruit-4000")
    assert (len(table[ADA].band), table[ADA].spent) == (1, (4000,))


def test_a_dismissal_costs_an_envelope_buries_the_card_and_passes_the_turn():
    table = recruiting().play("vocals", "pass", "pass", "dismiss-2000")
    assert (table[ADA].band, table[ADA].spent) == ((), (2000,))
    assert table.state.rockstars[-1].name == "Mumbles McGee"
    assert table.view(None).face_up[0].name == "Dot Matrix"
    assert table.view(None).bands[ADA].dismissals_left == 2
    assert table.asked == {BO: "open-auction"}


def test_there_is_no_fourth_dismissal():
    table = recruiting(Manager(dismissals=3)).play("vocals", "pass", "pass")
    assert table.choices(ADA) == [f"recruit-{envelope}" for envelope in ENVELOPES]


def test_an_auction_that_no_rival_may_enter_is_unopposed():
    singer = Manager(band=(star("vocals"),))
    assert recruiting(Manager(), singer, singer).play("vocals").asked == {ADA: "recruit-or-dismiss"}


def last_recruit(*others):
    """Ada completes the last band, for a total of 27. The others finished in seat order."""
    ada = Manager(band=band(without=["vocals"]))
    rivals = [Manager(band=band(**figures)) for figures in others]
    completed = tuple(range(1, len(others) + 1))
    table = recruiting(ada, *rivals, seats=len(others) + 1, completed=completed)
    return table.play("vocals", "recruit-1000")


def test_the_first_lowest_and_highest_bands_win_the_three_awards():
    table = last_recruit({}, {}, {"figures": (3, 3, 3)})
    assert table.awards(BO) == [("First Rockband", 10)]
    assert table.awards(ADA) == [("Most Promising", 4)]
    assert table.awards(DEV) == [("Best Rockband", 8)]
    assert table.awards(CLEO) == []


def test_the_first_rockband_is_set_aside_before_the_other_awards_are_judged():
    for figures in ((1, 1, 1), (3, 3, 4)):
        table = last_recruit({"figures": figures}, {})
        names = [name for seat in (ADA, BO, CLEO) for name, _ in table.awards(seat)]
        assert names == ["Most Promising", "First Rockband", "Best Rockband"]


def test_note_a_tie_cancels_that_award_alone():
    table = last_recruit({}, {}, {})
    assert (table.awards(CLEO), table.awards(DEV)) == ([], [])
    assert "Cleo and Dev tied for Best Rockband, so nobody won it." in table.told()
    assert table.awards(ADA) == [("Most Promising", 4)]


def test_the_debut_starts_left_of_the_last_recruiter_with_unused_envelopes_kept():
    table = last_recruit({}, {})
    assert (table.state.phase, table.asked) == (Phase.DEBUT, {BO: "select-card"})
    assert table[ADA].envelopes == ENVELOPES[1:]
    assert [(each.kind, each.seats) for each in table.notices] == [("summary", "everyone")]
