"""Taking points from a character's meters, and the levels of wound that follow."""

from dataclasses import replace
from typing import NamedTuple

from rules.core.model import MOST_REMINDERS, Effect
from rules.core.random_tables import Row
from rules.dice.roller import Dice
from rules.facts.details import Fact, Overflowed
from rules.facts.outcomes import Became, Outcome, PointsLost
from rules.game import effects, outcomes, random_rows, reminders
from rules.game.outcomes import Landing
from rules.plain.character import Character
from rules.plain.game_file import Game, Rules
from rules.plain.procedures import Level
from rules.sheets import effect_text

NO_DAMAGE = "No damage"


def _thresholds(rules: Rules, character: Character, meter: str) -> list[tuple[int, Level]]:
    """List a meter's levels, each with how little has to be left for it, the mildest first."""
    worked_out = rules.figures(character)
    figures = {**worked_out, **rules.read_from_sheet(character), "maximum": worked_out[meter]}
    found = [(level.at.work_out(figures), level) for level in rules.procedures.levels[meter]]
    return sorted(found, key=lambda pair: -pair[0])


def _reached(rules: Rules, character: Character, meter: str) -> list[Level]:
    """List the levels of a meter that they have reached, the gravest last. A full meter has none."""
    lost = character.state.spent.get(meter, 0)
    if not lost:
        return []
    left = rules.figures(character)[meter] - lost
    return [level for threshold, level in _thresholds(rules, character, meter) if left <= threshold]


def levels(rules: Rules, character: Character) -> list[Level]:
    """List the gravest level that they have reached of each meter."""
    found = []
    for meter in rules.meters:
        found += _reached(rules, character, meter)[-1:]
    return found


def putting_out(rules: Rules, character: Character) -> Level | None:
    """Give the level that keeps them from acting, if one does. Nobody gets up by being hurt further."""
    for meter in rules.meters:
        for level in reversed(_reached(rules, character, meter)):
            if level.out or level.dead:
                return level
    return None


def as_wounded(rules: Rules, character: Character) -> Character:
    """Give the character with their levels' effects among their own. It is only for reading those."""
    with_effects = [level for level in levels(rules, character) if level.changes]
    if not with_effects:
        return character
    held = dict(character.state.effects)
    for level in with_effects:
        name = f"{level.name} ({level.meter})" if level.name in held else level.name
        held[name] = Effect.model_construct(changes=level.changes)
    return character.with_state(effects=held)


def name_for_no_level(rules: Rules) -> str:
    """Give what a loss is called that reaches no level."""
    for meter in rules.procedures.vital:
        for level in rules.procedures.levels[meter]:
            if not (level.out or level.dead):
                return "Slightly hurt"
    return "Hurt"


class Loss(NamedTuple):
    """It is what so much damage does, before any table is rolled."""

    after: Character
    meters: tuple[str, ...]  # The one that was hit, and any that it overflowed into.
    facts: tuple[Fact, ...]


def take(rules: Rules, character: Character, meter: str, amount: int) -> Loss:
    """Take points from a meter. It stops at 0, or at its lowest level if that is lower."""
    meters, facts = [], []
    while True:
        meters.append(meter)
        overflow = rules.procedures.overflows.get(meter)
        lowest = 0
        if overflow is None:
            lowest = min([0, *(threshold for threshold, _ in _thresholds(rules, character, meter))])
        left = rules.figures(character)[meter] - character.state.spent.get(meter, 0)
        lost = min(amount, max(0, left - lowest))
        character = character.lose(meter, lost)
        amount -= lost
        if overflow is None or not amount:
            break
        facts.append(Overflowed(character.who, amount, overflow))
        meter = overflow

    for meter in meters:
        if any(level.dead for level in _reached(rules, character, meter)):
            character = character.with_state(dead=True)
    return Loss(character, tuple(meters), tuple(facts))


def comes_to(rules: Rules, character: Character, meter: str, amount: int) -> object:
    """Give what is alike for all the amounts that leave a character at the same levels."""
    loss = take(rules, character, meter, amount)
    return amount > 0, tuple(len(_reached(rules, loss.after, each)) for each in loss.meters)


def worsen(game: Game, before: Character, after: Character, dice: Dice) -> tuple[Character, list[Fact]]:
    """Play the levels that a loss has brought: for each meter, the table of the gravest that has one."""
    rules = game.rules
    facts: list[Fact] = []
    for meter in rules.meters:
        earlier = _reached(rules, before, meter)
        new = [level for level in _reached(rules, after, meter) if level not in earlier]
        if any(level.dead for level in new):
            after = after.with_state(dead=True)
        tables = [level.table for level in new if level.table]
        if tables and not after.state.dead:
            row, roll = random_rows.roll(rules, tables[-1], after.who, rules.all_figures(after), dice)
            after, told = _suffer_row(after, meter, row)
            facts += [roll, *told]
    return after, facts


def _suffer_row(character: Character, meter: str, row: Row) -> tuple[Character, list[Fact]]:
    if row.dead:
        return character.with_state(dead=True), []
    has_room = len(character.state.reminders) < MOST_REMINDERS
    if not (row.is_a_condition and has_room):
        return character, []
    effect = Effect(changes=effect_text.read(row.effect)) if row.effect else None
    character, told = reminders.put(character, row.condition, effect, row.rounds)
    if row.lasting or row.rounds:
        return character, [told]
    held = character.state.reminders
    injuries = {name: of for name, of in character.state.injuries.items() if name in held}
    injuries[row.condition] = meter
    return character.with_state(injuries=injuries), [replace(told, until_full=meter)]


def land(game: Game, target: Character, meter: str, amount: int, dice: Dice) -> Landing[Character]:
    """Play so much damage to a meter, once all that protects has come off it."""
    rules = game.rules
    loss = take(rules, target, meter, amount)
    after, rolled = worsen(game, target, loss.after, dice)
    if amount:
        after = after.with_state(treated=False)

    earlier = levels(rules, target)
    now = [level for level in levels(rules, after) if level.meter in loss.meters]
    now.sort(key=lambda level: level.out)
    outcome: list[Outcome] = [Became(level.name) for level in now if level not in earlier]
    if after.state.dead:
        outcome = [Became("Dead")]
    # A hidden NPC's loss is told only as “Hurt”, which a level says better.
    if not (target.hidden and outcome):
        outcome.insert(0, PointsLost(amount, meter, is_secret=target.hidden))

    if after.state.dead:
        ending = "Dead"
    elif not amount:
        ending = NO_DAMAGE
    else:
        ending = now[-1].name if now else name_for_no_level(rules)
    tone = outcomes.tone_of_hit(game, after, is_harmed=amount > 0)
    return Landing(after, tuple(outcome), ending, tone, (*loss.facts, *rolled))


def without_healed_injuries(character: Character) -> tuple[Character, list[str]]:
    """Give the character without the injuries of any meter that is full again, and the names of those."""
    state = character.state
    lasting = {name: meter for name, meter in state.injuries.items() if meter in state.spent}
    healed = [name for name in state.injuries if name not in lasting and name in state.reminders]
    return effects.without(character, set(healed)).with_state(injuries=lasting), healed
