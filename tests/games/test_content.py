"""Whatever is in a content file, reading it ends quickly, with content or with short faults."""

import pytest

from backline_games.catalog import GAMES
from backline_games.content import ContentError


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("game = 0x" + "f" * 5000, "game is a very large number, but must be"),
        ("game = [0x" + "f" * 5000 + "]", "game is a list, but must be"),
        ("game" + ".a" * 20 + " = 1", "game is a table, but must be"),
        ("\ngame" + ".a" * 2000 + " = 1", "line 2 nests too deeply"),
        ("[game" + """ . "a" . 'b'""" * 1000 + "]", "line 1 nests too deeply"),
        ('game = "chess"', "the file is for the game 'chess', not 'rock"),
        ("game = " + "[" * 5000, "nests too deeply"),
        ('game = "GAME"\n' + "k" * 5000 + " = 1", "unknown key 'kkk"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_an_outlandish_file_gets_a_short_fault(game, line, fault):
    with pytest.raises(ContentError) as raised:
        game.read_content(line.replace("GAME", game.id))
    assert fault in raised.value.faults[0]
    assert len(raised.value.faults[0]) < 200


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_dots_in_a_comment_or_a_name_are_no_nesting(game):
    text = f"# {'.' * 80} {'. ' * 40}\n{game.content_text}"
    assert game.read_content(text.replace("Dot Matrix", "A." * 14).replace("Lagos", "A." * 14))
