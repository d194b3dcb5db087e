from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from backline_games.catalog import GAMES
from backline_matches.core.service import change_match, load_match
from backline_matches.model.times import DAY, HOUR, after_weekdays, in_words
from backline_matches.play.rules.advance import advance
from backline_matches.seats.rules import attendance
from backline_matches.store.lanes import TURNS
from tests.harness.scenes import TURN, awaited, concert
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

ORGANISER = "olga@example.org"


def standings(match):
    return [seat["standing"] for seat in match.read()["seats"]]


def played_for(match, seat):
    events = (event["details"] for event in match.events(seat))
    return [(e["choice"], e["by"]) for e in events if e["kind"] == "played-for-you"]


def go_quiet(world, match, seat):
    """Let a seat miss deadlines while the other clients play on, until a bot minds it."""
    while standings(match)[seat] == "playing":
        match.play(until=lambda seen: seat in seen["waiting_for"])
        for other in set(match.read()["waiting_for"]) - {seat}:
            match.move(other, match.choices(other)[0])
        world.wait(TURN)


def test_one_reminder_goes_to_those_still_awaited(world):
    match = concert(world, [ADA, BEN, CLEO])
    world.post(world.inbox(BEN)[-1].link, choice="skill")

    for _ in range(47):
        world.wait(HOUR)

    reminders = [
        [mail.turn for mail in world.inbox(person) if mail.subject.startswith("Reminder")]
        for person in (ADA, BEN, CLEO)
    ]
    turn = match.read()["turn"]
    assert reminders == [[turn], [], [turn]]


def test_at_the_deadline_the_default_is_played_and_only_that_player_is_told(world):
    match = world.create(clients(3))
    seat = awaited(match)
    default = match.read(seat)["prompt"]["default"]

    world.wait(TURN - 1)
    assert match.read()["turn"] == 1
    world.wait(1)

    assert match.read()["turn"] == 2
    assert played_for(match, seat) == [(default, "deadline")]
    assert played_for(match, (seat + 1) % 3) == played_for(match, None) == []


def test_a_mail_player_reads_what_was_played_at_the_deadline(world):
    match = world.create([ADA, BOT, BOT])
    prompt = load_match(world.host, match.id).prompt(0)

    world.wait(TURN)

    assert prompt.choice(prompt.default).label == "Pass"
    lead, story = world.inbox(ADA)[-1].text.split("\n\n")[1:3]
    assert lead == "You missed a deadline."
    assert ("pass" in story, "(at the deadline)" in story) == (True, True)


def test_a_stored_answer_counts_even_if_it_lands_while_the_deadline_is_being_enforced(world):
    match = concert(world)
    world.now += TURN
    world.host.redis.hset("backline:downtime", "worker_at", world.now)
    late = [match.signed(0, "popularity")]

    def enforce_as_a_move_lands(held):
        advance(held)
        if late:
            assert match.send(late.pop()).status_code == 202

    change_match(world.host, match.id, enforce_as_a_move_lands)

    assert played_for(match, 0) == []
    assert [by for _, by in played_for(match, 1)] == ["deadline"]


def test_a_deadline_waits_for_replies_that_came_in_before_it(world):
    match = world.create([ADA, BOT, BOT])
    held = load_match(world.host, match.id)
    turn, deadline = held.record.turn, held.record.clock.deadline
    held.now, held.downtime = deadline + 1, type(held.downtime)()

    advance(held, unread_since=deadline - 1)
    assert held.record.turn == turn
    advance(held, unread_since=deadline + 1)
    assert held.record.turn > turn


