"""Choosing, renaming, handing over and deleting characters."""

from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Row, Story
from bot.features import telling
from bot.features.characters.editing import editable
from bot.features.fights import commands as fights
from rules import Refusal
from rules.core import names


def use(context: Context, name: str) -> Reply:
    seat = context.actor(name)
    context.table.choose(context.caller.user, seat)
    character = seat.character
    states = (telling.state(context.game, character),)
    return Reply(
        Story(f"{context.caller.name} now plays {character.name}", states=states, about=(character.name,))
    )


def rename(context: Context, name: str, character: str | None) -> Reply:
    seat, name = editable(context, context.actor(character)), names.tidy(name)
    context.table.require_free(name, but_for=seat)
    context.table.put(seat, seat.character.but(name=name))
    return Reply(Story(f"{seat.character.name} is now called {name}", about=(seat.character.name, name)))


def give(context: Context, player: int, is_bot: bool, character: str | None) -> Reply:
    seat = context.actor(character)
    name = seat.character.name
    if is_bot:
        raise Refusal("A bot can't play a character.")
    if seat.owner == player:
        raise Refusal(f"{name} is theirs already.")
    if active := context.table.active(player):
        context.table.choose(player, active)  # A gift must not change whom they are playing.
    context.table.put(seat.but(owner=player), seat.character.but(npc=False, hidden=False))
    return Reply(Story(f"{name} changes hands", (Row("Now played by", people=(player,)),), about=(name,)))


def delete(context: Context, character: str) -> Reply:
    seat = context.actor(character)
    context.require_unlocked(seat, "delete a character")
    context.table.remove(seat)
    name = seat.character.name
    story = Story(f"{name} is deleted", (Row("A GM can bring them back with", command="/undo"),), about=(name,))
    return fights.withdraw(context, seat, story)
