"""One command's view of the world.

Each class builds on the last, in this order: work, permissions, knowledge, fights, characters.
"""

from bot.engine.context.characters import Context

__all__ = ["Context"]
