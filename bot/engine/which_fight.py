"""Which fights the caller knows of, and which of them a command means."""

from bot.engine import knowledge
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat


def known(context: Context) -> list[Fight]:
    """List the fights that the caller may know of."""
    return [fight for fight in context.table.fights if _may_know_of(context, fight)]


def _may_know_of(context: Context, fight: Fight) -> bool:
    """Outside its private thread, a fight is known only to the GMs and to those who are in it."""
    if context.is_gm or knowledge.can_see(context, fight.channel):
        return True
    if not context.table.scenes.has_let_in(fight.channel, context.caller.user):
        return False  # They have been given a fighter from outside.
    played = context.table.players_at(fight.channel).played_by(context.caller.user)
    return any(seat.id in fight.order.combatants for seat in played)


def is_in_an_unknown_one(context: Context, seat: AnySeat) -> bool:
    """Say whether a character is in a fight that the caller mustn't learn of, even from a refusal."""
    fight = context.table.fight_joined_by(seat)
    return fight is not None and not _may_know_of(context, fight)


def meant(context: Context, seat: AnySeat | None = None) -> Fight | None:
    """Give the fight in this place. The table's channel also reaches one elsewhere, if it is plain which."""
    if not context.table.fights:
        return None
    fights = known(context)
    played_here = context.table.fights_at(context.caller.channel)
    if len(played_here) == 1:
        return played_here[0]
    if played_here:
        return plainly_among(context, played_here, seat) or _places_own(context, played_here)
    if not context.is_at_the_table:
        return None
    # A secret fight mustn't change what a command does with a public one.
    public = [fight for fight in fights if knowledge.can_see(context, fight.channel)]
    reachable = public or fights
    if len(reachable) == 1:
        return reachable[0]
    return own_among(context, reachable, seat)


def plainly_among(context: Context, fights: list[Fight], seat: AnySeat | None = None) -> Fight | None:
    """Give this character's fight, or with no character a player's only one. A GM runs them all."""
    if seat:
        theirs = [seat]
    elif context.is_gm:
        return None
    else:
        theirs = context.table.players.played_by(context.caller.user)
    numbers = {each.id for each in theirs}
    joined = [fight for fight in fights if numbers.intersection(fight.order.combatants)]
    return joined[0] if len(joined) == 1 else None


def _places_own(context: Context, fights: list[Fight]) -> Fight | None:
    """Give the only one of a place's fights that isn't waiting for its own scene to be placed."""
    own = [fight for fight in fights if not context.table.scenes.lodging_from(fight.key)]
    return own[0] if len(own) == 1 else None


def here(context: Context) -> Fight | None:
    """Give the fight that is played in this very place."""
    fight = meant(context)
    if fight and fight.channel == context.caller.channel:
        return fight
    return None


def own_among(context: Context, fights: list[Fight], seat: AnySeat | None = None) -> Fight | None:
    """Of several fights, give the one that this character is in, or with no character one of the caller's."""
    if len(fights) < 2:
        return None
    table, user = context.table, context.caller.user
    theirs = [seat] if seat else [table.active(user), *table.players.played_by(user)]
    for each in filter(None, theirs):
        fight = table.fight_joined_by(each)
        if fight in fights:
            return fight
    return None
