"""A turn's steps: open its questions, let orders and bots answer, close it, resolve it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from backline_games.content import read_once
from backline_games.dice import Dice
from backline_games.game import Event, Prompt, Step
from backline_matches.core.rules import clock, orders, status
from backline_matches.model import journal
from backline_matches.model.match import Match, turn_stream
from backline_matches.notifications.rules import outbox
from backline_schemas.events import MatchResumed, PlayedForYou
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.match import Answer, MadeBy, MatchRecord, Question

STAND_IN_BOT = "sensible"
"""The bot that plays for someone who is away. Every game has one of this name."""


MAX_TURNS_PER_CHANGE = 50
"""So that a match of bots can't keep a worker from the others."""
MAX_SEARCHES = 400
"""For a seat in one match. It then plays as `sensible`, as a match may have no last round."""


def start(match: Match) -> None:
    record, game = match.record, match.game
    record.status, record.status_reason = "active", None
    content = read_once(game.read_content, match.content_text)
    step = game.start(len(match.seats), record.options, content, match.dice(turn_stream(0)))
    status.tell_absent_organiser(match, "organiser-begun", *range(len(match.seats)))
    _apply_step(match, step, [])


def resolve(match: Match) -> None:
    """Play a closed turn and open the next."""
    record = match.record
    answers = {seat: asked.answer for seat, asked in record.questions.items() if asked.answer}
    told = _played_for_people(match, answers)
    choices = {seat: answers[seat].choice for seat in sorted(answers)}
    step = match.game.resolve(match.state, choices, match.dice(turn_stream(record.turn)))
    orders.spend(match)
    if match.game.round(step.state) != match.game.round(match.state):
        record.rounds_began = (record.rounds_began[1], record.turn + 1)
    _apply_step(match, step, told)


def resume(match: Match) -> None:
    match.record.status, match.record.status_reason = "active", None
    clock.stop(match)
    journal.announce(match, MatchResumed())
    outbox.notify_all(match, "resumed")
    answer_or_wait(match)


def answer_or_wait(match: Match, prompts: Mapping[int, Prompt] | None = None) -> None:
    """Let orders and bots answer, then close the turn or wait for the people who are left.

    Call it after anything that changes who can answer. It is harmless to call again.
    """
    record = match.record
    if record.status == "paused" and record.status_reason == "everyone-quiet":
        if not _all_players_absent(match):
            resume(match)
        return
    if record.status != "active" or record.closed:
        return
    if _all_players_absent(match):
        status.pause(match, "everyone-quiet")
        return
    for number in match.waiting_for:
        if match.seats[number].orders.given or _bot_plays(match, number):
            prompts = prompts or match.game.prompts(match.state, match.names)
            _answer_by_order_or_bot(match, number, prompts[number])
    if not record.closed:
        _wait_for_people(match)


def give_answer(match: Match, number: int, choice: str, by: MadeBy, sequence: int = 0) -> None:
    """Store an answer. The last one closes the turn, in the same change."""
    record = match.record
    answer = Answer(number, choice, by, sequence)
    record.questions[number].answer = answer
    record.answers.append(answer)
    outbox.drop_topics(match.seats[number], *outbox.ASKING)
    if match.waiting_for:
        clock.follow_vacations(match)
    else:
        record.closed = True
        if record.clock.deadline is not None:
            _end_other_sittings(match, number)
        clock.stop(match)


def end_search(match: Match, number: int, choice: str | None) -> None:
    """Unless the search found an offered choice, `sensible`'s answer stands."""
    record = match.record
    question = record.questions.get(number)
    if not (question and question.answer and question.to_search):
        return
    question.to_search = False
    if choice and choice in question.choices:
        place = record.answers.index(question.answer)
        record.answers[place] = question.answer = Answer(number, choice, "bot")


def bot_dice(match: Match, number: int) -> Dice:
    return match.dice(f"bot/{match.record.turn}/{number}")


def adopt_new_rules(match: Match) -> None:
    """If the game has dropped the match's rules version, ask again under its latest.

    Answers that are still offered are kept. Orders are not, as they may mean something else.
    """
    record, version = match.record, match.game.rules_version
    if record.rules_versions[-1] == version or match.over:
        return
    if not match.started:
        record.rules_versions = [version]
        return
    record.rules_versions.append(version)
    before = record.questions
    prompts = _open_questions(match)
    orders.lapse_all(match)
    for number, asked in record.questions.items():
        answer = before[number].answer if number in before else None
        if answer and answer.choice in asked.choices:
            asked.answer = answer
    record.closed = not match.waiting_for
    _continue_or_finish(match, prompts)
    asked_anew = [
        number
        for number in match.waiting_for
        if number not in before or before[number].choices != record.questions[number].choices
    ]
    if asked_anew and record.status == "active":
        clock.start_turn_clock(match)
        for number in asked_anew:
            outbox.notify(match, number, "asked-anew")


def _apply_step(match: Match, step: Step[Any], told: list[Event]) -> None:
    record = match.record
    match.state = step.state
    journal.write(match, [*told, *step.events], record.answers)
    for notice in step.notices:
        outbox.notify_all(match, notice.kind, notice.seats, headline=notice.headline)
    record.turn += 1
    record.answers = []
    clock.stop(match)
    if prompts := _open_questions(match):
        orders.review(match)
    _continue_or_finish(match, prompts)


