"""Tri-Stat: Body, Mind and Soul."""

from rules.tristat.system import TriStat

__all__ = ["TriStat"]
