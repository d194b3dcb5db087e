"""Phases B and C: reach, rounds, restocking and duels, with the rulebook's examples and Notes."""

from backline_games.rockband_manager.cards import ENVELOPES, INSTRUMENTS
from backline_games.rockband_manager.state import Pace, Phase
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    CLEO,
    DEV,
    album,
    band,
    card,
    concert,
    in_career,
    manager,
)

ALL_BUT_VOCALS = INSTRUMENTS[1:]


def values(table):
    return [[each.value for each in row] for row in table.state.rows]


def test_example_a_rockstar_reaches_as_far_as_the_characteristic_for_the_card():
    ada = manager(band=band(vocals=(3, 5, 2)), used=ALL_BUT_VOCALS)
    for row, furthest in (([concert(4)] * 5, 3), ([album(4)] * 5, 5), ([card("Piracy")] * 5, 2)):
        assert in_career(ada, a=row, b=row).choices(ADA) == [
            f"vocals-{letter}{column}" for letter in "ab" for column in range(1, furthest + 1)
        ]


def test_players_select_in_turn_and_placing_is_compulsory():
    table = in_career(first=BO)
    assert table.asked == {BO: "select-card"}
    assert "pass" not in table.choices(BO)
    assert table.play("vocals-a1").asked == {CLEO: "select-card"}
    assert table.play("vocals-a2").asked == {ADA: "select-card"}


def test_each_takes_their_card_and_spends_their_rockstar_and_the_lead_passes_left():
    table = in_career(a=[concert(5), album(4)], b=[card("Fans")])
    table.play("vocals-a1", "bass-a2", "drums-b1")
    assert table[ADA].concerts == (concert(5),)
    assert table[BO].albums == (album(4),)
    assert table[CLEO].opportunities == ("Fans",)
    assert table.asked == {BO: "select-card"}
    assert {each.split("-")[0] for each in table.choices(BO)} == set(INSTRUMENTS) - {"bass"}


def test_rivals_see_only_the_top_card_and_the_size_of_a_stack():
    table = in_career(manager(concerts=[7, 3], albums=[2, 8, 4]))
    seen = table.view(BO).bands[ADA]
    assert (seen.concert_count, seen.top_concert.value) == (2, 3)
    assert (seen.album_count, seen.top_album.value) == (3, 4)
    assert "Disc 8" not in repr(table.view(BO))
    assert [each.value for each in table.view(ADA).own.albums] == [2, 8, 4]


def test_cards_shift_within_their_row_and_are_dealt_lowest_column_first_top_row_first():
    a, b = (list(map(concert, range(start, start + 5))) for start in (1, 6))
    table = in_career(a=a, b=b, deck=tuple(map(concert, (21, 22, 23, 24))))
    table.play("vocals-a2", "vocals-b1", "vocals-b2")
    assert values(table) == [[1, 3, 4, 5, 22], [8, 9, 10, 21, 23]]
    assert table.view(None).deck_size == 1


def test_a_short_deck_deals_what_it_has():
    table = in_career(deck=(concert(9),)).play("vocals-a2", "vocals-b1", "vocals-b2")
    assert values(table) == [[1, 1, 1, 1], [1, 1, 1, 9]]


def test_the_only_possible_placement_is_made_without_asking():
    weak = manager(figures=(1, 1, 1), used=ALL_BUT_VOCALS)
    table = in_career(manager(), weak, rows=((concert(3), concert(4)), ()))
    assert table.play("vocals-a2").asked == {CLEO: "select-card"}


def test_the_apex_has_its_own_deck_fresh_rockstars_and_the_same_first_player_as_the_debut():
    table = in_career(seats=4).play_defaults_until(lambda state: state.phase is Phase.APEX)
    assert table.asked == {ADA: "select-card"}
    assert [len(table[seat].concerts) for seat in range(4)] == [5] * 4
    assert not any(each.used for each in table.view(ADA).bands[ADA].rockstars)
    assert table.view(ADA).rows[0].spots[0].card.name == "Casino Mirage"


def test_note_the_rows_are_not_restocked_after_the_fifth_round():
    table = in_career(phase=Phase.APEX, round=5).play("vocals-a1", "vocals-a2", "vocals-b1")
    assert (len(table.state.spots()), len(table.state.deck), table.prompts) == (7, 25, {})


def test_everyone_gets_a_summary_after_each_round_but_the_last():
    table = in_career(apex_deck=(concert(2),) * 35)
    table.play_defaults_until(lambda state: state.decision is None)
    assert [(each.kind, each.seats) for each in table.notices] == [("summary", "everyone")] * 9


def duel(*managers, prize=None, **fields):
    """Ada and Bo both want the card at a1; Cleo is on b1."""
    table = in_career(*managers, a=[prize or concert(8), concert(3)], **fields)
    spots = {ADA: "vocals-a1", BO: "vocals-a1", CLEO: "vocals-b1"}
    return table.play(*(spots[seat] for seat in table.state.turn_order()))


def test_example_the_higher_bid_wins_and_pays_and_the_loser_keeps_theirs_and_places_again():
    table = duel().play({ADA: "bid-5000", BO: "bid-3000"})
    assert (table[ADA].spent, table[BO].spent) == ((5000,), ())
    assert table.choices(BO) == ["a2", "b2"]
    table.play("a2")
    assert (table[ADA].concerts, table[BO].concerts) == ((concert(8),), (concert(3),))


