"""Fading Suns behind the interface that all systems share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.core import names
from rules.core.model import Homebrew, label
from rules.core.pools import Initiative, R
from rules.core.requests import Action, Attack, Check, Condition, Damage, FirstAid, Healing
from rules.core.results import Line
from rules.core.system import System
from rules.dice.roller import Dice
from rules.fading_suns import (
    action_budget,
    actions,
    attacks,
    checks,
    clock,
    describe,
    gm,
    rulebook,
    tables,
    wounds,
)
from rules.fading_suns.character import Character, House
from rules.fading_suns.gear import UNARMED, catalogue, read_homebrew
from rules.fading_suns.sheet import FadingSunsSheets


class FadingSuns(FadingSunsSheets, System[Character, House]):
    key = "fading-suns"
    title = "Fading Suns"
    credit = "These are the 2d6 rules of a fan's article, strontiumdog.net/fadingsuns/144/article.html."
    house_type = House
    options: ClassVar = {
        Check: {"stat", "ante", "limb"},
        Attack: {"weapon", "ante", "range", "burst"},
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
    aliases: ClassVar = {"prone": "Knocked Down", "bleeding": "Bleed", "fire": "Burning", "stun": "Stunned"}
    advice = (
        "As written, a Medium Revolver hit kills an unarmoured human 83.8% of the time. "
        "With /table rule name:vitality_bonus value:2 it is 8.3% for player characters."
    )

    _roll = checks.roll
    _attack = attacks.attack
    _damage = attacks.damage
    _treat = actions.treat
    _act = actions.act
    _set_condition = gm.set_condition
    _end_round = clock.end_round
    armed = attacks.armed
    start_turn = action_budget.start_turn
    ready = action_budget.ready
    status = describe.status
    turn_notes = describe.turn_notes
    topics = rulebook.topics

    _heal = staticmethod(gm.heal)
    _pass_time = staticmethod(clock.pass_time)
    between_fights = staticmethod(action_budget.between_fights)
    quick_actions = staticmethod(actions.quick_actions)
    skill_name = staticmethod(checks.skill_name)
    summary = staticmethod(describe.summary)
    appearance = staticmethod(describe.appearance)

    def sheet(self, character: Character) -> list[Line]:
        return describe.sheet(self.house, character)

    def homebrew(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        kind = names.find(kind, ("weapon", "armour"), "kind of gear", {"armor": "armour"})
        gear = Homebrew(kind=kind, name=label(name), stats=stats)
        return gear, str(read_homebrew(gear))

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        sheet = character.sheet
        best = max(sheet.skill(name) for name in ("Shoot", "Melee", "Fight")) - character.state.pain
        return Initiative((best if given is None else given,), (sheet.rank("Wits"), sheet.ability("Wits")))

    def weapon_name(self, attacker: Character, request: Attack) -> str:
        return attacks.choose_weapon(self, attacker, request.weapon).name

    def stakes(self, character: Character, request: R) -> list[tuple[str, R]]:
        if isinstance(request, Check):
            rank = checks.starting_ante(character, request)
            steps = checks.antes(rank)
        else:
            rank = character.sheet.rank("Dexterity")
            steps = checks.antes(rank) if self.house.ante_damage else range(1)
        return [
            (f"{names.signed(step)} · {tables.ANTES[rank + step]}", replace(request, ante=step))
            for step in steps
        ]

    def suggest(self, option: str, character: Character | None) -> Iterable[str]:
        character = character or self.create("Nobody")
        sheet, listed = character.sheet, catalogue(self.gear + character.sheet.homebrew)
        match option:
            case "skill":
                return [*sheet.skills, *tables.USUAL_SKILLS]
            case "weapon" | "item":
                usual = [character.weapon_in_hand, *sheet.weapons, UNARMED] if option == "weapon" else []
                items = listed.weapons | (listed.armours if option == "item" else {})
                return [f"{name} · {items[name]}" for name in (*usual, *items)]
            case "carried":
                return sheet.weapons + sheet.armour
            case "wound":
                return [
                    f"{number} · {w.level or w.name}"
                    if character.hidden
                    else f"{number} · {w.name}: {describe.wound_text(w)}"
                    for number, w in enumerate(character.state.wounds, 1)
                ]
        return _FIXED_SUGGESTIONS.get(option, ())


_FIXED_SUGGESTIONS: dict[str, Iterable[str]] = {
    "stat": tables.STATS,
    "goal": [f"{name} · {goal}" for name, goal in tables.GOALS.items()],
    "limb": checks.LIMB_CHOICES,
    "range": [f"{band} · {names.signed(modifier)}" for band, modifier in tables.BAND_MODIFIERS.items()],
    "type": tables.WOUND_TYPES,
    "location": tables.LOCATIONS,
    "source": tables.SOURCES,
    "action": actions.SMALL_ACTIONS,
    "kind": ("weapon", "armour"),
}
