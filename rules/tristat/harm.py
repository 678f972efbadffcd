"""Tri-Stat's conditions, first aid, and what time does to a character."""

from rules.basics.errors import Refusal, Remedy
from rules.core.model import DEAD
from rules.core.requests import Check, Condition, Damage, Downtime, FirstAid
from rules.core.steps import Line, Modifier, Pool
from rules.core.vitals import Threshold
from rules.dice.roller import Dice
from rules.facts.events import Bled, Event, News
from rules.facts.metered import AidEnded, BloodLost
from rules.facts.signs import Figure, Flag, Sign
from rules.game import effects, outcomes
from rules.game.outcomes import Landing
from rules.game.parts.meter_harm import MeterHarm
from rules.game.results import Result
from rules.tristat import hits
from rules.tristat.afflictions import as_afflicted
from rules.tristat.attacks import attack_text
from rules.tristat.character import Character
from rules.tristat.game_file import Rules

# Each condition, and its field in a character's state.
_FLAGS = {"Bleeding": "bleeding", "Knocked out": "knocked_out", "Insane": "insane", "Catatonic": "catatonic"}
_COUNTS = {"Permanent injury": "injuries", "Permanent insanity": "insanities"}
_WHEN_EMPTY = {"Health": "Incapacitated", "Energy": "Exhausted", "Psyche": "Listless"}
_LAST_CHECKS = {"Health": "Death", "Psyche": "Insanity"}


class TriStatHarm(MeterHarm[Character, Rules]):
    endings = (
        outcomes.MISS, "No damage", "Hurt", "Bleeding", "Insane", "Listless", "Exhausted", "Knocked out",
        "Incapacitated", "Catatonic", DEAD,
    )  # fmt: skip
    conditions = (*_FLAGS, *_COUNTS, DEAD)
    damage_types = ("physical", "mental", "energy")
    outlasts_healing = ("injuries", "insanities", "soak_off", "soak", "last_weapon")
    spendable = ("Energy", "Fate")
    power_pool = "Energy"

    @property
    def vital_pools(self) -> tuple[str, ...]:
        return ("Health", "Psyche")

    # Getting hurt

    def suffer(
        self, target: Character, kind: str, amount: int, request: Damage, dice: Dice
    ) -> Landing[Character]:
        hit = hits.Hit(
            (Modifier(kind, amount),),
            mental=kind == "mental",
            drain=kind == "energy",
            ignore_armour=bool(request.ignore_armour) or kind == "energy",
        )
        return hits.suffer(self.game, target, hit, dice)

    def set_condition(self, character: Character, request: Condition, dice: Dice) -> Result[Character]:
        if request.condition in _FLAGS:
            return Result((character.with_state(**{_FLAGS[request.condition]: request.value != 0}),))
        field = _COUNTS[request.condition]
        count = getattr(character.state, field) + 1 if request.value is None else request.value
        return Result((character.with_state(**{field: count}),))

    def end_round(self, character: Character, dice: Dice) -> Result[Character]:
        if not character.state.bleeding:
            return Result((character,))
        after = character.lose("Health", 1)
        after, check = hits.last_check(self.game, after, dice, mental=False) or (after, [])
        news = News.BLEEDS_TO_DEATH if after.state.dead else Bled(outcomes.fall(self.game, character, after))
        return Result((after,), (news,), (BloodLost(character.who), *check))

    # Getting better

    def treat(self, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
        state = patient.state
        if not (state.bleeding or state.knocked_out):
            why = f"{patient.name} is neither Bleeding nor knocked out, which is all that first aid helps."
            raise Refusal(why, Remedy.CARE_OR_SURGERY if self.treated_pool in state.spent else None)
        test = self.game.checks.roll(
            healer, Check(skill=self.healers_skill, modifier=aid.modifier, boost=aid.boost), dice
        )
        healer = test.character
        if healer.name == patient.name:
            patient = healer
        if test.success:
            patient = patient.with_state(bleeding=False, knocked_out=False)
        return outcomes.treated(healer, patient, test, AidEnded(state.bleeding, state.knocked_out))

    @property
    def healers_skill(self) -> str:
        return "Medical"

    def needs_first_aid(self, character: Character) -> bool:
        state = character.state
        return (state.bleeding or state.knocked_out) and not state.dead

    def rounds_of_danger(self, character: Character) -> int:
        is_in_danger = character.state.bleeding and not character.state.dead
        return self.rules.rulings.rounds_untended if is_in_danger else 0

    def out_of_danger(self, character: Character, *, is_treated: bool) -> Character:
        return character.with_state(bleeding=False)

    def pass_time(self, character: Character, downtime: Downtime) -> Result[Character]:
        state = character.state
        after = character.with_state(knocked_out=False, insane=False)
        for name, meter in self.rules.meters.items():
            if meter.returns and not (name == "Health" and state.bleeding):
                after = after.lose(name, -self.rules.recovery_of(character, name) * downtime.duration)
        events: list[Event] = []
        if after.state != state:
            events.append(News.RECOVERS)
        if state.bleeding:
            events.append(News.BLEEDS_ON)
        return Result((after,), tuple(events))

    # How it shows

    def disabled(self, character: Character) -> str | None:
        state = character.state
        if state.dead:
            return "dead"
        if state.catatonic:
            return "catatonic"
        if self._is_empty(character, "Health"):
            return "incapacitated"
        if state.knocked_out:
            return "knocked out"
        if self._is_empty(character, "Energy"):
            return "exhausted"
        return None

    def thresholds(self, character: Character, pool: str) -> list[Threshold]:
        found = [Threshold(0, _WHEN_EMPTY[pool])] if pool in _WHEN_EMPTY else []
        if check := _LAST_CHECKS.get(pool):
            found.append(Threshold(-self.rules.figures(character)[check] - 1, f"{check} checks"))
        return found

    def _is_empty(self, character: Character, pool: str) -> bool:
        return pool in character.state.spent and self.left(character, pool) <= 0

    def visible_conditions(self, character: Character) -> list[Sign]:
        found: list[Sign] = []
        for pool, name in _WHEN_EMPTY.items():
            if self._is_empty(character, pool):
                found.append(Flag(name))
        for name, field in (_FLAGS | _COUNTS).items():
            if count := getattr(character.state, field):
                found.append(Flag(name, int(count)))
        return found

    def signs(self, character: Character) -> list[Sign]:
        found = super().signs(character)
        if character.state.soak_off and not character.state.dead:
            found.append(Flag("Soak off"))
        elif character.state.soak and not character.state.dead:
            found.append(Figure("Soak", hits.soaking(self.rules, character)))
        return found

    def status(self, character: Character) -> list[Line | Pool]:
        lines = super().status(character)
        lines += self.game.turns.notes(character)
        afflicted = as_afflicted(self.rules, character.with_state(effects={}))
        lines += effects.lines(afflicted, traits=False)
        for name in character.sheet.all_attacks:
            lines.append(Line(name, attack_text(self.rules, character, name)))
        return lines