def test_example_two_zero_bids_with_equal_talent_go_to_the_earlier_player_at_no_cost():
    talented = manager(figures=(1, 3, 1))
    table = duel(talented, talented, prize=album(6), first=BO)
    table.play({ADA: "bid-0", BO: "bid-0"})
    assert table[BO].albums == (album(6),)
    assert table[BO].envelopes == ENVELOPES
    assert "Bo won the tie on turn order." in " ".join(table.told())


def test_bids_are_sealed_then_revealed_to_all_and_the_result_goes_to_the_duellists():
    table = duel()
    assert all(each.sealed and each.default == "bid-0" for each in table.prompts.values())
    table.play({ADA: "bid-5000", BO: "bid-0"})
    (revealed,) = (event for event in table.events if event.reveal)
    assert revealed.audience == "everyone"
    assert "In the duel for Gig 8 (Concert 8), Ada bid $5,000 and Bo bid nothing. Ada won." in (
        table.told()
    )
    assert [(each.kind, each.seats) for each in table.notices] == [("result", (ADA, BO))]


def test_equal_bids_go_to_the_higher_relevant_characteristic():
    table = duel(manager(figures=(2, 4, 4)), manager(figures=(3, 1, 1)))
    table.play({ADA: "bid-2000", BO: "bid-2000"})
    assert (table.asked, table[BO].spent) == ({ADA: "place-again"}, (2000,))


def test_bonuses_count_in_a_tied_duel():
    table = duel(manager(), manager("Hardcore!")).play({ADA: "bid-0", BO: "bid-0"})
    assert table.asked == {ADA: "place-again"}


def test_contacts_adds_1000_to_a_bid_and_wins_the_tie_ahead_of_characteristics():
    table = duel(manager(figures=(5, 1, 1)), manager("Contacts"))
    table.play({ADA: "bid-4000", BO: "bid-4000"})
    assert (table.asked, table[BO].spent) == ({ADA: "place-again"}, (3000,))


def test_contacts_leaves_zero_at_zero():
    table = duel(manager(), manager("Contacts", envelopes=(1000, 9000)))
    assert table.choices(BO) == ["bid-0", "bid-2000", "bid-10000"]
    assert table.play({ADA: "bid-1000", BO: "bid-0"}).asked == {BO: "place-again"}


def test_note_a_player_with_no_envelopes_bids_zero_unasked_since_the_count_is_public():
    broke = manager(envelopes=())
    assert duel(broke, manager()).asked == {BO: "duel-bid"}
    assert duel(broke, manager()).play("bid-0").asked == {BO: "place-again"}
    assert duel(broke, broke).asked == {BO: "place-again"}


def test_all_duels_are_bid_at_once_and_losers_take_turns_to_pick_among_the_free_cards():
    table = in_career(seats=4, first=DEV).play("vocals-b1", "vocals-a1", "vocals-a1", "vocals-b1")
    table.play({ADA: "bid-0", BO: "bid-1000", CLEO: "bid-1000", DEV: "bid-0"})
    assert table.choices(DEV) == ["a2", "b2"]
    table.play("b2")
    assert [len(table[seat].concerts) for seat in range(4)] == [1] * 4
    assert table.state.round == 2


def test_in_a_duel_of_three_a_tie_is_among_the_highest_bidders_only():
    table = in_career(manager("Contacts", figures=(5, 1, 1))).play(*["vocals-a1"] * 3)
    table.play({ADA: "bid-2000", BO: "bid-3000", CLEO: "bid-3000"})
    assert [table[seat].spent for seat in (ADA, BO, CLEO)] == [(), (3000,), ()]


def test_a_loser_with_no_free_card_in_reach_gets_none_and_the_rockstar_is_spent():
    table = duel(manager(), manager(figures=(1, 1, 1))).play({ADA: "bid-0", BO: "bid-0"})
    assert (table[BO].concerts, table[BO].used) == ((), ("vocals",))
    assert "Bo had no free card in reach, and went without." in table.told()


def test_in_express_everyone_picks_at_once_in_secret_and_duels_follow_as_usual():
    table = in_career(pace=Pace.EXPRESS)
    assert [prompt.sealed for prompt in table.prompts.values()] == [True] * 3
    table.play({ADA: "vocals-a1", BO: "bass-b1", CLEO: "drums-a1"})
    assert [event.reveal for event in table.events] == [True] * 3
    assert table.asked == {ADA: "duel-bid", CLEO: "duel-bid"}


def test_the_default_takes_the_highest_free_card_with_the_weakest_rockstar_who_reaches_it():
    bo = manager(band=band((3, 3, 3), bass=(2, 1, 1), drums=(1, 1, 1)))
    table = in_career(manager(), bo, a=[concert(8), concert(6)], b=[card("Sabotage")])
    assert table.play("vocals-a1").prompts[BO].default == "bass-a2"


def test_a_default_attacks_nobody_if_it_can_help_it():
    weak = manager(figures=(1, 1, 1))
    assert (
        in_career(weak, a=[card("Sabotage")], b=[card("Fans")]).prompts[ADA].default.endswith("b1")
    )
