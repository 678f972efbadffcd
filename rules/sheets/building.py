"""Making a character step by step, with no syntax. Each choice stands for sheet entries."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.basics import names
from rules.basics.choices import explained
from rules.core.game_file import R
from rules.core.model import LONGEST_NOTE, UPLOADED, C
from rules.core.steps import Line, Mark
from rules.sheets import ability_text, kit
from rules.sheets.interface import Sheets

MOST_BOXES = 5
_LONGEST_NUMBER = 10
_OCCULT_RANKS = range(1, 7)


@dataclass(frozen=True)
class Option:
    label: str
    entries: tuple[str, ...]
    afresh: bool = False  # It replaces the game's own part of the sheet.
    then: "Pick | None" = None  # A question that has to be answered too.
    is_only_a_question: bool = False  # Its own entries only tell it from the other options.


@dataclass(frozen=True)
class Pick:
    """A list to choose one from."""

    prompt: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Box:
    label: str
    text: str = ""
    kind: Literal["number", "name", "skill", "text"] = "number"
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
class Page:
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


def new_skill(hint: str, statistics: Sequence[str] = ()) -> Ask:
    """`statistics` are given in a game where a skill is rolled with one of them."""
    boxes = Box("Its name", "", "skill", names.LONGEST_NAME), Box(hint)
    if not statistics:
        return Ask("New skill", boxes, ("skill {0} {1}",))
    paired = Box("The statistic that it is rolled with", statistics[0], "text", among=tuple(statistics))
    return Ask("New skill", (*boxes, paired), ("skill {0} {1}", "skill {0} uses {2}"))


def _level_of(name: str, keyword: str, levels: range) -> Pick:
    options = tuple(Option(str(level), (f"{keyword} {name} {level}",)) for level in levels)
    return Pick(f"What is your level of {name}?", options)


def changing(held: Mapping[str, int], keyword: str, levels: range) -> tuple[Option, ...]:
    """An option for each of those that are too many for one form."""
    return tuple(
        Option(
            f"Change {name} {level}", (name,), then=_level_of(name, keyword, levels), is_only_a_question=True
        )
        for name, level in list(held.items())[MOST_BOXES:]
    )


def removing(held: Iterable[str], keyword: str = "") -> Pick:
    return Pick("Remove…", tuple(Option(f"Remove {name}", (f"remove {keyword}{name}",)) for name in held))


def ready_made(sheets: Sheets[C, R], costs: Mapping[str, str] | None = None) -> Pick:
    options = []
    for name, sheet in sheets.rules.templates.items():
        details = [*([costs[name]] if costs else []), sheets.rules.npcs[name].about or "ready-made"]
        options.append(Option(explained(name, *details).label, tuple(sheet.split(", ")), afresh=True))
    return Pick("Start from a ready-made character…", tuple(options))


def start(sheets: Sheets[C, R], lines: Iterable[Line]) -> Page:
    """The first step, for a game that has no species to choose."""
    advice = Line("", "Take a ready-made character and change what you like, or press Next.")
    return Page("Start", [advice, *lines], [ready_made(sheets)])


def ready_attacks(sheets: Sheets[C, R]) -> Pick:
    """Those of the ready-made characters, and the first of any that share a name."""
    entries = (
        entry
        for sheet in (*sheets.rules.starters.values(), *sheets.rules.templates.values())
        for entry in sheet.split(", ")
    )
    attacks: dict[str, str] = {}
    for entry in entries:
        if entry.startswith("attack "):
            attacks.setdefault(re.sub(r" \w+ \d.*", "", entry), entry)
    return Pick(
        "Add an attack…", tuple(Option(entry.removeprefix("attack "), (entry,)) for entry in attacks.values())
    )


def _defined(sheets: Sheets[C, R], kind: str) -> dict[str, str]:
    listed = {
        names.fold(gear.name): gear for gear in (*sheets.rules.bundled, *sheets.rules.gear) if gear.kind == kind
    }
    return {gear.name: str(ability_text.of(gear)) for gear in listed.values()}


def _held(character: C, kinds: Sequence[str]) -> list[Line]:
    return [
        Line(gear.name, str(ability_text.of(gear))) for gear in character.sheet.homebrew if gear.kind in kinds
    ]


def _trait(sheets: Sheets[C, R], name: str, stats: str) -> Option:
    """A drawback is a Curse, which costs nothing, in a game that has them."""
    is_a_curse = "curse" in sheets.trait_kinds and ability_text.read("trait", name, stats, None).is_hostile
    return option(name, stats, f"{'curse' if is_a_curse else 'trait'} {name} 1")


def _power(sheets: Sheets[C, R], character: C, name: str, level: int) -> Option:
    """One that needs an Occult Rank that they lack asks for it."""
    stats, traits = _defined(sheets, "power")[name], character.sheet.traits
    chosen = option(name, stats, f"power {name} {traits.get('power', {}).get(name, level)}")
    occult = ability_text.read("power", name, stats, None).occult
    if occult is None or names.exact(occult, traits.get("occult", {})):
        return chosen
    ranks = tuple(Option(f"{occult} {rank}", (f"occult {occult} {rank}",)) for rank in _OCCULT_RANKS)
    return replace(chosen, then=Pick(f"{name} needs a Rank in {occult}. Which do you take?", ranks))


def powers(sheets: Sheets[C, R], character: C, pool: Mapping[str, int], level: int, prices: str = "") -> Page:
    """`pool` is the entry that pays for them, if the sheet has one, and `level` is a new power's."""
    traits = character.sheet.traits
    own = traits.get("power", {})
    picks = [
        Pick(
            "Add a power…",
            (
                *(_power(sheets, character, name, level) for name in _defined(sheets, "power")),
                *changing(own, "power", range(21)),
            ),
        ),
        Pick(
            "Add a trait…",
            tuple(_trait(sheets, name, stats) for name, stats in _defined(sheets, "trait").items()),
        ),
        removing(name for levels in traits.values() for name in levels),
    ]
    lines = [Line("", prices)] if prices else []
    lines += [*kit.trait_lines(character, sheets.trait_kinds), *_held(character, ("power", "trait"))]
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
    return Page("Powers", lines, picks, asks)


