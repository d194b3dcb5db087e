"""The news as one reader is told it. Where rivals stand, and what they hold, is on the table."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

from backline_games.rock_star_legend import facts, power_ups
from backline_games.rock_star_legend.cards import PowerUp, title
from backline_games.rock_star_legend.facts import fan_bases
from backline_games.rock_star_legend.view import View
from backline_games.rock_star_legend.world import STAY
from backline_games.story import Teller
from backline_games.words import listed, slug

_Scene: TypeAlias = tuple[int, int]
"""How many contests had ended before it, and whose turn it is."""


@dataclass(slots=True)
class _Contest:
    """What is known of the contest under way, which is told after its result."""

    defender: int | None = None
    how: str = ""
    """How the reader came to go there."""
    opening: str = ""
    details: list[str] = field(default_factory=list)
    hecklers: set[int] = field(default_factory=set)


def story(teller: Teller, view: View) -> None:
    contest, ended, scene = _Contest(), 0, (0, 0)
    cards: dict[str, Counter[str]] = {}
    for fact in teller.facts():
        if isinstance(fact, facts.CityWon | facts.BandTurnedBack):
            scene = ended, fact.seat
            _result(teller, contest, fact, scene)
            contest, ended = _Contest(), ended + 1
        elif isinstance(fact, facts.ConcertCardsShown) and fact.seat != teller.reader:
            card = None if teller.reader is None else fact.cards[teller.reader]
            if card and (how := teller.how(card)):
                cards.setdefault(how, Counter())[title(card)] += 1
        else:
            _during_contest(teller, contest, fact)
            _after_contest(teller, fact, scene)
            _between_contests(teller, view, fact, ended)
    if unfinished := [*([contest.opening] if contest.how else ()), *contest.details]:
        sides = (view.contest.mover, view.contest.defender) if view.contest else ()
        teller.say(" ".join(unfinished), yours=teller.reader is not None and teller.reader in sides)
    for how, shown in cards.items():
        where = "a rival's concert" if shown.total() == 1 else "rivals' concerts"
        each = (card if times == 1 else f"{card} {times} times" for card, times in shown.items())
        teller.say(f"At {where} you showed {listed(each)}{how}.")


def _during_contest(teller: Teller, contest: _Contest, fact: object) -> None:
    reader = teller.reader
    match fact:
        case facts.CityContested():
            contest.defender = fact.defender
            if fact.seat == reader:
                contest.how = _how_moved(teller, slug(fact.city))
                contest.opening = f"You went to {fact.city}{contest.how}."
        case facts.ConcertCardsShown() if card := fact.cards[fact.seat]:
            counts = set(range(len(fact.cards))) - contest.hecklers - {fact.seat}
            alike = [seat for seat in sorted(counts) if fact.cards[seat] == card]
            who = listed(map(teller.whom, alike)) or f"Nobody{' else' * bool(contest.hecklers)}"
            text = f"{who} matched your {title(card)}{teller.how(card)}"
            if alike and fact.matches < fact.needed:
                text += f", but it took {fact.needed - 1}"
            contest.details.append(f"{text}.")
        case facts.BattleCardsShown():
            contest.defender = fact.defender
            if reader in (fact.attacker, fact.defender):
                contest.details.append(_throw(teller, fact))
        case facts.PowerUpTriggered() if fact.card is not PowerUp.SECOND_TAKE or contest.details:
            if fact.card is PowerUp.HECKLER:
                contest.hecklers.add(fact.seat)
            whose = "Your" if fact.seat == reader else teller.whose(fact.seat)
            contest.details.append(f"{whose} {title(fact.card)} {fact.effect}.")


def _throw(teller: Teller, fact: facts.BattleCardsShown) -> str:
    own, other, rival = fact.attack, fact.defence, fact.defender
    if teller.reader == fact.defender:
        own, other, rival = fact.defence, fact.attack, fact.attacker
    yours = f"Your {title(own)}{teller.how(own)}"
    if own != other:
        verb = "beat" if fact.winner == teller.reader else "lost to"
        return f"{yours} {verb} {teller.whose(rival)} {title(other)}."
    result = "" if fact.winner is None else f", and the tie went to {teller.whom(fact.winner)}"
    return f"{yours} tied with {teller.whose(rival)}{result}."


def _result(
    teller: Teller, contest: _Contest, fact: facts.CityWon | facts.BandTurnedBack, scene: _Scene
) -> None:
    reader, who = teller.reader, teller.who(fact.seat)
    defender = fact.loser if isinstance(fact, facts.CityWon) else contest.defender
    defends = reader is not None and defender == reader
    rival = "" if defender is None else f" from {teller.whom(defender)}"
    if isinstance(fact, facts.CityWon):
        prize = f"{rival}, with {fan_bases(fact.fans)}"
        text = f"{who} won {fact.city}{prize}."
        if contest.how:
            text = f"You went to {fact.city}{contest.how} and won it{prize}."
        elif defends:
            text = f"You lost {fact.city} to {who}."
    elif defends:
        text = f"You held {fact.city} against {who}."
    elif contest.how:
        text = f"You went to {fact.city}{contest.how}, but failed to win it{rival}."
    else:
        text = f"{who} failed to win {fact.city}{rival}."
    yours = defends or fact.seat == reader
    teller.say(" ".join((text, *contest.details)), yours=yours, scene=scene)


def _after_contest(teller: Teller, fact: object, scene: _Scene) -> None:
    match fact:
        case facts.BandRetreated() if fact.seat == teller.reader:
            teller.say(f"You were forced back to {fact.city}.", yours=True, scene=scene)
        case facts.BandEliminated():
            text = f"{teller.who(fact.seat)} had no city left, and went out of the game."
            teller.say(text, yours=fact.seat == teller.reader, scene=scene)
        case facts.PowerUpDrawn() if fact.card:
            teller.say(f"You drew {title(fact.card)}.", yours=True, scene=scene)


def _between_contests(teller: Teller, view: View, fact: object, ended: int) -> None:
    reader = teller.reader
    match fact:
        case facts.RunningOrder():
            teller.say(f"The order of play is {listed(map(teller.whom, fact.seats))}.")
        case facts.BandFormed():
            yours = fact.seat == reader
            genre = title(fact.genre) + (teller.how(fact.genre) if yours else "")
            city = fact.city + (teller.how(slug(fact.city)) if yours else "")
            teller.say(f"{teller.who(fact.seat)} started in {city}, playing {genre}.", yours=yours)
        case facts.TourRound(last=True):
            teller.say("The last round began.")
        case facts.BandStayed() if fact.seat == reader:
            teller.say(f"You stayed in {fact.city}{_how_moved(teller, STAY)}.", yours=True)
        case facts.BandMoved() if fact.seat == reader:
            how = _how_moved(teller, slug(fact.city))
            teller.say(f"You moved to {fact.city}{how}.", yours=True)
        case facts.PowerUpPlayed():
            how = teller.how(f"{fact.card}*") if fact.seat == reader else ""
            owners = [city.owner for city in view.cities if city.name == fact.city]
            hit = reader is not None and reader in owners
            text = f"{teller.who(fact.seat)} played {title(fact.card)}{fact.effect}{how}."
            yours = fact.seat == reader or (hit and fact.card is PowerUp.BAD_PRESS)
            teller.say(text, yours=yours, scene=(ended, fact.seat))
        case facts.PowerUpArmed():
            how = teller.how(f"*{fact.card}")
            teller.say(f"You armed {title(fact.card)} in secret{how}.", yours=True)
        case facts.PowerUpDiscarded() if fact.card:
            how = teller.how(f"*{fact.card}")
            teller.say(f"You discarded {title(fact.card)}{how}.", yours=True)
        case facts.MoveLapsed() | facts.PowerUpKept():
            teller.say(fact.tell(teller.names), yours=True)


def _how_moved(teller: Teller, choice: str) -> str:
    """An order that moves with no Power Up is one order to its player."""
    how = teller.how(choice)
    if how:
        teller.how(power_ups.NONE)
    return how
