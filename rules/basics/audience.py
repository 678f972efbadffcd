"""Who may know a fact."""

from enum import StrEnum


class Audience(StrEnum):
    EVERYONE = "everyone"
    ACTOR = "actor"  # The GMs, and the person whose command it was.
    GMS = "gms"
