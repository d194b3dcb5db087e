import io
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor

from backline_art import theme
from backline_art.lettering import SCALE
from backline_art.registry import draw_picture, draw_table
from backline_art.rock_star_legend import labels, picture
from backline_art.rock_star_legend.geometry import WIDTH, Box
from backline_art.rock_star_legend.layout import lay_out
from backline_art.rock_star_legend.markers import REACH_RADIUS, Marker
from backline_art.rock_star_legend.sprites import paste_marker
from backline_games.rock_star_legend import GAME
from backline_games.testing.matches import NAMES, play
from tests.art import worlds

BUILT_IN = {"small": 2, "medium": 4, "large": 6}
CUSTOM = worlds.custom()

each_built_in = pytest.mark.parametrize("name", BUILT_IN)
each_map = pytest.mark.parametrize("name", [*BUILT_IN, *CUSTOM])


@cache
def state_of(name):
    return worlds.mid_match(BUILT_IN.get(name, 4), CUSTOM.get(name))


def view_of(name):
    return GAME.view(state_of(name), state_of(name).mover)


def pixels(view):
    return Image.open(io.BytesIO(draw_picture(GAME.id, view, NAMES).png)).convert("RGB")


def gap(box, point):
    x, y = point
    return math.hypot(max(box.left - x, x - box.right, 0), max(box.top - y, y - box.bottom, 0))


def assert_nothing_overlaps(layout):
    for site in layout.sites:
        box = site.label.box
        assert 0 <= box.left < box.right <= WIDTH
        assert 0 <= box.top < box.bottom <= layout.height
        assert all(gap(box, other.at) >= 10 for other in layout.sites)
        assert all(gap(box, gate.at) >= 6 for gate in layout.gates)
        for words in (site.label.name, site.label.genre):
            left, top, right, bottom = (
                edge / 10 for edge in theme.font(10 * words.size).getbbox(words.text, anchor="ls")
            )
            (x, y), room = words.at, box.grown(1.5)
            assert room.left <= x + left < x + right <= room.right
            assert room.top <= y + top < y + bottom <= room.bottom
    for one, other in combinations(layout.sites, 2):
        assert not one.label.box.overlaps(other.label.box)
        assert math.dist(one.at, other.at) >= 2 * REACH_RADIUS


def test_boxes_overlap_only_if_they_share_some_area():
    box = Box(0, 0, 10, 10)
    assert box.overlaps(Box(9, 9, 20, 20))
    assert box.overlaps(Box(4, -5, 6, 15))
    assert not box.overlaps(Box(10, 0, 20, 10))


@each_map
def test_no_label_overlaps_another_or_a_city_or_the_edge(name):
    assert_nothing_overlaps(lay_out(view_of(name).cities))


@pytest.mark.parametrize("count", range(6, 49, 6))
def test_nor_on_maps_scattered_at_random(count):
    for region in ({}, {"lats": (35, 60), "lons": (-10, 30), "name": "Saint Somewhere {}"}):
        content = worlds.typed(worlds.scattered(count, count, **region))
        assert_nothing_overlaps(lay_out(next(play(GAME, 2, 1, content=content)).state.cities))


def test_a_map_too_crowded_to_label_becomes_a_diagram(monkeypatch):
    monkeypatch.setattr(labels, "place_labels", lambda *_: None)
    cities = view_of("most-of-everything").cities
    layout = lay_out(tuple(replace(city, name=f"M{city.name}") for city in cities))
    assert not layout.coasts
    assert_nothing_overlaps(layout)


@each_built_in
def test_built_in_cities_are_labelled_in_full_and_nearest_their_own_label(name):
    cities = view_of(name).cities
    sites = lay_out(cities).sites
    for city, site in zip(cities, sites, strict=True):
        assert (site.label.name.text, site.label.genre.text) == (city.name, city.genre.title())
        assert site.label.name.size >= 13
        assert min(sites, key=lambda other: gap(site.label.box, other.at)) is site


@each_map
def test_every_link_is_drawn_once_from_its_cities(name):
    cities = view_of(name).cities
    links, sites = lay_out(cities).links, worlds.sites(cities)
    assert sorted(sorted(link.ends) for link in links) == sorted(
        [city.id, other] for city in cities for other in city.links if city.id < other
    )
    for link in links:
        tips = [tip for line in link.lines for tip in (line[0], line[-1])]
        assert all(min(math.dist(sites[end].at, tip) for tip in tips) < 0.01 for end in link.ends)


@each_built_in
def test_no_link_seems_to_call_at_a_city_on_its_way(name):
    cities = view_of(name).cities
    sites = worlds.sites(cities)
    for link in lay_out(cities).links:
        on_the_way = [
            (x + (to_x - x) * step / 40, y + (to_y - y) * step / 40)
            for line in link.lines
            for (x, y), (to_x, to_y) in pairwise(line)
            for step in range(40)
        ]
        for city in sites.keys() - link.ends:
            assert min(math.dist(sites[city].at, point) for point in on_the_way) > REACH_RADIUS


