import pytest
from click.testing import _NamedTextIOWrapper as Stdin

from backline_matches import upgrade
from tests.harness.client import bearer
from tests.harness.operating import api, members
from tests.harness.world import ADA, BEN, BOT


@pytest.mark.parametrize(
    "command",
    [
        *(f"player {verb} eve@example.org" for verb in ("show", "ban", "unban", "mail-on")),
        "player erase eve@example.org --yes",
        "player set-address eve@example.org eva@example.org",
        "player show not\x1b[2Jan-address",
        "matches --player eve@example.org",
        "matches --game chess",
        "matches --cursor next",
        "matches delete * --yes",
        f"matches delete {'a' * 20} --yes",
        "mail-log --to eve@example.org",
        f"mail-log --match {'a' * 20}",
    ],
)
def test_what_is_unknown_gets_one_line_and_changes_nothing(world, backline, command):
    upgrade.run(world.host)
    before = members(world.host.redis)

    result = backline(world, *command.split(), color=True)

    assert (result.exit_code, result.stdout, members(world.host.redis)) == (1, "", before)
    assert result.stderr.removesuffix("\n").isprintable()


@pytest.mark.parametrize("command", ["matches delete {}", "player erase ada@example.org"])
def test_destroying_asks_on_a_terminal_and_needs_yes_without(world, backline, monkeypatch, command):
    arguments = command.format(world.create([ADA, BOT, BOT]).id).split()
    before = world.stored()

    piped = backline(world, *arguments, input="y\n")
    monkeypatch.setattr(Stdin, "isatty", lambda self: True, raising=False)
    declined = backline(world, *arguments, input="\n")

    assert (piped.exit_code, declined.exit_code, world.stored()) == (1, 1, before)
    assert "add --yes" in piped.stderr
    assert backline(world, *arguments, input="y\n").exit_code == 0
    assert world.stored() != before


def test_status_names_a_failing_seat_and_the_command_that_shows_more(world, backline):
    world.smtp.reply_with = {BEN["email"]: "550 5.1.1 No such user"}
    match = world.create([ADA, BEN, BOT], invite=True)
    world.host.heartbeats.api_alive(world.now)

    shown = backline(world, "status").output

    assert f"Ben <ben@example.org>, seat 1 of match {match.id}" in shown
    assert "550 5.1.1 No such user" in shown
    assert shown.endswith("Run: backline mail-log --to ben@example.org\n")
    (seat,) = api(world, "GET", "status").json["failing_seats"]
    assert (seat["match"], seat["seat"], seat["email"]) == (match.id, 1, BEN["email"])
    backline(world, "player", "set-address", BEN["email"], "benjamin@example.org")
    world.work()
    assert backline(world, "status").output.endswith("All is well.\n")


def test_only_the_operators_key_opens_the_routes_and_its_controls_are_logged(world, backline, spec):
    match = world.create([ADA, BOT, BOT])
    for path, methods in spec["paths"].items():
        for method in methods.keys() & {"get", "post", "delete"} if "/operator/" in path else ():
            url, headers = path.format(match_id=match.id), bearer(match.organiser_token)
            assert world.http.open(url, method=method, headers=headers).status_code == 401

    match.organise("pause")
    world.http.post(f"{match.path}/end", headers=bearer(world.host.settings.operator_key))

    shown = backline(world, "action-log").output
    assert shown == f"2030-01-07 12:00:00Z  organising.end  {match.id}\n"
