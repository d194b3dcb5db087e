"""The contract between a game's rules and everything that hosts them.

A game only ever asks multiple-choice questions, so nothing that hosts one needs to know which it
is. A game is a `Game`: a bundle of pure functions over frozen values.

A *turn* is the set of prompts open at one time. Where it has more than one, they are answered
at once, in secret. Pending answers and orders are kept by the host, outside the state, so that no
view can leak them.

Seats are numbered from 0. Players' names can change during a match, so they never enter a state,
view or fact: functions that write sentences are handed `Names` instead.

States, views, facts and details are stored or published as JSON, field by field. Their fields may
be `int`, `str`, `bool`, `float`, a `Literal` or `StrEnum`, a frozen dataclass, a tuple of one such
type, or any of these `| None`. Docstrings of views, facts and details appear in the API's spec.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from types import ModuleType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    Literal,
    Protocol,
    TypeAlias,
    TypeVar,
)

from backline_games.content import refuse_content
from backline_games.dice import Dice
from backline_games.panels import Glance, Panel
from backline_games.search import Search
from backline_games.story import Teller

if TYPE_CHECKING:
    from backline_games.orders import Given, Occasion, Ordering

S = TypeVar("S")
V = TypeVar("V")
C = TypeVar("C")

Names: TypeAlias = Sequence[str]
Options: TypeAlias = Mapping[str, str | int]
Answers: TypeAlias = Mapping[int, str]

EVERYONE: Final = "everyone"
Audience: TypeAlias = Literal["everyone"] | tuple[int, ...]

LATER: Final = "later"
"""Answers a question asked ahead with "Ask me when it comes up". It is no choice's id."""

PROSE: Final[Mapping[str, bool]] = {"prose": True}
"""Metadata for a dataclass field that holds wording. Verification doesn't compare such fields."""


class Details(Protocol):
    """What a choice means, for programs. `kind` is unique within its game."""

    kind: ClassVar[str]


class Fact(Protocol):
    """Something that happened. `kind` is unique within its game.

    A fact may also have a method `befalls(seat) -> bool`, true for a seat that it happened *to*,
    such as the loser of a city. Pages and mail tell that seat of it first.
    """

    kind: ClassVar[str]

    def tell(self, names: Names) -> str:
        """Say it in a sentence or two, in the past tense."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One allowed answer.

    `id` matches `[a-z0-9-]{1,64}` and is never a mail command. `aliases` are other things a person
    may type for it, such as a card's name; an alias that two choices share plays neither.
    """

    id: str
    label: str
    details: Details | None = None
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question to one seat.

    `default` is the id of a harmless choice, played at the deadline. `help` is a sentence for a
    newcomer. `topic` is a few words for a mail's subject, so it holds nothing secret. A prompt is
    put even when it has one choice, unless public facts force that choice: then the game plays
    it itself, because asking or not asking must betray nothing.
    """

    kind: str
    topic: str
    question: str
    help: str
    choices: tuple[Choice, ...]
    default: str
    sealed: bool = False

    def choice(self, choice_id: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.id == choice_id), None)


@dataclass(frozen=True, slots=True)
class Event:
    """A fact and who may learn it. The audience has no default: publishing is deliberate.

    A `reveal` turns over sealed answers, and is shown more prominently.
    """

    fact: Fact
    audience: Audience
    reveal: bool = False


@dataclass(frozen=True, slots=True)
class Notice:
    """A reason to mail seats even though they may have no question.

    A `result` goes to those in a contest; a `summary` marks the end of a round or stage, and a
    player may opt out of those. The host itself mails the end of the match. `headline` goes into
    a subject, so it holds nothing secret; logic reads `kind` and never the headline.
    """

    kind: Literal["result", "summary"]
    seats: Audience
    headline: str


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    state: S
    events: tuple[Event, ...]
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class ScorePart:
    """One source of a seat's points."""

    label: str = field(metadata=PROSE)
    points: int


