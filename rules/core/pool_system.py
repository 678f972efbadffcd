"""The base of a game in which harm is points lost from pools."""

from collections.abc import Iterable
from typing import ClassVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal
from rules.core import outcomes, pools
from rules.core.hooks import H
from rules.core.model import C
from rules.core.outcomes import Harm
from rules.core.requests import Damage, Healing
from rules.core.steps import Line, Pool, Result
from rules.core.system import System
from rules.dice.roller import Dice


class PoolSystem(System[C, H]):
    """Gives damage, healing and the reading of state. Damage and healing go to the first of `pools`."""

    options: ClassVar[dict[type, set[str]]] = {Damage: {"amount"}, Healing: {"amount"}}
    endings: ClassVar[tuple[str, ...]] = ("Miss", "No damage", "Hurt", "Unconscious", "Dead")
    damage_types: ClassVar[tuple[str, ...]] = ("damage",)  # The first is the usual one.
    # The fields of State that healing everything leaves as they are.
    outlasts_healing: ClassVar[tuple[str, ...]] = ()
    vital_pools: ClassVar[tuple[str, ...]] = ()  # Those whose loss shows to onlookers. By default, the first.

    def suffer(self, target: C, kind: str, amount: int, request: Damage, dice: Dice) -> Harm[C]:
        """What so much damage does. By default it comes off the first pool, and that is all."""
        return outcomes.points_lost(target, target.lose(self.pools[0], amount), amount, kind)

    def signs(self, character: C) -> list[str]:
        """The conditions that anyone can see. By default, only being down."""
        return [character.disabled.capitalize()] if character.disabled else []

    def _damage(self, target: C, request: Damage, dice: Dice) -> Result[C]:
        kind = names.find(request.type or self.damage_types[0], self.damage_types, "damage type")
        if request.amount is None:
            raise Refusal("Give an amount of damage: a number, or dice such as 2d6+1.")
        amount, steps = pools.rolled_amount(request.amount, dice, target)
        return outcomes.dealt(steps, self.suffer(target, kind, amount, request, dice))

    def _heal(self, character: C, healing: Healing, dice: Dice) -> Result[C]:
        if healing.pool or healing.amount:
            return pools.restore(character, healing.pool or self.pools[0], healing.amount, dice)
        return outcomes.fully_healed(character, self.outlasts_healing)

    def summary(self, character: C) -> list[str]:
        if character.state.dead:
            return ["Dead"]
        shown = [name for name in self.pools if name == self.pools[0] or name in character.state.spent]
        return [str(pools.pool(character, name)) for name in shown] + self.signs(character)

    def harm(self, character: C) -> int:
        return sum(character.state.spent.get(name, 0) for name in self.vital_pools or self.pools[:1])

    def appearance(self, character: C) -> list[str]:
        if character.state.dead:
            return ["Dead"]
        return [pools.hurt_level(character, self.vital_pools or self.pools[:1]), *self.signs(character)]

    def status(self, character: C) -> list[Line | Pool]:
        return [pools.pool(character, name) for name in self.pools if character.maximums[name]]

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        return choices.plain(self.damage_types) if subject == "type" else super().choices(subject, character)
