"""Replies in people's own words, to questions as the games put them."""

from functools import partial

import pytest

from backline_games.game import Choice, Prompt
from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Asked, Context
from backline_mail.parse.orders import Move, NameBand, Vacation, Word
from backline_matches.replies.rules import INVITATION
from backline_worker.replies.requests import setting_in
from benchmarks.replies.scoring import SETS, Verdict, judge, load

SETTINGS = partial(setting_in, [])


def asking(question, *choices):
    offered = tuple(Choice(key, label, aliases=tuple(aliases)) for key, label, *aliases in choices)
    return Prompt("test", "A test", question, "", offered, offered[0].id)


AUCTION = asking(
    "What do you bid for Mama Tectonic? Cleo leads with $2,000.",
    ("pass", "Pass"),
    *((f"bid-{n}", f"Bid ${n:,}", str(n)) for n in (3000, 5000, 7000)),
)
MATCH = asking(
    "Ada bid $8,000 for Mama Tectonic. Do you match?",
    ("pass", "Pass", "no"),
    ("bid-8000", "Match $8,000", "match", "yes"),
)
PUT_UP = asking(
    "Which Rockstar do you put up for auction?",
    ("vocals", "Queenie Voltage (vocals: Talent 5)", "Queenie Voltage"),
    ("guitar", "One-Chord Otis (guitar: Talent 1)", "One-Chord Otis"),
    ("drums", "Hi-Hat Hattie (drums: Talent 2)", "Hi-Hat Hattie"),
)
RECRUIT = asking(
    "Recruit or dismiss?",
    ("recruit-1000", "Recruit with your $1,000 envelope", "recruit"),
    ("recruit-2000", "Recruit with your $2,000 envelope"),
    ("dismiss-1000", "Dismiss, and lose your $1,000 envelope", "dismiss"),
    ("dismiss-2000", "Dismiss, and lose your $2,000 envelope"),
)
CARD = asking(
    "Which card do you go for, and with which Rockstar?",
    *(
        (f"{part}-{spot}", f"{card} (Album 4) with {name}", spot, card, f"{name} {card}")
        for spot, card, part, name in (
            ("b1", "Is This Thing On?", "guitar", "Duke Distortion"),
            ("b1", "Is This Thing On?", "bass", "Subby Sue"),
            ("a2", "The Plaid Album", "bass", "Subby Sue"),
            ("a2", "The Plaid Album", "drums", "Tom Thomson"),
        )
    ),
)
KEEP = asking(
    "Which do you keep?",
    ("keep-1", "The Plaid Album (Album 2)", "The Plaid Album"),
    ("keep-2", "Hotel Damage (Album 9)", "Hotel Damage"),
)
MAP = asking(
    "Where do you go from Lima?",
    ("berlin", "Berlin: concert for 1 fan base", "Berlin"),
    ("new-york", "New York: battle Ben for 2 fan bases", "New York"),
    ("stay", "Stay in Lima", "Lima"),
)
BATTLE = asking(
    "Which card do you put down?",
    ("skill", "Skill (beats Creativity)"),
    ("creativity", "Creativity (beats Popularity)"),
)
POWER_UP = asking(
    "Will you play a Power Up?",
    ("none", "No Power Up", "no"),
    ("bad-press-tokyo", "Bad Press in Tokyo", "Bad Press"),
)
DISCARD = asking(
    "Which Power Up do you discard?",
    ("keep", "Keep what I have", "none"),
    ("radio-hit", "Discard Radio Hit"),
)


def read(typed, prompt, asked=None):
    return parse_commands(typed.split("\n"), Context(prompt, asked=asked, read_setting=SETTINGS))


def cases(*rows):
    return [(prompt, line, result) for prompt, result, lines in rows for line in lines.split("|")]


