"""A rules fix never strands a match in progress."""

from dataclasses import replace

from backline_games.catalog import GAMES
from tests.harness.scenes import TURN, concert


def test_a_turn_is_put_again_under_new_rules_keeping_the_answers_that_still_fit(world, monkeypatch):
    match = concert(world)
    match.move(0, "skill")
    match.move(1, "popularity")
    old = GAMES["rock-star-legend"]

    def without_popularity(state, names):
        return {
            seat: replace(prompt, choices=tuple(c for c in prompt.choices if c.id != "popularity"))
            for seat, prompt in old.prompts(state, names).items()
        }

    fixed = replace(old, rules_version=old.rules_version + 1, prompts=without_popularity)
    monkeypatch.setitem(GAMES, old.id, fixed)

    assert match.read()["waiting_for"] == [1, 2]
    assert match.move(1, "popularity").status_code == 422
    assert [match.move(seat, "skill").status_code for seat in (1, 2)] == [202, 202]
    world.work()
    assert match.read()["waiting_for"] != []
    versions = world.host.store.load(match.id).record.rules_versions
    assert versions == [old.rules_version, old.rules_version + 1]


def test_an_older_release_leaves_a_match_under_newer_rules_alone(world):
    match = concert(world)
    world.host.store.change(match.id, lambda held: held.record.rules_versions.append(99))
    before = world.stored()

    response = match.get()
    world.wait(TURN)

    assert (response.status_code, "Upgrade Backline" in response.json["detail"]) == (503, True)
    assert world.stored() == before
