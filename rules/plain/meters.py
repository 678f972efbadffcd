"""Taking points from a character's meters, and the levels of wound that follow."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.basics import names
from rules.core.model import Change
from rules.core.random_tables import Consequence
from rules.dice.formulas import Figures
from rules.dice.roller import Dice
from rules.facts.details import Fact, FigureChanged, ReminderPut
from rules.facts.metered import Overflowed
from rules.facts.outcomes import Became, Outcome, PointsLost
from rules.game import befalling, effects, outcomes, pools, random_rows
from rules.game.outcomes import Landing
from rules.plain.character import Character
from rules.plain.game_file import Game, Rules
from rules.plain.procedures import Level

NO_DAMAGE = "No damage"


_Thresholds = dict[str, list[tuple[int, Level]]]

# One attack asks for these a score of times. Each is kept with its figures, so that no other can have their id.
_remembered: dict[int, tuple[Figures, _Thresholds]] = {}
_MOST_REMEMBERED = 256


def thresholds(rules: Rules, character: Character, meter: str) -> list[tuple[int, Level]]:
    """List a meter's levels, each with how little has to be left for it, the mildest first."""
    worked_out = rules.figures(character)
    if id(worked_out) not in _remembered:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        figures = {**worked_out, **rules.read_from_sheet(character)}
        by_meter = {}
        for name, listed in rules.procedures.levels.items():
            by_meter[name] = _in_order(listed, figures | {"maximum": worked_out[name]})
        _remembered[id(worked_out)] = worked_out, by_meter
        return by_meter[meter]
    return _remembered[id(worked_out)][1][meter]


def _in_order(listed: tuple[Level, ...], figures: Figures) -> list[tuple[int, Level]]:
    found: list[tuple[int, Level]] = []
    for level in listed:
        threshold = level.at.work_out(figures)
        if level.out or level.dead:
            # On a small meter, a milder wound may lie at or beyond this. Nobody ever has it.
            found = [(at, milder) for at, milder in found if at > threshold or milder.out or milder.dead]
        found.append((threshold, level))
    return sorted(found, key=lambda pair: (-pair[0], pair[1].dead))


def _reached(rules: Rules, character: Character, meter: str) -> list[Level]:
    """List the levels of a meter that they have reached, the gravest last. A full meter has none."""
    lost = character.state.spent.get(meter, 0)
    if not lost:
        return []
    left = rules.figures(character)[meter] - lost
    reached = [level for threshold, level in thresholds(rules, character, meter) if left <= threshold]
    if reached and reached[-1].dead and not character.state.dead:
        reached[-1] = _outlived(reached[-1])
    return reached


@lru_cache(maxsize=_MOST_REMEMBERED)  # Levels are compared by identity.
def _outlived(fatal: Level) -> Level:
    """Only harm kills, so an edit can leave someone alive at this level, and they mustn't be called dead."""
    return replace(fatal, name=f"Nearly {fatal.name.lower()}")


def levels(rules: Rules, character: Character) -> list[Level]:
    """List the gravest level that they have reached of each meter."""
    found = []
    for meter in rules.meters:
        found += _reached(rules, character, meter)[-1:]
    return found


def putting_out(rules: Rules, character: Character) -> Level | None:
    """Give the level that keeps them from acting, if one does."""
    for meter in character.state.spent:
        reached = _reached(rules, character, meter) if meter in rules.meters else []
        if any(level.out or level.dead for level in reached):  # Nobody gets up by being hurt further.
            return reached[-1]
    return None


def as_wounded(rules: Rules, character: Character) -> Character:
    """Give the character with their levels' effects among their own. It is only for reading those."""
    with_effects = [level for level in levels(rules, character) if level.changes]
    if not with_effects:
        return character
    passing: dict[str, tuple[Change, ...]] = {}
    for level in with_effects:
        is_taken = level.name in character.state.effects or level.name in passing
        passing[f"{level.name} ({level.meter})" if is_taken else level.name] = level.changes
    return effects.with_passing(character, passing)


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
    if not amount:  # A hit that does nothing can't kill, even someone who is alive at a fatal level.
        return Loss(character, (meter,), ())
    meters, facts = [], []
    while True:
        meters.append(meter)
        overflow = rules.procedures.overflows.get(meter)
        lowest = 0
        if overflow is None:
            lowest = min([0, *(threshold for threshold, _ in thresholds(rules, character, meter))])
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


