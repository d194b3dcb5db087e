"""Rockband Manager's picture for mail. The map has tests of its own."""

import io
from dataclasses import replace

from PIL import Image

from backline_art.registry import draw_picture
from backline_games.testing.matches import NAMES
from tests.art.matches import MANAGER, match
from tests.games.rockband_manager.table import ADA, BO, card, concert, in_career, manager


def drawn(table, seat):
    return draw_picture(MANAGER.id, table.view(seat), NAMES[:3])


def test_the_alt_text_has_the_cards_the_picks_and_the_readers_band_and_envelopes():
    table = in_career(manager(envelopes=(2000, 9000)), a=[concert(7), card("Fans")])
    picture = drawn(table.play("bass-a1"), ADA)

    assert picture.alt.startswith("A1 Gig 7 (Concert 7), picked by Ada; A2 Fans; ")
    assert "Bass 222, bass 2/2/2 playing; " in picture.alt
    assert picture.alt.endswith("Your envelopes: $2,000 and $9,000.")
    assert picture.key == NAMES[:3]


def test_an_envelope_changes_the_picture_of_its_owner_alone():
    one, two = (in_career(manager(envelopes=(worth,))) for worth in (2000, 9000))
    alike = [drawn(one, seat).png == drawn(two, seat).png for seat in (ADA, BO, None)]
    assert alike == [False, True, True]


def test_any_name_fits_and_every_picture_is_small():
    odd = [replace(concert(99), name=name) for name in ("王小明", "W" * 40, "a b c d " * 5)]
    views = [MANAGER.view(turn.state, 5) for turn in match("manager-6").turns[::20]]
    for view in (*views, in_career(a=odd).view(ADA)):
        picture = draw_picture(MANAGER.id, view, NAMES)
        assert Image.open(io.BytesIO(picture.png)).size == (picture.width, picture.height)
        assert len(picture.png) < 60_000
