"""Matches, seasons and their parts, in the shapes of the response schemas."""

from functools import lru_cache
from typing import Any

import msgspec

from backline_games.game import Choice, Game, Option
from backline_games.orders import Ahead
from backline_matches.audit.rules import receipts
from backline_matches.auth import credentials
from backline_matches.core.rules import clock, results
from backline_matches.model import match as model_match
from backline_matches.model.journal import SeenEvent
from backline_matches.model.match import Match, Move
from backline_matches.orders.rules import ahead, book, plans, sittings
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import reading
from backline_matches.talk.rules.lines import bands_heard
from backline_schemas.api.fields import moment, tagged
from backline_schemas.records.season import Round
from backline_service.context import host

Body = dict[str, Any]


def game_body(game: Game[Any, Any, Any]) -> Body:
    return {
        "id": game.id,
        "title": game.title,
        "description": game.blurb,
        "min_seats": game.seats[0],
        "max_seats": game.seats[-1],
        "options": [_option_body(option) for option in game.options],
        "bots": list(game.bots),
        "rules_version": game.rules_version,
    }


def new_match_body(match: Match) -> Body:
    keyring = host().keyring
    # A repeated request must not learn the credentials of a substitute.
    seats = [
        credentials.seat_handout(keyring, match, number)
        if seat.auth.generation == 1
        else {"seat": number, "name": seat.name}
        for number, seat in enumerate(match.seats)
    ]
    body = {
        "id": match.id,
        "title": match.title,
        "seats": seats,
        "organiser_token": credentials.organiser_token(keyring, match.record),
        "commitment": match.commitment,
    }
    if any(seat.standing == "open" for seat in match.seats):
        body["join_url"] = host().urls.join(match.id)
    return body


def match_body(match: Match, reader: int | None) -> Body:
    """Ready to send with no dump through its schema, which costs too much on every poll."""
    record = match.record
    return {
        "id": record.id,
        "title": match.title,
        "season": record.season,
        "game": record.game,
        "options": record.options,
        "turn_seconds": record.turn_seconds,
        "commitment": match.commitment,
        "status": record.status,
        "status_reason": record.status_reason,
        "seats": [_seat_body(match, *each) for each in enumerate(bands_heard(match, reader))],
        "seat": reader,
        "turn": record.turn,
        "waiting_for": match.waiting_for,
        "deadline": moment(clock.cut_short(match, record.clock.deadline)),
        "view": _view_body(match, reader) if match.started else None,
        "prompt": None if reader is None else prompt_body(match, reader),
        "outcome": _outcome_body(match),
    }


def summary_body(match: Match, address: str) -> Body:
    record = match.record
    return {
        "id": record.id,
        "title": match.title,
        "season": record.season,
        "game": record.game,
        "options": record.options,
        "turn_seconds": record.turn_seconds,
        "status": record.status,
        "seats": [
            _seat_body(match, *each)
            for each in enumerate(bands_heard(match, model_match.seat_of(match, address)))
        ],
        "seat": model_match.seat_of(match, address),
        "organising": address == record.organiser,
        "turn": record.turn,
        "waiting_for": match.waiting_for,
        "deadline": clock.cut_short(match, record.clock.deadline),
        "created_at": record.created_at,
        "ended_at": record.ended_at,
        "outcome": _outcome_body(match),
    }


def move_body(match: Match, move: Move, sequence: int) -> Body:
    issued = receipts.issue(host().keyring, match, move, sequence)
    return {
        "seat": move.seat,
        "turn": move.turn,
        "choice": move.choice,
        "sequence": sequence,
        "receipt": issued.receipt.text,
        "salt": issued.salt,
    }


def prompt_body(match: Match, reader: int) -> Body | None:
    prompt = match.prompt(reader)
    if prompt is None:
        return None
    question = match.record.questions[reader]
    return {
        "kind": prompt.kind,
        "question": prompt.question,
        "help": prompt.help,
        "sealed": prompt.sealed,
        "default": prompt.default,
        "answer": question.answer.choice if question.answer else None,
        "plan_fault": question.plan_fault,
        "choices": [_choice_body(choice) for choice in prompt.choices],
    }


def event_body(event: SeenEvent, text: str) -> Body:
    return {
        "number": event.number,
        "turn": event.turn,
        "at": event.at,
        "kind": event.fact.kind,
        "text": text,
        "private": event.private,
        "details": tagged(event.fact, kind=event.fact.kind),
    }


def plan_body(match: Match, reader: int) -> Body:
    plan = plans.plan_of(match, reader)
    key = sittings.private_key(match, reader)
    return {
        "revision": match.seats[reader].auth.revision,
        "slots": plans.slots_of(match, reader),
        "entries": [{"slot": slot, "picks": picks} for slot, picks in plan.items()],
        "ahead": [ahead_body(question) for question in ahead.questions(match, reader, key)],
        "asks_ahead": match.seats[reader].orders.asks_ahead,
    }


