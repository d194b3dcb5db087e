"""The stored form of an app's request for an API key."""

from typing import Literal

from backline_schemas.records.format import Format, Stored


class Pairing(Stored, kw_only=True):
    id: str
    client_id: str
    """The name that the app gave itself."""
    expires: int
    status: Literal["pending", "approved", "denied", "collected"] = "pending"
    owner_id: str = ""
    key_id: str = ""


PAIRING = Format("pairing", Pairing)
