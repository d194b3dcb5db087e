"""The addresses of pages, for mail. Links already mailed must keep working: never move one."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, urlsplit

from backline_matches.auth import links, purposes
from backline_matches.auth.credentials import member_token, organiser_token
from backline_matches.auth.purposes import Id
from backline_matches.auth.tokens import Keyring
from backline_matches.model.match import Match
from backline_schemas.records.season import SeasonRecord


@dataclass(frozen=True, slots=True)
class Urls:
    base: str
    keyring: Keyring

    @property
    def root(self) -> str:
        """The base URL's path, as a browser sends it: "/games", or usually nothing."""
        return quote(urlsplit(self.base).path, safe="/%!$&'()*+,=:@")

    def play(self, match: Match, seat: int, turn: int) -> str:
        token = links.link_token(self.keyring, purposes.PLAY, match, seat, turn)
        return f"{self.base}/play/{token}"

    def resign(self, match: Match, seat: int) -> str:
        token = links.link_token(self.keyring, purposes.RESIGN, match, seat, match.record.turn)
        return f"{self.base}/resign/{token}"

    def organiser(self, match: Match) -> str:
        return f"{self.base}/organise/{organiser_token(self.keyring, match.record)}"

    def table(self, match_id: str) -> str:
        return f"{self.base}/matches/{match_id}"

    def rules(self, game_id: str) -> str:
        return f"{self.base}/rules/{game_id}"

    def join(self, match_id: str) -> str:
        return f"{self.base}/join/{self.keyring.sign(purposes.JOIN_MATCH, Id(match_id))}"

    def season(self, season_id: str) -> str:
        return f"{self.base}/seasons/{season_id}"

    def season_join(self, season_id: str) -> str:
        token = self.keyring.sign(purposes.JOIN_SEASON, Id(season_id))
        return f"{self.base}/seasons/join/{token}"

    def season_member(self, season: SeasonRecord, number: int) -> str:
        return f"{self.base}/seasons/member/{member_token(self.keyring, season, number)}"

    def confirm(self, confirmation_id: str) -> str:
        token = self.keyring.sign(purposes.CONFIRMATION, purposes.Id(confirmation_id))
        return f"{self.base}/confirm/{token}"

    def device(self, user_code: str = "") -> str:
        return f"{self.base}/device/{user_code}".removesuffix("/")

    def held_reply(self, reply: purposes.Owned) -> str:
        return f"{self.base}/mail/reply/{self.keyring.sign(purposes.HELD_REPLY, reply)}"

    def address_change(self, step: Literal["from", "to"], change: purposes.AddressChange) -> str:
        purpose = purposes.NEW_ADDRESS if step == "to" else purposes.OLD_ADDRESS
        return f"{self.base}/mail/{step}/{self.keyring.sign(purpose, change)}"