@pytest.mark.parametrize("game", GAMES)
def test_a_silent_player_holds_up_two_turns_and_then_the_match_runs_to_its_end(world, game):
    options = {"rounds": 3} if game == "rock-star-legend" else {}
    match = world.create([*clients(2), BOT], game, options=options, organiser=ORGANISER)

    go_quiet(world, match, 0)
    end = match.play(until=lambda seen: 0 in seen["waiting_for"])

    assert end["status"] == "finished"
    how = [by for _, by in played_for(match, 0)]
    assert how[:3] == ["deadline", "deadline", "bot"]
    assert how.count("deadline") == 2
    assert "A bot minds Client 0's seat" in world.inbox(ORGANISER)[1].text


def test_a_move_between_two_misses_starts_the_count_again(world):
    match = world.create([*clients(1), BOT, BOT])

    for _ in range(3):
        world.wait(TURN)
        match.move(0, match.choices(0)[0])
        world.work()

    assert standings(match)[0] == "playing"


def test_a_player_takes_their_seat_back_with_one_link(world):
    match = world.create([ADA, *clients(2)])
    go_quiet(world, match, 0)
    notice = world.inbox(ADA)[-1]
    assert "A bot is minding your seat" in notice.subject
    match.play(until=lambda seen: seen["turn"] > 25)
    assert world.inbox(ADA)[-1].subject == notice.subject

    world.open(notice.link).submit("/back")

    assert standings(match)[0] == "playing"
    match.play(until=lambda seen: 0 in seen["waiting_for"])
    assert world.inbox(ADA)[-1].turn == match.read()["turn"]
    assert "(played by the bot)" in "".join(m.text for m in world.inbox(ADA))


def test_when_everyone_is_quiet_the_match_stops_and_is_later_abandoned(world):
    match = world.create([*clients(1), BOT, BOT])
    world.wait(TURN)
    world.wait(TURN)
    stopped = match.read()
    assert (stopped["status"], stopped["status_reason"]) == ("paused", "everyone-quiet")
    assert stopped["deadline"] is None
    assert match.organise("resume").status_code == 409

    world.wait(14 * DAY - 1)
    assert match.read() == stopped
    world.wait(1)

    assert (match.read()["status"], match.read()["turn"]) == ("abandoned", stopped["turn"])
    assert world.host.redis.zcard(TURNS.key) == 0


def test_a_quiet_match_goes_on_when_a_player_is_back(world):
    match = world.create([ADA, BOT, BOT])
    world.wait(TURN)
    world.wait(TURN)

    world.open(world.inbox(ADA)[-1].link).submit("/back")
    world.work()

    assert (match.read()["status"], match.read()["waiting_for"]) == ("active", [0])
    assert world.inbox(ADA)[-1].turn == match.read()["turn"]


def test_bots_finish_a_match_in_which_every_person_is_eliminated(world):
    bots = [{"name": "Shark", "bot": "sensible"}] * 2
    match = world.create([*clients(1), *bots], "rock-star-legend", options={"ending": "conquest"})

    end = match.play(pick=lambda prompt: prompt["default"])

    assert end["status"] == "finished"
    assert end["view"]["bands"][0]["out"]


def test_an_eliminated_player_gets_a_result_though_the_last_other_person_has_gone_quiet(world):
    seats = [*clients(2), {"name": "Shark", "bot": "sensible"}]
    match = world.create(seats, "rock-star-legend", options={"ending": "conquest"})
    go_quiet(world, match, 1)

    end = match.play(pick=lambda prompt: prompt["default"])

    (first_out, *_) = (e["details"]["seat"] for e in match.events() if "eliminated" in e["kind"])
    assert (first_out, end["status"]) == (0, "finished")


def test_a_resigned_seat_is_played_at_once_and_cannot_move_again(world):
    match = concert(world)
    for seat in (1, 2):
        match.move(seat, "skill")
    turn = match.read()["turn"]

    assert match.act(0, "resign").status_code == 202
    world.work()

    assert match.read()["turn"] > turn
    assert standings(match)[0] == "resigned"
    assert match.act(0, "take-back").json["code"] == "wrong-standing"


