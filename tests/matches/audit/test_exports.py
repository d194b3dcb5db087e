import codecs
import copy
import hashlib
import json
import random

import pytest

from backline_cli.commands.verify import MAX_FILE_MEGABYTES
from tests.harness.exports import FROZEN, first_answer, frozen, is_replaced, resealed, run, verify


def test_the_hashes_are_those_that_the_docs_describe():
    export = frozen()

    def sha(text):
        return hashlib.sha256(text.encode()).hexdigest()

    def hashed(value):
        return sha(json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False))

    parts = {part["part"]: part["hash"] for part in export["seal"]["parts"]}
    assert sha(export["secret"]) == export["commitment"]
    assert sha(export["secret"] + "\nfour dice and a café\n\n") == export["seed"]
    assert (parts["turn 3"], parts["outcome"]) == (
        hashed(export["turns"][3]),
        hashed(export["outcome"]),
    )
    assert hashed(export["seal"]["parts"]) == export["seal"]["log_hash"]


def leaves(node, path=()):
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(inner, (*path, key))
    else:
        yield path, node


def changed(export, path, value):
    export = node = copy.deepcopy(export)
    for key in path[:-1]:
        node = node[key]
    other = {"player": "plan", "plan": "bot", "bot": "deadline", "deadline": "plan"}
    if path[-1] == "by" and "answers" in path:
        node["by"] = other[value]
    elif isinstance(value, str):
        node[path[-1]] = value[:-1] + ("1" if value.endswith("0") else "0")
    else:
        node[path[-1]] = (not value) if isinstance(value, bool) else (value or 0) + 1
    return export


def test_a_change_to_any_value_fails_and_is_placed(tmp_path):
    export = frozen("rock-star-legend-express")
    by_field = {}
    for path, value in leaves(export):
        shape = tuple(key for key in path[:5] if isinstance(key, str))
        by_field.setdefault(shape, []).append((path, value))
    del by_field["seats", "name"], by_field["format",]
    assert ("turns", "answers", "by") in by_field

    for found in by_field.values():
        path, value = random.Random(1).choice(found)
        result = verify(tmp_path, changed(export, path, value))

        assert result.exit_code != 0, path
        places = [f"turn {path[1]}:", f"turns[{path[1]}]"] if path[0] == "turns" else [path[0]]
        assert any(place in result.output for place in places), path


def test_a_change_to_a_replaced_answer_fails_though_the_replay_is_the_same(tmp_path):
    export = frozen()
    turn, answer = first_answer(export, is_replaced)
    answer["choice"] = [a for a in export["turns"][turn]["answers"] if a["seat"] == 0][-1]["choice"]

    result = verify(tmp_path, export)

    assert result.exit_code == 1
    assert result.output.splitlines() == [
        "This export does not hold.",
        f"  turn {turn}: differs from what the server sealed.",
    ]


def inflate_a_score(export):
    export["outcome"]["scores"][1]["total"] += 1
    return "outcome.scores[1].total: is"


def swap_the_secret(export):
    export["secret"] = "another"
    return "secret: does not hash to the commitment"


def drop_a_players_randomness(export):
    export["seats"][0]["entropy"] = ""
    export["seed"] = hashlib.sha256(f"{export['secret']}\n\n\n".encode()).hexdigest()
    return "but the replay gives"


def play_what_was_not_offered(export):
    turn, answer = first_answer(export, lambda answer, _: answer["by"] == "player")
    answer["choice"] = "bid-1"
    return f"turn {turn}: seat {answer['seat']} was not offered 'bid-1'"


def blame_the_deadline(export):
    def bids(answer, _):
        return answer["by"] == "bot" and answer["choice"].startswith("bid-")

    turn, answer = first_answer(export, bids)
    answer["by"] = "deadline"
    return f"turn {turn}: the deadline played {answer['choice']}"


def hide_a_replaced_answer(export):
    turn, answer = first_answer(export, is_replaced)
    export["turns"][turn]["answers"].remove(answer)
    return f"turn {turn}: seat 0's answer by player has sequence {answer['sequence'] + 1}"


def stop_early(export):
    export["turns"].pop()
    return f"turn {len(export['turns'])}: is missing"


def play_on(export):
    export["turns"].append(export["turns"][-1])
    return "the match was already over"


def hide_an_event(export):
    export["turns"][0]["events"].pop()
    return "turn 0: events["


def break_the_content(export):
    export["content"] = "cards = ["
    return "content: can't be played"


def invent_an_option(export):
    export["options"]["pace"] = "slow"
    return "options: pace must be"


def empty_the_table(export):
    export["seats"] = []
    return "seats: this game and content don't take 0 seats"


