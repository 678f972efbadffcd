"""Writes the pages that come from the command tree and the rules' own data. Run it with `make docs`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

from discord import app_commands

from bot.app import COMMAND_COGS
from bot.engine import call_records, downtime_records, table
from bot.engine.records import MOST_GMS
from bot.features.bestiary import entries
from bot.features.common import telling
from bot.features.downtime import command as time_command
from bot.features.npcs import adding
from bot.features.odds import forecast
from bot.features.posts import inline_rolls, writing
from bot.features.rolls import calls, free_dice
from bot.features.waiting import absence
from bot.settings import Settings
from rules import SYSTEMS, Plain
from rules.basics import names
from rules.core.model import MOST_GEAR, MOST_ITEMS, MOST_NOTES, MOST_REMINDERS, MOST_SKILLS
from rules.dice import notation, tree
from rules.fading_suns.character import MOST_WOUNDS
from rules.game.system import System
from rules.play import rulebook, trade
from rules.sheets import syntax

DOCS = Path(__file__).parent

_NOTICE = "<!-- Written by `make docs`. Change its source, not this page. -->"
_LIMITS = {
    "Characters in a name": names.LONGEST_NAME,
    "Characters in a command's `note`": telling.LONGEST_NOTE,
    "Characters of sheet text": syntax.LONGEST_SHEET,
    "Characters in a post": writing.LONGEST_POST,
    "Rolls in a post": inline_rolls.MOST_ROLLS,
    "Days away": absence.MOST_DAYS,
    "Player characters and NPCs at a table": table.MOST_CHARACTERS,
    "NPCs offstage, besides those": table.MOST_CHARACTERS,
    "Entries in a GM's bestiary, for each system": entries.MOST_ENTRIES,
    "NPCs in one entry": entries.MOST_NPCS,
    "Fighters in a forecast": forecast.MOST_FIGHTERS,
    "NPCs in one `/npc add`": adding.MOST_COPIES,
    "Skills on a sheet": MOST_SKILLS,
    "Weapons or attacks, kinds of item, or counters on a sheet": MOST_ITEMS,
    "Notes on a sheet": MOST_NOTES,
    "Reminders and effects on a character": MOST_REMINDERS,
    "Characters in a call": calls.MOST_CALLED,
    "GMs at a table": MOST_GMS,
    "Wounds on a character": MOST_WOUNDS,
    "Rounds in one `/time`": time_command.MOST_ROUNDS,
    "Tries in a challenge": call_records.MOST_TRIES,
    "Kinds of thing in a shop": trade.MOST_WARES,
    "Characters in a note for the GMs": downtime_records.LONGEST_GM_NOTE,
    "Open calls and challenges at a table": calls.MOST_OPEN_CALLS,
    "Pieces of a table's own gear": MOST_GEAR,
    "Characters in a dice expression": notation.LONGEST_EXPRESSION,
    "Dice in an expression": tree.MOST_DICE,
    "Saved rolls for a person": free_dice.MOST_SAVED_ROLLS,
    "Commands a minute for a person, unless the host changes it": Settings.model_fields[
        "commands_per_minute"
    ].default,
}


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]])


def _commands() -> Iterator[str]:
    yield "# Commands"
    yield "`*` marks a required option. An option that the table's system lacks is refused by name."
    for cog in COMMAND_COGS:
        for top in cog.__cog_app_commands__:
            for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
                yield from (f"## /{command.qualified_name}", f"{command.description}.")
                options = [
                    (f"`{o.display_name}*`" if o.required else f"`{o.display_name}`", o.description)
                    for o in command.parameters
                ]
                if options:
                    yield _table(("Option", "Meaning"), options)
    yield "## Limits"
    yield "Past these, a command is refused. [Files](files.md) have limits of their own."
    yield _table(("Limit", "At most"), ((name, f"{most:,}") for name, most in _LIMITS.items()))


def _rules(game: System[Any, Any]) -> Iterator[str]:
    yield f"# {game.title}"
    yield game.rules.credit
    yield "What is marked **Ruling** is ours, and the rest is the source's. `/rule` has all of this in Discord."
    for topic in rulebook.topics(game):
        if topic.chapter:
            yield f"## {topic.name}"
            yield from (f"**Ruling:** {p.text}" if p.ruling else p.text for p in topic.paragraphs)
            if topic.rows:
                yield _table(topic.columns, topic.rows)


def _wrapped(block: str) -> str:
    if block.startswith("|"):
        return block
    # A line that began with a sign or a number would be read as a list, so these stay with the word before.
    tied = re.sub(r" (?=([-+*>]|\d+[.)]) )", "\0", block)
    return fill(tied, 120, break_on_hyphens=False).replace("\0", " ")


def pages() -> dict[Path, str]:
    blocks = {DOCS / "commands.md": _commands()}
    blocks |= {
        DOCS / "rules" / f"{key}.md": _rules(system()) for key, system in SYSTEMS.items() if system is not Plain
    }
    return {path: "\n\n".join(map(_wrapped, (_NOTICE, *page))) + "\n" for path, page in blocks.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
