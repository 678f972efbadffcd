"""The rulebook as data, for looking up in play and for the manual."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rules.basics.models import load_toml
from rules.core.game_file import Rules

_RULING = "Ruling: "  # How a paragraph of ours starts in a rulebook.toml.
_OTHER_NAMES = "other_names"  # The table in a file that lists other words for its topics.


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
    other_names: tuple[str, ...] = ()  # Words that it explains, and so is looked up by.
    kind: str = ""  # Such as “house rule”. It tells the topic from another of its name.


def marked(name: str, *, is_own: bool) -> str:
    """Give the name of a row, with a mark if it is the table's own."""
    return f"{name} (this table's own)" if is_own else name


_load = cache(load_toml)


def written_topics(package: str, rules: Rules) -> dict[str, Topic]:
    """Read a package's rulebook.toml, with the table's house rules and rulings filled in."""
    topics = {}
    written = dict(_load(package, "rulebook.toml"))
    other_names = written.pop(_OTHER_NAMES, {})
    for name, texts in written.items():
        paragraphs = tuple(_paragraph(text, rules) for text in texts)
        topics[name] = Topic(name, paragraphs, other_names=tuple(other_names.get(name, ())))
    return topics


def word_topics(package: str, rules: Rules) -> Iterator[Topic]:
    """Read a package's words.toml, which explains the words that replies print."""
    written = dict(_load(package, "words.toml"))
    other_names = written.pop(_OTHER_NAMES, {})
    for word, meaning in written.items():
        paragraphs = (_paragraph(meaning, rules),)
        yield Topic(word, paragraphs, chapter=False, other_names=tuple(other_names.get(word, ())))


def _paragraph(text: str, rules: Rules) -> Paragraph:
    if "{" in text:
        house = rules.house
        values = {name: house.shown(name) for name in type(house).model_fields}
        text = text.format_map(dict(rules.rulings) | values)
    return Paragraph(text.removeprefix(_RULING), ruling=text.startswith(_RULING))
