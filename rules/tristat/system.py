"""Tri-Stat: its file, and the parts that play it."""

from collections.abc import Iterable

from rules.basics.models import load_toml
from rules.core.requests import Action, Attack, Check, Damage, FirstAid, Healing
from rules.core.topics import Topic, written_topics
from rules.game.system import System
from rules.tristat import building
from rules.tristat.attacks import TriStatAttacks
from rules.tristat.checks import TriStatChecks
from rules.tristat.equipment import TriStatEquipment
from rules.tristat.game_file import Rules
from rules.tristat.harm import TriStatHarm
from rules.tristat.movement import TriStatMovement
from rules.tristat.sheet import TriStatSheets
from rules.tristat.turns import TriStatTurns


def _topics(rules: Rules) -> Iterable[Topic]:
    return written_topics(__package__, rules).values()


TriStat = System(
    key="tristat",
    file=load_toml(__package__, "game.toml"),
    rules_type=Rules,
    sheets=TriStatSheets,
    equipment=TriStatEquipment,
    checks=TriStatChecks,
    attacks=TriStatAttacks,
    harm=TriStatHarm,
    turns=TriStatTurns,
    movement=TriStatMovement,
    options={
        Check: {"stat", "boost", "fate"},
        Attack: {"weapon", "boost", "fate"},
        Damage: {"amount", "ignore_armour"},
        Healing: {"amount"},
        FirstAid: {"boost"},
        Action: {"amount"},
    },
    build_pages=building.pages,
    topics=_topics,
)