def _removing_from_the_kit(character: C) -> Pick:
    sheet = character.sheet
    options = [*removing(sheet.items, "item ").options, *removing(sheet.counters, "counter ").options]
    options += [
        Option(f"Remove the note “{note}”", (f"remove note {kit.quoted(note)}",)) for note in sheet.notes
    ]
    if character.portrait:
        options.append(Option("Remove the portrait", ("remove portrait",)))
    return Pick("Remove…", tuple(options))


def belongings(sheets: Sheets[C, R], character: C, money: str = "Money") -> Page:
    items = character.sheet.items
    adding = (
        option(name, stats, f"item {name} ×{items.get(name, 0) + 1}")
        for name, stats in _defined(sheets, "item").items()
    )
    boxes = (
        Box("A note", "", "text", LONGEST_NOTE),
        Box(
            "A link to a portrait",
            "" if character.portrait.startswith(UPLOADED) else character.portrait,
            "text",
            500,
        ),
    )
    return Page(
        "Kit",
        [
            Line("", "An item from the list can be used in play. Any other is only carried."),
            *kit.belongings(character),
            *_held(character, ("item",)),
            *(Line("Note", note, mark=Mark.QUOTED) for note in character.sheet.notes),
        ],
        [Pick("Add an item…", tuple(adding)), _removing_from_the_kit(character)],
        [
            Ask("Other item", (name_box("Its name"), Box("How many")), ("item {0} ×{1}",)),
            Ask("Money", (name_box("Its name", money), Box("How much")), ("item {0} x{1}",)),
            Ask("Note or portrait", boxes, ("note {0}", "portrait {1}")),
        ],
    )


def plain_pages(sheets: Sheets[C, R], character: C) -> list[Page]:
    """Give the pages for a game that has none of its own: its first few numbers, skills, powers and kit."""
    numbers = {name: value for name, value in sheets.own_fields(character).items() if value.isdigit()}
    asks = [figures("Statistics", numbers, ""), new_skill("Its level")]
    return [
        Page("Statistics", sheets.own_lines(character), [ready_made(sheets)], asks),
        powers(sheets, character, {}, level=1),
        belongings(sheets, character),
    ]
