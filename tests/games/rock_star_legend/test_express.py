"""The express pace: all orders at once, carried out in rotating order."""

from tests.games.rock_star_legend.table import table

WIN = "skill creativity"


def express(*bands, **position):
    return table(*bands, pace="express", **position)


def test_all_bands_order_at_once_under_seal():
    match = express("accra", "dublin", "fez", hands=["encore"])
    assert match.asked == {0: "power-up", 1: "move", 2: "move"}
    assert all(prompt.sealed for prompt in match.prompts.values())


def test_nothing_happens_or_shows_until_every_order_is_complete():
    match = express("accra", "dublin", hands=["street-team"]).play("street-team-accra eilat")
    assert (match.asked, match.events, match.city("accra")) == ({0: "move"}, [], (0, 1))


def test_an_order_stays_secret_while_earlier_ones_are_carried_out():
    def seen_by_ada(move):
        match = express("accra", "dublin", "fez").play(f"bergen {move} stay")
        return match.view(0), match.told(0)

    assert seen_by_ada("eilat") == seen_by_ada("stay")


def test_a_different_band_goes_first_each_round():
    match = express("accra", "dublin", "fez")
    orders = [match.defaults().state.to_play for _ in range(4)]
    assert orders == [(1, 2, 0), (2, 0, 1), (0, 1, 2), (1, 2, 0)]


def test_the_neighbour_of_a_band_that_is_out_does_not_go_first_in_its_place():
    match = express("accra", "bergen", "fez", deck="").play("bergen stay stay", WIN)
    orders = [match.state.to_play, *(match.defaults().state.to_play for _ in range(3))]
    assert orders == [(2, 0), (0, 2), (2, 0), (0, 2)]


def test_the_second_band_to_reach_a_free_city_battles_for_it():
    match = express("accra", "cusco").play("bergen bergen")
    assert (match.city("bergen"), match.asked) == ((0, 1), {0: "battle", 1: "battle"})


def test_a_move_that_a_retreat_has_put_out_of_reach_becomes_a_stay():
    match = express("accra", "bergen fez", hands=["", "radio-hit"])
    match.play("bergen radio-hit", "cusco", WIN)
    assert "By the time your turn came, you could no longer go to Cusco." in match.told(1)
    assert "Bo stayed in Fez." in match.told(0)
    assert "Cusco" not in " ".join(match.told(0))
    assert match.hand(1) == "radio-hit"


def test_an_attack_on_a_city_that_has_become_safe_becomes_a_stay():
    match = express("accra", "bergen dublin", "eilat", round=2).play("bergen stay dublin", WIN)
    assert "Cleo stayed in Eilat." in match.told(None)


def test_a_power_up_whose_city_has_been_lost_is_kept_and_the_move_goes_ahead():
    match = express("accra", "eilat bergen", hands=["", "street-team"], deck="encore heckler")
    match.play("bergen street-team-bergen", "fez", WIN)
    assert (match.city("bergen"), match.stands(1)) == ((0, 1), "fez")
    assert match.hand(1) == "street-team heckler"


def test_a_card_is_armed_only_when_its_order_is_carried_out():
    match = express("accra", "eilat bergen", hands=["", "loyal-fans"])
    match.play("bergen loyal-fans", "stay", WIN)
    assert (match.city("bergen"), match.hand(1)) == ((0, 1), "loyal-fans!")


def test_the_order_of_a_band_that_is_out_lapses():
    match = express("accra", "bergen", "fez").play("bergen cusco goa", WIN)
    assert (match.city("cusco"), match.city("goa")) == ((None, 0), (2, 1))
