"""The harm of a game in which a hit takes points from a meter."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any, ClassVar

from typing_extensions import TypeVar

from rules.basics import choices, names, spans
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal
from rules.core.meters import MeterRules
from rules.core.model import DEAD, MOST_HOURS, C
from rules.core.requests import Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Mark, Pool, Size
from rules.core.vitals import Vitals
from rules.dice.roller import Dice, trial_dice
from rules.facts.signs import Flag, Sign
from rules.game import outcomes, pools
from rules.game.outcomes import Landing
from rules.game.parts.harm import Ailment, Harm, Mending
from rules.game.results import Result

M = TypeVar("M", bound=MeterRules, default=MeterRules)


class MeterHarm(Harm[C, M]):
    """Each meter in the game's file is a pool. Damage and healing go to the first, unless they say."""

    endings: tuple[str, ...] = (outcomes.MISS, "No damage", "Hurt", "Unconscious", DEAD)
    damage_types: tuple[str, ...] = ("damage",)  # The first is the usual one.
    outlasts_healing: ClassVar[tuple[str, ...]] = ()  # The fields of State that healing everything leaves.

    @property
    def pools(self) -> tuple[str, ...]:
        return tuple(self.rules.meters)

    @property
    def vital_pools(self) -> tuple[str, ...]:
        """The pools whose loss shows to onlookers. By default only the first does."""
        return self.pools[:1]

    def maximum(self, character: C, pool: str) -> int:
        return self.rules.figures(character)[pool]

    def suffer(self, target: C, kind: str, amount: int, request: Damage, dice: Dice) -> Landing[C]:
        """Play what so much damage does. By default it comes off the first pool, and that is all."""
        return outcomes.points_lost(self.game, target, target.lose(self.pools[0], amount), amount, kind)

    def visible_conditions(self, character: C) -> list[Sign]:
        """List the conditions that anyone can see. By default there is only being put out."""
        if disabled := self.disabled(character):
            return [Flag(disabled.capitalize())]
        return []

    def damage(self, target: C, request: Damage, dice: Dice) -> Result[C]:
        kind = names.find(request.type or self.damage_types[0], self.damage_types, "damage type")
        if request.amount is None:
            raise Refusal("Give an amount of damage: a number, or dice such as 2d6+1.")
        amount, facts = pools.rolled_amount(request.amount, dice, target)
        return outcomes.dealt(facts, self.suffer(target, kind, amount, request, dice))

    def heal(self, character: C, request: Healing, dice: Dice) -> Result[C]:
        if request.pool or request.amount:
            return pools.restore(self.game, character, request.pool or self.pools[0], request.amount, dice)
        return outcomes.fully_healed(character, self.outlasts_healing)

    def waiting_for(self, character: C, period: str) -> list[str]:
        """List their meters that aren't full, and that return so often."""
        found = []
        for name, meter in self.rules.meters.items():
            if name in character.state.spent and meter.returns and meter.returns.every == period:
                found.append(name)
        return found

    def mending(self, character: C) -> list[Mending]:
        if character.state.dead:
            return []
        ends: dict[str, int | None] = {}
        for sign in self.visible_conditions(character):
            if isinstance(sign, Flag):
                ends[sign.name] = self._hours_until(character, partial(self._is_rid_of, sign))
        for name in self.vital_pools:
            if name in character.state.spent:
                ends[name] = self.hours_until_full(character, name)
        return [Mending(name, hours) for name, hours in ends.items() if hours]

    def _is_rid_of(self, sign: Sign, character: C) -> bool:
        return sign not in self.visible_conditions(character)

    def hours_until_full(self, character: C, pool: str) -> int | None:
        """Give the hours of rest that will fill a meter, or None if no rest will."""
        if pool not in character.state.spent:
            return 0
        return self._hours_until(character, lambda later: pool not in later.state.spent)

    def _hours_until(self, character: C, is_so: Callable[[C], bool]) -> int | None:
        rested = self.after_fight(character)

        def is_so_after(hours: int) -> bool:
            return is_so(self.pass_time(rested, Downtime(duration=hours, rest=True)).character)

        if not is_so_after(MOST_HOURS):
            return None
        return bisect_left(range(MOST_HOURS), True, lo=1, key=is_so_after)

    @property
    def treated_pool(self) -> str:
        """The meter that surgery and care restore. By default it is the first."""
        return self.pools[0]

    def ailment(self, patient: C, aid: FirstAid) -> Ailment[C]:
        if self.treated_pool not in patient.state.spent:
            raise Refusal(
                f"{patient.name} has lost no {self.treated_pool}, which is all that {aid.kind} helps."
            )
        return _LostPoints(self)

    def with_first_aid_as_before(self, before: C, after: C) -> C:
        """Keep harm that was no hit from opening first aid again, where that works once between hits."""
        return after

    def signs(self, character: C) -> list[Sign]:
        if character.state.dead:
            return [Flag(DEAD)]
        first, *others = self.pools
        found: list[Sign] = [pools.pool(self.game, character, first)]
        for name in others:
            if name in character.state.spent:
                found.append(pools.pool(self.game, character, name))
        return found + self.visible_conditions(character)

    def severity(self, character: C) -> int:
        return sum(character.state.spent.get(name, 0) for name in self.vital_pools)

    def appearance(self, character: C) -> list[Sign]:
        if character.state.dead:
            return [Flag(DEAD)]
        return [Flag(self._hurt_level(character)), *self.visible_conditions(character)]

    def _hurt_level(self, character: C) -> str:
        if self.looks_badly_hurt(character):
            return "Badly hurt"
        return "Hurt" if self.severity(character) else "Unhurt"

    def looks_badly_hurt(self, character: C) -> bool:
        return any(2 * self.left(character, name) <= self.maximum(character, name) for name in self.vital_pools)

    def vitals(self, character: C) -> Vitals:
        gauges = super().vitals(character).gauges
        return Vitals(tuple(gauge._replace(is_vital=gauge.name in self.vital_pools) for gauge in gauges))

    def status(self, character: C) -> list[Line | Pool]:
        lines: list[Line | Pool] = list(pools.all_of(self.game, character))
        for name in self.pools:
            thresholds = self.thresholds(character, name) if self.maximum(character, name) else []
            for each in thresholds:
                at = str(each.at).replace("-", "−")
                lines.append(Line("", f"At {at} {name}: {each.name}", size=Size.SMALL))
            if self._outlives_a_fatal_loss(character, name):
                text = f"They live because only harm kills. The next harm to {name} will."
                lines.append(Line("", text, mark=Mark.WARNING))
        if mending := self.mending(character):
            label = "With rest" if self.waiting_for(character, "hour of rest") else "Mending"
            told = []
            for name, hours in mending:
                verb = "is full" if name in self.pools else "ends"
                told.append(f"{name} {verb} in {spans.exactly(hours)}")
            lines.append(Line(label, " · ".join(told)))
        return lines

    def _outlives_a_fatal_loss(self, character: C, pool: str) -> bool:
        """A lower maximum, or a GM who clears Dead, can leave someone alive where harm would have killed."""
        if character.state.dead or pool not in character.state.spent:
            return False
        left = self.left(character, pool)
        return any(each.kills and left <= each.at for each in self.thresholds(character, pool))

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        return choices.plain(self.damage_types) if subject == "type" else ()


class _LostPoints(Ailment[C]):
    """Their healing is shortened by giving some of them back at once."""

    def __init__(self, harm: MeterHarm[C, Any]) -> None:
        self.name = harm.treated_pool
        self._harm = harm

    def hours_left(self, patient: C) -> int | None:
        return self._harm.hours_until_full(patient, self.name)

    def hastened(self, patient: C, percent: int) -> Result[C]:
        points = ceil(patient.state.spent[self.name] * percent / 100)
        return self._harm.heal(patient, Healing(pool=self.name, amount=str(points)), trial_dice())

    def set_back(self, patient: C, amount: int, dice: Dice) -> Result[C]:
        kind = self.name if self.name in self._harm.damage_types else None
        result = self._harm.wear_down(patient, kind, amount, dice)
        after = self._harm.with_first_aid_as_before(patient, result.character)
        return replace(result, characters=(after,))