@dataclass(frozen=True, slots=True)
class Score:
    """A seat's points, which are the sum of the breakdown."""

    seat: int
    total: int
    breakdown: tuple[ScorePart, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended. `scores` is in seat order; `note` explains a tie-break or an early end."""

    winners: tuple[int, ...]
    scores: tuple[Score, ...]
    note: str | None = field(default=None, metadata=PROSE)


@dataclass(frozen=True, slots=True)
class Option:
    """A setting chosen when a match is created: one of some words, or a number in a range."""

    name: str
    description: str
    default: str | int
    allowed: tuple[str, ...] | range


@dataclass(frozen=True, kw_only=True)
class Practice(Generic[V]):
    """A match that teaches a newcomer, in seat 0, against bots. The rules are the usual ones.

    The bots wait once, until the newcomer has answered what `ahead` asks.
    """

    seats: int
    content_text: str
    bot: Callable[[V, Prompt, Dice], str]
    """It plays the rivals, and the newcomer's seat for as long as `skips` is true."""
    skips: Callable[[V], bool]
    opening: str
    """Goes with the first question, and says what was skipped."""
    ahead: "Callable[[V, Given], Iterable[Occasion[V]]]"
    """Asked after the newcomer's first move. Nothing else is asked ahead."""
    lessons: Mapping[str, str]
    """A sentence to go with a prompt, by its kind."""


def pick_at_random(view: object, prompt: Prompt, dice: Dice) -> str:
    """The `random` bot of every game."""
    return dice.pick(prompt.choices).id


def pick_default(view: object, prompt: Prompt, dice: Dice) -> str:
    """The `sensible` bot of a game that has none of its own."""
    return prompt.default


def _derived(_: object) -> tuple[int, ...]:
    """Marks a default that `Game.__post_init__` derives from other fields."""
    raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, V, C]):
    """A game with state `S`, view `V` and content (cards, maps) `C`, which is None if it has none.

    The defaults describe a game with no options, content, orders or elimination.
    """

    id: str
    title: str
    blurb: str
    points: str = "points"
    """What the score counts, in the plural."""
    side: str | None = None
    """What a player runs, such as "fleet". With one, each player is asked to name theirs."""
    bot_names: tuple[str, ...] = ()
    """For the bots at a table, in order. Any more are "Bot A", "Bot B" and so on."""
    seats: range
    options: tuple[Option, ...] = ()
    usual_days: Callable[[Options], tuple[float, float] | None] = lambda options: None
    """How long a quick match and a slow one take, if people read mail three times a day."""
    rules_version: int = 1
    """Raised whenever the same seed and answers would give another match."""
    earlier_rules: "tuple[Game[Any, Any, Any], ...]" = ()
    """This game under former rules versions, which the matches begun under them keep."""
    rules_text: str
    """The rules for players, as Markdown."""

    state_type: type[S]
    view_type: type[V]
    fact_types: tuple[type[Fact], ...]
    details_types: tuple[type[Details], ...] = ()

    content_text: str = ""
    """The built-in content, as commented TOML; empty if the game takes none."""
    read_content: Callable[[str], C] = refuse_content
    """Check content as a person typed it; raises `ContentError`. Matches share what it returns."""
    content_seats: Callable[[C], tuple[int, ...]] = _derived
    """The seat counts that this content is enough for. By default, all of `seats`."""

    start: Callable[[int, Options, C, Dice], Step[S]]
    """Set up for a number of seats. Every option is given. The state keeps the content it needs."""
    prompts: Callable[[S, Names], Mapping[int, Prompt]]
    """The open questions by seat: empty exactly when there is an outcome."""
    resolve: Callable[[S, Answers, Dice], Step[S]]
    """Play one turn, given an offered choice for every prompt."""
    view: Callable[[S, int | None], V]
    """What a seat, or a spectator, may know: built up from allowed fields, never cut down."""
    playing: Callable[[S], tuple[int, ...]] = _derived
    """The seats that have not been eliminated. By default, every seat."""
    scores: Callable[[S], tuple[Score, ...]]
    """Scores if the match ended now. They count secrets, so they are shown only after the end."""
    outcome: Callable[[S], Outcome | None]
    tie_break: Callable[[Score], int] = lambda score: 0
    """Below the winners, equal totals are placed by this, greatest first."""

    stage: Callable[[V], str] = lambda view: "In play"
    """Where the match stands, in a few public words."""
    panels: Callable[[V, Names], tuple[Panel, ...]]
    """The view in words, enough to decide on: the reader's own things first, then the table."""
    retell: Callable[[Sequence[Fact], Names], Sequence[str]] = lambda facts, names: [
        fact.tell(names) for fact in facts
    ]
    """A run of one reader's facts in words, one text each, which may draw on those around it."""
    story: Callable[[Teller, V], None] | None = None
    """Tell a reader the news, given their view now. With none, each fact is told by itself."""
    glance: Callable[[V, Names, Prompt | None], Glance] | None = None
    """The table for a mail that puts this question. With none, mail has the panels and the help."""
    how_to_win: Callable[[Options], str] | None = None
    """Three sentences for a player's first mail. With none, it has the blurb."""

    orders: "Ordering[V] | None" = None
    """What can be answered before it is asked."""
    round: Callable[[S], int] = lambda state: 0
    """Rises once every seat has had a go. It is public, and limits a link's life, as orders can
    keep a seat from being asked for long.
    """
    imagine: Callable[[V, C, Dice], S] | None = None
    """A legal state that gives this view, with all that the view hides drawn at random.

    It gives the game the `tough` bot, which also needs each seat's view to differ from the others'.
    """
    chances: Callable[[S], Sequence[float] | None] | None = None
    """Each seat's chance to win, which lets `tough` stop looking ahead sooner and try more often.

    None where it is too soon to say, such as in the middle of a round, but never at the end.
    """
    bots: Mapping[str, Callable[[V, Prompt, Dice], str]] = field(default_factory=dict)
    """By name. Each returns the id of an offered choice.

    `random` and `sensible` are added if missing. The host gives an absent player's seat to
    `sensible`.
    """

    practice: Practice[V] | None = None

    def __post_init__(self) -> None:
        bots: dict[str, object] = {"random": pick_at_random, "sensible": pick_default}
        if self.imagine:
            bots["tough"] = Search(self)
        # A copy made with `replace` must search by its own rules, and not by the original's.
        bots |= {name: bot for name, bot in self.bots.items() if not self.searches(name)}
        defaults: dict[str, object] = {"bots": bots}
        if self.content_seats is _derived:
            defaults["content_seats"] = lambda content: tuple(self.seats)
        if self.playing is _derived:
            defaults["playing"] = lambda state: tuple(each.seat for each in self.scores(state))
        for name, value in defaults.items():
            object.__setattr__(self, name, value)

    @property
    def model_bot(self) -> str:
        """The bot that `tough` expects everyone to play like. Nobody plays only defaults."""
        return "random" if self.bots["sensible"] is pick_default else "sensible"

    def bot(self, name: str, content: C) -> Callable[[V, Prompt, Dice], str]:
        """A bot for a match with this content. Those in `bots` assume the built-in content."""
        bot = self.bots[name]
        return replace(bot, content=content) if isinstance(bot, Search) else bot

    def searches(self, name: str) -> bool:
        """Whether this bot is slow: a decision may take it a second of CPU."""
        return isinstance(self.bots.get(name), Search)

    @property
    def side_word(self) -> str:
        """A program can name its side in any game, so every game needs a word for one."""
        return self.side or "team"

    def under_rules(self, version: int) -> "Game[Any, Any, Any] | None":
        """This game under a rules version, or None if this release lacks that version."""
        return next((g for g in (self, *self.earlier_rules) if g.rules_version == version), None)


def hears(audience: Audience, seat: int | None) -> bool:
    """Whether a seat, or a spectator, belongs to an audience."""
    return isinstance(audience, str) or seat in audience


def befalls(fact: Fact, seat: int | None) -> bool:
    """Whether a fact happened to a seat."""
    method = getattr(fact, "befalls", None)
    return seat is not None and method is not None and bool(method(seat))


def kinds_in(module: ModuleType) -> tuple[Any, ...]:
    """The fact, details or occasion classes that a module defines, in order."""
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return tuple(c for c in classes if c.__module__ == module.__name__ and hasattr(c, "kind"))


def prose_fields(dataclass_type: type) -> frozenset[str]:
    """The names of the fields that are marked `PROSE`."""
    return frozenset(each.name for each in fields(dataclass_type) if each.metadata.get("prose"))
