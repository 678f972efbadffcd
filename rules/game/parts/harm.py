"""The part of a game that deals harm and heals it."""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import replace
from typing import Generic, NamedTuple

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core.game_file import R
from rules.core.model import DEAD, C, Change, Period
from rules.core.requests import Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Modifier, Pool
from rules.core.vitals import Gauge, Threshold, Vitals
from rules.dice.roller import Dice
from rules.facts.details import Harmed, Inflicted
from rules.facts.signs import Sign
from rules.game import effects, outcomes, pools
from rules.game.parts.part import Part
from rules.game.results import Result


class Mending(NamedTuple):
    """It is a wound or a loss, and the hours of rest that will end it."""

    name: str
    hours: int


class Harm(Part[C, R]):
    """How a character is hurt, how they mend, and how that shows."""

    endings: tuple[str, ...]  # The ways an attack can leave its target, mildest first.
    conditions: tuple[str, ...] = (DEAD,)
    conditions_in_hours: tuple[str, ...] = ()  # Those that can last. They get the hours as their value.
    levels: tuple[str, ...] = ()  # The wound levels that show by name beside the conditions.
    spendable: tuple[str, ...] = ()  # The pools that a player can spend from by command.
    power_pool: str | None = None  # What pays the cost of a power.

    @abstractmethod
    def damage(self, target: C, request: Damage, dice: Dice) -> Result[C]:
        """Deal a hit with no roll. `outcomes.dealt` builds the result."""

    @abstractmethod
    def heal(self, character: C, request: Healing, dice: Dice) -> Result[C]:
        """Heal what the request names, or everything if it names nothing."""

    @abstractmethod
    def signs(self, character: C) -> list[Sign]:
        """List how they are, figures included."""

    @abstractmethod
    def appearance(self, character: C) -> list[Sign]:
        """List what anyone can see: wound levels and conditions, without figures."""

    @abstractmethod
    def severity(self, character: C) -> int:
        """Give how badly they are hurt, as a figure that grows with each wound."""

    @property
    @abstractmethod
    def pools(self) -> tuple[str, ...]:
        """The names of the pools of points that every character has."""

    @abstractmethod
    def maximum(self, character: C, pool: str) -> int:
        """Give the size of one of their pools."""

    @property
    def healable(self) -> tuple[str, ...]:
        """What a GM can heal an amount of. By default it is the pools."""
        return self.pools

    def left(self, character: C, pool: str) -> int:
        """Give what is left in one of their pools. It can be below 0."""
        return self.maximum(character, pool) - character.state.spent.get(pool, 0)

    def disabled(self, character: C) -> str | None:
        """Say how harm has put them out, such as “unconscious”, if it has. By default only death does."""
        return "dead" if character.state.dead else None

    def looks_hurt(self, character: C) -> bool:
        """Say whether their `appearance` shows any harm. By default it does if they have any."""
        return bool(self.severity(character))

    def looks_badly_hurt(self, character: C) -> bool:
        """Say whether it shows grave harm. By default it never does."""
        return False

    def status(self, character: C) -> list[Line | Pool]:
        """Show their state in full, with what comes next. By default their signs say it all."""
        return []

    def thresholds(self, character: C, pool: str) -> list[Threshold]:
        """List the figures of a pool at which something happens, the highest first. By default, none."""
        return []

    def vitals(self, character: C) -> Vitals:
        """Give all that a picture of them shows. By default it is their pools."""
        gauges = []
        for pool in pools.all_of(self.game, character):
            gauges.append(Gauge(pool.name, pool.left, pool.most, tuple(self.thresholds(character, pool.name))))
        return Vitals(tuple(gauges))

    def visible_vitals(self, character: C) -> Vitals:
        """Give as much of that as anyone can see. By default it is none of it."""
        return Vitals()

    def treat(self, healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
        """Give first aid. `outcomes.treated` builds the result. By default there is none."""
        raise Refusal(f"{self.rules.name} has no first aid.", Remedy.DESCRIBE_IT)

    def needs_first_aid(self, character: C) -> bool:
        """Say whether it would help them, and so gets a button. By default it never would."""
        return False

    def is_helped_by_first_aid(self, character: C) -> bool:
        """Say whether it would do any good, however little. By default it would only if they need it."""
        return self.needs_first_aid(character)

    def failed_healers(self, character: C) -> set[str]:
        """Name those who must wait before they try first aid on them again. By default nobody must."""
        return set()

    def set_condition(self, character: C, request: Condition, dice: Dice) -> Result[C]:
        """Set or clear one of the `conditions`. A game that lists any but Dead must write this."""
        raise NotImplementedError(request.condition)

    def inflict(self, character: C, condition: str, dice: Dice, amount: int | None = None) -> Result[C]:
        """Give them a condition by a rule, and tell of it. By default that is as a GM would set it."""
        known = self.game.sheets.vocabulary.conditions
        if not names.exact(condition, known, self.rules.aliases_of(known)):  # The rules have changed since.
            return Result((character,))
        result = self.game.set_condition(character, Condition(condition=condition), dice)
        return replace(result, facts=result.facts or (Inflicted(character.who, condition),))

    def pay(self, character: C, pool: str, amount: int, dice: Dice) -> Result[C]:
        """Spend from a pool. By default the points go, and nothing else happens."""
        return pools.spend(self.game, character, pool, amount)

    def wear_down(self, character: C, kind: str | None, amount: int, dice: Dice) -> Result[C]:
        """Deal a round's harm from an effect, which nothing protects against."""
        result = self.damage(character, Damage(amount=str(amount), type=kind, ignore_armour=True), dice)
        return replace(result, facts=(Harmed(character.who, outcomes.of_hit(result)), *result.facts))

    def mend(self, character: C, request: Healing, dice: Dice) -> Result[C]:
        """Heal an amount by a power, an item or an effect. The `pool` is anything that the vocabulary heals."""
        return self.heal(character, request, dice)

    def rounds_of_danger(self, character: C) -> int:
        """Give how long their bleeding or burning goes on untended. It is 0 if they have none."""
        return 0

    def out_of_danger(self, character: C, *, is_treated: bool) -> C:
        """Give the character once that has stopped, by itself or with first aid."""
        return character

    def recurring(self, character: C, every: Period) -> list[tuple[str, Change]]:
        """List what harms or heals them so often, each with its name. By default only effects do."""
        return effects.recurring(character, every)

    def after_fight(self, character: C) -> C:
        """Give the character once a fight has ended. By default that changes nothing."""
        return character

    def end_round(self, character: C, dice: Dice) -> Result[C]:
        """Play what each round does, such as bleeding. By default nothing happens."""
        return Result((character,))

    def pass_time(self, character: C, downtime: Downtime) -> Result[C]:
        """Play what hours do, such as waking and mending. By default nothing happens."""
        return Result((character,))

    def forget(self, character: C, others: Container[str]) -> C:
        """Give the character without any memory of these others' names. By default they keep none."""
        return character

    def mending(self, character: C) -> list[Mending]:
        """List what time will heal. By default it heals nothing."""
        return []

    # For a game that has surgery and care

    @property
    def healers_skill(self) -> str | None:
        """The skill that they are rolled with. By default the game has neither."""
        return None

    def ailment(self, patient: C, aid: FirstAid) -> "Ailment[C]":
        """Give what that kind of treatment would be for, or refuse it."""
        raise NotImplementedError(aid.kind)


class Ailment(ABC, Generic[C]):
    """It is the wounds, or the lost points, that one surgery or spell of care is for."""

    name: str
    hindrances: tuple[Modifier, ...] = ()  # What goes on the healer's roll.

    @abstractmethod
    def hours_left(self, patient: C) -> int | None:
        """Give how long it will take to heal, or None if time doesn't heal it."""

    @abstractmethod
    def hastened(self, patient: C, percent: int) -> Result[C]:
        """Spare them so much of the healing that is left."""

    @abstractmethod
    def set_back(self, patient: C, amount: int, dice: Dice) -> Result[C]:
        """Deal the harm of a failure."""
