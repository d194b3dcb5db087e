import pytest

from backline_games.catalog import GAMES
from backline_matches.people.service import accounts
from backline_matches.replies.service import inbox
from backline_matches.seasons import store as seasons_store
from backline_matches.store.lanes import INBOUND
from backline_worker.consumer import Consumer
from backline_worker.replies.job import InboundHandler
from tests.harness.operating import api, mail_lines
from tests.harness.replying import PLAYERS, SETTINGS, answer, dated, deliver, last, post, reply_to
from tests.harness.seasons import key_of, start_season
from tests.harness.world import ADA, BEN

pytestmark = pytest.mark.settings(**SETTINGS)


@pytest.fixture
def season(world):
    return start_season(world, PLAYERS, key_of(world, {"email": "olga@example.org"}), title="Spam")


def statuses(season):
    return [member.status for member in season.stored().members]


def test_members_answer_in_their_own_words_and_the_last_starts_the_season(world, season):
    ada, ben, cleo = (last(world, person) for person in PLAYERS)
    assert "reply with “accept” or “decline”" in ada.text
    assert "resign" not in ada.text
    accounts.rename(world.host, ADA["email"], "Ada Lovelace")

    assert answer(world, ada, "Yes please, count me in!").subject.endswith("You have joined")
    declined = answer(world, ben, "No thanks")
    assert statuses(season) == ["playing", "declined", "invited"]
    assert "Spam" not in declined.subject + declined.text
    answer(world, declined, "accept")
    deliver(world, reply_to(cleo, "I'm in\n\nSent from my iPhone"))

    assert season.seated() == {"Ada Lovelace", "Ben", "Cleo"}


@pytest.mark.parametrize(
    ("typed", "headers", "said"),
    [
        ("Maybe, when does it start?", {}, "“Maybe, when does it start?” was not understood"),
        ("yes\n\nActually no, sorry", {}, "Reply with “accept” or “decline”"),
        ("vacation 3 days", {}, "takes only “accept” or “decline”"),
        ("rules", {}, "Read the rules: http://backline.test/rules/rock-star-legend"),
        ("yes", {"Subject": "Fwd: A season"}, "Reply with “accept” or “decline”"),
    ],
)
def test_any_other_reply_changes_nothing_and_is_answered(world, season, typed, headers, said):
    assert said in answer(world, last(world), typed, **headers).text
    assert statuses(season)[0] == "invited"


def test_a_stray_no_does_not_withdraw_a_member(world, season):
    joined = answer(world, last(world), "yes")
    assert "To withdraw, use the season's page" in answer(world, joined, "no").text
    assert statuses(season)[0] == "playing"


def test_a_copy_or_an_older_reply_is_dropped(world, season):
    invitation = last(world)
    early = reply_to(invitation, "accept", **dated(world.now - 60))
    late = reply_to(invitation, "decline", **dated(world.now))

    assert [len(deliver(world, raw)) for raw in (late, late, early)] == [1, 0, 0]
    assert statuses(season)[0] == "declined"


def test_a_reply_from_another_address_counts_once_it_is_confirmed(world, season):
    question = answer(world, last(world), "yes", From="ada@example.net")
    assert statuses(season)[0] == "invited"

    world.post(question.urls[0])
    world.work()
    assert statuses(season)[0] == "playing"


def test_the_address_dies_with_the_members_own_and_with_the_season(world, season):
    ada, ben = last(world, ADA), last(world, BEN)
    api(
        world,
        "POST",
        "player/set-address",
        json={"email": ADA["email"], "new_email": "a@example.net"},
    )
    world.work()
    assert deliver(world, reply_to(ada, "yes", From="a@example.net")) == []
    assert statuses(season)[0] == "invited"

    with world.host.transaction() as tx:
        seasons_store.delete(tx, season.id, None)
    assert deliver(world, reply_to(ben, "yes")) == []
    assert "season has been removed" in mail_lines(world)[-1]["detail"]


@pytest.mark.settings(**SETTINGS, BACKLINE_RATE_LIMITS="on")
def test_a_loop_with_an_auto_responder_ends_and_an_answer_still_counts(world, season):
    invitation = last(world)
    caused = [deliver(world, reply_to(invitation, "Your ticket is open.")) for _ in range(11)]

    assert [len(mails) for mails in caused] == [1] * 10 + [0]
    assert "last answer for a day" in caused[9][0].text
    assert answer(world, invitation, "accept").subject.endswith("You have joined")


def test_a_reply_that_needs_a_missing_game_holds_other_deadlines_only_for_a_while(
    world, season, monkeypatch
):
    for person in PLAYERS[1:]:
        answer(world, last(world, person), "accept")
    post(world, reply_to(last(world), "accept"))
    monkeypatch.delitem(GAMES, season.stored().record.game)
    worker = Consumer(world.host)
    for _ in range(60):
        worker.drain(InboundHandler)
        world.now += 2

    assert inbox.unread_since(world.host) is None
    assert world.host.lanes.count(INBOUND) == 0
