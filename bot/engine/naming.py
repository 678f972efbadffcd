"""Reading a list of names, in which one word can stand for a whole group."""

import glob
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from bot.engine.context import Context
from bot.engine.questions import Question
from bot.engine.records import FOES, PARTY, AnySeat
from rules import Refusal
from rules.basics import names
from rules.basics.choices import Choice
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
    return list(dict.fromkeys([PARTY, FOES, *(seat.side for seat in context.cast)]))


def read_side(context: Context, text: str) -> str:
    """A side that is at the table, or else a new one."""
    if known := names.exact(text, sides(context)) or _OTHER_NAMES_OF_SIDES.get(names.fold(text)):
        return known
    if "*" in text or names.exact(text, GROUPS):
        raise Refusal(f"“{text[:60]}” stands for a group already. Give the side another name.")
    return label(text)


def group(context: Context, text: str) -> Test | None:
    """Who is in the group that the text names. A character's own name comes first, and “all” gets round it."""
    if context.named(text):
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
        if seat and numbered != typed and context.named(numbered):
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
    return (text if context.named(text) else text[:-1]).strip()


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
    return bool(_named_by(context, pieces) or (span and context.named(span[1] + span[2])))


def _named_by(context: Context, pieces: list[str]) -> AnySeat | None:
    text = "".join(pieces)
    return context.named(text) or (context.named(text[:-1]) if text.endswith((",", ";")) else None)


def is_several(context: Context, text: str) -> bool:
    first, *more = split(context, text)
    return bool(more or group(context, first))


def find_all(
    context: Context, text: str, fits: Test = lambda seat: True, unfit: str = "", *, only_here: bool = False
) -> list[AnySeat]:
    """A group gives only those who `fit`, and `unfit` says what the others are. A name gives its bearer.

    With `only_here`, what could mean someone here or someone offstage means the former.
    """
    if context.named(text):
        return [_one(context, text, only_here=only_here)]
    found: list[AnySeat] = []
    for name in split(context, text):
        if is_in_group := group(context, name):
            members = list(filter(fits, _members(context, name, is_in_group, only_here=only_here)))
            if not members:
                raise Refusal(f"Everyone in “{name[:60]}” is {unfit}.")
            found += map(context.meet, members)
        else:
            found.append(_one(context, name, only_here=only_here))
    return _each_once(found)


def narrowed_to_the_fight(context: Context, text: str, seats: list[AnySeat]) -> list[AnySeat]:
    """Of those whom only groups gave, the ones who are in the fight, if any are."""
    fight = context.fight if len(seats) > 1 else None
    if fight is None or not all(group(context, name) for name in split(context, text)):
        return seats
    return [seat for seat in seats if seat.id in fight.order.combatants] or seats


def _one(context: Context, name: str, *, only_here: bool) -> AnySeat:
    here = list(context.table.seats.values())
    try:
        return context.find(name, here if only_here and context.bearers(name, here) else None)
    except Question:
        raise
    except Refusal as refusal:
        for stem in (name, name.removesuffix("s")):
            if sum(names.fold(seat.character.name).startswith(names.fold(stem)) for seat in context.cast) > 1:
                raise Refusal(f"{refusal} For all of them, write {stem}*.") from None
        raise


def find_own(
    context: Context, text: str, fits: Test = lambda seat: True, unfit: str = "", *, only_here: bool = False
) -> list[AnySeat]:
    """Like `find_all`, for characters whom the caller has to control."""
    if not context.is_gm:
        unfit = f"someone else's or {unfit}" if unfit else "someone else's"
    seats = find_all(
        context, text, lambda seat: context.controls(seat) and fits(seat), unfit, only_here=only_here
    )
    return [context.require_control(seat) for seat in seats]


def find_among(context: Context, text: str, among: list[AnySeat], kind: str) -> list[AnySeat]:
    """Like `find_all`, as if there were nobody else."""
    found: list[AnySeat] = []
    for name in split(context, text):
        if is_in_group := group(context, name):
            members = list(filter(is_in_group, among))
            if not members:
                raise Refusal(f"“{name[:60]}” takes in no {kind}. /npc list shows them all.")
            found += map(context.meet, members)
        else:
            found.append(context.find(name, among, kind))
    return _each_once(found)


def _each_once(seats: list[AnySeat]) -> list[AnySeat]:
    return list({seat.id: seat for seat in seats}.values())


def _here_or_offstage(
    context: Context, name: str, here: list[AnySeat], offstage: list[AnySeat]
) -> list[AnySeat]:
    meanings = {"on stage": here, "offstage": offstage}
    offers = [
        Choice(where, f"{names.listing((seat.character.name for seat in seats), most=3)} ({where})")
        for where, seats in meanings.items()
    ]
    return meanings[context.ask(f"Whom do you mean by “{name[:60]}”?", offers)[0]]


def _members(context: Context, name: str, is_in_group: Test, *, only_here: bool) -> list[AnySeat]:
    """Where a fight is played, a group leaves out those who are in another."""
    here, members = context.caller.channel, list(filter(is_in_group, context.table.seats.values()))
    if context.is_gm and is_in_group not in (GROUPS["npcs"], GROUPS["everyone"]):
        offstage = list(filter(is_in_group, context.table.offstage.values()))
        is_a_side = names.exact(name.removeprefix("all "), sides(context))
        if members and offstage and not (only_here or is_a_side):
            members = _here_or_offstage(context, name, members, offstage)
        members = members or offstage
    if not members:
        raise Refusal(f"“{name[:60]}” takes in nobody at this table. /party lists everyone.")
    if context.fight_here:
        others = [fight for fight in context.fights if fight.channel != here and context.can_see(fight.channel)]
        away = {who for fight in others for who in fight.order.combatants}
        members = [seat for seat in members if seat.id not in away]
    if not members:
        raise Refusal(f"Everyone in “{name[:60]}” is in another fight. Name them one by one to reach them.")
    return members
