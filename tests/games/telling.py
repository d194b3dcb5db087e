"""The story of some turns at a test table."""

from backline_games.game import hears
from backline_games.story import OwnAnswer, Teller
from backline_games.testing.matches import NAMES

BY_ORDER = "played by your order"


def story(game, table, reader, *turns, how=""):
    """Play the turns, with `how` for each of the reader's answers. Their own passages get a `*`."""
    heard = []
    for turn in turns:
        given = turn.split() if isinstance(turn, str) else [turn[seat] for seat in sorted(turn)]
        if choice := dict(zip(sorted(table.prompts), given, strict=True)).get(reader):
            heard.append(OwnAnswer(choice, how))
        table.events = []
        heard += [each.fact for each in table.play(turn).events if hears(each.audience, reader)]
    teller = Teller(heard, NAMES, reader)
    game.story(teller, table.view(reader))
    return ["*" * each.yours + each.text for each in teller.passages]
