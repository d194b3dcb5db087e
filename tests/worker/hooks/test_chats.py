"""Posts to a table's chat, against a stand-in for Discord and Slack on loopback."""

import json
import logging
import re
from dataclasses import replace
from email.utils import formatdate

import pytest

from backline_matches.chats import service as chats
from backline_matches.chats.rules import read_chat
from backline_matches.chats.service import Post
from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.people.service import accounts
from backline_matches.store.lanes import WEBHOOKS
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import ChatProgress
from backline_worker.hooks.chats import chat_request
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer
from tests.harness.scenes import duel
from tests.harness.seasons import SHORT, key_of, people_of_a_club, start_season
from tests.harness.visitors import fault_beside, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

SECRET = "S3cretPartOfTheAddress"
DISCORD, SLACK = f"/api/webhooks/123/{SECRET}", f"/services/T1/B2/{SECRET}"
OLGA = {"email": "olga@example.org"}


def address(receiver, path=DISCORD):
    return f"http://hooks.test:{receiver.port}{path}"


def connect(world, owner, url):
    response = world.http.post(
        f"{owner.path}/chat", json={"url": url}, headers=bearer(OPERATOR_KEY)
    )
    world.work()
    return response


def chat_of(world, owner):
    return world.http.get(f"{owner.path}/chat", headers=bearer(OPERATOR_KEY)).json["chat"]


def posts(receiver):
    return [each.json.get("content") or each.json["text"] for each in receiver.deliveries]


def test_a_chat_hears_who_is_awaited_a_deadline_near_and_the_result(world, receiver):
    match = world.create([ADA, BEN], invite=True, turn_seconds=DAY, title="Friday", **SHORT)
    connect(world, match, address(receiver))
    for person in (ADA, BEN):
        world.post(world.inbox(person)[0].link, choice="accept")
    for seconds in (MINUTE, 15 * HOUR, 2 * HOUR, HOUR):
        world.wait(seconds)
    play_on(world, match.id)

    greeting, awaited, near, result = posts(receiver)
    assert "Gathering players" in greeting
    assert "Ben" not in greeting
    assert re.match("Rock Star Legend “Friday”: Waiting for .*, until .* UTC", awaited)
    assert "The deadline is near. Still waiting for " in near
    assert re.search(r"\n1st (Ada|Ben): \d+ fan bases", result)
    assert set(re.findall(r"http\S+", "\n".join(posts(receiver)))) == {
        f"http://backline.test/matches/{match.id}"
    }
    assert world.host.lanes.count(WEBHOOKS) == 0


@pytest.mark.parametrize(("asker", "is_kept"), [(ADA, True), (BEN, False)])
def test_a_rematch_keeps_the_chat_only_for_its_organiser(world, receiver, asker, is_kept):
    body = {**SHORT, "seats": [ADA, BEN]}
    created = world.http.post("/v1/matches", json=body, headers=bearer(key_of(world, ADA))).json
    match = ApiMatch(world.http, created, world.work)
    world.work()
    world.post(world.inbox(BEN)[0].link, choice="accept")
    connect(world, match, address(receiver))
    play_on(world, match.id)

    again = world.http.post(f"{match.path}/rematch", headers=bearer(key_of(world, asker))).json
    world.work()

    assert (again["id"] in posts(receiver)[-1]) == is_kept


def test_many_turns_within_an_hour_are_one_post(world, receiver):
    match = world.create(clients(3))
    connect(world, match, address(receiver))

    for turn in range(2, 8):
        match.play(until=lambda read, turn=turn: read["turn"] >= turn)
        world.wait(9 * MINUTE)
    assert len(posts(receiver)) == 1
    world.wait(7 * MINUTE)

    assert len(posts(receiver)) == 2


def test_a_secret_change_neither_posts_nor_moves_the_next_look(world, receiver):
    match = duel(world, clients(3))
    match.send(match.signed(1, match.choices(1)[0]))
    connect(world, match, address(receiver))
    world.wait(2 * HOUR)
    next_look = world.host.lanes.first_due(WEBHOOKS)

    world.now += 10
    assert match.send(match.signed(1, match.choices(1)[-1])).status_code < 300
    assert world.host.lanes.first_due(WEBHOOKS) == next_look
    world.wait(2 * HOUR)

    assert len(posts(receiver)) == 1


