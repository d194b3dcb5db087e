"""The genres, the Concert Cards and the Power Ups."""

from dataclasses import dataclass
from enum import StrEnum


class Genre(StrEnum):
    ALTERNATIVE = "alternative"
    EXPERIMENTAL = "experimental"
    FOLK = "folk"
    METAL = "metal"
    PUNK = "punk"
    ROCK = "rock"


class ConcertCard(StrEnum):
    SKILL = "skill"
    CREATIVITY = "creativity"
    POPULARITY = "popularity"


class PowerUp(StrEnum):
    TOUR_BUS = "tour-bus"
    PRIVATE_JET = "private-jet"
    ENCORE = "encore"
    STREET_TEAM = "street-team"
    BAD_PRESS = "bad-press"
    RADIO_HIT = "radio-hit"
    SECOND_TAKE = "second-take"
    LOYAL_FANS = "loyal-fans"
    HECKLER = "heckler"


@dataclass(frozen=True, slots=True)
class Held:
    """A Power Up in a hand."""

    card: PowerUp
    armed: bool = False


HAND_LIMIT = 4

BEATS = {
    ConcertCard.SKILL: ConcertCard.CREATIVITY,
    ConcertCard.CREATIVITY: ConcertCard.POPULARITY,
    ConcertCard.POPULARITY: ConcertCard.SKILL,
}

ARMED_IN_SECRET = (PowerUp.LOYAL_FANS, PowerUp.HECKLER)
FOR_A_CONTEST = (PowerUp.ENCORE, PowerUp.RADIO_HIT, PowerUp.SECOND_TAKE)

EFFECTS = {
    PowerUp.TOUR_BUS: "Ride to a linked city of yours, then make your move from there.",
    PowerUp.PRIVATE_JET: "Move to any city on the map.",
    PowerUp.ENCORE: "Win a city this turn, and you may try for one linked to it.",
    PowerUp.STREET_TEAM: "One of your cities goes up to two fan bases.",
    PowerUp.BAD_PRESS: "A rival's city goes down to one fan base.",
    PowerUp.RADIO_HIT: "Your concert can't fail, or ties in your battle go to you.",
    PowerUp.SECOND_TAKE: "Lose this turn's concert or battle, and you get one more try.",
    PowerUp.LOYAL_FANS: "Once armed, it saves the next city you would lose.",
    PowerUp.HECKLER: (
        "Once armed, your card is no match at the next rival concert; "
        "if you are attacked first, ties in that battle go to you."
    ),
}


def title(word: Genre | ConcertCard | PowerUp) -> str:
    """`tour-bus` gives `Tour Bus`."""
    return word.replace("-", " ").title()
