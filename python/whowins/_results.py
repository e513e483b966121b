"""Reads a result from the JSON that the command would print."""

import json
from typing import Any, TypeVar

from . import _native

Result = TypeVar("Result")

# JSON has an integer as text from here on.
LEAST_QUOTED = 2**53 + 1
# These are text even if they look like such an integer.
TEXT_FIELDS = {"claim", "digest", "extremes", "rule", "value"}


def unquoted(value: object) -> object:
    if isinstance(value, list):
        return [unquoted(item) for item in value]
    if isinstance(value, str) and value.isascii() and value.isdigit():
        number = _native.integer(value)
        if number >= LEAST_QUOTED:
            return number
    return value


def with_integers(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value if name in TEXT_FIELDS else unquoted(value) for name, value in fields.items()
    }


def fields_of(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text, object_hook=with_integers)
    return fields


def pick(kind: type[Result], fields: dict[str, Any], **others: object) -> Result:
    """A dataclass, from `others` and from those of the `fields` that it has."""
    names = fields.keys() & kind.__annotations__.keys()
    return kind(**{name: fields[name] for name in names} | others)
