"""Changing the wound tables of Fading Suns."""

from statistics import median_low

from rules.basics import names
from rules.core import paths
from rules.core.requests import Damage
from rules.fading_suns.character import Character
from rules.fading_suns.damage_types import WoundRow
from rules.fading_suns.game_file import Rules
from rules.fading_suns.tables import LEVELS
from rules.game.wound_tables import Changes, OtherReading, WoundTables

_USUAL_IMPACT = 11  # For a type that no weapon has.
_NOTHING = ("none", "nothing", "-")


def _cells(row: WoundRow) -> tuple[str, str]:
    return ", ".join(map(str, row.automatic)), ", ".join(map(str, row.shock))


class FadingSunsWoundTables(WoundTables[Character, Rules]):
    def kinds(self) -> list[str]:
        return list(self.rules.wounds)

    def rows(self, kind: str) -> dict[str, tuple[str, str]]:
        return {level: _cells(row) for level, row in self.rules.wounds[kind].rows.items()}

    def is_own(self, kind: str, level: str) -> bool:
        return self.rules.is_own_row(kind, level)

    def other_readings(self) -> list[OtherReading]:
        found = []
        for kind, rows in self.rules.other_readings.items():
            for level, row in rows.items():
                in_use = self.rules.wounds[kind].rows.get(level)
                if in_use and in_use != row:
                    found.append(OtherReading(kind, level, *_cells(row)))
        return found

    def with_row(self, kind: str, level: str, automatic: str | None, shock: str | None) -> Changes:
        changes = self.rules.changes
        for cell, text in (("automatic", automatic), ("shock", shock)):
            if text is not None:
                effects = "" if names.exact(text, _NOTHING) else text
                changes = paths.put(changes, ("wounds", kind, level, cell), effects)
        return changes

    def with_likeness(self, kind: str, like: str) -> Changes:
        changes: Changes = paths.put(self.rules.changes, ("wounds", kind, "like"), like)
        return changes

    def without(self, kind: str, level: str | None) -> Changes:
        path = ("wounds", kind, level) if level else ("wounds", kind)
        changes: Changes = paths.put(self.rules.changes, path, None)
        return changes

    def typical_hit(self, kind: str, level: str) -> Damage:
        impacts = [weapon.impact for weapon in self.rules.weapons.values() if weapon.type == kind]
        impact = median_low(impacts) if impacts else _USUAL_IMPACT
        if not self.rules.wounds[kind].has_rank:
            return Damage(type=kind, impact=impact)
        vitality = self.game.create("Somebody", npc=True).vitality_rank(self.rules.house)
        over_vitality = LEVELS.index(level) - 2 if level in LEVELS else 0
        return Damage(type=kind, rank=vitality + over_vitality, impact=impact)
