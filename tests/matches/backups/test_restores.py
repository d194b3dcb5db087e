"""What was issued after a backup is dead once it is restored. What was issued before works."""

import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.people.service import keys, mail_settings, sign_in
from backline_matches.store import keys as store_keys
from tests.harness import replying
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.exports import resealed, verify
from tests.harness.scenes import concert
from tests.harness.world import ADA, BOT, clients


@pytest.fixture
def back_up(world, backline, tmp_path):
    """Takes a backup, and returns the function that goes back to it."""

    def take():
        file = tmp_path / f"{world.now}.gz"
        assert backline(world, "backup", file).exit_code == 0
        world.now += 1

        def restore():
            world.now += 1
            world.host.redis.flushall()
            assert backline(world, "restore", file).exit_code == 0
            world.work()

        return restore

    return take


def test_no_substitute_gets_the_keys_of_one_whose_time_was_undone(world, back_up):
    match = concert(world)
    change_match(world.host, match.id, lambda held: setattr(held.seats[0], "standing", "minded"))
    original, restore, given = match.seats[0], back_up(), []
    for name in ("Dee", "Eve", "Flo"):
        assert match.read(0)["seat"] == 0
        given.append(match.organise("seats/0/substitute", name=name).json)
        for earlier in given[:-1]:
            match.seats[0] = earlier
            assert (match.get(seat=0).status_code, match.move(0, "skill").status_code) == (401, 401)
        match.seats[0] = given[-1]
        assert match.move(0, "skill").status_code == 202
        restore()
        match.seats[0] = original


@pytest.mark.settings(**replying.SETTINGS)
def test_links_and_reply_addresses_of_undone_turns_stay_dead(world, back_up):
    match = world.create([ADA, BOT, BOT], "rock-star-legend")
    first, restore = replying.asked(world), back_up()

    def next_question():
        page = world.open(first.link)
        page.submit(choice=page.choices[0])
        world.work()
        return replying.asked(world)

    undone = next_question()
    restore()
    assert "went back to a backup" in world.open(undone.link).text
    again = next_question()

    assert again.turn == undone.turn > first.turn
    assert again.message["Message-ID"] != undone.message["Message-ID"]
    assert world.open(undone.link).status == 404
    assert replying.deliver(world, replying.reply_to(undone, replying.choices_in(undone)[0])) == []
    assert match.read()["turn"] == again.turn
    assert world.open(again.link).choices
    assert len(str(again.message["Reply-To"])) <= len(str(undone.message["Reply-To"])) + 2
    replying.deliver(world, replying.reply_to(again, replying.choices_in(again)[0]))
    assert match.read()["turn"] > again.turn


def test_all_that_a_person_holds_works_only_if_it_is_from_before_the_backup(world, back_up):
    host, address = world.host, ADA["email"]
    match = concert(world, [ADA, *clients(2)])

    def issue():
        session, api_key = (
            sign_in.begin_session(host, address),
            keys.mint_api_key(host, address, "Bot"),
        )
        token = keys.mint_seat_key(host, match.id, address, "App")[2].token
        pages = [host.urls.address_change("from", mail_settings.new_address_change(host, address))]
        pages.append(host.urls.resign(load_match(host, match.id), 0))
        return lambda: [
            sign_in.person_of_session(host, session) is not None,
            keys.api_key_owner(host, api_key) is not None,
            world.http.get(match.path, headers=bearer(token)).status_code == 200,
            *(world.open(url).status == 200 for url in pages),
        ]

    before, restore, undone = issue(), back_up(), issue()
    restore()
    after = issue()

    assert (before(), undone(), after()) == ([True] * 5, [False] * 5, [True] * 5)


def test_an_idempotency_key_never_gives_the_id_of_an_undone_match(world, back_up):
    headers = bearer(OPERATOR_KEY) | {"Idempotency-Key": "one"}
    body, restore = {"game": "rockband-manager", "seats": clients(3)}, back_up()
    undone = world.http.post("/v1/matches", json=body, headers=headers).json
    restore()
    assert world.http.post("/v1/matches", json=body, headers=headers).json["id"] != undone["id"]


@pytest.mark.settings(BACKLINE_RETENTION_DAYS="1")
def test_an_idempotency_key_lapses_after_its_match_and_then_gives_another_id(world):
    headers = bearer(OPERATOR_KEY) | {"Idempotency-Key": "one"}
    body = {"game": "rockband-manager", "seats": [BOT] * 3}
    removed = world.http.post("/v1/matches", json=body, headers=headers).json
    world.work()
    world.wait(2 * 86400)

    redis = world.host.redis
    (request,) = redis.keys(store_keys.request("*"))
    world.wait(30 * 86400)
    assert redis.exists(request) == 0
    assert world.http.post("/v1/matches", json=body, headers=headers).json["id"] != removed["id"]


def test_verify_tells_undone_play_from_cheating(world, back_up, tmp_path):
    match = concert(world, options={"rounds": 3})
    kept, restore = match.move(1, "skill").json["receipt"], back_up()
    undone = match.move(0, "skill").json["receipt"]
    restore()
    played = match.move(0, "popularity").json["receipt"]
    match.play()
    export = match.get("/export").json

    honest = verify(tmp_path, export, "--receipt", kept, "--receipt", played)
    assert (honest.exit_code, "Restored" in honest.output) == (0, True)
    excused = verify(tmp_path, export, "--receipt", undone)
    assert (excused.exit_code, "play that was undone" in excused.output) == (3, True)

    for turn in export["turns"]:
        for answer in turn["answers"]:
            answer["choice"] = {"skill": "creativity", "popularity": "skill"}.get(
                answer["choice"], answer["choice"]
            )
    for receipt in (kept, played):
        cheated = verify(tmp_path, resealed(export, world.host.keyring), "--receipt", receipt)
        assert "its receipt is for another choice" in cheated.output

    export = match.get("/export").json
    export["restored"]["restores"][0]["turn"] = 1
    assert "restored: was not signed" in verify(tmp_path, export).output


def test_a_finished_match_exports_the_same_after_a_restore(world, back_up):
    match = world.create([BOT] * 3)
    export = match.get("/export").json
    back_up()()
    assert match.get("/export").json == export
    assert "outcome" in export
