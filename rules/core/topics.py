"""The rulebook as data, for looking up in play and for the manual."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rules.basics.models import load_toml
from rules.core.game_file import Rules

_RULING = "Ruling: "  # How a paragraph of ours starts in a rulebook.toml.


@dataclass(frozen=True)
class Paragraph:
    """It is one paragraph of a topic."""

    text: str
    ruling: bool = False  # It is ours, and not the source's.


@dataclass(frozen=True)
class Topic:
    """It is one thing to look up: some paragraphs, and perhaps a table or a sheet."""

    name: str
    paragraphs: tuple[Paragraph, ...]
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    chapter: bool = True  # False for a look-up that repeats one row of a chapter's table.
    sheet: str = ""  # A whole sheet to copy.
    for_gms: bool = False  # Looking it up would hint at what is to come.
    brief_columns: int | None = None  # How many to show where there is little room.


def marked(name: str, *, is_own: bool) -> str:
    """Give the name of a row, with a mark if it is the table's own."""
    return f"{name} (this table's own)" if is_own else name


_load = cache(load_toml)


def written_topics(package: str, rules: Rules) -> dict[str, Topic]:
    """Read a package's rulebook.toml, with the table's house rules and rulings filled in."""
    topics = {}
    for name, texts in _load(package, "rulebook.toml").items():
        paragraphs = tuple(_paragraph(text, rules) for text in texts)
        topics[name] = Topic(name, paragraphs)
    return topics


def word_topics(package: str, rules: Rules) -> Iterator[Topic]:
    """Read a package's words.toml, which explains the words that replies print."""
    for word, meaning in _load(package, "words.toml").items():
        yield Topic(word, (_paragraph(meaning, rules),), chapter=False)


def _paragraph(text: str, rules: Rules) -> Paragraph:
    if "{" in text:
        house = rules.house
        values = {name: house.shown(name) for name in type(house).model_fields}
        text = text.format_map(dict(rules.rulings) | values)
    return Paragraph(text.removeprefix(_RULING), ruling=text.startswith(_RULING))
