"""Every system that a table can play."""

from typing import Any

from rules.chaos import Chaos
from rules.fading_suns import FadingSuns
from rules.game.system import System
from rules.plain import Plain
from rules.tristat import TriStat

# The first is what a new table plays.
SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in (FadingSuns, TriStat, Chaos, Plain)}
