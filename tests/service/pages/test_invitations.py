import pytest

from backline_matches.auth.credentials import OPERATOR, Creator
from backline_matches.invitations import service as invitations
from backline_matches.model import addresses
from backline_matches.seats import service as seats_service
from backline_matches.seats.rules.creation import MatchRequest
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.store import keys
from backline_schemas.errors import Refusal
from tests.harness.replying import held, last
from tests.harness.scenes import is_mailed_a_new_match
from tests.harness.world import ADA, BEN, BOT, CLEO

DAY = 86400
ORGANISER = "olga@example.org"


def invite(world):
    return world.create([ADA, BEN, BOT], invite=True, organiser=ORGANISER)


def test_the_invitation_is_the_only_mail_before_accepting(world):
    match = invite(world)
    world.open(world.inbox(ADA)[0].url("choice=accept")).submit(choice="accept", band="The Knots")
    world.wait(6 * DAY)

    assert [len(world.inbox(person)) for person in (ADA, BEN)] == [1, 1]
    assert (match.read()["status"], match.read()["view"]) == ("inviting", None)

    world.post(world.inbox(BEN)[0].link, choice="accept")
    world.work()

    assert match.read()["status"] == "active"
    assert match.read()["seats"][0]["band"] == "The Knots"
    assert [len(world.inbox(person)) for person in (ADA, BEN)] == [2, 2]


def test_an_invitation_holds_no_text_that_the_inviter_typed(world):
    world.create(
        [{**ADA, "name": "Buy pills"}, {**BOT, "name": "At spam.example"}, BOT], invite=True
    )

    raw = world.inbox(ADA)[0]

    assert not any(word in raw.subject + raw.text + raw.html for word in ("pills", "spam"))


def test_a_used_invitation_is_no_way_into_the_match(world):
    world.create([ADA, BOT, BOT], invite=True)
    link = world.inbox(ADA)[0].link
    onward = world.post(link, choice="accept").path
    world.work()

    assert world.open(onward).choices != []
    assert world.open(link).choices == []
    assert world.post(link, choice="accept").choices == []
    assert world.post(link, choice="decline").status == 409


def test_declining_tells_the_organiser_who_can_fill_the_seat(world):
    match = invite(world)
    world.post(world.inbox(ADA)[0].link, choice="accept")

    world.post(world.inbox(BEN)[0].link, choice="decline")
    world.work()

    assert match.read()["status_reason"] == "seat-declined"
    assert "Ben declined" in world.inbox(ORGANISER)[-1].text
    assert match.organise("seats/1/substitute", **BOT).status_code == 200
    world.work()
    assert (match.read()["status"], match.read()["status_reason"]) == ("active", None)
    assert len(world.inbox(BEN)) == 1
    assert world.post(world.inbox(BEN)[0].link, choice="accept").status == 404


def test_unanswered_invitations_expire_after_a_week(world):
    match = invite(world)
    world.post(world.inbox(ADA)[0].link, choice="accept")

    world.wait(7 * DAY)

    assert (match.read()["status"], match.read()["status_reason"]) == (
        "abandoned",
        "invitations-expired",
    )
    assert "without a result" in world.inbox(ADA)[-1].subject
    assert len(world.inbox(BEN)) == 1
    assert world.post(world.inbox(BEN)[0].link, choice="accept").status == 409


def test_an_unknown_time_zone_is_named_and_the_invitation_stays_open(world):
    invite(world)

    page = world.post(world.inbox(ADA)[0].link, choice="accept", time_zone="Atlantis")

    assert (page.status, sorted(page.choices)) == (422, ["accept", "decline"])
    assert "“Atlantis” is not a known time zone" in page.text


def test_an_opt_out_is_permanent_and_the_inviter_cannot_tell(world):
    def invite():
        match = world.create([ADA, BEN, BOT], invite=True, organiser=CLEO["email"])
        return [(seat.standing, seat.mail.unreachable) for seat in held(world, match).seats[:2]]

    first = invite()
    assert "No more invitations" in world.open(last(world).url("/invitations")).submit().text
    assert invite() == first
    assert [len(world.inbox(player)) for player in (ADA, BEN, CLEO)] == [1, 2, 0]
    assert world.host.redis.ttl(keys.person(addresses.person_id(ADA["email"]))) == -1
    assert is_mailed_a_new_match(world)


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [
        (invitations.BY_PAIR, lambda n: (f"ada+{n}@example.org", Creator("eve@example.org"))),
        (
            invitations.TO_MATCHES.by_inviter,
            lambda n: (f"{n}@example.org", Creator("eve@example.org")),
        ),
        (
            invitations.TO_MATCHES.by_client,
            lambda n: (f"{n}@example.org", Creator(f"{n}@example.net", "::1")),
        ),
        (invitations.BY_RECIPIENT, lambda n: ("ada@example.org", Creator(f"{n}@example.net"))),
    ],
)
def test_invitations_are_limited(make_world, limit, attempt):
    host = make_world(BACKLINE_RATE_LIMITS="on").host

    def invite(number):
        address, creator = attempt(number)
        invitations.count_invitations(host, [address], creator)

    for number in range(limit.item.amount):
        invite(number)
    with pytest.raises(Refusal, match=limit.what):
        invite(-1)


def test_the_whole_site_has_a_limit_too(make_world):
    host = make_world(BACKLINE_RATE_LIMITS="on").host
    host.limits.spend(invitations.TO_MATCHES.by_site, "", 999)
    invitations.count_invitations(host, [ADA["email"]], OPERATOR)
    with pytest.raises(Refusal, match="from this server"):
        invitations.count_invitations(host, [BEN["email"]], OPERATOR)


def test_new_matches_and_substitutes_count_but_vouching_does_not(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")
    seats = [SeatRequest(**seat) for seat in (ADA, BEN, BOT)]
    request = MatchRequest(game="rockband-manager", seats=seats)
    for _ in range(5):
        match = seats_service.create_match(world.host, request, Creator(BEN["email"]))
    with pytest.raises(Refusal, match="to one address"):
        seats_service.substitute(world.host, match.id, 0, seats[0])
    for _ in range(15):
        invitations.count_invitations(world.host, [ADA["email"]], OPERATOR)
    assert world.post_match([ADA, BOT, BOT], invite=True).status_code == 429
    assert world.post_match([ADA, BOT, BOT], invite=False).status_code == 201
