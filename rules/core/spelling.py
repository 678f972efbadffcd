"""Spelling a game file's keys as the rules do. A phone capitalises them, for one thing."""

from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.basics import names
from rules.basics.errors import FileFault, Misspelt, Refusal
from rules.basics.models import label
from rules.core.paths import Path


def spelt(value: Any, kind: Any, original: Any = None, path: Path = ()) -> Any:
    """Give a part of a file, which is to be read as this type, with each key spelt rightly.

    `original` is what it will be laid over, whose names it then takes. A key that means nothing is refused.
    """
    kind = _bare(kind)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return _spelt_section(value, kind, original, path)
    if get_origin(kind) in {dict, Mapping} and isinstance(value, dict):
        return _spelt_names(value, get_args(kind)[1], original or {}, path)
    if get_origin(kind) is tuple and isinstance(value, list):
        item_kind = get_args(kind)[0]
        return [spelt(item, item_kind, None, (*path, place)) for place, item in enumerate(value)]
    if get_origin(kind) is Literal and isinstance(value, str):
        return names.exact(value, get_args(kind)) or value
    if isinstance(value, float):
        raise FileFault("Only whole numbers can be used.", *path)
    if not isinstance(value, str | int | list | dict):
        raise FileFault("That reads as a date or a time. Put it in quotation marks.", *path)
    if kind is str and type(value) is int:  # As in at = 0.
        return str(value)
    return value


def _bare(kind: Any) -> Any:
    """Give a type without its limits, and without None."""
    while get_origin(kind) in {Annotated, Union, UnionType}:
        kind = get_args(kind)[0]
    return kind


def key_among(key: str, keys: list[str], path: Path) -> str:
    """Give the one of these keys that was written, whatever its capitals and whatever joins its words."""
    joined = key.replace(" ", "_").replace("-", "_")
    if found := names.exact(joined, keys):
        return found
    missing = f"There is no key called “{key[:60]}”."
    if near := names.nearest(joined, keys, likeness=0.65):
        raise FileFault(Misspelt(f"{missing} Did you mean {near[0]}?", key, near[0]), *path, key)
    raise FileFault(f"{missing} Choose from {names.listing(keys, 'or')}.", *path, key, is_unwanted=True)


def _spelt_section(value: Any, model: type[BaseModel], original: Any, path: Path) -> Any:
    short_for = getattr(model, "short_for", None)
    if short_for and isinstance(value, str | int | float):  # As in Might = 2.
        value = {short_for: value}
    if not isinstance(value, dict):
        return value
    kinds = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
    found = {}
    for written, part in value.items():
        key = key_among(written, list(kinds), path)
        if key in found:
            raise FileFault(f"{key} is given twice.", *path, written)
        found[key] = spelt(part, kinds[key], (original or {}).get(key), (*path, key))
    return found


def _spelt_names(value: dict[str, Any], kind: Any, original: Mapping[str, Any], path: Path) -> dict[str, Any]:
    known = {names.fold(name): name for name in original}
    found, seen = {}, set()
    for written, part in value.items():
        try:
            name = label(written)
        except Refusal as refusal:
            raise FileFault(refusal, *path, written) from None
        folded = names.fold(name)
        if folded in seen:
            raise FileFault(f"{name} is given twice.", *path, written)
        seen.add(folded)
        name = known.get(folded, name)
        found[name] = spelt(part, kind, original.get(name), (*path, name))
    return found
