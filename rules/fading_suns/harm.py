"""Wounds: taking them, showing them and healing them."""

from collections.abc import Container, Iterable

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.core.requests import Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Pool
from rules.core.vitals import Vitals
from rules.dice.roller import Dice
from rules.facts.signs import Sign
from rules.fading_suns import clock, describe, gm, healing, surgery, wounds
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.tables import CONDITIONS, LOCATIONS, SOURCES
from rules.game.parts.harm import Ailment, Harm, Mending
from rules.game.results import Result


class FadingSunsHarm(Harm[Character, Rules]):
    endings = wounds.ENDINGS
    conditions = CONDITIONS
    conditions_in_hours = ("Unconscious",)
    spendable = ("Wyrd",)
    power_pool = "Wyrd"

    @property
    def pools(self) -> tuple[str, ...]:
        return ("Wyrd", "Shield")

    @property
    def healable(self) -> tuple[str, ...]:
        return (*self.pools, *healing.FIGURES)

    def maximum(self, character: Character, pool: str) -> int:
        return {"Wyrd": character.sheet.wyrd, "Shield": character.sheet.shield}.get(pool, 0)

    # Getting hurt

    def damage(self, target: Character, request: Damage, dice: Dice) -> Result[Character]:
        return gm.damage(self.game, target, request, dice)

    def set_condition(self, character: Character, request: Condition, dice: Dice) -> Result[Character]:
        return gm.set_condition(self.rules, character, request, dice)

    def inflict(
        self, character: Character, condition: str, dice: Dice, amount: int | None = None
    ) -> Result[Character]:
        return gm.inflict(self.rules, character, condition, amount or 1, dice)

    def wear_down(self, character: Character, kind: str | None, amount: int, dice: Dice) -> Result[Character]:
        return clock.wear_down(self.rules, character, amount, dice)

    def end_round(self, character: Character, dice: Dice) -> Result[Character]:
        return clock.end_round(self.game, character, dice)

    # Getting better

    def treat(self, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
        return healing.treat(self.game, healer, patient, aid, dice)

    def needs_first_aid(self, character: Character) -> bool:
        untreated = [wound for wound in character.state.wounds if not wound.treated]
        would_help = any(wound.bleed or wound.hours_first_aid_saves(self.rules.house) for wound in untreated)
        return would_help and not character.state.dead

    def failed_healers(self, character: Character) -> set[str]:
        untreated = [set(wound.failed_healers) for wound in character.state.wounds if not wound.treated]
        return set.intersection(*untreated) if untreated else set()

    def forget(self, character: Character, others: Container[str]) -> Character:
        return healing.forget_healers(character, others)

    def heal(self, character: Character, request: Healing, dice: Dice) -> Result[Character]:
        return healing.heal(self.game, character, request, dice)

    def mend(self, character: Character, request: Healing, dice: Dice) -> Result[Character]:
        return healing.mend(self.game, character, request.pool, request.amount or "0", dice)

    def rounds_of_danger(self, character: Character) -> int:
        state = character.state
        is_in_danger = (state.bleed or state.burning) and not state.dead
        return self.rules.rulings.rounds_untended if is_in_danger else 0

    def out_of_danger(self, character: Character, *, is_treated: bool) -> Character:
        return healing.out_of_danger(character, is_treated=is_treated)

    def pass_time(self, character: Character, downtime: Downtime) -> Result[Character]:
        return clock.pass_time(self.rules, character, downtime)

    def mending(self, character: Character) -> list[Mending]:
        state = character.state
        if state.dead:
            return []
        found = [Mending("Unconscious", state.unconscious)] if state.unconscious else []
        for number, wound in enumerate(state.wounds, 1):
            found.append(Mending(f"#{number}", max(1, wound.hours_left(self.rules.house))))
        return found

    @property
    def healers_skill(self) -> str:
        return "Remedy"

    def ailment(self, patient: Character, aid: FirstAid) -> Ailment[Character]:
        return surgery.Wounds(self.rules, patient, aid)

    # How it shows

    def disabled(self, character: Character) -> str | None:
        return character.disabled

    def severity(self, character: Character) -> int:
        state = character.state
        return sum(state.figures.values()) + len(state.broken) + len(state.lost)

    def signs(self, character: Character) -> list[Sign]:
        return describe.signs(self.game, character)

    def appearance(self, character: Character) -> list[Sign]:
        return describe.appearance(character)

    def looks_hurt(self, character: Character) -> bool:
        return any(wound.level or wound.bleed for wound in character.state.wounds)

    def looks_badly_hurt(self, character: Character) -> bool:
        state = character.state
        has_a_grave_wound = any(wound.level in {"Mauled", "Eviscerated"} for wound in state.wounds)
        return has_a_grave_wound or bool(state.lost or state.broken)

    def status(self, character: Character) -> list[Line | Pool]:
        return describe.status(self.game, character)

    def vitals(self, character: Character) -> Vitals:
        return describe.vitals(self.rules.house, character)

    def visible_vitals(self, character: Character) -> Vitals:
        return describe.visible_vitals(character)

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject == "wound":
            return describe.wound_choices(character)
        if subject == "type":
            return choices.plain(self.rules.wounds)
        return choices.plain(LOCATIONS if subject == "location" else SOURCES)
