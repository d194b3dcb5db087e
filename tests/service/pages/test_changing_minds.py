import pytest

from backline_matches.auth.credentials import Creator
from backline_matches.core.service import load_match
from backline_matches.people.service import accounts, keys, mail_settings
from backline_matches.seasons.service import names
from backline_matches.seats import service as seats
from tests.harness.client import bearer
from tests.harness.replying import SETTINGS, answer, last
from tests.harness.scenes import concert
from tests.harness.seasons import start_season
from tests.harness.visitors import fault_beside, match_at, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, clients

pytestmark = pytest.mark.settings(BACKLINE_LOBBY="on")


def stored(world, match):
    return load_match(world.host, match.id)


def standings(world, match):
    return [seat.standing for seat in stored(world, match).seats]


def listed_by_ada(world, **form):
    return match_at(world, signed_in(world, ADA).start(open=2, listed="on", **form))


def join(world, match, person, **form):
    page = signed_in(world, person).open(world.host.urls.join(match.id))
    return page.submit(**{"name": person["name"]} | form)


def test_someone_who_declined_can_join_after_all_by_the_same_link(world):
    match = world.create([BEN, BOT, BOT], invite=True, organiser=ADA["email"])
    link = world.inbox(BEN)[-1].link
    world.open(link).submit(choice="decline")

    page = world.open(link)
    assert page.tree.css_first("button[value=accept]").text() == "Join after all"
    page.submit(choice="accept")
    world.work()

    assert match.read()["status"] == "active"
    assert any("Ben has joined after all" in mail.text for mail in world.inbox(ADA))


@pytest.mark.parametrize("private", [False, True])
def test_so_can_someone_who_declined_while_signed_in(world, private):
    match, ben = world.create([BEN, BOT, BOT], invite=True, private=private), signed_in(world, BEN)

    declined = ben.open(f"/matches/{match.id}").submit(choice="decline")
    assert ("Change your mind" in ben.open(f"/matches/{match.id}").text) != private
    declined.submit(choice="accept")

    assert standings(world, match) == ["playing"] * 3


def test_and_by_the_join_link_or_the_api_they_get_their_own_seat(world):
    match = listed_by_ada(world, friends=f"{BEN['email']} {CLEO['email']}")
    for person in (BEN, CLEO):
        world.post(world.inbox(person)[-1].link, choice="decline")

    join(world, match, BEN)
    key = bearer(keys.mint_api_key(world.host, CLEO["email"], "App"))
    answer = world.http.post(f"/v1/matches/{match.id}/join", json={"name": "Cleo"}, headers=key)

    assert answer.status_code == 200
    assert standings(world, match) == ["playing"] * 3 + ["open"] * 2


def test_an_invited_player_can_leave_until_the_start_and_come_back(world):
    match = world.create([BEN, CLEO, BOT], invite=True, organiser=ADA["email"])
    joined = world.open(world.inbox(BEN)[-1].link).submit(choice="accept")
    assert "Tick the box" in fault_beside(joined.submit("/leave"), "sure")

    left = joined.submit("/leave", sure="on")
    world.work()
    assert standings(world, match) == ["declined", "invited", "playing"]
    assert "Ben left before the start" in world.inbox(ADA)[-1].text

    back = left.submit(choice="accept")
    world.post(world.inbox(CLEO)[-1].link, choice="accept")
    assert "The match has started" in back.submit("/leave", sure="on").text
    assert standings(world, match) == ["playing"] * 3


@pytest.mark.parametrize("how", ["leaves", "deletes their account"])
def test_an_open_seat_opens_again_and_keeps_nothing_of_its_joiner(world, how):
    match = listed_by_ada(world)
    page = join(world, match, BEN, band="The Bens")
    token = keys.mint_seat_key(world.host, match.id, BEN["email"], "App")[2].token

    if how == "leaves":
        assert all("You have left" in page.submit("/leave", sure="on").text for _ in range(2))
    else:
        accounts.delete(world.host, BEN["email"])

    assert standings(world, match) == ["playing", "open", "open"]
    assert world.host.people.match_ids(BEN["email"]) == []
    story = join(world, match, CLEO).text
    assert "Someone joined. The player in seat 2 left before the start. Cleo joined." in story
    assert "Ben" not in story
    assert world.http.get(f"/v1/matches/{match.id}", headers=bearer(token)).status_code == 401


@pytest.mark.parametrize("how", ["open", "invited", "invited, and reset after leaving"])
@pytest.mark.parametrize(
    ("what", "kept"), [("name", ("Player 2", "Slurs")), ("band", ("Rudeword", None))]
)
def test_leaving_and_joining_again_does_not_undo_a_reset(world, how, what, kept):
    match = listed_by_ada(world, friends="" if how == "open" else BEN["email"])
    typed = {"name": "Rudeword", "band": "Slurs"}
    if how == "open":
        page = join(world, match, BEN, **typed)
    else:
        page = world.open(world.inbox(BEN)[-1].link).submit(choice="accept", **typed)
    steps = [
        lambda: names.reset(world.host, match.id, what, 1, by_operator=False),
        lambda: page.submit("/leave", sure="on"),
    ]
    for step in reversed(steps) if "after" in how else steps:
        step()

    join(world, match, BEN, **typed)

    seat = stored(world, match).seats[1]
    assert (seat.standing, seat.name, seat.band) == ("playing", *kept)


