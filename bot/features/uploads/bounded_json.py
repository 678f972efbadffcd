"""Reading JSON a piece at a time, with a bound on everything in it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, DecimalException
from enum import Enum, auto
from typing import Any, Protocol

from rules import Refusal

MOST_MIB_IN_A_PART = 16
LONGEST_TEXT = 10_000
LONGEST_LIST = 200
LARGEST_COUNT = 10**9

_DEEPEST = 20
_VALUES_BETWEEN_PAUSES = 1000
_MOST_VALUES_IN_A_PART = 1_000_000
_MOST_BYTES_IN_A_VALUE = 2**20
# Lists and objects that play can make longer than most, by the name of their field.
_LONG = {
    "slots": 4000, "lines": 4000, "states": 4000, "appendix": 200_000, "thrown": 400_000, "about": 4000,
    "characters": 4000, "kit": 4000, "active": 4000, "drafts": 4000, "scenes": 10_000,
    "props": 10_000, "pack": 250, "homebrew": 500, "gear": 500, "secrets": 400, "told": 400,
    "pictures": 800, "spots": 4000, "last_moves": 4000, "dropped": 250,
    "dropped_at": 250, "gm_notes": 4000, "shops": 10_000, "was": 1000, "changes": 1000,
}  # fmt: skip
# Discord's ids and times, which are the only large numbers outside the journal.
_IDS = {
    "borrower", "until", "id", "owner", "gms", "turn", "channel", "parent", "export", "members", "scene",
    "about", "invited",
}  # fmt: skip
_OBJECTS_OF_IDS = {"whereabouts", "secrets"}


class OverALimit(Refusal):
    """It refuses JSON that is sound, and holds more than an export may."""


class Readable(Protocol):
    """This is as much of a binary file as the parser needs."""

    def read(self, size: int, /) -> bytes:
        """Give up to this many bytes, or none at the end."""


class _Metered:
    """This stops the parser from gathering one huge value, which it would do before telling us of it."""

    def __init__(self, file: Readable) -> None:
        self._file = file
        self.in_value = 0
        self.in_part = 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.in_value += len(data)
        self.in_part += len(data)
        if self.in_value > _MOST_BYTES_IN_A_VALUE:
            raise OverALimit(f"That file has a text over the limit of {LONGEST_TEXT:,} characters.")
        if self.in_part > MOST_MIB_IN_A_PART * 2**20:
            raise OverALimit(f"That file has a part over the limit of {MOST_MIB_IN_A_PART} MiB.")
        return data


@dataclass
class _Open:
    """This is a list or object that is being read."""

    field: str
    value: list[Any] | dict[str, Any]
    key: str = ""  # In an object, of the value that comes next.

    @property
    def next_field(self) -> str:
        """Give the name of the field by whose limits the next value is judged."""
        if self.field in _OBJECTS_OF_IDS:
            return "id"
        return self.key if isinstance(self.value, dict) else self.field

    def add(self, item: Any) -> None:
        if isinstance(self.value, dict):
            self.value[self.key] = item
        else:
            self.value.append(item)
        most = _LONG.get(self.field, LONGEST_LIST)
        if len(self.value) > most:
            raise OverALimit(f"That file's “{self.field[:60]}” is over the limit of {most:,} items.")


class Fragment(Enum):
    """This says what kind of value `pieces` is giving."""

    ITEM = auto()  # Of the list that is streamed.
    NOTHING_YET = auto()  # So that reading a large item can be paused.
    THE_REST = auto()  # It comes last.


def read(text: str) -> Any:
    """Give the value of a whole JSON text. Refuse one that is unsound, or over any limit."""
    whole = None
    for fragment, value in pieces(io.BytesIO(text.encode())):
        if fragment is Fragment.THE_REST:
            whole = value
    return whole


def pieces(file: Readable, streamed: str | None = None) -> Iterator[tuple[Fragment, Any]]:
    """Yield each item of the list in the top-level field `streamed`, and at last the whole without those.

    Between them it yields `NOTHING_YET`, so that the caller can pause.
    """
    import ijson  # noqa: PLC0415 (many hosts never need it)

    metered = _Metered(file)
    try:
        yield from _build(ijson.basic_parse(metered), metered, streamed)
    except Refusal:  # It is a ValueError too.
        raise
    except UnicodeError:
        raise Refusal(
            "That file isn't sound JSON: it isn't UTF-8 text. If you edited it, save it as UTF-8."
        ) from None
    except (ValueError, DecimalException):
        raise OverALimit(f"That file has a number over the limit of {LARGEST_COUNT:,}.") from None
    except ijson.JSONError as error:
        raise Refusal(f"That file isn't sound JSON: {_cause_of(error)}.") from None


def _cause_of(error: Exception) -> str:
    """Put the parser's error briefly. Its second line, if it has one, quotes the file."""
    cause, *quoted = str(error).splitlines()
    cause = cause[:100].rstrip(".")
    if "premature EOF" in cause:
        return "it is cut short"
    if quoted and quoted[0].strip():
        return f"{cause}, near “{quoted[0].strip()[:80]}”"
    return cause


