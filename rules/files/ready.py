"""The games that a table can be set up with: each system, and the ready games that are only files."""

import tomllib
from functools import cache
from importlib import resources

from rules.files import reading
from rules.files.reading import GameFile
from rules.systems import SYSTEMS

READY = ("percentile", "best-die", "2d6-partial", "d20", "step-dice", "success-pool", "fudge-ladder")


def text_of(key: str) -> str:
    """Give the file of a ready game."""
    return resources.files(__package__).joinpath("games", f"{key}.toml").read_text(encoding="utf-8")


@cache
def titles() -> dict[str, str]:
    """Give the name of every game on offer, by its key."""
    found = {key: system.title for key, system in SYSTEMS.items()}
    for key in READY:
        found[key] = tomllib.loads(text_of(key))["name"]
    return found


@cache
def game_file(key: str) -> GameFile:
    """Give the rules of a game on offer. A table keeps a copy, which no later release can alter."""
    if key in SYSTEMS:
        return GameFile(SYSTEMS[key])
    return reading.read(text_of(key))
