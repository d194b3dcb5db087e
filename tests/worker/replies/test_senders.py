"""Who may reply, and mail that is no reply."""

import pytest

from backline_matches import upgrade
from backline_matches.model.addresses import may_send_for
from backline_matches.model.times import DAY
from backline_matches.people.service import accounts, mail_settings
from backline_matches.store import keys
from tests.harness.incoming_mail import mail
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    deliver,
    held,
    last,
    post,
    reply_to,
    stored_answer,
)
from tests.harness.world import ADA, BEN, BOT, CLEO

pytestmark = pytest.mark.settings(**SETTINGS)

ALIAS = "ada@work.example.net"


@pytest.mark.parametrize(
    ("sender", "address", "same"),
    [
        ("pat.lee@gmail.com", "patlee@gmail.com", True),
        ("patlee@googlemail.com", "pat.lee+games@gmail.com", True),
        ("pat@icloud.com", "pat@me.com", True),
        ("pat.lee@icloud.com", "patlee@me.com", False),
        ("pat.lee@example.org", "patlee@example.org", False),
        ("pat@gmail.com", "pat@me.com", False),
        ("pat+other@example.org", "pat@example.org", False),
    ],
)
def test_an_equivalent_address_is_the_same_sender(sender, address, same):
    assert may_send_for(sender, address) is same


def test_an_invitation_is_accepted_from_an_equivalent_address(world):
    match = world.create([ADA | {"email": "patlee@gmail.com"}, BEN, CLEO], invite=True)
    answer(world, last(world, "patlee@gmail.com"), "accept", From="Pat.Lee@gmail.com")
    assert held(world, match).seats[0].standing == "playing"


def test_a_reply_from_elsewhere_counts_once_its_player_confirms_it(world, sealed):
    raw = reply_to(last(world), "I play skill\n\nsay <b>hi</b>", From=ALIAS)
    (note,) = deliver(world, raw)
    assert deliver(world, raw) == []
    assert ALIAS in note.text
    page = world.open(note.urls[0])
    assert "say <b>hi</b>" in page.tree.text()
    world.work()
    assert stored_answer(world, sealed) is None

    for _ in range(2):
        world.post(note.urls[0])
    world.work()
    assert stored_answer(world, sealed) == "skill"
    assert held(world, sealed).record.questions[0].changes == 0
    assert "skill" not in world.open(note.urls[0]).tree.text()
    assert "was this reply yours" in answer(world, last(world), "popularity", From=ALIAS).subject


def test_an_invitation_is_confirmed_and_its_sender_allowed_until_that_is_undone(world):
    match = world.create(PLAYERS, invite=True)
    invitation = last(world)
    world.post(answer(world, invitation, "I'm in", From=ALIAS).urls[0], allow="on")
    world.work()
    assert held(world, match).seats[0].standing == "playing"
    assert "Your band is now" in answer(world, invitation, "band Alias", From=ALIAS).text

    settings = mail_settings.settings_url(world.host, ADA["email"])
    assert ALIAS in world.open(settings).tree.text()
    world.post(f"{settings}/senders", sender=ALIAS)
    assert "was this reply yours" in answer(world, invitation, "band X", From=ALIAS).subject


def test_a_held_reply_does_not_undo_a_newer_move_and_lapses(world, sealed):
    question = last(world)
    notes = [answer(world, question, typed, From=ALIAS) for typed in ("skill", "popularity")]
    world.wait(600)
    answer(world, question, "creativity")
    world.post(notes[0].urls[0])
    world.work()
    assert stored_answer(world, sealed) == "creativity"
    world.now += 8 * DAY
    assert "expired" in world.open(notes[1].urls[0]).tree.text()


def test_deleting_an_account_removes_its_held_replies(world, sealed):
    answer(world, last(world), "skill", From=ALIAS)
    assert world.host.redis.keys("*held-replies*")
    accounts.delete(world.host, ADA["email"])
    assert world.host.redis.keys("*held-replies*") == []


def fresh(sender, **headers):
    return mail("pass", From=sender, To="play@example.org", Subject="Where were we?", **headers)


def test_a_fresh_mail_brings_a_player_their_waiting_turns_and_makes_no_move(world):
    matches = [world.create([ADA, BOT, BOT]) for _ in range(2)]
    turns = {match.id: match.read()["turn"] for match in matches}
    answers = deliver(world, fresh(ADA["email"]))
    assert {each.message["X-Backline-Match"]: each.turn for each in answers} == turns
    assert all("nothing in it was read" in each.text for each in answers)
    assert deliver(world, fresh(ADA["email"], Auto_Submitted="auto-replied")) == []
    assert post(world, fresh("eve@example.net")).json == {"stored": False}


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_fresh_mail_from_another_spelling_is_answered_at_the_players_own(world, upgraded):
    world.create([ADA | {"email": "pat.lee+games@gmail.com"}, BOT, BOT])
    if upgraded:
        world.host.redis.delete(keys.SPELLINGS, keys.UPGRADED)
        upgrade.run(world.host)
    (waiting,) = deliver(world, fresh("PatLee@googlemail.com"))
    assert (waiting.message.envelope_to, bool(waiting.turn)) == (["pat.lee+games@gmail.com"], True)


def test_answers_to_fresh_mail_and_to_other_senders_end_and_the_last_says_so(make_world):
    world = make_world(**SETTINGS, BACKLINE_RATE_LIMITS="on")
    match = world.create(PLAYERS)
    idle = next(p for n, p in enumerate(PLAYERS) if n not in match.read()["waiting_for"])
    original = last(world, idle)
    answers = [each for _ in range(6) for each in deliver(world, fresh(idle["email"]))]
    assert {each.subject for each in answers} == {"No turn is waiting for you"}
    notes = [each for _ in range(6) for each in deliver(world, reply_to(original, "a", From=ALIAS))]
    for mails in (answers, notes):
        assert ["for a day" in each.text for each in mails] == [False] * 4 + [True]
