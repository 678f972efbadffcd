"""Choosing, renaming, handing over and deleting characters."""

from bot.engine import involve, lookup, permissions
from bot.engine.caller import Person
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.features.characters.editing import editable
from bot.features.common import telling
from rules import Refusal
from rules.basics import names
from rules.basics.choices import Choice


def use(context: Context, name: str) -> Reply:
    """Make a character the one whom the caller's commands mean when they name nobody."""
    seat = involve.own(context, name)
    caller, character = context.caller, seat.character
    context.table.choose(caller.user, seat)
    title = f"{caller.name} now plays {character.name}"
    states = (telling.state(context.game, character),)
    return Reply(Story(title, states=states, about=(caller.user, character.name)))


_GO_AHEAD = Choice("yes", "Rename all the same")


def rename(context: Context, name: str, character: str | None) -> Reply:
    """Give a character a new name, or refuse one that is taken."""
    seat = editable(context, involve.own(context, character))
    name = names.tidy(name)
    context.table.require_free(name, seat.scene, but_for=seat)
    if context.table.viewpoint and seat.scene is None:
        # The question names them, so that its answer can't apply to anyone else.
        question = f"A name is no secret: the whole table will be told that {seat.character.name} is {name}."
        context.ask_by_buttons(question, [_GO_AHEAD])
    context.table.put(seat, seat.character.but(name=name))
    return Reply(Story(f"{seat.character.name} is now called {name}", about=(seat.character.name, name)))


def give(context: Context, player: Person, character: str | None) -> Reply:
    """Hand a character to another member of the server. An NPC becomes a player character, and isn't hidden."""
    seat = permissions.require_ownership(context, involve.own(context, character))
    name = seat.character.name
    if seat.scene:
        where = lookup.whereabouts(context, seat)
        raise Refusal(f"{name} is known only {where}. First use /npc reveal on them in the table's channel.")
    if player.is_bot:
        raise Refusal("A bot can't play a character.")
    if not player.is_member:
        raise Refusal(f"{player.name} isn't in this server.")
    if seat.owner == player.id:
        raise Refusal(f"{name} is theirs already.")
    if active := context.table.active(player.id):
        context.table.choose(player.id, active)  # A gift must not change whom they are playing.
    given = seat.but(owner=player.id, chosen_side=None)
    context.table.put(given, seat.character.but(npc=False, hidden=False))
    fight = context.table.fight_joined_by(seat)
    if fight and fight.channel == context.caller.channel:
        context.invite([player.id])
    if not context.table.scenes.has_let_in(context.table.place_of(seat), player.id):
        context.table.note_place(given, context.table.home)  # News of them has to reach their new player.
    line = Pointer("Now played by", people=(player.id,), names=(player.name,))
    return Reply(Story(f"{name} changes hands", (line,), about=(name,)))


def delete(context: Context, character: str) -> Reply:
    """Take a character out of any fight, and off the table."""
    seat = permissions.require_ownership(context, involve.own(context, character))
    permissions.require_unlocked(context, seat, "delete a character")
    context.table.withdraw(seat)
    context.table.remove(seat)
    name = seat.character.name
    advice = Pointer("A GM can bring them back with", command="/undo")
    return Reply(Story(f"{name} is deleted", (advice,), about=(name,)))


def set_own_bet(context: Context, is_wanted: bool, character: str | None) -> Reply:
    """Say whether a character's player is asked for a bet when someone rolls against them."""
    seat = permissions.require_ownership(context, involve.own(context, character))
    name = seat.character.name
    if seat.owner is None:
        raise Refusal(f"{name} is an NPC, and always makes the usual bet.")
    if is_wanted and context.game.checks.bet_option is None:
        raise Refusal(f"{context.game.title} has no bets, so a roll against {name} has nothing to wait for.")
    context.table.put(seat.but(own_bet=is_wanted))
    if is_wanted:
        return Reply(Story(f"A roll against {name} now waits for their own bet", about=(name,)))
    return Reply(Story(f"{name} now makes the usual bet when rolled against", about=(name,)))
