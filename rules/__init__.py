"""Woundkeeper's games, with no Discord, database, clock or randomness of their own.

The names in `__all__` are the public interface. Everything else may change.
"""

from typing import Any

from rules.basics.errors import Refusal
from rules.chaos import Chaos
from rules.core.requests import Action, Attack, Check, Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Modifier, Roll
from rules.dice.odds import chances
from rules.dice.roller import Dice
from rules.fading_suns import FadingSuns
from rules.game.results import Result
from rules.game.system import System
from rules.tristat import TriStat

# The first is what a new table plays.
SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in (FadingSuns, TriStat, Chaos)}

__all__ = [
    "SYSTEMS",
    "Action",
    "Attack",
    "Chaos",
    "Check",
    "Condition",
    "Damage",
    "Dice",
    "Downtime",
    "FadingSuns",
    "FirstAid",
    "Healing",
    "Line",
    "Modifier",
    "Refusal",
    "Result",
    "Roll",
    "TriStat",
    "chances",
]
