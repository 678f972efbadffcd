"""The /attack command."""

from bot.engine import involve, lookup, naming, which_fight
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features.attacks.strikes import sweep
from bot.features.attacks.volleys import volley
from bot.features.common import telling
from bot.features.npcs import commands as npcs
from rules import Attack, Refusal


async def attack(
    context: Context, target: str, request: Attack, character: str | None, note: str | None
) -> Reply:
    note = telling.checked_note(note)
    is_volley = bool(character and naming.is_several(context, character))
    named = (
        _in_the_fray(context, character or "", own=True) if is_volley else [involve.doer(context, character)]
    )
    unknown = {seat.id for seat in named} - context.table.seats.keys()
    attackers, rolls = npcs.bring_on(context, named)
    attackers = [context.table.note_place(seat, context.caller.channel) for seat in attackers]
    targets = _in_the_fray(context, target)
    if is_volley:
        reply = await volley(context, attackers, targets, request, note)
    else:
        others = [seat for seat in targets if seat.id != attackers[0].id] or targets
        reply = sweep(context, attackers[0], others, request, note)
    revealed = [now for was, now in zip(named, attackers, strict=True) if was.id in unknown]
    if request.modifier or request.boost or request.ante:
        reply = telling.with_figures_of(attackers, reply)
    return npcs.with_entrance(reply, revealed, rolls)


def _in_the_fray(context: Context, text: str, *, own: bool = False) -> list[AnySeat]:
    """A group gives those of it who are standing, and in a fight those who are in it, if any are."""
    find = involve.several_own if own else involve.several
    only_here = not own or which_fight.here(context) is not None
    seats = find(context, text, lambda seat: not context.game.down(seat.character), "down", only_here=only_here)
    for seat in seats:
        if not own and seat.id not in context.table.seats:
            where = lookup.whereabouts(context, seat)
            raise Refusal(
                f"{seat.character.name} is {where}, and can't be attacked here. Use /npc reveal first."
            )
    return naming.narrowed_to_the_fight(context, text, seats)
