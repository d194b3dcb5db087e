import re
from dataclasses import replace
from functools import cache

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_art.registry import draw_table
from backline_games import rock_star_legend, rockband_manager
from backline_games.rock_star_legend.content import MAX_CITIES
from tests.art import worlds
from tests.art.matches import LEGEND, MANAGER, SET_UPS, asset, match
from tests.games.rockband_manager.table import in_career

LEFT_TO_THE_PAGE = {"none", "discard", "keep"}
HOSTILE = '<marquee>Motörhead & "Co"</marquee>'

each_set_up = pytest.mark.parametrize("set_up", SET_UPS)


@cache
def tables(set_up):
    """Every reader's prompt and table at each kind of turn, with the default selected."""
    played, drawn = match(set_up), []
    names = [f"{HOSTILE}{seat}" for seat in range(played.seats)]
    for turn in played.sample(3):
        prompts = played.game.prompts(turn.state, names)
        for reader in played.readers:
            prompt = prompts.get(reader)
            table = draw_table(
                played.game.id,
                played.game.view(turn.state, reader),
                names,
                bands=[f"The {HOSTILE}", None],
                prompt=prompt,
                selected=prompt and prompt.default,
            )
            drawn.append((prompt, table, LexborHTMLParser(table.html)))
    return drawn


def asking(set_up, kind):
    """Each time that a kind of question is put: the view, the prompt and the page."""
    played = match(set_up)
    asked = [
        (played.game.view(turn.state, seat), prompt)
        for turn in played.turns
        for seat, prompt in turn.prompts.items()
        if prompt.kind == kind
    ]
    assert asked
    for view, prompt in asked[:12]:
        html = draw_table(played.game.id, view, played.names, prompt=prompt).html
        yield view, prompt, LexborHTMLParser(html)


def test_the_matches_drawn_put_every_kind_of_question():
    kinds = {prompt.kind for set_up in SET_UPS for prompt, _, _ in tables(set_up) if prompt}
    assert kinds == {*rockband_manager.state.Decision, *rock_star_legend.state.Decision}


@each_set_up
def test_each_offered_choice_is_placed_once_and_nothing_else_is(set_up):
    for prompt, table, page in tables(set_up):
        offered = {choice.id for choice in prompt.choices} if prompt else set()
        values = re.findall(r'<input type="radio" name="choice" value="([^"]+)"', table.html)
        assert sorted(values) == sorted(table.placed) == sorted(offered - LEFT_TO_THE_PAGE)
        assert len(page.css("input")) == len(values)


@each_set_up
def test_a_radio_is_named_by_its_choice_and_checked_only_if_selected(set_up):
    for prompt, _, page in tables(set_up):
        for radio in page.css("input"):
            choice = prompt.choice(radio.attributes["value"])
            assert radio.parent.tag == "label"
            assert radio.next.text() == choice.label
            assert ("checked" in radio.attributes) == (choice.id == prompt.default)


@each_set_up
def test_every_player_and_band_is_named_as_typed(set_up):
    for _, _, page in tables(set_up):
        shown = {node.text() for node in page.css("bdi")}
        assert shown == {f"The {HOSTILE}", *(f"{HOSTILE}{n}" for n in range(match(set_up).seats))}
        assert not page.css("marquee")


@each_set_up
def test_a_table_needs_nothing_that_a_strict_content_policy_forbids(set_up):
    for _, table, page in tables(set_up):
        assert not page.css("[style], style, script")
        assert all(map(asset, table.stylesheets))


@each_set_up
def test_a_table_with_every_asset_leaves_room_in_a_150_kb_page(set_up):
    heaviest = max((table for _, table, _ in tables(set_up)), key=lambda table: len(table.html))
    assets = ["theme.css", "poster.woff2", "icon.svg", "tick.svg"]
    paths = [*(f"/art/{name}" for name in assets), *heaviest.stylesheets]
    weight = len(heaviest.html.encode()) + sum(len(asset(path)) for path in paths)
    assert weight < 90_000


def test_custom_card_and_city_names_stay_text():
    name = "<i>A & 'B'</i>"
    state = worlds.mid_match(3)
    view = LEGEND.view(state, state.mover)
    cities = tuple(replace(city, name=name) for city in view.cities)
    on_tour = draw_table(LEGEND.id, replace(view, cities=cities), "ABC").html

    view, _, _ = next(asking("manager-3", "select-card"))
    spot = view.rows[0].spots[0]
    row = replace(view.rows[0], spots=(replace(spot, card=replace(spot.card, name=name)),))
    in_career = draw_table(MANAGER.id, replace(view, rows=(row,)), "ABC").html

    for html in (on_tour, in_career):
        assert "<i>A" not in html
        assert name in LexborHTMLParser(html).text()


def test_a_placement_sits_on_its_card_and_the_card_itself_sends_the_weakest_who_reaches():
    for view, prompt, page in asking("manager-3", "select-card"):
        totals = {each.instrument: each.total for each in view.bands[view.own.seat].rockstars}
        for spot, card in zip(view.spots(), page.css(".market li"), strict=True):
            sent = [prompt.choice(radio.attributes["value"]).details for radio in card.css("input")]
            assert card.css_first(".title").text() == spot.card.name
            assert {each.spot for each in sent} <= {spot.id}
            if sent:
                (weakest,) = card.css(".weakest input")
                instrument = prompt.choice(weakest.attributes["value"]).details.instrument
                assert totals[instrument] == min(totals[each.instrument] for each in sent)


def test_a_city_on_the_map_is_a_label_for_the_move_to_it():
    for view, prompt, page in asking("legend-6", "move"):
        sites = worlds.sites(view.cities)
        for radio in page.css("input"):
            x, y = sites[prompt.choice(radio.attributes["value"]).details.city].at
            area = page.css(f'.map label[for="{radio.id}"]')[-1].parent.attributes
            assert float(area["x"]) + float(area["width"]) / 2 == pytest.approx(x, abs=0.1)
            assert float(area["y"]) + float(area["height"]) / 2 == pytest.approx(y, abs=0.1)


def test_the_stylesheet_can_show_any_city_as_chosen():
    css = asset("/art/games/rock-star-legend.css").decode()
    assert all(f":has(#go-{n}:checked) .go-{n}" in css for n in range(MAX_CITIES))


def test_a_game_with_no_art_has_an_empty_table():
    table = draw_table("chess", object(), ["Ada"])
    assert (table.html, table.placed, table.stylesheets) == ("", frozenset(), ())


def test_a_picked_card_shows_the_instrument_that_was_sent_and_not_a_guitar():
    view = in_career().play("drums-a1").view(None)
    page = LexborHTMLParser(draw_table(MANAGER.id, view, ["Ada", "Bo", "Cleo"]).html)
    assert "#i-drums" in page.css_first(".market .badge").html