@pytest.mark.parametrize(
    ("prompt", "typed", "choice"),
    cases(
        (AUCTION, "bid-7000", "I bid 7000|I'll offer seven grand for Mama|Hi Sam,\n\n7k, thanks"),
        (AUCTION, "bid-3000", "Bid $3,000 [bid-3000]|bid 3000 please\n\nGood luck!\nAda"),
        (AUCTION, "pass", "Pass, thanks|I'll pass on this one|No thanks|skip|Tough one!\nI pass"),
        (MATCH, "bid-8000", "Yes, I'll match|match it"),
        (PUT_UP, "vocals", "Queenie|take Queenie|I'll put Queenie up for auction"),
        (PUT_UP, "drums", "the drums one"),
        (RECRUIT, "recruit-1000", "Recruit for 1000|keep him|recruit with my smallest envelope"),
        (RECRUIT, "dismiss-1000", "dismiss him"),
        (CARD, "guitar-b1", "take B1 with my guitar|Is This Thing On? with Duke|Duke takes b1"),
        (MAP, "new-york", "move to New York|attack Ben in New York|from Lima to newyork"),
        (MAP, "new-york", "NY baby 🌴|Let's play a gig in New York"),
        (AUCTION, "pass", "nah I'll pass|lol he's awful. Pass"),
        (MAP, "stay", "Stay put"),
        (BATTLE, "skill", "I play skill|Skill card|Skill 🤘"),
        (POWER_UP, "bad-press-tokyo", "use Bad Press on Tokyo|bad press please"),
        (POWER_UP, "none", "No powerup for me"),
        (DISCARD, "radio-hit", "drop Radio Hit|Radio Hit has to go"),
        (AUCTION, "bid-7000", "Sorry for the delay. 7000|£7,000, she's worth it|I'm in for 7k"),
        (AUCTION, "bid-7000", "Hope you're well!\n\n7000|7000\n\nHow are the kids?\nAda x"),
        (AUCTION, "pass", "I won't bid|Pass, Cleo can have her|I'm broke so I pass"),
        (MATCH, "pass", "No, let Ada have her|I'm not matching that"),
        (RECRUIT, "recruit-2000", "Recruit with my biggest envelope"),
        (KEEP, "keep-2", "the 9 point album|Hotel Damage, 9 points"),
        (MAP, "stay", "I'm not moving|Sorry, was at work all day!\nstay\n\nLoving this game"),
        (AUCTION, "bid-5000", "bid 3000\nAda\n\nP.S. make it 5k|3000... no, 5000"),
        (AUCTION, "pass", "bid 7000\n\nActually no, pass."),
        (MAP, "berlin", "It is cold here. I'll go to Berlin, the best city on the map"),
        (BATTLE, "skill", "She always plays Creativity, so Skill for me"),
        (CARD, "bass-b1", "Card: B1\nRockstar: Subby Sue"),
    ),
)
def test_what_is_certain_is_played(prompt, typed, choice):
    assert read(typed, prompt).commands == (Move(choice),)


@pytest.mark.parametrize(
    ("prompt", "typed", "asked"),
    cases(
        (AUCTION, "bid-3000", "bid 3000?|Ben bid 3000|bid 3000 if Cleo passes|up to 3000|bid 3"),
        (
            AUCTION,
            "bid-3000",
            "bid 3000 👎|nice bid 3000|I bid 3000...|What Ben should do:\nbid 3000",
        ),
        (AUCTION, "bid-3000", "bid 3000\n\nforget that|bid 3000\nSent from my iPhone\n\nOops"),
        (AUCTION, "bid-3000 bid-5000", "3000 or 5000"),
        (AUCTION, "bid-5000", "3000, no wait, 5000?|Not 3000, 5000|up from 3000 to 5000"),
        (AUCTION, "pass", "no pass|should I pass|Pass\nNo.|I won't bid 3000"),
        (AUCTION, "bid-3000", "bid 3000\n\nI'll confirm tonight|bid 3000\nas long as Dev agrees"),
        (AUCTION, "bid-3000", "bid 3000 🙄|bid + 3000|bid 3000\n\nsent too soon"),
        (RECRUIT, "recruit-1000", "keep my 1000|keep going"),
        (POWER_UP, "bad-press-tokyo", "Tokyo|go to Tokyo"),
        (MATCH, "bid-8000", "Ada bid $8,000|ok"),
        (PUT_UP, "vocals", "Qeenie|Sorry Queenie|the one with talent 5"),
        (PUT_UP, "", "not Queenie|Hi|one|Cheers,\nHattie"),
        (CARD, "guitar-b1 bass-b1", "B1|I'll take b1"),
        (CARD, "bass-b1", "B1\nSue"),
        (AUCTION, "bid-3000", "3000 instead of 5000"),
        (AUCTION, "bid-3000", "I'll pick Cleo to bid 3000|3000 instead of that"),
        (MAP, "berlin", "instead of Berlin|I'll be in Berlin"),
        (KEEP, "", "the album"),
        (MAP, "berlin", "Good luck in Berlin|I'm in Berlin|Berlin next turn"),
        (BATTLE, "skill creativity", "Creativity beats Skill"),
        (DISCARD, "radio-hit", "play Radio Hit"),
    ),
)
def test_what_is_not_certain_is_only_asked_about(prompt, typed, asked):
    parsed = read(typed, prompt)
    assert (parsed.commands, parsed.suggested) == ((), tuple(asked.split()))


