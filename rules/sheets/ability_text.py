"""Powers, items and traits: what each does, and the `stats` text that says so."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core.model import Change, Homebrew
from rules.core.requests import Damage
from rules.dice.notation import parse_amount
from rules.sheets import effect_text, syntax
from rules.sheets.effect_text import Vocabulary

KINDS = ("power", "item", "trait")

_NAMES = ("stat", "skill", "goal", "resist", "occult", "type", "source")
_PARTS = (*_NAMES, "roll", "cost", "damage", "heal", "effect", "rounds", "area", "used up")
_RANK_AND_IMPACT = re.compile(r"\( ?(\d{1,4}) ?\) ?(\d{1,4})|(\d{1,4})[ /](\d{1,4})")


@dataclass(frozen=True)
class Ability:
    kind: str
    name: str
    roll: bool = False  # It is rolled for, though nothing else here says so.
    stat: str | None = None
    skill: str | None = None
    occult: str | None = None
    goal: str | None = None
    cost: int = 0
    resist: str | None = None
    damage: str | None = None  # An amount, or a Rank and an Impact.
    type: str | None = None
    source: str | None = None
    healed: str | None = None
    healing: str | None = None
    changes: tuple[Change, ...] = ()
    rounds: int | None = None
    area: bool = False  # It can have several targets.
    used_up: bool = False

    @property
    def asks_for_a_roll(self) -> bool:
        return any((self.roll, self.stat, self.skill, self.occult, self.goal, self.resist))

    @property
    def is_hostile(self) -> bool:
        def hinders(change: Change) -> bool:
            return change.amount > 0 if change.kind in {"to be hit", "harm"} else change.amount <= 0

        # One that helps at a price, such as a drug, is for friends.
        return bool(self.damage or self.resist or (self.changes and all(map(hinders, self.changes))))

    @property
    def hit(self) -> Damage:
        if found := _RANK_AND_IMPACT.fullmatch(self.damage or ""):
            rank, impact = (int(figure) for figure in found.groups() if figure)
            return Damage(rank=rank, impact=impact, type=self.type, source=self.source)
        return Damage(amount=self.damage, type=self.type, source=self.source)

    def __str__(self) -> str:
        """It reads back as the same."""
        valued = {
            "stat": self.stat,
            "skill": self.skill,
            "occult": self.occult,
            "goal": self.goal,
            "cost": self.cost,
            "resist": self.resist,
            "damage": self.damage,
            "type": self.type,
            "source": self.source,
            "heal": " ".join(filter(None, [self.healed, self.healing])),
            "effect": effect_text.write(self.changes),
            "rounds": self.rounds,
        }
        parts = [f"{word} {value}" for word, value in valued.items() if value]
        flags = names.those_true({"area": self.area, "used up": self.used_up})
        return names.joined("roll" if self.roll else "", *parts, *flags)


@lru_cache(maxsize=1024)
def of(gear: Homebrew) -> Ability:
    """A definition that has been stored."""
    return read(gear.kind, gear.name, gear.stats, None)


def read(kind: str, name: str, stats: str, vocabulary: Vocabulary | None) -> Ability:
    found: dict[str, Any] = {}
    effects: list[str] = []
    in_effect = False
    for entry in syntax.entries(stats):
        text = entry.after("effects?")
        # In “effect tests -2, damage -1”, the second is more of the effect.
        in_effect = text is not None or (in_effect and bool(re.search(r"(?<!\d)[+-] ?\d+$", entry.text)))
        if in_effect:
            effects.append(entry.text if text is None else text)
            continue
        try:
            parts = _read_part(entry)
        except Refusal as refusal:
            raise Refusal(f"Can't read “{entry.text[:60]}”. {refusal}") from None
        if found.keys() & parts.keys():
            raise Refusal(f"“{entry.text[:60]}” repeats an earlier part. Give each once.")
        found |= parts
    changes = effect_text.read(", ".join(effects), vocabulary) if effects else ()
    return _checked(Ability(kind, name, changes=changes, **found))


def _read_part(entry: syntax.SheetEntry) -> dict[str, Any]:
    if re.fullmatch(r"used[ -]?up|consum(?:ed|able)|single[ -]use", entry.text, re.IGNORECASE):
        return {"used_up": True}
    if entry.after("area") == "":
        return {"area": True}
    if (text := entry.after("rolls?")) is not None:
        return {"skill": label(text)} if text else {"roll": True}
    for word in _NAMES:
        if (text := entry.after(word, f"{word}ed by")) is not None:
            return {word: label(_required(word, text))}
    if (text := entry.after("costs?")) is not None:
        return {"cost": parsing.number("A cost", text, 0, 1000)}
    if counted := re.fullmatch(
        r"(?:rounds?|turns?)[ :=]*(.*)|(?:for )?(\d+) (?:rounds?|turns?)", entry.text, re.IGNORECASE
    ):
        return {"rounds": parsing.number("Rounds", counted[1] or counted[2] or "", 1, 1000)}
    if (text := entry.after("damage", "dmg")) is not None:
        return {"damage": _read_damage(_required("damage", text))}
    if (text := entry.after("heals?", "healing")) is not None:
        return _read_healing(_required("heal", text))
    near = names.near_miss(entry.text.partition(" ")[0], _PARTS)
    raise Refusal(f"Did you mean {near}?" if near else f"A part starts with {names.listing(_PARTS, 'or')}.")


def _required(word: str, text: str) -> str:
    if not text:
        raise Refusal(f"Say what its {word} is.")
    return text


def _read_damage(text: str) -> str:
    if found := _RANK_AND_IMPACT.fullmatch(text):
        rank, impact = (int(figure) for figure in found.groups() if figure)
        return f"({rank}) {impact}"
    parse_amount(text)
    return text


def _read_healing(text: str) -> dict[str, Any]:
    """An amount, with perhaps what it heals before it or after it."""
    if found := re.fullmatch(r"([^\W\d]{2,}(?: [^\W\d]{2,})?) (.+)", text):
        healed, amount = found.groups()
    elif found := re.fullmatch(r"(.+) ([^\W\d]{2,})", text):
        amount, healed = found.groups()
    else:
        healed, amount = None, text
    parse_amount(amount)
    return {"healed": healed, "healing": amount}


def _checked(ability: Ability) -> Ability:
    blank = Ability(ability.kind, ability.name)
    if ability == blank:
        raise Refusal("Its stats say nothing.")
    if ability.kind == "trait" and replace(ability, changes=()) != blank:
        raise Refusal("A trait has only an effect, which is always on.")
    if ability.rounds and not ability.changes:
        raise Refusal("“rounds” is how long an effect lasts, and it has none.")
    if (ability.type or ability.source) and not ability.damage:
        raise Refusal("“type” and “source” go with damage, and it has none.")
    if ability.kind == "power" and ability.used_up:
        raise Refusal("Only an item can be used up.")
    return ability
