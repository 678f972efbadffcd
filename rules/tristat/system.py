"""Tri-Stat behind the interface that all systems share."""

from collections.abc import Iterable
from typing import ClassVar

from rules.core import pools
from rules.core.pools import Initiative, R
from rules.core.requests import Attack, Check, Damage, Healing
from rules.core.results import Line, Modifier, Pool, Roll
from rules.core.rulebook import Topic, written_topics
from rules.core.system import System
from rules.dice.roller import Dice
from rules.tristat import checks, harm, recovery
from rules.tristat.character import POOLS, STATS, USUAL_SKILLS, Character, Derived, House
from rules.tristat.sheet import TriStatSheets, attack_text


class TriStat(TriStatSheets, System[Character, House]):
    key = "tristat"
    title = "Tri-Stat"
    credit = (
        "These follow the Eternal War house rules for BESM 2nd edition, "
        "oocities.org/rstehwien/eternal_war/rules/besm2/."
    )
    house_type = House
    options: ClassVar = {
        Check: {"stat", "boost", "fate"},
        Attack: {"weapon", "boost", "fate"},
        Damage: {"amount", "ignore_armour"},
        Healing: {"amount"},
    }
    endings = harm.ENDINGS
    conditions = (*recovery.FLAGS, *recovery.COUNTS, "Dead")
    pools = POOLS
    spendable = ("Energy", "Fate")
    aliases: ClassVar = {
        "unconscious": "Knocked out",
        "bleed": "Bleeding",
        "temporaryinsanity": "Insane",
        "hp": "Health",
    }
    modes = ("physical", "mental")

    _roll = checks.roll
    _treat = checks.treat
    _attack = harm.attack
    _damage = harm.damage
    _set_condition = recovery.set_condition
    _end_round = recovery.end_round

    _heal = staticmethod(recovery.heal)
    _pass_time = staticmethod(recovery.pass_time)
    skill_name = staticmethod(checks.skill_name)
    weapon_name = staticmethod(harm.weapon_name)

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        if given is not None:
            return Initiative((given,))
        value: Derived = "Reaction" if mode == "mental" else "Initiative"
        (face,) = dice.roll(1, 6, lambda faces: faces)
        bonus = Modifier(value, character.derived[value])
        roll = Roll(character.name, str(face), face, (bonus,), secret=character.hidden)
        return Initiative((roll.total,), steps=(roll,))

    def stakes(self, character: Character, request: R) -> list[tuple[str, R]]:
        return pools.boosts(request, character.left("Energy") // self.house.boost_cost, "boost")

    def summary(self, character: Character) -> list[str]:
        if character.state.dead:
            return ["Dead"]
        shown = [name for name in POOLS if name == "Health" or name in character.state.spent]
        return [str(pools.pool(character, name)) for name in shown] + _conditions(character)

    def appearance(self, character: Character) -> list[str]:
        if character.state.dead:
            return ["Dead"]
        return [pools.hurt_level(character, ("Health", "Psyche")), *_conditions(character)]

    def status(self, character: Character) -> list[Line | Pool]:
        derived = character.derived
        return [
            *(pools.pool(character, name) for name in POOLS if derived[name]),
            *self.turn_notes(character),
            *(Line(name, attack_text(character, name)) for name in character.sheet.all_attacks),
        ]

    def turn_notes(self, character: Character) -> list[Line]:
        state, death = character.state, character.derived["Death"]
        coming = {
            f"Loses 1 Health each round; Death checks start below −{death}": state.bleeding,
            "Wakes in an hour, or with first aid": state.knocked_out,
            "Sane again in an hour": state.insane,
        }
        return [Line("Next", text) for text, applies in coming.items() if applies and not state.dead]

    def suggest(self, option: str, character: Character | None) -> Iterable[str]:
        character = character or self.create("Nobody")
        offers: dict[str, Iterable[str]] = {
            "skill": [*character.sheet.skills, *USUAL_SKILLS],
            "stat": STATS,
            "type": harm.DAMAGE_TYPES,
            "weapon": (f"{name} · {attack_text(character, name)}" for name in character.sheet.all_attacks),
            "carried": character.sheet.attacks,
        }
        return offers.get(option, ())

    def topics(self) -> Iterable[Topic]:
        return written_topics(__package__, self.house).values()


def _conditions(character: Character) -> list[str]:
    state = character.state
    empty = {"Incapacitated": "Health", "Exhausted": "Energy", "Listless": "Psyche"}
    counts = {name: getattr(state, field) for name, field in recovery.COUNTS.items()}
    return [
        *(name for name, pool in empty.items() if pool in state.spent and character.left(pool) <= 0),
        *(name for name, field in recovery.FLAGS.items() if getattr(state, field)),
        *(f"{name} ×{count}".removesuffix(" ×1") for name, count in counts.items() if count),
    ]
