"""Fields that several schemas share."""

import time
from typing import Any

import msgspec
from marshmallow import Schema, fields, validate

MAX_NUMBER = 2**53 - 1


def doc(description: str, **more: object) -> dict[str, object]:
    return {"description": description, **more}


def matching(pattern: str, wanted: str) -> validate.Regexp:
    return _FullMatch(pattern, error=f"Must be {wanted}.")


def count(description: str, least: int = 0, **options: Any) -> fields.Integer:
    limits = [validate.Range(min=least), validate.Range(max=MAX_NUMBER)]
    return fields.Integer(strict=True, validate=limits, metadata=doc(description), **options)


class Flag(fields.Boolean):
    """Accepts only JSON booleans, not 1 or "true"."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


def moment(seconds: float | None) -> str | None:
    """Seconds since the epoch, as RFC 3339 in UTC."""
    return None if seconds is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


class Moment(fields.DateTime):
    """Takes seconds since the epoch, or a string from `moment`."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> str | None:
        return value if isinstance(value, str) else moment(value)


class OneOf(fields.Raw):
    """A value of one of the games' own types. `union` names their union in the spec."""

    def __init__(self, union: str, **options: Any) -> None:
        super().__init__(**options)
        self.union = union


def tagged(value: object, **tag: str) -> dict[str, Any]:
    """A game's dataclass as JSON values, with the tag that tells its type."""
    return {**tag, **msgspec.to_builtins(value)}


class _FullMatch(validate.Regexp):
    # In Python, though not in JSON Schema, `$` lets a final newline through.
    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise validate.ValidationError(self._format_error(value))  # type: ignore[attr-defined]
        return value


def text(description: str, *, null: bool = False, **more: object) -> fields.String:
    return fields.String(required=True, allow_none=null, metadata=doc(description, **more))


def whole(description: str, *, null: bool = False) -> fields.Integer:
    return fields.Integer(required=True, allow_none=null, metadata=doc(description))


def flag(description: str) -> fields.Boolean:
    return fields.Boolean(required=True, metadata=doc(description))


def many(item: type[Schema] | type[fields.Field[Any]], description: str) -> fields.List[Any]:
    inner = fields.Nested(item) if issubclass(item, Schema) else item()
    return fields.List(inner, required=True, metadata=doc(description))
