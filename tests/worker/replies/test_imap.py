import os
import re
import shutil
import threading
import time
from unittest.mock import Mock

import pytest
from redis import RedisError

from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service.health import read_health
from backline_matches.replies.service import inbox
from backline_matches.replies.service.mailbox import PATIENCE
from backline_matches.seasons.rules.creation import GATHERING_SECONDS
from backline_matches.store import keys
from backline_worker.replies import imap
from tests.harness.dovecot import PROGRAM, Dovecot
from tests.harness.incoming_mail import mail, multipart, part
from tests.harness.processes import eventually
from tests.harness.replying import (
    OUTSIZE,
    PLAYERS,
    SETTINGS,
    held,
    last,
    let_pass,
    photo,
    reply_to,
    stored_answer,
)
from tests.harness.scenes import TURN, concert
from tests.harness.seasons import key_of, start_season
from tests.harness.world import ADA, BEN, CLEO

JUNK = "Quarant&AOQ-ne"
OPERATOR = "operator@example.org"

pytestmark = [
    pytest.mark.settings(**SETTINGS),
    pytest.mark.skipif(not (PROGRAM or os.environ.get("CI")), reason="needs Dovecot"),
]


@pytest.fixture(scope="module")
def server(request):
    dovecot = Dovecot(getattr(request, "param", "no-after"))
    dovecot.start()
    yield dovecot
    dovecot.stop()
    shutil.rmtree(dovecot.home)


