"""The plain table: its nearly empty file, and the parts that play whatever is laid over it."""

from rules.basics.models import load_toml
from rules.core.requests import Attack, Check, Damage, FirstAid, Healing
from rules.game.system import System
from rules.plain import building, rulebook
from rules.plain.attacks import PlainAttacks
from rules.plain.checks import PlainChecks
from rules.plain.equipment import PlainEquipment
from rules.plain.game_file import Rules
from rules.plain.harm import PlainHarm
from rules.plain.movement import PlainMovement
from rules.plain.sheet import PlainSheets
from rules.plain.turns import PlainTurns

Plain = System(
    key="plain",
    file=load_toml(__package__, "game.toml"),
    rules_type=Rules,
    sheets=PlainSheets,
    equipment=PlainEquipment,
    checks=PlainChecks,
    attacks=PlainAttacks,
    harm=PlainHarm,
    turns=PlainTurns,
    movement=PlainMovement,
    options={
        Check: {"stat", "boost"},
        Attack: {"weapon", "boost"},
        Damage: {"amount", "ignore_armour"},
        Healing: {"amount"},
        FirstAid: {"boost"},
    },
    build_pages=building.pages,
    topics=rulebook.topics,
)