def test_a_program_can_leave_and_join_again(world):
    match = world.create([each | {"joins": True} for each in clients(2)] + [BOT])
    seen = []

    for revision, action in enumerate(["join", "leave", "leave", "join"], 1):
        assert match.act(0, action, revision=revision).status_code == 202
        seen.append(standings(world, match)[0])

    assert seen == ["playing", "declined", "declined", "playing"]


def test_a_match_goes_on_when_the_organiser_who_paused_it_is_deleted(world):
    match = concert(world, [BEN, CLEO, BOT], organiser=ADA["email"])
    match.organise("pause")

    accounts.delete(world.host, ADA["email"])

    assert match.read()["deadline"] is not None
    assert play_on(world, match.id).record.status == "finished"


def test_a_match_that_has_not_started_is_called_off_with_its_organiser(world):
    match = listed_by_ada(world)
    join(world, match, BEN)
    assert match.title in world.open("/lobby").text

    accounts.delete(world.host, ADA["email"])
    world.work()

    assert match.title not in world.open("/lobby").text
    assert "ended without a result" in world.inbox(BEN)[-1].text


def test_people_of_one_name_are_told_apart(world):
    match = listed_by_ada(world, name="Sam", friends="SAM <ben@example.org>, dan@example.org")
    world.post(world.inbox("dan@example.org")[-1].link, choice="accept", name="sam")
    join(world, match, CLEO, name="Sam")

    assert stored(world, match).names[:4] == ["Sam", "SAM 2", "sam 3", "Sam 4"]
    assert world.host.people.get(CLEO["email"]).name == "Sam"


def test_a_saved_name_is_offered_but_shown_to_others_only_once_accepted(world):
    accounts.rename(world.host, BEN["email"], "Benjamin")
    match = world.create([BEN | {"name": "ben"}, CLEO, BOT], invite=True)
    link = world.inbox(BEN)[-1].link

    assert world.open(link).tree.css_first("[name=name]").attributes["value"] == "Benjamin"
    assert stored(world, match).names[0] == "ben"
    world.post(link, choice="accept")
    assert stored(world, match).names[0] == "Benjamin"


def test_a_saved_name_is_used_by_a_reply_and_offered_by_a_season(make_world):
    world = make_world(**SETTINGS)
    accounts.rename(world.host, ADA["email"], "Ada L.")
    match = world.create([ADA, BEN, BOT], invite=True)
    answer(world, last(world), "accept")
    season = start_season(world, [ADA, BEN, CLEO], invite=True)

    assert stored(world, match).names[0] == "Ada L."
    page = world.open(world.host.urls.season_member(season.stored(), 0))
    assert page.tree.css_first("[name=name]").attributes["value"] == "Ada L."


def test_someone_who_refuses_invitations_sees_none_listed(world):
    playing = world.create([BEN, BOT, BOT])
    invited = world.create([BEN, BOT, BOT], invite=True)
    ben, key = signed_in(world, BEN), bearer(keys.mint_api_key(world.host, BEN["email"], "App"))

    def listed():
        home, by_api = ben.open("/").source, world.http.get("/v1/me/matches", headers=key).text
        return [match.id in each for match in (playing, invited) for each in (home, by_api)]

    assert listed() == [True] * 4
    mail_settings.refuse_invitations(world.host, BEN["email"], True)
    assert listed() == [True, True, False, False]


def test_a_rematch_gives_each_bot_a_name_of_its_own(world):
    match = world.create([ADA, *clients(2), BOT])
    match.organise("end")

    again = seats.make_rematch(world.host, stored(world, match), Creator(ADA["email"]))

    assert again.names == ["Ada", "Feedback", "Wah-Wah", "Roadie"]


def test_after_a_rematch_was_ended_the_button_makes_one_more_for_everybody(world):
    match = world.create([ADA, BEN, BOT], title="Friday")
    match.organise("end")
    ada, ben = signed_in(world, ADA), signed_in(world, BEN)
    second = match_at(world, ada.open(f"/matches/{match.id}").submit("/again"))
    assert "Join the rematch" in ben.open(f"/matches/{match.id}").text
    world.open(world.host.urls.organiser(second)).submit("/end", sure="on")
    assert "Join the rematch" not in ben.open(f"/matches/{match.id}").text

    page = ada.open(f"/matches/{second.id}").submit("/again")

    third = match_at(world, page)
    assert (third.title, third.names, third.over) == ("Friday (3)", ["Ada", "Ben", "Roadie"], False)
    assert ben.open(f"/matches/{match.id}").submit("/again").path == page.path
    world.open(world.host.urls.organiser(third)).submit("/end", sure="on")
    assert match_at(world, ben.open(f"/matches/{match.id}").submit("/again")).title == "Friday (4)"


@pytest.mark.parametrize(
    ("private", "shown"), [(False, "Gathering players"), (True, "This page stays with the old")]
)
def test_a_rematch_by_link_says_which_match_the_page_shows(world, private, shown):
    world.create([ADA, BEN, BOT], private=private).organise("end")
    world.work()

    assert shown in world.open(world.inbox(ADA)[-1].link).submit("/again").text


def test_two_who_ask_for_a_rematch_at_once_get_the_same(world):
    match = world.create([ADA, BEN, BOT])
    match.organise("end")
    before = stored(world, match)

    ids = {seats.make_rematch(world.host, before, Creator(each["email"])).id for each in (ADA, BEN)}

    assert len(ids) == 1
    assert len(world.host.people.match_ids(ADA["email"])) == 2
