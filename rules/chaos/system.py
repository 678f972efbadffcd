"""Chaos behind the interface that all systems share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.chaos import building, meters, rolls
from rules.chaos.character import MEDICINE, MOST_INIT, POOLS, Character, House
from rules.chaos.sheet import ChaosSheets
from rules.core import pools
from rules.core.hooks import Tip
from rules.core.outcomes import Harm
from rules.core.pool_system import PoolSystem
from rules.core.requests import Action, Attack, Bettable, Check, Damage, Downtime, FirstAid, Healing
from rules.core.rulebook import Topic, written_topics
from rules.core.stances import AIM, COVER_FROM_ALL, SURRENDER
from rules.core.steps import Line, Pool, Result
from rules.core.turn_order import Initiative
from rules.dice.roller import Dice
from rules.sheets.effect_text import Vocabulary


class Chaos(ChaosSheets, PoolSystem[Character, House]):
    key = "chaos"
    title = "Chaos"
    credit = "These grow from one page of a game whose name and author we don't know. It gives no dice."
    house_type = House
    options: ClassVar = {
        Check: {"boost"},
        Attack: {"weapon", "boost"},
        Damage: {"amount"},
        Healing: {"amount", "hours"},
        Downtime: {"rest"},
        FirstAid: {"boost"},
        Action: {"amount"},
    }
    bet_option = "boost"
    conditions = ("Unconscious", "Dead")
    damage_types = ("physical", "stun")
    pools = POOLS
    vital_pools = ("DM", "SM")
    spendable = ("XM", "Luck")
    outlasts_healing = ("last_weapon",)
    vocabulary = Vocabulary(
        tested=(MEDICINE,), healed=POOLS, harms=damage_types, aliases={"dm": "physical", "sm": "stun"}
    )
    small_actions = ("luck",)
    stances: ClassVar = {"aim": AIM, "take cover": COVER_FROM_ALL, "surrender": SURRENDER}
    power_pool = "XM"
    tip = Tip(
        "The source gives no dice. Rolls are 2d6 against 7 until you change dice and goal, as in", "dice", "3d6"
    )

    _roll = rolls.roll
    _attack = rolls.attack
    _treat = rolls.treat
    build_steps = building.steps
    _act = rolls.trust_to_luck
    _set_condition = meters.set_condition

    pay = staticmethod(meters.spend)
    _pass_time = staticmethod(meters.pass_time)
    weapon_name = staticmethod(rolls.weapon_name)

    def suffer(self, target: Character, kind: str, amount: int, request: Damage, dice: Dice) -> Harm[Character]:
        return meters.suffer(target, kind, amount, protected=not request.ignore_armour)

    def _heal(self, character: Character, healing: Healing, dice: Dice) -> Result[Character]:
        if healing.hours is not None:
            return meters.stimulate(character, healing, dice)
        result = super()._heal(character, healing, dice)
        return replace(result, characters=(meters.settled(result.character),))

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        first = min(character.sheet.stat("INIT") if given is None else given, MOST_INIT)
        return Initiative((first, *range(first - 10, 0, -10)))

    def value_of(self, character: Character, name: str) -> int | None:
        stats = list(character.sheet.starting)
        if stat := names.exact(name, stats, self.aliases_of(stats)):
            return character.sheet.stat(stat)
        return super().value_of(character, name)

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        return pools.boosts(character.left("Luck"), request.boost, "Luck", 1)

    def price_of_bet(self, bet: int) -> dict[str, int]:
        return {"Luck": bet}

    def summary(self, character: Character) -> list[str]:
        state = character.state
        if state.dead:
            return [str(pools.pool(character, "DM")), "Dead"]
        parts = [
            str(pools.pool(character, name)) for name in POOLS if name in {*self.vital_pools, *state.spent}
        ]
        if state.stimulants:
            parts.append(f"Stimulant +{state.stimulated}")
        return parts + self.signs(character)

    def status(self, character: Character) -> list[Line | Pool]:
        lines = super().status(character)
        if not character.state.dead:
            lines += [Line("Next", text) for text in _what_comes(character)]
        return lines + [Line(name, str(weapon)) for name, weapon in character.sheet.attacks.items()]

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject == "weapon":
            return [choices.explained(name, str(weapon)) for name, weapon in character.sheet.attacks.items()]
        return super().choices(subject, character)

    def topics(self) -> Iterable[Topic]:
        return written_topics(__package__, self.house).values()


def _what_comes(character: Character) -> list[str]:
    state = character.state
    coming = [f"{s.points} temporary SM ends in {names.counted(s.hours, 'hour')}" for s in state.stimulants]
    if state.odd_point:
        coming.append("The next point of XM causes 1 stun")
    if "DM" in state.spent:
        coming.append(f"1 DM returns in {names.counted(24 - state.hours_mending, 'hour')}")
    return coming
