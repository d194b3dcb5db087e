import json

import pytest

from backline_matches.logs import service as logs
from tests.harness.operating import api
from tests.harness.scenes import say
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.world import BEN, clients


@pytest.fixture
def match(world):
    match = world.create([BEN | {"band": "The Slurs"}, *clients(2)])
    say(world.host, match.id, 0, "Boo")
    match.act(1, "report", "1")
    return match


def test_the_operator_follows_a_report_to_its_line_and_hides_it(world, backline, match):
    assert "1 open report. Run: backline talk reports" in backline(world, "status").output
    assert api(world, "GET", "status").json["open_reports"] == 1
    listed = backline(world, "talk", "reports").output
    assert f"{match.id} line 1\n  Ben <ben@example.org>: Boo" in listed
    assert "[reported] Ben: Boo" in backline(world, "talk", "show", match.id.upper()).output
    assert "add --yes" in backline(world, "talk", "hide", match.id, 1).stderr
    assert "Boo" in json.dumps(match.events())

    assert backline(world, "talk", "hide", match.id, 1, "--yes").exit_code == 0

    assert "Boo" not in json.dumps(match.events())
    assert json.loads(backline(world, "talk", "reports", "--json").output) == []
    assert [line.action for line in logs.recent_actions(world.host)] == ["hide-talk"]


def test_a_name_is_reset_by_number_or_name_in_a_match_or_a_season(world, backline, match):
    season = start_season(world, [BEN, *people_of_a_club(2)], invite=True)

    for arguments in ((match.id, "band", "ben"), (match.id, "name", 2), (season.id, "name", "Ben")):
        assert backline(world, "talk", "reset", *arguments, "--yes").exit_code == 0

    seats = [(seat["name"], seat["band"]) for seat in match.read()["seats"]]
    assert seats == [("Ben", None), ("Client 0", None), ("Player 3", None)]
    assert season.stored().members[0].name == "Player 1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show nonsense", "No match has this id"),
        ("reset nonsense title -y", "No match has this id"),
        ("hide {} 9 -y", "has no line 9"),
        ("dismiss {} 9", "No such report"),
        ("reset {} name Zed -y", "0 Ben, 1 Client 0"),
        ("reset {} title -y", "No title was given"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(world, backline, match, arguments, cause):
    result = backline(world, "talk", *arguments.format(match.id).split())

    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert cause in result.stderr
