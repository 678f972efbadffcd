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
from rules.sheets import ability_text, kit, syntax
from rules.sheets.interface import Sheets
from rules.sheets.portraits import LONGEST_LINK

MOST_BOXES = 5
_LONGEST_NUMBER = len("999,999,999")
_OCCULT_RANKS = range(1, 7)
_POWER_LEVELS = range(21)
# All that follows an attack's name: its kind, its damage and any more, as in “ ranged 10 cost 5”.
_FIGURES_OF_AN_ATTACK = re.compile(r"(?: (?:ranged|close|mental|physical|stun))? d?\d.*")


@dataclass(frozen=True)
class Option:
    """An option is one choice in a list, and the sheet entries that choosing it applies."""

    label: str
    entries: tuple[str, ...]
    afresh: bool = False  # It replaces the game's own part of the sheet.
    then: "Pick | None" = None  # A question that has to be answered too.
    is_only_a_question: bool = False  # Its own entries only tell it from the other options.


@dataclass(frozen=True)
class Pick:
    """A pick is a list to choose one from."""

    prompt: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Box:
    """A box is one thing to fill in on a form."""

    label: str
    text: str = ""
    kind: Literal["number", "name", "skill", "text"] = "number"
    longest: int = _LONGEST_NUMBER
    among: tuple[str, ...] = ()  # If it is one of these, and not typed.


def name_box(label: str, text: str = "") -> Box:
    """Make a box that takes a name."""
    return Box(label, text, kind="name", longest=names.LONGEST_NAME)


@dataclass(frozen=True)
class Ask:
    """An ask is a short form.

    Each entry has {0}, {1} and so on for the boxes, and is left out if one is empty.
    """

    title: str
    boxes: tuple[Box, ...]
    entries: tuple[str, ...]


@dataclass(frozen=True)
class Page:
    """A page is one step of the builder."""

    title: str
    lines: Sequence[Line] = ()
    picks: Sequence[Pick] = ()  # Up to three.
    asks: Sequence[Ask] = ()  # Up to three.
    advice: str = ""  # It says how to begin, so it is only for a sheet that hasn't been begun.


class ShownSheet:
    """This holds a character's sheet as it is shown, so that a page can repeat some of its lines."""

    def __init__(self, sheets: Sheets[C, R], character: C) -> None:
        self._attacks = sheets.attack_lines(character)
        self._sections: dict[str, Line] = {}
        for line in sheets.own_lines(character):
            self._sections.setdefault(line.label, line)

    def lines(self, *headings: str) -> list[Line]:
        """Give the game's own sections that have these headings, and nothing for one that the sheet lacks."""
        return [self._sections[heading] for heading in headings if heading in self._sections]

    def attacks(self, wanted: Iterable[str]) -> list[Line]:
        """Give the line of each of these attacks."""
        return [self._attacks[name] for name in wanted]


def option(name: str, meaning: str, *entries: str) -> Option:
    """Make an option that is labelled with a name, and with what it means if that is given."""
    label = explained(name, meaning).label if meaning else name
    return Option(label, entries)


def figures(title: str, values: Mapping[str, object], hint: str, keyword: str = "") -> Ask:
    """Make a form with a box for each name and its number. Those past `MOST_BOXES` are left to `changing`."""
    boxes, entries = [], []
    for place, name in enumerate(list(values)[:MOST_BOXES]):
        label = f"{name} ({hint})" if hint else name
        boxes.append(Box(label, str(values[name])))
        placeholder = "{" + str(place) + "}"
        entries.append(f"{keyword}{_literal(name)} {placeholder}")
    return Ask(title, tuple(boxes), tuple(entries))


def _literal(text: str) -> str:
    """Escape any braces, so that they aren't taken for a box's place."""
    return text.replace("{", "{{").replace("}", "}}")


def named_figure(title: str, keyword: str, hint: str, name: str = "") -> Ask:
    """Make a form for one entry that is a keyword, a name and a number."""
    boxes = name_box("Its name", name), Box(hint)
    return Ask(title, boxes, (f"{keyword} {{0}} {{1}}",))


def new_skill(hint: str, statistics: Sequence[str] = ()) -> Ask:
    """Make the form for a new skill. `statistics` are given in a game where a skill is rolled with one."""
    boxes = Box("Its name", kind="skill", longest=names.LONGEST_NAME), Box(hint)
    if not statistics:
        return Ask("New skill", boxes, ("skill {0} {1}",))
    paired = Box("The statistic that it is rolled with", statistics[0], kind="text", among=tuple(statistics))
    return Ask("New skill", (*boxes, paired), ("skill {0} {1}", "skill {0} uses {2}"))


