"""What a fight leaves behind."""

from bot.engine import involve, knowledge, records
from bot.engine.changes import CHANGES
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import PARTY, AnySeat, Fight
from bot.engine.table import Table
from bot.features.fights.buttons import ClearFallen, OfferLoot
from bot.storage.journal import Entry


async def ended_by(context: Context, interaction: int) -> list[Fight]:
    """As it last was, from the entry that ended it."""
    entry = await context.journal.of_interaction(interaction)
    fights = before(entry) if entry and knowledge.may_read(context, entry) else []
    for fight in fights:
        if not knowledge.can_see(context, fight.channel):
            involve.scene(context, context.table.scenes.now_at(fight.channel))
    return fights


def before(entry: Entry) -> list[Fight]:
    """The fights that an entry changed, as they were before it."""
    changes = CHANGES.read(entry.before) if entry.before else {}
    texts = (change.before for key, change in changes.items() if records.kind_of(key) == "fight")
    return [records.FIGHT.read(text) for text in texts if text]


def _beaten(table: Table, fight: Fight) -> list[AnySeat]:
    """Its NPCs who are down, apart from the players' allies and any who are in another fight by now."""
    npcs = [seat for seat in table.fighters(fight) if seat.owner is None and seat.side != PARTY]
    return [seat for seat in npcs if table.game.down(seat.character) and not table.fight_joined_by(seat)]


def fallen(table: Table, fight: Fight) -> list[AnySeat]:
    """Those whom harm has put out, and not those who surrendered."""
    return [seat for seat in _beaten(table, fight) if table.game.harm.disabled(seat.character)]


def lootable(table: Table, fight: Fight) -> list[AnySeat]:
    return [seat for seat in _beaten(table, fight) if table.known(seat).sheet.pack]


def buttons(context: Context, fight: Fight) -> tuple[Button, ...]:
    table, ending = context.table, context.caller.interaction
    found = []
    # A hidden NPC's button would tell whether it carries anything.
    if lootable(table, fight) or any(seat.character.hidden for seat in _beaten(table, fight)):
        found.append(Button("Loot", OfferLoot(ending), primary=True))
    if fallen(table, fight):
        found.append(Button("Clear away the fallen", ClearFallen(ending)))
    return tuple(found)
