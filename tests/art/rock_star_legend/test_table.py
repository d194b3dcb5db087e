from selectolax.lexbor import LexborHTMLParser

from backline_art.registry import draw_picture, draw_table
from backline_games.orders import Given
from backline_games.rock_star_legend import GAME
from backline_games.testing.matches import NAMES
from tests.games.rock_star_legend.table import table


def drawn(match, seat=0):
    names, prompt = NAMES[: len(match.state.bands)], match.prompts.get(seat)
    return LexborHTMLParser(draw_table(GAME.id, match.view(seat), names, prompt=prompt).html)


def test_either_copy_of_a_power_up_ticks_the_same_choice():
    page = drawn(table("accra", "cusco", "fez", hands=["radio-hit heckler radio-hit"]))

    original, copy, _ = page.css(".hand label.tap")

    radio = original.css_first("input").attributes
    assert (radio["value"], radio["id"]) == ("radio-hit", copy.attributes["for"])


def test_a_city_that_bad_press_has_cut_is_not_said_to_win_ties():
    def bergen(power_up):
        match = table("accra", "bergen*2 cusco", "fez", hands=["bad-press"]).play(power_up)
        return drawn(match).css_first(".move.battle > [aria-hidden]").text()

    assert ("wins ties" in bergen("none"), "ties" in bergen("bad-press-bergen")) == (True, False)


def test_during_a_rival_s_express_concert_the_table_shows_my_order_and_who_is_still_to_play():
    match = table("accra", "cusco", "fez", pace="express").play("bergen dublin stay")

    text = " ".join(drawn(match, seat=1).text().split())

    assert "Your order: Go to Dublin" in text
    assert f"Still to play: {', '.join(NAMES[:3])}." in text


def test_the_picture_s_key_holds_a_name_in_any_script():
    view = table("accra*2", "cusco", "fez").view(0)

    assert draw_picture(GAME.id, view, ["王小明", "ليلى", "Bo"]).key == (
        "王小明: 2",
        "ليلى: 1",
        "Bo: 1",
    )


def test_nothing_stands_between_the_cities_of_a_question_ahead_and_putting_it_off():
    view, names = table("accra", "cusco", "fez").view(1), NAMES[:3]
    where = next(GAME.orders.ahead(view, Given())).ask(view, names).prompt

    html = draw_table(GAME.id, view, names, prompt=where, field="ahead").after_choices("Later")

    assert html.rindex('name="ahead"') < html.index("Later") < html.index("Standings")
