"""Reaching into a game file's sections by the keys that lead to one place."""

from collections.abc import Mapping
from typing import Any

Path = tuple[str | int, ...]  # A number is a place in a list.


def get(sections: Any, path: Path) -> Any:
    """Give what is at the end of a path, or None if nothing is."""
    found = sections
    for key in path:
        if isinstance(found, Mapping):
            found = found.get(key)
        elif isinstance(found, list) and isinstance(key, int) and key < len(found):
            found = found[key]
        else:
            return None
    return found


def put(sections: Any, path: Path, value: Any) -> Any:
    """Give a copy with a value at the end of a path. With None, the copy has nothing there."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    inner = get(sections, (key,))
    if inner is None and value is None:
        return sections
    inner = put(inner, rest, value)
    if isinstance(key, int):
        return [*sections[:key], *([] if inner is None else [inner]), *sections[key + 1 :]]
    copy = dict(sections or {})
    if inner is None:
        del copy[key]
    else:
        copy[key] = inner
    return copy


def without_repeats(changes: Mapping[str, Any], original: Mapping[str, Any]) -> dict[str, Any]:
    """Give changes without whatever only repeats the sections that they are to be laid over."""
    kept = {}
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(original.get(key), Mapping):
            if inner := without_repeats(change, original[key]):
                kept[key] = inner
        elif change != original.get(key):
            kept[key] = change
    return kept


def in_words(value: Any) -> str:
    """Write a part of a file for a reader, as in “maximum Might * 5, returns (amount 1, every day)”."""
    if isinstance(value, list):
        return "; ".join(map(in_words, value))
    if not isinstance(value, Mapping):
        return str(value)
    parts = []
    for key, part in value.items():
        if isinstance(part, bool):
            parts.append(key if part else f"not {key}")
        elif isinstance(part, Mapping | list):
            parts.append(f"{key} ({in_words(part)})")
        else:
            parts.append(str(part) if key == "name" else f"{key} {part if part != '' else 'none'}")
    return ", ".join(parts)