@pytest.mark.parametrize(
    "cheat",
    [
        inflate_a_score,
        swap_the_secret,
        drop_a_players_randomness,
        play_what_was_not_offered,
        blame_the_deadline,
        hide_a_replaced_answer,
        stop_early,
        play_on,
        hide_an_event,
        break_the_content,
        invent_an_option,
        empty_the_table,
    ],
)
def test_the_replay_catches_a_host_who_seals_a_false_record(tmp_path, cheat):
    export = frozen()
    expected = cheat(export)

    result = verify(tmp_path, resealed(export))

    assert result.exit_code == 1
    assert expected in result.output


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"rules_versions": [99]}, "played under rules version 99"),
        ({"rules_versions": [1, 2]}, "the rules changed during this match (versions 1 and 2)"),
        ({"game": "skiffle"}, "no rules for the game 'skiffle'"),
    ],
)
def test_other_rules_are_reported_as_such_and_not_as_cheating(tmp_path, change, expected):
    export = frozen() | change
    inflate_a_score(export)

    result = verify(tmp_path, resealed(export))

    assert result.exit_code == 3
    assert result.output.startswith("This match can't be fully checked.")
    assert expected in result.output


@pytest.mark.parametrize("option", ["--commitment", "--log-hash", "--key"])
def test_an_export_is_compared_with_what_the_player_was_given(tmp_path, option):
    export = frozen()
    seal = export["seal"]
    given = {"--commitment": export["commitment"], "--log-hash": seal["log_hash"]}

    right = verify(tmp_path, export, option, given.get(option, seal["public_key"]).upper())
    wrong = verify(tmp_path, export, option, "0" * 64)

    assert (right.exit_code, wrong.exit_code) == (0, 1)
    assert right.output.count("(as you gave)") == 1


def test_a_verdict_says_what_it_leaves_open(tmp_path):
    export = frozen()
    kept = ["--commitment", export["commitment"], "--log-hash", export["seal"]["log_hash"]]

    bare, backed = verify(tmp_path, export).output, verify(tmp_path, export, *kept).output

    for option in ("--key", "--log-hash", "--commitment"):
        assert (option in bare, option in backed) == (True, False)
    assert "names are not sealed" in backed


@pytest.mark.parametrize("depth", [300, 600, 900, 1400, 5000])
def test_an_event_of_any_depth_is_refused_in_words(tmp_path, depth):
    text = json.dumps(frozen()).replace(
        '"details": {', f'"details": {{"deep": {"[" * depth}{"]" * depth}, ', 1
    )

    result = verify(tmp_path, text.encode())

    assert result.exit_code in (1, 2)
    assert "turn 0" in result.output or "Error: " in result.output


WHOLE = (FROZEN / "rock-star-legend-express.json").read_bytes()
BAD_FILES = {
    "empty": (b"", "is empty"),
    "truncated": (WHOLE[: len(WHOLE) // 2], "is cut short or damaged"),
    "picture": (b"\x89PNG\r\n\x1a\n\xff\xfe", "is not a Backline export"),
    "list": (b"[1, 2]", "is not a Backline export"),
    "problem": (b'{"code": "match-not-finished"}', "once the match has finished"),
    "deep": (b'{"format":' + b"[" * 100_000, "is not a Backline export"),
    "newer": (b'{"format": "backline-export", "version": 2}', "Upgrade Backline"),
    "hollow": (b'{"format": "backline-export", "version": 1}', "missing required field `id`"),
    "mistyped": (WHOLE.replace(b'"turn":2,', b'"turn":"2",'), "$.turns[2].turn"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_clear_line(tmp_path, name):
    data, expected = BAD_FILES[name]

    result = verify(tmp_path, data)

    assert result.exit_code == 2
    assert len(result.output.splitlines()) == 1
    assert expected in result.output


def test_a_missing_or_oversized_file_gets_one_clear_line(tmp_path):
    path = tmp_path / "export.json"
    assert run(path).output == f"Error: {path} can't be read: No such file or directory.\n"

    with path.open("wb") as file:
        file.truncate(MAX_FILE_MEGABYTES * 2**20 + 1)
    assert run(path).output == f"Error: {path} is larger than 32 MB.\n"


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_an_export_verifies_however_it_was_saved(tmp_path, mark, encoding):
    text = json.dumps(frozen(), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")

    assert verify(tmp_path, mark + text.encode(encoding)).exit_code == 0


def test_a_name_cannot_steer_the_terminal(tmp_path):
    export = frozen()
    export["seats"][0]["name"] = "\x1b[2J\nAda"

    assert "seat 0 (\\x1b[2J\\nAda)" in verify(tmp_path, export).output
