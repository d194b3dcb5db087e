"""The session in the docs, the example bot and `backline play`, each over real HTTP."""

import os
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from backline_cli.main import main
from backline_matches.core.service import change_match
from backline_matches.people.service import keys, pairing
from tests.harness.client import OPERATOR_KEY, ApiMatch
from tests.harness.processes import command, eventually
from tests.harness.world import ADA, BEN, BOT, clients

ROOT = Path(__file__).parents[2]


def create(world, seats, game="rock-star-legend", **more):
    return ApiMatch(world.http, world.post_match(seats, game, **more).json, None)


def credentials(match, number=0):
    seat = match.seats[number]
    return {"BACKLINE_TOKEN": seat["token"], "BACKLINE_SIGNING_KEY": seat["signing_key"]}


def run(arguments, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, **variables}
    return subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True)


def play(world, match, typed, *arguments, **variables):
    url = world.host.urls.table(match.id)
    return CliRunner().invoke(
        main,
        ["play", url, *map(str, arguments)],
        input="".join(f"{line}\n" for line in typed),
        env={"COLUMNS": "200"} | credentials(match) | variables,
        catch_exceptions=False,
    )


def test_the_session_in_the_docs_runs_as_written(served, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.S)
    script = ["bash", "-euo", "pipefail", "-c", "".join(blocks)]

    done = run(script, tmp_path, SERVER=served.host.settings.base_url, KEY=OPERATOR_KEY)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "Signature Verified Successfully" in done.stdout
    assert "of Rock Star Legend holds." in done.stdout
    assert "was played" in done.stdout


def test_the_example_bot_plays_a_whole_match(served, tmp_path):
    match = create(served, [*clients(1), BOT, BOT], "rockband-manager", options={"pace": "express"})
    bot = [sys.executable, "-I", "-S", ROOT / "examples" / "bot.py", served.host.settings.base_url]

    done = run([*bot, match.id], tmp_path, **credentials(match))
    lost = run([*bot, "a" * 20], tmp_path, **credentials(match))

    assert (done.stdout.split()[0], match.read()["status"]) == ("finished", "finished")
    assert match.get("/receipts", 0).json["receipts"]
    assert (lost.returncode, lost.stderr.startswith("No match has this id")) == (1, True)


def test_a_match_is_joined_and_played_to_its_end_in_the_terminal(served, tmp_path):
    match = create(served, [{"name": "Ada", "joins": True}, BOT], options={"rounds": 2})
    receipts = tmp_path / "receipts.txt"
    typed = ["my own dice", "nonsense", "SAY [bold]Hello[/bold]", "table", *["1"] * 40]

    result = play(served, match, typed, "--receipts", receipts)

    assert (result.exit_code, match.read()["status"]) == (0, "finished")
    for shown in ("Type a choice's number", "Ada says: “[bold]Hello[/bold]”", "Final score"):
        assert shown in result.output
    kept = [each["receipt"] for each in match.get("/receipts", 0).json["receipts"]]
    assert receipts.read_text().split() == kept
    assert match.get("/export").json["seats"][0]["entropy"] == "my own dice"


def test_the_terminal_takes_a_plan_while_it_waits_for_others(served):
    match = create(served, clients(3))
    seat = next(seat for seat in range(3) if seat not in match.read()["waiting_for"])
    slot = match.plan(seat)["slots"][-1]
    pick = slot["picks"][0]["id"]
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"plan nothing x\nplan {slot['id']} {pick}\nplan\nquit\n".encode())

    done = subprocess.run(
        command("play", served.host.urls.table(match.id)),
        stdin=terminal,
        env=credentials(match, seat),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )

    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0, done.stderr
    for shown in ("Waiting for Client", "That can't be planned now", f"planned: {pick}"):
        assert shown in done.stdout
    assert match.plan(seat)["entries"] == [{"slot": slot["id"], "picks": [pick]}]


def test_the_terminal_pairs_once_and_goes_through_all_that_waits(served, tmp_path, monkeypatch):
    host, approve = served.host, pairing.begin

    def approved(*arguments):
        device = approve(*arguments)
        request = pairing.look_up(host, ADA["email"], device.user_code, "")
        pairing.answer(host, ADA["email"], request.approval, approves=True)
        return device

    def play_all(*typed):
        environment = {"XDG_CONFIG_HOME": str(tmp_path), "HOME": str(tmp_path), "COLUMNS": "200"}
        lines, arguments = "".join(f"{line}\n" for line in typed), ["play", host.urls.base + "/"]
        result = CliRunner().invoke(main, arguments, lines, environment, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    monkeypatch.setattr(pairing, "begin", approved)
    monkeypatch.setattr(pairing, "POLL_SECONDS", 0)
    invited = create(served, [ADA, BEN], invite=True)
    assert "To pair, open" in play_all("skip")
    (kept,) = tmp_path.rglob("http*")
    assert kept.stat().st_mode & 0o777 == 0o600
    assert "To pair" not in play_all("decline")
    assert invited.read()["seats"][0]["standing"] == "declined"

    keys.revoke_api_key(host, ADA["email"], keys.key_id(host, kept.read_text()))
    both = [create(served, [ADA, BOT], options={"rounds": 1}) for _ in range(2)]
    eventually(lambda: all(each.read()["waiting_for"] == [0] for each in both))
    change_match(host, both[0].id, lambda held: setattr(held.seats[0], "standing", "minded"))
    shown = play_all(*["1", "yes"] * 60)

    assert "A bot is minding your seat." in shown
    assert ("To pair" in shown, shown.endswith("Nothing waits for you.\n")) == (True, True)
    eventually(lambda: [each.read()["status"] for each in both] == ["finished"] * 2)


def test_the_terminal_says_what_is_wrong_with_its_credentials(served):
    match = create(served, [*clients(1), BOT])

    wrong_token = play(served, match, [], BACKLINE_TOKEN="wrong")
    wrong_key = play(served, match, ["1", "quit"], BACKLINE_SIGNING_KEY="wrong")

    assert wrong_token.output == "Error: This token is not valid for this match.\n"
    assert "The signature was not made with a key of seat 0." in wrong_key.output
