"""Chaos: its file, and the parts that play it."""

from collections.abc import Iterable

from rules.basics.models import load_toml
from rules.chaos import building
from rules.chaos.attacks import ChaosAttacks
from rules.chaos.checks import ChaosChecks
from rules.chaos.equipment import ChaosEquipment
from rules.chaos.game_file import Rules
from rules.chaos.harm import ChaosHarm
from rules.chaos.movement import ChaosMovement
from rules.chaos.sheet import ChaosSheets
from rules.chaos.turns import ChaosTurns
from rules.core.requests import Action, Attack, Check, Damage, FirstAid, Healing
from rules.core.topics import Topic, written_topics
from rules.game.system import System


def _topics(rules: Rules) -> Iterable[Topic]:
    return written_topics(__package__, rules).values()


Chaos = System(
    key="chaos",
    file=load_toml(__package__, "game.toml"),
    rules_type=Rules,
    sheets=ChaosSheets,
    equipment=ChaosEquipment,
    checks=ChaosChecks,
    attacks=ChaosAttacks,
    harm=ChaosHarm,
    turns=ChaosTurns,
    movement=ChaosMovement,
    options={
        Check: {"boost"},
        Attack: {"weapon", "boost"},
        Damage: {"amount"},
        Healing: {"amount", "hours"},
        FirstAid: {"boost"},
        Action: {"amount"},
    },
    build_pages=building.pages,
    topics=_topics,
)
