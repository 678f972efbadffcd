"""Who may know a fact."""

from enum import StrEnum


class Audience(StrEnum):
    """It says who may read a line or a figure."""

    EVERYONE = "everyone"
    ACTOR = "actor"  # The GMs, and the person whose command it was.
    GMS = "gms"
