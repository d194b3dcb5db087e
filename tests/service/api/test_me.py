"""One API key and one signing key, for all that their owner can do."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from backline_games.catalog import GAMES
from backline_matches.core.service import change_match
from backline_matches.people.service import address_change, mail_settings
from tests.harness.apps import App
from tests.harness.client import signature
from tests.harness.scenes import concert
from tests.harness.seasons import post_season
from tests.harness.visitors import signed_in
from tests.harness.webhooks import set_hook
from tests.harness.world import ADA, BEN, BOT, CLEO


@pytest.fixture
def ada(world):
    return App(world, ADA)


def test_decisions_of_every_kind_come_most_urgent_first_and_page(world, ada):
    slow, fast = (concert(world, [ADA, BEN, CLEO], turn_seconds=s) for s in (90_000, 4000))
    moved = ada.sit(concert(world, [ADA, BEN, CLEO]), 0)
    moved.move(0, moved.choices(0)[0])
    invited = world.create([BEN, ADA, BOT], invite=True)
    season = post_season(world, [ADA, BEN], invite=True).json

    def ids(page):
        listed = [*page["decisions"], *page["invitations"], *page["ahead"]]
        return [each["match_id"] or each["season_id"] for each in listed]

    body = ada.decisions()
    assert [each["match_id"] for each in body["decisions"]] == [fast.id, slow.id]
    assert set(ids(body)[2:4]) == {invited.id, season["id"]}
    assert [(a["match_id"], a["question"]) for a in body["ahead"]] == [
        (moved.id, moved.plan(0)["ahead"][0])
    ]
    pages = [ada.decisions("?limit=2")]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(ada.decisions(f"?limit=2&cursor={cursor}"))
    assert (ids(pages[0]), ids(pages[2])) == ([fast.id, slow.id], [moved.id])
    assert set(ids(pages[1])) == {invited.id, season["id"]}
    mail_settings.refuse_invitations(world.host, ADA["email"], True)
    assert ada.decisions()["invitations"] == []


def test_an_invitation_is_declined_or_accepted_with_the_key_alone(world, ada):
    match = world.create([BEN, ADA, BOT], invite=True)

    def standing():
        return match.read()["seats"][1]["standing"]

    assert [ada.post(f"{match.path}/leave").status_code for _ in range(2)] == [204, 204]
    assert (standing(), ada.decisions()["invitations"]) == ("declined", [])
    assert [ada.post(f"{match.path}/join").status_code for _ in range(2)] == [200, 200]
    assert standing() == "playing"
    joined = App(world, BEN).post(f"{match.path}/join", name="Benji", band="The Bens").json
    assert (joined["seats"][0]["name"], joined["seats"][0]["band"]) == ("Benji", "The Bens")
    assert ada.post(f"{match.path}/leave").json["code"] == "match-not-active"
    assert App(world, CLEO).post(f"{match.path}/join").status_code == 403


def test_a_seat_that_a_bot_minds_is_a_decision_until_it_is_taken_back(world, ada):
    match = ada.sit(concert(world, [ADA, BEN, CLEO]), 0)
    match.move(0, "skill")
    change_match(world.host, match.id, lambda held: setattr(held.seats[0], "standing", "minded"))
    other = world.create([ADA, BEN, BOT], invite=True)

    assert [(e["match_id"], e["seat"]) for e in ada.decisions()["minded"]] == [(match.id, 0)]
    ada.post(f"{other.path}/join")
    browser = signed_in(world, ADA)
    assert "Next: take your seat back" in browser.open(f"/matches/{other.id}").text
    assert "A bot is minding your seat" in browser.open("/next").text
    assert match.act(0, "take-back").status_code == 202
    assert ada.decisions()["minded"] == []


def test_a_signed_move_counts_in_no_other_match_seat_or_turn(world, ada):
    one, other = (ada.sit(concert(world, [ADA, BEN, CLEO]), 0) for _ in range(2))
    move = one.signed(0, "skill")
    key, turn = one.seats[0]["signing_key"], move["turn"]
    as_ben = signature(key, "v1", one.id, 1, turn, "skill", move["nonce"])

    refused = [
        other.send(move),
        one.send(move | {"seat": 1}),
        one.send(move | {"seat": 1, "signature": as_ben}),
        one.send(move | {"turn": turn + 1}),
    ]

    assert [each.json["code"] for each in refused] == ["bad-signature"] * 4
    receipt = one.send(move).json["receipt"]
    assert one.send(move).json["receipt"] == receipt
    assert one.get("/receipts", 0).json["receipts"][-1]["receipt"] == receipt
    assert other.act(0, "say", "Hello").status_code == 202
    assert set_hook(other, 0, "https://hooks.test/").json["code"] == "forbidden"


def test_an_action_is_not_replayed_when_the_seats_revisions_start_again(world, ada):
    match, greedy = concert(world, [ADA, BEN, CLEO]), App(world, ADA)
    assert ada.sit(match, 0).act(0, "say", "Once", revision=5).status_code == 202
    assert match.act(0, "say", "Once", revision=5).status_code == 202
    assert greedy.sit(match, 0).act(0, "say", "Mine", revision=2**53 - 1).status_code == 202

    greedy.revoke()

    assert match.act(0, "say", "Revoked").json["code"] == "bad-signature"
    assert ada.sit(match, 0).act(0, "say", "Once", revision=5).json["code"] == "stale-revision"
    assert match.act(0, "say", "Twice", revision=6).status_code == 202
    assert match.kinds(0).count("said") == 3


def test_the_key_follows_its_owner_and_loses_a_seat_when_they_do(world, ada):
    kept, lost = (ada.sit(concert(world, [ADA, BEN, CLEO]), 0) for _ in range(2))
    lost.act(0, "resign")
    lost.organise("seats/0/substitute", name="Dev", email="dev@example.org")
    address_change.complete(world.host, world.host.people.get(ada.address), "ada@example.net")

    assert lost.act(0, "join").json["code"] == "bad-signature"
    assert lost.read(0)["seat"] is None
    assert kept.move(0, "skill").status_code == 202
    assert ada.get("/v1/me").json["address"] == "ada@example.net"


def test_mail_settings_change_field_by_field_but_not_by_an_earlier_releases_key(world, ada):
    path = "/v1/me/mail-settings"
    usual = ada.get(path).json
    quiet = {"quiet_from": 22, "quiet_until": 7}
    for wrong in (quiet, {"quiet_from": 3}, {"time_zone": "Mars"}, {"digest_hour": 24}):
        assert ada.post(path, unsubscribed=True, **wrong).status_code == 422
    assert ada.get(path).json == usual

    ada.post(path, time_zone="europe/berlin", **quiet)
    changed = ada.post(path, unsubscribed=True, summaries=False).json

    person = world.host.people.get(ada.address)
    assert (person.quiet_hours, person.unsubscribed) == ((22, 7), True)
    wanted = {"time_zone": "Europe/Berlin", "unsubscribed": True, "summaries": False}
    assert changed == usual | quiet | wanted
    earlier = (replace(person.api_keys[0], manages_mail=False),)
    world.host.people.change(ada.address, lambda held: setattr(held, "api_keys", earlier))
    assert (ada.get(path).status_code, ada.post(path, unsubscribed=False).status_code) == (403, 403)
    assert ada.get("/v1/me").status_code == 200


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_is_for_those_who_may_watch(world, ada, game):
    match = world.create([ADA, BEN, BOT], game, private=True)
    gathering = world.create([ADA, BEN, BOT], game, invite=True)

    picture = ada.get(f"{match.path}/picture.png")

    assert (picture.mimetype, Image.open(BytesIO(picture.data)).format) == ("image/png", "PNG")
    assert match.get("/picture.png").status_code == 401
    assert gathering.get("/picture.png").json["code"] == "match-not-active"
