import os
import shutil
import threading
import time

import pytest
from redis import RedisError

from backline_matches.domain.calendar import DAY
from backline_matches.services.mail import inbox
from backline_matches.store import keys
from backline_worker.inbound import imap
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
from tests.harness.world import ADA, BEN

pytestmark = [
    pytest.mark.settings(**SETTINGS),
    pytest.mark.skipif(not (PROGRAM or os.environ.get("CI")), reason="needs Dovecot"),
]


@pytest.fixture(scope="module")
def server():
    dovecot = Dovecot()
    dovecot.start()
    yield dovecot
    dovecot.stop()
    shutil.rmtree(dovecot.home)


@pytest.fixture
def dovecot(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
    with server.inbox() as mailbox:
        mailbox.uid("STORE", "1:*", "+FLAGS", "\\Deleted")
        mailbox.expunge()
    return server


def arrive(dovecot, world, raw, flags=None):
    with dovecot.inbox() as mailbox:
        assert mailbox.append("INBOX", flags, world.now, raw)[0] == "OK"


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


def test_a_deadline_waits_for_the_mailbox_but_not_for_ever(make_world, dovecot):
    world = make_world(**SETTINGS, BACKLINE_IMAP_URL=dovecot.url())
    world.now = time.time() - 10 * DAY
    match = concert(world, PLAYERS)
    collect(world, dovecot.url())
    let_pass(world, TURN - 1)
    arrive(dovecot, world, reply_to(last(world), "skill"))
    world.wait(3600)
    assert match.read()["waiting_for"] == [0, 1, 2]
    collect(world, dovecot.url())
    world.work()
    world.wait(11)
    assert [seat.misses for seat in held(world, match).seats] == [0, 1, 1]

    turn = match.read()["turn"]
    world.wait(TURN + inbox.MAX_MAILBOX_WAIT - 60)
    assert match.read()["turn"] == turn
    world.wait(120)
    assert match.read()["turn"] > turn
