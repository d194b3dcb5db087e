"""The cards and maps of 0.2.0, for whatever was written against their names and values."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "compat" / "content"


def released_content(game_id):
    return (_FOLDER / f"{game_id}-1.toml").read_text(encoding="utf-8")
