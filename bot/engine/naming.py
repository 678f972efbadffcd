"""Reading a list of names, in which one word can stand for a whole group."""

import glob
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from bot.engine import knowledge, lookup, which_fight
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat
from rules import Refusal
from rules.basics import names
from rules.basics.models import label
from rules.core.ground import Position

MOST_PIECES = 6  # Of a name, between its commas.
_SPAN = re.compile(r"(?P<stem>.*\D)(?P<first>[0-9]{1,4}) ?[-–—] ?(?P<last>[0-9]{1,4})")  # Such as Pirate 1–8.
_PLACED = re.compile(r"(?P<group>.+?) ?\((?P<where>offstage|on stage)\)", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]{1,4}(?: ?[-–—] ?[0-9]{1,4})?")
_NUMBERED = re.compile(rf"(?P<stem>.+?){_NUMBERS.pattern}")

SeatTest = Callable[[AnySeat], object]

GROUPS: dict[str, SeatTest] = {
    "players": lambda seat: seat.owner is not None,
    "npcs": lambda seat: seat.owner is None,
    "everyone": lambda seat: True,
    "offstage": lambda seat: seat.offstage,
}
_OTHER_NAMES_OF_SIDES = {
    **dict.fromkeys(["players", "playersside", "player", "pcs", "allies", "ally", "friends"], PARTY),
    **dict.fromkeys(["npcs", "npc", "gm", "gmsside", "enemies", "enemy", "foe"], FOES),
}


def sides(context: Context) -> list[str]:
    """List the two usual sides, and then any other that someone whom the caller can name is on."""
    in_use = [seat.side for seat in lookup.cast(context)]
    return list(dict.fromkeys([PARTY, FOES, *in_use]))


def read_side(context: Context, text: str) -> str:
    """Give the side that the text names, or else a new one. Refuse a name that stands for a group."""
    if known := names.exact(text, sides(context)):
        return known
    if usual := _OTHER_NAMES_OF_SIDES.get(names.fold(text)):
        return usual
    if "*" in text or names.exact(text, GROUPS):
        raise Refusal(f"“{text[:60]}” stands for a group already. Give the side another name.")
    return label(text)


def group(context: Context, text: str) -> SeatTest | None:
    """Give the test of who is in the group that the text names, or None if it names no group.

    A character's own name comes first, and “all” gets round it.
    """
    if lookup.named(context, text):
        return None
    if placed := _PLACED.fullmatch(text.strip()):
        return _placed_group(context, placed["group"], offstage=placed["where"].lower() == "offstage")
    if is_in_group := _group_or_side(context, text):
        return is_in_group
    if span := _SPAN.fullmatch(text.strip()):
        return _in_span(span["stem"], int(span["first"]), int(span["last"]))
    if "*" in names.fold(text):
        return _matching(text)
    return None


def _group_or_side(context: Context, text: str) -> SeatTest | None:
    """Give the test for one of GROUPS, a side or a place, whether or not “all” comes before its name."""
    without_all = re.sub(r"(?i)^all\s+", "", text)
    for word in (text, without_all):
        if known := names.exact(word, GROUPS):
            return GROUPS[known]
        if side := names.exact(word, sides(context)):
            return _on_side(side)
    return _at_a_place(context, text) or _at_a_place(context, without_all)


def place_on_the_ground(context: Context, text: str) -> Position | None:
    """Give the place that the text names, on the ground of the fight that is meant here, if there is one."""
    fight = which_fight.meant(context) if context.table.fights else None
    if fight is None or fight.ground is None or not knowledge.can_see(context, fight.channel):
        return None
    by_name = {landmark.name: landmark.spot for landmark in fight.ground.landmarks}
    name = names.exact(text, by_name)
    return Position(by_name[name], fight.ground.landmarks, fight.id) if name else None


def _at_a_place(context: Context, text: str) -> SeatTest | None:
    place = place_on_the_ground(context, text)
    if place is None:
        return None
    return lambda seat: seat.character.position == place


