"""How far each credential reaches, and when it stops."""

import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import matches
from backline_matches.ops.service import removal
from backline_matches.people.service import accounts, address_change, keys
from backline_matches.seats.rules import attendance, seating
from backline_matches.store import keys as store_keys
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.scenes import concert, duel
from tests.harness.visitors import Visitor, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, clients, local

PEOPLE = [ADA, BEN, CLEO]


def key_of(world, person):
    return bearer(keys.mint_api_key(world.host, person["email"], "An app"))


def give_keys(world, match, person):
    """Afterwards the match's client reads and signs for the person's seat."""
    seat, key, made = keys.mint_seat_key(world.host, match.id, person["email"], "An app")
    match.seats[seat] = {"token": made.token, "signing_key": made.signing_key}
    return key


def create_once(world, headers, seats):
    body = {"game": "rock-star-legend", "seats": seats}
    return world.http.post("/v1/matches", json=body, headers=headers | {"Idempotency-Key": "one"})


def move_away(world, person):
    address_change.complete(world.host, world.host.people.get(person["email"]), "new@example.org")


def leave(world, person):
    accounts.delete(world.host, person["email"])


def test_a_link_cannot_find_a_bid_by_guessing_at_an_apps_nonce(world):
    match = concert(world, PEOPLE)
    link = local(world.inbox(ADA)[-1].link)
    give_keys(world, match, ADA)

    def answer_to_a_guess(played, nonce):
        match.move(0, played, nonce=nonce)
        return world.http.post(link, data={"choice": "skill", "nonce": nonce}).status_code

    assert answer_to_a_guess("skill", "move-0001") == answer_to_a_guess("popularity", "move-0002")


def test_ending_a_match_shows_its_organiser_no_secret(world):
    match, ben = duel(world, PEOPLE), signed_in(world, BEN)
    turns = [f"/matches/{match.id}/replay?turn={n}&seat=0" for n in range(match.read()["turn"])]

    def seen(visitor):
        parts = ".table, .story, .chairs, .chart"
        return [[node.html for node in visitor.open(url).tree.css(parts)] for url in turns[:12]]

    before = seen(world), seen(ben)
    match.organise("end")

    assert (seen(world), seen(ben)) == before
    assert world.open(f"/matches/{match.id}").tree.css(".chart") == []


def test_an_old_link_does_not_follow_a_private_match(world):
    match = concert(world, [ADA, BEN, *clients(1)], private=True)
    link, turn = world.inbox(ADA)[-1].link, match.read(2)["turn"]
    play_on(world, match.id, lambda match: match.record.turn > turn + 6)
    match.act(2, "say", "Between ourselves")

    running = world.open(link)
    running.submit("/resend")
    world.work()
    assert "Between ourselves" in world.open(world.inbox(ADA)[-1].link).text
    play_on(world, match.id)

    for page in (running, world.open(link)):
        assert (page.status, "Ben" in page.text, "ourselves" in page.text) == (200, False, False)
    assert world.open(world.inbox(ADA)[-1].link).tree.css(".podium, .table") != []


def test_whoever_declined_a_private_match_can_neither_watch_it_nor_call_a_rematch(world):
    match = world.create([ADA, BEN], "rock-star-legend", invite=True, private=True)
    give_keys(world, match, BEN)
    match.act(1, "decline")
    match.organise("end")
    key = key_of(world, BEN)

    assert match.get(seat=1).status_code == 401
    assert world.http.post(f"{match.path}/rematch", headers=key).status_code == 403
    assert world.http.get("/v1/me/matches", headers=key).json["matches"] == []
    assert signed_in(world, BEN).open("/").tree.css(".tickets") == []


def test_whoever_resigned_may_watch_and_revoke_but_is_not_told_of_a_private_rematch(world):
    match, ada = concert(world, PEOPLE, private=True), key_of(world, ADA)
    key = give_keys(world, match, ADA)
    match.act(0, "resign")

    def call(method, suffix, headers=ada, **body):
        return world.http.open(match.path + suffix, method=method, headers=headers, json=body)

    assert call("GET", "").json["seat"] is None
    assert call("POST", "/keys", label="Another").json["code"] == "wrong-standing"
    assert call("DELETE", f"/keys/{key}").status_code == 204
    match.organise("end")
    assert call("POST", "/rematch", key_of(world, BEN)).status_code == 200
    assert call("POST", "/rematch").status_code == 403


