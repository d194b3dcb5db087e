"""Rebuild real questions from short keys, for the benchmark of typed replies.

A key is `GAME/SEATS/PACE/SEED/TURN/SEAT`, such as `rockband-manager/4/classic/1/0/2`, or
`invitation`. Turns and seats count from 0. Every seat is played by the game's `random` bot,
with the content that the sets were labelled against.
"""

from collections.abc import Mapping
from functools import cache

from backline_games.catalog import GAMES
from backline_games.dice import Dice
from backline_games.game import Prompt
from backline_matches.replies.rules import INVITATION
from tests.harness.released import released_content

NAMES = ("Ada", "Ben", "Cleo", "Dev")


def question(key: str) -> Prompt:
    """The question that a key stands for."""
    if key == "invitation":
        return INVITATION
    game_id, seats, pace, seed, turn, seat = key.split("/")
    return playthrough(game_id, int(seats), pace, seed)[int(turn)][int(seat)]


@cache
def playthrough(game_id: str, seats: int, pace: str, seed: str) -> tuple[Mapping[int, Prompt], ...]:
    """The questions of a whole match: for each turn, by seat."""
    game = GAMES[game_id]
    bot = game.bots["random"]
    options = {option.name: option.default for option in game.options} | {"pace": pace}
    content = game.read_content(released_content(game_id))
    dice = Dice(seed.encode(), "match")
    bot_dice = Dice(seed.encode(), "bots")
    state = game.start(seats, options, content, dice).state
    turns = []
    while prompts := game.prompts(state, NAMES[:seats]):
        turns.append(prompts)
        answers = {
            seat: bot(game.view(state, seat), prompts[seat], bot_dice) for seat in sorted(prompts)
        }
        state = game.resolve(state, answers, dice).state
    return tuple(turns)
