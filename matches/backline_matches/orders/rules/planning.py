"""A seat's private plan: what it may hold, and changing it."""

from backline_games.plans import Plan, Slot, picks_in
from backline_games.words import counted, listed
from backline_matches.core.rules import status, turns
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import sittings
from backline_matches.seats.rules import attendance
from backline_schemas.errors import Refusal

_PICKS_NAMED = 12


def slots_of(match: Match, number: int) -> tuple[Slot, ...]:
    if not match.started or match.over:
        return ()
    return match.game.plan_slots(match.view(number), match.names)


def plan_of(match: Match, number: int, slots: tuple[Slot, ...]) -> Plan:
    """The picks that could still be used."""
    plan = match.seats[number].orders.plan
    return {slot.id: picks_in(plan[slot.id]) for slot in slots if slot.holds(plan.get(slot.id, ()))}


def change_plan(
    match: Match, number: int, changes: Plan, *, by_program: bool = False
) -> str | None:
    """Set the slots named and leave the others. No picks withdraws a slot's entry.

    Returns the label of the move that this made at once, if any. The API doesn't show a slot's
    `first` or `for_later`, so a program is held to neither.
    """
    status.require(match, "active", "paused")
    status.require_player(match, number)
    slots = {slot.id: slot for slot in slots_of(match, number)}
    entries = dict.fromkeys(changes, tuple[str, ...]())
    for slot_id, picks in changes.items():
        if picks:
            slot = _checked(slots.get(slot_id), slot_id, tuple(picks), by_program)
            entries[slot_id] = (slot.note, *picks) if slot.note else tuple(picks)
    sittings.forget_answers(match, number)
    return store(match, number, entries, by_program=by_program)


def store(match: Match, number: int, entries: Plan, *, by_program: bool = False) -> str | None:
    """Like `change_plan`, for entries that are known to be sound."""
    seat, slots = match.seats[number], slots_of(match, number)
    merged = {**seat.orders.plan, **entries}
    seat.orders.plan = {
        slot.id: merged[slot.id] for slot in slots if slot.holds(merged.get(slot.id, ()))
    }
    sittings.forget_slots(match, number, list(entries))
    question = match.record.questions[number] if number in match.waiting_for else None
    prompt = match.prompt(number) if question else None
    if question:
        for_later = (s.id for s in slots if s.for_later and s.id in entries and not by_program)
        question.withheld = (*(s for s in question.withheld if s not in entries), *for_later)
    outbox.drop_topics(seat, "plan")
    attendance.mark_present(match, number)
    turns.answer_or_wait(match)
    played = (
        prompt.choice(question.answer.choice) if prompt and question and question.answer else None
    )
    return played.label if played else None


def _checked(slot: Slot | None, slot_id: str, picks: tuple[str, ...], by_program: bool) -> Slot:
    def refusal(detail: str) -> Refusal:
        return Refusal("impossible-plan", detail, field=slot_id[:64])

    if slot is None:
        raise refusal("That can't be planned now: its moment has passed, or is yet to come.")
    labels = {pick.id: pick.label for pick in slot.picks}
    name = f"“{slot.question}”"
    if len(picks) > slot.most:
        raise refusal(f"{name} takes up to {counted(slot.most, 'pick')}.")
    if unknown := [pick for pick in picks if pick not in labels]:
        offered = listed(list(labels)[:_PICKS_NAMED], "or")
        raise refusal(f"{name} doesn't offer {unknown[0][:64]!r}. Try {offered}.")
    if not slot.repeats and (twice := [pick for pick in picks if picks.count(pick) > 1]):
        raise refusal(f"{name} can't hold the same pick twice: {labels[twice[0]]}.")
    if not by_program and slot.first and picks[0] not in slot.first:
        offered = listed((labels[pick] for pick in slot.first[:_PICKS_NAMED]), "or")
        raise refusal(f"{labels[picks[0]]} can't come first. Start with {offered}.")
    return slot
