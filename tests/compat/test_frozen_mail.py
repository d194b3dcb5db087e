"""What has been mailed or stored by a release must keep working. Add samples; never change one."""

import json
from types import SimpleNamespace

import pytest

from backline_games.rock_star_legend import GAME
from backline_matches.auth.purposes import Link
from backline_matches.auth.reply_addresses import MemberReply, ResigningReply, Returned, TurnReply
from backline_matches.store import keys
from backline_matches.store.lanes import INBOUND, MAIL
from backline_schemas.records.people import PERSON, ApiKey, Person
from backline_schemas.records.relay import RELAY_HEALTH, Failure, Outage, Suspect
from tests.harness.replying import SETTINGS, last, reply_to, stored_answer

pytestmark = pytest.mark.settings(**SETTINGS)

MATCH = "abcdefghijklmnopqrst"
REPLY_TO = "play+r1-abcdefghijklmnopqrst2ya-3-xv7nl3mubv56@example.org"
CONFIRM_TO = "play+m1-abcdefghijklmnopqrst2gwz-3-buok3faot55e@example.org"
MEMBER_TO = "play+c1-abcdefghijklmnopqrstb3-wxyz-xeclbkqg5tu2@example.org"
RETURN_PATH = "play+mb1-z7qa3xsg56kcmap7v646fas6qa-grjfse5jw35v@example.org"
SETTINGS_LINK = "/mail/ms1-cfe00dde46ef942601ffafb9e2825e80-xtnkslcxjspma43b4c2az5k6is"
OLD_ADDRESS_LINK = (
    "/mail/from/mo1-cfe00dde46ef942601ffafb9e2825e80-1894104000-jgiukjqpbtdk3oe6o35hkbvk6z"
)
NEW_ADDRESS_LINK = (
    "/mail/to/mn1-cfe00dde46ef942601ffafb9e2825e80-da0385cbdb628d708123a2b2"
    "4c3692e6-1894104000-dfy3qf5zc7tn642i3zcfeh5gox"
)

PERSON_1 = (
    b'{"format":1,"address":"ada@example.org","name":"Ada","time_zone":"Asia/Tokyo",'
    b'"summaries":false,"digest_hour":7,"quiet_hours":[22,6],"preselect":false,"unsubscribed":true,'
    b'"refuses_invitations":true,"complained":true,"bounces":[1894017600.0],'
    b'"moving_to":"ada@example.net","session_key":"abc",'
    b'"api_keys":[{"id":"key","label":"Phone","created_at":1894017600.0}]}'
)
NOTE_1 = (
    b'{"format":1,"id":"one","to":"ada@example.org","subject":"Hello","paragraphs":["First."],'
    b'"actions":[{"label":"Go","url":"http://backline.test/"}],"match":"abcdefghijklmnopqrst",'
    b'"in_reply_to":"<1@example.org>","reply_to":"play+x@example.org","asked_for":true,'
    b'"created_at":1894017600.0}'
)
RECEIVED_1 = b'{"format":1,"at":1894017600.0,"recipient":"%b","sender":"ada@example.org"}'


def test_reply_addresses_of_version_1_still_lead_to_their_seat_or_person(world):
    assert world.host.reply_addresses.destinations(f"{REPLY_TO} {CONFIRM_TO} {RETURN_PATH}") == [
        TurnReply(Link(MATCH, seat=2, generation=3, turn=1234)),
        ResigningReply(Link(MATCH, seat=2, generation=3, turn=0, expires=1894147200)),
        Returned("cfe00dde46ef942601ffafb9e2825e80"),
    ]


def test_a_members_reply_address_of_version_1_still_leads_to_them(world):
    assert world.host.reply_addresses.destinations(MEMBER_TO) == [MemberReply(MATCH, 399, "wxyz")]