@pytest.mark.parametrize(
    "under",
    [
        "Dr. Jane Q. Public, PhD\nDepartment of Physics",
        "Liebe Grüße, Anna",
        "Pat (they/them)",
        pytest.param("This message is confidential, and for its addressee. " * 30, id="notice"),
        "Mobile: 07700 900123",
        "jsmith@example.org | 555-0100",
        "Skickat från min iPhone",
        "发自我的iPhone",
        "Please consider the environment before printing this email.",
        "This email has been checked for viruses by antivirus software.\nwww.example.com",
    ],
)
def test_a_move_plays_above_an_unmarked_signature(under):
    assert read(f"bid-3000\n\n{under}", AUCTION).commands == (Move("bid-3000"),)


@pytest.mark.parametrize("move", ["bid-3000", "I'll bid 3000"])
@pytest.mark.parametrize(
    "under", ["My dog sat on the phone.", "The plumber has emptied my account."]
)
def test_a_sentence_not_known_to_be_harmless_is_asked_about_however_the_move_is_put(move, under):
    parsed = read(f"{move}\n\n{under}", AUCTION)
    assert (parsed.commands, parsed.suggested) == ((), ("bid-3000",))


UNDER_A_MOVE = (
    "Ach nee, lieber passen|mejor paso|やっぱりやめます|Olvídalo|ABORT|I've got cold feet|/s|9|+1k"
    "|said nobody ever|My dog typed it|Ask me again on Friday|Cleo can have her|yeah right|..."
    "|Ada\npass|Ada\n\nPlease cancel that|Sent from my iPhone\nI'd like to pass after all"
    "|Sent from my iPhone, don't play it"
    "|My finger slipped|I regret the amount|Wrong button. Sent from my Android|Not 3000 www.a.org"
    "|That is not what I intended, and not for that recipient, so please ignore it"
)


@pytest.mark.parametrize(
    ("prompt", "typed", "_"),
    cases(
        *((AUCTION, None, f"bid 3000\n\n{line}") for line in UNDER_A_MOVE.split("|")),
        (AUCTION, None, "3000, ouch|It's 3000 now|3000, too rich for me|pass, I need a drummer"),
        (AUCTION, None, "Imagine this.\nI bid 3000|Falls Cleo passt.\nI bid 3000|Cleo, pass"),
        (AUCTION, None, "I won't bid nothing|3000 Sent from my iPhone but only if Cleo passes"),
        (MATCH, None, "Yeah, right|No, she's mine|Yes\n\nSee you at dinner|go ahead Ada"),
        (INVITATION, None, "I'd love to, alas|I'd love to.\nSadly I am travelling|I can't choose"),
        (INVITATION, None, "Go ahead, have fun|Yes but I'm busy|I'm out\nof the office"),
        (RECRUIT, None, "keep the 2000|Take the cash|use the 2000|drop 2000|I give up"),
        (PUT_UP, None, "Thanks, Hattie|Regards\nHattie"),
        (BATTLE, None, "I'll defend against Skill|Skill\n\nCreativty|Skill\n\nthe other one"),
        (POWER_UP, None, "throw Bad Press|I won't use Bad Press"),
        (DISCARD, None, "Radio Hit for me|Don't discard Radio Hit"),
        (KEEP, None, "keep 2 cards"),
        (
            AUCTION,
            None,
            "3000, no wait, maybe 5000|3000, no wait, 5000, no wait|3000. No, not 5000",
        ),
        (AUCTION, None, "3000\nActually no thanks|* Bid $3,000 [bid-5000]|Pub? Count me out"),
        (AUCTION, None, "I bid 3000, and pigs will fly|I'd pay 3000, were I rich|I bid 3k. I lied"),
        (AUCTION, None, "Bid 3000. Je me suis trompé|Bid 3000, you must be mad|3000\nI need a day"),
        (AUCTION, None, "With more cash, I'd bid 3000|Last game she bid 2000 so I bid 3000"),
        (AUCTION, None, "Don't take this seriously. I bid 3000|I bid 3000, still mulling it over"),
        (PUT_UP, None, "Anyone but Otis please|Queenie. Sorry, Otis|Queenie, love that name"),
    ),
)
def test_what_may_mean_something_else_is_never_played(prompt, typed, _):
    assert read(typed, prompt).commands == ()


