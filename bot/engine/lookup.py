"""Who is at the table, as far as the caller can tell, and what to call them."""

from collections import defaultdict

from bot.engine import knowledge, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.table import bearer
from rules.basics import names


def cast(context: Context) -> list[AnySeat]:
    """List everyone whom the caller can name: those known here, and then for a GM those in other scenes."""
    here = context.table.seats
    found = list(here.values())
    if context.is_gm:
        for seat in context.table.apart.values():
            if seat.id not in here and (seat.offstage or context.is_at_the_table):
                found.append(seat)
    return found


def named(context: Context, name: str) -> AnySeat | None:
    """Give someone who has this very name, if anyone does. It never asks which is meant."""
    found = bearers(context, name, cast(context))
    return found[0] if found else None


def bearers(context: Context, name: str, among: list[AnySeat]) -> list[AnySeat]:
    """Give whoever has this name in each scene, or the one whom it gives with their scene."""
    by_scene: dict[int | None, list[AnySeat]] = defaultdict(list)
    for seat in among:
        by_scene[seat.scene].append(seat)
    found = []
    for seats in by_scene.values():
        if one := bearer(name, seats):
            found.append(one)
    if found or not name.endswith(")"):
        return found
    return [seat for seat in among if names.exact(name, [_with_whereabouts(context, seat)])]


def default_actor(context: Context) -> AnySeat | None:
    """Give whom the caller acts as unless they say: for a GM the NPC whose turn it is, or else their own."""
    fight = which_fight.meant(context) if context.is_gm else None
    if fight and knowledge.can_see(context, fight.channel):
        for seat in context.table.to_act(fight):
            if seat.owner is None:
                return seat
    return context.table.active(context.caller.user)


def full_name(context: Context, seat: AnySeat) -> str:
    """Give a character's name, with their scene if someone in another scene has it too."""
    name = seat.character.name
    if context.table.apart and len(bearers(context, name, cast(context))) > 1:
        return _with_whereabouts(context, seat)
    return name


def _with_whereabouts(context: Context, seat: AnySeat) -> str:
    return f"{seat.character.name} ({whereabouts(context, seat)})"


def whereabouts(context: Context, seat: AnySeat) -> str:
    """Say which scene a character is in, as in “offstage” or “in #crypt”."""
    if seat.scene is None:
        return "on stage"
    if seat.offstage:
        return "offstage"
    return f"in {place_name(context, seat.scene)}"


def place_name(context: Context, channel: int) -> str:
    """Give a channel's name as it was when the table was last played there."""
    scenes = context.table.scenes
    scene = scenes.by_channel.get(scenes.now_at(channel))
    if scene and scene.name and not scene.gone:
        return f"#{scene.name}"
    if scenes.now_at(channel) == context.caller.channel:  # Playing here names it, or brings it back.
        return "this place"
    if scene is None or not scene.gone:
        return "another place"
    gm = context.caller.user if context.is_gm else None
    name = scene.name or scenes.unplaced_names(gm).get(scenes.now_at(channel))
    return f"{name} (which a GM has yet to place)" if name else "a scene that a GM has yet to place"


def scene_name(context: Context, fight: Fight) -> str:
    """Name a fight's place, or its own scene if it only lodges there until that is placed."""
    scenes = context.table.scenes
    own = scenes.lodging_from(fight.key)
    name = scenes.unplaced_names().get(own) if own else None
    return name or place_name(context, fight.channel)


def who_fights(context: Context, fight: Fight) -> str:
    """Name the first few in a fight, as its own place knows them, to tell it from another."""
    fighters = context.table.seen_from(fight.channel).fighters(fight)
    return names.listing((seat.character.name for seat in fighters), most=4) or "nobody"
