"""Manoeuvres: what each does, and the `stats` text that says so."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core.model import MOST_CHANGE, Change, Homebrew
from rules.sheets import effect_text, syntax
from rules.sheets.effect_text import Vocabulary

KIND = "move"
EXAMPLE = "unarmed, modifier -2, effect attacks -2, rounds 1, leaves Winded"

_FLAGS = ("unarmed", "ranged", "needs opening", "strike", "disarm", "hold", "escape")
_NAMES = ("stat", "sets", "leaves")
_EFFECTS = ("effect", "gain")
_PARTS = (*_FLAGS, *_NAMES, *_EFFECTS, "modifier", "rounds")


@dataclass(frozen=True)
class Move:
    """A move is a manoeuvre: a roll to hit that does something other than damage, or besides it."""

    name: str
    # How it is made.
    modifier: int = 0
    stat: str | None = None  # In a game with Ranks, the statistic in which the two are compared.
    unarmed: bool = False
    ranged: bool = False  # Any weapon will do, and not only one for melee.
    needs_opening: bool = False
    # What it does on a hit.
    strike: bool = False  # The weapon does its damage.
    disarm: bool = False
    hold: bool = False
    escape: bool = False
    sets: str | None = None  # One of the game's own conditions.
    effect: tuple[Change, ...] = ()  # On the target.
    rounds: int | None = None
    leaves: str | None = None  # What that effect is called.
    gain: tuple[Change, ...] = ()  # On the attacker, until they next attack.

    @property
    def in_words(self) -> str:
        """What it takes and what it does, for a player."""
        parts = names.those_true(
            {
                "After a parry": self.needs_opening,
                "With bare hands": self.unarmed,
                f"The roll has {names.signed(self.modifier)}": bool(self.modifier),
                "The weapon does its damage": self.strike,
                "The target drops their weapon": self.disarm,
                "It breaks a hold": self.escape,
                "The target is held": self.hold,
                f"The target is {self.sets}": bool(self.sets),
                f"The attacker gains {effect_text.write(self.gain)}, once": bool(self.gain),
            }
        )
        if self.effect:
            lasting = f" for {names.counted(self.rounds, 'round')}" if self.rounds else ""
            parts.append(f"The target has {effect_text.write(self.effect)}{lasting}")
        return " ".join(f"{part}." for part in parts)

    def __str__(self) -> str:
        """Write it as text that reads back as the same."""
        flags = [flag for flag in _FLAGS if getattr(self, flag.replace(" ", "_"))]
        valued = {
            "stat": self.stat,
            "modifier": names.signed(self.modifier) if self.modifier else "",
            "sets": self.sets,
            "effect": effect_text.write(self.effect),
            "rounds": self.rounds,
            "leaves": self.leaves,
            "gain": effect_text.write(self.gain),
        }
        return names.joined(*flags, *(f"{word} {value}" for word, value in valued.items() if value))


@lru_cache(maxsize=256)
def of(gear: Homebrew) -> Move:
    """Read a definition that has been stored, and so has had its names checked."""
    return read(gear.name, gear.stats, None)


def read(name: str, stats: str, vocabulary: Vocabulary | None) -> Move:
    """Read a manoeuvre from its stats, or refuse them. With no vocabulary, no name in it is checked."""
    found: dict[str, Any] = {}
    latest = ""
    for entry in syntax.entries(stats):
        # In “effect tests -2, damage -1”, the second is more of the effect.
        if latest in _EFFECTS and entry.after(*_PARTS) is None and re.search(r"\d$", entry.text):
            found[latest] += effect_text.read(entry.text, vocabulary)
            continue
        try:
            latest, value = _read_part(entry, vocabulary)
        except Refusal as refusal:
            raise Refusal(f"Can't read “{entry.text[:60]}”. {refusal}") from None
        if latest in found:
            raise Refusal(f"“{entry.text[:60]}” repeats an earlier part. Give each once.")
        found[latest] = value
    return _checked(Move(name, **found))


def _read_part(entry: syntax.SheetEntry, vocabulary: Vocabulary | None) -> tuple[str, object]:
    """Give the field of a `Move` that one entry sets, and its value."""
    if flag := names.exact(entry.text, _FLAGS):
        return flag.replace(" ", "_"), True
    for word in _NAMES:
        if text := entry.after(word):
            return word, label(text)
    for word in _EFFECTS:
        if text := entry.after(f"{word}s?"):
            return word, effect_text.read(text, vocabulary)
    if text := entry.after("modifier"):
        return "modifier", parsing.number("A modifier", text, -MOST_CHANGE, MOST_CHANGE)
    if text := entry.after("rounds?"):
        return "rounds", parsing.number("Rounds", text, 1, 1000)
    if near := names.near_miss(entry.text.partition(" ")[0], _PARTS):
        raise Refusal(f"Did you mean {near}?")
    raise Refusal(f"A part is {names.listing(_PARTS, 'or')}.")


def _checked(move: Move) -> Move:
    """Give the manoeuvre back, or refuse it if its parts make no sense together."""
    is_only_a_roll = replace(move, modifier=0, stat=None, unarmed=False, ranged=False, needs_opening=False)
    if is_only_a_roll == Move(move.name):
        raise Refusal("It does nothing. Give it strike, disarm, hold, escape, sets, effect or gain.")
    if (move.rounds or move.leaves) and not (move.effect or move.hold):
        raise Refusal("“rounds” and “leaves” go with an effect, and it has none.")
    if move.hold and (move.rounds or move.escape or move.ranged):
        raise Refusal(
            "A hold is made up close and lasts until it is broken, so it has no rounds, range or escape."
        )
    if move.unarmed and move.ranged:
        raise Refusal("It can't be both unarmed and ranged.")
    return move