def test_a_link_across_the_pacific_leaves_and_returns_by_gates_with_one_letter():
    layout = lay_out(view_of("small").cities)
    (link,) = (link for link in layout.links if set(link.ends) == {"los-angeles", "tokyo"})
    west, east = (next(g for g in layout.gates if g.at == line[-1]) for line in link.lines)
    assert west.at[0] < 10 < WIDTH - 10 < east.at[0]
    assert [gate for gate in layout.gates if gate.letter == west.letter] == [west, east]


@pytest.mark.parametrize(
    ("name", "west", "east"), [("europe", "a-coruna", "istanbul"), ("pacific", "tokyo", "papeete")]
)
def test_a_map_of_one_region_fills_the_picture_even_across_the_date_line(name, west, east):
    cities = view_of(name).cities
    sites = worlds.sites(cities)
    assert sites[east].at[0] - sites[west].at[0] > 0.7 * WIDTH
    assert not lay_out(cities).gates


def test_land_lies_under_inland_cities_and_sea_between_continents():
    view = view_of("small")
    sites, image = worlds.sites(view.cities), pixels(view)

    def commonest(x, y):
        area = image.crop([round(SCALE * edge) for edge in (x - 14, y - 14, x + 14, y + 14)])
        ground = [ImageColor.getrgb(colour) for colour in (theme.LAND, theme.SEA)]
        return max(each for each in area.getcolors() if each[1] in ground)[1]

    assert commonest(*sites["delhi"].at) == ImageColor.getrgb(theme.LAND)
    assert commonest(sites["delhi"].at[0], sites["sydney"].at[1]) == ImageColor.getrgb(theme.SEA)


@each_map
def test_the_picture_is_a_png_under_60_kb_and_the_page_stays_light(name):
    view = view_of(name)
    everywhere = replace(view, reachable=tuple(city.id for city in view.cities))
    for each in (view, everywhere):
        drawn = draw_picture(GAME.id, each, NAMES)
        image = Image.open(io.BytesIO(drawn.png))
        assert (image.format, image.size) == ("PNG", (drawn.width, drawn.height))
        assert len(drawn.png) < 60_000
        assert drawn.width == SCALE * WIDTH or name in CUSTOM
    assert len(draw_table(GAME.id, everywhere, NAMES[: len(view.bands)]).html.encode()) < 80_000


def test_every_marker_looks_different_without_colour():
    kinds = [Marker(), Marker(contested=True)] + [
        Marker(seat, fans, band) for seat in range(6) for fans in (1, 2) for band in (False, True)
    ]
    inked = []
    for marker in kinds:
        image = Image.new("RGB", (40 * SCALE, 40 * SCALE), theme.LAND)
        paste_marker(image, (20, 20), marker)
        inked.append(image.convert("L").point(lambda level: 255 * (level < 110)))
    for one, other in combinations(inked, 2):
        assert ImageChops.difference(one, other).histogram()[255] >= 10


def test_readers_share_one_drawing_and_differ_only_where_they_can_go():
    state = state_of("large")
    picture._for_reader.cache_clear()
    picture._shared.cache_clear()
    public = pixels(GAME.view(state, None))
    for seat in GAME.playing(state):
        view = GAME.view(state, seat)
        difference = ImageChops.difference(public, pixels(view))
        for city in view.reachable:
            x, y = worlds.sites(view.cities)[city].at
            area = [round(SCALE * edge) for edge in Box(x, y, x, y).grown(REACH_RADIUS + 1)]
            assert difference.crop(area).getbbox()
            difference.paste(0, area)
        assert difference.getbbox() is None
    assert picture._shared.cache_info().misses == 1


def test_threads_draw_the_same_pictures_as_one_alone():
    views = [GAME.view(state_of(name), seat) for name in BUILT_IN for seat in range(2)]
    alone = [draw_picture(GAME.id, view, NAMES) for view in views]
    for layer in (picture._for_reader, picture._shared, picture._empty_map):
        layer.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda view: draw_picture(GAME.id, view, NAMES), views)) == alone


def test_the_alt_text_says_where_each_band_is_and_where_the_reader_can_go():
    view = view_of("small")
    alt = draw_picture(GAME.id, view, NAMES).alt
    assert f"{NAMES[view.seat]} is in {view.city(view.band.city).name}" in alt
    assert all(view.city(city).name in alt.partition("You can go to")[2] for city in view.reachable)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Łódź", "Łódź"),
        ("Sa\u0303o Paulo", "São Paulo"),
        ("Hà Nội", "Hà Nội"),
        ("東京 Tokyo", "Tokyo"),
    ],
)
def test_accented_latin_is_drawn_and_other_scripts_are_left_out(typed, drawn):
    assert theme.drawable(typed) == drawn


def test_the_font_has_every_letter_that_is_called_drawable():
    letters = theme.drawable("".join(map(chr, range(0x2200)))).replace(" ", "")
    assert len(letters) > 400
    assert [letter for letter in letters if not theme.font(20).getmask(letter).getbbox()] == []


def test_a_game_with_no_board_has_no_picture():
    assert draw_picture("goofspiel", object(), NAMES) is None
