"""Receiving the files that people upload."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import webencodings
from pydantic import BaseModel, PositiveInt, ValidationError

from bot.engine.caller import Upload
from bot.features.uploads import bounded_json
from rules import SYSTEMS, Refusal

VERSION = 3  # Of every kind of export.
OUR_MARK = '"woundkeeper-'  # Every export's format starts so.
_CAUSES = {"missing": "that is missing", "extra_forbidden": "there is no such field"}
_NOT_OURS = (
    "That JSON isn't a Woundkeeper export, but another program's file. The bot reads its own exports, and "
    "/character import also takes a spreadsheet with a Name column, or an export of Tupperbox or PluralKit."
)

B = TypeVar("B", bound=BaseModel)


def require_size(upload: Upload, most_mib: int) -> None:
    """Refuse an upload that is too large, by the size that Discord reports."""
    if upload.size > most_mib * 2**20:
        raise Refusal(f"{upload.name} is too large: the limit is {most_mib} MiB.")


async def receive(upload: Upload, most_mib: int) -> bytes:
    """Download an upload, or refuse it unread if it is too large."""
    require_size(upload, most_mib)
    return await upload.read()


def decoded(data: bytes) -> str:
    """Decode a file by its byte-order mark, or else as UTF-8. Any other encoding would be a guess."""
    if not data:
        raise Refusal("That file is empty.")
    with suppress(UnicodeError):
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
        if "\0" not in text:
            return str(text)
    raise Refusal(
        "That file isn't Unicode text, so its letters can't be told for certain. Save it again as UTF-8. "
        "From a spreadsheet, save it as “CSV UTF-8”, or send the .xlsx or .ods workbook itself."
    )


@contextmanager
def blaming_its_maker(*, is_ours: bool) -> Iterator[None]:
    """Give the real cause when a file that isn't ours is over one of our limits."""
    try:
        yield
    except bounded_json.OverALimit:
        if is_ours:
            raise
        raise Refusal(_NOT_OURS) from None


def json_in(text: str) -> Any:
    """Give the value of a file's JSON, within the limits of an export."""
    with blaming_its_maker(is_ours=OUR_MARK in text):
        return bounded_json.read(text)


def as_json(data: Any) -> bytes:
    """Write what `bounded_json` has read as JSON again."""
    text = json.dumps(data, default=float, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace")


def validated(kind: type[B], data: Any, place: str = "") -> B:
    """Make a model of what `bounded_json` has read, or refuse it. `place` is its path in the file."""
    return validated_json(kind, as_json(data), place)


def validated_json(kind: type[B], text: bytes, place: str = "") -> B:
    """Make a model of JSON text, or refuse it. `place` is its path in the file."""
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise unsound(error, json.loads(text), place) from None


def unsound(error: ValidationError, data: Any, place: str) -> Refusal:
    """Make the refusal for a file whose data, found at this place in it, isn't valid."""
    problem = error.errors()[0]
    keys = [str(key) for key in (place, *problem["loc"]) if key != ""]
    path = ".".join(keys)[:200]
    where = ""
    if path:
        where = f" at {path}{_whose(data, problem['loc'])}"
    own_words = problem["msg"].removeprefix("Value error, ")[:300]
    cause = _CAUSES.get(problem["type"], own_words)
    if not cause.endswith((".", "?")):
        cause += "."
    return Refusal(f"That file isn't a sound Woundkeeper export{where}: {cause}")


def _whose(data: Any, path: Sequence[int | str]) -> str:
    """Quote the last name on the path to a fault, which is easier to search a file for than a position."""
    name = None
    with suppress(LookupError, TypeError):
        for key in path:
            data = data[key]
            if isinstance(data, dict):
                name = data.get("name", name)
    return f", in “{name[:60]}”" if isinstance(name, str) else ""


class Heading(BaseModel):
    """These are the fields with which every export says what it is."""

    format: str
    version: PositiveInt
    system: str


def heading_of_export(data: Any, wanted: str) -> Heading:
    """Give an export's heading. Refuse other JSON, another kind of export, or a newer version's."""
    is_ours = isinstance(data, dict) and str(data.get("format")).startswith("woundkeeper-")
    if not is_ours:
        raise Refusal(_NOT_OURS)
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
    """Turn an upgrade's failure into a refusal which says that `what` is damaged.

    Old data is upgraded before it is validated, so an upgrade may meet anything.
    """
    try:
        yield
    except (AttributeError, IndexError, KeyError, TypeError):
        raise Refusal(f"That file isn't a sound Woundkeeper export: {what} is damaged.") from None
