"""Handing over some of a counter, which stays a counter on both sheets."""

from bot.engine import involve, knowledge, permissions, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import AnySeat
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character, Counter
from rules.core.steps import about
from rules.play import belongings
from rules.sheets import kit


def _as_known(context: Context, seat: AnySeat) -> Character:
    return knowledge.known(context, seat, in_private=permissions.controls(context, seat))


def _counter_of(character: Character, name: str) -> Counter:
    counters = character.sheet.counters
    return counters.get(names.exact(name, counters) or name, Counter())


def is_a_currency(context: Context, seat: AnySeat, name: str) -> bool:
    """Say whether it is money, or what a shop that the caller knows of deals in. Either goes in the pack."""
    if context.game.is_money(name):
        return True
    if context.game.equipment.has_stats(_as_known(context, seat), name):
        return False
    for scene, shop in context.table.shops.items():
        is_known = not scene or knowledge.has_been_in(context, scene)
        if is_known and shop.currency and names.singular_or_plural(name, [shop.currency]):
            return True
    return False


def meant(context: Context, giver: AnySeat, text: str) -> str | None:
    """Give the name of their counter that is to be handed over, or None if the text means no such counter."""
    known = _as_known(context, giver)
    if packs.named(known, text) or is_a_currency(context, giver, text):
        return None
    return packs.could_be_a_purse(known, text)


def is_counted(context: Context, seat: AnySeat, name: str) -> bool:
    """Say whether what passes between them and this purse of the table's is a counter on their sheet."""
    return not (is_a_currency(context, seat, name) or _is_a_plain_thing(context, seat, name))


def _is_a_plain_thing(context: Context, seat: AnySeat, name: str) -> bool:
    known = _as_known(context, seat)
    if names.exact(name, known.sheet.counters):
        return False
    return bool(packs.named(known, name)) and not context.game.equipment.has_stats(known, name)


def held(context: Context, seat: AnySeat, name: str) -> int:
    """Give how much of a counter they have, as far as the caller knows."""
    return _counter_of(_as_known(context, seat), name).value


def change(context: Context, seat: AnySeat, name: str, amount: int, *, giver: AnySeat | None = None) -> Line:
    """Add to or take from their counter, and tell what is left. The giver is whose sheet it comes from."""
    if amount < 0 and -amount > held(context, seat, name):
        raise Refusal(f"{seat.character.name} has only {held(context, seat, name):,} {name}.")
    if amount > 0 and _is_a_plain_thing(context, seat, name):
        return _add_to_pack(context, seat, name, amount)
    if amount > 0 and knowledge.may_know(context, seat.character):
        _require_room(context, seat, name, amount)
    name = names.exact(name, seat.character.sheet.counters) or name
    old = _counter_of(seat.character, name)
    if old.value + amount > MOST_COUNTED:
        raise Refusal(f"{seat.character.name} has no room for so much {name}.")
    new = old.holding(old.value + amount)  # A refusal would give away a maximum that the caller can't see.
    changed = context.table.put(seat, kit.with_counter(seat.character, name, new))
    if _everyone_knew(context, giver, name) and sheet_secrets.scene_of(seat, name) is None:
        # What everyone knew of mustn't vanish because it changed hands in a private thread.
        context.table.tell_secret(changed, sheet_secrets.COUNTER + name)
    after = knowledge.known(context, involve.numbered(context, seat.id))
    return about(after, after.name, f"has {_counter_of(after, name).value:,} {name}")


def _add_to_pack(context: Context, seat: AnySeat, name: str, amount: int) -> Line:
    """One name is one purse, so someone who keeps it as a thing gets more of that."""
    changed = context.table.put(seat, belongings.with_more(context.game, seat.character, name, amount))
    after = knowledge.known(context, changed)
    return about(after, after.name, f"has {packs.count_of(after, name):,} {name}")


def _everyone_knew(context: Context, giver: AnySeat | None, name: str) -> bool:
    if giver:
        return giver.scene is None and sheet_secrets.scene_of(giver, name) is None
    return not any(names.exact(name, own.counters) for own in context.table.props_by_scene.values())


def _require_room(context: Context, seat: AnySeat, name: str, amount: int) -> None:
    """Refuse more than the counter's maximum, as far as the caller knows it."""
    whose = seat.character.name
    counter = _counter_of(_as_known(context, seat), name)
    within(f"{whose}'s {name}", counter.value + amount, 0, counter.most or MOST_COUNTED)


def hand_over(context: Context, giver: AnySeat, taker: AnySeat, name: str, count: int) -> list[Line]:
    """Move some of a counter from one sheet to another, and give lines on what each has now."""
    if giver.id == taker.id:
        raise Refusal(f"{giver.character.name} has it already.")
    within("The count", count, 1, MOST_COUNTED)
    left = change(context, giver, name, -count)
    return [change(context, taker, name, count, giver=giver), left]
