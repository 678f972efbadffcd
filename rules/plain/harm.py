"""Wounds as the levels of meters, and how the meters return."""

from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core.model import DEAD, Change, Period
from rules.core.requests import Check, Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Pool
from rules.core.vitals import Threshold
from rules.dice.roller import Dice
from rules.facts.details import Fact, FigureChanged, InjuriesHealed
from rules.facts.events import Event, LevelEnded, NeedsRest, News, ReminderEnded, Spent
from rules.facts.metered import AidRestored
from rules.facts.rolls import Rolled, RollKind
from rules.facts.signs import Flag, Sign
from rules.game import effects, outcomes
from rules.game.outcomes import Landing
from rules.game.parts.meter_harm import MeterHarm
from rules.game.results import Result
from rules.plain import meters
from rules.plain.character import Character
from rules.plain.game_file import Game, Rules
from rules.sheets import effect_text

_HOURS_IN = {"day": 24, "week": 7 * 24}


class PlainHarm(MeterHarm[Character, Rules]):
    conditions = ("Unconscious", DEAD)
    outlasts_healing = ("last_weapon", "injuries")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        procedures = self.rules.procedures
        self.spendable = procedures.spendable
        self.power_pool = procedures.spendable[0] if procedures.spendable else None
        self.damage_types = self.pools
        self.endings = _endings(self.rules)
        for levels in procedures.levels.values():
            self.levels += tuple(level.name for level in levels)

    @property
    def pools(self) -> tuple[str, ...]:
        usual = self.rules.procedures.usual_meter
        return tuple(sorted(self.rules.meters, key=lambda name: name != usual))

    @property
    def vital_pools(self) -> tuple[str, ...]:
        return self.rules.procedures.vital

    def _require_a_meter(self) -> None:
        if not self.pools:
            raise Refusal(f"{self.rules.name} has no meter to harm or heal.", Remedy.COUNT_IT)

    # Getting hurt

    def damage(self, target: Character, request: Damage, dice: Dice) -> Result[Character]:
        self._require_a_meter()
        return super().damage(target, request, dice)

    def suffer(
        self, target: Character, kind: str, amount: int, request: Damage, dice: Dice
    ) -> Landing[Character]:
        facts: list[Fact] = []
        if amount and not request.ignore_armour:
            for protection in effects.on("protection", meters.as_wounded(self.rules, target)):
                lessened = max(0, amount - protection.value)
                facts.append(FigureChanged(target.who, protection.name, amount, lessened))
                amount = lessened
        landing = meters.land(self.game, target, kind, amount, dice)
        return replace(landing, facts=(*facts, *landing.facts))

    def pay(self, character: Character, pool: str, amount: int, dice: Dice) -> Result[Character]:
        spent = super().pay(character, pool, amount, dice)
        after, facts = meters.worsen(self.game, character, spent.character, dice)
        event = Spent(character.who, pool, amount, outcomes.fall(self.game, character, after))
        tone = outcomes.tone_of_hit(self.game, after, is_harmed=False)
        return Result((after,), (event,), (*spent.facts, *facts), tone)

    def set_condition(self, character: Character, request: Condition, dice: Dice) -> Result[Character]:
        level = meters.putting_out(self.rules, character)
        if request.value == 0 and level and not character.state.knocked_out:
            raise Refusal(f"{character.name} is {level.name} for want of {level.meter}.", Remedy.HEAL_OR_WAIT)
        return Result((character.with_state(knocked_out=request.value != 0),))

    def recurring(self, character: Character, every: Period) -> list[tuple[str, Change]]:
        found = effects.recurring(meters.as_wounded(self.rules, character), every)
        return [(name, change) for name, change in found if self._has_a_meter_for(change)]

    def _has_a_meter_for(self, change: Change) -> bool:
        return change.subject in self.pools if change.subject else bool(self.pools)

    # Getting better

    def heal(self, character: Character, request: Healing, dice: Dice) -> Result[Character]:
        if request.amount:
            self._require_a_meter()
        result = super().heal(character, request, dice)
        after = result.character
        if request == Healing():  # A meter that doesn't start full is healed only as far as its start.
            for name, meter in self.rules.meters.items():
                if meter.start is not None:
                    left = max(meter.start, self.left(character, name))
                    after = after.lose(name, self.left(after, name) - left)
        after, healed = meters.without_healed_injuries(after)
        facts = [InjuriesHealed(after.who, tuple(healed))] if healed else []
        return replace(result, characters=(self._settled(after),), facts=(*result.facts, *facts))

    @property
    def healers_skill(self) -> str | None:
        return self.rules.first_aid.skill if self.rules.first_aid else None

    @property
    def treated_pool(self) -> str:
        return self.rules.procedures.aided_meter or super().treated_pool

    def with_first_aid_as_before(self, before: Character, after: Character) -> Character:
        return after.with_state(treated=before.state.treated)

    def needs_first_aid(self, character: Character) -> bool:
        procedures, state = self.rules.procedures, character.state
        if procedures.heals is None or state.dead or state.treated:
            return False
        level = meters.putting_out(self.rules, character)
        return level is not None and level.meter == procedures.aided_meter

    def is_helped_by_first_aid(self, character: Character) -> bool:
        procedures, state = self.rules.procedures, character.state
        if procedures.heals is None or state.dead or state.treated:
            return False
        return procedures.aided_meter in state.spent

    def treat(self, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
        first_aid, procedures = self.rules.first_aid, self.rules.procedures
        meter = procedures.aided_meter
        if not (first_aid and procedures.heals and meter):
            return super().treat(healer, patient, aid, dice)
        if meter not in patient.state.spent:
            remedy = Remedy.HEAL_OR_WAIT if self.severity(patient) else None
            raise Refusal(f"{patient.name} has lost no {meter}, which is all that first aid restores.", remedy)
        if patient.state.treated:
            raise Refusal(f"{patient.name} has had first aid since the last hit.", Remedy.CARE_OR_SURGERY)

        check = Check(skill=f"skill {first_aid.skill}", modifier=aid.modifier, boost=aid.boost)
        test = self.game.checks.roll(healer, check, dice)
        healer = test.character
        if healer.name == patient.name:
            patient = healer
        restored = 0
        if test.success:
            node = procedures.heals.as_dice(self.rules.all_figures(healer), {})
            amount, working = dice.expression(node, lambda total: total)
            if procedures.heals.has_dice:
                test = replace(
                    test, facts=(*test.facts, Rolled(healer.who, RollKind.FIGURE, "Amount", working, amount))
                )
            restored = min(max(0, amount), patient.state.spent[meter])
            patient, _ = meters.without_healed_injuries(patient.lose(meter, -restored).with_state(treated=True))
        return outcomes.treated(healer, patient, test, AidRestored(patient.who, meter, restored))

    def after_fight(self, character: Character) -> Character:
        if character.state.dead:
            return character
        after, _ = meters.without_healed_injuries(self._returned(character, {"fight": 1}))
        return after

    def pass_time(self, character: Character, downtime: Downtime) -> Result[Character]:
        hours, earlier = downtime.duration, character.state.hours_mending
        times = {"hour": hours, "hour of rest": hours if downtime.rest else 0}
        for period, length in _HOURS_IN.items():
            times[period] = (earlier % length + hours) // length
        after = self._returned(character, times)
        after = after.with_state(hours_mending=(earlier + hours) % _HOURS_IN["week"], knocked_out=False)
        after, healed = meters.without_healed_injuries(self._settled(after))
        return Result((after,), (*self._news(character, after, downtime), *map(ReminderEnded, healed)))

    def _returned(self, character: Character, times: dict[str, int]) -> Character:
        """Give the character once each meter has returned as often as its period has come."""
        after = character
        for name, meter in self.rules.meters.items():
            if meter.returns and name in character.state.spent:
                each_time = self.rules.recovery_of(character, name)
                after = after.lose(name, -each_time * times.get(meter.returns.every, 0))
        return after

    def _news(self, before: Character, after: Character, downtime: Downtime) -> list[Event]:
        news: list[Event] = []
        if after.state.spent != before.state.spent:
            news.append(News.RECOVERS)
        now = meters.levels(self.rules, after)
        news += [LevelEnded(level.name) for level in meters.levels(self.rules, before) if level not in now]
        if before.state.knocked_out:
            news.append(News.WAKES)
        if not downtime.rest:
            news += map(NeedsRest, self.waiting_for(before, "hour of rest"))
        return news

    def _settled(self, character: Character) -> Character:
        """Drop the hours that were being counted, once no meter waits for a day or a week."""
        if any(self.waiting_for(character, period) for period in _HOURS_IN):
            return character
        return character.with_state(hours_mending=0)

    # How it shows

    def disabled(self, character: Character) -> str | None:
        if character.state.dead:
            return "dead"
        if level := meters.putting_out(self.rules, character):
            return level.name.lower()
        return "unconscious" if character.state.knocked_out else None

    def thresholds(self, character: Character, pool: str) -> list[Threshold]:
        levels = meters.thresholds(self.rules, character, pool)
        return [Threshold(at, level.name, kills=level.dead) for at, level in levels]

    def visible_conditions(self, character: Character) -> list[Sign]:
        found: list[Sign] = [Flag(level.name) for level in meters.levels(self.rules, character)]
        if character.state.knocked_out and Flag("Unconscious") not in found:
            found.append(Flag("Unconscious"))
        return found

    def signs(self, character: Character) -> list[Sign]:
        if self.pools:
            return super().signs(character)
        return self.appearance(character)

    def appearance(self, character: Character) -> list[Sign]:
        if character.state.dead:
            return [Flag(DEAD)]
        if conditions := self.visible_conditions(character):
            return conditions
        return [Flag(meters.name_for_no_level(self.rules) if self.severity(character) else "Unhurt")]

    def looks_badly_hurt(self, character: Character) -> bool:
        return any(level.changes for level in meters.levels(self.rules, character))

    def status(self, character: Character) -> list[Line | Pool]:
        lines = super().status(character)
        putting_out = meters.putting_out(self.rules, character)
        if not character.state.dead:
            for level in meters.levels(self.rules, character):
                is_out = level is putting_out
                if text := names.joined("can't act" if is_out else "", effect_text.write(level.changes)):
                    lines.append(Line(level.name, text))
            lines += [Line("Next", text) for text in self._what_comes(character)]
        for name, weapon in character.sheet.attacks.items():
            lines.append(Line(name, str(weapon)))
        return lines

    def _what_comes(self, character: Character) -> list[str]:
        coming = []
        for name, meter in self.rules.meters.items():
            amount = self.rules.recovery_of(character, name) if meter.returns else 0
            if not (meter.returns and amount and name in character.state.spent):
                continue
            period = meter.returns.every
            if length := _HOURS_IN.get(period):
                when = f"in {names.counted(length - character.state.hours_mending % length, 'hour')}"
            else:
                when = "after a fight" if period == "fight" else f"each {period}"
            coming.append(f"{amount} {name} returns {when}")
        return coming


def _endings(rules: Rules) -> tuple[str, ...]:
    standing: list[str] = []
    out: list[str] = []
    for levels in rules.procedures.levels.values():
        is_out = False
        for level in levels:
            is_out = is_out or level.out
            if level.dead:
                continue
            if is_out:
                out.append(level.name)
            else:
                standing.append(level.name)
    mildest = (outcomes.MISS, meters.NO_DAMAGE, meters.name_for_no_level(rules))
    return tuple(dict.fromkeys([*mildest, *standing, *out, DEAD]))
