"""Autocomplete. Each suggestion is a label to show and a value to send."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from bot.engine.context import Context
from bot.engine.table import AnySeat
from bot.features import info, odds
from bot.storage import queries
from rules import Attack, Check, Refusal
from rules.core import names
from rules.core.turns import SIDES
from rules.dice.odds import percent

MOST = 25

Suggestions = list[tuple[str, str | int]]
Filled = Mapping[str, Any]  # The command's other options, as typed so far.
Source = Callable[[Context, str, Filled], Suggestions | Awaitable[Suggestions]]


def _narrow(typed: str, offers: Iterable[str]) -> Suggestions:
    """An offer is its value, and then perhaps " · " and an explanation."""
    labels = {offer.partition(" · ")[0]: offer for offer in offers}
    return [(labels[value], value) for value in names.containing(typed, labels)[:MOST]]


def _seats(context: Context, typed: str, seats: Iterable[AnySeat], before: str = "") -> Suggestions:
    by_name = {seat.character.name: seat.character for seat in seats}
    found = names.containing(typed, by_name)[:MOST]
    return [(before + context.label(by_name[name]), before + name) for name in found]


def anyone(context: Context, typed: str, filled: Filled) -> Suggestions:
    return _seats(context, typed, context.table.seats.values())


def target(context: Context, typed: str, filled: Filled) -> Suggestions:
    """The other side first, and those still standing before those who aren't."""
    actor = _actor(context, filled)
    npc = actor is not None and actor.owner is None
    others = (
        seat for seat in context.table.seats.values() if seat is not actor and not seat.character.state.dead
    )
    return _seats(context, typed, sorted(others, key=lambda seat: (seat.owner is None) == npc))


def several(context: Context, typed: str, filled: Filled) -> Suggestions:
    """Complete the last name in a list."""
    earlier, comma, last = typed.rpartition(",")
    listed = {names.fold(name) for name in earlier.split(",")}
    left = (seat for seat in context.table.seats.values() if names.fold(seat.character.name) not in listed)
    return _seats(context, last, left, f"{earlier}, " if comma else "")


def own(context: Context, typed: str, filled: Filled) -> Suggestions:
    gm = context.is_gm
    return _seats(
        context, typed, (s for s in context.table.seats.values() if gm or s.owner == context.caller.user)
    )


def against(context: Context, typed: str, filled: Filled) -> Suggestions:
    name, colon, skill = typed.rpartition(":")
    if not colon or not (seat := context.table.named(name)):
        return target(context, typed, filled)
    skills = context.game.suggest("skill", None if context.veiled(seat.character) else seat.character)
    return [(text, text) for text in (f"{seat.character.name}: {found}" for _, found in _narrow(skill, skills))]


def like(context: Context, typed: str, filled: Filled) -> Suggestions:
    templates = (f"{name} · template" for name in context.game.templates if not context.table.named(name))
    return _narrow(typed, templates) + anyone(context, typed, filled)


def _actor(context: Context, filled: Filled) -> AnySeat | None:
    with suppress(Refusal):
        return context.actor(filled.get("character") or None)
    return None


def of_system(option: str) -> Source:
    """What the table's system offers for this option, to the character who is acting."""

    def suggest(context: Context, typed: str, filled: Filled) -> Suggestions:
        actor = _actor(context, filled)
        return _narrow(typed, context.game.suggest(option, actor.character if actor else None))

    return suggest


def listed(offers: Callable[[Context], Iterable[str]]) -> Source:
    return lambda context, typed, filled: _narrow(typed, offers(context))


condition = listed(lambda context: context.game.conditions)
pool = listed(lambda context: context.game.pools)
spendable = listed(lambda context: context.game.spendable)
mode = listed(lambda context: (*context.game.modes, f"{SIDES} · all the players, then the GM's side"))
topic = listed(info.topics)
gear = listed(lambda context: (gear.name for gear in context.table.setup.gear))
house_rule = listed(
    lambda context: (
        f"{name} · now {context.game.house.shown(name)} · {context.game.house.meaning(name)}"
        for name in context.game.house_type.model_fields
    )
)


def house_value(context: Context, typed: str, filled: Filled) -> Suggestions:
    house = context.game.house
    return _narrow(typed, house.values(house.named(filled.get("name") or "")))


def wound(context: Context, typed: str, filled: Filled) -> Suggestions:
    offers = context.game.suggest("wound", context.table.find(filled.get("target") or "").character)
    return [(offer, offer.partition(" · ")[0]) for offer in names.containing(typed, offers)]


def bets(option: str, *, attack: bool | None) -> Source:
    """Each Ante or boost with its chance. `attack` is None where the other options decide."""

    def suggest(context: Context, typed: str, filled: Filled) -> Suggestions:
        game = context.game
        attacking = not (filled.get("skill") or filled.get("stat")) if attack is None else attack
        kind = Attack if attacking else Check
        if not game.has(kind, option):
            return []
        given = {name: filled.get(name) for name in kind.__dataclass_fields__ if name != option}
        if not attacking and not given["skill"] and not given["stat"]:
            return []
        request = odds.request_for(
            game, {name: value for name, value in given.items() if value != ""}, attack=attacking
        )
        seat, victim = _actor(context, filled), None
        if attacking and filled.get("target"):
            victim = context.table.find(filled["target"]).character
        character, _ = odds.at_next_roll(game, seat.character if seat else game.create("You"), request)
        stakes = odds.stakes(game, character, request, None if victim and context.veiled(victim) else victim)
        wanted = [stake for stake in stakes if str(stake.bet).startswith(typed.strip("+ ").replace("−", "-"))]
        return [(f"{stake.label} · {percent(stake.chance)}", stake.bet) for stake in wanted or stakes]

    return suggest


async def saved_roll(context: Context, typed: str, filled: Filled) -> Suggestions:
    saved = await queries.saved_rolls(context.database, context.caller.user)
    found: Suggestions = [(f"{name} · {saved[name]}", name) for name in names.containing(typed, saved)]
    # On a phone, Enter takes the first suggestion, which must not replace dice that were typed out.
    return [(typed, typed), *found] if found and any(letter.isdigit() for letter in typed) else found


def entries(*, undoable: bool) -> Source:
    async def suggest(context: Context, typed: str, filled: Filled) -> Suggestions:
        if undoable and not context.is_gm:
            return []
        latest = (
            await context.journal.undoable(MOST) if undoable else (await context.journal.since(0, MOST))[::-1]
        )
        offers = {
            f"#{e.number} {context.read(e).headline}": str(e.number) for e in latest if context.may_read(e)
        }
        return [(label, offers[label]) for label in names.containing(typed, offers)]

    return suggest