@pytest.mark.parametrize("go", [move_away, leave])
def test_an_organisers_link_and_token_die_with_their_address(world, go):
    match = world.create([BEN, CLEO, BOT], organiser=ADA["email"], private=True)
    change_match(world.host, match.id, lambda held: attendance.resign(held, 0))
    world.work()
    link = world.inbox(ADA)[-1].url("/organise/")
    assert world.open(link).status == 200

    go(world, ADA)

    assert (world.open(link).status, world.post(f"{link}/end", sure="on").status) == (404, 404)
    assert match.organise("end").status_code == 401
    assert world.http.get(match.path, headers=bearer(match.organiser_token)).status_code == 401


def test_a_repeated_creation_tells_nothing_that_has_changed_hands(world):
    ada, seats = key_of(world, ADA), [{"name": "Mine", "joins": True}, BOT]
    match_id = create_once(world, ada, seats).json["id"]
    path = f"/v1/matches/{match_id}/seats/0/substitute"
    world.http.post(path, json={"name": "Theirs"}, headers=bearer(OPERATOR_KEY))

    assert create_once(world, ada, seats).json["seats"][0] == {"seat": 0, "name": "Theirs"}
    move_away(world, ADA)
    assert create_once(world, key_of(world, ADA), seats).status_code == 409


def test_a_removed_matchs_id_is_never_given_to_another(make_world):
    world = make_world(BACKLINE_RETENTION_DAYS="1")
    operator = bearer(OPERATOR_KEY)
    match_id = create_once(world, operator, clients(2)).json["id"]
    world.http.post(f"/v1/matches/{match_id}/end", headers=operator)
    world.now += 2 * 86400
    assert removal.remove_expired(world.host) == 1

    assert create_once(world, operator, [ADA, BEN]).status_code == 409


def test_a_revoked_app_cannot_lock_its_successor_out(world):
    match = concert(world, PEOPLE)
    key = give_keys(world, match, ADA)
    match.act(0, "say", "Mine for good", revision=2**53 - 1)

    keys.revoke_seat_key(world.host, match.id, ADA["email"], key)

    give_keys(world, match, ADA)
    assert match.act(0, "say", "Not so").status_code == 202


def test_a_damaged_match_keeps_no_key_of_a_revoked_app_alive(world):
    sound, ada = world.create(PEOPLE), key_of(world, ADA)
    world.now += 1
    world.host.redis.hset(store_keys.match(world.create(PEOPLE).id), "record", "{")
    token = world.http.post(f"{sound.path}/keys", json={"label": "App"}, headers=ada).json["token"]

    keys.revoke_api_key(
        world.host, ADA["email"], world.host.people.get(ADA["email"]).api_keys[0].id
    )

    assert world.http.get(sound.path, headers=bearer(token)).status_code == 401


def test_deleting_an_account_erases_it_from_an_invitation_that_it_declined(world):
    match = world.create([ADA, BEN, BOT], invite=True)
    change_match(world.host, match.id, lambda held: seating.decline(held, 1))

    leave(world, BEN)

    seat = load_match(world.host, match.id).seats[1]
    assert (seat.name, seat.address) == ("Former player", None)


def test_listing_decisions_loads_no_match_that_has_ended(world, monkeypatch):
    for _ in range(3):
        world.create([ADA, BOT, BOT]).organise("end")
    live, ada, loaded = world.create([ADA, BOT, BOT]), key_of(world, ADA), []
    load = matches.read_matches
    monkeypatch.setattr(
        matches, "read_matches", lambda host, ids: loaded.extend(ids) or load(host, ids)
    )

    decisions = world.http.get("/v1/me/decisions", headers=ada).json["decisions"]

    assert [decision["match_id"] for decision in decisions] == loaded == [live.id]


@pytest.mark.parametrize(
    ("allowed", "address", "network"),
    [(6, "ada+{}@example.org", "192.0.2.{}"), (30, "ada{}@example.org", "2001:db8::{}")],
)
def test_sign_in_limits_count_a_mailbox_and_a_subscriber_as_one(
    make_world, allowed, address, network
):
    visitor, statuses = Visitor(make_world(BACKLINE_RATE_LIMITS="on")), []
    form = visitor.open("/sign-in")

    for number in range(allowed + 1):
        visitor.http.environ_base["REMOTE_ADDR"] = network.format(number)
        statuses.append(form.submit(email=address.format(number)).status)

    assert statuses == [200] * allowed + [429]
