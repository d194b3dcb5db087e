"""The rules of each game, as pure functions over frozen values. Start at `game.py`."""
