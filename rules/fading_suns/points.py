"""What a sheet has cost, and the budget that it is held against."""

from dataclasses import replace

from rules.basics.names import counted
from rules.core.model import XP
from rules.core.steps import Line, Mark
from rules.fading_suns.character import Character
from rules.fading_suns.house import House


def _budget(house: House, character: Character) -> int | None:
    """It is the GM's figure, or else what they had spent by their first XP, and grows with their XP."""
    start = house.point_budget
    if start is None and XP in character.sheet.counters:
        start = character.state.points_before_xp
    if start is None or character.npc:
        return None
    return start + character.sheet.experience


def unspent(house: House, character: Character) -> int | None:
    """Give the points that they have left, or None if they have no budget."""
    budget = _budget(house, character)
    return None if budget is None else budget - character.sheet.points


def line(house: House, character: Character) -> Line:
    """Show their species and points, as at the top of their sheet."""
    sheet, budget = character.sheet, _budget(house, character)
    spent = counted(sheet.points, "point")
    if budget is None:
        return Line(sheet.species, spent)
    if sheet.points <= budget:
        return Line(sheet.species, f"{spent} of {budget}")
    over = sheet.points - budget
    return Line(sheet.species, f"{spent}, {over} over the budget of {budget}", mark=Mark.WARNING)


def line_for_spending(house: House, character: Character) -> Line:
    """Show the same, with what is left to spend."""
    shown, left = line(house, character), unspent(house, character)
    if left is None:
        return replace(shown, text=f"{shown.text} spent, with no budget set")
    if left > 0:
        return replace(shown, text=f"{shown.text}, so {left} to spend")
    return shown


def with_experience(before: Character, after: Character) -> Character:
    """Keep what a character had spent by their first award of XP, which is where their own budget starts."""
    if XP not in after.sheet.counters or XP not in before.sheet.counters:
        after = after.with_state(points_before_xp=None)
    if after.state.points_before_xp is not None or not (after.sheet.experience and after.sheet.points):
        return after
    if not before.sheet.points:  # They had the XP before they were built, so none of it is spent.
        return after.with_state(points_before_xp=after.sheet.points)
    if after.sheet.experience > before.sheet.experience:
        return after.with_state(points_before_xp=max(0, before.sheet.points - before.sheet.experience))
    return after
