"""Fading Suns: its file, and the parts that play it."""

from rules.basics.models import load_toml
from rules.core.requests import Action, Attack, Check, Condition, Damage, FirstAid, Healing
from rules.fading_suns import building, rulebook
from rules.fading_suns.attacks import FadingSunsAttacks
from rules.fading_suns.checks import FadingSunsChecks
from rules.fading_suns.equipment import FadingSunsEquipment
from rules.fading_suns.game_file import Rules
from rules.fading_suns.harm import FadingSunsHarm
from rules.fading_suns.movement import FadingSunsMovement
from rules.fading_suns.sheet import FadingSunsSheets
from rules.fading_suns.turns import FadingSunsTurns
from rules.fading_suns.wound_tables import FadingSunsWoundTables
from rules.game.system import System

FadingSuns = System(
    key="fading-suns",
    file=load_toml(__package__, "game.toml"),
    rules_type=Rules,
    sheets=FadingSunsSheets,
    equipment=FadingSunsEquipment,
    checks=FadingSunsChecks,
    attacks=FadingSunsAttacks,
    harm=FadingSunsHarm,
    turns=FadingSunsTurns,
    movement=FadingSunsMovement,
    options={
        Check: {"stat", "ante", "limb", "ante_from"},
        Attack: {"weapon", "ante", "range", "burst", "location"},
        Damage: {"weapon", "rank", "impact", "location", "source", "ignore_armour"},
        Healing: {"wound", "amount"},
        FirstAid: {"wound"},
        Condition: {"location"},
        Action: {"weapon"},
    },
    build_pages=building.pages,
    wound_tables=FadingSunsWoundTables,
    topics=rulebook.topics,
)
