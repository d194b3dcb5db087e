"""What an invitation says, to a stranger and to someone who has played with the inviter."""

import re

import pytest

from backline_games.catalog import GAMES
from backline_matches.invitations.rules import usual_length
from backline_matches.model.times import DAY, MINUTE
from tests.harness.client import bearer
from tests.harness.seasons import key_of, start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

SPAM = "Cheap pills"
SHORT = {"game": "rock-star-legend", "options": {"rounds": 1}}


def invite(world, guest=BEN):
    seats = [ADA | {"name": f"{SPAM} 1", "band": SPAM}, guest | {"name": f"{SPAM} 2"}]
    body = {**SHORT, "title": SPAM, "seats": seats}
    created = world.http.post("/v1/matches", json=body, headers=bearer(key_of(world, ADA))).json
    world.work()
    return created["id"]


def control(world, path):
    assert world.http.post(path, headers=bearer(key_of(world, ADA))).status_code == 200
    world.work()


def test_an_invitation_names_the_inviter_and_the_terms_and_shows_no_hash(world):
    match_id = invite(world)

    (mail,) = world.inbox(BEN)
    commitment = world.http.get(f"/v1/matches/{match_id}").json["commitment"]
    assert mail.subject == "An invitation to play Rock Star Legend, from ada@example.org"
    for text in (mail.text, mail.html, world.open(mail.link).text):
        assert "ada@example.org invites you" in text
        assert "2 days" in text
        assert "between 1 day and 4 days" in text
    assert not re.search("[0-9a-f]{64}", mail.text + mail.html)
    assert mail.message["X-Backline-Commitment"].strip() == commitment


def test_the_first_mail_after_accepting_shows_the_commitment(world):
    match = world.create([ADA, BEN, BOT], invite=True)
    world.post(world.inbox(ADA)[0].link, choice="accept")
    match.organise("seats/1/substitute", **CLEO)
    world.work()
    world.post(world.inbox(CLEO)[0].link, choice="accept")
    world.work()

    assert world.http.get(f"/v1/matches/{match.id}").json["commitment"] in world.inbox(CLEO)[1].text


def test_an_organiser_whom_the_operator_named_is_not_given_as_the_inviter(world):
    world.create([BEN, BOT, BOT], invite=True, organiser=ADA["email"])
    start_season(world, [BEN, CLEO], invite=True, organiser=ADA["email"])

    assert [ADA["email"] in mail.subject + mail.text for mail in world.inbox(BEN)] == [False] * 2


def test_no_typed_text_reaches_a_stranger_in_any_mail_or_page(world):
    # An earlier invitation does not make them acquainted.
    invite(world)
    match_id = invite(world)
    guests = [ADA | {"name": SPAM}, BEN | {"name": f"{SPAM} 2"}]
    season = start_season(world, guests, key_of(world, ADA), title=SPAM)
    world.wait(2 * DAY)
    control(world, f"/v1/matches/{match_id}/invite-again")
    control(world, f"{season.path}/invite-again")
    mails, ben = world.inbox(BEN), signed_in(world, BEN)
    urls = ["/", season.page, f"/matches/{match_id}", *(m.url("choice=accept") for m in mails)]

    pages = [ben.open(url) for url in urls]
    control(world, f"/v1/matches/{match_id}/end")
    control(world, f"{season.path}/end")
    pages += [ben.open(url) for url in urls]

    assert len(mails) == 5
    assert [mail.subject for mail in mails if SPAM in mail.subject + mail.text + mail.html] == []
    assert [page.path for page in pages if page.status != 200 or SPAM in page.response.text] == []


def test_someone_who_has_played_with_the_inviter_gets_the_title_and_names(world):
    play_on(world, world.create([ADA, BEN], **SHORT).id)

    invite(world)
    to_match = world.inbox(BEN)[-1]
    start_season(world, [ADA, BEN], key_of(world, ADA), title=SPAM)
    to_season = world.inbox(BEN)[-1]

    assert f"called “{SPAM}”. The other seats are for {SPAM} 1." in to_match.text
    assert f"“{SPAM}”" in to_season.text
    for mail in (to_match, to_season):
        assert SPAM in world.open(mail.url("choice=accept")).text


def test_a_rematch_says_so(world):
    match = play_on(world, world.create([ADA, BEN], **SHORT).id)

    signed_in(world, ADA).open(f"/matches/{match.id}").submit("/again")
    world.work()

    mail = world.inbox(BEN)[-1]
    assert mail.subject == "An invitation to a rematch of Rock Star Legend, from ada@example.org"
    assert "invites you to a rematch" in world.open(mail.link).text


@pytest.mark.parametrize(
    ("game", "options", "turn", "length"),
    [
        ("rockband-manager", {}, 2 * DAY, "between 7 days and 5 weeks"),
        ("rockband-manager", {}, 5 * MINUTE, "between 2 hours and 12 hours"),
        ("rock-star-legend", {}, DAY, "between 5 days and 5 weeks"),
        ("rock-star-legend", {"ending": "conquest"}, DAY, "between 6 weeks and 3 months"),
    ],
)
def test_the_length_follows_the_options_and_the_turn(game, options, turn, length):
    assert usual_length(GAMES[game], options, turn) == length
