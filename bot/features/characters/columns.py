"""What each column of a spreadsheet is for."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from rules import Refusal
from rules.basics import names, parsing
from rules.game.game import Game
from rules.sheets import kit, pasted
from rules.sheets.listed_attacks import ListedWeapons
from rules.sheets.reading import Fault
from rules.sheets.syntax import SheetEntry

_NAMES = {"name", "character", "charactername", "charname"}
_PLAYERS = {"player", "playername", "playedby", "owner", "user", "discord"}
NUMBER = re.compile(r"[+-]?\d{1,12}(?:[.,]\d{1,12})?(?:[eE][+-]?\d{1,2})?")
_NUMBER_IN_A_HEADING = re.compile(r" ?#?\d+$")  # As in Weapon 1 and Weapon 2.
THOUSANDS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,]0+)?"
)
_MAXIMUM = re.compile(r"max(?:imum)?[ .]?(?P<before>.+)|(?P<after>.+?)[ .(]*max(?:imum)?\)?", re.IGNORECASE)
_CURRENT = re.compile(r"^(?:current|cur\b\.?) ?|[ .(]*current\)?$", re.IGNORECASE)
_FOR_THE_GMS = re.compile(r"(?<![a-z])(?:gms?|[gd]m.?s?.?(?:notes?|only))(?![a-z])", re.IGNORECASE)
_PICTURES = {"avatar", "avatarurl", "portrait", "picture", "image", "token"}
IS_AN_NPC = {"pc": False, "player": False, "companion": False, "npc": True, "minion": True, "gm": True}


class Kind(Enum):
    """What a column's cells hold."""

    NAME = auto()
    NPC = auto()
    PLAYER = auto()
    SHEET = auto()
    KEYWORD = auto()  # Its cells are lists, and its heading goes before each of their parts.
    FIGURE = auto()
    NOTES = auto()
    OFFSTAGE = auto()
    SKILL = auto()
    COUNTER = auto()
    TEXT = auto()  # Notes, each labelled with the heading.
    TYPE = auto()  # Whether they are a player's character or an NPC, in those words.
    PORTRAIT = auto()
    ALIAS = auto()  # RPG Sage's, which goes before “::” in a post.
    PRIVATE = auto()
    LEFT = auto()  # Of something whose maximum is in another column.
    MOST = auto()  # That maximum.
    GM_NOTE = auto()
    UNUSED = auto()


_KINDS_BY_WORD = {"npc": Kind.NPC, "sheet": Kind.SHEET, "note": Kind.NOTES, "notes": Kind.NOTES}
# How the reply says that columns were read, where that might be a surprise.
_READ_AS = {
    Kind.SKILL: "skills",
    Kind.COUNTER: "counters",
    Kind.TEXT: "notes",
    Kind.ALIAS: "prefixes",
    Kind.GM_NOTE: "notes that only GMs see",
}
# Other bots' rosters: the headings by which each is known, and its columns that need more than ours do.
_OTHER_BOTS = [
    ({"type", "name", "alias", "token"}, {"alias": Kind.ALIAS, "color": Kind.UNUSED}),  # RPG Sage
    ({"user", "charname"}, {"isprivate": Kind.PRIVATE, "channel": Kind.UNUSED, "dice": Kind.TEXT}),  # Dicelette
]


@dataclass(frozen=True)
class Column:
    """A spreadsheet's column, numbered from 1, and how its cells are to be read."""

    number: int
    heading: str
    kind: Kind
    other: int | None = None  # For what is left and its maximum, the place in a row of the other one.

    @property
    def word(self) -> str:
        """Give the heading without any number at its end."""
        return _unnumbered(self.heading)


def _unnumbered(heading: str) -> str:
    return _NUMBER_IN_A_HEADING.sub("", heading)


def is_the_name(heading: str) -> bool:
    """Say whether a heading is one that the column of characters' names may have."""
    return names.fold(heading.replace("_", " ")) in _NAMES


def is_empty(cell: str) -> bool:
    """Say whether a cell holds nothing, or only a dash or “n/a”."""
    return names.fold(cell) in {"", "-", "n/a"}


def understood(game: Game, headings: list[str], rows: list[list[str]]) -> list[Column]:
    """Work out what each column is for, by its heading or else by its cells."""
    folded = [names.fold(heading) for heading in headings]
    of_its_bot = next((kinds for known_by, kinds in _OTHER_BOTS if known_by <= set(folded)), {})
    name_at = min(
        (place for place, heading in enumerate(headings) if is_the_name(heading)),
        key=lambda place: folded[place] == "charname",
    )
    paired = _left_and_most(game, headings)
    found = []
    for place, heading in enumerate(headings):
        cells = [parsing.plain(row[place]) for row in rows if not is_empty(row[place])]
        kind = Kind.NAME if place == name_at else of_its_bot.get(folded[place]) or _by_both(heading, cells)
        if kind is None and place in paired:
            found.append(paired[place])
        else:
            found.append(
                Column(place + 1, heading, kind or _by_heading(game, heading) or _by_cells(game, cells))
            )
    return found