def test_a_vacation_moves_the_deadline_and_coming_back_early_refunds_it(world):
    match = world.create([*clients(1), BOT, BOT])
    assert match.read()["deadline"] == "2030-01-09T12:00:00Z"

    assert match.act(0, "vacation", "10").status_code == 202
    assert match.read()["deadline"] == "2030-01-19T12:00:00Z"
    world.wait(2.5 * DAY)
    assert match.act(0, "vacation", "0").status_code == 202

    assert match.read()["deadline"] == "2030-01-12T00:00:00Z"
    too_long = match.act(0, "vacation", "12")
    assert (too_long.status_code, too_long.json["errors"][0]["detail"]) == (
        422,
        "You have 11 days of vacation left in this match.",
    )


def test_leaving_and_coming_back_cannot_restart_the_clock_for_ever(world):
    match = world.create([*clients(1), BOT, BOT])

    trips = [match.act(0, "vacation", days).status_code for _ in range(15) for days in "10"]

    assert trips == [202] * 28 + [422, 202]


def test_a_turn_that_opens_during_a_vacation_starts_its_clock_afterwards(world):
    match = world.create(clients(3))
    away = (awaited(match) + 1) % 3
    match.act(away, "vacation", "5")
    assert match.read()["deadline"] == "2030-01-09T12:00:00Z"

    seen = match.play(until=lambda seen: seen["waiting_for"] == [away])

    assert seen["deadline"] == "2030-01-14T12:00:00Z"


def test_two_vacations_in_one_turn_run_side_by_side(world):
    match = concert(world)

    for seat in (0, 1):
        match.act(seat, "vacation", "10")

    assert match.read()["deadline"] == "2030-01-19T12:00:00Z"


def test_a_vacation_taken_at_the_last_minute_ends_with_a_whole_turn_and_a_reminder(world):
    match = world.create([ADA, BOT, BOT])
    world.wait(TURN - HOUR)
    change_match(world.host, match.id, lambda held: attendance.take_vacation(held, 0, 3))

    world.wait(3 * DAY + TURN - HOUR)

    assert [mail.subject[:8] for mail in world.inbox(ADA)[1:]] == ["Reminder"] * 2
    assert load_match(world.host, match.id).seats[0].attendance.misses == 0


@pytest.mark.parametrize("how", ["returns", "moves", "resigns"])
def test_when_a_vacation_no_longer_holds_the_turn_those_awaited_are_told(world, how):
    match = concert(world, [*clients(1), BEN, CLEO])
    match.act(0, "vacation", "10")
    world.wait(DAY)

    {
        "returns": lambda: match.act(0, "vacation", "0"),
        "moves": lambda: match.move(0, "skill"),
        "resigns": lambda: match.act(0, "resign"),
    }[how]()
    world.work()

    assert match.read()["deadline"] == "2030-01-10T12:00:00Z"
    assert "Answer by Thursday 10 January" in world.inbox(BEN)[-1].text


def test_weekends_can_be_left_off_the_clock(world):
    world.wait(4 * DAY)

    match = world.create(clients(3), skip_weekends=True, time_zone="america/new york")

    assert match.read()["deadline"] == "2030-01-15T12:00:00Z"


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2030-01-07 09:00", 48, "2030-01-09 09:00"),
        ("2030-01-11 18:00", 12, "2030-01-14 06:00"),
        ("2030-01-12 15:00", 1, "2030-01-14 01:00"),
        ("2030-03-29 12:00", 24, "2030-04-01 12:00"),  # The clocks change that Sunday.
        ("2030-01-07 00:00", 24 * 11, "2030-01-22 00:00"),
    ],
)
def test_weekday_time_is_counted_in_the_matchs_zone(start, hours, end):
    def moment(text):
        return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()

    assert after_weekdays(moment(start), hours * HOUR, "Europe/Berlin") == moment(end)


def test_a_zone_without_a_short_name_is_given_by_its_offset():
    assert in_words(0, "Asia/Kathmandu") == "Thursday 1 January, 05:30 UTC+0530"
