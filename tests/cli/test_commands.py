import json

import pytest
from click.testing import CliRunner

from backline_cli.local.data_dir import lock_data_dir, publish_settings
from backline_cli.main import COMMANDS, main
from backline_games.catalog import GAMES
from tests.harness.client import ApiMatch
from tests.harness.world import SECRET_KEY

KEYS = {"BACKLINE_SECRET_KEY": SECRET_KEY, "BACKLINE_OPERATOR_KEY": SECRET_KEY}


def run(*arguments, env=None):
    return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)


def test_help_lists_every_command():
    listed = run("--help").output.partition("Commands:")[2].split("\n")

    assert [line.split()[0] for line in listed if line] == list(COMMANDS)


@pytest.mark.parametrize("command", ["serve", "worker"])
@pytest.mark.parametrize("setting", KEYS)
@pytest.mark.parametrize(("value", "fault"), [(None, "is not set"), ("hunter2", "is shorter")])
def test_a_missing_or_weak_secret_stops_the_start(command, setting, value, fault):
    result = run(command, env=KEYS | {setting: value})

    assert result.exit_code == 1
    assert f"{setting} {fault}" in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("BACKLINE_REDIS_URL", "localhost:6379"),
        ("BACKLINE_SMTP_URL", "smtp://user:hunter2@localhost:port"),
        ("BACKLINE_BASE_URL", "example.org"),
        ("BACKLINE_MAIL_FROM", "Backline"),
        ("BACKLINE_MAIL_HOLD_SECONDS", "-1"),
        ("BACKLINE_RATE_LIMITS", "maybe"),
        ("BACKLINE_CREATORS", "my friends"),
        ("BACKLINE_OLD_SECRET_KEYS", "hunter2"),
    ],
)
def test_an_unusable_setting_is_named_and_not_repeated(setting, value):
    result = run("worker", env=KEYS | {setting: value})

    assert (result.exit_code, setting in result.stderr) == (1, True)
    assert "hunter2" not in result.output


@pytest.mark.parametrize("command", ["doctor", "status", "retry", "backup -", "new chess bot"])
def test_with_no_server_a_command_says_how_to_find_one(command, tmp_path):
    result = run(*command.split(), "--data", tmp_path, env=dict.fromkeys(KEYS))

    assert result.exit_code == 1
    assert f"No `backline up` is running in {tmp_path}" in result.stderr


def test_an_empty_variable_does_not_hide_the_setting_of_a_running_server(world, tmp_path):
    with lock_data_dir(tmp_path):
        publish_settings(tmp_path, world.environment)
        result = run("retry", "--data", tmp_path, env=dict.fromkeys(world.environment, ""))

    assert result.output == "No match is set aside.\n"


def test_damaged_local_settings_are_named(tmp_path):
    with lock_data_dir(tmp_path):
        (tmp_path / "settings.env").write_text("not a setting")
        result = run("status", "--data", tmp_path)

    assert (result.exit_code, "settings.env is damaged" in result.stderr) == (1, True)


def test_new_creates_a_match_with_each_kind_of_seat(world):
    seats = ['"Lovelace, Ada" <ADA@example.org>', "ben.bass@example.org", "bot", "client:My app"]

    result = run(
        "new", "Rockband Manager", *seats, "--option", "pace=express", env=world.environment
    )

    match = ApiMatch(world.http, json.loads(result.stdout), world.work)
    seen = match.read(3)
    assert [(seat["name"], seat["kind"]) for seat in seen["seats"]] == [
        ("Lovelace, Ada", "mail"),
        ("Ben Bass", "mail"),
        ("Roadie", "bot"),
        ("My app", "client"),
    ]
    assert (seen["status"], seen["options"]) == ("inviting", {"pace": "express"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rockband-manager", "bot", "bot"], "takes 3 to 6 seats"),
        (["rockband-manager", "Ada", "bot", "bot"], "'Ada' is no kind of seat"),
        (["rockband-manager", "bot", "bot", "bot", "--option", "express"], "not NAME=VALUE"),
        (["chess", "bot", "bot"], "not a game here"),
        (["rock-star-legend", "bot", "bot", "--turn-hours", "nan"], "must be a number"),
    ],
)
def test_new_names_what_is_wrong(world, arguments, cause):
    result = run("new", *arguments, env=world.environment)

    assert result.exit_code != 0
    assert cause in result.stderr


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_shown_content_passes_the_check_as_editors_save_it(tmp_path, game, encoding):
    file = tmp_path / "mine.toml"
    file.write_text(run("content", "show", game).stdout, encoding=encoding, newline="\r\n")

    result = run("content", "check", file)

    assert (result.exit_code, result.output.startswith(f"Good for {GAMES[game].title}")) == (
        0,
        True,
    )


def test_content_saved_in_an_old_windows_encoding_keeps_its_accents(world, tmp_path):
    file = tmp_path / "mine.toml"
    text = GAMES["rock-star-legend"].content_text.replace("Los Angeles", "Málaga")
    file.write_bytes(text.encode("cp1252", errors="replace"))

    result = run(
        "new", "rock-star-legend", "client:A", "bot", "--content", file, env=world.environment
    )

    match = ApiMatch(world.http, json.loads(result.stdout), world.work)
    assert "Málaga" in [city["name"] for city in match.read()["view"]["cities"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "doesn't name its game"),
        ('game = "chess"', "not a game here"),
        ('game = "rockband-manager"\n[[', "line 2"),
        ("game = “rockband-manager”", "straight quotes"),
        ('game = "rockband-manager"\nx = ' + "[" * 5000, "nests too deeply"),
        ('game = "rockband-manager"\n' + "#" * 40_000, "larger than 32 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_the_content_check_names_the_fault(tmp_path, text, cause):
    file = tmp_path / "mine.toml"
    file.write_text(text + "\n", encoding="utf-8")

    result = run("content", "check", file)

    assert (result.exit_code, cause in result.stderr) == (1, True)


@pytest.mark.parametrize("game", GAMES)
def test_simulate_prints_one_object_repeats_its_seed_and_shows_that_plans_cut_waits(game):
    def simulate(*more):
        return json.loads(
            run("simulate", game, "--players", 3, "--games", 2, "--json", *more).stdout
        )

    planned, unplanned = simulate(), simulate("--habit", "none")

    assert simulate() == planned != simulate("--seed", 1)
    assert 0 < planned["mean_waits"] < unplanned["mean_waits"]
    assert 0 < planned["mean_days"] < unplanned["mean_days"]
    assert sum(planned["win_shares"]) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("game", GAMES)
def test_simulated_players_who_answer_what_they_are_asked_finish_far_sooner(game):
    def simulate(habit):
        arguments = ("--players", 3, "--games", 2, "--habit", habit, "--json")
        return json.loads(run("simulate", game, *arguments).stdout)

    guided, mixed, none = map(simulate, ("guided", "Guided, none, none", "none"))

    assert guided["mean_waits"] < mixed["mean_waits"] < none["mean_waits"]
    assert guided["mean_days"] < none["mean_days"] / 2
    assert 0 < guided["mean_ahead_per_sitting"] < guided["most_ahead_in_a_sitting"] <= 6
    assert none["standing_share"] == none["ahead_share"] == 0 < guided["standing_share"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--habit", "lazy"], "'lazy' is not keen, guided or none"),
        (["--habit", "keen,none"], "one for each of the 4 players, not 2"),
    ],
)
def test_simulate_names_what_is_wrong_with_a_habit(more, cause):
    assert cause in run("simulate", "rockband-manager", *more).output
