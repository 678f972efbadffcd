"""Converting a character of version 1 or 2, whose weapons, armour, items and money were kept apart."""

import json
from collections.abc import Iterable

from bot.engine import records
from bot.engine.formats import Json
from bot.engine.records import OFFSTAGE, Draft
from bot.upgrades import old_names
from rules.basics import names
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character
from rules.game.game import Game
from rules.sheets import listed_attacks

_FIRST_WITH_A_PACK = 3  # Of the files' versions.
_STORED_WITH_A_PACK = 2  # A stored row counts its own versions.


def upgrade_character(character: Json) -> None:
    sheet, state = character["sheet"], character["state"]
    for listed in ("skills", "attacks"):
        if listed in sheet:
            sheet[listed] = old_names.with_keys_told_apart(sheet[listed])
    first_weapon = next(iter(sheet.get("weapons") or sheet.get("attacks") or ()), None)
    pack = [*_weapons(sheet), *_attacks(sheet)]
    pack += [{"name": name, "used_as": "armour"} for name in sheet.pop("armour", ())]
    if charges := sheet.pop("shield", 0):
        pack.append({"name": f"Energy Shield {charges}", "used_as": "shield"})
    # Natural weapons now come last, and the first on a sheet is the one that is used unless another is named.
    wielded = [thing["name"] for thing in pack if thing["used_as"] == "weapon"]
    if wielded and wielded[0] != first_weapon and not state.get("last_weapon"):
        state["last_weapon"] = first_weapon
    in_use: dict[str, Json] = {}
    for thing in pack:
        if in_use.setdefault(thing["name"], thing) is not thing:  # A file could list one weapon twice.
            thing["used_as"] = None
    for name, count in _items_and_money(sheet, in_use).items():
        # A spare had no figures of its own.
        like = in_use.get(names.exact(name, in_use) or "", {"name": name})
        pack.append(like | {"used_as": None, "count": count})
    sheet["pack"] = sorted(pack, key=lambda thing: packs.ORDER.index(thing["used_as"]))


def _weapons(sheet: Json) -> list[Json]:
    """Those that were named from a game's list."""
    carried = sheet.pop("weapons", ())
    if natural := [name for name in carried if packs.sounds_natural(name)]:
        sheet["natural_weapons"] = natural
    return [{"name": name, "used_as": "weapon"} for name in carried if name not in natural]


def _attacks(sheet: Json) -> list[Json]:
    """Those whose figures were written on the sheet."""
    things = []
    for name, attack in sheet.pop("attacks", {}).items():
        if listed_attacks.seems_natural(
            name, cost=attack.get("cost", 0), is_mental=attack.get("type") == "Mental"
        ):
            sheet.setdefault("natural_attacks", {})[name] = attack
        else:
            things.append({"name": name, "used_as": "weapon", "attack": attack})
    return things


def _items_and_money(sheet: Json, in_use: Iterable[str]) -> dict[str, int]:
    """A purse that was split between an item and a counter is joined."""
    items: dict[str, int] = sheet.pop("items", {})
    for name, counter in list(sheet.get("counters", {}).items()):
        item = names.exact(name, items)
        is_a_figure = counter.get("most") or packs.is_a_figure(name) or names.exact(name, in_use)
        if is_a_figure or not (item or packs.is_money(name)):
            continue
        total = items.get(item or name, 0) + counter.get("value", 0)
        if total <= MOST_COUNTED:
            items[item or name] = total
            del sheet["counters"][name]
    return {name: count for name, count in items.items() if count}


def upgrade_seat(seat: Json) -> None:
    upgrade_character(seat["character"])
    if seat.pop("offstage", False):
        seat["scene"] = OFFSTAGE


def upgrade_encounter(encounter: Json) -> None:
    for member in encounter["members"]:
        upgrade_character(member["character"])


def draft(game: Game, character: Character, old: Draft) -> Draft:
    """It didn't say what it changed each entry from, so that is taken to be the sheet as it is."""
    fields, changes = game.sheets.fields(character), {}
    for name, value in old.changes.items():
        counter = name.removeprefix("counter ")
        is_a_thing = counter != name and packs.is_money(counter) and "/" not in (value or "")
        changes[f"item {counter}" if is_a_thing else name] = value
    return Draft(was={name: fields.get(name) for name in changes}, changes=changes)


# Files


def upgrade_character_file(file: Json) -> None:
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        upgrade_character(file["character"])


def upgrade_bestiary_file(file: Json) -> None:
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        for encounter in file["entries"]:
            upgrade_encounter(encounter)


def upgrade_table_file(file: Json) -> None:
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        for seat in (*file["seats"], *file.get("offstage", ())):
            upgrade_seat(seat)


# Stored rows


def row(key: str, text: str) -> str:
    """A seat's row as it is stored now."""
    seat = json.loads(text)["data"]
    upgrade_seat(seat)
    converted = json.dumps({"version": _STORED_WITH_A_PACK, "data": seat})
    return records.dump_row(key, records.read_row(key, converted))


def stored_encounter(text: str) -> str:
    encounter = json.loads(text)["data"]
    upgrade_encounter(encounter)
    return json.dumps(
        {"version": _STORED_WITH_A_PACK, "data": encounter}, separators=(",", ":"), ensure_ascii=False
    )
