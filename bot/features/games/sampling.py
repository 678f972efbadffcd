"""Showing rules by the odds of a sample character."""

from collections.abc import Sequence
from fractions import Fraction

from rules import Line, Refusal
from rules.basics import names
from rules.dice.odds import percent
from rules.game.game import Game
from rules.play import samples
from rules.play.new_names import NewNames
from rules.play.samples import Odds

_LONGEST_SHEET = 400


def _in_a_line(odds: Odds) -> str:
    return " · ".join(f"{name} {percent(chance)}" for name, chance in odds.items())


def of_a_character(game: Game) -> list[Line]:
    """Show a sample character's figures, and their odds at a test and in an attack."""
    sample, foe = samples.character(game), samples.foe(game)
    figures = " · ".join(line.text for line in game.sheets.own_lines(sample))
    if len(figures) > _LONGEST_SHEET:
        figures = figures[: _LONGEST_SHEET - 1] + "…"
    # A sheet with no formulas in the game's file has nothing that an edit could change.
    lines = [Line(f"Sample: {sample.name}", figures if "meters" in game.rules.changeable else "")]
    try:
        if game.checks.exist:
            skill, odds = samples.of_test(game, sample)
            lines.append(Line(f"Rolling {skill}", _in_a_line(odds)))
        if game.attacks.exist:
            lines.append(Line(f"Attacking {foe.name}", _in_a_line(samples.of_attack(game, sample, foe))))
    except Refusal as refusal:
        lines.append(Line("No odds", str(refusal)))
    return lines


def compared(before: Odds | None, after: Odds, order: Sequence[str] = ()) -> list[Line]:
    """Give a line for each thing that can happen, with its chance before and after."""
    if before is None:
        return [Line(name, percent(chance)) for name, chance in after.items()]
    lines = []
    possible = after | before
    for name in filter(possible.__contains__, order or sorted(possible)):
        was, now = before.get(name, Fraction()), after.get(name, Fraction())
        text = f"{percent(now)}, as before" if was == now else f"{percent(was)} → {percent(now)}"
        lines.append(Line(name, text))
    return lines


def of_an_attack_compared(old: Game, new: Game, new_names: NewNames) -> list[Line]:
    """Show a sample character's attack under each game, if it has odds and they differ."""
    found: dict[str, str] = {}
    for when, game in (("before", old), ("after", new)):
        try:
            if "before" in found and old.system is new.system:
                sample = samples.carried_over(old, new, samples.character(old), new_names)
                foe = samples.carried_over(old, new, samples.foe(old), new_names)
            else:
                sample, foe = samples.character(game), samples.foe(game)
            found[when] = _in_a_line(samples.of_attack(game, sample, foe))
        except Refusal:
            continue
    if found.get("before") == found.get("after"):
        return []
    return [Line(names.joined("A sample attack", when), odds) for when, odds in found.items()]