def _level_of(name: str, keyword: str, levels: range) -> Pick:
    options = tuple(Option(str(level), (f"{keyword} {name} {level}",)) for level in levels)
    return Pick(f"What is your level of {name}?", options)


def changing(held: Mapping[str, int], keyword: str, levels: range) -> tuple[Option, ...]:
    """Offer to change the level of each of those that are too many for one form."""
    options = []
    for name, level in list(held.items())[MOST_BOXES:]:
        question = _level_of(name, keyword, levels)
        options.append(Option(f"Change {name} {level}", (name,), then=question, is_only_a_question=True))
    return tuple(options)


def removing(held: Iterable[str], keyword: str = "") -> Pick:
    """Offer to remove each of these from the sheet. Any `keyword` ends in a space."""
    return Pick("Remove…", tuple(Option(f"Remove {name}", (f"remove {keyword}{name}",)) for name in held))


def entries_of(sheet: str) -> tuple[str, ...]:
    """Split one of a game's ready sheets into its entries."""
    return tuple(syntax.pieces(sheet))


def ready_made(sheets: Sheets[C, R], costs: Mapping[str, str] | None = None) -> Pick:
    """Offer each of the game's ready NPCs as a sheet to start from, with its cost if costs are given."""
    options = []
    for name, npc in sheets.rules.published_npcs.items():
        details = [npc.about or "ready-made"]
        if costs:
            details.insert(0, costs[name])
        options.append(Option(explained(name, *details).label, entries_of(npc.sheet), afresh=True))
    return Pick("Start from a ready-made character…", tuple(options))


def start(sheets: Sheets[C, R], lines: Iterable[Line]) -> Page:
    """Make the first page, for a game that has no species to choose."""
    advice = "Take a ready-made character and change what you like, or press Next."
    return Page("Start", list(lines), [ready_made(sheets)], advice=advice)


def ready_attacks(sheets: Sheets[C, R]) -> Pick:
    """Offer the attacks of the ready-made characters. Of any that share a name, only the first is offered."""
    by_name: dict[str, Option] = {}
    for entry in _ready_entries(sheets):
        if entry.startswith("attack "):
            attack = entry.removeprefix("attack ")
            name = _FIGURES_OF_AN_ATTACK.sub("", attack)
            by_name.setdefault(name, Option(attack, (entry,)))
    return Pick("Add an attack…", tuple(by_name.values()))


def _ready_entries(sheets: Sheets[C, R]) -> list[str]:
    """List every entry on the sheets of the game's starters and ready NPCs."""
    entries: list[str] = []
    of_npcs = [npc.sheet for npc in sheets.rules.published_npcs.values()]
    for sheet in (*sheets.rules.starters.values(), *of_npcs):
        entries += entries_of(sheet)
    return entries


def _defined(sheets: Sheets[C, R], kind: str) -> dict[str, str]:
    """Give the stats of each ability of a kind, by name. The table's own definition is the last word."""
    listed = {}
    for gear in (*sheets.rules.bundled, *sheets.rules.gear):
        if gear.kind == kind:
            listed[names.fold(gear.name)] = gear
    return {gear.name: str(ability_text.of(gear)) for gear in listed.values()}


def _adding_a_trait(sheets: Sheets[C, R]) -> Pick:
    """Offer each trait. A drawback is a Curse, which costs nothing, in a game that has them."""
    options = []
    for name, stats in _defined(sheets, "trait").items():
        is_a_curse = "curse" in sheets.trait_kinds and ability_text.read("trait", name, stats, None).is_hostile
        keyword = "curse" if is_a_curse else "trait"
        options.append(option(name, stats, f"{keyword} {name} 1"))
    return Pick("Add a trait…", tuple(options))


def _adding_a_power(sheets: Sheets[C, R], character: C, new_level: int) -> Pick:
    own = character.sheet.traits.get("power", {})
    options = []
    for name, stats in _defined(sheets, "power").items():
        options.append(_power(character, name, stats, level=own.get(name, new_level)))
    options += changing(own, "power", _POWER_LEVELS)
    return Pick("Add a power…", tuple(options))