@pytest.fixture
def dovecot(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
    with server.inbox() as mailbox:
        for folder in ("INBOX", JUNK, "Spam", "Archive"):
            mailbox.select(folder)
            mailbox.uid("STORE", "1:*", "+FLAGS", "\\Deleted")
            mailbox.expunge()
    return server


def arrive(dovecot, world, raw, flags=None, folder="INBOX"):
    with dovecot.inbox() as mailbox:
        assert mailbox.append(folder, flags, world.now, raw)[0] == "OK"


def numbers(dovecot, *criteria):
    with dovecot.inbox() as mailbox:
        return [int(number) for number in mailbox.search(None, *criteria)[1][0].split()]


def collect(world, url):
    with imap.opened(url) as mailbox:
        imap.collect(world.host, mailbox)


@pytest.fixture(autouse=True)
def _todays_clock(world):
    # Dovecot won't take a mail that arrives in the future.
    world.now = time.time() - 10 * DAY


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls", "imap"])
def test_a_reply_is_collected_once_even_if_a_person_has_read_it(world, sealed, dovecot, scheme):
    arrive(dovecot, world, mail("Lunch?", From="zed@example.org", To="play@example.org"))
    arrive(dovecot, world, reply_to(last(world), "skill"), "\\Seen")
    for _ in range(2):
        collect(world, dovecot.url(scheme))
    assert world.host.redis.zcard(keys.UNREAD) == 1
    world.work()
    assert stored_answer(world, sealed) == "skill"
    assert numbers(dovecot, "UNSEEN") == [1]


def test_a_mail_is_marked_done_only_once_it_is_stored(world, sealed, dovecot):
    arrive(dovecot, world, reply_to(last(world), "skill"))
    world.host.redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(RedisError):
            collect(world, dovecot.url())
    finally:
        world.host.redis.config_set("maxmemory", 0)
    assert numbers(dovecot, "UNSEEN", "UNKEYWORD", imap.KEYWORD) == [1]
    collect(world, dovecot.url())
    assert numbers(dovecot, "SEEN", "KEYWORD", imap.KEYWORD) == [1]


def test_a_move_below_a_photo_is_played_and_outsize_mail_is_answered(world, sealed, dovecot):
    with_photo = multipart("mixed", photo(8_000_000), part("skill"))
    for body in OUTSIZE.values():
        arrive(dovecot, world, reply_to(last(world), body()))
    arrive(dovecot, world, reply_to(last(world, BEN), with_photo))
    collect(world, dovecot.url())
    world.work()
    told = "".join(each.text for each in world.inbox(ADA))
    assert [limit for limit in OUTSIZE if limit not in told] == []
    assert [stored_answer(world, sealed, seat) for seat in (0, 1)] == [None, "skill"]
    assert numbers(dovecot, "UNKEYWORD", imap.KEYWORD) == []


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
def test_a_certificate_is_checked_for_its_issuer_and_name(world, dovecot, monkeypatch, scheme):
    with pytest.raises(imap.MailboxError, match=r"not trusted.*mismatch"):
        collect(world, dovecot.url(scheme, host="127.0.0.1"))
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(imap.MailboxError, match="not trusted"):
        collect(world, dovecot.url(scheme))


def test_a_wrong_password_or_folder_is_named(world, dovecot):
    with pytest.raises(imap.MailboxError, match="refused our login"):
        collect(world, dovecot.url(password="wrong"))
    with pytest.raises(imap.MailboxError, match="no such folder"):
        collect(world, dovecot.url(folder="Games"))


def test_polling_outlives_a_restart_of_the_server(world, sealed, dovecot):
    stopping = threading.Event()
    poller = threading.Thread(target=imap.poll, args=(world.host, dovecot.url(), stopping, 0.05))
    poller.start()
    try:
        eventually(lambda: world.host.redis.exists(keys.MAILBOX_CHECKED))
        dovecot.stop()
        dovecot.start()
        arrive(dovecot, world, reply_to(last(world), "skill"))
        eventually(lambda: world.host.redis.zcard(keys.UNREAD))
    finally:
        stopping.set()
        poller.join()
    world.work()
    assert stored_answer(world, sealed) == "skill"


def test_replies_are_collected_as_soon_as_redis_is_back(world, sealed, dovecot, monkeypatch):
    def wait(seconds):
        waits.append(seconds)
        if len(waits) == 5:
            monkeypatch.setattr(inbox, "receive", receive)
            arrive(dovecot, world, reply_to(last(world, BEN), "skill"))
        elif len(waits) > 5:
            stopping.set()

    waits, stopping, receive = [], threading.Event(), inbox.receive
    stopping.wait = wait
    arrive(dovecot, world, reply_to(last(world), "skill"), folder="Spam")
    monkeypatch.setattr(inbox, "receive", Mock(side_effect=RedisError))
    imap.poll(world.host, dovecot.url(), stopping)
    world.work()

    assert set(waits) == {imap.POLL_SECONDS}
    assert [stored_answer(world, sealed, seat) for seat in (0, 1)] == ["skill", "skill"]


def polled(make_world, url):
    world = make_world(**SETTINGS, BACKLINE_IMAP_URL=url, BACKLINE_OPERATOR_MAIL=OPERATOR)
    world.now = time.time() - 10 * DAY
    return world


def poll_once(world, url):
    """The worker's own loop, up to its first wait."""
    stopping = threading.Event()
    stopping.wait = lambda seconds: stopping.set()
    imap.poll(world.host, url, stopping)
    world.work()


def fail_for(world, dovecot, seconds):
    for wait in (2 * 60, PATIENCE, seconds):
        world.wait(wait)
        poll_once(world, dovecot.url(password="wrong"))


def troubles(world):
    return " ".join(each for each in read_health(world.host).troubles if "mailbox" in each)


def told_operator(world):
    return [each["Subject"] for each in world.smtp.messages if each["To"] == OPERATOR]


@pytest.mark.parametrize("was_ever_read", [True, False])
def test_deadlines_wait_for_the_mailbox_and_the_operator_is_told(
    make_world, dovecot, was_ever_read
):
    world = polled(make_world, dovecot.url())
    match, programs = concert(world, PLAYERS), concert(world)
    turn = programs.read()["turn"]
    if was_ever_read:
        poll_once(world, dovecot.url())
    arrive(dovecot, world, reply_to(last(world), "skill"))
    fail_for(world, dovecot, TURN + 15 * HOUR)
    assert match.read()["waiting_for"] == [0, 1, 2]
    assert programs.read()["turn"] > turn
    assert "refused our login" in troubles(world)
    # After a quarter of an hour, and again as the last poll is over a day later.
    assert told_operator(world) == ["Backline can't read its mailbox"] * 2

    poll_once(world, dovecot.url())
    world.wait(11)
    assert (match.read()["waiting_for"], troubles(world)) == ([1, 2], "")
    world.wait(TURN)
    poll_once(world, dovecot.url())
    world.wait(11)
    assert [seat.attendance.misses for seat in held(world, match).seats] == [0, 1, 1]


def test_a_reply_that_came_in_time_counts_though_no_poll_has_failed(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    match = concert(world, PLAYERS)
    collect(world, dovecot.url())
    let_pass(world, TURN - 1)
    arrive(dovecot, world, reply_to(last(world), "skill"))
    world.wait(7 * HOUR)
    assert match.read()["waiting_for"] == [0, 1, 2]
    assert "No worker is reading it" in troubles(world)
    poll_once(world, dovecot.url())
    world.wait(11)
    assert [seat.attendance.misses for seat in held(world, match).seats] == [0, 1, 1]


def test_a_poller_that_hangs_stops_clocks_and_the_operator_is_told(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    match = concert(world, PLAYERS)
    turn = match.read()["turn"]
    poll_once(world, dovecot.url())
    for wait in (2 * 60, *[8 * 60] * 4):
        world.wait(wait)
        stopping = threading.Event()
        stopping.wait = Mock(side_effect=[False, True])
        imap.watch_poller(world.host, stopping)
        world.work()
    assert "stopped answering" in troubles(world)
    assert told_operator(world) == ["Backline can't read its mailbox"]

    poll_once(world, dovecot.url())
    world.wait(TURN - 30 * 60)
    poll_once(world, dovecot.url())
    world.wait(11)
    assert (match.read()["turn"], troubles(world)) == (turn, "")


def test_a_season_is_not_called_off_while_answers_may_be_unread(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    season = start_season(world, PLAYERS, key_of(world, {"email": "olga@example.org"}))
    fail_for(world, dovecot, GATHERING_SECONDS + HOUR)
    poll_once(world, dovecot.url())
    world.wait(HOUR)
    assert season.stored().record.status == "inviting"


def test_a_substitutes_invitation_does_not_expire_over_an_unread_answer(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    match = concert(world, turn_seconds=30 * DAY)
    match.act(0, "resign")
    match.organise("seats/0/substitute", **ADA)
    poll_once(world, dovecot.url())
    arrive(dovecot, world, reply_to(last(world), "accept"))
    world.wait(8 * DAY)
    poll_once(world, dovecot.url())
    assert held(world, match).seats[0].standing == "playing"


def test_without_keywords_a_reply_that_a_person_has_opened_is_still_read(world, sealed, dovecot):
    arrive(dovecot, world, reply_to(last(world), "skill"), "\\Seen")
    with imap.opened(dovecot.url()) as mailbox:
        mailbox.client.response = lambda code: (code, [b"(\\Answered \\Seen)"])
        imap.collect(world.host, mailbox)
        imap.collect(world.host, mailbox)
    assert world.host.redis.zcard(keys.UNREAD) == 1
    assert (numbers(dovecot, "ANSWERED"), numbers(dovecot, "KEYWORD", imap.KEYWORD)) == ([1], [])


@pytest.mark.parametrize("server", ["no-after", "disconnect-immediately"], indirect=True)
def test_a_mail_that_the_server_refuses_is_set_aside_and_tried_again(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    match = concert(world, PLAYERS)
    for person in (ADA, BEN):
        world.wait(1)
        arrive(dovecot, world, reply_to(last(world, person), "skill"))
    dovecot.mail_files()[0].chmod(0)
    for wait in (5, PATIENCE, 5, 5):
        poll_once(world, dovecot.url())
        world.wait(wait)
    assert [stored_answer(world, match, seat) for seat in (0, 1)] == [None, "skill"]
    assert re.search(r"Set aside since .*: the mail with UID \d+ in INBOX", troubles(world))
    assert told_operator(world) == ["A mail in Backline's mailbox can't be read"]
    assert inbox.unread_since(world.host) >= world.now - 10

    dovecot.mail_files()[0].chmod(0o600)
    world.wait(PATIENCE)
    poll_once(world, dovecot.url())
    assert (stored_answer(world, match), troubles(world)) == ("skill", "")


def test_a_server_that_refuses_every_mail_holds_deadlines(make_world, dovecot):
    world = polled(make_world, dovecot.url())
    match = concert(world, PLAYERS)
    arrive(dovecot, world, reply_to(last(world), "status"))
    poll_once(world, dovecot.url())
    arrive(dovecot, world, reply_to(last(world, BEN), "skill"))
    for path in dovecot.mail_files():
        path.chmod(0)
    for _ in range(3):
        world.wait(TURN)
        poll_once(world, dovecot.url())
    assert match.read()["waiting_for"] == [0, 1, 2]
    assert "has not been read" in troubles(world)


@pytest.mark.parametrize("folder", [JUNK, "Spam"])
def test_a_reply_under_junk_is_read_and_still_guarded(world, sealed, dovecot, folder):
    forged = last(world, CLEO).message["Reply-To"].replace("-1-", "-2-")
    for raw in (
        reply_to(last(world), "skill"),
        reply_to(last(world, BEN), "skill", From="eve@example.net"),
        reply_to(last(world, CLEO), "skill", To=forged),
        reply_to(last(world, CLEO), "Cheap watches", To="play@example.org"),
    ):
        arrive(dovecot, world, raw, folder=folder)
    arrive(dovecot, world, reply_to(last(world, CLEO), "skill"), folder="Archive")
    with imap.opened(dovecot.url()) as mailbox:
        imap.collect(world.host, mailbox)
        imap.collect(world.host, mailbox)
        assert mailbox.folder.get() == "INBOX"
    assert world.host.redis.zcard(keys.UNREAD) == 2
    world.work()
    assert [stored_answer(world, sealed, seat) for seat in range(3)] == ["skill", None, None]
