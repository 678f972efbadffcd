"""The 2d6 Rank and Ability system for Fading Suns."""

from rules.fading_suns.system import FadingSuns

__all__ = ["FadingSuns"]