def _power(character: C, name: str, stats: str, level: int) -> Option:
    """Offer a power. One that needs an Occult Rank that they lack asks for it."""
    chosen = option(name, stats, f"power {name} {level}")
    occult = ability_text.read("power", name, stats, None).occult
    if occult is None or names.exact(occult, character.sheet.traits.get("occult", {})):
        return chosen
    ranks = tuple(Option(f"{occult} {rank}", (f"occult {occult} {rank}",)) for rank in _OCCULT_RANKS)
    return replace(chosen, then=Pick(f"{name} needs a Rank in {occult}. Which do you take?", ranks))


def _pool_line(character: C, name: str, size: int) -> Line:
    """Show the pool that pays for powers, with a warning if it can't pay for one of theirs."""
    costs = [ability_text.of(gear).cost for gear in character.sheet.homebrew if gear.kind == "power"]
    dearest = max(costs, default=0)
    if size < dearest:
        return Line(name, f"{size}, too little for a power that costs {dearest}", mark=Mark.WARNING)
    return Line(name, f"{size}, to pay for powers")


def powers(sheets: Sheets[C, R], character: C, pool: Mapping[str, int], level: int, prices: str = "") -> Page:
    """Make the page of powers and traits. `pool` is any entry that pays for them. `level` is a new power's."""
    traits = character.sheet.traits
    removals: list[Option] = []
    for kind, levels in traits.items():
        removals += removing(levels, f"{kind} ").options
    picks = [_adding_a_power(sheets, character, level), _adding_a_trait(sheets)]
    picks.append(Pick("Remove…", tuple(removals)))

    lines = [Line("", prices)] if prices else []
    lines += kit.trait_lines(character, sheets.trait_kinds)
    lines += kit.definitions(character, ("power", "trait"))
    asks = []
    for name, size in pool.items():
        lines.append(_pool_line(character, name, size))
        asks.append(figures(name, {name: size}, "its size"))
    if own := traits.get("power"):
        asks.append(figures("Levels", own, "0 to 20", keyword="power "))
    return Page("Powers", lines, picks, asks)


def _adding_an_item(sheets: Sheets[C, R], character: C) -> Pick:
    held = character.sheet.items
    options = []
    for name, stats in _defined(sheets, "item").items():
        one_more = held.get(name, 0) + 1
        options.append(option(name, stats, f"item {name} ×{one_more}"))
    return Pick("Add an item…", tuple(options))


def _removing_from_the_kit(character: C) -> Pick:
    sheet = character.sheet
    options = [*removing(sheet.items, "item ").options, *removing(sheet.counters, "counter ").options]
    for note in sheet.notes:
        options.append(Option(f"Remove the note “{note}”", (f"remove note {kit.quoted(note)}",)))
    if character.portrait:
        options.append(Option("Remove the portrait", ("remove portrait",)))
    return Pick("Remove…", tuple(options))


def _note_or_portrait(character: C) -> Ask:
    link = "" if character.portrait.startswith(UPLOADED) else character.portrait
    note_box = Box("A note", kind="text", longest=LONGEST_NOTE)
    link_box = Box("A link to a portrait", link, kind="text", longest=LONGEST_LINK)
    return Ask("Note or portrait", (note_box, link_box), ("note {0}", "portrait {1}"))


def belongings(sheets: Sheets[C, R], character: C) -> Page:
    """Make the page of items, money, notes and the portrait."""
    lines = [Line("", "An item from the list can be used in play. Any other is only carried.")]
    lines += kit.belongings(character, sheets.own_currency)
    lines += kit.definitions(character, ("item",))
    for note in character.sheet.notes:
        lines.append(Line("Note", note, mark=Mark.QUOTED))
    picks = [_adding_an_item(sheets, character), _removing_from_the_kit(character)]
    asks = [
        Ask("Other item", (name_box("Its name"), Box("How many")), ("item {0} ×{1}",)),
        Ask(
            "Money", (name_box("Its name", sheets.rules.rulings.currency), Box("How much")), ("item {0} x{1}",)
        ),
        _note_or_portrait(character),
    ]
    return Page("Kit", lines, picks, asks)


def plain_pages(sheets: Sheets[C, R], character: C) -> list[Page]:
    """Give the pages for a game that has none of its own: its first few numbers, skills, powers and kit."""
    numbers = {name: value for name, value in sheets.own_fields(character).items() if value.isdigit()}
    asks = [figures("Statistics", numbers, ""), new_skill("Its level")]
    return [
        Page("Statistics", sheets.own_lines(character), [ready_made(sheets)], asks),
        powers(sheets, character, {}, level=1),
        belongings(sheets, character),
    ]
