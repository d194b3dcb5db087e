import pytest

from backline_matches.core.service import load_match
from backline_matches.model.times import DAY
from tests.harness.client import bearer
from tests.harness.scenes import TURN, awaited, concert
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

PEOPLE = [ADA, BEN, CLEO]


def told(world, words):
    return [words in world.inbox(person)[-1].text for person in PEOPLE]


def test_a_paused_match_takes_no_moves_and_misses_no_deadline(world):
    match = world.create(clients(3))
    seat = awaited(match)

    assert match.organise("pause").json["status"] == "paused"
    world.wait(10 * DAY)

    assert match.move(seat, "guitar").json["code"] == "match-not-active"
    resumed = match.organise("resume").json
    assert (resumed["turn"], resumed["deadline"]) == (1, "2030-01-19T12:00:00Z")
    assert match.move(seat, "guitar").status_code == 202


def test_a_turn_that_closed_just_before_a_pause_resolves_after_it(world):
    match = world.create(clients(3))
    match.move(awaited(match), "guitar")
    match.organise("pause")
    world.work()
    assert match.read()["turn"] == 1

    match.organise("resume")
    world.work()

    assert match.read()["turn"] == 2


def test_a_pause_does_not_last_for_ever(world):
    match = world.create(clients(3))
    match.organise("pause")

    world.wait(90 * DAY)

    assert match.read()["status"] == "abandoned"


def test_everyone_is_told_of_each_control(world):
    match = world.create(PEOPLE)

    for control, body, words in [
        ("extend", {"seconds": DAY}, "extended the deadline by 1 day"),
        ("pause", {}, "The organiser paused it"),
        ("resume", {}, "The match goes on"),
        ("end", {}, "The organiser ended it"),
    ]:
        assert match.organise(control, **body).status_code == 200
        world.work()
        assert told(world, words) == [True] * 3


def test_an_extension_moves_the_deadline_within_a_limit(world):
    match = world.create(clients(3))

    assert match.organise("extend", seconds=DAY).json["deadline"] == "2030-01-10T12:00:00Z"
    assert match.organise("extend", seconds=31 * DAY).status_code == 422
    world.wait(TURN)
    assert match.read()["turn"] == 1


@pytest.mark.parametrize("control", ["pause", "resume", "extend", "end", "seats/0/substitute"])
def test_only_this_matchs_organiser_has_the_controls(world, control):
    match, other = world.create(clients(3)), world.create(clients(3))
    before = world.stored()

    for headers in ({}, bearer(match.seats[0]["token"]), bearer(other.organiser_token)):
        assert world.http.post(f"{match.path}/{control}", headers=headers).status_code == 401
    assert world.stored() == before


def test_the_organiser_reads_no_secrets(world):
    match = concert(world)
    match.move(0, "skill")
    match.set_plan(0, {"cards": ["skill"]})
    headers = bearer(match.organiser_token)

    assert match.organise("extend", seconds=1).json == match.read()
    assert world.http.get(f"{match.path}/events", headers=headers).json["events"] == match.events()
    assert world.http.get(f"{match.path}/plan", headers=headers).status_code == 401


def test_a_seat_that_is_being_played_cannot_be_given_away(world):
    match = world.create([*clients(2), BOT])

    for seat in (0, 2):
        assert match.organise(f"seats/{seat}/substitute", name="Thief").status_code == 409
    assert match.organise("seats/3/substitute", name="Nobody").status_code == 404


def test_a_substitute_takes_over_in_the_middle_of_a_sealed_turn(world):
    match = concert(world)
    old_move = match.signed(0, "popularity")
    match.send(old_move)
    match.set_plan(0, {"cards": ["skill"]})
    match.move(1, "skill")
    match.act(0, "resign")

    new = match.organise("seats/0/substitute", name="Dee").json

    assert match.get(seat=0).status_code == 401
    assert match.send(old_move).status_code == match.move(0, "skill").status_code == 401
    match.seats[0] = new
    seen = match.read(0)
    assert (seen["waiting_for"], seen["prompt"]["answer"]) == ([0, 2], None)
    assert match.plan(0)["entries"] == []
    assert "a program whose keys the organiser received" in match.events()[-1]["text"]
    assert [match.move(seat, "creativity").status_code for seat in (0, 2)] == [202, 202]
    world.work()
    assert match.read()["turn"] == seen["turn"] + 1


