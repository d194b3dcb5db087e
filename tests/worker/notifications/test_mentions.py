"""`@name` in table talk."""

import pytest

from backline_matches.core.service import change_match
from backline_matches.model.times import DAY, HOUR
from backline_matches.talk import service as talk
from backline_matches.talk.rules import lines
from backline_matches.talk.rules.lines import MAX_MENTIONS_A_DAY, named_in
from tests.harness.world import ADA, BEN, BOT, CLEO

NAMES = ["Ada", "Ada Lovelace", "Zoë O'Neill", "Jean-Luc", "Sam One", "Sam Two", "李明", "🎸"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("@ada, your move", ["Ada"]),
        ("hi @ADA  lovelace!", ["Ada Lovelace"]),
        ("@AdaLovelace", ["Ada Lovelace"]),
        ("(@zoe) and @Zoë O’Neill", ["Zoë O'Neill"]),
        ("@jean luc @sam two", ["Jean-Luc", "Sam Two"]),
        ("@Ada's turn", ["Ada"]),
        ("@李明 @🎸", ["李明", "🎸"]),
        ("こんにちは＠李明さん、@Adaさん", ["李明", "Ada"]),
        ("@李白さん", []),
        ("@sam", []),
        ("@adam, meet @ Ada at ben@ada.org @", []),
    ],
)
def test_who_is_named(line, named):
    assert [NAMES[number] for number in named_in(line, NAMES)] == named


@pytest.fixture
def match(world):
    match = world.create([ADA, BEN, CLEO], invite=True, turn_seconds=7 * DAY)
    for person in (ADA, BEN):
        world.post(world.inbox(person)[0].link, choice="accept")
    world.work()
    world.smtp.messages.clear()
    return match


def say(world, match, line, *, work=True):
    change_match(world.host, match.id, lambda held: lines.say(held, 0, line))
    if work:
        world.work()


def test_only_the_player_who_is_named_is_mailed(world):
    match = world.create([ADA, BEN, CLEO])
    awaited = match.read()["waiting_for"][0]
    speaker, named, other = ([ADA, BEN, CLEO][(awaited + n) % 3] for n in range(3))
    link = world.inbox(speaker)[-1].link
    world.smtp.messages.clear()

    line = f"@{named['name'].lower()} <b>nice</b> one, says @{speaker['name']}"
    world.open(link).submit(say=line)
    world.work()

    (mail,) = world.inbox(named)
    assert mail.subject.endswith("You were mentioned in table talk")
    assert line in mail.text
    assert "<b>nice" not in mail.html
    assert world.inbox(speaker) == world.inbox(other) == []


def test_someone_who_is_only_invited_is_not_mailed(world, match):
    say(world, match, "@Cleo cheap pills")

    assert world.inbox(CLEO) == []


def test_past_the_limit_a_line_waits_for_the_next_mail(world, match):
    for number in range(MAX_MENTIONS_A_DAY + 1):
        say(world, match, f"@Ben line {number}")
    assert len(world.inbox(BEN)) == MAX_MENTIONS_A_DAY

    world.wait(DAY)
    say(world, match, "@Ben again")

    assert f"line {MAX_MENTIONS_A_DAY}" in world.inbox(BEN)[MAX_MENTIONS_A_DAY].text


@pytest.mark.parametrize(
    ("setting", "value", "later"),
    [("summaries", False, 0), ("unsubscribed", True, 0), ("quiet_hours", (11, 14), 1)],
)
def test_mail_settings_hold(world, match, setting, value, later):
    world.host.people.change(BEN["email"], lambda person: setattr(person, setting, value))

    say(world, match, "@Ben hello")
    assert world.inbox(BEN) == []
    world.wait(3 * HOUR)

    assert len(world.inbox(BEN)) == later


def test_a_muted_or_hidden_line_is_not_mailed(world, match):
    say(world, match, "@Ben hidden before it goes", work=False)
    talk.hide_lines(world.host, match.id, [1], by_operator=True)
    world.work()
    say(world, match, "@Ben muted before it goes", work=False)
    change_match(world.host, match.id, lambda held: lines.set_muted(held, 1, 0, muted=True))
    say(world, match, "@Ben muted already")

    assert world.inbox(BEN) == []


def test_a_player_whose_seat_a_bot_minds_can_be_called_back(world):
    match = world.create([ADA, BEN, CLEO])
    change_match(world.host, match.id, lambda held: setattr(held.seats[1], "standing", "minded"))

    say(world, match, "@Ben come back")

    assert "@Ben come back" in world.inbox(BEN)[-1].text
    assert "Take your seat back" in world.inbox(BEN)[-1].text


def test_hiding_one_line_leaves_the_speakers_other_mentions(world, match):
    say(world, match, "@Ben rude", work=False)
    say(world, match, "@Ben kind", work=False)

    talk.hide_lines(world.host, match.id, [1], by_operator=True)
    world.work()

    (mail,) = world.inbox(BEN)
    assert ("@Ben kind" in mail.text, "@Ben rude" in mail.text) == (True, False)


def test_the_speaker_learns_who_was_told_but_not_who_has_muted_them(world):
    match = world.create([ADA, BEN, BOT])
    world.post(world.inbox(BEN)[-1].link + "/mute", mute="0")
    page = world.open(world.inbox(ADA)[-1].link)

    def note(line):
        return [each.text() for each in page.submit(say=line).tree.css("#mentions")]

    assert note("@ben hi") == ["Your line is mailed to Ben, as their mail settings allow."]
    assert note("@roadie hi") == ["No mail goes to Roadie: only people who are playing get one."]
    assert note("@bne hi")[0].endswith("mailed nobody. You can name Ben or Roadie.")
    assert note("Meet @ noon") == []
    for number in range(MAX_MENTIONS_A_DAY - 1):
        say(world, match, f"@Ben {number}", work=False)
    assert note("@ben once more")[0].startswith("You have used today's mentions, so Ben")
