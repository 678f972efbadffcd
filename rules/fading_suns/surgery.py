"""The wounds that surgery and care are for, and what each does to them."""

from rules.basics.errors import Refusal, Remedy
from rules.core.requests import FirstAid
from rules.core.steps import Modifier
from rules.dice.roller import Dice
from rules.facts.details import FigureChanged
from rules.fading_suns import healing
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.wounds import Injury
from rules.game.parts.harm import Ailment
from rules.game.results import Result


class Wounds(Ailment[Character]):
    """Surgery is for one wound, once. Care is for them all."""

    def __init__(self, rules: Rules, patient: Character, aid: FirstAid) -> None:
        self._rules = rules
        self._is_surgery = aid.kind == "surgery"
        wounds = patient.state.wounds
        if not wounds:
            raise Refusal(f"{patient.name} has no wound that needs {aid.kind}.")
        if self._is_surgery:
            self._places = [self._to_operate_on(patient, aid.wound)]
            self.name = f"wound {self._places[0] + 1}"
        elif aid.wound:
            raise Refusal("Care is for all of a patient's wounds. Leave “wound” out.")
        else:
            self._places = list(range(len(wounds)))
            self.name = "wounds"
        if wounds[self._slowest(patient, self._places)].broken:
            self.hindrances = (Modifier("Broken Bone", healing.BROKEN_BONE_PENALTY),)

    def _to_operate_on(self, patient: Character, text: str | None) -> int:
        wounds = patient.state.wounds
        if text:
            place = healing.pick_wound(patient, text)
        else:
            untried = [place for place, wound in enumerate(wounds) if not wound.operated]
            place = self._slowest(patient, untried or [0])
        if wounds[place].operated:
            raise Refusal(f"Wound {place + 1} has had surgery already.", Remedy.CARE_OR_SURGERY)
        return place

    def _slowest(self, patient: Character, places: list[int]) -> int:
        return max(places, key=lambda place: patient.state.wounds[place].hours_left(self._rules.house))

    def hours_left(self, patient: Character) -> int:
        slowest = patient.state.wounds[self._slowest(patient, self._places)]
        return max(1, slowest.hours_left(self._rules.house))

    def hastened(self, patient: Character, percent: int) -> Result[Character]:
        house = self._rules.house
        for place in self._places:
            wound = patient.state.wounds[place].but(treated=True)
            saved = wound.saving(house) + wound.hours_left(house) * percent // 100
            is_operated = wound.operated or self._is_surgery
            patient = patient.with_wound(
                place, treated=True, operated=is_operated, hours_saved=saved, saved_at=house.healing_days
            )
        return Result((patient,))

    def set_back(self, patient: Character, amount: int, dice: Dice) -> Result[Character]:
        place = self._slowest(patient, self._places)
        wound = patient.state.wounds[place]
        after = patient.with_wound(place, rank=wound.rank + amount, operated=wound.operated or self._is_surgery)
        if not amount:
            return Result((after,))
        injury = Injury(self._rules, after, dice)
        if self._is_surgery and after.state.total_dmg > after.vitality_rank(self._rules.house):
            injury.test_or_die("Death test")
        worse = FigureChanged(after.who, "Total DMG", patient.state.total_dmg, after.state.total_dmg)
        return Result((injury.target,), facts=(worse, *injury.facts))
