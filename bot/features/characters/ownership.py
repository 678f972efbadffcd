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


def use(context: Context, name: str) -> Reply:
    seat = involve.own(context, name)
    context.table.choose(context.caller.user, seat)
    character = seat.character
    states = (telling.state(context.game, character),)
    return Reply(
        Story(
            f"{context.caller.name} now plays {character.name}",
            states=states,
            about=(context.caller.user, character.name),
        )
    )


def rename(context: Context, name: str, character: str | None) -> Reply:
    seat, name = editable(context, involve.own(context, character)), names.tidy(name)
    context.table.require_free(name, seat.scene, but_for=seat)
    context.table.put(seat, seat.character.but(name=name))
    return Reply(Story(f"{seat.character.name} is now called {name}", about=(seat.character.name, name)))


def give(context: Context, player: Person, character: str | None) -> Reply:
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
    context.table.put(seat.but(owner=player.id, chosen_side=None), seat.character.but(npc=False, hidden=False))
    line = Pointer("Now played by", people=(player.id,), names=(player.name,))
    return Reply(Story(f"{name} changes hands", (line,), about=(name,)))


def delete(context: Context, character: str) -> Reply:
    seat = permissions.require_ownership(context, involve.own(context, character))
    permissions.require_unlocked(context, seat, "delete a character")
    context.table.withdraw(seat)
    context.table.remove(seat)
    name = seat.character.name
    story = Story(
        f"{name} is deleted", (Pointer("A GM can bring them back with", command="/undo"),), about=(name,)
    )
    return Reply(story)
