"""Mail that strangers can cause: its share of the provider's rate, and the life of its links."""

from dataclasses import replace

import pytest

from backline_matches.model.times import DAY, HOUR, MINUTE
from backline_matches.people.service import address_change, mail_settings
from backline_matches.relay import service as relay
from backline_matches.store.lanes import MAIL, TURNS
from backline_schemas.errors import Refusal
from tests.harness.client import bearer
from tests.harness.replying import held
from tests.harness.seasons import key_of, people_of_a_club, post_season
from tests.harness.visitors import Visitor
from tests.harness.world import ADA, BEN, BOT, CLEO

FORTY_A_DAY = pytest.mark.settings(BACKLINE_SMTP_RATE="40/day")


def ask_to_sign_in(world, address):
    return Visitor(world).open("/sign-in").submit(email=address)


@FORTY_A_DAY
def test_strangers_who_sign_in_get_a_quarter_of_the_quota_and_then_the_truth(world):
    pages = [ask_to_sign_in(world, f"stranger{n}@example.org") for n in range(45)]
    world.work()

    assert [page.status for page in pages] == [200] * 10 + [429] * 35
    assert "no mail was sent" in pages[-1].text
    assert "Try again in 1 day" in pages[-1].text
    assert len(world.smtp.messages) == 10
    world.create([ADA, BOT, BOT])
    assert world.inbox(ADA)[-1].turn
    world.wait(DAY)
    assert ask_to_sign_in(world, BEN["email"]).status == 200


@FORTY_A_DAY
def test_invitations_past_their_share_are_refused_whole_and_leave_the_links_theirs(world):
    key, club = key_of(world, ADA), people_of_a_club(12)

    too_many, fits = post_season(world, club, key), post_season(world, club[:9], key)
    body = {"game": "rock-star-legend", "seats": [ADA, BEN, CLEO]}
    too_late = world.http.post("/v1/matches", json=body, headers=bearer(key))
    assert ask_to_sign_in(world, BEN["email"]).status == 200
    world.work()

    assert [each.status_code for each in (too_many, fits, too_late)] == [429, 201, 429]
    assert "10 invitations a day, so none was sent. Invite fewer" in too_many.json["detail"]
    assert "too few are left" in too_late.json["detail"]
    assert len(world.smtp.messages) == 10


def test_gmails_limit_is_shared_out_though_no_rate_is_set(world):
    settings = replace(world.host.settings, smtp_url="smtps://club:password@smtp.gmail.com")

    relay.reserve_invitations(world.host, 126)
    with pytest.raises(Refusal, match="125 invitations a day"):
        relay.reserve_invitations(replace(world.host, settings=settings), 126)


@pytest.mark.settings(BACKLINE_SMTP_RATE="14/second,8/hour")
def test_mail_past_its_share_waits_and_holds_up_no_turn_mail(world):
    post_season(world, people_of_a_club(3), invite=True)
    world.create([BEN, CLEO, BOT], invite=True)
    assert len(world.smtp.messages) == 2

    world.create([ADA, BOT, BOT])
    assert world.inbox(ADA)[-1].turn
    for _ in range(2):
        world.wait(HOUR)
    assert len(world.smtp.messages) == 6


@FORTY_A_DAY
def test_fresh_links_keep_to_the_share_and_a_question_does_not_wait_with_one(world):
    match = world.create([ADA, BOT, BOT])
    link = world.inbox(ADA)[-1].link
    for _ in range(12):
        mail_settings.answer_with_waiting_turns(world.host, ADA["email"], (), None)
        world.work()

    assert len(world.inbox(ADA)) == 1 + 10
    assert "no mail was sent" in world.post(f"{link}/resend").text
    world.post(link, choice=held(world, match).record.questions[0].default)
    world.work()
    assert world.inbox(ADA)[-1].turn == match.read()["turn"] > world.inbox(ADA)[0].turn


@pytest.mark.settings(BACKLINE_SMTP_RATE="1/day")
def test_no_link_is_promised_while_other_mail_has_used_the_whole_quota(world):
    world.create([ADA, BOT, BOT])

    assert ask_to_sign_in(world, BEN["email"]).status == 429


@pytest.mark.settings(BACKLINE_SMTP_CONNECTIONS="1")
def test_only_five_sign_ins_a_minute_go_before_a_question_and_no_invitation(world):
    world.post_match([CLEO, BOT, BOT], invite=True)
    for _ in range(7):
        ask_to_sign_in(world, BEN["email"])
    world.now += 1
    world.post_match([ADA, BOT, BOT], turn_seconds=30 * DAY)
    world.work([TURNS])

    world.work()

    order = [message.envelope_to for message in world.smtp.messages]
    assert order == [[person["email"]] for person in (*[BEN] * 5, ADA, BEN, BEN, CLEO)]


def test_each_mail_with_a_link_that_expires_has_a_subject_of_its_own(world):
    for _ in range(2):
        ask_to_sign_in(world, ADA["email"])
        address_change.ask_old_address(world.host, ADA["email"])
    world.work()

    assert len({mail.subject for mail in world.inbox(ADA)}) == 4


def test_a_link_that_expired_in_the_queue_is_not_sent(world):
    ask_to_sign_in(world, ADA["email"])
    world.now += 20 * MINUTE
    ask_to_sign_in(world, BEN["email"])

    world.wait(10 * MINUTE)

    assert [len(world.inbox(person)) for person in (ADA, BEN)] == [0, 1]
    assert world.host.lanes.count(MAIL) == 0
