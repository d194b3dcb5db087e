"""Battles for a rival's city, retreat and elimination."""

import pytest

from tests.games.rock_star_legend.table import BOX, table

WIN, LOSE, TIE = "skill creativity", "skill popularity", "skill skill"


def battle(defender="bergen dublin", **position):
    return table("accra", defender, "fez", **position).play("bergen")


def test_a_rivals_city_calls_for_a_sealed_battle_between_the_two_bands_alone():
    match = battle()
    assert match.asked == {0: "battle", 1: "battle"}
    assert all(prompt.sealed for prompt in match.prompts.values())


@pytest.mark.parametrize(
    ("better", "worse"),
    [("skill", "creativity"), ("creativity", "popularity"), ("popularity", "skill")],
)
def test_each_card_beats_one_other(better, worse):
    assert battle().play(f"{better} {worse}").city("bergen") == (0, 1)
    assert battle().play(f"{worse} {better}").city("bergen") == (1, 1)


def test_a_winning_attacker_moves_in_and_draws_a_power_up():
    match = battle(deck="encore").play(WIN)
    assert (match.stands(0), match.hand(0)) == ("bergen", "encore")


def test_a_beaten_attacker_goes_back_and_the_defender_draws_nothing():
    match = battle().play(LOSE)
    assert (match.stands(0), match.hand(0), match.hand(1)) == ("accra", "", "")


def test_a_capture_replaces_all_the_fans():
    assert battle("bergen*2 dublin").play(WIN).city("bergen") == (0, 1)


def test_capturing_a_city_of_your_genre_gives_two_fan_bases():
    assert table("accra", "dublin hanoi").play("hanoi", WIN).city("hanoi") == (0, 2)


def test_a_tie_is_thrown_again():
    match = battle().play(TIE)
    assert match.prompts[0].question.startswith("Throw 2 of 3.")
    assert match.play(TIE, WIN).city("bergen") == (0, 1)


def test_after_three_ties_the_defender_holds():
    match = battle().play(TIE, TIE, TIE)
    assert (match.city("bergen"), match.asked) == ((1, 1), {1: "move"})


def test_two_fan_bases_win_a_tie_at_once():
    match = battle("bergen*2 dublin").play(TIE)
    assert (match.city("bergen"), match.asked) == ((1, 2), {1: "move"})


def test_the_owner_defends_from_elsewhere_and_is_not_moved_by_losing():
    match = battle("eilat bergen cusco").play(WIN)
    assert (match.city("bergen"), match.stands(1)) == ((0, 1), "eilat")


def test_a_defender_in_the_lost_city_retreats_to_its_nearest():
    assert battle("bergen eilat hanoi").play(WIN).stands(1) == "hanoi"


def test_between_cities_equally_near_the_retreat_is_alphabetical():
    assert battle("bergen hanoi dublin").play(WIN).stands(1) == "dublin"


@pytest.mark.parametrize(
    ("cards", "headline"), [(WIN, "Bergen changed hands"), (LOSE, "Bergen held out")]
)
def test_both_sides_are_sent_the_result_once_it_is_settled(cards, headline):
    match = battle().play(TIE)
    assert match.notices == []
    (notice,) = match.play(cards).notices
    assert (notice.kind, notice.seats, notice.headline) == ("result", (0, 1), headline)


def test_a_band_that_loses_its_last_city_is_out_and_its_hand_is_discarded():
    match = battle("bergen", hands=["", "encore tour-bus"]).play(WIN)
    assert match.view(None).bands[1].out
    assert (match.hand(1), match.state.discards) == ("", ("encore", "tour-bus"))
    assert "Bo had no city left, and went out of the game." in match.told(None)
    assert [(n.kind, n.seats, n.headline) for n in match.notices] == [
        ("result", (0, 1), "Bergen changed hands, and a band is out")
    ]


def test_nobody_waits_for_a_band_that_is_out():
    match = battle("bergen").play(WIN)
    assert match.asked == {2: "move"}
    assert match.play("stay", "none", "stay").asked == {2: "move"}


@pytest.mark.parametrize(("round", "allowed"), [(1, False), (3, False), (4, True)])
def test_without_a_tour_table_a_last_city_is_safe_in_the_first_three_rounds(round, allowed):
    assert ("bergen" in table("accra", "bergen", round=round).choices(0)) == allowed


def test_a_band_with_two_cities_can_be_attacked_in_round_one():
    assert "bergen" in table("accra", "bergen dublin", round=1).choices(0)


def test_a_conquest_has_no_safe_rounds():
    assert "bergen" in table("accra", "bergen", round=1, ending="conquest").choices(0)


@pytest.mark.parametrize("round", [1, 60])
@pytest.mark.parametrize(
    ("rival", "ending", "allowed"),
    [
        ("bergen", "tour", False),
        ("bergen dublin", "tour", False),
        ("bergen dublin eilat", "tour", True),
        ("bergen", "conquest", True),
    ],
)
def test_on_our_maps_a_band_with_two_cities_is_safe_all_tour(round, rival, ending, allowed):
    match = table("accra", rival, round=round, rounds=60, ending=ending, safety=BOX.safety)
    assert ("bergen" in match.choices(0)) == allowed
    assert ("bergen" in [city.id for city in match.view(0).destinations("accra")]) == allowed
    assert ("can't attack Bergen" in match.prompts[0].help) != allowed


def test_neither_an_encore_nor_an_express_order_takes_a_band_below_its_safe_cities():
    bands = ("accra", "bergen cusco eilat", "dublin")
    match = table(*bands, hands=["encore"], safety=BOX.safety).play("encore", "bergen", WIN)
    assert match.city("bergen") == (0, 1)
    assert "encore" not in match.asked.values()

    match = table(*bands, pace="express", safety=BOX.safety).play("bergen stay eilat", WIN)
    assert "Cleo stayed in Dublin." in match.told(None)


def test_a_band_hemmed_in_by_safe_cities_with_an_empty_hand_stays_unasked():
    match = table("eilat", "accra", "bergen", "hanoi", round=1).play("stay")
    assert "Bo stayed in Accra." in match.told(None)
    assert match.asked == {2: "move"}


@pytest.mark.parametrize("before", [["hanoi"], ["bergen"], ["bergen", TIE]], ids=" ".join)
def test_no_card_is_sure_to_beat_or_match_a_silent_band(before):
    def defaults(seed):
        match = table("accra", "bergen dublin", "fez")
        for match.seed, turn in zip([0] * (len(before) - 1) + [seed], before, strict=True):
            match.play(turn)
        return match.prompts[0].default, match.prompts[1].default

    # All nine pairs occur: neither an earlier throw nor one's own default tells of the other's.
    assert len({defaults(seed) for seed in range(60)}) == 9


def test_a_defender_is_told_that_its_own_heckler_wins_the_tie():
    prompts = battle(hands=["", "heckler!"]).prompts
    assert prompts[1].help.endswith("a tie goes to you.")
    assert prompts[0].help.endswith("a tie is thrown again.")
