"""A season and ratings as first stored, and their tokens. These literals must never change."""

import msgspec

from backline_matches.model.addresses import person_id
from backline_matches.seasons.rules.standings import champions
from backline_matches.store import keys
from backline_schemas.records.hooks import Chat
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.people import RATINGS
from backline_schemas.records.season import SEASON
from tests.harness.client import bearer

ID = "a" * 20
STORED_SEASON = (
    b'{"format":1,"id":"aaaaaaaaaaaaaaaaaaaa","secret":"s","request_id":"r","title":"Club",'
    b'"game":"rock-star-legend","options":{"rounds":1},"round_count":2,"table_size":3,"final":true,'
    b'"round_days":9,"turn_seconds":600,"time_zone":"Europe/Oslo","skip_weekends":true,'
    b'"private":true,"open":true,"organiser":"ada@example.org","created_at":1.0,"expires_at":2.0,'
    b'"status":"active","members":[{"name":"Ada","kind":"mail","status":"playing",'
    b'"address":"ada@example.org","band":"Engines","time_zone":"UTC","key":"k"},'
    b'{"name":"Dev","kind":"client","status":"playing","key":"l"},'
    b'{"name":"Wah","kind":"bot","status":"removed","bot":"random","key":"m"}],'
    b'"rounds":[{"tables":[{"match":"bbbbbbbbbbbbbbbbbbbb","members":[1,0,null],'
    b'"result":[[2,false,true],[1,false,false],[3,false,false]],"stopped":true,"turn":4,'
    b'"turn_seen_at":3.0}],"ends_at":5.0}]}'
)
STORED_RATINGS = (
    b'{"format":1,"games":{"rock-star-legend":{"mu":30.0,"sigma":5.0,"matches":7}},"rated_at":1.0}'
)
MEMBER_LINK = "/seasons/member/cm1-aaaaaaaaaaaaaaaaaaaa-k-qayx4lezw34ia7zjec3o6tvzi3"
JOIN_LINK = "/seasons/join/cj1-aaaaaaaaaaaaaaaaaaaa-hjnvpry7yda7jt7utymwrglb7z"
PROGRAM_TOKEN = "cm1-aaaaaaaaaaaaaaaaaaaa-l-4tta3xint34tw32hvil2amv2wf"
ORGANISER_TOKEN = "co1-aaaaaaaaaaaaaaaaaaaa-cfe00dde46ef-yf5zynnc73rbc6ko3ohem5x7vj"


def test_every_stored_field_is_kept():
    assert SEASON.encode(SEASON.decode(STORED_SEASON)) == STORED_SEASON.replace(
        b'"format":1', b'"format":2'
    ).replace(b'"random",', b'"random","barred":true,')
    assert RATINGS.encode(RATINGS.decode(STORED_RATINGS)) == STORED_RATINGS


def test_a_finished_season_keeps_its_champion_and_a_forfeit_in_its_final_is_last():
    stored = STORED_SEASON.replace(b'"active"', b'"finished"')
    stored = stored.replace(b'"ends_at":5.0', b'"final":true').replace(b'"playing"', b'"removed"')

    record = SEASON.decode(stored)

    assert [finish.rank for finish in record.rounds[0].tables[0].result] == [3, 1, 2]
    assert champions(record) == [0]


def test_a_stored_season_goes_on_and_its_links_and_tokens_work(world):
    world.host.redis.hset(keys.season(ID), mapping={"rev": 1, "record": STORED_SEASON})
    world.host.redis.hset(keys.RATINGS, person_id("ada@example.org"), STORED_RATINGS)
    path = f"/v1/seasons/{ID}"

    body = world.http.post(f"{path}/start", headers=bearer(ORGANISER_TOKEN)).json
    world.open(MEMBER_LINK).submit(choice="withdraw")
    world.open(MEMBER_LINK).submit(choice="accept")
    assert "Join the season" in world.open(JOIN_LINK).text
    world.work()

    rows = [(row["name"], row["points"], row["rating"]) for row in body["standings"]]
    assert rows == [("Ada", 10, 1200), ("Dev", 0, None)]
    (seat,) = world.http.get(f"{path}/seats", headers=bearer(PROGRAM_TOKEN)).json["seats"]
    assert seat["round"] == 2


def test_a_stored_chat_and_invitation_still_load():
    chat = (
        b'{"url":"https://example.org/","service":"Slack","told":{"matches":{"b":"4 near"},'
        b'"news":3},"posted_at":1.0,"not_before":2.0,"failures":1,"last_fault":"It failed.",'
        b'"switched_off":true}'
    )
    invitation = b'{"at":1.0,"reported":true,"repeated":true}'

    for stored, kind in ((chat, Chat), (invitation, Invitation)):
        assert msgspec.json.encode(msgspec.json.decode(stored, type=kind)) == stored
