import random
import smtplib

import pytest

from backline_worker.replies.listener import listening
from tests.harness.replying import SETTINGS, choices_in, held, last, reply_to
from tests.harness.smtp import free_port
from tests.harness.world import ADA, BEN, BOT, Mail

pytestmark = pytest.mark.settings(**SETTINGS)


@pytest.mark.parametrize(
    ("game", "options"), [("rockband-manager", {}), ("rock-star-legend", {"rounds": 3})]
)
def test_a_match_is_played_by_reply_alone_over_smtp(world, game, options):
    match = world.create([ADA, BEN, BOT], game, options=options, invite=True)
    rng, port, read, moves = random.Random(1), free_port(), 0, 0
    with listening(world.host, f"smtp://127.0.0.1:{port}"), smtplib.SMTP("127.0.0.1", port) as smtp:
        while unread := world.smtp.messages[read:]:
            read += len(unread)
            for mail in map(Mail, unread):
                if mail.turn or mail.subject.startswith("An invitation"):
                    typed = rng.choice(choices_in(mail)) if mail.turn else "accept"
                    raw = reply_to(mail, typed).replace(b"\n", b"\r\n")
                    smtp.sendmail(mail.message["To"], mail.message["Reply-To"], raw)
                    moves += bool(mail.turn)
            world.work()

    assert match.read()["status"] == "finished"
    assert sum(seat.play.answered for seat in held(world, match).seats) == moves
    record = match.get("/export").json
    for player in (ADA, BEN):
        assert record["commitment"] in world.inbox(player)[1].text
        assert f"--log-hash {record['seal']['log_hash']}" in last(world, player).text
