"""What players meant by their orders: a model of the five rules that knows only the wording.

It imports nothing from the product. It reads questions and slots as a player would, and views.
"""

import re
from dataclasses import dataclass, field, replace

LATER = "later"
STANDING = {"calibre", "let go", "outbid", "unopposed", "strongest", "concerts", "battles"}

WORDINGS = {
    r"From now on, what would you pay .*total (?P<low>\d+)(?: to (?P<high>\d+))?": "calibre",
    r"What would you pay for (?P<name>.+?) \(": "price",
    r"In your next auction, how high": "limit",
    r"From now on, pass in your own auctions": "let go",
    r"From now on, pass when no envelope": "outbid",
    r"From now on, .*nobody bids": "unopposed",
    r"From now on, put up": "strongest",
    r"Whom will you put up": "put up",
    r"Which card will you go for": "pick",
    r"If a rival gets to your first pick": "if taken",
    r"If a rival gets to (?P<after>.+) first": "pick",
    r"If a rival picks|There will be a duel": "duel",
    r"If you lose|You lost the duel": "fallback",
    r"And if (?P<after>.+) is gone too": "fallback",
    r"Where will your band start": "start",
    r"If (?P<after>.+) is taken by then": "start",
    r"Will you play a Power Up": "power up",
    r"Where .*from (?P<city>.+?)(?: in round \d+)?(?:, with (?P<card>.+))?\?": "move",
    r"If you win (?P<city>.+), where": "encore",
    r"Your hand is full": "discard",
    r"From now on, pick your Concert Card at random at concerts": "concerts",
    r"From now on, throw for you": "battles",
    r"Which card will you put down": "card",
}
PLACES = {
    r"if both are taken|on pick 3|else start": 3,
    r"if taken|on pick 2|or else|or start": 2,
}


@dataclass(eq=False)
class Word:
    """`saw` is its premise. The wording lets a `doubtful` one either play or lapse."""

    topic: tuple
    answer: str
    saw: dict = field(default_factory=dict)
    on: tuple = ()
    at: float = 0
    turn: int = 0
    plays_from: int = 0
    lapsed_at: float | None = None
    doubtful: bool = False
    question: object = None

    @property
    def kind(self):
        return self.topic[0]

    @property
    def plays(self):
        return self.answer != LATER and self.lapsed_at is None


@dataclass
class Meant:
    """With no `choices` the player is asked, and is told of the words that `failed`."""

    choices: tuple = ()
    by: Word | None = None
    used: tuple = ()
    failed: tuple = ()


def slug(name):
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


def amount(choice):
    return int(choice.removeprefix("bid-")) if choice.startswith("bid-") else 0


def word(kind, answer, when=None, place=1, **saw):
    """`when` is a round, or the Rockstar or total that a price is for.

    It is built `on` other topics, and on some kinds of sealed move in the turn that it is said.
    """
    pick, power_up = ("pick", when, place), ("power up", when, 1)
    on = {
        "duel": ("select-card", pick),
        "fallback": ("select-card", pick),
        "move": ("move", ("move", when - 1, 1)) if saw.get("onward") else ("power-up", power_up),
        "encore": ("power-up", "move", power_up, ("move", when, 1)),
    }.get(kind, ())
    if place > 1 and kind in ("pick", "fallback", "start"):
        on = ((kind, when, place - 1),)
    return Word((kind, when, place), answer, saw, on)


def round_of(view):
    return f"{view.phase}-{view.round}"


def heard(question, answer, view):
    """The words that an answer amounts to. `view` is from when the question was put."""
    prompt, label = question.prompt, question.labels[0].lower()
    found, kind = next(
        (found, kind)
        for wording, kind in WORDINGS.items()
        if (found := re.match(wording, prompt.question))
    )
    saw, picked = found.groupdict(), prompt.choice(answer)
    answer = LATER if answer == "no" else answer
    place = next((n for wording, n in PLACES.items() if re.search(wording, label)), 1)
    if kind == "calibre":
        totals = range(int(saw["low"]), int(saw["high"] or saw["low"]) + 1)
        return [word(kind, answer, n, concedes="and pass on more" in prompt.help) for n in totals]
    if kind == "price":
        return [word(kind, answer, slug(saw["name"]))]
    if kind == "if taken":
        return [word(kind, answer, round_of(view))]
    if kind in ("pick", "duel", "fallback"):
        if kind == "duel":
            saw["spot"] = getattr(prompt.choices[0].details, "spot", None)
        elif kind == "pick":
            saw["duels"] = answer.endswith("-duel") or (picked and "duel" in picked.label.lower())
        return [word(kind, answer.removesuffix("-duel"), round_of(view), place, **saw)]
    if kind in ("power up", "move", "encore"):
        number = int(label.split()[1])
        saw["plain"] = "with no Power Up" in prompt.help
        saw["onward"] = any(each.label.startswith("Try ") for each in prompt.choices)
        saw["sooner"] = "a round sooner" in prompt.help
        saw.setdefault("city", view.city(view.band.city).name)
        return [word(kind, answer, number, **saw)]
    if kind == "card":
        place = int(label.split()[-1]) if label.startswith("queued") else 1
    return [word(kind, answer, None, place, **saw)]


