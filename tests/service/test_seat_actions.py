"""Every action of a seat, through every way in that offers it."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

from backline_matches.core.service import change_match
from backline_matches.orders.rules import ahead, book, plans
from backline_matches.people.service import keys
from backline_matches.play.service import actions
from backline_matches.play.service.acting import ByForm, Proof, act
from backline_matches.store import keys as redis_keys
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal
from backline_service.pages.seat_access import for_player
from tests.harness.replying import (
    PLAYERS,
    SETTINGS,
    answer,
    deliver,
    held,
    last,
    reply_to,
    stored_answer,
)
from tests.harness.scenes import concert
from tests.harness.visitors import signed_in
from tests.harness.webhooks import set_hook
from tests.harness.world import ADA

pytestmark = pytest.mark.settings(**SETTINGS, BACKLINE_RATE_LIMITS="on")


@dataclass
class Case:
    """Texts may name `{choice}`, `{question}`, `{label}`, `{answer}`, `{slot}` and `{pick}`."""

    action: actions.Action
    is_done: Callable
    form: tuple[str, dict] | None
    reply: str | None
    api: Callable | None
    before: Callable = lambda match: None
    started: bool = True


def named(name, value=""):
    return lambda match, words: match.act(0, name, value)


def ada(check):
    return lambda world, match: check(held(world, match).seats[0])


def stands(standing):
    return ada(lambda seat: seat.standing == standing)


def set_standing(standing):
    return lambda match: setattr(match.seats[0], "standing", standing)


def has_event(kind):
    return lambda world, match: kind in match.kinds()


def has_mail(text):
    return lambda world, match: any(text in each.subject + each.text for each in world.inbox(ADA))


CASES = [
    Case(
        actions.move,
        stored_answer,
        ("", {"choice": "{choice}"}),
        "{choice}",
        lambda match, words: match.move(0, words["choice"]),
    ),
    Case(
        actions.answer_ahead,
        lambda world, match: bool(book.listed(held(world, match), 0)),
        ("", {"question": "{question}", "ahead": "{answer}"}),
        "{label}: {answer}",
        lambda match, words: match.answer_ahead(0, words["question"], words["answer"]),
    ),
    Case(
        actions.change_plan,
        lambda world, match: bool(plans.plan_of(held(world, match), 0)),
        None,
        None,
        lambda match, words: match.set_plan(0, {words["slot"]: [words["pick"]]}),
    ),
    Case(
        actions.accept,
        stands("playing"),
        ("", {"choice": "accept"}),
        "accept",
        named("join"),
        started=False,
    ),
    Case(
        actions.decline,
        stands("declined"),
        ("", {"choice": "decline"}),
        "decline",
        named("decline"),
        started=False,
    ),
    Case(
        actions.leave,
        stands("declined"),
        ("/leave", {"sure": "on"}),
        None,
        named("leave"),
        set_standing("playing"),
        started=False,
    ),
    Case(
        actions.name_band,
        ada(lambda seat: seat.band == "Owls"),
        ("/band", {"band": "Owls"}),
        "band: Owls",
        named("name-band", "Owls"),
    ),
    Case(actions.say, has_event("said"), ("", {"say": "Hi"}), "say Hi", named("say", "Hi")),
    Case(
        actions.say_after_the_end,
        lambda world, match: any("Ta-ra" in each.text for each in world.inbox(PLAYERS[1])),
        None,
        "say Ta-ra",
        None,
        lambda match: setattr(match.record, "status", "abandoned"),
    ),
    Case(
        actions.take_vacation,
        ada(lambda seat: seat.attendance.vacation_days == 3),
        None,
        "vacation 3 days",
        named("vacation", "3"),
    ),
    Case(
        actions.write_notes,
        ada(lambda seat: bool(seat.private_notes)),
        ("/notes", {"notes": "Hm"}),
        None,
        None,
    ),
    Case(
        actions.take_back,
        stands("playing"),
        ("/back", {}),
        "accept",
        named("take-back"),
        set_standing("minded"),
    ),
    # A link and a reply resign by confirming: their own tests follow both steps.
    Case(actions.resign, stands("resigned"), None, None, named("resign")),
    Case(
        actions.switch_ahead,
        ada(lambda seat: not seat.orders.asks_ahead),
        ("/ahead", {"ask": "off"}),
        None,
        named("ask-ahead", "off"),
    ),
    Case(
        actions.mute,
        ada(lambda seat: seat.talk.muted == (1,)),
        ("/mute", {"mute": "1"}),
        None,
        named("mute", "1"),
    ),
    Case(
        actions.unmute,
        ada(lambda seat: not seat.talk.muted),
        ("/mute", {"unmute": "1"}),
        None,
        named("unmute", "1"),
        lambda match: lines.set_muted(match, 0, 1, muted=True),
    ),
    Case(
        actions.report,
        lambda world, match: bool(held(world, match).record.reports),
        ("/report", {"lines": "1"}),
        None,
        named("report", "1"),
        lambda match: lines.say(match, 1, "Rude"),
    ),
    Case(
        actions.resend, lambda world, match: len(world.inbox(ADA)) > 0, ("/resend", {}), None, None
    ),
    Case(actions.ask_to_resign, has_mail("confirm that you"), ("/resign", {}), "resign", None),
    Case(
        actions.set_webhook,
        ada(lambda seat: bool(seat.auth.webhooks)),
        None,
        None,
        lambda match, words: set_hook(match, 0, "https://hooks.example.org/ada"),
        started=False,
    ),
]
WAYS = {"link": "form", "session": "form", "reply": "reply", "api": "api"}


def spent(world):
    """How much each of the seats' limits has counted."""
    names = {action.limit.name for action in actions.TABLE if action.limit}
    redis = world.host.redis
    counts = {key.split(b"/")[1].decode(): key for key in redis.keys(f"{redis_keys.LIMITS}*")}
    return {name: int(redis.get(key)) for name, key in counts.items() if name in names}


