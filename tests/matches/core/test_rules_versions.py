"""A rules fix never strands a match in progress."""

from dataclasses import replace

import msgspec

from backline_games.catalog import GAMES
from backline_matches.audit.rules.verification import check_export
from backline_matches.core.service import change_match, load_match
from backline_matches.ops import store as ops_store
from backline_matches.ops.service import quarantine
from backline_schemas.export import Export
from tests.harness.scenes import TURN, concert
from tests.harness.world import ADA, BEN, CLEO


def withdraw_popularity(monkeypatch, keep_old_rules=False):
    old = GAMES["rock-star-legend"]

    def without_popularity(state, names):
        return {
            seat: replace(prompt, choices=tuple(c for c in prompt.choices if c.id != "popularity"))
            for seat, prompt in old.prompts(state, names).items()
        }

    fixed = replace(old, rules_version=old.rules_version + 1, prompts=without_popularity)
    monkeypatch.setitem(GAMES, old.id, replace(fixed, earlier_rules=(old,) * keep_old_rules))
    return old


def test_a_match_keeps_the_rules_that_it_began_with_and_its_export_verifies(world, monkeypatch):
    begun = concert(world, options={"rounds": 3})
    old = withdraw_popularity(monkeypatch, keep_old_rules=True)
    new = concert(world)

    assert ["popularity" in match.choices(0) for match in (begun, new)] == [True, False]
    assert begun.move(0, "popularity").status_code == 202
    assert begun.play()["status"] == "finished"
    export = msgspec.json.decode(world.http.get(f"{begun.path}/export").data, type=Export)
    assert (export.rules_versions, check_export(export)) == ((old.rules_version,), [])


def test_a_match_whose_game_is_uninstalled_is_set_aside_until_it_is_back(world, monkeypatch):
    match, ended = concert(world), concert(world)
    ended.organise("end")

    with monkeypatch.context() as patch:
        patch.delitem(GAMES, "rock-star-legend")
        answers = [match.get(), ended.get()]
        world.wait(2 * TURN)

    cause = "The game rock-star-legend is not installed on this server"
    assert [(a.status_code, cause in a.json["detail"]) for a in answers] == [(503, True)] * 2
    assert [(f.match, f.cause) for f in ops_store.read_faults(world.host.redis)] == [
        (match.id, cause)
    ]
    quarantine.retry(world.host, match.id)
    world.wait(TURN - 1)
    assert match.read()["waiting_for"] == [0, 1, 2]


def test_a_turn_is_put_again_under_new_rules_keeping_the_answers_that_still_fit(world, monkeypatch):
    match = concert(world)
    match.move(0, "skill")
    match.move(1, "popularity")

    old = withdraw_popularity(monkeypatch)

    assert match.read()["waiting_for"] == [1, 2]
    assert match.move(1, "popularity").status_code == 422
    assert [match.move(seat, "skill").status_code for seat in (1, 2)] == [202, 202]
    world.work()
    assert match.read()["waiting_for"] != []
    versions = load_match(world.host, match.id).record.rules_versions
    assert versions == [old.rules_version, old.rules_version + 1]


def test_a_player_whose_answer_no_longer_fits_is_told_and_has_a_whole_turn(world, monkeypatch):
    match = concert(world, [ADA, BEN, CLEO])
    world.post(world.inbox(ADA)[-1].link, choice="popularity")
    world.wait(TURN - 1)

    withdraw_popularity(monkeypatch)
    world.wait(1)

    assert match.read()["deadline"] == "2030-01-11T12:00:00Z"
    again = world.inbox(ADA)[-1]
    assert (again.turn, "rules were corrected" in again.text) == (match.read()["turn"], True)


def test_an_older_release_leaves_a_match_under_newer_rules_alone(world):
    match = concert(world)
    change_match(world.host, match.id, lambda held: held.record.rules_versions.append(99))
    before = world.stored()

    response = match.get()
    world.wait(TURN)

    assert (response.status_code, "Upgrade Backline" in response.json["detail"]) == (503, True)
    assert world.stored() == before
