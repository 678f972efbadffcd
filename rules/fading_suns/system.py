"""Fading Suns behind the interface that all systems share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.core.hooks import Tip
from rules.core.model import XP, Homebrew
from rules.core.requests import Action, Attack, Bettable, Check, Condition, Damage, FirstAid, Healing, Use
from rules.core.stances import AIM, COVER, PARRY, SURRENDER
from rules.core.steps import Line, Modifier, Roll, nonzero, total
from rules.core.system import System
from rules.core.turn_order import Initiative
from rules.dice.roller import Dice
from rules.fading_suns import (
    abilities,
    action_budget,
    actions,
    attacks,
    building,
    checks,
    clock,
    describe,
    gm,
    rulebook,
    tables,
    weapons,
    wounds,
)
from rules.fading_suns.character import Character, House
from rules.fading_suns.gear import UNARMED, Weapon, catalogue, read_homebrew
from rules.fading_suns.sheet import FadingSunsSheets
from rules.sheets.ability_text import KINDS, Ability
from rules.sheets.effect_text import REACHES, Vocabulary


class FadingSuns(FadingSunsSheets, System[Character, House]):
    key = "fading-suns"
    title = "Fading Suns"
    credit = "These are the 2d6 rules of a fan's article, strontiumdog.net/fadingsuns/144/article.html."
    house_type = House
    options: ClassVar = {
        Check: {"stat", "ante", "limb"},
        Attack: {"weapon", "ante", "range", "burst", "location"},
        Damage: {"weapon", "rank", "impact", "location", "source", "ignore_armour"},
        Healing: {"wound", "amount"},
        FirstAid: {"wound"},
        Condition: {"location"},
        Action: {"weapon"},
    }
    endings = wounds.ENDINGS
    conditions = tables.CONDITIONS
    pools = ("Wyrd", "Shield")
    spendable = ("Wyrd",)
    aliases: ClassVar = {
        "prone": "Knocked Down",
        "bleeding": "Bleed",
        "fire": "Burning",
        "stun": "Stunned",
        "armor": "armour",
    }
    bet_option = "ante"
    vocabulary = Vocabulary(
        tested=(*tables.STATS, *tables.USUAL_SKILLS, "Vitality"),
        healed=abilities.HEALED,
        reaches=REACHES,
        counts_actions=True,
        aliases={**tables.STAT_ALIASES, "totaldmg": "DMG", "damage": "DMG", "shock": "Vitality"},
    )
    small_actions = actions.SMALL_ACTIONS
    stances: ClassVar = {"aim": AIM, "parry": PARRY, "take cover": COVER, "surrender": SURRENDER}
    gear_kinds = ("weapon", "armour", *KINDS)
    power_pool = "Wyrd"
    tip = Tip(
        "As written, a Medium Revolver hit kills an unarmoured human 83.8% of the time. "
        "It is 8.3% for player characters with",
        "vitality_bonus",
        "2",
    )

    _roll = checks.roll
    _attack = attacks.attack
    _damage = gm.damage
    _treat = actions.treat
    _act = actions.act
    _set_condition = gm.set_condition
    _end_round = clock.end_round
    _pass_time = clock.pass_time
    armed = weapons.armed
    ways_to_attack = weapons.ways_to_attack
    range_bands = weapons.range_bands
    range_name = weapons.range_name
    preparation = actions.preparation
    _start_turn = action_budget.start_turn
    take_action = action_budget.take_unrolled_action
    covers_an_area = weapons.covers_an_area
    _wear_down = abilities.wear_down
    hit_of = abilities.hit_of
    ready = action_budget.ready
    actions_left = action_budget.actions_left
    status = describe.status
    turn_notes = describe.turn_notes
    topics = rulebook.topics
    build_steps = building.steps

    _heal = staticmethod(gm.heal)
    mend = staticmethod(abilities.mend)
    between_fights = staticmethod(action_budget.between_fights)
    _quick_actions = staticmethod(actions.quick_actions)
    forget = staticmethod(actions.forget)
    skill_name = staticmethod(checks.skill_name)
    summary = staticmethod(describe.summary)
    appearance = staticmethod(describe.appearance)

    def harm(self, character: Character) -> int:
        state = character.state
        return state.total_dmg + state.pain + state.bleed + len(state.broken) + len(state.lost)

    def _sheet(self, character: Character) -> list[Line]:
        return describe.sheet(self.house, character)

    def points_spent(self, character: Character) -> Line:
        line = describe.points(self.house, character)
        left = self.unspent(character)
        if left is None:
            return replace(line, text=f"{line.text} spent, with no budget set")
        return replace(line, text=f"{line.text}, so {left} to spend") if left > 0 else line

    def _homebrew(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        gear = Homebrew(kind=kind, name=name, stats=stats)
        piece = read_homebrew(gear)
        calibre = piece.calibre if isinstance(piece, Weapon) else ""
        return gear, names.joined(str(piece), calibre and f"calibre {calibre}")

    @property
    def usual_actions(self) -> int:
        return self.house.actions

    def needs_first_aid(self, character: Character) -> bool:
        bleeding = any(wound.bleed and not wound.treated for wound in character.state.wounds)
        return bleeding and not character.state.dead

    def unspent(self, character: Character) -> int | None:
        budget = describe.budget(self.house, character)
        return None if budget is None else budget - character.sheet.points

    def with_experience(self, before: Character, after: Character) -> Character:
        """With no budget from the GM, a character's own starts at what they had spent by their first award."""
        if XP not in after.sheet.counters or XP not in before.sheet.counters:
            after = after.with_state(points_before_xp=None)
        if after.state.points_before_xp is not None or not (after.sheet.experience and after.sheet.points):
            return after
        if not before.sheet.points:  # They had the XP before they were built, so none of it is spent.
            return after.with_state(points_before_xp=after.sheet.points)
        if after.sheet.experience > before.sheet.experience:
            return after.with_state(points_before_xp=max(0, before.sheet.points - before.sheet.experience))
        return after

    def can_parry(self, character: Character) -> bool:
        return any(not weapon.rng for weapon in character.sheet.carried)

    def is_rolled(self, ability: Ability) -> bool:
        return ability.kind == "power" or ability.asks_for_a_roll

    def rolling_for(self, user: Character, ability: Ability, request: Use) -> tuple[Character, Check]:
        if ability.stat is None and (ability.occult or ability.skill is None):
            ability = replace(ability, stat=abilities.POWER_STAT if ability.kind == "power" else "Wits")
        return super().rolling_for(abilities.at_occult_rank(user, ability), ability, request)

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        sheet = character.sheet
        ties = sheet.rank("Wits"), sheet.ability("Wits")
        if given is not None:
            return Initiative((given,), ties)
        skill = max(("Shoot", "Melee", "Fight"), key=sheet.skill)
        modifiers = (Modifier(skill, sheet.skill(skill)), *nonzero(Modifier("Pain", -character.state.pain)))
        if self.house.initiative == "skill":
            return Initiative((total(modifiers),), ties)
        (face,) = dice.roll(1, 6, lambda faces: faces)
        roll = Roll(character.name, str(face), face, modifiers).by(character)
        return Initiative((roll.total,), ties, (roll,))

    def value_of(self, character: Character, name: str) -> int | None:
        sheet = character.sheet
        if skill := names.exact(name, [*sheet.skills, *self.usual_skills]):
            return sheet.skill(skill)
        stat = names.exact(name, tables.STATS, tables.STAT_ALIASES)
        return None if stat is None else sheet.ability(stat)

    def weapon_name(self, attacker: Character, request: Attack) -> str:
        return weapons.choose_weapon(self, attacker, request.weapon).name

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        if isinstance(request, Check):
            rank = checks.starting_ante(character, request)
            steps = checks.antes(rank)
        else:
            weapon = weapons.choose_weapon(self, character, request.weapon)
            rank = attacks.starting_ante(self.house, character, weapon)
            steps = checks.antes(rank) if self.house.ante_damage else range(1)
        return {step: f"{names.signed(step)} · {tables.ANTES[rank + step]}" for step in steps}

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        sheet, listed = character.sheet, catalogue(self.gear + character.sheet.homebrew)
        match subject:
            case "weapon":
                weapons = dict.fromkeys([character.weapon_in_hand, *sheet.weapons, UNARMED, *listed.weapons])
                return [choices.explained(name, str(listed.weapons[name])) for name in weapons]
            case "item":
                gear = (listed.weapons | listed.armours).items()
                return [*super().choices(subject, character), *(choices.explained(n, str(g)) for n, g in gear)]
            case "wound":
                return describe.wound_choices(character)
        return _FIXED_CHOICES.get(subject) or super().choices(subject, character)


_FIXED_CHOICES: dict[Subject, list[Choice]] = {
    "stat": choices.plain(tables.STATS),
    "goal": [choices.explained(name, str(goal)) for name, goal in tables.GOALS.items()],
    "limb": choices.plain(checks.LIMB_CHOICES),
    "range": [
        choices.explained(band, names.signed(modifier)) for band, modifier in tables.BAND_MODIFIERS.items()
    ],
    "type": choices.plain(tables.WOUND_TYPES),
    "location": choices.plain(tables.LOCATIONS),
    "source": choices.plain(tables.SOURCES),
}
