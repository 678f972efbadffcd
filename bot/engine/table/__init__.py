"""One table's records, as a command reads and changes them, and as they are known in its place.

Each class builds on the last, in this order: rows, settings, cast, play.
"""

from bot.engine.table.cast import FIRST_OFFSTAGE, MOST_CHARACTERS, bearer
from bot.engine.table.play import Table

__all__ = ["FIRST_OFFSTAGE", "MOST_CHARACTERS", "Table", "bearer"]
