"""Putting a notification into words as it is sent. Names are looked up and links made only now."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from backline_games.words import counted, listed
from backline_matches.auth.purposes import AddressChange, Owned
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
        return season_mail.word_invitation(host, fields.season, fields.own_member)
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
    """What the wording in `KINDS` can name: a notification's parameters, and these attributes."""

    host: Host
    notification: Notification
    to: str
    about: Match | Season | None
    note_id: str = ""

    lines = ()
    answer_wait = span(ANSWER_WAIT_SECONDS)
    while_unsubscribed = mail_settings.WHILE_UNSUBSCRIBED

    def __getitem__(self, name: str) -> Any:
        params = self.notification.params
        return params[name] if name in params else getattr(self, name)

    def fill(self, templates: Iterable[str]) -> tuple[str, ...]:
        lines: list[str] = []
        for each in templates:
            lines += self[each[1:]] if each.startswith("*") else [each.format_map(self)]
        if isinstance(self.about, Match):
            return tuple(with_names(line, self.about.seats) for line in lines)
        return tuple(lines)

    @property
    def match(self) -> Match:
        assert isinstance(self.about, Match)
        return self.about

    @property
    def season(self) -> Season:
        assert isinstance(self.about, Season)
        return self.about

    @property
    def title(self) -> str:
        return (self.about or self.match).full_title

    @property
    def game(self) -> str:
        return self.about.game.title if isinstance(self.about, Match) else self.season.game_title

    @property
    def players(self) -> str:
        return listed(map(self._name, self.notification.players))

    def _name(self, player: PlayerRef) -> str:
        number, earlier = player
        if isinstance(self.about, Season):
            return self.about.names[number]
        names = [holder.name for holder in reversed(self.match.seats[number].holders)]
        return (names[earlier] if earlier < len(names) else "") or EARLIER_PLAYER

    @property
    def played(self) -> str:
        return PlayedForYou(0, "", self["label"], "deadline", self["topic"]).tell(())

    @property
    def why(self) -> str:
        return REASONS[self["reason"]]

    @property
    def verdict(self) -> str:
        return results.verdict(self.match)

    @property
    def placings(self) -> tuple[str, ...]:
        return results.placings(self.match)

    @property
    def when(self) -> str:
        return in_words(self["time"], self["zone"])

    @property
    def life(self) -> str:
        return span(kinds.kind_of(self.notification).life or 0)

    @property
    def matches(self) -> str:
        return counted(self["count"], "match", "matches")

    @property
    def which_sender(self) -> str:
        return f", {self['sender']}" if self["sender"] else ""

    @property
    def ref(self) -> str:
        return reference(self.note_id)

    # Links. One that is a credential is made only for an address that still has the right to it.

    @property
    def home_url(self) -> str:
        return f"{self.host.urls.base}/"

    @property
    def rules_url(self) -> str:
        return self.host.urls.rules(self.season.record.game)

    @property
    def season_url(self) -> str:
        return self.host.urls.season(self.season.id)

    @property
    def settings_url(self) -> str:
        return mail_settings.url_for_person(self.host, self.host.people.get(self.to))

    @property
    def sign_in_url(self) -> str:
        return self.host.urls.confirm(self["confirmation"])

    @property
    def address_url(self) -> str:
        return self.host.urls.address_change(self["step"], AddressChange(*self["change"]))

    @property
    def held_reply_url(self) -> str:
        return self.host.urls.held_reply(Owned(person_id(self.to), self["reply"]))

    @property
    def organiser_url(self) -> str:
        if isinstance(self.about, Season):
            return self.season_url
        if self.match.record.organiser != self.to:
            raise StaleError
        return self.host.urls.organiser(self.match)

    @property
    def manage_label(self) -> str:
        return "Manage the match" if self._can_manage else "See the match"

    @property
    def manage_url(self) -> str:
        return self.organiser_url if self._can_manage else self.host.urls.table(self.match.id)

    @property
    def _can_manage(self) -> bool:
        return not self.match.over and self.match.record.organiser == self.to

    @property
    def own_member(self) -> int:
        if (number := self.season.member_at(self.to)) is None:
            raise StaleError
        return number

    @property
    def member_url(self) -> str:
        return self.host.urls.season_member(self.season.record, self.own_member)

    @property
    def member_address(self) -> str | None:
        return self.host.reply_addresses.for_member(self.season.record, self.own_member)

    @cached_property
    def _own_seat(self) -> tuple[Match, int]:
        """With the match's time at queueing, from which a link's life counts."""
        if (number := seat_of(self.match, self.to)) is None:
            raise StaleError
        return replace(self.match, now=self.notification.at), number

    @property
    def resign_url(self) -> str:
        return self.host.urls.resign(*self._own_seat)

    @property
    def resign_address(self) -> str | None:
        return self.host.reply_addresses.to_confirm_resigning(*self._own_seat)

    @property
    def how_to_resign_by_reply(self) -> list[str]:
        how = "To confirm, reply with the word “resign” as the first line, or use the link."
        return [how] if self.resign_address else []
