"""How long a mail that is not a seat's own is kept while it can't be sent."""

import pytest

from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications import store as notifications_store
from tests.harness.seasons import bots, start_season
from tests.harness.visitors import Visitor
from tests.harness.world import ADA, BEN

FULL = "452 4.2.2 Mailbox full"


@pytest.mark.parametrize("then_deferred", [False, True])
def test_an_invitation_outlasts_an_outage_but_a_sign_in_link_does_not(world, then_deferred):
    world.smtp.reply_to_sender = "530 5.7.0 Authentication required"
    start_season(world, [ADA, *bots(2)], invite=True)
    Visitor(world).open("/sign-in").submit(email=BEN["email"])
    for _ in range(4):
        world.wait(DAY)
    assert world.smtp.messages == []

    world.smtp.reply_to_sender = None
    for reply in (FULL if then_deferred else None, None):
        world.smtp.reply_with = reply
        world.wait(HOUR)

    assert ["invitation to a season" in mail.subject for mail in world.inbox(ADA)] == [True]
    assert world.inbox(BEN) == []


def test_a_note_is_given_up_after_two_days_of_its_own_address_failing(world):
    world.smtp.reply_with = FULL
    start_season(world, [ADA, *bots(2)], invite=True)

    left = []
    for _ in range(2):
        world.wait(DAY + HOUR)
        left.append(len(list(notifications_store.queued(world.host.redis))))

    assert left == [1, 0]
