"""Autocomplete. Each suggestion is a label to show and a value to send."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from bot.play import lookups, odds
from bot.play.scene import Scene
from bot.play.table import AnySeat
from bot.storage import tables
from rules import Attack, Check, Refusal
from rules.core import names
from rules.core.turns import SIDES
from rules.dice.odds import percent

MOST = 25

Suggestions = list[tuple[str, str | int]]
Filled = Mapping[str, Any]  # The command's other options, as typed so far.
Source = Callable[[Scene, str, Filled], Suggestions | Awaitable[Suggestions]]


def _narrow(typed: str, offers: Iterable[str]) -> Suggestions:
    """An offer is its value, and then perhaps " · " and an explanation."""
    labels = {offer.partition(" · ")[0]: offer for offer in offers}
    return [(labels[value], value) for value in names.containing(typed, labels)[:MOST]]


def _seats(scene: Scene, typed: str, seats: Iterable[AnySeat], before: str = "") -> Suggestions:
    by_name = {seat.character.name: seat.character for seat in seats}
    found = names.containing(typed, by_name)[:MOST]
    return [(before + scene.label(by_name[name]), before + name) for name in found]


def anyone(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    return _seats(scene, typed, scene.table.seats.values())


def target(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    """The other side first, and those still standing before those who aren't."""
    actor = _actor(scene, filled)
    npc = actor is not None and actor.owner is None
    others = (
        seat for seat in scene.table.seats.values() if seat is not actor and not seat.character.state.dead
    )
    return _seats(scene, typed, sorted(others, key=lambda seat: (seat.owner is None) == npc))


def several(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    """Complete the last name in a list."""
    earlier, comma, last = typed.rpartition(",")
    listed = {names.fold(name) for name in earlier.split(",")}
    left = (seat for seat in scene.table.seats.values() if names.fold(seat.character.name) not in listed)
    return _seats(scene, last, left, f"{earlier}, " if comma else "")


def own(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    gm = scene.is_gm
    return _seats(scene, typed, (s for s in scene.table.seats.values() if gm or s.owner == scene.caller.user))


def against(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    name, colon, skill = typed.rpartition(":")
    if not colon or not (seat := scene.table.named(name)):
        return target(scene, typed, filled)
    skills = scene.game.suggest("skill", None if scene.veiled(seat.character) else seat.character)
    return [(text, text) for text in (f"{seat.character.name}: {found}" for _, found in _narrow(skill, skills))]


def like(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    templates = (f"{name} · template" for name in scene.game.templates if not scene.table.named(name))
    return _narrow(typed, templates) + anyone(scene, typed, filled)


def _actor(scene: Scene, filled: Filled) -> AnySeat | None:
    with suppress(Refusal):
        return scene.actor(filled.get("character") or None)
    return None


def of_system(option: str) -> Source:
    """What the table's system offers for this option, to the character who is acting."""

    def suggest(scene: Scene, typed: str, filled: Filled) -> Suggestions:
        actor = _actor(scene, filled)
        return _narrow(typed, scene.game.suggest(option, actor.character if actor else None))

    return suggest


def listed(offers: Callable[[Scene], Iterable[str]]) -> Source:
    return lambda scene, typed, filled: _narrow(typed, offers(scene))


condition = listed(lambda scene: scene.game.conditions)
pool = listed(lambda scene: scene.game.pools)
spendable = listed(lambda scene: scene.game.spendable)
mode = listed(lambda scene: (*scene.game.modes, f"{SIDES} · all the players, then the GM's side"))
topic = listed(lookups.topics)
gear = listed(lambda scene: (gear.name for gear in scene.table.setup.gear))
house_rule = listed(
    lambda scene: (
        f"{name} · now {scene.game.house.shown(name)} · {scene.game.house.meaning(name)}"
        for name in scene.game.house_type.model_fields
    )
)


def house_value(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    house = scene.game.house
    return _narrow(typed, house.values(house.named(filled.get("name") or "")))


def wound(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    offers = scene.game.suggest("wound", scene.table.find(filled.get("target") or "").character)
    return [(offer, offer.partition(" · ")[0]) for offer in names.containing(typed, offers)]


def bets(option: str, *, attack: bool | None) -> Source:
    """Each Ante or boost with its chance. `attack` is None where the other options decide."""

    def suggest(scene: Scene, typed: str, filled: Filled) -> Suggestions:
        game = scene.game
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
        seat, victim = _actor(scene, filled), None
        if attacking and filled.get("target"):
            victim = scene.table.find(filled["target"]).character
        character, _ = odds.at_next_roll(game, seat.character if seat else game.create("You"), request)
        stakes = odds.stakes(game, character, request, None if victim and scene.veiled(victim) else victim)
        wanted = [stake for stake in stakes if str(stake.bet).startswith(typed.strip("+ ").replace("−", "-"))]
        return [(f"{stake.label} · {percent(stake.chance)}", stake.bet) for stake in wanted or stakes]

    return suggest


async def saved_roll(scene: Scene, typed: str, filled: Filled) -> Suggestions:
    saved = await tables.saved_rolls(scene.database, scene.caller.user)
    found: Suggestions = [(f"{name} · {saved[name]}", name) for name in names.containing(typed, saved)]
    # On a phone, Enter takes the first suggestion, which must not replace dice that were typed out.
    return [(typed, typed), *found] if found and any(letter.isdigit() for letter in typed) else found


def entries(*, undoable: bool) -> Source:
    async def suggest(scene: Scene, typed: str, filled: Filled) -> Suggestions:
        if undoable and not scene.is_gm:
            return []
        latest = await scene.journal.undoable(MOST) if undoable else (await scene.journal.since(0, MOST))[::-1]
        offers = {f"#{e.number} {scene.read(e).headline}": str(e.number) for e in latest if scene.may_read(e)}
        return [(label, offers[label]) for label in names.containing(typed, offers)]

    return suggest
