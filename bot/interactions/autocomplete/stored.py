"""Suggesting saved rolls, journal entries, tables and scenes."""

from bot.engine import knowledge
from bot.engine.context import Context
from bot.features.scenes import placing
from bot.features.tables import server_tables
from bot.interactions.autocomplete.suggester import MOST, Filled, Suggester, by_label, narrow
from bot.storage import queries
from rules.basics import choices, names
from rules.basics.choices import Choice


@Suggester
async def saved_roll(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the rolls that the caller has saved, and the game's tables."""
    saved = await queries.saved_rolls(context.database, context.caller.user)
    found = [choices.explained(name, saved[name]) for name in names.containing(typed, saved)]
    tables = context.game.rules.tables
    found += [
        choices.explained(name, "a table") for name in names.containing(typed, tables) if name not in saved
    ]
    # On a phone, Enter takes the first suggestion, which must not replace dice that were typed out.
    if found and any(letter.isdigit() for letter in typed):
        return [Choice(typed, typed), *found]
    return found


def entries(*, undoable: bool) -> Suggester:
    """Suggest the latest entries that the caller may read. Only a GM is offered the `undoable` ones."""

    async def suggest(context: Context, typed: str, filled: Filled) -> list[Choice]:
        if not undoable:
            latest = (await knowledge.latest_entries(context, MOST))[::-1]
        elif context.is_gm:
            latest = await context.journal.undoable(MOST)
        else:
            return []
        offers = []
        for entry in latest:
            if knowledge.may_read(context, entry):
                headline = knowledge.story_of(context, entry).headline
                offers.append(Choice(str(entry.number), f"#{entry.number} {headline}"))
        return by_label(typed, offers)

    return Suggester(suggest)


@Suggester
async def table(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest those of the server's tables that the caller can choose from."""
    offers = []
    for listed in await server_tables.choices(context):
        remarks = [listed.system]
        if listed.lost_at:
            remarks.append("its channel is deleted")
        offers.append(choices.explained(listed.name, *remarks))
    return narrow(typed, offers)


@Suggester
def scene(context: Context, typed: str, filled: Filled) -> list[Choice]:
    """Suggest the scenes that are waiting for a place."""
    scenes = context.table.scenes.by_channel
    offers = []
    for name, channel in placing.unplaced(context).items():
        offers.append(choices.explained(name, "private" if scenes[channel].private else "public"))
    return narrow(typed, offers)
