"""Free dice, and the rolls that people save."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.engine import involve, knowledge, lookup, prose
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import BEFORE_A_COMMENT, Story
from bot.features.common import telling
from bot.storage import queries
from bot.storage.writes import Write
from rules import Dice, Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.core.model import Who
from rules.core.steps import Mark
from rules.dice.evaluate import evaluate
from rules.dice.named import Names
from rules.dice.notation import parse
from rules.dice.tree import COMPARISONS, Expression
from rules.game import random_rows

MOST_SAVED_ROLLS = 100
_LONGEST_TOTALS = 100  # In a title.


@dataclass(frozen=True)
class DiceLines:
    """Lines that draw on a hidden or offstage NPC's sheet are for the GMs, totals and all."""

    lines: tuple[Line, ...]  # One for each roll, labelled with its total.
    hints: tuple[Line, ...]
    name: str  # That of the saved roll, if the text was one.

    @property
    def is_secret(self) -> bool:
        """Say whether any of the rolls is for the GMs alone."""
        return any(line.audience is not Audience.EVERYONE for line in self.lines)


async def roll(
    context: Context, text: str, hidden: bool | None, save: str | None, forget: bool | None
) -> Reply:
    """Roll dice or a saved roll. `save` also keeps it under a name, and `forget` drops a saved one instead."""
    saved = await queries.saved_rolls(context.database, context.caller.user)
    if forget:
        if save:
            raise Refusal("Save a roll or forget one, but not both at once.")
        return _forget(context, text, saved)

    text, is_a_spoiler = prose.unspoilered(text)
    if save:
        rolled, kept = _roll_and_save(context, text, names.tidy(save), saved)
        lines = (*rolled.lines, *rolled.hints, kept)
    else:
        rolled = roll_text(context, text, saved, _whose_figures(context, text, saved))
        lines = (*rolled.lines, *rolled.hints)
    totals = ", ".join(line.label for line in rolled.lines)
    if is_a_spoiler:
        totals = "behind a spoiler"
    elif len(totals) > _LONGEST_TOTALS:
        totals = names.counted(len(rolled.lines), "time")
    title = f"{context.caller.name} rolls {totals}"
    story = Story(title, lines, note=rolled.name, about=(context.caller.user,))
    if is_a_spoiler:
        story = story.as_a_spoiler()
    if hidden or rolled.is_secret:
        story = telling.hidden_roll(context, story, None)
    return Reply(story)


def roll_text(context: Context, text: str, saved: dict[str, str], seat: AnySeat | None = None) -> DiceLines:
    """Roll one text. Its figures come from the seat's sheet, or else from whom the caller acts as."""
    sheet = _Sheet(context, seat)
    known = Names(saved, sheet.value_of)
    if table := _table_meant(context, text, saved):
        return _rolled_on_a_table(context, table, sheet)
    if name := _saved_roll_meant(text, saved):
        return _rolled(context, _read_saved(name, known), sheet, name)
    if not (_is_dice(text) or known.at(text.strip(), 0)):
        tables = context.game.rules.tables
        if near := names.near_miss(text, tables):
            raise Refusal(f"The game has no table called “{text[:60]}”. Did you mean {near}?")
    return _rolled(context, _read(text, known), sheet)


def _table_meant(context: Context, text: str, saved: dict[str, str]) -> str | None:
    """A saved roll comes before a table of its name."""
    if names.exact(text, saved):
        return None
    return names.exact(text, context.game.rules.tables)


def _whose_figures(context: Context, text: str, saved: dict[str, str]) -> AnySeat | None:
    """Ask a GM who acts as nobody whom a table is rolled for, if its roll has a character's figure in it."""
    table = _table_meant(context, text, saved)
    if table is None or not context.is_gm or lookup.default_actor(context):
        return None
    rules = context.game.rules
    needed = rules.roll_of(rules.tables[table]).names
    cast = lookup.cast(context)
    if not (needed and cast):
        return None
    question = f"{table} is rolled with a character's {names.listing(sorted(needed))}. Whose?"
    return involve.one_chosen(context, question, cast)


class _Sheet:
    """A character's figures, and who may know those that have been asked for."""

    def __init__(self, context: Context, seat: AnySeat | None) -> None:
        self._context = context
        self._given = seat
        self.audience = Audience.EVERYONE
        self.about: tuple[str, ...] = ()

    @cached_property
    def _seat(self) -> AnySeat | None:
        # Acting notes where the character is, so plain dice mustn't come here.
        if self._given is None and lookup.default_actor(self._context):
            return involve.doer(self._context, None)
        return self._given

    def value_of(self, name: str) -> int | None:
        """Give a figure by name, and note whose it is. Give None if there is none that the caller may know."""
        seat = self._seat
        if seat is None or not knowledge.may_know(self._context, seat.character):
            return None
        value = self._context.game.sheets.value_of(seat.character, name)
        if value is not None:
            involve.seat(self._context, seat)
            is_known_here = seat.id in self._context.table.seats
            self.audience = seat.character.audience if is_known_here else Audience.GMS
            self.about = (seat.character.name,)
        return value


