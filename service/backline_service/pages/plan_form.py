"""The part of a turn's form that takes a plan: a few groups of selects."""

from dataclasses import dataclass

from flask import request

from backline_games.plans import Plan, Slot

FIELD = "plan-"
WITHDRAW = "*"


@dataclass(frozen=True, slots=True)
class PlanRow:
    """`standing` is what the slot holds now, in words; a link is never told."""

    slot: Slot
    standing: str
    sent: list[str]


@dataclass(frozen=True, slots=True)
class PlanGroup:
    title: str
    rows: list[PlanRow]
    unfolded: bool


def plan_groups(slots: tuple[Slot, ...], plan: Plan) -> list[PlanGroup]:
    """Only the groups that the table will soon wait for are unfolded, and those just sent."""
    rows: dict[str, list[PlanRow]] = {}
    for slot in slots:
        labels = {pick.id: pick.label for pick in slot.picks}
        standing = ", then ".join(labels.get(pick, pick) for pick in plan.get(slot.id, ()))
        row = PlanRow(slot, standing, request.form.getlist(FIELD + slot.id))
        rows.setdefault(slot.group, []).append(row)
    soon = {slot.group for slot in slots if slot.soon and slot.id not in plan}
    return [
        PlanGroup(title, members, title in soon or any(any(row.sent) for row in members))
        for title, members in rows.items()
    ]


def plan_changes() -> Plan:
    """The slots that were touched. A blank leaves its slot as it is."""
    changes = {}
    for name, values in request.form.lists():
        picks = tuple(filter(None, values))
        if name.startswith(FIELD) and picks:
            changes[name.removeprefix(FIELD)] = () if WITHDRAW in picks else picks
    return changes