def planned(slot, picks, view, said):
    """The words that a slot of `/plan` amounts to, and the kinds of word that it holds."""
    first, name = picks[0] if picks else LATER, re.sub(r"^[a-z]+-\d-(?=[a-z])", "", slot)
    ranked = list(enumerate(picks or [LATER], 1))
    if slot.startswith("total-"):
        low, high = map(int, slot.split("-")[1:])
        return [word("calibre", first, n, concedes=True) for n in range(low, high + 1)], ()
    if slot.startswith("price-"):
        return [word("price", first, slot.removeprefix("price-"))], ()
    if slot == "open":
        kind = "strongest" if first == "strongest" else "put up"
        return [word(kind, first)], ("strongest", "put up")
    if slot == "cards":
        queue = picks[: picks.index("random")] if "random" in picks else picks
        standing = [word(kind, "random") for kind in ("concerts", "battles") if "random" in picks]
        cards = [word("card", card, None, n) for n, card in enumerate(queue, 1)]
        return cards + standing, ("card", "concerts", "battles")
    if slot == "start":
        return [word(slot, pick, None, n) for n, pick in ranked], (slot,)
    if slot in ("moves", "power-up"):
        kind, here = "move" if slot == "moves" else "power up", view.city(view.band.city).name
        answer = "none" if first == "no-power-up" else first
        # A program's move follows the Power Up that it has ordered.
        ordered = [e.answer for e in standing_orders(said, ("power up", view.next_round, 1))]
        card = None
        if kind == "move" and ordered and ordered[0].startswith("tour-bus-"):
            card, here = "Tour Bus", view.city(ordered[0].removeprefix("tour-bus-")).name
        elif kind == "move" and ordered == ["private-jet"]:
            card = "Private Jet"
        words = [word(kind, answer, view.next_round, city=here, card=card, plain=True)]
        return words, ("move", "encore") if slot == "moves" else ()
    if name in ("picks", "fallbacks", "duel"):
        kind = name.removesuffix("s")
        return [word(kind, pick, round_of(view), n) for n, pick in ranked], (kind,)
    if name == "taken":
        return [word("if taken", first, round_of(view))], ()
    return [word({"match": "limit"}.get(slot, slot), first)], ()


class Words:
    """One player's last word on each topic."""

    def __init__(self):
        self.last = {}

    def say(self, new):
        if old := self.last.get(new.topic):
            self.change(old, new.at, is_repeat=old.answer == new.answer)
        self.last[new.topic] = new

    def change(self, old, now, is_repeat=False):
        """A repeat may count as a change, so that a forwarded link can't test a guess."""
        if old.plays:
            self.shake(old.topic, now, is_repeat)

    def shake(self, topic, now, is_repeat=False, turn=None):
        for each in [*self.last.values()]:
            if topic in each.on and each.plays and turn in (None, each.turn):
                if is_repeat:
                    each.doubtful = True
                    self.shake(each.topic, now, is_repeat)
                else:
                    self.lapse(each, now)

    def lapse(self, each, now):
        self.change(each, now)
        each.lapsed_at = each.lapsed_at or now

    def forget(self, words):
        self.last = {topic: each for topic, each in self.last.items() if each not in words}

    def review(self, view, now):
        """After each turn."""
        rules = legend_premise if hasattr(view, "cities") else manager_premise
        for each in [*self.last.values()]:
            if (verdict := rules(each, view)) == "over":
                self.forget([each])
            elif verdict == "fails" and each.plays:
                self.lapse(each, now)
            elif verdict == "doubtful":
                each.doubtful = True
                self.shake(each.topic, now, is_repeat=True)

    def meant(self, view, prompt, turn):
        due = {topic: each for topic, each in self.last.items() if each.plays_from <= turn}
        return (legend if hasattr(view, "cities") else manager)(due, view, prompt)


def first_of(singles, play, standing=()):
    """`play` gives a word's choice, "next" to try the next, or None if it can't be played."""
    used, failed = tuple(singles), ()
    for each in singles:
        # An order that was given since a lapse is the later word.
        if each.lapsed_at and any(other.at > each.lapsed_at for other in standing):
            each.doubtful = True
        choice = play(each) if each.plays else None
        if choice and choice != "next":
            return Meant((choice,), each, used)
        failed += (each,) * (each.answer != LATER)
        if choice is None:
            return Meant(used=used, failed=failed)
    for each in () if used else standing:
        if choice := play(each):
            return Meant(choice if isinstance(choice, tuple) else (choice,), each)
    return Meant(used=used, failed=failed)