def test_a_mail_substitute_is_invited_and_the_old_links_die(world):
    match = concert(world, PEOPLE)
    old_link = world.inbox(ADA)[-1].link
    world.post(old_link + "/resign")
    world.work()
    world.open(world.inbox(ADA)[-1].url("/resign/")).submit()
    dee = {"name": "Dee", "email": "dee@example.org"}

    assert match.organise("seats/0/substitute", **BEN).status_code == 422
    assert match.organise("seats/0/substitute", **dee, invite=False).status_code == 403
    assert match.organise("seats/0/substitute", **dee).json == {"seat": 0, "name": "Dee"}
    world.work()

    assert told(world, "gave seat 1 to Dee") == [False, True, True]
    assert world.open(old_link).status == 404
    (invitation,) = world.inbox(dee)
    page = world.post(invitation.link, choice="accept")
    assert match.read()["seats"][0]["standing"] == "playing"
    assert page.submit(choice="creativity").status == 200
    answer = load_match(world.host, match.id).record.questions[0].answer
    assert (answer.choice, answer.by) == ("creativity", "player")


def test_neither_a_substitute_nor_a_vacation_takes_an_extension_back(world):
    match = concert(world)
    extended = match.organise("extend", seconds=20 * DAY).json["deadline"]

    match.act(0, "resign")
    match.organise("seats/0/substitute", name="Dee")
    for days in "10":
        match.act(1, "vacation", days)

    assert match.read()["deadline"] == extended


def test_nor_does_filling_a_seat_before_the_start(world):
    match = world.create(PEOPLE, invite=True)
    match.organise("extend", seconds=20 * DAY)

    match.organise("seats/0/substitute", **BOT)
    world.wait(26 * DAY)

    assert match.read()["status"] == "inviting"


def test_a_player_whose_minded_seat_is_given_away_is_told(world):
    match = world.create([ADA, BOT, BOT])
    world.wait(TURN)
    world.wait(TURN)

    match.organise("seats/0/substitute", name="Dee")
    world.work()

    farewell = world.inbox(ADA)[-1]
    assert "your seat has gone to a substitute" in farewell.subject
    assert "/play/" not in farewell.text


def test_a_substitute_may_use_a_nonce_that_the_old_holder_used(world):
    match = concert(world)
    match.send(match.signed(0, "skill", nonce="turn-7-card"))
    match.act(0, "resign")
    match.seats[0] = match.organise("seats/0/substitute", name="Dee").json

    assert match.send(match.signed(0, "skill", nonce="turn-7-card")).status_code == 202

    assert match.read(0)["prompt"]["answer"] == "skill"


def test_a_substitute_invited_to_a_quiet_match_has_a_week_to_answer(world):
    match = world.create([*clients(1), BOT, BOT])
    match.act(0, "resign")
    world.wait(13 * DAY)

    match.organise("seats/0/substitute", **ADA)
    world.wait(6 * DAY)
    world.post(world.inbox(ADA)[-1].link, choice="accept")

    assert match.read()["status"] == "active"


def test_a_substitutes_invitation_expires_after_a_week(world):
    match = concert(world, turn_seconds=30 * DAY)
    match.act(0, "resign")
    match.organise("seats/0/substitute", name="Dee", email="dee@example.org")
    world.work()
    world.wait(7 * DAY - 1)
    link = world.inbox("dee@example.org")[0].link
    assert "accept" in world.open(link).choices

    world.wait(1)

    assert world.post(link, choice="accept").status == 404
    assert match.events()[-1]["text"] == "The invitation to seat 1 has expired."
    assert world.host.people.match_ids("dee@example.org") == []
    assert match.organise("seats/0/substitute", name="Eve").status_code == 200
