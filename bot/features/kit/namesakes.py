"""Keeping a new thing apart from a secret one that has its name and other figures."""

from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.games.belongings import with_secrets_renamed
from rules.core import packs
from rules.core.model import Thing
from rules.play import belongings
from rules.play.new_names import NewNames


def make_way(context: Context, seat: AnySeat, new: Thing) -> AnySeat:
    """Give the seat with such a secret thing under a number. On the new one, that would give it away."""
    character = seat.character
    namesakes = packs.named(character, new.name)
    if not namesakes or namesakes[0].name not in character.unseen:
        return seat
    secret = namesakes[0].name
    free = belongings.name_for(context.game, character, new)
    if free == secret:
        return seat
    new_names = NewNames({"item": {secret: belongings.numbered(context.game, character, secret)}})
    renamed = with_secrets_renamed(seat, new_names).but(character=new_names.in_character(character))
    context.table.restore(renamed)
    return context.table.everyone[seat.id]