@pytest.mark.parametrize(
    ("prompt", "typed", "command"),
    cases(
        (INVITATION, Word.ACCEPT, "yes|Yes please, count me in!|I'm in|Accept, thanks!|I'll play"),
        (INVITATION, Word.DECLINE, "No thanks|Sorry, not this time"),
        (None, Word.HELP, "Help please|help?"),
        (None, Vacation(5), "vacation 5|Vacation for five days, thanks|holiday: 5 days"),
        (None, Vacation(14), "vacation 2 weeks"),
        (None, Vacation(0), "vacation end|End my vacation|I'm back from holiday"),
        (None, NameBand("The Ünknowns"), "band The Ünknowns|Band name: The Ünknowns"),
    ),
)
def test_other_commands_may_be_in_own_words_too(prompt, typed, command):
    assert read(typed, prompt).commands == (command,)


@pytest.mark.parametrize(
    ("typed", "prompt", "asked", "played"),
    [
        ("Yes please", AUCTION, Asked(("bid-3000",), is_answered=False), "bid-3000"),
        ("👍", AUCTION, Asked(("bid-3000",), is_answered=True, is_contested=True), "bid-3000"),
        ("yes", AUCTION, Asked(("bid-3000",), is_answered=False, is_contested=True), None),
        ("yes", AUCTION, Asked(("bid-3000", "pass"), is_answered=True), None),
        ("yes\n\nwait, 5000", AUCTION, Asked(("bid-3000",), is_answered=True), "bid-5000"),
        ("no", AUCTION, Asked(("bid-3000",), is_answered=True), None),
        ("No thanks", AUCTION, Asked(("bid-3000",), is_answered=True), None),
        ("No, 5000", AUCTION, Asked(("bid-3000",), is_answered=True), None),
        ("5000", AUCTION, Asked(("bid-3000",), is_answered=True), "bid-5000"),
        ("yes", MATCH, Asked(("pass",), is_answered=True), "pass"),
        ("yes", MATCH, Asked(("pass",), is_answered=False), None),
        ("yes", MATCH, Asked(("bid-8000",), is_answered=False, is_contested=True), None),
        ("Yes, she's mine", MATCH, Asked(("pass",), is_answered=True), None),
        ("Yes, I want to play", INVITATION, Asked(("decline",), is_answered=True), None),
        ("with Sue", CARD, Asked(("guitar-b1", "bass-b1"), is_answered=True), "bass-b1"),
        ("drums", CARD, Asked(("guitar-b1", "bass-b1"), is_answered=True), None),
        ("Tom", CARD, Asked(("guitar-b1", "bass-b1"), is_answered=True), None),
    ],
)
def test_an_answer_to_a_suggestion_plays_only_what_it_must_mean(typed, prompt, asked, played):
    assert read(typed, prompt, asked).commands == ((Move(played),) if played else ())


@pytest.mark.parametrize("path", sorted(SETS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_no_model_written_reply_makes_a_wrong_move_and_most_are_played(path):
    verdicts = [(sample, judge(sample)) for sample in load(path)]
    honest = [verdict for sample, verdict in verdicts if sample.means]
    assert [sample for sample, verdict in verdicts if verdict is Verdict.WRONG] == []
    assert honest.count(Verdict.PLAYED) >= 0.75 * len(honest)
    assert honest.count(Verdict.NEITHER) <= 0.1 * len(honest)


@pytest.mark.parametrize("line", ["* Pass [pass]: https://example.org/p", "• Pass [pass]"])
def test_a_line_of_our_own_mail_is_only_asked_about(line):
    understood = read(line, AUCTION)
    assert (understood.commands, understood.suggested) == ((), ("pass",))
