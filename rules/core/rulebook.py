"""The rulebook as data, for looking up in play and for the manual."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from rules.basics import names
from rules.basics.models import load_toml
from rules.core.house import House
from rules.core.model import Homebrew
from rules.sheets import ability_text

_RULING = "Ruling: "  # How a paragraph of ours starts in a rulebook.toml.


@dataclass(frozen=True)
class Paragraph:
    text: str
    ruling: bool = False  # It is ours, and not the source's.


@dataclass(frozen=True)
class Topic:
    name: str
    paragraphs: tuple[Paragraph, ...]
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    chapter: bool = True  # False for a look-up that repeats one row of a chapter's table.
    sheet: str = ""  # A whole sheet to copy.
    for_gms: bool = False  # Looking it up would hint at what is to come.
    brief_columns: int | None = None  # How many to show where there is little room.


_load = cache(load_toml)


def written_topics(package: str, house: House) -> dict[str, Topic]:
    """A system's rulebook.toml, with the table's house rules filled in."""
    values = _values(house)
    return {
        name: Topic(name, tuple(_paragraph(text.format_map(values)) for text in paragraphs))
        for name, paragraphs in _load(package, "rulebook.toml").items()
    }


def word_topics(package: str, house: House) -> Iterator[Topic]:
    """Likewise its words.toml."""
    values = _values(house)
    for word, meaning in _load(package, "words.toml").items():
        yield Topic(word, (_paragraph(meaning.format_map(values)),), chapter=False)


def _values(house: House) -> dict[str, str]:
    return {name: house.shown(name) for name in type(house).model_fields}


def _paragraph(text: str) -> Paragraph:
    return Paragraph(text.removeprefix(_RULING), ruling=text.startswith(_RULING))


def house_topics(house: House) -> Iterator[Topic]:
    kind = type(house)
    rows = tuple((name, house.shown(name), kind.meaning(name)) for name in kind.model_fields)
    yield Topic(
        "House rules", (Paragraph("A GM can set these for each table."),), ("Name", "Value", "Meaning"), rows
    )
    for name, value, meaning in rows:
        setting = f"House rule. At this table: {value}. By default: {kind().shown(name)}."
        yield Topic(name, (Paragraph(meaning), Paragraph(setting)), chapter=False)


def npc_topics(templates: Mapping[str, str], about: Mapping[str, str]) -> Iterator[Topic]:
    if not templates:
        return
    ours = Paragraph("these ready NPCs are of our own writing. The source has none.", ruling=True)
    rows = tuple((name, about.get(name, ""), sheet) for name, sheet in templates.items())
    yield Topic("NPCs", (ours,), ("Name", "Who", "Sheet"), rows, for_gms=True, brief_columns=2)
    for name, who, sheet in rows:
        origin = Paragraph("this ready NPC is of our own writing.", ruling=True)
        yield Topic(name, (Paragraph(f"{who} {sheet}.".strip()), origin), chapter=False, for_gms=True)


def shared_topics(house: House) -> Iterable[Topic]:
    return [*written_topics(__package__, house).values(), *word_topics(__package__, house)]


def ability_topics(bundled: Sequence[Homebrew], own: Sequence[Homebrew]) -> Iterator[Topic]:
    listed = {names.fold(gear.name): gear for gear in (*bundled, *own) if gear.kind in ability_text.KINDS}
    if not listed:
        return
    rows = tuple((gear.name, gear.kind, str(ability_text.of(gear))) for gear in listed.values())
    ours = Paragraph(
        "the ready-made ones are of our own writing. A table's own of the same name takes their place.",
        ruling=True,
    )
    yield Topic("Powers, items and traits", (ours,), ("Name", "Kind", "Stats"), rows)
    for gear, (name, kind, stats) in zip(listed.values(), rows, strict=True):
        origin = (
            Paragraph(f"This table's own {kind}.")
            if gear in own
            else Paragraph(f"this {kind} is of our own writing.", ruling=True)
        )
        yield Topic(name, (Paragraph(stats), origin), chapter=False)


def sheet_topic(guide: Mapping[str, str], example: str) -> Topic:
    opening = Paragraph(
        "A sheet is a list of entries, with commas or new lines between them. Any that is left out is as usual."
    )
    return Topic("Sheet", (opening,), ("Entry", "Meaning"), tuple(guide.items()), chapter=False, sheet=example)