def held(due, *topics):
    padded = (topic if isinstance(topic, tuple) else (topic, None, 1) for topic in topics)
    return [due[topic] for topic in padded if topic in due]


def standing_orders(due, *topics):
    return [each for each in held(due, *topics) if each.plays]


def ranked(due, kind, when=None):
    return held(due, *((kind, when, place) for place in range(1, 50 if kind == "card" else 4)))


def newest(words):
    return sorted(words, key=lambda each: -each.at)


def own_spot(view):
    return next((spot.id for spot in view.spots() if view.own.seat in spot.guitars), None)


def manager_premise(each, view):
    seat, (kind, when, _) = view.own.seat, each.topic
    wanted = [slug(rockstar.name) for rockstar in view.wanted(seat)]
    if kind in ("pick", "if taken", "duel", "fallback"):
        if when != round_of(view):
            return "over"
        pick = each.saw.get("pick")
        if kind == "fallback" and pick and own_spot(view) not in (None, pick.split("-")[-1]):
            return "doubtful"
    elif not wanted or (kind == "price" and when not in wanted):
        return "over"
    elif kind == "price" and amount(each.answer) not in (0, *(e.worth for e in view.own.envelopes)):
        return "fails"
    elif kind == "put up" and (len(wanted) < 2 or each.answer not in wanted):
        return "over" if len(wanted) < 2 else "fails"
    elif kind == "limit" and view.decision == "recruit-or-dismiss" and seat in view.asked:
        return "over"
    return None


def manager(due, view, prompt):
    if prompt.kind in ("auction-bid", "match-bid"):
        return auction(due, view, prompt)
    if prompt.kind == "open-auction":
        wanted = view.wanted(view.own.seat)
        most = max(each.total for each in wanted)
        named = {slug(each.name): each.instrument.value for each in wanted}
        named["strongest"] = tuple(each.instrument.value for each in wanted if each.total == most)
        standing = standing_orders(due, "strongest")
        return first_of(held(due, "put up"), lambda each: named.get(each.answer), standing)
    if prompt.kind == "recruit-or-dismiss":
        rockstar, smallest = view.auction.rockstar, view.own.envelopes[0].worth
        spare = next(e.count > 1 for e in view.spares if e.instrument == rockstar.instrument)
        weak = rockstar.total <= 4 and spare and view.bands[view.own.seat].dismissals_left
        verbs = {"recruit": "recruit", "dismiss-weak": "dismiss" if weak else "recruit"}
        standing = standing_orders(due, "unopposed")
        return first_of((), lambda each: f"{verbs[each.answer]}-{smallest}", standing)
    return career(due, view, prompt)


def career(due, view, prompt):
    now, spots = round_of(view), {spot.id: spot for spot in view.spots()}

    def offered(each):
        return each.answer if prompt.choice(each.answer) else None

    if prompt.kind == "select-card":
        picks = ranked(due, "pick", now)
        if_taken = newest(held(due, ("pick", now, 2), ("if taken", now, 1)))
        duels = [each.answer for each in if_taken if not each.lapsed_at][:1] == ["duel"]

        def pick(each):
            if each.answer == "duel":
                return "next"
            if not follows(each, picks, lambda answer: spots[answer.split("-")[-1]].card.name):
                return None
            wants_duel = each.saw.get("duels") or (duels and each.topic[2] == 1)
            taken = spots[each.answer.split("-")[-1]].guitars
            return "next" if taken and not wants_duel else offered(each)

        return first_of(picks, pick)
    if prompt.kind == "duel-bid":
        bids = newest(ranked(due, "duel", now))
        for_it = [each for each in bids if each.saw.get("spot") == own_spot(view)]
        for_any = [each for each in bids if not each.saw.get("spot")]
        live = [each for each in for_it + for_any if not each.lapsed_at]
        meant = first_of((live or for_it + for_any)[:1], offered)
        if not meant.used:
            meant.failed = tuple(e for e in bids if e.topic[2] == 1 and e.answer != LATER)
        return meant
    if prompt.kind == "place-again":
        fallbacks = ranked(due, "fallback", now)
        free = [spot for spot in spots.values() if prompt.choice(spot.id)]
        best = max(free, key=lambda spot: (spot.card.value, spot.card.type == "concert"))

        def fall_back(each):
            if not follows(each, fallbacks, lambda answer: spots[answer].card.name):
                return None
            return (
                best.id if each.answer == "highest" and best.card.value else offered(each) or "next"
            )

        return first_of(fallbacks, fall_back)
    return Meant()


