"""Keeping a new thing apart from a secret one that has its name and other figures."""

from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.games.belongings import with_secrets_renamed
from rules.basics import names
from rules.core import packs
from rules.core.model import Thing
from rules.play import belongings
from rules.play.new_names import NewNames


def make_way(context: Context, seat: AnySeat, new: Thing) -> AnySeat:
    """Give the seat with such a secret thing under a number. On the new one, that would give it away."""
    game, character = context.game, seat.character
    if not character.unseen:
        return seat
    wanted = belongings.name_for(game, context.table.known(seat), new)
    secret = names.exact(wanted, character.unseen.intersection(packs.counts(character)))
    if secret is None or belongings.name_for(game, character, new) == secret:
        return seat
    new_names = NewNames({"item": {secret: belongings.numbered(game, character, new.name)}})
    renamed = with_secrets_renamed(seat, new_names).but(character=new_names.in_character(character))
    context.table.restore(renamed)
    return context.table.everyone[seat.id]