def worsen(
    game: Game, before: Character, after: Character, dice: Dice, struck: tuple[str, ...] = ()
) -> tuple[Character, list[Fact]]:
    """Play the levels that a loss has brought: for each meter, the table of the gravest that has one.

    `struck` are the meters that were hit, even if they had nothing more to lose.
    """
    rules = game.rules
    facts: list[Fact] = []
    for meter in rules.meters:
        earlier = _reached(rules, before, meter)
        new = [level for level in _reached(rules, after, meter) if level not in earlier]
        if any(level.dead for level in new):
            after = after.with_state(dead=True)
        tables = [level.table for level in new if level.table]
        has_lost_more = after.state.spent.get(meter, 0) > before.state.spent.get(meter, 0) or meter in struck
        if earlier and not new and has_lost_more and earlier[-1].again and earlier[-1].table:
            tables = [earlier[-1].table]
        if tables and not after.state.dead:
            after, told = roll_on(game, after, tables[-1], meter, dice)
            facts += told
    return after, facts


def roll_on(
    game: Game, character: Character, table: str, meter: str | None, dice: Dice
) -> tuple[Character, list[Fact]]:
    """Roll on a table for a character, and apply the row."""
    rules = game.rules
    row, roll = random_rows.roll(rules, table, character.who, rules.all_figures(character), dice)
    after, told = suffer(game, character, row, row.condition, meter, dice)
    return after, [roll, *told]


def suffer(
    game: Game, character: Character, consequence: Consequence, name: str, meter: str | None, dice: Dice
) -> tuple[Character, list[Fact]]:
    """Apply a consequence. Any condition that it leaves has this name, and ends when this meter is full."""
    character, changed = _with_figures_changed(game, character, {} if consequence.dead else consequence.change)
    character, facts = befalling.suffer(game, character, consequence, name, dice)
    has_an_end = consequence.lasting or consequence.rounds or consequence.until
    told = facts[-1] if facts and consequence.is_a_condition else None
    if has_an_end or meter not in character.state.spent or not isinstance(told, ReminderPut):
        return character, [*changed, *facts]

    held = character.state.reminders
    injuries = {injury: of for injury, of in character.state.injuries.items() if injury in held}
    after = character.with_state(injuries=injuries | {name: meter})
    return after, [*changed, *facts[:-1], replace(told, until_full=meter)]


def _with_figures_changed(
    game: Game, character: Character, change: dict[str, int]
) -> tuple[Character, list[Fact]]:
    rules = game.rules
    facts: list[Fact] = []
    for written, amount in change.items():
        before = character
        if meter := names.exact(written, rules.meters):
            character = take(rules, before, meter, -amount).after if amount < 0 else before.lose(meter, -amount)
            facts.append(pools.change(game, before, character, meter))
        else:
            name = names.whole(written, rules.statistics, "statistic")
            limits, was = rules.statistics[name], rules.read_from_sheet(before)[name]
            now = max(min(limits.least, was), min(was + amount, max(limits.most, was)))
            character = before.with_sheet(stats=before.sheet.stats | {name: now})
            facts.append(FigureChanged(before.who, name, was, now))
    return character, facts


def lasting_news(before: Character, after: Character) -> list[Became]:
    """List what a hit has done besides its levels that even a summary has to tell."""
    found = [Became("Unconscious")] if after.state.knocked_out and not before.state.knocked_out else []
    for name, figure in after.sheet.stats.items():
        change = figure - before.sheet.stats.get(name, figure)
        if change and not after.hidden:
            found.append(Became(f"{name} {names.signed(change)}"))
    return found


def land(game: Game, target: Character, meter: str, amount: int, dice: Dice) -> Landing[Character]:
    """Play so much damage to a meter, once all that protects has come off it."""
    rules = game.rules
    loss = take(rules, target, meter, amount)
    after, rolled = worsen(game, target, loss.after, dice, loss.meters if amount else ())
    if amount:
        after = after.with_state(treated=False)

    earlier = levels(rules, target)
    now = [level for level in levels(rules, after) if level.meter in loss.meters]
    now.sort(key=lambda level: level.out)
    outcome: list[Outcome] = [Became(level.name) for level in now if level not in earlier]
    outcome += lasting_news(target, after)
    if after.state.dead:
        outcome = [Became("Dead")]

    if after.state.dead:
        ending = "Dead"
    elif not amount:
        ending = NO_DAMAGE
    else:
        ending = now[-1].name if now else name_for_no_level(rules)
    if not target.hidden:
        outcome.insert(0, PointsLost(amount, meter, is_a_meter=True))
    elif not outcome:
        outcome = [Became(ending)]
    tone = outcomes.tone_of_hit(game, after, is_harmed=amount > 0)
    return Landing(after, tuple(outcome), ending, tone, (*loss.facts, *rolled))


def without_healed_injuries(character: Character) -> tuple[Character, list[str]]:
    """Give the character without the injuries of any meter that is full again, and the names of those."""
    state = character.state
    lasting = {name: meter for name, meter in state.injuries.items() if meter in state.spent}
    healed = [name for name in state.injuries if name not in lasting and name in state.reminders]
    return effects.without(character, set(healed)).with_state(injuries=lasting), healed
