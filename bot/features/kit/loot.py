"""The Loot button, under the end of a fight."""

import json
from dataclasses import dataclass
from zlib import crc32

from bot.engine import jobs, knowledge
from bot.engine.components import MOST_CHOICES, Button, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups
from bot.features.fights import aftermath, presses
from bot.features.fights.buttons import OfferLoot
from bot.features.kit import items
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.play import belongings


@dataclass(frozen=True)
class TakeLoot(ComponentAction):
    name = "loottake"
    ending: int
    everything: bool | None = None
    renames: int | None = None  # A checksum of what had been renamed when the menu was drawn.
    chosen: tuple[str, ...] = entered(())


def _renames(context: Context) -> int:
    """Give a checksum that changes with each rename, after which a name may mean another thing or none."""
    setup = context.table.setup
    renamed = [setup.former_names, setup.former_currencies, context.game.currency]
    return crc32(json.dumps(renamed, sort_keys=True).encode())


async def _bodies(context: Context, ending: int) -> list[AnySeat]:
    """Give the fallen who still carry something, from the fights that a command ended. Refuse if none does."""
    bodies: list[AnySeat] = []
    for fight in await aftermath.ended_by(context, ending):
        bodies += aftermath.lootable(context.table, fight)
    if not bodies:
        raise Refusal("Nothing is left on that fight's fallen.")
    return bodies


@handles(OfferLoot, jobs.look)
async def _offer(context: Context, press: OfferLoot) -> Reply:
    bodies = await _bodies(context, press.ending)
    found = belongings.counts_on_all(knowledge.known(context, body) for body in bodies)
    choices = []
    for name, count in found.items():
        choices.append(Choice(name, names.times(name, count)))
    listed = " · ".join(choice.label for choice in choices)
    story = Story(f"On {groups.listing(bodies)}", (Line("", listed),))
    options = Options("Take…", tuple(choices[:MOST_CHOICES]), most=MOST_CHOICES)
    menu = Menu(options, TakeLoot(press.ending, renames=_renames(context)))
    take_all = Button("Take all", TakeLoot(press.ending, everything=True))
    return Reply(story, private=True, menus=(menu,), buttons=(take_all,))


@handles(TakeLoot, jobs.play)
async def _take(context: Context, press: TakeLoot) -> Reply:
    bodies = await _bodies(context, press.ending)
    if not press.everything and press.renames != _renames(context):
        raise Refusal("The rules have changed. Press Loot again.")
    taker = presses.whoever_can_do_it(context, "Who takes it?")
    wanted = None if press.everything else press.chosen
    return items.strip(context, taker, bodies, wanted)
