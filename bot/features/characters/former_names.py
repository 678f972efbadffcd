"""Bringing a file that was made before a rename up to the table's present names."""

from dataclasses import replace

from bot.engine import knowledge
from bot.engine.context import Context
from bot.features.characters.spreadsheets import Roster
from bot.features.common import secret_keys
from rules.basics import names
from rules.core import packs
from rules.play.new_names import NewNames


def brought_up_to_date(context: Context, roster: Roster) -> Roster:
    """Give a roster with whatever this table has renamed under its present name."""
    setup, game = context.table.setup, context.game
    if not (setup.former_names or setup.former_currencies):
        return roster
    characters, secrets = [], {}
    for character in roster.characters:
        in_use = _on_the_sheet_of(context, character.name)
        new_names = NewNames.since(game, setup.former_names, setup.former_currencies, in_use)
        characters.append(game.equipment.with_definitions(new_names.in_character(character)))
        for key, told in roster.secrets.items():
            secrets[secret_keys.renamed(character, key, new_names)] = told
    return replace(roster, characters=characters, secrets=secrets)


def _on_the_sheet_of(context: Context, name: str) -> list[str]:
    """List what the character of this name has now. An old name among those has come to mean something else."""
    found: list[str] = []
    for seat in context.table.seats.values():
        if names.exact(name, [seat.character.name]):
            known = knowledge.known(context, seat)
            found += [*packs.counts(known), *known.sheet.talents, *known.sheet.counters]
    return found
