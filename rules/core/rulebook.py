"""The rulebook as data, for `/rule` and for the manual."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.core.house import House
from rules.core.model import load_toml

RULING = "Ruling: "


@dataclass(frozen=True)
class Topic:
    name: str
    paragraphs: tuple[str, ...]  # Those that start with RULING are ours; the rest are the source's.
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    chapter: bool = True  # False for a look-up that repeats one row of a chapter's table.


@cache
def _written(package: str) -> dict[str, Any]:
    return load_toml(package, "rulebook.toml")


def written_topics(package: str, house: House) -> dict[str, Topic]:
    """A system's rulebook.toml, with the table's house rules filled in."""
    values = {name: house.shown(name) for name in type(house).model_fields}
    return {
        name: Topic(name, tuple(paragraph.format_map(values) for paragraph in paragraphs))
        for name, paragraphs in _written(package).items()
    }


def house_topics(house: House) -> Iterator[Topic]:
    kind = type(house)
    rows = tuple((name, house.shown(name), kind.meaning(name)) for name in kind.model_fields)
    yield Topic("House rules", ("A GM sets these with /table rule.",), ("Name", "Value", "Meaning"), rows)
    for name, value, meaning in rows:
        setting = f"House rule. At this table: {value}. By default: {kind().shown(name)}."
        yield Topic(name, (meaning, setting), chapter=False)