def _build(
    events: Iterator[tuple[str, Any]], metered: _Metered, streamed: str | None
) -> Iterator[tuple[Fragment, Any]]:
    """Make values of the parser's events.

    The stack starts with a list that will hold the whole. Next comes the file's own object, and then
    one of its fields, which may be the list that is streamed.
    """
    outermost: list[Any] = []
    stack = [_Open("", outermost)]
    values = 0
    for event, value in events:
        metered.in_value = 0
        values += 1
        if values > _MOST_VALUES_IN_A_PART:
            raise OverALimit(f"That file has a part over the limit of {_MOST_VALUES_IN_A_PART:,} values.")
        if values % _VALUES_BETWEEN_PAUSES == 0:
            yield Fragment.NOTHING_YET, None
        in_stream = len(stack) > 2 and stack[2].field == streamed and isinstance(stack[2].value, list)
        if event in {"start_map", "start_array"}:
            empty: list[Any] | dict[str, Any] = {} if event == "start_map" else []
            stack.append(_Open(stack[-1].next_field, empty))
            if len(stack) > _DEEPEST:
                raise OverALimit("That file is too deeply nested to be a Woundkeeper export.")
            continue
        if event == "map_key":
            stack[-1].key = _checked(value, "")
            continue
        if event in {"end_map", "end_array"}:
            item = stack.pop().value
        else:
            item = _checked(value, stack[-1].next_field, counted=not in_stream)
        if in_stream and len(stack) == 3:
            yield Fragment.ITEM, item
            values = metered.in_part = 0
        else:
            stack[-1].add(item)
    whole = outermost[0] if outermost else None
    yield Fragment.THE_REST, whole


def check_counts(value: Any, field: str = "") -> None:
    """Refuse a number that is over the limit, anywhere in a value.

    It is for what has been validated, which makes numbers of any digits that came in quotation marks.
    """
    if isinstance(value, dict):
        for key, item in value.items():
            check_counts(item, "id" if field in _OBJECTS_OF_IDS else key)
    elif isinstance(value, list):
        for item in value:
            check_counts(item, field)
    else:
        _checked(value, field, counted=True)


def _checked(value: Any, field: str, *, counted: bool = False) -> Any:
    """Give a single value as it is kept. Refuse a long text, and if `counted` a large number that is no id."""
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise OverALimit(f"That file has a text over the limit of {LONGEST_TEXT:,} characters.")
    is_a_count = counted and isinstance(value, int | Decimal) and field not in _IDS
    if is_a_count and not -LARGEST_COUNT <= value <= LARGEST_COUNT:
        raise OverALimit(f"That file's “{field[:60]}” is over the limit of {LARGEST_COUNT:,}.")
    if isinstance(value, Decimal) and 0 <= value < 2**64 and value == value.to_integral_value():
        return int(value)  # As a float, a Discord id would lose its last digits.
    return value
