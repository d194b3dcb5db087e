import pytest

from backline_games.catalog import GAMES
from backline_matches.audit.rules import replay as audit_replay
from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import history
from backline_matches.store import keys
from tests.harness.scenes import duel, skip_to
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

PEOPLE = [ADA, BEN, CLEO]


def replay(match, turn, more=""):
    return f"/matches/{match.id}/replay?turn={turn}{more}"


def last_city(prompt):
    return [choice.id for choice in prompt.choices if choice.id != "stay"][-1]


def at_turn(turn):
    return lambda match: match.record.turn >= turn


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_shows_the_table_as_this_reader_had_it_then(world, game):
    match, ada = world.create(PEOPLE, game), signed_in(world, ADA)
    then = play_on(world, match.id, at_turn(20)).record.turn - 1
    spectators_table = world.open(f"/matches/{match.id}").tree.css_first(".table").html
    view = load_match(world.host, match.id).view(0)
    later = play_on(world, match.id, at_turn(40))
    entries = list(history.entries(world.host.redis, later))

    assert world.open(replay(match, then)).tree.css_first(".table").html == spectators_table
    assert audit_replay.past_turn(later, entries, then, 0, lambda turns: None).view == view
    assert ada.open(replay(match, then)).tree.css_first(".table").html != spectators_table


def test_while_a_match_runs_nobody_gets_another_s_secrets_or_the_open_turn(world):
    match, ben = duel(world, PEOPLE), signed_in(world, BEN)
    open_turn = match.read()["turn"]

    for turn in range(12):
        page = world.open(replay(match, turn, "&seat=0"))
        assert page.tree.css(".private, .chart, .chairs") == []
        assert "Your envelopes" not in page.text
    assert ben.open(replay(match, 9, "&seat=0")).text == ben.open(replay(match, 9)).text
    assert ben.open(replay(match, open_turn - 1)).tree.css(".chart") == []
    assert ben.open(replay(match, open_turn)).status == 404


def test_after_the_end_everything_is_shown_with_a_chart_that_ends_at_the_final_scores(world):
    ended = play_on(world, world.create([ADA, BOT, BOT]).id)
    secret = next(
        entry.turn
        for entry in history.entries(world.host.redis, ended)
        if any(event.seats == (1,) for event in entry.events)
    )

    page = world.open(replay(ended, secret, "&seat=1"))
    result = world.open(f"/matches/{ended.id}")

    assert "Told only to Roadie" in page.text
    assert "Your envelopes" in page.text
    totals = sorted((score.total for score in ended.record.outcome.scores), reverse=True)
    assert [int(node.text()) for node in result.tree.css(".chart li b")] == totals
    assert len(result.tree.css(".podium dl")) == 3


def test_after_a_change_of_rules_the_story_is_told_without_the_table(world):
    match = world.create([ADA, BOT, BOT])
    ended = play_on(world, match.id)
    change_match(world.host, match.id, lambda match: match.record.rules_versions.insert(0, 0))

    page = world.open(replay(ended, 1))

    assert (bool(page.tree.css(".story li")), page.tree.css(".table")) == (True, [])
    assert world.open(f"/matches/{match.id}").tree.css(".chart") == []


def test_a_match_restored_from_a_backup_is_retold_as_it_went_the_second_time(world):
    match = world.create(PEOPLE, "rock-star-legend", options={"rounds": 60})
    redis, key = world.host.redis, keys.match(match.id)
    backup = redis.dump(key)

    def retold(course):
        entries = list(history.entries(world.host.redis, course))
        return audit_replay.past_turn(
            course, entries, course.record.turn - 1, 0, lambda turns: None
        ).view

    retold(play_on(world, match.id, at_turn(110), work=False))
    redis.restore(key, 0, backup, replace=True)
    skip_to(world, match, lambda prompt: prompt.kind == "concert", pick=last_city)
    again = play_on(world, match.id, at_turn(110), work=False)

    assert retold(again) == again.view(0)


def test_a_step_late_in_a_long_match_replays_only_a_few_turns(world):
    match = world.create([*PEOPLE, BOT], "rock-star-legend", options={"rounds": 60})
    long = play_on(world, match.id, at_turn(230))
    entries, costs = list(history.entries(world.host.redis, long)), []

    cold, warm = (audit_replay.past_turn(long, entries, 210, 0, costs.append) for _ in range(2))

    assert cold == warm
    assert costs == [211, 11]


@pytest.mark.parametrize(("query", "status"), [("x", 422), ("-1", 422), ("9999", 404)])
def test_a_turn_that_is_not_there_is_refused(world, query, status):
    assert world.open(replay(world.create([ADA, BOT, BOT]), query)).status == status


def test_a_spectator_of_a_finished_match_is_nobody_s_you_unless_told_whose(world):
    match = play_on(world, world.create([ADA, BOT, BOT]).id)

    assert "(you)" not in world.open(replay(match, 5)).text
    assert "as Ada saw it" in world.open(replay(match, 5, "&seat=0")).text
