"""Fields that several schemas share."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from marshmallow import fields, validate

ID_PATTERN = r"^[a-z0-9-]{1,64}$"
MAX_NUMBER = 2**53 - 1


def doc(description: str, **more: object) -> dict[str, object]:
    return {"description": description, **more}


def matching(pattern: str, wanted: str) -> validate.Regexp:
    return _Whole(pattern, error=f"Must be {wanted}.")


def count(description: str, least: int = 0, **options: Any) -> fields.Integer:
    limits = validate.Range(least, MAX_NUMBER)
    return fields.Integer(strict=True, validate=limits, metadata=doc(description), **options)


class Flag(fields.Boolean):
    """True or false, and nothing that merely looks like either."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Moment(fields.DateTime):
    """Seconds since the epoch, published as RFC 3339 in UTC."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> str | None:
        if value is None:
            return None
        return datetime.fromtimestamp(value, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class OneOf(fields.Raw):
    """A value of one of the games' own types. `union` names their union in the spec."""

    def __init__(self, union: str, **options: Any) -> None:
        super().__init__(**options)
        self.union = union


def tagged(value: object, **tag: str) -> dict[str, Any]:
    """A game's dataclass as JSON values, with the tag that tells its type."""
    return {**tag, **msgspec.to_builtins(value)}


class _Whole(validate.Regexp):
    # In Python, though not in JSON Schema, `$` lets a final newline through.
    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise validate.ValidationError(self._format_error(value))  # type: ignore[attr-defined]
        return value