def test_a_seasons_chat_gets_all_its_tables_in_one_post_and_is_kept_for_the_next(world, receiver):
    season = start_season(world, people_of_a_club(4), table_size=2)
    connect(world, season, address(receiver, SLACK))
    play_on(world, season.matches()[0].id)
    world.wait(HOUR)
    season.play_round()
    season.play_round()

    greeting, one_result, standings, end = posts(receiver)
    assert len(re.findall(r"\nTable \d \(.*\): Waiting for ", greeting)) == 2
    assert re.search(r"\nTable 1: .* win", one_result)
    assert "Round 1 is over. Round 2 has begun.\n1st Member" in standings
    assert "Table 2 (" in standings
    assert "The season " in end
    assert world.host.lanes.count(WEBHOOKS) == 0
    assert season.post("next").json["id"] in posts(receiver)[-1]


def test_tables_that_do_not_fit_into_one_post_follow_in_the_next(world, receiver):
    season = start_season(world, clients(50), table_size=2)
    connect(world, season, address(receiver))
    for _ in range(3):
        world.wait(2)

    numbers = re.findall(r"\nTable (\d+) \(", "".join(posts(receiver)))
    assert numbers == [str(number) for number in range(1, 26)]
    assert len(posts(receiver)) == 2
    assert all(len(post) <= 2000 and "more on the page" not in post for post in posts(receiver))


def test_a_name_stays_text(world, make_receiver):
    names = ["@everyone <@1> <!here>", "**[a](https://evil.example)** `x`", "_A_ & :tada: #news"]
    discord, slack = make_receiver(), make_receiver()
    match = world.create([BOT | {"name": name} for name in names])
    connect(world, match, address(discord))
    connect(world, match, address(slack, SLACK))

    (to_discord,), (to_slack,) = posts(discord), posts(slack)
    assert discord.deliveries[0].json["allowed_mentions"] == {"parse": []}
    assert slack.deliveries[0].json["mrkdwn"] is False
    assert not re.search(r"(?<!\\)[*_`<>\[\]#]", to_discord)
    assert not re.search("[<>]|&(?!amp;|lt;|gt;)", to_slack)
    for text in (to_discord, to_slack):
        assert not re.search(r"@\w|#\w|:tada|https://|evil\.example", text)
    assert all(name in re.sub(r"\\|\u200b", "", to_discord) for name in names)


def test_a_long_post_is_cut_to_discords_limit_and_keeps_its_link():
    chat = read_chat(f"https://discord.com{DISCORD}", any_host=False)

    body = chat_request(chat, Post(["🎸*" * 30] * 60, "https://example.org/s", ChatProgress())).body

    content = json.loads(body)["content"]
    assert 1800 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("There is more on the page.\nhttps://example.org/s")


@pytest.mark.parametrize(
    ("given", "sent", "agent"),
    [
        (DISCORD, f"{DISCORD}?wait=true", r"DiscordBot \(http://backline\.test, [\d.]+\)"),
        (f"{DISCORD}?wait=false&thread_id=7", f"{DISCORD}?wait=true&thread_id=7", "DiscordBot .*"),
        (SLACK, SLACK, "Backline"),
    ],
)
def test_each_service_is_called_in_the_form_that_it_asks_for(world, receiver, given, sent, agent):
    connect(world, world.create(clients(3)), address(receiver, given))

    (post,) = receiver.deliveries
    assert post.path == sent
    assert re.fullmatch(agent, post.headers["User-Agent"])


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured_and_is_no_failure(world, receiver, as_date):
    match = world.create(clients(3))
    receiver.status = 429
    receiver.headers = {
        "Retry-After": formatdate(world.now + 600, usegmt=True) if as_date else "599.5"
    }
    connect(world, match, address(receiver))
    receiver.status = 204

    world.wait(500)
    assert (len(posts(receiver)), chat_of(world, match)["last_fault"]) == (1, None)
    world.wait(101)

    assert posts(receiver) == [posts(receiver)[0]] * 2


