"""One vacation, which every seat of a person's follows within its match's allowance."""

import pytest

from backline_matches import upgrade
from backline_matches.core.rules import vacations as seat_vacations
from backline_matches.core.service import change_match, load_match
from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.play.service import vacations
from backline_matches.seats.rules import attendance
from backline_matches.store import keys
from tests.harness.client import bearer
from tests.harness.seasons import SHORT, key_of, start_season
from tests.harness.visitors import fault_beside, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO


def go_away(world, days, person=ADA):
    vacations.take(world.host, person["email"], days)


def held(world, match_id):
    return load_match(world.host, match_id)


def days_away(world, *matches):
    seats = (held(world, match.id).seats[0] for match in matches)
    return [max(0, seat.attendance.away_until - world.now) / DAY for seat in seats]


def invited_by(world, inviter):
    body = {**SHORT, "seats": [ADA, inviter]}
    created = world.http.post("/v1/matches", json=body, headers=bearer(key_of(world, inviter)))
    world.work()
    return held(world, created.json["id"])


def test_one_form_covers_every_seat_and_names_the_match_that_runs_out_first(world):
    ada, worn = signed_in(world, ADA), world.create([ADA, BOT, BOT], title="Worn")
    go_away(world, 10)
    world.wait(10 * DAY)
    fresh, gathering = world.create([ADA, BOT, BOT]), world.create([ADA, BEN], invite=True, **SHORT)

    page = ada.open("/account").submit("/vacation", days=9)

    assert days_away(world, worn, fresh, gathering) == [4, 9, 9]
    (warning,) = page.tree.css("#vacation .notice")
    assert "“Worn”" in warning.text()
    assert "waits only until Monday 21 January" in " ".join(warning.text().split())
    assert "on vacation until Monday 21 January" in world.open(f"/matches/{worn.id}").text
    assert "up to 60 days" in fault_beside(page.submit("/vacation", days=61), "days")

    world.wait(DAY + HOUR)
    assert "You are away" not in page.submit("/vacation").text
    assert days_away(world, worn, fresh, gathering) == [0, 0, 0]
    used = [held(world, each.id).seats[0].attendance.vacation_days for each in (worn, fresh)]
    assert used == [12, 2]


def test_an_api_key_takes_and_ends_it(world):
    match, headers = world.create([ADA, BOT, BOT]), bearer(key_of(world, ADA))

    taken = world.http.post("/v1/me/vacation", json={"days": 15}, headers=headers)

    assert taken.json == {
        "away_until": "2030-01-22T12:00:00Z",
        "running_out": [{"match_id": match.id, "waits_until": "2030-01-21T12:00:00Z"}],
    }
    assert match.read()["seats"][0]["away_until"] == "2030-01-21T12:00:00Z"
    assert world.http.delete("/v1/me/vacation", headers=headers).status_code == 204
    assert days_away(world, match) == [0]


def test_the_same_request_again_uses_no_more_of_an_allowance(world):
    match = world.create([ADA, BOT, BOT])
    for _ in range(3):
        go_away(world, 5)
        world.now += MINUTE

    assert held(world, match.id).seats[0].attendance.vacation_days == 5


def test_a_table_that_begins_meanwhile_waits_as_long_as_its_allowance(world):
    season = start_season(world, [ADA, BEN], turn_seconds=DAY)
    go_away(world, 20)
    season.play_round()
    (table,) = season.matches()
    number = table.names.index("Ada")

    assert table.seats[number].attendance.away_until == world.now + 14 * DAY
    for _ in range(14):
        world.wait(DAY)
    assert held(world, table.id).seats[number].attendance.misses == 0
    for _ in range(4):
        world.wait(DAY)
    assert held(world, table.id).seats[number].attendance.misses > 0


def test_a_round_with_a_limit_is_named_and_ends_with_no_forfeit(world):
    ada = signed_in(world, ADA)
    go_away(world, 10)
    season = start_season(world, [ADA, BEN], turn_seconds=HOUR, round_days=3)
    (table,) = season.matches()

    (warning,) = ada.open("/account").tree.css("#vacation .notice")
    assert "Thursday 10 January" in " ".join(warning.text().split())
    assert "when its round ends" in warning.text()
    for wait in (2 * HOUR, 2 * HOUR, DAY, 2 * DAY):
        world.wait(wait)
    assert not held(world, table.id).record.places[table.names.index("Ada")].forfeited


def test_a_deadline_looks_again_for_a_vacation_that_never_reached_its_seat(world):
    match = world.create([ADA, BOT, BOT])
    vacations.store_return(world.host, ADA["email"], 5)

    world.wait(2 * DAY)

    assert held(world, match.id).seats[0].attendance.misses == 0
    assert held(world, match.id).record.clock.deadline == world.now + 5 * DAY


@pytest.mark.parametrize("is_known", [True, False])
def test_an_invitation_waits_and_only_a_fellow_player_is_told_at_once(world, is_known):
    world.create([ADA, BEN if is_known else CLEO], **SHORT)
    go_away(world, 10)
    match = invited_by(world, BEN)
    go_away(world, 12)

    assert days_away(world, match) == [12 if is_known else 0]
    assert (
        held(world, match.id).record.clock.expires_at == world.now + (14 if is_known else 7) * DAY
    )
    world.wait(7 * DAY)
    world.wait(6 * DAY)
    link = next(m.link for m in world.inbox(ADA) if m.message["X-Backline-Match"] == match.id)
    world.post(link, choice="accept")
    assert held(world, match.id).record.status == "active"


def test_an_invitation_waits_no_longer_than_the_allowance_or_the_vacation(world):
    go_away(world, 60)
    match = world.create([ADA, BEN], invite=True, **SHORT)
    assert held(world, match.id).record.clock.expires_at == world.now + 16 * DAY
    go_away(world, 0)
    assert held(world, match.id).record.clock.expires_at == world.now + 7 * DAY

    go_away(world, 60)
    world.wait(16 * DAY)
    assert held(world, match.id).record.status == "abandoned"


def test_a_seasons_invitation_waits_for_the_allowance_too(world):
    season = start_season(world, [ADA, BEN], invite=True)
    world.wait(29 * DAY)
    go_away(world, 60)

    for days, status in ((1, "inviting"), (15, "inviting"), (1, "abandoned")):
        world.wait(days * DAY)
        assert season.read()["status"] == status


def test_a_substitute_who_is_away_keeps_the_invitation(world):
    match = world.create([BEN, CLEO, BOT], turn_seconds=30 * DAY)
    change_match(world.host, match.id, lambda now: attendance.resign(now, 0))
    go_away(world, 10)
    match.organise("seats/0/substitute", **ADA)

    for days, standing in ((0, "invited"), (11, "invited"), (1, "declined")):
        world.wait(days * DAY)
        assert held(world, match.id).seats[0].standing == standing


def test_a_vacation_that_was_kept_by_seat_becomes_the_persons(world):
    ticked, other = (world.create([ADA, BOT, BOT]) for _ in range(2))
    back = world.now + 6 * DAY
    change_match(world.host, ticked.id, lambda match: seat_vacations.set_return(match, 0, back))

    for _ in range(2):
        world.host.redis.srem(keys.UPGRADED, "vacations")
        upgrade.run(world.host)

    assert days_away(world, ticked, other, world.create([ADA, BOT, BOT])) == [6, 6, 6]
    assert held(world, ticked.id).seats[0].attendance.vacation_days == 6
