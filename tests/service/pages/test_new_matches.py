import io

import pytest

from backline_games.catalog import GAMES
from backline_matches.core.service import load_match
from tests.harness.visitors import Visitor, confirmation, fault_beside, match_at, play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO


def join_link(page):
    return page.tree.css_first("#join-link").attributes["value"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_with_nobody_invited_bots_fill_the_table_and_it_starts_at_once(world, game):
    page = signed_in(world, ADA).start(game=game.id)

    match = match_at(world, page)
    assert [seat.kind for seat in match.seats] == ["mail"] + ["bot"] * (game.seats[0] - 1)
    assert (match.record.status, match.record.organiser) == ("active", ADA["email"])


def test_all_that_the_form_asks_reaches_the_match(world):
    page = signed_in(world, ADA).start(
        game="rock-star-legend",
        friends="Ben <BEN@example.org>; ada@example.org\ncleo@example.org, ben@example.org",
        open=1,
        bots=1,
        bot="random",
        turn_seconds=3600,
        time_zone="europe/oslo",
        private="on",
        skip_weekends="on",
        **{"rock-star-legend.rounds": 5, "rockband-manager.pace": "express"},
    )
    record = match_at(world, page).record

    assert [(seat.name, seat.standing, seat.bot) for seat in record.seats] == [
        ("Ada", "playing", None),
        ("Ben", "invited", None),
        ("Cleo", "invited", None),
        ("Open seat", "open", None),
        ("Roadie", "playing", "random"),
    ]
    assert record.options == {"ending": "tour", "rounds": 5, "pace": "classic"}
    assert (record.turn_seconds, record.time_zone) == (3600, "Europe/Oslo")
    assert record.private
    assert record.skip_weekends
    assert [len(world.inbox(person)) for person in (BEN, CLEO)] == [1, 1]


@pytest.mark.parametrize(
    ("form", "field", "cause"),
    [
        ({"friends": "ben@example.org, Cleo"}, "friends", "“Cleo” has no mail address"),
        ({"bots": 0}, "friends", "takes 3 to 6 seats, not 1"),
        ({"open": 99999999}, "open", "up to 6 seats"),
        ({"name": " "}, "name", "can't be empty"),
        ({"time_zone": "Atlantis"}, "time_zone", "not a known time zone"),
        ({"rockband-manager.pace": "slow"}, "rockband-manager.pace", "classic or express"),
        ({"content": "[[broken"}, "content", "TOML"),
    ],
)
def test_a_faulty_form_comes_back_filled_in_with_the_cause_beside_the_field(
    world, form, field, cause
):
    sent = {"turn_seconds": 3600, "private": "on", "friends": ""} | form

    page = signed_in(world, ADA).start(**sent)

    assert (page.status, world.stored()) == (422, {})
    assert cause in fault_beside(page, field)
    assert page.tree.css_first("[name=friends]").text() == sent["friends"]
    assert page.tree.css_first("[name=turn_seconds] [selected]").attributes["value"] == "3600"
    assert page.tree.css("[name=private][checked]")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_our_own_content_can_be_fetched_changed_and_uploaded(world, encoding):
    ada = signed_in(world, ADA)
    text = ada.http.get("/rules/rockband-manager/content").text + "\n# Mötley\n"

    page = ada.start(content_file=(io.BytesIO(text.encode(encoding)), "cards.toml"))
    refused = ada.start(content_file=(io.BytesIO(b"\x89PNG\xff"), "cards.png"))

    assert match_at(world, page).content_text == text
    assert "line 1" in fault_beside(refused, "content")


def test_an_uploaded_file_outlives_a_fault_in_another_field(world):
    ada = signed_in(world, ADA)
    text = ada.http.get("/rules/rockband-manager/content").text + "# Mine\n"
    refused = ada.start(friends="ben@", content_file=(io.BytesIO(text.encode()), "cards.toml"))

    assert fault_beside(refused, "friends")
    assert refused.tree.css_first("#content").text() == text


def test_pages_say_which_bots_are_tough(world):
    ada = signed_in(world, ADA)
    form = {"game": "rockband-manager", "name": "Ada", "bots": 2, "bot.rockband-manager": "tough"}
    form |= {"turn_seconds": 86400, "rounds": 1}
    match, season = (
        ada.open(path).submit(**form, **{field: "ben@example.org"})
        for path, field in (("/new", "friends"), ("/seasons/new", "members"))
    )

    assert "you, 1 friend and 2 tough bots" in match.text
    assert "4 members, you and 2 tough bots included" in season.text
    assert match.submit(review="send").text.count("tough bot") == 2
    assert season.submit(review="send").text.count("tough bot") == 2


def test_the_operator_can_restrict_who_creates(make_world):
    world = make_world(BACKLINE_CREATORS="ben@example.org")
    ada = signed_in(world, ADA)

    assert (ada.open("/new").status, ada.open("/").tree.css("[href='/new']")) == (403, [])
    assert signed_in(world, BEN).start().status == 200


def test_a_join_link_takes_a_stranger_through_signing_in_to_a_seat(world):
    table = signed_in(world, ADA).start(open=1)
    link, ben = join_link(table), Visitor(world)
    assert "/join/" not in ben.open(table.path).response.text

    ben.open(link).submit(email=BEN["email"])
    form = ben.open(confirmation(world, BEN)).submit()
    form.submit(name="Ben", band="The Knots", entropy="abc")

    match = match_at(world, table)
    assert (match.names[1], match.seats[1].band, match.seats[1].entropy) == (
        "Ben",
        "The Knots",
        "abc",
    )
    assert match.record.status == "active"
    assert form.submit(name="Ben").path == table.path
    assert world.open(link[:-1]).status == 404


def test_whoever_comes_second_for_the_last_seat_is_told(world):
    link = join_link(signed_in(world, ADA).start(open=1))
    first, second = (signed_in(world, person).open(link) for person in (BEN, CLEO))

    first.submit(name="Ben")
    page = second.submit(name="Cleo")

    assert (page.status, "Every seat is taken" in page.text) == (409, True)


def test_the_lobby_lists_a_match_while_it_has_an_open_seat(make_world):
    world = make_world(BACKLINE_LOBBY="on")
    ada, ben = signed_in(world, ADA), signed_in(world, BEN)
    ada.start(open=2)
    ada.start(open=1, listed="on")

    (entry,) = ben.open("/lobby").tree.css(".tickets a")
    ben.open(entry.attributes["href"]).submit(name="Ben")

    assert ben.open("/lobby").tree.css(".tickets a") == []


def test_there_is_no_lobby_unless_the_operator_turns_it_on(world):
    assert world.open("/lobby").status == 404
    assert signed_in(world, ADA).start(open=1, listed="on").status == 403


def test_an_invitation_that_was_never_accepted_starts_no_rematch(world):
    match = world.create([ADA, BOT, BOT], invite=True)
    match.organise("end")
    link, before = world.inbox(ADA)[0].link, world.stored()

    assert world.open(link).tree.css("form") == []
    assert (world.post(link + "/again").status, world.stored()) == (409, before)


def test_a_rematch_is_one_click_and_there_is_only_one(world):
    match = world.create([ADA, BEN, BOT])
    old_link = world.inbox(ADA)[-1].link
    play_on(world, match.id)

    assert world.post(old_link + "/again").status == 409
    assert world.open(world.inbox(ADA)[-1].link).submit("/again").choices == []
    page = signed_in(world, BEN).open(f"/matches/{match.id}").submit("/again")

    again = match_at(world, page)
    assert again.id == load_match(world.host, match.id).record.rematch
    assert again.record.status == "active"
