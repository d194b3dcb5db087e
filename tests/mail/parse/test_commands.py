from dataclasses import replace

import pytest

from backline_games.game import Choice
from backline_games.words import MAIL_COMMANDS
from backline_mail.parse.commands import ParsedCommands, parse_commands
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move, Say, Word
from tests.harness.incoming_mail import PROMPT


def read(*lines, prompt=PROMPT):
    return parse_commands(lines, Context(prompt))


TYPED = {
    "bid-3000": "bid-3000|Bid 3000|bid $3,000|bid 3k|BID 3 000!|bid 3.000|bid3000|$3,000.00|3K"
    "|Bid: 3000 dollars|ｂｉｄ ３０００",
    "bid-2500": "bid 2.5k|bid 2,5 k",
    "pass": "PASS.|*pass*|“Pass”|'pass'",
    "reykjavik": "reykjavik|REYKJAVÍK|Reykjavi\u0301k",
    "sao-paulo": "São Paulo|sao paulo",
    "a1": "A1|take a1|smoke and mirrors",
    "a2": "Who’s listening?|whos listening",
}


@pytest.mark.parametrize(
    ("line", "choice"), [(line, key) for key, lines in TYPED.items() for line in lines.split("|")]
)
def test_a_choice_is_understood_as_people_type_it(line, choice):
    assert read(line) == ParsedCommands((Move(choice),))


NOT_MOVES = (
    "pass?|don't pass|pass,|pass or bid 3000|- Reykjavík|(pass)|passs|bid|bid 3|bid 30000|bid -3000"
    "|bid 3000+|bid <3000|bid 3,000k|bid 1000-3000|bid 30.00|bid 1,0000|bid 3\ufffd000|不pass"
)


@pytest.mark.parametrize("line", NOT_MOVES.split("|"))
def test_a_near_miss_is_no_move_and_nor_is_the_line_after_it(line):
    understood = read(line, "pass")
    assert understood.commands == ()
    assert line in "".join((*understood.unread, *understood.problems))


def test_a_bid_that_is_not_offered_is_named():
    (problem,) = read("bid 3500").problems
    assert problem.startswith("“bid 3500” is not one of your choices: Pass, Bid $1,000, Bid $2,500")


def test_a_line_with_two_meanings_plays_neither_and_asks_about_both():
    assert read("encore") == ParsedCommands(suggested=("a1", "a2"))


@pytest.mark.parametrize("name", ["Resign!", "Say Anything", "Pass!"])
def test_a_card_named_like_a_command_is_a_doubt_that_an_id_settles(name):
    prompt = replace(PROMPT, choices=(Choice("pass", "Pass"), Choice("b1", name)))
    assert read(name, prompt=prompt).commands == ()
    assert "b1" in read(name, prompt=prompt).suggested
    assert read("b1", prompt=prompt).commands == (Move("b1"),)
    assert read("pass", prompt=prompt).commands == (Move("pass"),)


@pytest.mark.parametrize(
    "lines",
    [
        ("pass", "bid 3000"),
        ("bid 3000", "bid 3500"),
        ("accept", "decline"),
    ],
)
def test_lines_that_contradict_each_other_do_nothing(lines):
    assert read(*lines).commands == ()
    assert "nothing was done" in read(*lines).problems[0]


def test_commands_follow_one_another_down_to_the_signature():
    assert read("pass", "Pass", "Say: Good luck, <all>!", "Status.", "Ada", "resign") == (
        ParsedCommands((Move("pass"), Say("Good luck, <all>!"), Word.STATUS))
    )


def test_with_no_question_open_only_words_are_understood():
    assert {word.value for word in Word} | {"plan", "say"} == MAIL_COMMANDS
    assert read(*Word.__members__.keys() - {"DECLINE"}, prompt=None).unread == ()
    assert read("pass", prompt=None).commands == ()


@pytest.mark.parametrize("line", ["plan", "plan route oslo", "Plan cards: none"])
def test_a_plan_line_is_shown_the_new_way_and_the_move_above_it_counts(line):
    understood = read("pass", line)
    assert understood.commands == (Move("pass"),)
    assert "“LABEL: CHOICE”" in understood.problems[0]


LONG_PLAN = "plan route rio-de-janeiro new-york sao-paulo rio-de-janeiro new-york"


@pytest.mark.parametrize("line", [LONG_PLAN, "say " + "la " * 16 + "see you all in"])
def test_the_end_of_a_wrapped_line_is_not_a_move(line):
    understood = read(line, "reykjavik")
    assert Move("reykjavik") not in understood.commands
    assert "may be the end of the line above" in understood.problems[-1]


def test_a_line_too_long_to_read_may_take_back_the_move_above_it():
    understood = read("pass", "one long line " * 500)
    assert (understood.commands, understood.suggested) == ((), ("pass",))