def _left_and_most(game: Game, headings: list[str]) -> dict[int, Column]:
    """Find such columns as “hp” and “maxhp”, by their places. A pool's maximum can also stand alone."""
    plain = [_CURRENT.sub("", heading) for heading in headings]
    found = {}
    for place, heading in enumerate(headings):
        of_a_maximum = _MAXIMUM.fullmatch(heading)
        name = (of_a_maximum["before"] or of_a_maximum["after"]) if of_a_maximum else ""
        left_at = next(
            (at for at, other in enumerate(plain) if name and names.fold(other) == names.fold(name)), None
        )
        if left_at is not None:
            found[left_at] = Column(left_at + 1, plain[left_at], Kind.LEFT, other=place)
        if left_at is not None or (name and pool_of(game, name)):
            found[place] = Column(place + 1, name, Kind.MOST, other=left_at)
    return found


def pool_of(game: Game, heading: str) -> str | None:
    """Give the game's pool that a heading names, if it names one."""
    return names.exact(heading, game.harm.pools, game.rules.aliases_of(game.harm.pools))


def _by_both(heading: str, cells: list[str]) -> Kind | None:
    """Give the kind of a column whose heading could mean several things, if its cells settle that."""
    folded_heading = names.fold(heading)
    if folded_heading in _PICTURES and all(cell.startswith(("https://", "http://")) for cell in cells):
        return Kind.PORTRAIT
    if "secret" in folded_heading or _FOR_THE_GMS.search(heading):
        return Kind.GM_NOTE
    if folded_heading == "type" and all(names.fold(cell) in IS_AN_NPC for cell in cells):
        return Kind.TYPE
    return None


def _by_heading(game: Game, heading: str) -> Kind | None:
    """Give the kind of column that a heading makes, or None if only the cells can tell."""
    folded = names.fold(heading)
    if folded in _PLAYERS:
        return Kind.PLAYER
    if folded in {"offstage", "off-stage"}:
        return Kind.OFFSTAGE
    if folded in kit.COUNTERS or game.sheets.is_the_currency(heading):
        return Kind.COUNTER
    word = _unnumbered(heading)
    if kind := _KINDS_BY_WORD.get(names.fold(word)):
        return kind
    nobody = game.sheets.blank("Nobody")
    if not heading:  # It may be empty throughout. Any cell that isn't is refused when it is read.
        return Kind.FIGURE
    if names.exact(heading, game.sheets.known_names(nobody)):
        return Kind.FIGURE
    if names.fold(word) in pasted.HEADINGS:
        return Kind.SHEET
    # Try it as the start of an entry: before a figure, as in “Wyrd 1”, and before a name, as in “weapon x”.
    if not game.sheets.knows(nobody, SheetEntry(f"{heading} 1")):
        return None
    is_a_keyword = " " not in word and game.sheets.knows(nobody, SheetEntry(f"{word} x"))
    return Kind.KEYWORD if is_a_keyword else Kind.FIGURE


def _by_cells(game: Game, cells: list[str]) -> Kind:
    """Words and measures are notes. Whole numbers are a skill, unless one is too large for that."""
    if not cells:
        return Kind.FIGURE
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell) or THOUSANDS.fullmatch(cell)]
    if 2 * len(numbers) < len(cells) or any(whole(cell) is None for cell in numbers):
        return Kind.TEXT
    for cell in numbers:
        number = whole(cell)
        if number is not None and _is_too_large_for_a_skill(game, number):
            return Kind.COUNTER
    return Kind.SKILL


def _is_too_large_for_a_skill(game: Game, number: int) -> bool:
    """Say whether even half of it is too much for a skill. A little over is more likely a slip."""
    with suppress(Refusal):
        game.create("Nobody", f"skill Any {number // 2}")
        return False
    return number > 0


def whole(cell: str) -> int | None:
    """Give the whole number that a cell of figures holds, or None if it has a fraction."""
    if found := THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", found["whole"]))
    number = Decimal(cell.replace(",", "."))
    if number != number.to_integral_value():
        return None
    return int(number)


def notes(game: Game, columns: list[Column]) -> list[str]:
    """Tell how the columns were read, for those where that might be a surprise."""
    headings_read_as = defaultdict(list)
    for column in columns:
        if column.kind in _READ_AS:
            read_as = "money" if game.is_money(column.heading) else _READ_AS[column.kind]
            headings_read_as[read_as].append(column.heading)
    told = []
    for read_as, headings in headings_read_as.items():
        told.append(f"Read as {read_as}: {names.listing(headings)}.")
    if unused := [column.heading for column in columns if column.kind is Kind.UNUSED]:
        told.append(f"Left out: {names.listing(unused)}.")
    return told


def advice(game: Game, columns: list[Column], at_fault: set[Column]) -> list[Fault]:
    """Give advice if a column of weapons is at fault, in a game that takes an attack whole."""
    weapons = [column for column in columns if _holds_weapons(column)]
    if at_fault.isdisjoint(weapons) or not isinstance(game.equipment, ListedWeapons):
        return []
    text = f"Give each attack whole under {weapons[0].heading}, as in “{game.equipment.attack_example}”"
    damage = [column.heading for column in columns if _holds_damage(column)]
    if damage:
        text += f", and delete {names.listing(damage)} if it is the weapon's"
    return [Fault(f"{text}. To keep only the weapons' names, call their column Items.")]


def _holds_weapons(column: Column) -> bool:
    return column.kind is Kind.KEYWORD and SheetEntry(column.word).after("attacks?", "weapons?") == ""


def _holds_damage(column: Column) -> bool:
    return column.kind is not Kind.SHEET and heading_starts_with(column, "damage", "dmg")


def heading_starts_with(column: Column, *keywords: str) -> bool:
    return SheetEntry(column.heading).after(*keywords) is not None
