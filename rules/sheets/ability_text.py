"""Powers, items and traits: what each does, and the `stats` text that says so."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rules.basics import names, parsing, spans
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.basics.spans import Span
from rules.core.ground import FURTHEST
from rules.core.model import DEAD, MOST_HOURS, Change, Homebrew
from rules.core.requests import Damage, Healing
from rules.dice.notation import parse_amount
from rules.sheets import effect_text, syntax
from rules.sheets.effect_text import Vocabulary

KINDS = ("power", "item", "trait")
POISON = "poison"  # Curing it ends every effect that harms over time.

_NAMES = ("stat", "skill", "goal", "resist", "occult", "type", "source")
_PARTS = (
    *_NAMES,
    "roll",
    "cost",
    "damage",
    "heal",
    "hours",
    "lasts",
    "cures",
    "wakes",
    "effect",
    "rounds",
    "range",
    "touch",
    "area",
    "used up",
)
_RANK_AND_IMPACT = re.compile(r"\( ?(\d{1,4}) ?\) ?(\d{1,4})|(\d{1,4})[ /](\d{1,4})")
# As in “(3) 8 Laser” or “2d6 stun”.
_DAMAGE_AND_TYPE = re.compile(r"(?P<damage>.*\d) (?P<type>[^\W\d]{2,}(?: [^\W\d]+)*)")
_USED_UP = re.compile(r"used[ -]?up|consum(?:ed|able)|single[ -]use", re.IGNORECASE)
_ROUNDS = re.compile(
    r"(?:rounds?|turns?)[ :=]*(?P<last>.*)|(?:for )?(?P<first>\d+) (?:rounds?|turns?)", re.IGNORECASE
)
_HOURS = re.compile(r"(?P<unit>hour|day)s?[ :=]*(?P<count>.*)", re.IGNORECASE)
_LASTS = re.compile(r"(?:lasts?[ :=]*|for |(?=\d+ (?:hour|day|week)))(?P<span>.+)", re.IGNORECASE)
_ENDS_IN_A_MODIFIER = re.compile(r"(?<!\d)[+-] ?\d+$")


@dataclass(frozen=True)
class Ability:
    """An ability is what a power, an item or a trait does."""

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
    hours: int | None = None  # How long its effect lasts, or its healing if that is a stimulant.
    changes: tuple[Change, ...] = ()
    rounds: int | None = None
    cures: tuple[str, ...] = ()  # The conditions that it ends.
    wakes: bool = False
    range: int | None = None  # In metres. At 0, its target must be in the same place.
    area: bool = False  # It can have several targets.
    used_up: bool = False

    @property
    def asks_for_a_roll(self) -> bool:
        """Say whether any of its parts means that it is rolled for."""
        return any((self.roll, self.stat, self.skill, self.occult, self.goal, self.resist))

    @property
    def is_hostile(self) -> bool:
        """Say whether it is for use on enemies. One that helps at a price, such as a drug, is for friends."""
        if self.damage or self.resist:
            return True
        return bool(self.changes) and all(_hinders(change) for change in self.changes)

    @property
    def hit(self) -> Damage:
        """Give its damage as a request that a game can deal."""
        if rating := _rank_and_impact(self.damage or ""):
            rank, impact = rating
            return Damage(rank=rank, impact=impact, type=self.type, source=self.source)
        return Damage(amount=self.damage, type=self.type, source=self.source)

    @property
    def mending(self) -> Healing:
        """Give its healing as a request."""
        return Healing(pool=self.healed, amount=self.healing, hours=self.hours)

    @property
    def span(self) -> Span:
        """How long its effect lasts. Beside rounds, any hours are a stimulant's."""
        return Span(rounds=self.rounds) if self.rounds else Span(hours=self.hours)

    def __str__(self) -> str:
        """Write it as text that reads back as the same."""
        healing = f"{self.healed} {self.healing}" if self.healed else self.healing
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
            "heal": healing,
            "hours": self.hours if self.healing else None,
            "effect": effect_text.write(self.changes),
            "rounds": self.rounds,
            "lasts": spans.exactly(self.hours) if self.hours and not self.healing else None,
            "cures": " and ".join(self.cures),
            "range": self.range,
        }
        parts = [f"{word} {value}" for word, value in valued.items() if value]
        flags = names.those_true(
            {"wakes": self.wakes, "touch": self.range == 0, "area": self.area, "used up": self.used_up}
        )
        return names.joined("roll" if self.roll else "", *parts, *flags)