def test_the_longest_reply_address_fits_in_64_octets(make_world):
    host = make_world(**SETTINGS | {"BACKLINE_REPLY_ADDRESS": f"{'p' * 20}@example.org"}).host
    match = SimpleNamespace(
        record=SimpleNamespace(restores=()),
        id=MATCH,
        now=host.now(),
        seats=[SimpleNamespace(auth=SimpleNamespace(generation=99))] * 6,
    )
    season = SimpleNamespace(id=MATCH, members=[SimpleNamespace(key=MATCH)] * 400)
    addresses = [
        host.reply_addresses.for_member(season, 399),
        host.reply_addresses.for_turn(match, 5, 46_000),
        host.reply_addresses.to_confirm_resigning(match, 5),
        host.reply_addresses.tagged(host.reply_addresses.return_token("ada@example.org")),
    ]
    assert [address.index("@") for address in addresses] == [64] * 4


def test_a_person_and_their_links_of_version_1_still_work(world):
    world.host.redis.hset("backline:person:cfe00dde46ef942601ffafb9e2825e80", "record", PERSON_1)
    assert world.host.people.get("ada@example.org") == Person(
        format=1, address="ada@example.org", name="Ada", time_zone="Asia/Tokyo", summaries=False,
        digest_hour=7, quiet_hours=(22, 6), preselect=False, unsubscribed=True,
        refuses_invitations=True, complained=True, bounces=(1894017600,),
        moving_to="ada@example.net", session_key="abc",
        api_keys=(ApiKey("key", "Phone", 1894017600),),
    )  # fmt: skip
    pages = (SETTINGS_LINK, f"{SETTINGS_LINK}/unsubscribe", f"{SETTINGS_LINK}/invitations")
    for link in (*pages, OLD_ADDRESS_LINK, NEW_ADDRESS_LINK):
        assert "ada@example.org" in world.open(link).text


def test_what_a_person_has_not_set_keeps_its_meaning():
    person = PERSON.decode(b'{"format":1,"address":"ada@example.org"}')
    assert (person.summaries, person.preselect, person.digest_hour) == (True, True, None)
    assert not any([person.unsubscribed, person.refuses_invitations, person.complained])


def test_a_note_of_version_1_is_still_sent(world):
    world.host.redis.hset(keys.NOTES, "one", NOTE_1)
    world.host.redis.zadd(MAIL.key, {"note:one": 0})
    world.work()
    assert last(world).text.startswith("First.")
    assert last(world).message["Reply-To"] == "play+x@example.org"


def test_unread_mail_of_version_1_is_still_read(world, sealed):
    record = RECEIVED_1 % last(world).message["Reply-To"].encode()
    raw = reply_to(last(world), "skill", To="play@example.org")
    world.host.redis.hset("backline:received:one", mapping={"record": record, "raw": raw})
    world.host.redis.zadd(INBOUND.key, {"one": 0})
    world.work()
    assert stored_answer(world, sealed) == "skill"


@pytest.mark.parametrize(
    ("headline", "shown"),
    [
        ("How to play by reply", "== Playing by reply"),
        ("The rules", GAME.rules_text[:60]),
        ("Where things stand", "== Answering ahead by reply"),
        ("Nothing was done", "No move was made"),
    ],
)
def test_a_receipt_owed_in_match_format_1_holds_what_its_headline_meant(
    world, sealed, headline, shown
):
    def mail_for(words):
        record = json.loads(world.host.redis.hget(keys.match(sealed.id), "record"))
        reason = {"kind": "receipt", "serial": 1, "at": 0, "headline": words, "lines": ["So."]}
        record["format"], record["seats"][0]["mail"]["owed"] = 1, [reason]
        world.host.redis.hset(keys.match(sealed.id), "record", json.dumps(record))
        world.host.redis.zadd(MAIL.key, {f"{sealed.id}:0": 0})
        world.work()
        return last(world).subject + last(world).text

    assert [shown in mail_for(words) for words in (headline, "Move received")] == [True, False]


def test_the_first_format_of_the_relays_health_still_opens():
    health = RELAY_HEALTH.decode(
        b'{"format":1,"outage":{"kind":"bounces","words":"No","since":1.0,"last_at":2.0,'
        b'"ends_at":3.0},"refused":{"a":{"failure":{"mail":"m","about":"sender","words":"No"},'
        b'"first_at":1.0,"last_at":2.0,"alone":true,"blamed":true}}}'
    )
    assert health.outage == Outage("bounces", "No", 1, 2, 3)
    assert health.refused == {"a": Suspect(Failure("m", "sender", "No"), 1, 2, True, True)}
