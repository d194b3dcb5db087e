import pytest

from backline_games.catalog import load_plugins
from tests.harness.packages import install

GROUP = "backline.test"


@pytest.fixture
def add(tmp_path, monkeypatch):
    def add(name, source):
        install(tmp_path, name, source, {GROUP: f"entry = {name}:GAME"})
        monkeypatch.syspath_prepend(tmp_path)

    return add


def load():
    return load_plugins(GROUP, lambda name, game: game["id"], built_in={"ours"})


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("raising", "raise RuntimeError('two\\nlines')", "RuntimeError: two lines"),
        ("exiting", "raise SystemExit(3)", "SystemExit: 3"),
        ("lacking", "", "has no attribute 'GAME'"),
        ("invalid", "GAME = {}", "KeyError: 'id'"),
        ("usurping", "GAME = {'id': 'ours'}", "duplicates the built-in game 'ours'"),
    ],
)
def test_a_bad_plugin_is_named_in_one_line_and_the_others_load(add, name, source, cause):
    add(f"{name}_plugin", source)
    add("sound_plugin", "GAME = {'id': 'sound'}")

    loaded, (fault,) = load()

    assert loaded == {"sound": {"id": "sound"}}
    assert f"'entry = {name}_plugin:GAME' of {name}_plugin is left out" in fault
    assert fault.endswith(cause)


def test_two_plugins_with_one_id_are_both_named_and_neither_loads(add):
    add("first_twin", "GAME = {'id': 'twin'}")
    add("second_twin", "GAME = {'id': 'twin'}")

    loaded, (first, second) = load()

    assert loaded == {}
    assert "of first_twin is left out: 'twin' is a duplicate" in first
    assert "of second_twin is left out: 'twin' is a duplicate" in second
