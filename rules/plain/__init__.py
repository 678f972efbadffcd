"""The plain table, which has no rules until a game's file gives it some."""

from rules.plain.system import Plain

__all__ = ["Plain"]
