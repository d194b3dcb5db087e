"""One of every kind of mail, from matches of six players with the longest names."""

import random

from backline_games.catalog import GAMES
from backline_matches.core.service import change_match
from backline_matches.model.match import Move
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_matches.people.service import address_change, mail_settings
from backline_matches.people.service.mail_settings import Preferences
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.talk.rules import lines
from backline_schemas.typed_text import MAX_TALK
from tests.harness.replying import answer, choices_in, held, last

LONG_NAMES = [f"{letter}{'<u>é' * 14}end" for letter in "ABCDEF"]


def specimens(world, game, names=LONG_NAMES, chatter=True):
    """Yields each kind's name, its mail, and the seat's prompt at that time."""
    names = names[: GAMES[game].seats[-1]]
    player = {"name": names[0], "email": "ada@example.org"}
    bots = [{"name": name, "bot": "sensible", "band": name[::-1]} for name in names[1:]]
    options = {"rounds": 8} if game == "rock-star-legend" else {}
    match = world.create(
        [player, *bots], game, options=options, invite=True, organiser="club@example.org"
    )
    rng = random.Random(1)

    def specimen(kind, mail=None):
        world.work()
        now = held(world, match)
        return kind, mail or last(world), now.prompt(0)

    def play(until):
        def turns(now):
            while not now.over and not until(now):
                if now.waiting_for:
                    make_move(now, Move(0, now.record.turn, rng.choice(now.prompt(0).choices).id))
                advance(now)
            for _ in range(60 if chatter and not now.over else 0):
                lines.say(now, 0, "“&”" * (MAX_TALK // 3))

        change_match(world.host, match.id, turns)

    yield specimen("invitation")
    yield specimen("first question", answer(world, last(world), "accept"))
    yield specimen("help", answer(world, last(world), "help"))
    yield specimen("not understood", answer(world, last(world), "x" * 5000))
    yield specimen("receipt", answer(world, last(world), choices_in(last(world))[0]))
    kinds = set()
    while True:
        play(lambda now: now.waiting_for and now.prompt(0).kind not in kinds)
        if (now := held(world, match)).over:
            break
        kinds.add(now.prompt(0).kind)
        change_match(world.host, match.id, lambda now: outbox.notify(now, 0, "question"))
        yield specimen(f"question {now.prompt(0).kind}")
        if len(kinds) == 3:
            yield specimen("everything", answer(world, last(world), "help\nrules\nstatus"))
    yield specimen("end")
    end = last(world)

    match = world.create([player, *bots], game, options=options, organiser="club@example.org")
    yield specimen("vouched first question")
    yield specimen("confirm resigning", answer(world, last(world), "resign"))
    world.wait(1.5 * DAY)
    yield specimen("reminder")
    for _ in range(2):
        world.wait(2 * DAY + 1)
    yield specimen("minded")
    yield specimen("alert", last(world, "club@example.org"))
    answer(world, last(world), "accept")
    digest = Preferences(
        summaries=True, digest_hour=18, quiet_hours=None, time_zone="UTC", preselect=True
    )
    mail_settings.save(world.host, player["email"], digest)
    change_match(world.host, match.id, lambda now: outbox.notify(now, 0, "question"))
    world.work()
    world.wait(0.76 * DAY)
    assert last(world).subject.startswith("Your matches")
    yield specimen("digest")
    address_change.ask_old_address(world.host, player["email"])
    yield specimen("change of address")
    mail_settings.unsubscribe(world.host, player["email"])
    yield specimen("unsubscribed")
    yield specimen("rematch", answer(world, end, "rematch"))
