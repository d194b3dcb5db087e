"""The addresses of pages, for mail. Links already mailed must keep working: never move one."""

from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from backline_matches.auth import links, season_tokens
from backline_matches.auth.credentials import organiser_token
from backline_matches.auth.tokens import Keyring, Purpose
from backline_matches.model.match import Match
from backline_schemas.records.season import SeasonRecord

JOIN = Purpose("wj")
"""Takes an open seat. The match's id alone only lets one watch."""


@dataclass(frozen=True, slots=True)
class Urls:
    base: str
    keyring: Keyring

    @property
    def root(self) -> str:
        """The base URL's path, as a browser sends it: "/games", or usually nothing."""
        return quote(urlsplit(self.base).path, safe="/%!$&'()*+,=:@")

    def play(self, match: Match, seat: int, turn: int) -> str:
        return f"{self.base}/play/{links.link_token(self.keyring, links.PLAY, match, seat, turn)}"

    def resign(self, match: Match, seat: int, life: int) -> str:
        token = links.link_token(self.keyring, links.RESIGN, match, seat, match.record.turn, life)
        return f"{self.base}/resign/{token}"

    def organiser(self, match: Match) -> str:
        return f"{self.base}/organise/{organiser_token(self.keyring, match)}"

    def table(self, match_id: str) -> str:
        return f"{self.base}/matches/{match_id}"

    def rules(self, game_id: str) -> str:
        return f"{self.base}/rules/{game_id}"

    def join(self, match_id: str) -> str:
        return f"{self.base}/join/{self.keyring.sign(JOIN, match_id)}"

    def season(self, season_id: str) -> str:
        return f"{self.base}/seasons/{season_id}"

    def season_join(self, season_id: str) -> str:
        return f"{self.base}/seasons/join/{self.keyring.sign(season_tokens.JOIN, season_id)}"

    def season_member(self, season: SeasonRecord, number: int) -> str:
        token = season_tokens.member_token(self.keyring, season, number)
        return f"{self.base}/seasons/member/{token}"

    def confirm(self, token: str) -> str:
        return f"{self.base}/confirm/{token}"
