"""What the caller may do. Each `require_` function raises a refusal that says who could."""

from bot.engine import which_fight
from bot.engine.context import Context
from bot.engine.records import AnySeat
from rules import Refusal


def require_table(context: Context) -> None:
    """Refuse unless this channel has a table."""
    if not context.table.stored.exists:
        raise Refusal("This channel has no table yet. Start one with /table setup or /character create.")


def require_gm(context: Context, deed: str) -> None:
    """Refuse anyone but a GM. The deed completes the sentence “Only a GM can…”."""
    if context.is_gm:
        return
    if context.table.gms:
        raise Refusal(f"Only a GM can {deed}. Ask one: /table show lists them.")
    raise Refusal(f"Only a GM can {deed}. {how_to_get_a_gm(context)}")


def how_to_get_a_gm(context: Context) -> str:
    """Give the advice for a table that has none."""
    if not context.table.has_had_a_gm:
        return "There is none yet: /table setup makes you one."
    return (
        "This table has lost its GM. Someone with Manage Server can name the next with /table gm. "
        "If it holds no secrets, /table setup makes you one."
    )


def plays(context: Context, seat: AnySeat) -> bool:
    """Say whether a character is the caller's own, or lent to them."""
    table = context.table
    players = table.players
    if table.absences:
        # A loan may not hold in the private thread where the character is fighting.
        fight = table.fight_joined_by(seat)
        if fight and fight.channel in {context.caller.channel, context.entered}:
            players = table.players_at(fight.channel)
    return context.caller.user in {seat.owner, players.player_of(seat)}


def controls(context: Context, seat: AnySeat) -> bool:
    """Say whether the caller may act as a character, which a GM always may."""
    return plays(context, seat) or context.is_gm


def require_control(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back if the caller controls it."""
    if not controls(context, seat):
        raise Refusal(f"{seat.character.name} isn't yours. Only their player or a GM can do that.")
    return seat


def require_ownership(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back unless the caller has only borrowed it. This is for what would outlast a loan."""
    require_control(context, seat)
    if seat.owner != context.caller.user and not context.is_gm:
        raise Refusal(f"{seat.character.name} is only lent to you. Their own player or a GM can do that.")
    return seat


def require_unlocked(context: Context, seat: AnySeat, deed: str) -> None:
    """Refuse a player's change to a sheet during a fight, or while sheets are locked."""
    if context.is_gm:
        return
    if which_fight.is_in_an_unknown_one(context, seat):
        raise Refusal(f"Only a GM can {deed} just now.")
    if context.table.fight_joined_by(seat):
        raise Refusal(f"Only a GM can {deed} during a fight.")
    if context.game.house.lock_sheets:
        raise Refusal(
            f"Only a GM can {deed} while the house rule lock_sheets is on. "
            "With /character build, you can put changes to a sheet to them."
        )
