"""Making a character step by step, with no syntax. Each choice stands for sheet entries."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rules.core import names
from rules.core.choices import explained
from rules.core.model import LONGEST_NOTE
from rules.core.results import C, Line, Mark
from rules.sheets import ability_text, kit

if TYPE_CHECKING:
    from rules.sheets.interface import Sheets

MOST_BOXES = 5
_LONGEST_NUMBER = 10


@dataclass(frozen=True)
class Option:
    label: str
    entries: tuple[str, ...]
    afresh: bool = False  # It replaces the game's own part of the sheet.


@dataclass(frozen=True)
class Pick:
    """A list to choose one from."""

    prompt: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Box:
    label: str
    text: str = ""
    kind: Literal["number", "name", "text"] = "number"
    longest: int = _LONGEST_NUMBER
    among: tuple[str, ...] = ()  # If it is one of these, and not typed.


def name_box(label: str, text: str = "") -> Box:
    return Box(label, text, "name", names.LONGEST_NAME)


@dataclass(frozen=True)
class Ask:
    """A short form. Each entry has {0}, {1} and so on for the boxes, and is left out if one is empty."""

    title: str
    boxes: tuple[Box, ...]
    entries: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    title: str
    lines: Sequence[Line] = ()
    picks: Sequence[Pick] = ()  # Up to three.
    asks: Sequence[Ask] = ()  # Up to three.


def option(name: str, meaning: str, *entries: str) -> Option:
    return Option(explained(name, meaning).label if meaning else name, entries)


def figures(title: str, values: Mapping[str, object], hint: str, keyword: str = "") -> Ask:
    """A box for each of some entries that are a name and a number."""
    shown = list(values.items())[:MOST_BOXES]
    boxes = tuple(Box(f"{name} ({hint})" if hint else name, str(value)) for name, value in shown)
    entries = (f"{keyword}{_literal(name)} {{{place}}}" for place, (name, _) in enumerate(shown))
    return Ask(title, boxes, tuple(entries))


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def named_figure(title: str, keyword: str, hint: str, name: str = "") -> Ask:
    boxes = name_box("Its name", name), Box(hint)
    return Ask(title, boxes, (f"{keyword} {{0}} {{1}}",))


def removing(held: Iterable[str], keyword: str = "") -> Pick:
    return Pick("Remove…", tuple(Option(f"Remove {name}", (f"remove {keyword}{name}",)) for name in held))


def ready_made(game: "Sheets[C]", costs: Mapping[str, str] | None = None) -> Pick:
    options = []
    for name, sheet in game.templates.items():
        details = [*([costs[name]] if costs else []), game.about_templates.get(name, "ready-made")]
        options.append(Option(explained(name, *details).label, tuple(sheet.split(", ")), afresh=True))
    return Pick("Start from a ready-made character…", tuple(options))


def start(game: "Sheets[C]", lines: Iterable[Line]) -> Step:
    """The first step, for a game that has no species to choose."""
    advice = Line("", "Take a ready-made character and change what you like, or press Next.")
    return Step("Start", [advice, *lines], [ready_made(game)])


def ready_attacks(game: "Sheets[C]") -> Pick:
    """Those of the ready-made characters, and the first of any that share a name."""
    entries = (
        entry for sheet in (*game.starters.values(), *game.templates.values()) for entry in sheet.split(", ")
    )
    attacks: dict[str, str] = {}
    for entry in entries:
        if entry.startswith("attack "):
            attacks.setdefault(re.sub(r" \w+ \d.*", "", entry), entry)
    return Pick(
        "Add an attack…", tuple(Option(entry.removeprefix("attack "), (entry,)) for entry in attacks.values())
    )


def _defined(game: "Sheets[C]", kind: str) -> dict[str, str]:
    listed = {names.fold(gear.name): gear for gear in (*game.bundled, *game.gear) if gear.kind == kind}
    return {gear.name: str(ability_text.of(gear)) for gear in listed.values()}


def _held(character: C, kinds: Sequence[str]) -> list[Line]:
    return [
        Line(gear.name, str(ability_text.of(gear))) for gear in character.sheet.homebrew if gear.kind in kinds
    ]


def _trait(game: "Sheets[C]", name: str, stats: str) -> Option:
    """A drawback is a Curse, which costs nothing, in a game that has them."""
    is_a_curse = "curse" in game.trait_kinds and ability_text.read("trait", name, stats, None).is_hostile
    return option(name, stats, f"{'curse' if is_a_curse else 'trait'} {name} 1")


def powers(game: "Sheets[C]", character: C, pool: Mapping[str, int], level: int, prices: str = "") -> Step:
    """`pool` is the entry that pays for them, if the sheet has one, and `level` is a new power's."""
    traits = character.sheet.traits
    own = traits.get("power", {})
    picks = [
        Pick(
            "Add a power…",
            tuple(
                option(name, stats, f"power {name} {own.get(name, level)}")
                for name, stats in _defined(game, "power").items()
            ),
        ),
        Pick(
            "Add a trait…", tuple(_trait(game, name, stats) for name, stats in _defined(game, "trait").items())
        ),
        removing(name for levels in traits.values() for name in levels),
    ]
    lines = [Line("", prices)] if prices else []
    lines += [*kit.trait_lines(character, game.trait_kinds), *_held(character, ("power", "trait"))]
    costs = [ability_text.of(gear).cost for gear in character.sheet.homebrew if gear.kind == "power"]
    for name, size in pool.items():
        if size < max(costs, default=0):
            lines.append(
                Line(name, f"{size}, too little for a power that costs {max(costs)}", mark=Mark.WARNING)
            )
        else:
            lines.append(Line(name, f"{size}, to pay for powers"))
    asks = [figures(name, {name: size}, "its size") for name, size in pool.items()]
    if own:
        asks.append(figures("Levels", own, "0 to 20", keyword="power "))
    return Step("Powers", lines, picks, asks)


def belongings(game: "Sheets[C]", character: C, money: str = "Money") -> Step:
    items = character.sheet.items
    adding = (
        option(name, stats, f"item {name} {items.get(name, 0) + 1}")
        for name, stats in _defined(game, "item").items()
    )
    boxes = (
        Box("A note", "", "text", LONGEST_NOTE),
        Box("A link to a portrait", character.portrait, "text", 500),
    )
    return Step(
        "Kit",
        [
            Line("", "An item from the list can be used in play. Any other is only carried."),
            *kit.belongings(character),
            *_held(character, ("item",)),
            *(Line("Note", note) for note in character.sheet.notes),
        ],
        [Pick("Add an item…", tuple(adding)), removing([*items, *character.sheet.counters])],
        [
            named_figure("Other item", "item", "How many"),
            named_figure("Money", "counter", "How much", money),
            Ask("Note or portrait", boxes, ("note {0}", "portrait {1}")),
        ],
    )
