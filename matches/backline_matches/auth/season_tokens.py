"""A season's links and bearer tokens. Each is derived, and none is stored."""

from backline_matches.auth.tokens import Keyring, Purpose
from backline_matches.model.addresses import person_id
from backline_schemas.records.season import SeasonRecord

MEMBER = Purpose("cm")
"""Shows the season, and accepts or withdraws. A program's also fetches its seats' credentials."""
JOIN = Purpose("cj")
_ORGANISER = Purpose("co")


def member_token(keyring: Keyring, season: SeasonRecord, number: int) -> str:
    return keyring.sign(MEMBER, season.id, season.members[number].key)


def member_of(keyring: Keyring, season: SeasonRecord, token: str) -> int | None:
    fields = keyring.verify(MEMBER, token)
    holders = (n for n, member in enumerate(season.members) if fields == [season.id, member.key])
    return next(holders, None)


def season_of(keyring: Keyring, purpose: Purpose, token: str) -> str | None:
    fields = keyring.verify(purpose, token)
    return fields[0] if fields else None


def organiser_token(keyring: Keyring, season: SeasonRecord) -> str:
    """It stops working when the organiser moves to another address or deletes their account."""
    return keyring.sign(_ORGANISER, *_organiser_fields(season))


def is_organiser(keyring: Keyring, season: SeasonRecord, token: str) -> bool:
    return keyring.verify(_ORGANISER, token) == _organiser_fields(season)


def _organiser_fields(season: SeasonRecord) -> list[str]:
    address = season.organiser
    return [season.id, person_id(address)[:12]] if address else [season.id]