def _rolled_on_a_table(context: Context, name: str, sheet: _Sheet) -> DiceLines:
    """Tell the row that comes up. It is only told, so that a GM chooses whom any effect is for."""
    rules = context.game.rules
    figures = {}
    for needed in rules.roll_of(rules.tables[name]).names:
        value = sheet.value_of(needed)
        if value is None:
            raise Refusal(f"{name} is rolled with a character's {needed}. Choose one with /character use.")
        figures[needed] = value
    row, rolled = random_rows.roll(rules, name, Who(context.caller.name), figures, context.dice)
    total = str(rolled.natural).replace("-", "−")
    result = f"{row.text} ({row.effect})" if row.effect else row.text
    if figures:
        result += f" · with {sheet.about[0]}'s {names.listing(sorted(figures))}"
    line = Line(total, f"{rolled.dice}: {result}", audience=sheet.audience, about=sheet.about, mark=Mark.DICE)
    return DiceLines((line,), (), name)


def _saved_roll_meant(text: str, saved: dict[str, str]) -> str | None:
    """A name as it was saved always means that roll, even one that reads as dice."""
    for name in saved:
        if name.casefold() == text.strip().casefold():
            return name
    if _is_dice(text):
        return None
    return names.match(text, saved)


def _is_dice(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True


def _read(text: str, known: Names) -> tuple[Expression, ...]:
    """Parse dice. Text that seems meant as a saved roll's name gets a refusal that says so."""
    try:
        return parse(text, known)
    except Refusal:
        if known.at(text.strip(), 0, leading=True):
            raise
        if near := names.near_miss(text, known.saved):
            raise Refusal(f"You have no saved roll called “{text}”. Did you mean {near}?") from None
        if not any(letter.isdigit() or letter == "%" for letter in text):
            raise Refusal(f"“{text[:60]}” is neither dice, such as 2d6+1, nor a roll you have saved.") from None
        raise


def _read_saved(name: str, known: Names) -> tuple[Expression, ...]:
    text = known.saved[name]
    try:
        return parse(text, known.inside(name))
    except Refusal as refusal:
        raise Refusal(f"{name} is saved as “{text}”. {refusal}") from None


def _roll_and_save(context: Context, text: str, name: str, saved: dict[str, str]) -> tuple[DiceLines, Line]:
    """Roll a text and save it under a name. Give its lines, and one that tells of the saving."""
    if _is_dice(name) and name not in saved:
        raise Refusal(f"“{name}” reads as dice, so it can't be a saved roll's name. Use a word.")
    name = names.exact(name, saved) or name
    if name not in saved and len(saved) >= MOST_SAVED_ROLLS:
        raise Refusal(f"You can save at most {MOST_SAVED_ROLLS} rolls. Drop one with forget:True.")

    # It is read as it will be once saved, so that it can't come to refer to itself.
    sheet = _Sheet(context, None)
    known = Names(saved, sheet.value_of).inside(name)
    if copied := _saved_roll_meant(text, saved):
        text = saved[copied]
        expressions = _read_saved(copied, known)
    else:
        expressions = _read(text, known)
    context.writes.append((Write.SAVE_ROLL, (context.caller.user, name, text)))
    kept = name
    if name in saved:
        kept += f", in place of {saved[name]}"
    return _rolled(context, expressions, sheet), Line("Saved as", kept)


def _forget(context: Context, text: str, saved: dict[str, str]) -> Reply:
    name = names.exact(text, saved)
    if name is None:
        near = names.find(text, saved, "saved roll")
        raise Refusal(f"Forgetting a roll takes its whole name. Did you mean {near}?")
    context.writes.append((Write.FORGET_ROLL, (context.caller.user, name)))
    story = Story(f"{context.caller.name} forgets a saved roll", (Line(name, saved[name]),))
    story = telling.covered(context, story, None, Audience.ACTOR, "forgets a saved roll")
    return Reply(story, private=True)


def _rolled(context: Context, expressions: tuple[Expression, ...], sheet: _Sheet, name: str = "") -> DiceLines:
    """Roll each expression. Its line, and any hint, is for those who may know the figures that were used."""
    lines = []
    hints = []
    for expression in expressions:
        line = _line(expression, context.dice)
        lines.append(replace(line, audience=sheet.audience, about=sheet.about))
        if expression.hint and expression.hint not in hints:
            hints.append(expression.hint)
    tips = tuple(Line("Tip", hint, audience=sheet.audience) for hint in hints)
    return DiceLines(tuple(lines), tips, name)


def _line(expression: Expression, dice: Dice) -> Line:
    total, working = evaluate(expression.node, dice.die)
    label = str(total).replace("-", "−")
    if expression.comparison:
        sign, node = expression.comparison
        goal, goal_working = evaluate(node, dice.die)
        is_met = COMPARISONS[sign](total, goal)
        label += " (success)" if is_met else " (failure)"
        working += f" {sign} {goal_working}"
    if expression.comment:
        working += BEFORE_A_COMMENT + expression.comment
    return Line(label, working, mark=Mark.DICE)
