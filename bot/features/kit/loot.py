"""The Loot button, under the end of a fight."""

from dataclasses import dataclass, replace
from functools import partial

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
    chosen: tuple[str, ...] = entered(())


async def _bodies(context: Context, ending: int) -> list[AnySeat]:
    fights = await aftermath.ended_by(context, ending)
    bodies = [seat for fight in fights for seat in aftermath.lootable(context.table, fight)]
    if not bodies:
        raise Refusal("Nothing is left on that fight's fallen.")
    return bodies


@handles(OfferLoot, jobs.look)
async def _offer(context: Context, press: OfferLoot) -> Reply:
    bodies = await _bodies(context, press.ending)
    found = belongings.counts_on_all(map(partial(knowledge.known, context), bodies))
    choices = tuple(Choice(name, names.times(name, count)) for name, count in found.items())
    story = Story(f"On {groups.listing(bodies)}", (Line("", " · ".join(choice.label for choice in choices)),))
    take = TakeLoot(press.ending)
    menu = Menu(Options("Take…", choices[:MOST_CHOICES], most=MOST_CHOICES), take)
    return Reply(
        story, private=True, menus=(menu,), buttons=(Button("Take all", replace(take, everything=True)),)
    )


@handles(TakeLoot, jobs.play)
async def _take(context: Context, press: TakeLoot) -> Reply:
    bodies = await _bodies(context, press.ending)
    taker = presses.whoever_does_it(context, "Who takes it?")
    return items.strip(context, taker, bodies, None if press.everything else press.chosen)