def _placed_group(context: Context, text: str, *, offstage: bool) -> SeatTest | None:
    """Narrow a group to its members who are offstage, or to those who aren't."""
    is_in_group = group(context, text)
    if is_in_group is None:
        return None
    return lambda seat: seat.offstage == offstage and is_in_group(seat)


def _in_span(stem: str, first: int, last: int) -> SeatTest:
    lowest, highest = sorted([first, last])
    wanted = {names.fold(f"{stem}{number}") for number in range(lowest, highest + 1)}
    return lambda seat: names.fold(seat.character.name) in wanted


def _matching(text: str) -> SeatTest:
    """Give the test for a name in which a star stands for anything, and nothing else is special."""
    between_stars = names.fold(text).split("*")
    pattern = "*".join(glob.escape(part) for part in between_stars)
    return lambda seat: fnmatchcase(names.fold(seat.character.name), pattern)


def _on_side(side: str) -> SeatTest:
    return lambda seat: seat.side == side


def split(context: Context, text: str) -> list[str]:
    """Give the names in a list. They are separated by commas, though a name may itself have commas in it."""
    pieces = re.split("(?<=[,;])", text)  # Each keeps its comma.
    found: list[str] = []
    while pieces:
        count = _pieces_in_first_name(context, pieces)
        taken, pieces = pieces[:count], pieces[count:]
        seat = _named_by(context, taken)
        typed = "".join(taken).rstrip(",; ").strip()
        numbered = _with_stem(typed, found)
        if seat and numbered != typed and lookup.named(context, numbered):
            name = seat.character.name
            raise Refusal(f"“{typed}” could be {name} or {numbered}. Put it first, or write {numbered}.")
        if seat:
            found.append(_as_typed(context, taken))
        elif typed:
            found.append(numbered)
    return found or [text]


def _pieces_in_first_name(context: Context, pieces: list[str]) -> int:
    """Give the most pieces from the start that make someone's whole name, or else 1."""
    most = min(len(pieces), MOST_PIECES)
    for count in range(most, 1, -1):
        if _belong_together(context, pieces[:count]):
            return count
    return 1


def _as_typed(context: Context, pieces: list[str]) -> str:
    """Give a name without the comma that parts it from the next, unless the comma is a part of it."""
    text = "".join(pieces)
    if lookup.named(context, text):
        return text.strip()
    return text[:-1].strip()


def _with_stem(name: str, earlier: list[str]) -> str:
    """Put the last name's stem before bare numbers. In “Pirate 1, 3–5”, the later ones are pirates' too."""
    if not earlier or not _NUMBERS.fullmatch(name):
        return name
    if numbered := _NUMBERED.fullmatch(earlier[-1]):
        return numbered["stem"] + name
    return name


def _belong_together(context: Context, pieces: list[str]) -> bool:
    """Say whether the pieces make someone's name, or a span that starts with someone's."""
    if _named_by(context, pieces):
        return True
    span = _SPAN.fullmatch("".join(pieces).rstrip(",; "))
    if span is None:
        return False
    return lookup.named(context, span["stem"] + span["first"]) is not None


def _named_by(context: Context, pieces: list[str]) -> AnySeat | None:
    """Give someone whose name the pieces make, with or without their last comma."""
    text = "".join(pieces)
    if seat := lookup.named(context, text):
        return seat
    if text.endswith((",", ";")):
        return lookup.named(context, text[:-1])
    return None


def is_several(context: Context, text: str) -> bool:
    """Say whether the text is a list or a group, and not one name."""
    first, *more = split(context, text)
    return bool(more or group(context, first))


def has_only_groups(context: Context, text: str) -> bool:
    """Say whether a list names nobody by their own name."""
    return all(group(context, name) for name in split(context, text))


def narrowed_to_the_fight(context: Context, text: str, seats: list[AnySeat]) -> list[AnySeat]:
    """Of those whom only groups gave, give the ones who are in the fight, if any are."""
    if len(seats) <= 1:
        return seats
    fight = which_fight.meant(context)
    if fight is None:
        return seats
    if not has_only_groups(context, text):
        return seats
    fighting = [seat for seat in seats if seat.id in fight.order.combatants]
    return fighting or seats