def use_up(world, match, limit):
    assert world.host.limits.allows(limit, f"{match.id}/0", limit.item.amount)


def words_for(match):
    if not match.started or match.over:
        return {}
    question, slot = ahead.questions(match, 0)[0], plans.slots_of(match, 0)[0]
    return {
        "choice": match.prompt(0).choices[0].id,
        "question": question.id,
        "label": question.labels[0],
        "answer": question.prompt.choices[0].id,
        "slot": slot.id,
        "pick": slot.picks[0].id,
    }


def test_every_action_has_a_case():
    assert [case.action for case in CASES] == actions.TABLE


@pytest.mark.parametrize(
    ("case", "way"),
    [
        pytest.param(case, way, id=f"{case.action.apply.__name__}-{way}")
        for case in CASES
        for way, offered in WAYS.items()
        if getattr(case, offered) and (case.action.proof, way) != (Proof.SESSION, "link")
    ],
)
def test_an_action_has_the_same_effect_and_limit_by_every_way_in(world, case, way):
    match = concert(world, PLAYERS) if case.started else world.create(PLAYERS, invite=True)
    mail, words = last(world), words_for(held(world, match))
    visitor = signed_in(world, ADA) if way == "session" else None
    page = visitor and visitor.open(f"/matches/{match.id}")
    if way == "api":
        key = keys.mint_seat_key(world.host, match.id, ADA["email"], "App")[2]
        match.seats[0]["signing_key"] = key.signing_key
    change_match(world.host, match.id, case.before)
    world.smtp.messages.clear()

    def send():
        if way == "api":
            return case.api(match, words).text
        if way == "reply":
            caused = deliver(world, reply_to(mail, case.reply.format(**words)))
            return " ".join(each.text for each in caused)
        path, fields = case.form
        form = {name.format(**words): value.format(**words) for name, value in fields.items()}
        if visitor:
            hidden = page.tree.css("[name=turn], [name=csrf]")
            form |= {node.attributes["name"]: node.attributes["value"] for node in hidden}
        result = (
            visitor.post(page.path + path, **form)
            if visitor
            else world.post(mail.link + path, **form)
        )
        world.work()
        return result.text

    limit = case.action.limit
    world.host.redis.delete("none", *world.host.redis.keys(f"{redis_keys.LIMITS}*"))
    if limit:
        use_up(world, match, limit)
        assert f"Too many {limit.what}" in " ".join(send().split())
        world.host.redis.delete(*world.host.redis.keys(f"{redis_keys.LIMITS}*"))
    assert not case.is_done(world, match)

    send()

    assert case.is_done(world, match)
    assert spent(world) == ({limit.name: 1} if limit else {})


def test_a_replaced_players_link_and_mail_spend_nothing(world):
    match = concert(world, PLAYERS)
    mail, words = last(world), words_for(held(world, match))
    change_match(world.host, match.id, set_standing("minded"))
    assert match.organise("seats/0/substitute", name="Dee").status_code < 300

    for case in CASES:
        if case.form:
            path, fields = case.form
            form = {name.format(**words): value.format(**words) for name, value in fields.items()}
            assert "has changed hands" in world.post(mail.link + path, **form).text
    deliver(world, reply_to(mail, "say Hi\nvacation 3 days"))

    assert spent(world) == {}


def test_an_earlier_turns_link_spends_nothing_on_what_it_cannot_do(world):
    match = concert(world, PLAYERS)
    link = last(world).link
    world.wait(held(world, match).record.clock.deadline - world.now + 1)

    for path, form in [("", {"say": "Hi"}), ("/band", {"band": "X"})]:
        assert world.post(link + path, **form).status == 409
    assert spent(world) == {}


def test_talking_a_lot_blocks_nothing_else(world):
    match = concert(world, PLAYERS)
    use_up(world, match, actions.TALK)

    receipt = answer(world, last(world), "say Hi\nband: Owls\nvacation 3 days")

    seat = held(world, match).seats[0]
    assert (seat.band, seat.attendance.vacation_days) == ("Owls", 3)
    assert "Your line was not passed on. Too many lines" in receipt.text


def test_a_change_that_is_retried_counts_each_action_once(world):
    match, attempts = concert(world, PLAYERS), []

    def say_twice(actor):
        attempts.append([actions.say(actor, text) for text in ("One", "Two")])
        if len(attempts) < 3:
            change_match(world.host, match.id, lambda other: lines.say(other, 1, "Me first"))

    act(world.host, ByForm(for_player(held(world, match), 0)), say_twice)

    assert (len(attempts), spent(world), match.kinds().count("said")) == (3, {"talk": 2}, 4)


def test_a_session_can_neither_resign_unconfirmed_nor_set_a_webhook(world):
    match = concert(world, PLAYERS)
    origin = ByForm(for_player(held(world, match), 0))
    with pytest.raises(Refusal, match="confirmed by mail"):
        act(world.host, origin, actions.resign)
    with pytest.raises(Refusal, match="signing key"):
        act(world.host, origin, actions.set_webhook, "", 1)
