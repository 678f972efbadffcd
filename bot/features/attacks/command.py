"""The /attack command."""

from functools import partial

from bot.engine import involve, lookup, naming, which_fight
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features.attacks import areas, strikes
from bot.features.attacks.volleys import volley
from bot.features.common import telling
from bot.features.npcs import commands as npcs
from rules import Attack, Refusal
from rules.game import reaching
from rules.play import blasts


async def attack(
    context: Context, target: str, request: Attack, character: str | None, note: str | None
) -> Reply:
    """Make an attack, or a volley if `character` means several. An attacker who isn't known here comes on."""
    note = telling.checked_note(note)
    if character and naming.is_several(context, character):
        is_volley = True
        named = _several_attackers(context, character)
    else:
        is_volley = False
        named = [involve.doer(context, character)]
    were_unknown = {seat.id for seat in named} - context.table.seats.keys()
    attackers, rolls = npcs.bring_on(context, named)
    attackers = [context.table.note_place(seat, context.caller.channel) for seat in attackers]

    targets = areas.at_place_named(context, target)
    if targets is None:
        targets = _targets(context, target)
    elif is_volley or not blasts.covers_an_area(context.game, attackers[0].character, request):
        targets = _enemies_among(context, attackers[0], targets)
    for place, seat in enumerate(attackers):
        if named[place].id in were_unknown:
            attackers[place] = _from_hiding(context, seat, targets[place % len(targets)], request)
    if is_volley:
        reply = await volley(context, attackers, targets, request, note)
    else:
        reply = _attack_alone(context, attackers[0], targets, request, note)
    if request.modifier or request.boost or request.ante:
        reply = telling.with_figures_of(attackers, reply)

    revealed = []
    for before, after in zip(named, attackers, strict=True):
        if before.id in were_unknown:
            revealed.append(after)
    return npcs.with_entrance(reply, revealed, rolls)


def _attack_alone(
    context: Context, attacker: AnySeat, targets: list[AnySeat], request: Attack, note: str
) -> Reply:
    if blasts.covers_an_area(context.game, attacker.character, request):
        targets = _without(attacker, areas.caught(context.table, attacker, _without(attacker, targets)))
        weapon = context.game.attacks.weapon_name(attacker.character, request)
        areas.confirm(context, attacker, targets, f"The {weapon}")
    return strikes.sweep(context, attacker, _without(attacker, targets), request, note)


def _enemies_among(context: Context, attacker: AnySeat, seats: list[AnySeat]) -> list[AnySeat]:
    """For anything but an area weapon, a place means the enemies who are standing there."""
    enemies = [seat for seat in seats if seat.side != attacker.side and _is_standing(context, seat)]
    if not enemies:
        raise Refusal(f"No enemy of {attacker.character.name}'s is standing there.")
    return enemies


def _from_hiding(context: Context, attacker: AnySeat, target: AnySeat, request: Attack) -> AnySeat:
    """An NPC who comes on by attacking was wherever they had to be to reach their target."""
    game, victim = context.game, target.character
    return npcs.spring_on(context, attacker, target, lambda one: reaching.reaches(game, one, victim, request))


def _without(attacker: AnySeat, targets: list[AnySeat]) -> list[AnySeat]:
    """Leave the attacker out of their targets. If there is no other they stay in, for the rules to refuse."""
    others = [seat for seat in targets if seat.id != attacker.id]
    return others or targets


def _several_attackers(context: Context, text: str) -> list[AnySeat]:
    """Find the attackers. A group gives those who are standing, and of those the ones in the fight, if any."""
    is_in_a_fight = which_fight.here(context) is not None
    seats = involve.several_own(
        context, text, fits=partial(_is_standing, context), unfit="down", only_here=is_in_a_fight
    )
    return naming.narrowed_to_the_fight(context, text, seats)


def _targets(context: Context, text: str) -> list[AnySeat]:
    """Find the targets, narrowing a group as for attackers. Refuse any who isn't known here."""
    seats = involve.several(context, text, fits=partial(_is_standing, context), unfit="down", only_here=True)
    for seat in seats:
        if seat.id not in context.table.seats:
            name, where = seat.character.name, lookup.whereabouts(context, seat)
            raise Refusal(f"{name} is {where}, and can't be attacked here. Use /npc reveal first.")
    return naming.narrowed_to_the_fight(context, text, seats)


def _is_standing(context: Context, seat: AnySeat) -> bool:
    return not context.game.down(seat.character)