def _hinders(change: Change) -> bool:
    if change.kind in {"to be hit", "harm"}:
        return change.amount > 0
    return change.amount <= 0


def _rank_and_impact(text: str) -> tuple[int, int] | None:
    """Read damage such as “(3) 12” or “3/12”. Any other text gives None."""
    found = _RANK_AND_IMPACT.fullmatch(text)
    if found is None:
        return None
    rank, impact = [figure for figure in found.groups() if figure]
    return int(rank), int(impact)


@lru_cache(maxsize=1024)
def of(gear: Homebrew) -> Ability:
    """Read a definition that has been stored, and so has had its names checked."""
    return read(gear.kind, gear.name, gear.stats, None)


def read(kind: str, name: str, stats: str, vocabulary: Vocabulary | None) -> Ability:
    """Read an ability from its stats, or refuse them. With no vocabulary, its effect's names aren't checked."""
    found: dict[str, Any] = {}
    effects: list[str] = []
    in_effect = False
    for entry in syntax.entries(stats):
        effect = entry.after("effects?")
        if effect is not None:
            in_effect = True
            effects.append(effect)
        elif in_effect and _ENDS_IN_A_MODIFIER.search(entry.text):
            # In “effect tests -2, damage -1”, the second is more of the effect.
            effects.append(entry.text)
        else:
            in_effect = False
            found |= _read_new_part(entry, earlier=found)
    changes = effect_text.read(", ".join(effects), vocabulary) if effects else ()
    return _checked(Ability(kind, name, changes=changes, **found))


def _read_new_part(entry: syntax.SheetEntry, earlier: dict[str, Any]) -> dict[str, Any]:
    """Read a part, and refuse it by its text if it can't be read or repeats an earlier one."""
    try:
        part = _read_part(entry)
    except Refusal as refusal:
        raise Refusal(f"Can't read “{entry.text[:60]}”. {refusal}") from None
    if earlier.keys() & part.keys():
        raise Refusal(f"“{entry.text[:60]}” repeats an earlier part. Give each once.")
    return part


def _read_part(entry: syntax.SheetEntry) -> dict[str, Any]:
    """Give the fields of an `Ability` that one entry sets."""
    if _USED_UP.fullmatch(entry.text):
        return {"used_up": True}
    if entry.after("wakes?") in {"", "up"}:
        return {"wakes": True}
    if entry.after("antidote") == "":
        return {"cures": (POISON,)}
    cured = entry.after("cures?")
    if cured is not None:
        return {"cures": tuple(label(name) for name in _required("cure", cured).split(" and "))}
    if entry.after("area") == "":
        return {"area": True}
    if entry.after("touch") == "" or entry.after("range") == "touch":
        return {"range": 0}
    if metres := entry.after("range", "rng"):
        return {"range": parsing.number("A range", metres.removesuffix("m"), 0, FURTHEST)}
    part = _read_name(entry) or _read_amount(entry)
    if part:
        return part
    first_word = entry.text.partition(" ")[0]
    if near := names.near_miss(first_word, _PARTS):
        raise Refusal(f"Did you mean {near}?")
    raise Refusal(f"A part starts with {names.listing(_PARTS, 'or')}.")


