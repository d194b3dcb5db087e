"""What the linters can't see, such as calls made through a `Host`."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = sorted(ROOT.glob("*/backline_*/**/*.py"))
STORES = ["/store/", "/store.py", "/upgrade.py"]


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        (r"redis\.(?!start|stop|url|[A-Z])\w+\(|\btx\.add\(", STORES),
        (r"keys\.PREFIX|[\"']backline:", STORES),
        (r"\b(read_match|read_matches|save_match)\(", ["core/service.py", "core/store/"]),
        (r"\b(change_match|add_match|people\.change)\(", ["backline_matches/", "backline_worker/"]),
        (r"play\.rules\.moves import .*make_|moves\.make_", ["/actions.py", "/simulation.py"]),
    ],
    ids=["redis-commands", "redis-keys", "raw-matches", "changes", "moves"],
)
def test_each_kind_of_call_stays_in_its_place(pattern, allowed):
    found = [
        str(path.relative_to(ROOT)) for path in SOURCES if re.search(pattern, path.read_text())
    ]

    assert found
    assert [path for path in found if not any(part in path for part in allowed)] == []


def test_routes_pages_and_commands_reach_the_store_only_through_services():
    reach = re.compile(
        r"backline_matches[\w.]*(\.| import )store|host(\(\))?\.(redis|writer|people|lanes|limits)"
    )
    outer = [path for path in SOURCES if path.parent.name in ("api", "pages", "commands")]

    assert outer
    assert [path.name for path in outer if reach.search(path.read_text())] == []


def test_no_pattern_has_a_possessive_group():
    """Python matches them wrongly before 3.11.5, and Debian 12 has 3.11.2. Use an atomic group."""
    possessive = re.compile(r"(?<![\\(])\)([*+?]|\{[0-9,]+\})\+")

    assert possessive.search("(?:ab?c)*+")
    assert [path.name for path in SOURCES if possessive.search(path.read_text())] == []