def test_a_deleted_webhook_is_dropped_at_once_and_the_organiser_told(world, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    match = world.create(clients(3), organiser=OLGA["email"])
    receiver.status = 500
    connect(world, match, address(receiver))
    receiver.status = 404
    world.wait(MINUTE)
    world.wait(DAY)

    mail = world.inbox(OLGA)[-1]
    page = world.open(mail.url("/organise/"))
    assert (len(posts(receiver)), chat_of(world, match)["active"]) == (2, False)
    assert mail.subject.endswith("posts to Discord have stopped")
    assert "The receiver answered 404. Posts have stopped" in page.text
    assert SECRET not in mail.text + page.response.text + caplog.text

    receiver.status = 204
    page.submit("/chat", url=address(receiver))
    world.work()
    assert (len(posts(receiver)), chat_of(world, match)["active"]) == (3, True)


def test_matches_that_share_an_address_share_its_limit(make_world, receiver, monkeypatch):
    monkeypatch.setattr(chats, "POSTS", replace(chats.POSTS, rate="2 per hour"))
    world = make_world(BACKLINE_PRIVATE_WEBHOOKS="on", BACKLINE_RATE_LIMITS="on")

    for _ in range(3):
        connect(world, world.create(clients(2), invite=False, **SHORT), address(receiver))

    assert len(posts(receiver)) == 2


def test_the_address_is_shown_nowhere_and_goes_with_its_organiser(world, receiver):
    season = start_season(world, [ADA, BEN], key_of(world, OLGA))
    match = world.create([ADA, CLEO], organiser=OLGA["email"], **SHORT)
    olga = signed_in(world, OLGA)
    page = olga.open(season.page)
    refused = page.submit("/chat", url=address(receiver, f"/{SECRET}"))
    for _ in range(2):
        connected = page.submit("/chat", url=f" {address(receiver)}\n")
        answer = connect(world, match, address(receiver))
    assert len(posts(receiver)) == 2
    play_on(world, match.id)

    shown = [refused.response, connected.response, answer, season.get(token=OPERATOR_KEY)]
    shown += [match.get(), match.get("/export"), match.get("/events")]
    download = accounts.download(world.host, world.host.people.get(OLGA["email"])).decode()
    assert "Discord's begin" in fault_beside(refused, "url")
    assert "News goes to Discord" in connected.text
    assert SECRET not in download + "".join(response.text for response in shown)
    for owner in (match, season):
        by_a_player = world.http.get(f"{owner.path}/chat", headers=bearer(key_of(world, ADA)))
        assert by_a_player.status_code == 401

    accounts.delete(world.host, OLGA["email"])
    assert [chat_of(world, match), chat_of(world, season)] == [None, None]


def test_a_disconnected_chat_hears_no_more(world, receiver):
    match = world.create(clients(2), **SHORT)
    connect(world, match, address(receiver))

    assert connect(world, match, "").json == {"chat": None}
    play_on(world, match.id)

    assert (len(posts(receiver)), world.host.lanes.count(WEBHOOKS)) == (1, 0)


@pytest.mark.parametrize(
    ("url", "service"),
    [
        (f"https://discord.com{DISCORD}", "Discord"),
        (f"<HTTPS://PTB.Discordapp.com{DISCORD}?thread_id=5>", "Discord"),
        (f"hooks.slack.com{SLACK}", "Slack"),
        (f"https://discord.com.example.org{DISCORD}", None),
        (f"https://discord.com:8443{DISCORD}", None),
        (f"https://me:pw@discord.com{DISCORD}", None),
        (f"http://discord.com{DISCORD}", None),
        (f"https://discord.com{DISCORD}/slack", None),
        ("https://discord.com/channels/1/2", None),
        (f"https://hooks.slack.com{SLACK}{'x' * 500}", None),
    ],
)
def test_only_an_incoming_webhook_of_discord_or_slack_is_taken(url, service):
    if service:
        assert read_chat(url, any_host=False).service == service
    else:
        with pytest.raises(Refusal) as refused:
            read_chat(url, any_host=False)
        assert SECRET not in refused.value.detail


def test_a_seasons_chat_hears_the_result_after_a_restore(world, receiver, backline, tmp_path):
    season = start_season(world, [ADA, BEN], rounds=1)
    connect(world, season, address(receiver))
    backline(world, "backup", tmp_path / "backup.gz")
    world.host.redis.flushall()
    backline(world, "restore", tmp_path / "backup.gz")

    season.play_round()

    _, result = posts(receiver)
    assert "The season is won by" in result
