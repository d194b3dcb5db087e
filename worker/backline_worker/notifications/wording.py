"""Putting a notification into words as it is sent. Names are looked up and links made only now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from backline_games.words import counted, listed
from backline_matches.auth.purposes import AddressChange, Owned
from backline_matches.auth.urls import Urls
from backline_matches.core.rules import results
from backline_matches.core.service import load_match
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match, seat_of
from backline_matches.model.names import EARLIER_PLAYER
from backline_matches.model.references import with_names
from backline_matches.model.times import in_words
from backline_matches.notifications.rules import kinds
from backline_matches.people.service import mail_settings
from backline_matches.seasons.rules.season import Season
from backline_matches.seasons.service import mail as season_mail
from backline_matches.seasons.service.changes import load_season
from backline_schemas.errors import Refusal
from backline_schemas.events import REASONS, PlayedForYou, span
from backline_schemas.records.invitations import ANSWER_WAIT_SECONDS
from backline_schemas.records.notifications import Action, Note, Notification, PlayerRef, Wording
from backline_worker.notifications.note_mail import reference


class StaleError(Exception):
    """What the mail is about has gone, or its link is no longer this recipient's to have."""


def word_for_seat(host: Host, match: Match, number: int) -> list[Wording]:
    seat = match.seats[number]
    return [word(Fields(host, each, seat.address or "", match)) for each in seat.mail.queued]


def word_note(host: Host, note: Note) -> Wording:
    notification = note.notification
    if notification.worded:
        return notification.worded
    try:
        match = load_match(host, note.match) if note.match else None
        season = load_season(host, note.season) if note.season else None
    except Refusal as refusal:
        raise (refusal if refusal.code == "unavailable" else StaleError()) from None
    fields = Fields(host, notification, note.to, match or season, note.id)
    if notification.kind == "season-invitation":
        return season_mail.word_invitation(host, fields.season, fields.own_member())
    if notification.kind == "season-news":
        return season_mail.word_news(host, fields.season, note.to, **notification.params)
    return word(fields)


def word(fields: "Fields") -> Wording:
    kind = kinds.kind_of(fields.notification)
    return fields.notification.worded or Wording(
        headline=kind.headline.format_map(fields),
        lines=fields.fill(kind.lines),
        rows=fields.fill(kind.rows),
        actions=tuple(Action(*fields.fill(button)) for button in kind.buttons),
        reply_to=kind.reply_to and fields[kind.reply_to],
    )


@dataclass
class Fields:
    """What the wording in `KINDS` can name: a notification's parameters, and `_FIELDS`."""

    host: Host
    notification: Notification
    to: str
    about: Match | Season | None
    note_id: str = ""

    def __getitem__(self, name: str) -> Any:
        params = self.notification.params
        return params[name] if name in params else _FIELDS[name](self)

    def fill(self, templates: Iterable[str]) -> tuple[str, ...]:
        lines: list[str] = []
        for each in templates:
            if each.startswith("*"):
                lines += map(self.with_names, self[each[1:]])
            else:
                lines.append(each.format_map(self))
        return tuple(lines)

    def with_names(self, text: str) -> str:
        return with_names(text, self.about.seats) if isinstance(self.about, Match) else text

    def name_of(self, player: PlayerRef) -> str:
        number, earlier = player
        if isinstance(self.about, Season):
            return self.about.names[number]
        names = [holder.name for holder in reversed(self.match.seats[number].holders)]
        return (names[earlier] if earlier < len(names) else "") or EARLIER_PLAYER

    @property
    def urls(self) -> Urls:
        return self.host.urls

    @property
    def match(self) -> Match:
        assert isinstance(self.about, Match)
        return self.about

    @property
    def season(self) -> Season:
        assert isinstance(self.about, Season)
        return self.about

    # A link that is a credential is made only for an address that still has the right to it.

    @property
    def can_manage(self) -> bool:
        return not self.match.over and self.match.record.organiser == self.to

    def organiser_url(self) -> str:
        if isinstance(self.about, Season):
            return self.urls.season(self.about.id)
        if self.match.record.organiser != self.to:
            raise StaleError
        return self.urls.organiser(self.match)

    def own_member(self) -> int:
        if (number := self.season.member_at(self.to)) is None:
            raise StaleError
        return number

    def own_seat(self) -> tuple[Match, int]:
        """With the match's time at queueing, from which a link's life counts."""
        if (number := seat_of(self.match, self.to)) is None:
            raise StaleError
        return replace(self.match, now=self.notification.at), number


_FORFEIT = "In the season it is a forfeit: last place at this table, and no points."
_HOW_TO_RESIGN = "To confirm, reply with the word “resign” as the first line, or use the link."

_FIELDS: dict[str, Callable[[Fields], object]] = {
    "lines": lambda f: (),
    "title": lambda f: (f.about or f.match).full_title,
    "game": lambda f: f.season.game_title if isinstance(f.about, Season) else f.match.game.title,
    "players": lambda f: listed(map(f.name_of, f.notification.players)),
    "played": lambda f: f.with_names(
        PlayedForYou(0, "", f["label"], "deadline", f["topic"]).tell(())
    ),
    "why": lambda f: REASONS[f["reason"]],
    "ending": lambda f: (
        "The match was stopped, and counts as it stood"
        if f.match.record.places
        else "The match has ended without a result"
    ),
    "verdict": lambda f: results.verdict(f.match),
    "placings": lambda f: results.placings(f.match),
    "when": lambda f: in_words(f["time"], f["zone"]),
    "life": lambda f: span(kinds.kind_of(f.notification).life or 0),
    "answer_wait": lambda f: span(ANSWER_WAIT_SECONDS),
    "matches": lambda f: counted(f["count"], "match", "matches"),
    "which_sender": lambda f: f", {f['sender']}" if f["sender"] else "",
    "while_unsubscribed": lambda f: mail_settings.WHILE_UNSUBSCRIBED,
    "if_resigned": lambda f: (
        "The practice would end" if f.match.record.practice else "A bot would play your seat"
    ),
    "forfeit": lambda f: [_FORFEIT] if f.match.record.season else [],
    "how_to_resign_by_reply": lambda f: [_HOW_TO_RESIGN] if f["resign_address"] else [],
    "ref": lambda f: reference(f.note_id),
    "home_url": lambda f: f"{f.urls.base}/",
    "rules_url": lambda f: f.urls.rules(f.season.record.game),
    "season_url": lambda f: f.urls.season(f.season.id),
    "settings_url": lambda f: mail_settings.url_for_person(f.host, f.host.people.get(f.to)),
    "sign_in_url": lambda f: f.urls.confirm(f["confirmation"]),
    "address_url": lambda f: f.urls.address_change(f["step"], AddressChange(*f["change"])),
    "held_reply_url": lambda f: f.urls.held_reply(Owned(person_id(f.to), f["reply"])),
    "organiser_url": Fields.organiser_url,
    "manage_label": lambda f: "Manage the match" if f.can_manage else "See the match",
    "manage_url": lambda f: f.organiser_url() if f.can_manage else f.urls.table(f.match.id),
    "member_url": lambda f: f.urls.season_member(f.season.record, f.own_member()),
    "member_address": lambda f: f.host.reply_addresses.for_member(f.season.record, f.own_member()),
    "links": lambda f: [f[name] for name in f.notification.params.get("urls", ())],
    "talk_url": lambda f: f"{f.urls.play(*f.own_seat(), f.match.record.turn)}/talk",
    "resign_url": lambda f: f.urls.resign(*f.own_seat()),
    "resign_address": lambda f: f.host.reply_addresses.to_confirm_resigning(*f.own_seat()),
}
