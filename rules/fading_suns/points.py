"""What a sheet has cost, and the budget that it is held against."""

from dataclasses import replace

from rules.basics.names import counted
from rules.core.model import XP
from rules.core.steps import Line, Mark
from rules.fading_suns.character import STARTING_ABILITY, TRAIT_COSTS, Character, Sheet, starting_skill
from rules.fading_suns.game_file import Rules
from rules.fading_suns.house import House


def spent(rules: Rules, sheet: Sheet) -> int:
    """Add up the points spent above the species' starting values."""
    points = 2 * sheet.wyrd
    for stat, rank in sheet.ranks.items():
        points += 10 * max(0, rank - sheet.starting_rank(stat))
    for ability in sheet.abilities.values():
        points += 3 * max(0, ability - STARTING_ABILITY)
    for skill, level in sheet.skills.items():
        points += max(0, level - starting_skill(skill))
    for kind, levels in sheet.traits.items():
        points += TRAIT_COSTS.get(kind, 0) * sum(levels.values())

    rulings = rules.rulings
    its_species_own = rulings.vorox_vitality if sheet.species == "Vorox" else 0
    points += rulings.vitality_rank_cost * max(0, sheet.vitality_rank - its_species_own)
    return points + rulings.vitality_ability_cost * max(0, sheet.vitality_ability)


def _budget(house: House, character: Character) -> int | None:
    """It is the GM's figure, or else what they had spent by their first XP, and grows with their XP."""
    start = house.point_budget
    if start is None and XP in character.sheet.counters:
        start = character.state.points_before_xp
    if start is None or character.npc:
        return None
    return start + character.sheet.experience


def unspent(rules: Rules, character: Character) -> int | None:
    """Give the points that they have left, or None if they have no budget."""
    budget = _budget(rules.house, character)
    return None if budget is None else budget - spent(rules, character.sheet)


def line(rules: Rules, character: Character) -> Line:
    """Show their species and points, as at the top of their sheet."""
    sheet, budget = character.sheet, _budget(rules.house, character)
    points = spent(rules, sheet)
    in_words = counted(points, "point")
    if budget is None:
        return Line(sheet.species, in_words)
    if points <= budget:
        return Line(sheet.species, f"{in_words} of {budget}")
    over = points - budget
    return Line(sheet.species, f"{in_words}, {over} over the budget of {budget}", mark=Mark.WARNING)


def line_for_spending(rules: Rules, character: Character) -> Line:
    """Show the same, with what is left to spend."""
    shown, left = line(rules, character), unspent(rules, character)
    if left is None:
        return replace(shown, text=f"{shown.text} spent, with no budget set")
    if left > 0:
        return replace(shown, text=f"{shown.text}, so {left} to spend")
    return shown


def with_experience(rules: Rules, before: Character, after: Character) -> Character:
    """Keep what a character had spent by their first award of XP, which is where their own budget starts."""
    spent_before, spent_after = spent(rules, before.sheet), spent(rules, after.sheet)
    if XP not in after.sheet.counters or XP not in before.sheet.counters:
        after = after.with_state(points_before_xp=None)
    if after.state.points_before_xp is not None or not (after.sheet.experience and spent_after):
        return after
    if not spent_before:  # They had the XP before they were built, so none of it is spent.
        return after.with_state(points_before_xp=spent_after)
    if after.sheet.experience > before.sheet.experience:
        return after.with_state(points_before_xp=max(0, spent_before - before.sheet.experience))
    return after
