"""Receiving the files that people upload."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from pydantic import BaseModel, PositiveInt, ValidationError

from bot.engine.caller import Upload
from rules import SYSTEMS, Refusal

VERSION = 3  # Of every kind of export.
_CAUSES = {"missing": "that is missing", "extra_forbidden": "there is no such field"}

B = TypeVar("B", bound=BaseModel)


def require_size(upload: Upload, most_mib: int) -> None:
    if upload.size > most_mib * 2**20:
        raise Refusal(f"{upload.name} is too large: the limit is {most_mib} MiB.")


async def receive(upload: Upload, most_mib: int) -> bytes:
    require_size(upload, most_mib)
    return await upload.read()


def as_text(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4 import UnicodeDammit  # noqa: PLC0415 (many hosts never need it)

    if not data:
        raise Refusal("That file is empty.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise Refusal("That file isn't text that the bot can read. From a spreadsheet, save it as “CSV UTF-8”.")
    return decoded.unicode_markup


def as_json(data: Any) -> bytes:
    """What `bounded_json` has read, as JSON again."""
    return json.dumps(data, default=float, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def validated(kind: type[B], data: Any, place: str = "") -> B:
    return validated_json(kind, as_json(data), place)


def validated_json(kind: type[B], text: bytes, place: str = "") -> B:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise unsound(error, json.loads(text), place) from None


def unsound(error: ValidationError, data: Any, place: str) -> Refusal:
    """The refusal for a file whose data, found at this place in it, isn't valid."""
    problem = error.errors()[0]
    path = ".".join(filter(None, [place, *map(str, problem["loc"])]))[:200]
    where = f" at {path}{_whose(data, problem['loc'])}" if path else ""
    cause = _CAUSES.get(problem["type"]) or problem["msg"].removeprefix("Value error, ")[:300]
    stop = "" if cause.endswith((".", "?")) else "."
    return Refusal(f"That file isn't a sound Woundkeeper export{where}: {cause}{stop}")


def _whose(data: Any, path: Sequence[int | str]) -> str:
    """The last name on the way to a fault, which is easier to search a file for than a position."""
    name = None
    with suppress(LookupError, TypeError):
        for step in path:
            data = data[step]
            if isinstance(data, dict):
                name = data.get("name", name)
    return f", in “{name[:60]}”" if isinstance(name, str) else ""


class Heading(BaseModel):
    format: str
    version: PositiveInt
    system: str


def heading_of_export(data: Any, wanted: str) -> Heading:
    if not (isinstance(data, dict) and str(data.get("format")).startswith("woundkeeper-")):
        raise Refusal(
            "That JSON isn't a Woundkeeper export, and other programs' files can't be read. "
            "What can be imported is a file from /character export, /table export or /bestiary export, "
            "or a CSV of characters with a Name column."
        )
    heading = validated(Heading, data)
    if heading.format != f"woundkeeper-{wanted}":
        raise Refusal(
            f"That file isn't an exported {wanted}. A table goes to /table import, "
            "a character to /character import, and a bestiary to /bestiary import."
        )
    if heading.version > VERSION or heading.system not in SYSTEMS:
        raise Refusal("That file is from a newer version of Woundkeeper. Ask this bot's host to upgrade.")
    return heading


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """Old data is upgraded before it is validated, so an upgrade may meet anything."""
    try:
        yield
    except (AttributeError, IndexError, KeyError, TypeError):
        raise Refusal(f"That file isn't a sound Woundkeeper export: {what} is damaged.") from None
