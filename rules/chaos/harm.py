"""Being put out by a meter, and how the meters recover."""

from collections import Counter
from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal, Remedy, within
from rules.chaos import meters
from rules.chaos.character import MEDICINE, MOST_STIMULANTS, Character, Stimulant
from rules.chaos.game_file import Rules
from rules.core.model import DEAD
from rules.core.requests import Check, Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Pool, Tone
from rules.core.vitals import Threshold
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.events import Event, NeedsRest, News, Spent, TookStimulant
from rules.facts.metered import AidRestored, Stimulated
from rules.facts.signs import Figure, Flag, Sign
from rules.game import outcomes, pools
from rules.game.outcomes import Landing
from rules.game.parts.meter_harm import MeterHarm
from rules.game.results import Result

FIRST_AID_DM = 2


class ChaosHarm(MeterHarm[Character, Rules]):
    conditions = ("Unconscious", DEAD)
    damage_types = ("physical", "stun")
    outlasts_healing = ("last_weapon",)
    spendable = ("XM", "Luck")
    power_pool = "XM"

    @property
    def vital_pools(self) -> tuple[str, ...]:
        return ("DM", "SM")

    # Getting hurt

    def suffer(
        self, target: Character, kind: str, amount: int, request: Damage, dice: Dice
    ) -> Landing[Character]:
        return meters.suffer(self.game, target, kind, amount, protected=not request.ignore_armour)

    def pay(self, character: Character, pool: str, amount: int, dice: Dice) -> Result[Character]:
        if pool != "XM":
            return super().pay(character, pool, amount, dice)
        after, facts = meters.cast(self.game, character, amount)
        fall = self.disabled(after)
        event = Spent(character.who, pool, amount, fall)
        return Result((after,), (event,), tuple(facts), Tone.GRAVE if fall else Tone.PLAIN)

    def set_condition(self, character: Character, request: Condition, dice: Dice) -> Result[Character]:
        after = character.with_state(knocked_out=request.value != 0)
        if request.value == 0 and self.disabled(after) == "unconscious":
            raise Refusal(
                f"{character.name} has an empty meter, and wakes when it is above 0.", Remedy.HEAL_OR_WAIT
            )
        return Result((after,))

    # Getting better

    def treat(self, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
        if "DM" not in patient.state.spent:
            remedy = Remedy.HEAL_OR_WAIT if self.severity(patient) else None
            raise Refusal(f"{patient.name} has no physical harm, which is all that first aid helps.", remedy)
        if patient.state.treated:
            raise Refusal(f"{patient.name} has had first aid since the last hit.", Remedy.CARE_OR_SURGERY)
        test = self.game.checks.roll(
            healer, Check(skill=MEDICINE, modifier=aid.modifier, boost=aid.boost), dice
        )
        healer = test.character
        if healer.name == patient.name:
            patient = healer
        restored = min(FIRST_AID_DM, patient.state.spent["DM"])
        if test.success:
            patient = patient.lose("DM", -restored).with_state(treated=True)
        return outcomes.treated(healer, patient, test, AidRestored(patient.who, "DM", restored))

    @property
    def healers_skill(self) -> str:
        return MEDICINE

    def with_first_aid_as_before(self, before: Character, after: Character) -> Character:
        return after.with_state(treated=before.state.treated)

    def needs_first_aid(self, character: Character) -> bool:
        state = character.state
        return "DM" in state.spent and not (state.treated or state.dead)

    def mend(self, character: Character, request: Healing, dice: Dice) -> Result[Character]:
        """Only rest heals stun, so whatever else restores SM is a stimulant."""
        hours = request.hours or self.rules.rulings.stimulant_hours
        if request.pool != "SM" or not hours:
            return super().mend(character, request, dice)
        unrelieved = character.state.spent.get("SM", 0) - character.state.stimulated
        points, facts = pools.rolled_amount(request.amount or "0", dice, character)
        return _stimulated(character, max(0, min(points, unrelieved)), hours, facts)

    def heal(self, character: Character, request: Healing, dice: Dice) -> Result[Character]:
        if request.hours is not None:
            return _stimulate(character, request, dice)
        result = super().heal(character, request, dice)
        return replace(result, characters=(self._settled(result.character),))

    def pass_time(self, character: Character, downtime: Downtime) -> Result[Character]:
        state, hours = character.state, downtime.duration
        days, towards_the_next = divmod(state.hours_mending + hours, 24)
        times = {"hour": hours, "hour of rest": hours if downtime.rest else 0, "day": days}
        after = character
        for name, meter in self.rules.meters.items():
            if meter.returns:
                after = after.lose(name, -self.rules.recovery_of(character, name) * times[meter.returns.every])

        lasting = []
        for stimulant in state.stimulants:
            if stimulant.hours > hours:
                lasting.append(stimulant.but(hours=stimulant.hours - hours))
        after = after.with_state(hours_mending=towards_the_next, stimulants=tuple(lasting), knocked_out=False)
        after = self._settled(after)
        return Result((after,), self._news(character, after, downtime))

    def _news(self, before: Character, after: Character, downtime: Downtime) -> tuple[Event, ...]:
        news: list[Event] = []
        if after.state.spent != before.state.spent:
            news.append(News.RECOVERS)
        if len(after.state.stimulants) < len(before.state.stimulants):
            news.append(News.STIMULANT_ENDS)
        if self.disabled(before) and not self.disabled(after):
            news.append(News.WAKES)
        if self.disabled(after) and not self.disabled(before):
            news.append(News.FALLS_UNCONSCIOUS)
        if not downtime.rest:
            news += map(NeedsRest, self.waiting_for(before, "hour of rest"))
        return tuple(news)

    def _settled(self, character: Character) -> Character:
        """Drop what was being counted towards a meter that is full again."""
        state = character.state
        return character.with_state(
            odd_point=state.odd_point and "XM" in state.spent,
            hours_mending=state.hours_mending if self.waiting_for(character, "day") else 0,
        )

    # How it shows

    def disabled(self, character: Character) -> str | None:
        state = character.state
        if state.dead:
            return "dead"
        is_drained = self.maximum(character, "XM") and self.left(character, "XM") <= 0
        is_stunned = self.left(character, "SM") <= 0 and not state.stimulated
        if self.left(character, "DM") <= 0 or is_stunned or is_drained or state.knocked_out:
            return "unconscious"
        return None

    def thresholds(self, character: Character, pool: str) -> list[Threshold]:
        found = [] if pool == "Luck" else [Threshold(0, "Unconscious")]
        if pool == "DM":
            found.append(Threshold(-1, DEAD, kills=True))
        return found

    def signs(self, character: Character) -> list[Sign]:
        state = character.state
        if state.dead:
            return [pools.pool(self.game, character, "DM"), Flag(DEAD)]
        found: list[Sign] = []
        for name in self.pools:
            if name in self.vital_pools or name in state.spent:
                found.append(pools.pool(self.game, character, name))
        if state.stimulants:
            found.append(Figure("Stimulant", state.stimulated, is_a_bonus=True))
        return found + self.visible_conditions(character)

    def status(self, character: Character) -> list[Line | Pool]:
        lines = super().status(character)
        if not character.state.dead:
            lines += [Line("Next", text) for text in self._what_comes(character)]
        for name, weapon in character.sheet.attacks.items():
            lines.append(Line(name, str(weapon)))
        return lines

    def _what_comes(self, character: Character) -> list[str]:
        state, coming = character.state, []
        for stimulant in state.stimulants:
            coming.append(f"{stimulant.points} temporary SM ends in {names.counted(stimulant.hours, 'hour')}")
        if state.odd_point:
            coming.append("The next point of XM causes 1 stun")
        for name in self.waiting_for(character, "day"):
            hours = names.counted(24 - state.hours_mending, "hour")
            coming.append(f"{self.rules.recovery_of(character, name)} {name} returns in {hours}")
        return coming


def _stimulate(character: Character, request: Healing, dice: Dice) -> Result[Character]:
    """Give temporary SM for some hours."""
    hours = within("A stimulant's hours", request.hours or 0, 1, 1000)
    if request.pool not in {None, "SM"} or request.amount is None:
        raise Refusal("A stimulant gives an amount of SM for some hours: pool:SM amount:5 hours:2.")
    if len(character.state.stimulants) >= MOST_STIMULANTS:
        raise Refusal(f"{character.name} is at the limit of {MOST_STIMULANTS} stimulants.")
    points, facts = pools.rolled_amount(request.amount, dice, character)
    return _stimulated(character, points, hours, facts)


def _stimulated(character: Character, points: int, hours: int, facts: tuple[Fact, ...]) -> Result[Character]:
    """Those that end together are kept as one."""
    by_hours = Counter[int]()
    for stimulant in character.state.stimulants:
        by_hours[stimulant.hours] += stimulant.points
    if hours not in by_hours and len(by_hours) >= MOST_STIMULANTS:
        points = 0
    if points:
        by_hours[hours] += points
        taken = tuple(Stimulant(points=by_hours[each], hours=each) for each in sorted(by_hours))
        character = character.with_state(stimulants=taken)
    detail = Stimulated(character.who, points, hours)
    return Result((character,), (TookStimulant(character.who),), (*facts, detail))
