"""What can be told of a game's rolls from its file: whether a change touches them, and what never comes up."""

import json
import zlib
from typing import Any

from rules.basics import names
from rules.basics.errors import TooManyWays
from rules.dice import formulas
from rules.dice.tallies import with_tallies
from rules.files import renaming
from rules.game.game import Game
from rules.plain import game_file as plain
from rules.plain.rolls import Roll
from rules.play import recasting
from rules.sheets.renaming import Renames

_MOST_FALLS = 2000  # That are tried against each outcome.


def _tests(old: Game, new: Game) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give each game's test as it is written, with the figures in both called as the new one calls them."""
    renamed = renaming.with_figures_renamed(old.rules.changes, Renames(recasting.renames(old, new)))
    return renamed.get("test", {}), new.rules.changes.get("test", {})


def _is_rolled_under(game: Game) -> bool:
    test = game.rules.procedures.test if isinstance(game.rules, plain.Rules) else None
    return test is not None and test.under


def fingerprint(game: Game) -> str:
    """Give a short text that differs between two games if a test's terms may mean something else in one."""
    sections = [game.rules.changes.get(name) for name in ("test", "statistics", "skills", "renamed")]
    text = json.dumps([game.key, sections], sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"


def totals_alike(old: Game, new: Game) -> bool:
    """Say whether a goal that is a number is as hard to meet in two games of one system."""
    was, now = _tests(old, new)
    return was.get("roll") == now.get("roll") and _is_rolled_under(old) == _is_rolled_under(new)


def results_alike(old: Game, new: Game, goal: str | None) -> bool:
    """Say whether a test at this goal in one game can be held against the same test in the other."""
    was, now = _tests(old, new)
    return totals_alike(old, new) and _what_decides(was, goal) == _what_decides(now, goal)


def _what_decides(test: dict[str, Any], goal: str | None) -> tuple[object, ...]:
    goals = test.get("goals", {})
    named = names.match(goal, goals) if goal else None
    outcomes = [(each.get("when"), each.get("success", False)) for each in test.get("outcomes", [])]
    return goals.get(named, goal) or test.get("goal"), test.get("beside"), outcomes


def impossible_outcomes(game: Game) -> list[str]:
    """List the outcomes that no character could ever roll, as far as the dice alone can tell."""
    if not isinstance(game.rules, plain.Rules):
        return []
    procedures = game.rules.procedures
    found = []
    for what, roll in (("a test", procedures.test), ("an attack", procedures.attack)):
        if roll:
            found += [f"{name} in {what}" for name in _never_rolled(roll)]
    return found


def _never_rolled(roll: Roll) -> list[str]:
    falls = _falls(roll)
    if not falls:
        return []
    of_the_dice = set(falls[0])
    found = []
    for outcome in roll.outcomes:
        if outcome.when is None or not of_the_dice.issuperset(outcome.when.names):
            continue
        # The first outcome that fits counts, so a later one has only the falls that are left.
        left = [fall for fall in falls if not outcome.when.work_out(fall)]
        if len(left) == len(falls):
            found.append(outcome.name)
        falls = left
    return found


def _falls(roll: Roll) -> list[dict[str, int]]:
    """List each way that the dice can fall. There are none if a sheet decides them, or if they are too many."""
    with_dice = [term for term in roll.terms if term.formula.has_dice]
    if any(term.formula.names for term in with_dice):
        return []
    try:
        weights = with_tallies(formulas.summed_dice(with_dice, {}, {}), tuple(roll.counts.values()))
    except TooManyWays:
        return []
    if len(weights) > _MOST_FALLS:
        return []
    return [dict(zip(roll.counts, tally, strict=True), natural=natural) for natural, tally in weights]
