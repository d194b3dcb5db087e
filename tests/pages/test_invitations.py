from tests.harness.world import ADA, BEN, BOT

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
    assert "'Atlantis' is not a known time zone" in page.text
