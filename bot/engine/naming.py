"""Reading a list of names, in which one word can stand for a whole group."""

import glob
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from bot.engine import lookup, which_fight
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat
from rules import Refusal
from rules.basics import names
from rules.basics.models import label

MOST_PIECES = 6  # Of a name, between its commas.
_SPAN = re.compile(r"(.*\D)([0-9]{1,4}) ?[-–—] ?([0-9]{1,4})")  # Such as Pirate 1–8.
_PLACED = re.compile(r"(.+?) ?\((offstage|on stage)\)", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]{1,4}(?: ?[-–—] ?[0-9]{1,4})?")

Test = Callable[[AnySeat], object]

GROUPS: dict[str, Test] = {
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
    return list(dict.fromkeys([PARTY, FOES, *(seat.side for seat in lookup.cast(context))]))


def read_side(context: Context, text: str) -> str:
    """A side that is at the table, or else a new one."""
    if known := names.exact(text, sides(context)) or _OTHER_NAMES_OF_SIDES.get(names.fold(text)):
        return known
    if "*" in text or names.exact(text, GROUPS):
        raise Refusal(f"“{text[:60]}” stands for a group already. Give the side another name.")
    return label(text)


def group(context: Context, text: str) -> Test | None:
    """Who is in the group that the text names. A character's own name comes first, and “all” gets round it."""
    if lookup.named(context, text):
        return None
    if placed := _PLACED.fullmatch(text.strip()):
        is_in_group, offstage = group(context, placed[1]), placed[2].lower() == "offstage"
        return (lambda seat: seat.offstage == offstage and is_in_group(seat)) if is_in_group else None
    for word in (text, re.sub(r"(?i)^all\s+", "", text)):
        if known := names.exact(word, GROUPS):
            return GROUPS[known]
        if side := names.exact(word, sides(context)):
            return _on_side(side)
    if span := _SPAN.fullmatch(text.strip()):
        first, last = sorted([int(span[2]), int(span[3])])
        wanted = {names.fold(f"{span[1]}{number}") for number in range(first, last + 1)}
        return lambda seat: names.fold(seat.character.name) in wanted
    if "*" in names.fold(text):
        pattern = "*".join(map(glob.escape, names.fold(text).split("*")))
        return lambda seat: fnmatchcase(names.fold(seat.character.name), pattern)
    return None


def _on_side(side: str) -> Test:
    return lambda seat: seat.side == side


def split(context: Context, text: str) -> list[str]:
    """Names are separated by commas, though a name may itself have commas in it."""
    pieces = re.split("(?<=[,;])", text)
    found: list[str] = []
    while pieces:
        # The most pieces that make someone's whole name, or else one.
        longest_first = range(min(len(pieces), MOST_PIECES), 1, -1)
        count = next((n for n in longest_first if _belong_together(context, pieces[:n])), 1)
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


def _as_typed(context: Context, pieces: list[str]) -> str:
    """A name without the comma that parts it from the next, unless the comma is a part of it."""
    text = "".join(pieces)
    return (text if lookup.named(context, text) else text[:-1]).strip()


def _with_stem(name: str, earlier: list[str]) -> str:
    """In “Pirate 1, 3–5”, the later numbers are pirates' too."""
    if (
        earlier
        and _NUMBERS.fullmatch(name)
        and (numbered := re.fullmatch(rf"(.+?){_NUMBERS.pattern}", earlier[-1]))
    ):
        return f"{numbered[1]}{name}"
    return name


def _belong_together(context: Context, pieces: list[str]) -> bool:
    span = _SPAN.fullmatch("".join(pieces).rstrip(",; "))
    return bool(_named_by(context, pieces) or (span and lookup.named(context, span[1] + span[2])))


def _named_by(context: Context, pieces: list[str]) -> AnySeat | None:
    text = "".join(pieces)
    return lookup.named(context, text) or (
        lookup.named(context, text[:-1]) if text.endswith((",", ";")) else None
    )


def is_several(context: Context, text: str) -> bool:
    first, *more = split(context, text)
    return bool(more or group(context, first))


def narrowed_to_the_fight(context: Context, text: str, seats: list[AnySeat]) -> list[AnySeat]:
    """Of those whom only groups gave, the ones who are in the fight, if any are."""
    fight = which_fight.meant(context) if len(seats) > 1 else None
    if fight is None or not all(group(context, name) for name in split(context, text)):
        return seats
    return [seat for seat in seats if seat.id in fight.order.combatants] or seats
