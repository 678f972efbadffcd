"""The names that are in use at a table, in any scene, which nothing new may take."""

from collections.abc import Mapping, Sequence

from bot.engine import knowledge
from bot.engine.context import Context
from bot.engine.records import AnySeat, Props
from rules import Refusal
from rules.basics import names
from rules.core import packs
from rules.core.model import Character, Counter
from rules.game.game import Game
from rules.play import clashes
from rules.play.clashes import Taken
from rules.play.new_names import NewNames

_MOST_TOLD = 5


def require_free(
    context: Context, new_names: NewNames, meters: Mapping[str, str], added: Sequence[Taken] = ()
) -> None:
    """Refuse any new name, or any addition, that clashes with something at the table which is to stay."""
    renamed = list(meters.items())
    for of_a_kind in new_names.by_kind.values():
        renamed += of_a_kind.items()
    if not (renamed or new_names.money or added):
        return
    taken = _at_the_table(context, new_names)
    found = [clashes.against_renaming(was, now, taken) for was, now in renamed]
    for was, now in new_names.money.items():
        found.append(clashes.against_renaming(was, now, taken, is_money=True))
    new_ones = [*new_names.money.values(), *(now for _, now in renamed)]
    against_additions = [clashes.against_adding(each, taken) for each in added if each.name not in new_ones]
    reasons = [why for why in (*found, *against_additions) if why]
    told = reasons[:_MOST_TOLD]
    if untold := len(reasons) - len(told):
        told.append(f"That leaves {names.counted(untold, 'other name')} to change.")
    if any(against_additions):
        told.append("Remove what has the name first, or use another name.")
    if told:
        raise Refusal(" ".join(told))


def require_free_for(context: Context, new: Taken) -> None:
    """Refuse the name of new gear, a new counter or a condition's new effect, if it is taken.

    What the caller doesn't know of is passed over, since any refusal would tell them that it is there.
    """
    known = [each for each in _at_the_table(context, NewNames()) if not each.is_secret]
    if why := clashes.against_making(context.game, new, known):
        raise Refusal(f"{why} Use another name.")


def require_free_on_sheet(context: Context, character: Character, before: Character | None = None) -> None:
    """Refuse a sheet, typed or brought in, that newly defines something whose name is taken.

    Its definitions stay on that sheet, so other sheets aren't in the way.
    """
    game = context.game
    earlier = _defined_on(game, before) if before else []
    known_here = _in_props(context.table.props, NewNames())
    for new in _defined_on(game, character):
        if new in earlier:
            continue
        if why := clashes.against_making(game, new, known_here):
            raise Refusal(f"{character.name} can't have that {new.name}. {why} Rename one of them.")


def _defined_on(game: Game, character: Character) -> list[Taken]:
    found = [clashes.by_gear(gear) for gear in character.sheet.homebrew]
    nobody = game.sheets.blank("Nobody")
    for thing in character.sheet.pack:
        if game.equipment.slot_of(character, thing) and not game.equipment.listed_as(nobody, thing.name):
            found.append(Taken(thing.name, clashes.ON_A_SHEET))
    return found


def is_known(context: Context, seat: AnySeat) -> bool:
    """Say whether the caller knows of a character, and may know their figures."""
    if not knowledge.may_know(context, seat.character):
        return False
    if seat.offstage:
        return context.is_gm
    return seat.id in context.table.seats or knowledge.has_been_in(context, seat.scene or 0)


def _at_the_table(context: Context, new_names: NewNames) -> list[Taken]:
    table = context.table
    counters = table.seen_from(table.home).props.counters
    taken = _in_props(Props(counters=counters, gear=table.setup.gear, effects=table.setup.effects), new_names)
    for scene, own in table.props_by_scene.items():
        taken += _as_known_in(context, scene, _in_props(own, new_names))
    for scene, shop in table.shops.items():
        wares = [Taken(name, clashes.WARE) for name in shop.wares if new_names.of_thing(name) == name]
        if shop.currency and new_names.of_money(shop.currency) == shop.currency:
            wares.append(Taken(shop.currency, clashes.MONEY))
        taken += _as_known_in(context, scene, wares)
    for seat in table.everyone.values():
        taken += _as_secrets(_on_a_character(seat.character, new_names))
        if is_known(context, seat):
            taken += _on_a_character(knowledge.known(context, seat, in_private=True), new_names)
    return taken


def _as_secrets(taken: list[Taken]) -> list[Taken]:
    return [each._replace(is_secret=True) for each in taken]


def _as_known_in(context: Context, scene: int, taken: list[Taken]) -> list[Taken]:
    if not scene or knowledge.has_been_in(context, scene):
        return taken
    return _as_secrets(taken)


def _in_props(props: Props, new_names: NewNames) -> list[Taken]:
    taken = _in_counters(props.counters, new_names)
    for gear in props.gear:
        if new_names.of(gear.kind, gear.name) == gear.name:
            taken.append(clashes.by_gear(gear))
    for name in props.effects:
        if new_names.of("condition", name) == name:
            taken.append(Taken(name, clashes.CONDITION))
    return taken


def _in_counters(counters: Mapping[str, Counter], new_names: NewNames) -> list[Taken]:
    taken = []
    for name, counter in counters.items():
        is_a_purse = packs.sounds_like_money(name) and not counter.most
        if new_names.of_money(name) == name:
            taken.append(Taken(name, clashes.MONEY if is_a_purse else clashes.COUNTER))
    return taken


def _on_a_character(character: Character, new_names: NewNames) -> list[Taken]:
    taken = _in_counters(character.sheet.counters, new_names)
    for thing in character.sheet.pack:
        is_a_purse = packs.sounds_like_money(thing.name) and not thing.used_as
        if new_names.of_thing(thing.name) == thing.name:
            taken.append(Taken(thing.name, clashes.MONEY if is_a_purse else clashes.CARRIED))
    for name in character.sheet.talents:
        if new_names.of_talent(character, name) == name:
            taken.append(Taken(name, clashes.TALENT))
    for name in character.state.reminders:
        if new_names.of_reminder(name) == name:
            taken.append(Taken(name, clashes.CONDITION))
    return taken
