"""A game as one table plays it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final, Generic

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, within
from rules.core import packs
from rules.core.game_file import R
from rules.core.house import House
from rules.core.model import SURRENDERED, C
from rules.core.requests import (
    Action,
    Attack,
    Check,
    Condition,
    Damage,
    Downtime,
    FirstAid,
    Healing,
    Request,
    Use,
)
from rules.dice.roller import Dice
from rules.game import deeds, hours, medicine, moves, outcomes, refereeing, timekeeping
from rules.game.results import Result
from rules.wording import phrases

if TYPE_CHECKING:
    from rules.game.system import System

_IN_EVERY_GAME = {
    "skill", "goal", "modifier", "condition", "value", "type", "pool", "action", "duration", "effect", "name",
    "blind", "move", "kind", "lasts", "rest",
}  # fmt: skip


class Game(Generic[C, R]):
    """A table's rules, and the parts that play by them. It never changes, so tables can share one."""

    def __init__(self, system: System[C, R], rules: R, *, in_fight: bool = False) -> None:
        self.system: Final = system
        self.rules: Final = rules
        self.in_fight: Final = in_fight
        self.equipment: Final = system.equipment(rules)
        self.sheets: Final = system.sheets(rules, self.equipment)
        self.checks: Final = system.checks(self)
        self.attacks: Final = system.attacks(self)
        self.harm: Final = system.harm(self)
        self.turns: Final = system.turns(self)
        self.movement: Final = system.movement(self)

    @property
    def key(self) -> str:
        return self.system.key

    @property
    def title(self) -> str:
        return self.rules.name

    @property
    def house(self) -> House:
        return self.rules.house

    @property
    def currency(self) -> str:
        return self.rules.rulings.currency

    # Questions

    def is_money(self, name: str) -> bool:
        """Say whether the name is this game's currency, or a usual word for money."""
        return packs.is_money(name, self.currency)

    def has(self, kind: type, option: str) -> bool:
        """Say whether this game takes an option of some kind of request."""
        if kind is Use:  # Its options are for its test.
            kind = Check
        if option in _IN_EVERY_GAME:
            return True
        return option in self.system.options.get(kind, ()) and not self.rules.lacks(option)

    def accept(self, request: Request) -> None:
        """Refuse a request that has another game's option, or a figure out of all range."""
        for option in request.__dataclass_fields__:
            if getattr(request, option) is not None and not self.has(type(request), option):
                raise Refusal(f"{self.title} has no “{option}” option here. Leave it out.")
        within("The modifier", getattr(request, "modifier", None) or 0, -100, 100)
        within("The boost", getattr(request, "boost", None) or 0, 0, 100)

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Give the values to offer a character for an option, from the part that it belongs to."""
        if subject in {"skill", "stat", "goal", "limb"}:
            return self.checks.choices(subject, character)
        if subject == "move":
            return [choices.explained(name, move.in_words) for name, move in moves.listed(self).items()]
        if subject in {"weapon", "range"}:
            return self.attacks.choices(subject, character)
        if subject in {"wound", "location", "type", "source"}:
            return self.harm.choices(subject, character)
        if subject == "action":
            return self.turns.choices(subject, character)
        return self.equipment.choices(subject, character)

    @property
    def endings(self) -> tuple[str, ...]:
        """The ways that an attack or a manoeuvre can leave its target, mildest first."""
        miss, *others = self.harm.endings
        return (miss, outcomes.WORKS, *others)

    def fighting(self, character: C) -> bool:
        """Say whether their actions and shots are counted by the round."""
        return character.in_fight or self.in_fight

    def down(self, character: C) -> str | None:
        """Say why they can't act, such as “unconscious” or “surrendered”. It is None if they can."""
        if disabled := self.harm.disabled(character):
            return disabled
        return "surrendered" if SURRENDERED in character.state.effects else None

    def summary(self, character: C) -> list[str]:
        """Give their state in the rulebook's words, figures included."""
        return phrases.signs(self.harm.signs(character))

    # Characters

    def create(self, name: str, sheet: str = "", *, npc: bool = False) -> C:
        """Make a character from sheet text."""
        return self.sheets.create(name, sheet, npc=npc)

    def edit(self, character: C, sheet: str) -> C:
        """Apply sheet text. One bad entry refuses it all."""
        return self.sheets.read(character, sheet).character

    def text(self, character: C) -> str:
        """Give the sheet text that makes this character."""
        return self.sheets.text(character)

    def bystander(self, attacker: C, in_place_of: C | None = None) -> C:
        """Make an ordinary, unhurt NPC, for trying an attack on. They can stand where someone else does."""
        if in_place_of and in_place_of.position:
            return self.create(in_place_of.name, npc=True).but(stands_in=True, position=in_place_of.position)
        name = "Someone" if attacker.name == "Somebody" else "Somebody"
        return self.create(name, npc=True).but(stands_in=True)

    # Play

    def roll(self, character: C, check: Check, dice: Dice, *, reaction: bool = False) -> Result[C]:
        """Make a test. A reaction is one that someone else asked for, and costs no action."""
        return deeds.roll(self, character, check, dice, reaction=reaction)

    def attack(self, attacker: C, target: C, attack: Attack, dice: Dice) -> Result[C]:
        """Make an attack, and play all that follows from it."""
        return deeds.attack(self, attacker, target, attack, dice)

    def treat(self, healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
        """Give first aid, surgery or care. Treating oneself gives back one character rather than two."""
        return medicine.treat(self, healer, patient, aid, dice)

    def act(self, actor: C, action: Action, target: C | None = None) -> Result[C]:
        """Take a small action or a stance."""
        return deeds.act(self, actor, action, target)

    def damage(self, target: C, damage: Damage, dice: Dice) -> Result[C]:
        """Deal a hit that nobody rolls for."""
        return refereeing.damage(self, target, damage, dice)

    def heal(self, character: C, healing: Healing, dice: Dice) -> Result[C]:
        """Heal a wound, a pool or everything."""
        return refereeing.heal(self, character, healing, dice)

    def set_condition(self, character: C, condition: Condition, dice: Dice) -> Result[C]:
        """Set or clear one of the game's conditions, or a reminder."""
        return refereeing.set_condition(self, character, condition, dice)

    def end_round(self, character: C, dice: Dice, *, has_turns: bool = False) -> Result[C]:
        """End a round for one character. The reminders of one who `has_turns` are counted by those."""
        return timekeeping.end_round(self, character, dice, has_turns=has_turns)

    def pass_time(self, character: C, downtime: Downtime, dice: Dice | None = None) -> Result[C]:
        """Let hours pass for one character. The dice are for effects that harm or heal over time."""
        return hours.pass_time(self, character, downtime, dice)
