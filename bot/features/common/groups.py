"""NPCs who are numbered alike, such as Pirate 1 to Pirate 8, and telling of them in few words."""

import re
from collections import defaultdict

from bot.engine.records import AnySeat
from bot.features.common import telling
from rules import Line
from rules.basics import names
from rules.game.game import Game
from rules.wording import phrases
from rules.wording.phrases import Said

_NUMBERED = re.compile(r"(?P<stem>.+) [1-9][0-9]{0,3}")
_FEWEST_FOLDED = 3
_MOST_LISTED = 3


def stem(seat: AnySeat) -> str | None:
    """Give what a numbered NPC is called without the number, or None for anyone else."""
    found = _NUMBERED.fullmatch(seat.character.name)
    if found and seat.owner is None:
        return found["stem"]
    return None


def key(seat: AnySeat) -> tuple[str, str] | int:
    """Give a value that is the same for all of a group. Anyone else is a group of one."""
    their_stem = stem(seat)
    if their_stem is None:
        return seat.id
    return names.fold(their_stem), seat.side


def gathered(seats: list[AnySeat]) -> list[list[AnySeat]]:
    """Sort the seats into their groups, in the order of each group's first member."""
    by_group: dict[object, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_group[key(seat)].append(seat)
    return list(by_group.values())


def is_folded(group: list[AnySeat]) -> bool:
    """Say whether a group is large enough to be told of as one."""
    return len(group) >= _FEWEST_FOLDED


def _number_of(seat: AnySeat) -> int:
    _, _, number = seat.character.name.rpartition(" ")
    return int(number)


def _runs(numbers: list[int]) -> list[list[int]]:
    """Split sorted numbers wherever one isn't the next after the last."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def _numbers(group: list[AnySeat]) -> str:
    """Write the members' numbers in short, such as “1–4, 7”."""
    numbers = sorted(_number_of(seat) for seat in group)
    written = []
    for run in _runs(numbers):
        if len(run) >= _FEWEST_FOLDED:
            written.append(f"{run[0]}–{run[-1]}")
        else:
            written += [str(number) for number in run]
    return ", ".join(written)


def name(group: list[AnySeat]) -> str:
    """Name a group of numbered NPCs as one, such as “Pirate 1–4, 7”."""
    return f"{stem(group[0])} {_numbers(group)}"


def listing(seats: list[AnySeat]) -> str:
    """Name the first few and count the rest, such as “Lys, Pirate 1–8, Bo and 2 more”."""
    parts = _named_together(seats)
    shown = []
    for part in parts[:_MOST_LISTED]:
        if is_folded(part):
            shown.append(name(part))
        else:
            shown.append(part[0].character.name)
    unnamed = sum(len(part) for part in parts[_MOST_LISTED:])
    if unnamed:
        shown.append(f"{unnamed} more")
    return names.listing(shown)


def _named_together(seats: list[AnySeat]) -> list[list[AnySeat]]:
    """Put together those with one stem, whatever their sides, if they are enough. Anyone else is alone."""
    by_stem: dict[object, list[AnySeat]] = defaultdict(list)
    for seat in seats:
        by_stem[stem(seat) or seat.id].append(seat)
    parts = []
    for group in by_stem.values():
        if is_folded(group):
            parts.append(group)
        else:
            parts += [[seat] for seat in group]
    return parts


def sentence(seats: list[AnySeat], verb: str, rest: str) -> str:
    """Say that they do something, such as “Lys joins the fight” or “Pirate 1–8 join the fight”."""
    if len(seats) == 1:
        verb += "s"
    return f"{listing(seats)} {verb} {rest}".strip()


def in_sentences(group: list[AnySeat], of_each: list[Said]) -> str:
    """Say how each of a group is, in sentences that can be read aloud. Those who are alike share one."""
    alike: dict[Said, list[AnySeat]] = defaultdict(list)
    for seat, said in zip(group, of_each, strict=True):
        alike[said].append(seat)
    if len(alike) == 1:
        return f"All {of_each[0].clause(of_several=True)}." if any(of_each[0]) else ""
    commonest = max(alike, key=lambda said: len(alike[said]))
    sentences = []
    for said, seats in alike.items():
        if any(said) and (said != commonest or len(seats) == 1):
            sentences.append(f"{_spoken(seats)} {said.clause(of_several=len(seats) > 1)}.")
    if any(commonest) and len(alike[commonest]) > 1 and all(map(any, alike)):
        sentences.append(f"The rest {commonest.clause(of_several=True)}.")
    elif any(commonest) and len(alike[commonest]) > 1:
        sentences.append(f"{_spoken(alike[commonest])} {commonest.clause(of_several=True)}.")
    return " ".join(sentences)


def _spoken(seats: list[AnySeat]) -> str:
    """Name some of a group, such as “Pirate 1 to 3 and 7”."""
    parts: list[str] = []
    for run in _runs(sorted(map(_number_of, seats))):
        parts += [f"{run[0]} to {run[-1]}"] if len(run) >= _FEWEST_FOLDED else map(str, run)
    return f"{stem(seats[0])} {names.listing(parts, most=len(parts))}"


def states(game: Game, seats: list[AnySeat]) -> list[Line]:
    """Give a line of state for each character, or each group. A group's has only what anyone may know."""
    lines = []
    for group in gathered(seats):
        if is_folded(group):
            of_each = [phrases.said(telling.public_signs(game, seat.character)) for seat in group]
            lines.append(Line(name(group), in_sentences(group, of_each), about=telling.names_of(group)))
        else:
            lines += [telling.state(game, seat.character) for seat in group]
    return lines
