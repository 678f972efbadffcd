"""What follows from a roll besides its damage, as a game's `after` rules say."""

from dataclasses import replace

from rules.core.model import DEAD
from rules.core.steps import worst
from rules.dice.formulas import Figures
from rules.dice.roller import Dice
from rules.facts.details import Fact, LeftToTheGm, Side
from rules.facts.events import Struck
from rules.facts.outcomes import Became
from rules.game import outcomes
from rules.game.results import Result
from rules.plain import meters
from rules.plain.character import Character
from rules.plain.game_file import Game
from rules.plain.rolls import After, Outcome, Roll


def those_that_hold(roll: Roll, outcome: Outcome, figures: Figures) -> tuple[After, ...]:
    """List the rules that apply to a roll that has come out so."""
    found = []
    for rule in roll.after:
        is_for_this_outcome = rule.outcome in {None, outcome.name}
        if is_for_this_outcome and (rule.when is None or rule.when.work_out(figures)):
            found.append(rule)
    return tuple(found)


def play(game: Game, result: Result[Character], rules: tuple[After, ...], dice: Dice) -> Result[Character]:
    """Add to a result what each of these rules does to the roller, or to the target."""
    for rule in rules:
        place = 1 if rule.written.to == "target" else 0
        before = result.characters[place]
        if before.state.dead:
            continue
        after, facts = _suffer(game, before, rule, dice)
        if len(result.characters) > 1 and facts:
            facts = [Side(before.who, tuple(facts))]
        characters = (*result.characters[:place], after, *result.characters[place + 1 :])
        result = replace(result, characters=characters, facts=(*result.facts, *facts))
        if place and result.success:
            result = _with_new_ending(game, result, before, after)
    return result


def left_to_the_gm(result: Result[Character], rules: tuple[After, ...]) -> Result[Character]:
    """Add to a result what these rules would do, and do none of it."""
    told = [LeftToTheGm(result.character.who, ", ".join(rule.results)) for rule in rules]
    return replace(result, facts=(*result.facts, *told))


def _suffer(game: Game, character: Character, rule: After, dice: Dice) -> tuple[Character, list[Fact]]:
    written = rule.written
    # What befalls a target is part of their wound, and goes with it. What befalls a roller stays.
    meter = game.rules.procedures.usual_meter if written.to == "target" else None
    after, facts = meters.suffer(game, character, written, rule.name, meter, dice)
    if rule.table and not after.state.dead:
        after, rolled = meters.roll_on(game, after, rule.table, meter, dice)
        facts += rolled
    after, rolled = meters.worsen(game, character, after, dice)
    return after, facts + rolled


def _with_new_ending(
    game: Game, result: Result[Character], before: Character, after: Character
) -> Result[Character]:
    """Bring an attack's ending and its headline up to date with what has befallen the target since."""
    earlier, now = meters.levels(game.rules, before), meters.levels(game.rules, after)
    reached = [level.name for level in now if level not in earlier]
    news = meters.lasting_news(before, after)
    if after.state.dead:
        reached, news, now = [DEAD], [], []
    if not (reached or news):
        return result

    overtaken = [level.name for level in earlier if level not in now]
    if reached:
        overtaken += [meters.name_for_no_level(game.rules), meters.NO_DAMAGE]
    (struck,) = (event for event in result.events if isinstance(event, Struck))
    kept = [each for each in struck.outcome if not (isinstance(each, Became) and each.name in overtaken)]
    struck = replace(struck, outcome=(*kept, *map(Became, reached), *news))
    ending = max([result.ending, *reached], key=game.harm.endings.index)
    tone = worst([result.tone, outcomes.tone_of_hit(game, after, is_harmed=True)])
    return replace(result, events=(struck,), ending=ending, tone=tone)
