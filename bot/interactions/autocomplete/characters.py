"""Suggesting characters, groups and NPCs to copy."""

import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress

from bot.engine import involve, knowledge, lookup, naming, permissions, which_fight
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat
from bot.features.bestiary import entries as bestiary_entries
from bot.features.common import groups
from bot.features.npcs import adding
from bot.interactions.autocomplete import ground
from bot.interactions.autocomplete.suggester import MOST, Filled, Suggester, acting, actor, narrow, offer_seats
from rules import Attack, Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.game import reaching


@Suggester
def anyone(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest every character whom the caller can name."""
    return offer_seats(context, typed, lookup.cast(context))


@Suggester
def own(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the characters whom the caller controls."""
    return offer_seats(context, typed, _controlled(context))


def _controlled(context: Context) -> list[AnySeat]:
    return [seat for seat in lookup.cast(context) if permissions.controls(context, seat)]


def _targets(context: Context, typed: str, filled: Filled) -> list[AnySeat]:
    """List whom the actor could attack. The dead are left out, unless they are named in full.

    Enemies come first, and among them those who are in the same fight, standing and near.
    """
    table = context.table
    attacker = actor(context, filled)
    own_side = attacker.side if attacker else PARTY
    fight = which_fight.meant(context, attacker)
    nearby: Container[int] = table.seats
    if fight and knowledge.can_see(context, fight.channel):
        nearby = fight.order.combatants

    def remoteness(seat: AnySeat) -> tuple[float, ...]:
        is_a_friend = seat.side == own_side
        is_elsewhere = seat.id not in nearby
        is_down = bool(context.game.down(seat.character))
        metres = reaching.metres_between(attacker.character, seat.character) if attacker else None
        return is_a_friend, is_elsewhere, is_down, metres or 0

    named = table.named(typed)
    found = []
    for seat in table.seats.values():
        if attacker and seat.id == attacker.id:
            continue
        if not seat.character.state.dead or seat == named:
            found.append(seat)
    return sorted(found, key=remoteness)


@Suggester
def target(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest one character to attack, the likeliest first."""
    return _with_ranges(context, filled, offer_seats(context, typed, _targets(context, typed, filled)))


def _with_ranges(context: Context, filled: Filled, offers: list[Choice]) -> list[Choice]:
    """Put its range after each target who is on the actor's ground."""
    attacker = acting(context, filled)
    if attacker.position is None:
        return offers
    found = []
    for offer in offers:
        seat = context.table.named(offer.value)
        words = ground.range_in_words(context.game, attacker, seat.character, filled) if seat else ""
        rest = offer.label.removeprefix(offer.value)
        found.append(
            Choice(offer.value, choices.explained(offer.value, words).label + rest) if words else offer
        )
    return found


def _group_words(context: Context, seats: list[AnySeat]) -> list[str]:
    """List the words that might name a group: such as “Pirate*”, such as “players”, and any chosen sides."""
    words = []
    for stem in dict.fromkeys(map(groups.stem, seats)):
        if stem and not re.search("[,;]", stem):
            words.append(f"{stem}*")
    words += naming.GROUPS
    if any(seat.chosen_side for seat in lookup.cast(context)):
        words += naming.sides(context)
    return words


def _count_members(context: Context, group: str, seats: list[AnySeat]) -> int:
    """Count those of the seats that a group means. As in a command, those on stage come first."""
    is_in_group = naming.group(context, group)
    if is_in_group is None:
        return 0
    members = [seat for seat in seats if is_in_group(seat)]
    on_stage = [seat for seat in members if not seat.offstage]
    return len(on_stage or members)


def _groups(context: Context, seats: list[AnySeat]) -> list[Choice]:
    """Offer the words that stand for several of these characters."""
    offers = []
    for word in _group_words(context, seats):
        group = f"all {word}" if lookup.named(context, word) else word
        count = _count_members(context, group, seats)
        if count > 1:
            offers.append(choices.explained(group, names.counted(count, "character")))
    return offers


def _next_in_list(
    context: Context, earlier: str, typed: str, seats: list[AnySeat], group_offers: list[Choice]
) -> list[Choice]:
    """Offer the names and groups that fit what is typed, leaving out anyone who is `earlier` in the list."""
    folded = names.fold(typed)
    fitting_groups = [offer for offer in group_offers if names.fold(offer.value).startswith(folded)]
    fitting_groups = fitting_groups[: MOST // 3]
    seats = [seat for seat in seats if folded in names.fold(seat.character.name)]
    if earlier and (seats or fitting_groups):
        seats = _not_yet_listed(context, earlier, seats)
    room_for_names = MOST - len(fitting_groups)
    return offer_seats(context, typed, seats)[:room_for_names] + fitting_groups


def _not_yet_listed(context: Context, earlier: str, seats: list[AnySeat]) -> list[AnySeat]:
    listed = {seat.id for seat in involve.several(context, earlier, only_here=True)}
    return [seat for seat in seats if seat.id not in listed]


def _after(earlier: str, offer: Choice) -> Choice:
    """Put the start of a list before an offer, since a suggestion replaces all that was typed."""
    if not earlier:
        return offer
    return Choice(f"{earlier}, {offer.value}", f"{earlier}, {offer.label}")


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Give each likely reading of a list as its earlier names and the one that is being typed.

    Any of the last few commas may be part of that name.
    """
    parts = text.split(",")
    first = max(0, len(parts) - naming.MOST_PIECES)
    for index in range(first, len(parts)):
        yield ",".join(parts[:index]), ",".join(parts[index:])


def _several(
    among: Callable[[Context, str, Filled], list[AnySeat]],
    takes_groups: Callable[[Context, Filled], bool] = lambda context, filled: True,
) -> Suggester:
    """Suggest the last name in a list of these characters."""

    def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        by_value = {}
        for earlier, last in _splits(typed):
            with suppress(Refusal):  # What comes before isn't a list of names.
                seats = among(context, last, filled)
                group_offers = _groups(context, seats) if takes_groups(context, filled) else []
                for offer in _next_in_list(context, earlier, last, seats, group_offers):
                    whole_list = _after(earlier, offer)
                    by_value[whole_list.value] = whole_list
        return list(by_value.values())

    return Suggester(suggest, takes_several=True)


def _npcs(context: Context) -> list[AnySeat]:
    return [seat for seat in lookup.cast(context) if seat.owner is None and context.is_gm]


def _npcs_on_stage(context: Context) -> list[AnySeat]:
    return [seat for seat in _npcs(context) if not seat.offstage]


def _npcs_not_here(context: Context) -> list[AnySeat]:
    return [seat for seat in _npcs(context) if seat.id not in context.table.seats]


def _attacks_several(context: Context, filled: Filled) -> bool:
    """Say whether the attack is a volley or covers an area, and so can have several targets."""
    if filled.get("character") and naming.is_several(context, filled["character"]):
        return True
    attack = Attack(weapon=filled.get("weapon") or None)
    return context.game.attacks.covers_an_area(acting(context, filled), attack)


several = _several(lambda context, typed, filled: lookup.cast(context))
several_own = _several(lambda context, typed, filled: _controlled(context))
npcs = _several(lambda context, typed, filled: _npcs(context))
npcs_on_stage = _several(lambda context, typed, filled: _npcs_on_stage(context))
offstage_npcs = _several(lambda context, typed, filled: _npcs_not_here(context))
_lists_of_targets = _several(_targets, takes_groups=_attacks_several)


async def _targets_and_places(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest targets with their ranges. For an area weapon, the places with anyone in them come first."""
    offers = _with_ranges(context, filled, await _lists_of_targets.offers(context, typed, filled))
    attacker = actor(context, filled)
    if attacker and attacker.character.position and _attacks_several(context, filled):
        offers = narrow(typed, ground.places_to_aim_at(context, attacker)) + offers
    return offers[:MOST]


targets = Suggester(_targets_and_places, takes_several=True)


@Suggester
def side(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the sides that a character can fight on."""
    meanings = {PARTY: "beside the players", FOES: "against the players"}
    offers = []
    for name in naming.sides(context):
        offers.append(choices.explained(name, meanings.get(name, "a side of its own")))
    return narrow(typed, offers)


@Suggester
async def against(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest an opponent, and after a colon their skills. A secret sheet gives only a blank one's."""
    name, colon, skill = typed.rpartition(":")
    seat = context.table.named(name) if colon else None
    if seat is None:
        return await target.offers(context, typed, filled)
    known = seat.character
    if not knowledge.may_know(context, known):
        known = context.game.create("Nobody")
    skills = narrow(skill, context.game.choices("skill", known))
    return choices.plain(f"{seat.character.name}: {found.value}" for found in skills)


@Suggester
async def bestiary(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest to a GM the entries of their bestiary."""
    if not context.is_gm:
        return []
    saved = await bestiary_entries.load(context)
    return [choices.explained(name, str(saved[name])) for name in names.containing(typed, saved)[:MOST]]


def _about(context: Context, ready_npc: str) -> str:
    return context.game.rules.npcs[ready_npc].about or "ready NPC"


def _templates(context: Context, typed: str) -> list[Choice]:
    """Offer the ready NPCs whose names no character has taken."""
    offers = []
    for name in context.game.rules.templates:
        if not lookup.named(context, name):
            offers.append(choices.explained(name, _about(context, name)))
    return narrow(typed, offers)


@Suggester
async def like(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest to a GM what an NPC can be copied from: bestiary entries, ready NPCs and characters."""
    if not context.is_gm:
        return []
    saved = await bestiary_entries.load(context)
    offers = []
    for text, (kind, name) in adding.names_to_copy(context, saved).items():
        if kind != "character" and names.containing(typed, [text]):
            about = str(saved[name]) if kind == "saved" else _about(context, name)
            offers.append(choices.explained(text, about))
    return narrow(typed, offers) + offer_seats(context, typed, lookup.cast(context))


@Suggester
async def encounter(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest to a GM the foes for a forecast: bestiary entries, the table's NPCs and ready NPCs."""
    if not context.is_gm:
        return []
    saved = await bestiary.offers(context, typed, filled)
    present = await npcs.offers(context, typed, filled)
    groups_first = sorted(present, key=lambda offer: not offer.value.endswith("*"))
    return saved + groups_first + _templates(context, typed)