def _read_name(entry: syntax.SheetEntry) -> dict[str, Any] | None:
    """Read a part that names something, such as its skill. Any other gives None."""
    skill = entry.after("rolls?")
    if skill == "":
        return {"roll": True}
    if skill:
        return {"skill": label(skill)}
    for word in _NAMES:
        name = entry.after(word, f"{word}ed by")
        if name is not None:
            return {word: label(_required(word, name))}
    return None


def _read_amount(entry: syntax.SheetEntry) -> dict[str, Any] | None:
    """Read a cost, a number of rounds, damage or healing. Any other part gives None."""
    cost = entry.after("costs?")
    if cost is not None:
        return {"cost": parsing.number("A cost", cost, 0, 1000)}
    if found := _ROUNDS.fullmatch(entry.text):
        rounds = found["last"] or found["first"] or ""
        return {"rounds": parsing.number("Rounds", rounds, 1, 1000)}
    if found := _HOURS.fullmatch(entry.text):
        count = parsing.number(f"{found['unit'].capitalize()}s", found["count"], 1, MOST_HOURS)
        return {"hours": count * spans.DAY if found["unit"].lower() == "day" else count}
    if found := _LASTS.fullmatch(entry.text):
        span = spans.read(found["span"])
        return {"hours": span.hours} if span.hours else {"rounds": span.rounds}
    damage = entry.after("damage", "dmg")
    if damage is not None:
        return _read_damage(_required("damage", damage))
    if entry.text.startswith("("):  # A weapon's damage is shown with no word before it.
        return _read_damage(entry.text)
    healing = entry.after("heals?", "healing")
    if healing is not None:
        return _read_healing(_required("heal", healing))
    return None


def _required(word: str, text: str) -> str:
    if not text:
        raise Refusal(f"Say what its {word} is.")
    return text


def _read_damage(text: str) -> dict[str, Any]:
    """Read damage, with perhaps a type after it. Dice may end in a word of their own, so they come first."""
    try:
        return {"damage": _checked_damage(text)}
    except Refusal:
        found = _DAMAGE_AND_TYPE.fullmatch(text)
        if found is None:
            raise
    return {"damage": _checked_damage(found["damage"]), "type": label(found["type"])}


def _checked_damage(text: str) -> str:
    if rating := _rank_and_impact(text):
        rank, impact = rating
        return f"({rank}) {impact}"
    parse_amount(text)  # It refuses what is no amount.
    return text


def _read_healing(text: str) -> dict[str, Any]:
    """Read an amount, with perhaps what it heals before it or after it."""
    if found := re.fullmatch(r"([^\W\d]{2,}(?: [^\W\d]{2,})?) (.+)", text):
        healed, amount = found.groups()
    elif found := re.fullmatch(r"(.+) ([^\W\d]{2,})", text):
        amount, healed = found.groups()
    else:
        healed, amount = None, text
    parse_amount(amount)
    return {"healed": healed, "healing": amount}


def _checked(ability: Ability) -> Ability:
    """Give the ability back, or refuse it if its parts make no sense together."""
    blank = Ability(ability.kind, ability.name)
    if ability == blank:
        raise Refusal("Its stats say nothing.")
    if ability.kind == "trait" and replace(ability, changes=()) != blank:
        raise Refusal("A trait has only an effect, which is always on.")
    if ability.rounds and not ability.changes:
        raise Refusal("“rounds” is how long an effect lasts, and it has none.")
    if ability.hours and ability.rounds and not ability.healing:
        raise Refusal("An effect lasts for rounds or for hours, and not for both.")
    if ability.hours and not (ability.healing or ability.changes):
        raise Refusal("“hours” is how long an effect or a stimulant lasts, and it has neither.")
    if names.exact(DEAD, ability.cures):
        raise Refusal("Only a GM brings back the dead.")
    effect_text.require_fitting(ability.changes, ability.span)
    if (ability.type or ability.source) and not ability.damage:
        raise Refusal("“type” and “source” go with damage, and it has none.")
    if ability.kind == "power" and ability.used_up:
        raise Refusal("Only an item can be used up.")
    return ability
