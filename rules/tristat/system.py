"""Tri-Stat behind the interface that all systems share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.core import pools
from rules.core.pool_system import PoolSystem
from rules.core.requests import Action, Attack, Bettable, Check, Damage, FirstAid, Healing, Use
from rules.core.rulebook import Topic, written_topics
from rules.core.stances import AIM, COVER, PARRY, SURRENDER
from rules.core.steps import Line, Modifier, Pool, Roll
from rules.core.turn_order import Initiative
from rules.dice.roller import Dice
from rules.sheets.ability_text import Ability
from rules.sheets.effect_text import REACHES, Vocabulary
from rules.tristat import actions, building, checks, harm
from rules.tristat.character import POOLS, STATS, USUAL_SKILLS, Character, Derived, House
from rules.tristat.conditions import COUNTS, FLAGS, end_round, pass_time, set_condition
from rules.tristat.sheet import TriStatSheets, attack_text


class TriStat(TriStatSheets, PoolSystem[Character, House]):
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
        FirstAid: {"boost"},
        Action: {"amount"},
    }
    endings = harm.ENDINGS
    conditions = (*FLAGS, *COUNTS, "Dead")
    bet_option = "boost"
    damage_types = ("physical", "mental", "energy")
    pools = POOLS
    vital_pools = ("Health", "Psyche")
    outlasts_healing = (
        "injuries",
        "insanities",
        "soak_off",
        "last_weapon",
    )
    spendable = ("Energy", "Fate")
    aliases: ClassVar = {
        "unconscious": "Knocked out",
        "bleed": "Bleeding",
        "temporaryinsanity": "Insane",
        "hp": "Health",
    }
    modes = ("physical", "mental")
    vocabulary = Vocabulary(
        tested=(*STATS, *USUAL_SKILLS),
        healed=POOLS,
        harms=damage_types,
        boosted=STATS,
        reaches=REACHES,
        aliases={"hp": "Health", "health": "physical", "psyche": "mental"},
    )
    small_actions = actions.SMALL_ACTIONS
    stances: ClassVar = {"aim": AIM, "parry": PARRY, "take cover": COVER, "surrender": SURRENDER}
    power_pool = "Energy"

    _roll = checks.roll
    _treat = checks.treat
    build_steps = building.steps
    _act = actions.act
    _quick_actions = staticmethod(actions.quick_actions)
    _attack = harm.attack
    suffer = harm.damage
    _set_condition = set_condition
    _end_round = end_round

    _pass_time = staticmethod(pass_time)
    skill_name = staticmethod(checks.skill_name)
    weapon_name = staticmethod(harm.weapon_name)

    def needs_first_aid(self, character: Character) -> bool:
        state = character.state
        return (state.bleeding or state.knocked_out) and not state.dead

    def can_parry(self, character: Character) -> bool:
        return character.sheet.close_defense == "Melee Defense"

    def rolling_for(self, user: Character, ability: Ability, request: Use) -> tuple[Character, Check]:
        if ability.stat is None and ability.skill not in STATS and not user.sheet.stat_for(ability.skill or ""):
            ability = replace(ability, stat="Mind")
        return super().rolling_for(user, ability, request)

    def summary(self, character: Character) -> list[str]:
        soak_off = character.state.soak_off and not character.state.dead
        return super().summary(character) + names.those_true({"Soak off": soak_off})

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        if given is not None:
            return Initiative((given,))
        value: Derived = "Reaction" if mode == "mental" else "Initiative"
        (face,) = dice.roll(1, 6, lambda faces: faces)
        bonus = Modifier(value, character.derived[value])
        roll = Roll(character.name, str(face), face, (bonus, *character.boost_to(value))).by(character)
        return Initiative((roll.total,), steps=(roll,))

    def value_of(self, character: Character, name: str) -> int | None:
        if stat := names.exact(name, STATS):
            return character.sheet.stat(stat)
        if (level := super().value_of(character, name)) is not None:
            return level
        derived = character.derived
        found = names.exact(name, derived)
        return None if found is None else derived[found]

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        return pools.boosts(
            character.left("Energy") // self.house.boost_cost, request.boost, "Energy", self.house.boost_cost
        )

    def price_of_bet(self, bet: int) -> dict[str, int]:
        return {"Energy": bet * self.house.boost_cost}

    def signs(self, character: Character) -> list[str]:
        state = character.state
        empty = {"Incapacitated": "Health", "Exhausted": "Energy", "Listless": "Psyche"}
        counts = {name: getattr(state, field) for name, field in COUNTS.items()}
        return [
            *(name for name, pool in empty.items() if pool in state.spent and character.left(pool) <= 0),
            *(name for name, field in FLAGS.items() if getattr(state, field)),
            *(names.times(name, count) for name, count in counts.items() if count),
        ]

    def status(self, character: Character) -> list[Line | Pool]:
        attacks = [Line(name, attack_text(character, name)) for name in character.sheet.all_attacks]
        return [*super().status(character), *self.turn_notes(character), *attacks]

    def turn_notes(self, character: Character) -> list[Line]:
        state, death = character.state, character.derived["Death"]
        coming = {
            f"Loses 1 Health each round; Death checks start below −{death}": state.bleeding,
            "Wakes in an hour, or with first aid": state.knocked_out,
            "Sane again in an hour": state.insane,
        }
        return [] if state.dead else [Line("Next", text) for text in names.those_true(coming)]

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        sheet = character.sheet
        match subject:
            case "stat":
                return choices.plain(STATS)
            case "weapon":
                return [choices.explained(name, attack_text(character, name)) for name in sheet.all_attacks]
        return super().choices(subject, character)

    def topics(self) -> Iterable[Topic]:
        return written_topics(__package__, self.house).values()
