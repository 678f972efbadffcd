"""Suggesting characters, groups and NPCs to copy."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.engine import involve, knowledge, lookup, naming, permissions, which_fight
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat
from bot.features.bestiary import entries as bestiary_entries
from bot.features.common import groups
from bot.features.npcs import adding
from bot.interactions.autocomplete.suggester import MOST, Filled, Suggester, acting, actor, narrow, offer_seats
from rules import Attack, Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice


@Suggester
def anyone(context: Context, typed: str, filled: Filled) -> list[Choice]:
    return offer_seats(context, typed, lookup.cast(context))


@Suggester
def own(context: Context, typed: str, filled: Filled) -> list[Choice]:
    return offer_seats(context, typed, filter(partial(permissions.controls, context), lookup.cast(context)))


def _targets(context: Context, typed: str, filled: Filled) -> list[AnySeat]:
    """Enemies first, and among them those in the same fight and standing. The dead only when named in full."""
    table, attacker = context.table, actor(context, filled)
    fight, side = which_fight.meant(context, attacker), attacker.side if attacker else PARTY
    members = fight.order.combatants if fight and knowledge.can_see(context, fight.channel) else table.seats

    def remoteness(seat: AnySeat) -> tuple[bool, ...]:
        return seat.side == side, seat.id not in members, bool(context.game.down(seat.character))

    named = table.named(typed)
    others = [seat for seat in table.seats.values() if attacker is None or seat.id != attacker.id]
    return sorted((seat for seat in others if not seat.character.state.dead or seat == named), key=remoteness)


@Suggester
def target(context: Context, typed: str, filled: Filled) -> list[Choice]:
    return offer_seats(context, typed, _targets(context, typed, filled))


def _groups(context: Context, seats: list[AnySeat]) -> list[Choice]:
    """The words that stand for several of these characters."""
    words = [
        f"{stem}*" for stem in dict.fromkeys(map(groups.stem, seats)) if stem and not re.search("[,;]", stem)
    ]
    words += naming.GROUPS
    if any(seat.chosen_side for seat in lookup.cast(context)):
        words += naming.sides(context)
    offers = []
    for word in words:
        value = f"all {word}" if lookup.named(context, word) else word
        is_in_group = naming.group(context, value)
        members = list(filter(is_in_group, seats)) if is_in_group else []
        # As in a command, those on stage come first.
        if (count := sum(not seat.offstage for seat in members) or len(members)) > 1:
            offers.append(choices.explained(value, names.counted(count, "character")))
    return offers


def _several(
    among: Callable[[Context, str, Filled], list[AnySeat]],
    takes_groups: Callable[[Context, Filled], object] = lambda context, filled: True,
) -> Suggester:
    """The last name in a list of these characters."""

    def next_in_list(context: Context, earlier: str, typed: str, filled: Filled) -> list[Choice]:
        seats = among(context, typed, filled)
        words = _groups(context, seats) if takes_groups(context, filled) else []
        words = [word for word in words if names.fold(word.value).startswith(names.fold(typed))][: MOST // 3]
        seats = [seat for seat in seats if names.fold(typed) in names.fold(seat.character.name)]
        if earlier and (seats or words):
            listed = {seat.id for seat in involve.several(context, earlier, only_here=True)}
            seats = [seat for seat in seats if seat.id not in listed]
        offers = offer_seats(context, typed, seats)[: MOST - len(words)] + words
        return [Choice(f"{earlier}, {o.value}", f"{earlier}, {o.label}") for o in offers] if earlier else offers

    def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        pieces = typed.split(",")
        found: list[Choice] = []
        # Any of the last few commas may be part of the name that is being typed.
        for place in range(max(0, len(pieces) - naming.MOST_PIECES), len(pieces)):
            with suppress(Refusal):  # What comes before isn't a list of names.
                found += next_in_list(context, ",".join(pieces[:place]), ",".join(pieces[place:]), filled)
        return list({offer.value: offer for offer in found}.values())

    return Suggester(suggest, takes_several=True)


def _npcs(context: Context) -> list[AnySeat]:
    return [seat for seat in lookup.cast(context) if seat.owner is None and context.is_gm]


def _attacks_several(context: Context, filled: Filled) -> bool:
    if filled.get("character") and naming.is_several(context, filled["character"]):
        return True
    return context.game.attacks.covers_an_area(
        acting(context, filled), Attack(weapon=filled.get("weapon") or None)
    )


several = _several(lambda context, typed, filled: lookup.cast(context))
several_own = _several(
    lambda context, typed, filled: list(filter(partial(permissions.controls, context), lookup.cast(context)))
)
npcs = _several(lambda context, typed, filled: _npcs(context))
npcs_on_stage = _several(lambda context, typed, filled: [seat for seat in _npcs(context) if not seat.offstage])
offstage_npcs = _several(
    lambda context, typed, filled: [seat for seat in _npcs(context) if seat.id not in context.table.seats]
)
targets = _several(_targets, takes_groups=_attacks_several)


@Suggester
def side(context: Context, typed: str, filled: Filled) -> list[Choice]:
    meanings = {PARTY: "beside the players", FOES: "against the players"}
    sides = naming.sides(context)
    return narrow(typed, (choices.explained(name, meanings.get(name, "a side of its own")) for name in sides))


@Suggester
async def against(context: Context, typed: str, filled: Filled) -> list[Choice]:
    name, colon, skill = typed.rpartition(":")
    seat = context.table.named(name) if colon else None
    if seat is None:
        return await target.offers(context, typed, filled)
    known = seat.character if knowledge.may_know(context, seat.character) else context.game.create("Nobody")
    skills = narrow(skill, context.game.choices("skill", known))
    return choices.plain(f"{seat.character.name}: {found.value}" for found in skills)


@Suggester
async def bestiary(context: Context, typed: str, filled: Filled) -> list[Choice]:
    if not context.is_gm:
        return []
    saved = await bestiary_entries.load(context)
    return [choices.explained(name, str(saved[name])) for name in names.containing(typed, saved)[:MOST]]


def _about(context: Context, ready_npc: str) -> str:
    return context.game.rules.npcs[ready_npc].about or "ready NPC"


def _templates(context: Context, typed: str) -> list[Choice]:
    game = context.game
    free = (name for name in game.rules.templates if not lookup.named(context, name))
    return narrow(typed, (choices.explained(name, _about(context, name)) for name in free))


@Suggester
async def like(context: Context, typed: str, filled: Filled) -> list[Choice]:
    if not context.is_gm:
        return []
    saved, offers = await bestiary_entries.load(context), []
    for text, (kind, name) in adding.names_to_copy(context, saved).items():
        if kind != "character" and names.containing(typed, [text]):
            about = str(saved[name]) if kind == "saved" else _about(context, name)
            offers.append(choices.explained(text, about))
    return narrow(typed, offers) + offer_seats(context, typed, lookup.cast(context))


@Suggester
async def encounter(context: Context, typed: str, filled: Filled) -> list[Choice]:
    if not context.is_gm:
        return []
    saved, present = await bestiary.offers(context, typed, filled), await npcs.offers(context, typed, filled)
    return saved + sorted(present, key=lambda offer: not offer.value.endswith("*")) + _templates(context, typed)
