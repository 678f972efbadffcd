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
    """Move an old character's weapons, armour, shield, items and money into a pack, in place."""
    sheet, state = character["sheet"], character["state"]
    for listed in ("skills", "attacks"):
        if listed in sheet:
            sheet[listed] = old_names.with_keys_told_apart(sheet[listed])
    first_weapon = _first_weapon(sheet)
    pack = [*_take_weapons(sheet), *_take_attacks(sheet), *_take_protection(sheet)]

    # Natural weapons now come last, and the first on a sheet is the one that is used unless another is named.
    wielded = [thing["name"] for thing in pack if thing["used_as"] == "weapon"]
    if wielded and wielded[0] != first_weapon and not state.get("last_weapon"):
        state["last_weapon"] = first_weapon

    in_use: dict[str, Json] = {}
    for thing in pack:
        if thing["name"] in in_use:  # A file could list one weapon twice.
            thing["used_as"] = None
        else:
            in_use[thing["name"]] = thing
    for name, count in _take_items_and_money(sheet, in_use).items():
        # A spare had no figures of its own.
        name_in_use = names.exact(name, in_use) or ""
        like = in_use.get(name_in_use, {"name": name})
        pack.append(like | {"used_as": None, "count": count})
    sheet["pack"] = sorted(pack, key=lambda thing: packs.ORDER.index(thing["used_as"]))


def _first_weapon(sheet: Json) -> str | None:
    listed = sheet.get("weapons") or sheet.get("attacks") or ()
    return next(iter(listed), None)


def _take_weapons(sheet: Json) -> list[Json]:
    """Take off the sheet the weapons that were named from a game's list. Natural ones stay on it."""
    things, natural = [], []
    for name in sheet.pop("weapons", ()):
        if packs.sounds_natural(name):
            natural.append(name)
        else:
            things.append({"name": name, "used_as": "weapon"})
    if natural:
        sheet["natural_weapons"] = natural
    return things


def _take_attacks(sheet: Json) -> list[Json]:
    """Take off the sheet the weapons whose figures were written on it. Natural ones stay on it."""
    things = []
    for name, attack in sheet.pop("attacks", {}).items():
        is_mental = attack.get("type") == "Mental"
        if listed_attacks.seems_natural(name, cost=attack.get("cost", 0), is_mental=is_mental):
            sheet.setdefault("natural_attacks", {})[name] = attack
        else:
            things.append({"name": name, "used_as": "weapon", "attack": attack})
    return things


def _take_protection(sheet: Json) -> list[Json]:
    """Take the armour and the energy shield off the sheet."""
    things = [{"name": name, "used_as": "armour"} for name in sheet.pop("armour", ())]
    if charges := sheet.pop("shield", 0):
        things.append({"name": f"Energy Shield {charges}", "used_as": "shield"})
    return things


def _take_items_and_money(sheet: Json, in_use: Iterable[str]) -> dict[str, int]:
    """Take the items and the money off the sheet, and give their counts.

    A purse that was split between an item and a counter is joined.
    """
    items: dict[str, int] = sheet.pop("items", {})
    for name, counter in list(sheet.get("counters", {}).items()):
        item = names.exact(name, items)
        is_a_figure = counter.get("most") or packs.is_a_figure(name) or names.exact(name, in_use)
        is_a_thing = item or packs.sounds_like_money(name)
        if is_a_figure or not is_a_thing:
            continue
        total = items.get(item or name, 0) + counter.get("value", 0)
        if total <= MOST_COUNTED:
            items[item or name] = total
            del sheet["counters"][name]
    return {name: count for name, count in items.items() if count}


def upgrade_seat(seat: Json) -> None:
    """Upgrade a seat and its character in place. Offstage was a flag, and is now a scene."""
    upgrade_character(seat["character"])
    if seat.pop("offstage", False):
        seat["scene"] = OFFSTAGE


def upgrade_encounter(encounter: Json) -> None:
    """Upgrade each member of a bestiary's encounter in place."""
    for member in encounter["members"]:
        upgrade_character(member["character"])


def draft(game: Game, character: Character, old: Draft) -> Draft:
    """Convert a draft. It didn't say what it changed each sheet entry from, so the present sheet is taken."""
    fields = game.sheets.fields(character)
    changes = {}
    for name, value in old.changes.items():
        counter = name.removeprefix("counter ")
        is_money = name.startswith("counter ") and packs.sounds_like_money(counter)
        has_a_maximum = "/" in (value or "")
        if is_money and not has_a_maximum:
            changes[f"item {counter}"] = value
        else:
            changes[name] = value
    return Draft(was={name: fields.get(name) for name in changes}, changes=changes)


# Files


def upgrade_character_file(file: Json) -> None:
    """Upgrade an exported character in place, if the file is of an old version."""
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        upgrade_character(file["character"])


def upgrade_bestiary_file(file: Json) -> None:
    """Upgrade an exported bestiary in place, if the file is of an old version."""
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        for encounter in file["entries"]:
            upgrade_encounter(encounter)


def upgrade_table_file(file: Json) -> None:
    """Upgrade an exported table's seats in place, if the file is of an old version."""
    if int(file["version"]) < _FIRST_WITH_A_PACK:
        for seat in (*file["seats"], *file.get("offstage", ())):
            upgrade_seat(seat)


# Stored rows


def row(key: str, text: str) -> str:
    """Give an old seat's row as it is stored now."""
    seat = json.loads(text)["data"]
    upgrade_seat(seat)
    converted = json.dumps({"version": _STORED_WITH_A_PACK, "data": seat})
    return records.dump_row(key, records.read_row(key, converted))


def stored_encounter(text: str) -> str:
    """Give a bestiary's old row as it is stored now."""
    encounter = json.loads(text)["data"]
    upgrade_encounter(encounter)
    stored = {"version": _STORED_WITH_A_PACK, "data": encounter}
    return json.dumps(stored, separators=(",", ":"), ensure_ascii=False)