def follows(each, among, name_of):
    """Whether the word before this one is still the one that its question named."""
    before = [other.answer for other in among if other.topic in each.on and other.plays]
    named = each.saw.get("after")
    return not named or (before not in ([], ["duel"], ["highest"]) and name_of(before[0]) == named)


def auction(due, view, prompt):
    rockstar, price, opener = view.auction.rockstar, view.auction.price, prompt.kind == "match-bid"
    worths = [0, *(each.worth for each in view.own.envelopes)]
    calibre = standing_orders(due, ("calibre", rockstar.total, 1))

    def bid(each):
        if each.kind == "let go":
            return "pass" if opener and calibre else None
        if each.kind == "outbid":
            return "pass" if len(prompt.choices) == 1 else None
        most = max(worth for worth in worths if worth <= amount(each.answer))
        if not opener:
            return f"bid-{most}" if most > price else "pass"
        if most >= price:
            return f"bid-{price}"
        if each.kind == "limit" and price <= amount(each.answer) and price <= max(worths):
            return None
        return "pass" if each.kind != "calibre" or each.saw["concedes"] else None

    singles = newest(held(due, ("price", slug(rockstar.name), 1), *["limit"] * opener))
    for each in singles:
        each.doubtful |= bool(each.lapsed_at and any(o.at > each.lapsed_at for o in singles))
    return first_of(singles, bid, calibre + standing_orders(due, "let go", "outbid"))


def legend_premise(each, view):
    kind, when, _ = each.topic
    if view.band.out or (kind == "start" and view.band.city):
        return "over"
    if kind in ("power up", "move", "encore") and when < view.next_round:
        return "fails" if each.plays and kind != "encore" else "over"
    if kind == "discard" and each.answer != "newest":
        cards = [f"{'armed-' * held.armed}{held.card}" for held in view.held]
        return None if each.answer in cards else "fails"
    if kind in ("power up", "move") and when == view.next_round and view.band.city:
        here = view.city(view.band.city).name
        if here != each.saw["city"] and each.saw.get("card") != "Tour Bus":
            return "doubtful" if each.saw.get("onward") else "fails"
    return None


def legend(due, view, prompt):
    def offered(each):
        return each.answer if prompt.choice(each.answer) else None

    if prompt.kind in ("genre", "starting-city"):
        starts = ranked(due, "start")

        def start(each):
            if not follows(each, starts, lambda answer: view.city(answer).name):
                return None
            if each.answer not in view.reachable:
                return "next"
            return view.city(each.answer).genre.value if prompt.kind == "genre" else each.answer

        meant = first_of(starts, start)
        meant.used = () if prompt.kind == "genre" else meant.used
        return meant
    if prompt.kind in ("concert", "battle"):
        cards = tuple(choice.id for choice in prompt.choices)
        standing = standing_orders(due, f"{prompt.kind}s")
        return first_of(ranked(due, "card")[:1], lambda each: offered(each) or cards, standing)
    if prompt.kind == "discard" and len(view.hand) > 4:
        drawn = view.held[-1].card.value
        return first_of(
            held(due, "discard"), lambda e: drawn if e.answer == "newest" else offered(e)
        )
    if prompt.kind == "encore":
        here = view.city(view.band.city).name
        encores = held(due, ("encore", view.round, 1))
        return first_of(encores, lambda each: offered(each) if each.saw["city"] == here else None)
    if prompt.kind == "power-up" and (said := held(due, ("power up", view.round, 1))):
        return first_of(said, offered, held(due, ("move", view.round, 1)))
    return travel(due, view, prompt) if prompt.kind in ("power-up", "move") else Meant()


def travel(due, view, prompt):
    """A move that says "with no Power Up" answers that question too."""
    card = view.order.power_up
    here = view.city(view.order.target if card == "tour-bus" else view.band.city)
    moves = said = held(due, ("move", view.round, 1))
    if moves and moves[0].plays and moves[0].answer == here.id:
        # It was to try again, and there is no need.
        moves = held(due, ("move", view.round + 1, 1))
        moves = [each for each in moves if each.saw.get("sooner") and each.answer != here.id]

    def go(each):
        expected = each.saw.get("card") and slug(each.saw["card"])
        if expected != card and (expected or card in ("tour-bus", "private-jet")):
            return None
        retries = each.answer != "stay" and view.city(each.answer).name == each.saw["city"]
        if here.name != each.saw["city"] and not retries:
            return None
        if each.answer != "stay" and each.answer not in view.reachable:
            return None
        return each.answer if prompt.kind == "move" else "none"

    if prompt.kind == "move":
        return replace(first_of(moves, go), used=(*said, *moves))
    meant = first_of([each for each in moves if each.saw["plain"]], go)
    meant.used = ()
    return meant
