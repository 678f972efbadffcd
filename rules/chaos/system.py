"""Chaos behind the interface that all systems share."""

from collections.abc import Iterable
from typing import ClassVar

from rules.chaos import meters, rolls
from rules.chaos.character import MOST_INIT, POOLS, Character, House
from rules.chaos.sheet import ALIASES, ChaosSheets
from rules.core import pools
from rules.core.names import counted
from rules.core.pools import Initiative, R
from rules.core.requests import Attack, Check, Damage, Downtime, Healing
from rules.core.results import Line, Pool
from rules.core.rulebook import Topic, written_topics
from rules.core.system import System
from rules.dice.roller import Dice


class Chaos(ChaosSheets, System[Character, House]):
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
    }
    endings = meters.ENDINGS
    conditions = ("Unconscious", "Dead")
    pools = POOLS
    spendable = ("XM", "Luck")
    aliases = ALIASES
    advice = (
        "The source gives no dice. Rolls are 2d6 against 7 until you change dice and goal with /table rule."
    )

    _roll = rolls.roll
    _attack = rolls.attack
    _treat = rolls.treat
    _damage = meters.damage
    _set_condition = meters.set_condition

    _heal = staticmethod(meters.heal)
    _spend = staticmethod(meters.spend)
    _pass_time = staticmethod(meters.pass_time)
    skill_name = staticmethod(rolls.skill_name)
    weapon_name = staticmethod(rolls.weapon_name)

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        first = min(character.sheet.stat("INIT") if given is None else given, MOST_INIT)
        return Initiative((first, *range(first - 10, 0, -10)))

    def stakes(self, character: Character, request: R) -> list[tuple[str, R]]:
        return pools.boosts(request, character.left("Luck"), "Luck")

    def summary(self, character: Character) -> list[str]:
        state = character.state
        if state.dead:
            return [str(pools.pool(character, "DM")), "Dead"]
        shown = [name for name in POOLS if name in {"DM", "SM"} or name in state.spent]
        stimulant = [f"Stimulant +{state.stimulated}"] if state.stimulants else []
        return (
            [str(pools.pool(character, name)) for name in shown]
            + stimulant
            + ["Unconscious"] * bool(character.down)
        )

    def appearance(self, character: Character) -> list[str]:
        if character.state.dead:
            return ["Dead"]
        return [pools.hurt_level(character, ("DM", "SM"))] + ["Unconscious"] * bool(character.down)

    def status(self, character: Character) -> list[Line | Pool]:
        state = character.state
        lines: list[Line | Pool] = [pools.pool(character, name) for name in POOLS if character.maximums[name]]
        coming = [f"{s.points} temporary SM ends in {counted(s.hours, 'hour')}" for s in state.stimulants]
        coming += ["The next point of XM causes 1 stun"] * state.odd_point
        coming += [f"1 DM returns in {counted(24 - state.hours_mending, 'hour')}"] * ("DM" in state.spent)
        lines += [Line("Next", text) for text in coming if not state.dead]
        return lines + [Line(name, str(weapon)) for name, weapon in character.sheet.attacks.items()]

    def suggest(self, option: str, character: Character | None) -> Iterable[str]:
        sheet = (character or self.create("Nobody")).sheet
        offers: dict[str, Iterable[str]] = {
            "skill": [*sheet.skills, rolls.MEDICINE],
            "type": meters.KINDS,
            "weapon": (f"{name} · {weapon}" for name, weapon in sheet.attacks.items()),
            "carried": sheet.attacks,
        }
        return offers.get(option, ())

    def topics(self) -> Iterable[Topic]:
        return written_topics(__package__, self.house).values()