def _open_questions(match: Match) -> Mapping[int, Prompt]:
    prompts = match.game.prompts(match.state, match.names)
    match.record.closed = False
    match.record.questions = {
        number: Question(tuple(choice.id for choice in p.choices), p.default, p.sealed)
        for number, p in sorted(prompts.items())
    }
    return prompts


def _continue_or_finish(match: Match, prompts: Mapping[int, Prompt]) -> None:
    if not prompts and (outcome := match.game.outcome(match.state)):
        status.finish(match, outcome)
    else:
        answer_or_wait(match, prompts)


def _bot_plays(match: Match, number: int) -> bool:
    seat, practice = match.seats[number], match.practice
    if seat.kind == "bot":
        return not (match.record.bots_wait and match.seats[0].play.asked_turn)
    return seat.standing != "playing" or bool(practice and practice.skips(match.view(number)))


def _answer_by_order_or_bot(match: Match, number: int, prompt: Prompt) -> None:
    seat, game, view = match.seats[number], match.game, match.view(number)
    if seat.orders.given and (choice := orders.answer(match, number, prompt)):
        give_answer(match, number, choice, "plan")
        return
    if _bot_plays(match, number):
        name = seat.bot or STAND_IN_BOT
        searches = game.searches(name)
        if searches and len(prompt.choices) > 1 and seat.play.searches < MAX_SEARCHES:
            seat.play.searches += 1
            match.record.questions[number].to_search = True
        # An outside game may have lost the bot since the match began.
        bot = game.bots[STAND_IN_BOT if searches or name not in game.bots else name]
        bot = match.practice.bot if match.practice else bot
        give_answer(match, number, bot(view, prompt, bot_dice(match, number)), "bot")


def _wait_for_people(match: Match) -> None:
    record = match.record
    newly_asked = [n for n in match.waiting_for if match.seats[n].play.asked_turn != record.turn]
    if record.clock.deadline is None:
        to_mail = match.waiting_for
    elif newly_asked:
        to_mail = newly_asked
    else:
        return
    clock.start_turn_clock(match)
    for number in newly_asked:
        seat = match.seats[number]
        seat.play.previous_asked_turn, seat.play.previous_asked_events = (
            seat.play.asked_turn,
            seat.play.asked_events,
        )
        seat.play.asked_turn, seat.play.asked_events = (
            record.turn,
            journal.event_count(match, number),
        )
    for number in to_mail:
        outbox.drop_topics(match.seats[number], "plan")
        outbox.notify(match, number, "question")


def _all_players_absent(match: Match) -> bool:
    """Whether people are still in the game, but all of them have stopped answering.

    A player who answered until they were eliminated counts as present.
    """
    people = {number: seat for number, seat in enumerate(match.seats) if seat.kind != "bot"}
    if all(seat.standing == "playing" for seat in people.values()):
        return False
    in_game = people.keys() & match.game.playing(match.state)
    return bool(in_game) and not any(
        seat.standing == "playing" and (number in in_game or not seat.attendance.misses)
        for number, seat in people.items()
    )


def played_for(
    number: int, prompt: Prompt, choice_id: str, by: Literal["plan", "deadline", "bot"]
) -> PlayedForYou:
    """It is stored, so the prompt must be worded with references in place of names."""
    choice = prompt.choice(choice_id)
    return PlayedForYou(number, choice_id, choice.label if choice else choice_id, by, prompt.topic)


def _played_for_people(match: Match, answers: Mapping[int, Answer]) -> list[Event]:
    events: list[Event] = []
    prompts: Mapping[int, Prompt] = {}
    for number, answer in answers.items():
        if answer.by != "player" and match.seats[number].kind != "bot":
            prompts = prompts or match.game.prompts(match.state, match.references)
            played = played_for(number, prompts[number], answer.choice, answer.by)
            if answer.by == "plan" and (order := orders.that_answered(match, number)):
                played = replace(played, order=order.id, standing=order.occasion.standing)
            events.append(Event(played, (number,)))
    return events


def _end_other_sittings(match: Match, number: int) -> None:
    for other, seat in enumerate(match.seats):
        if seat.orders.sitting and other != number:
            seat.orders.sitting.at = 0


def due_at(record: MatchRecord, now: float) -> float | None:
    """When the match next needs `advance`."""
    if record.resolving and not record.searching:
        return now
    return clock.next_timer(record)


def is_unattended(record: MatchRecord) -> bool:
    """Whether bots and orders are playing on with nobody waiting for them."""
    asked = [s.play.asked_turn for s in record.seats if s.kind != "bot" and s.standing == "playing"]
    return record.closed and (not asked or record.turn - max(asked) >= MAX_TURNS_PER_CHANGE)


def catch_up(match: Match) -> None:
    """Apply what has changed outside the match since it was stored: outages and upgrades."""
    clock.allow_for_downtime(match)
    with suppress(UnreadableError):
        orders.adopt_old_plans(match)
    adopt_new_rules(match)