def orders_body(match: Match, reader: int) -> Body:
    key = sittings.private_key(match, reader)
    return {
        "revision": match.seats[reader].auth.revision,
        "orders": [
            {
                "id": each.id,
                "title": each.title,
                "question": each.question and ahead_body(each.question),
                "choice": each.choice,
                "answer": each.answer,
                "given_at": each.given_at,
            }
            for each in book.listed(match, reader, key)
        ],
        "questions": [ahead_body(question) for question in ahead.on_request(match, reader, key)],
    }


def ahead_body(question: Ahead) -> Body:
    prompt = question.prompt
    return {
        "id": question.id,
        "kind": prompt.kind,
        "question": prompt.question,
        "help": prompt.help,
        "standing": question.standing,
        "choices": [_choice_body(choice) for choice in prompt.choices],
    }


def _option_body(option: Option) -> Body:
    body: Body = {"name": option.name, "description": option.description, "default": option.default}
    if isinstance(option.allowed, range):
        return body | {"minimum": option.allowed[0], "maximum": option.allowed[-1]}
    return body | {"choices": option.allowed}


def _view_body(match: Match, reader: int | None) -> object:
    """A waiting client reads each state twice: as news, and when it begins to wait again."""
    game, version = match.record.game, match.game.rules_version
    kept = [] if match.state_changed else _kept_view(game, version, match.saved_state, reader)
    if not kept:
        kept.append(msgspec.Raw(msgspec.json.encode(tagged(match.view(reader), game=game))))
    return kept[0]


@lru_cache(maxsize=128)
def _kept_view(game: str, version: int, state: bytes, reader: int | None) -> list[msgspec.Raw]:
    """A place for one view. The key is all that a view depends on, so none can be stale."""
    return []


def _outcome_body(match: Match) -> Body | None:
    if (outcome := match.record.outcome) is None:
        return None
    scores = [
        {**tagged(score), "rank": finish.rank}
        for score, finish in zip(outcome.scores, results.places(match), strict=True)
    ]
    return {"winners": results.winners(match), "scores": scores, "note": results.note(match)}


def _seat_body(match: Match, number: int, band: str | None) -> Body:
    seat = match.seats[number]
    return {
        "seat": number,
        "name": seat.name,
        "band": band,
        "kind": seat.kind,
        "bot": seat.bot,
        "standing": seat.standing,
        "away_until": moment(seat.attendance.away_until)
        if seat.attendance.away_until > match.now
        else None,
    }


def _choice_body(choice: Choice) -> Body:
    details = tagged(choice.details, kind=choice.details.kind) if choice.details else None
    return {"id": choice.id, "label": choice.label, "details": details}


def season_summary_body(season: Season) -> Body:
    record = season.record
    return {
        "id": season.id,
        "title": season.title,
        "game": record.game,
        "status": record.status,
        "created_at": record.created_at,
        "ended_at": record.ended_at,
    }


def season_body(season: Season, *, organising: bool) -> Body:
    record = season.record
    body = season_summary_body(season) | {
        "options": record.options,
        "custom_content": season.custom_content,
        "round_count": record.round_count,
        "table_size": record.table_size,
        "final": record.final,
        "turn_seconds": record.turn_seconds,
        "private": record.private,
        "rounds": [_round_body(season, n, each) for n, each in enumerate(record.rounds, 1)],
        "standings": reading.rows(host(), season),
    }
    if organising:
        body["members"] = [_member_body(season, n) for n in range(len(season.members))]
        if record.open:
            body["join_url"] = host().urls.season_join(season.id)
    return body


def new_season_body(season: Season) -> Body:
    return season_body(season, organising=True) | {
        "members": [new_member_body(season, number) for number in range(len(season.members))],
        "organiser_token": credentials.organiser_token(host().keyring, season.record),
    }


def new_member_body(season: Season, number: int) -> Body:
    body = _member_body(season, number)
    if season.members[number].kind == "client":
        body["token"] = credentials.member_token(host().keyring, season.record, number)
    return body


def _member_body(season: Season, number: int) -> Body:
    member = season.members[number]
    return {"member": number, "name": member.name, "kind": member.kind, "status": member.status}


def _round_body(season: Season, number: int, played: Round) -> Body:
    tables = [
        {
            "match": table.match,
            "members": table.members,
            "ranks": [finish.rank for finish in table.result] if table.result else None,
            "stopped": table.stopped and table.result != (),
            "void": table.result == (),
        }
        for table in played.tables
    ]
    return {
        "number": number,
        "final": played.final,
        "matches": [table.match for table in played.tables],
        "tables": tables,
        "drawn": played.drawn,
        "deadline": season.deadline if played is season.open_round else None,
    }
