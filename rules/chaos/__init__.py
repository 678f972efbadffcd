"""Chaos: a game of three meters."""

from rules.chaos.system import Chaos

__all__ = ["Chaos"]
