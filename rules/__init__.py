"""Woundkeeper's games, with no Discord, database, clock or randomness of their own.

The names in `__all__` are the public interface. Everything else may change.
"""

from rules.basics.errors import Refusal
from rules.chaos import Chaos
from rules.core.requests import Action, Attack, Check, Condition, Damage, Downtime, FirstAid, Healing
from rules.core.steps import Line, Modifier, Roll
from rules.dice.odds import chances
from rules.dice.roller import Dice
from rules.fading_suns import FadingSuns
from rules.files.reading import load_game
from rules.game.results import Result
from rules.plain import Plain
from rules.systems import SYSTEMS
from rules.tristat import TriStat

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
    "Plain",
    "Refusal",
    "Result",
    "Roll",
    "TriStat",
    "chances",
    "load_game",
]
