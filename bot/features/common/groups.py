"""NPCs who are numbered alike, such as Pirate 1 to Pirate 8, and telling of them in few words."""

import re
from collections import defaultdict
from itertools import groupby

from bot.engine.records import AnySeat
from bot.features.common import telling
from rules import Line
from rules.basics import names
from rules.game.game import Game

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,3})")
_FEWEST_FOLDED = 3
_MOST_LISTED = 3


def stem(seat: AnySeat) -> str | None:
    """What a numbered NPC is called, without the number."""
    found = _NUMBERED.fullmatch(seat.character.name)
    return found[1] if found and seat.owner is None else None


def key(seat: AnySeat) -> tuple[str, str] | int:
    """The same for all of a group. Anyone else is a group of one."""
    name = stem(seat)
    return seat.id if name is None else (names.fold(name), seat.side)


def gathered(seats: list[AnySeat]) -> list[list[AnySeat]]:
    by_group: dict[object, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_group[key(seat)].append(seat)
    return list(by_group.values())


def is_folded(group: list[AnySeat]) -> bool:
    return len(group) >= _FEWEST_FOLDED


def _numbers(group: list[AnySeat]) -> str:
    """Such as “1–4, 7”."""
    numbers = sorted(int(seat.character.name.rpartition(" ")[2]) for seat in group)
    spans = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        spans += [f"{run[0]}–{run[-1]}"] if len(run) >= _FEWEST_FOLDED else run
    return ", ".join(spans)


def name(group: list[AnySeat]) -> str:
    return f"{stem(group[0])} {_numbers(group)}"


def listing(seats: list[AnySeat]) -> str:
    by_stem: dict[object, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_stem[stem(seat) or seat.id].append(seat)
    parts: list[list[AnySeat]] = []
    for group in by_stem.values():
        parts += [group] if is_folded(group) else [[seat] for seat in group]
    shown = [name(part) if is_folded(part) else part[0].character.name for part in parts[:_MOST_LISTED]]
    if rest := sum(map(len, parts[_MOST_LISTED:])):
        shown.append(f"{rest} more")
    return names.listing(shown)


def do(seats: list[AnySeat], verb: str, rest: str) -> str:
    """Such as “Lys joins the fight”, or “Pirate 1–8 join the fight”."""
    return f"{listing(seats)} {verb}{'s' if len(seats) == 1 else ''} {rest}".strip()


def tally(group: list[AnySeat], texts: list[str]) -> str:
    """Each different text once, after the numbers of those whom it is true of."""
    by_text: dict[str, list[AnySeat]] = defaultdict(list)
    for seat, text in zip(group, texts, strict=True):
        by_text[text].append(seat)
    if len(by_text) == 1:
        return texts[0]
    return "; ".join(f"{_numbers(seats)}: {text}" for text, seats in by_text.items())


def states(game: Game, seats: list[AnySeat]) -> list[Line]:
    """A line for each character, or for each group. A group's has only what anyone may know."""
    lines = []
    for group in gathered(seats):
        if is_folded(group):
            texts = [telling.public_state(game, seat.character) for seat in group]
            lines.append(Line(name(group), tally(group, texts), about=telling.names_of(group)))
        else:
            lines += [telling.state(game, seat.character) for seat in group]
    return lines
