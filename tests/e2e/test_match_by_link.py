import random
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.harness.world import ADA, BEN, BOT

PLAYERS = (ADA, BEN)


@pytest.mark.parametrize(
    ("game", "options"), [("rockband-manager", {}), ("rock-star-legend", {"rounds": 3})]
)
def test_a_match_is_played_from_invitation_to_final_score_from_captured_mail(world, game, options):
    seats = [*PLAYERS, BOT]
    assert world.post_match(seats, game, options=options, invite=True).status_code == 201
    rng, read = random.Random(1), dict.fromkeys((player["email"] for player in PLAYERS), 0)

    def unread():
        world.work()
        mails = [mail for address in read for mail in world.inbox(address)[read[address] :]]
        read.update({address: len(world.inbox(address)) for address in read})
        return mails

    for invitation in unread():
        assert world.open(invitation.link).submit(choice="accept").status == 200
    while questions := [mail for mail in unread() if mail.turn]:
        for mail in questions:
            # From the HTML alone: tap a choice, and confirm what its page has ticked.
            taps = LexborHTMLParser(mail.html).css('a[href*="?choice="]')
            link = rng.choice(taps).attributes["href"]
            page = world.open(link)
            ticked = page.tree.css_first("input[name=choice][checked]").attributes["value"]
            assert link.endswith(f"?choice={ticked}")
            assert page.submit(choice=ticked).status == 200

    for player in PLAYERS:
        last = world.inbox(player)[-1]
        assert last.subject.endswith("Final score")
        assert "Final score" in world.open(last.link).text
        assert all(re.search(rf"\* \S+ {each['name']}: \d", last.text) for each in PLAYERS)
