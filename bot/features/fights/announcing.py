"""Sending a fight's prompt. Whatever command changes whose move it is, someone is told and has a button."""

from dataclasses import replace

from bot.engine import knowledge, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.fights import holds, prompts
from rules import Line
from rules.basics.audience import Audience
from rules.core.model import Character


def is_told_here(context: Context, fight: Fight) -> bool:
    """Say whether a fight's prompts can go where the command was given.

    A table's only public fight can be played from its channel. Any other keeps to its own place.
    """
    if fight.channel == context.caller.channel:
        return True
    public = []
    for other in which_fight.known(context):
        if knowledge.can_see(context, other.channel):
            public.append(other.id)
    is_the_only_one = public == [fight.id]
    return is_the_only_one and context.is_at_the_table and knowledge.shares_readers_with(context, fight.channel)


def announce(context: Context, fight: Fight, reply: Reply | None, *news: Line, ping: bool = True) -> Reply:
    """Add the prompt to a reply. If the fight's people couldn't read it there, it goes to their channel."""
    context.announced.add(fight.turn)
    the_prompt = prompts.prompt(holds.as_it_will_be(context.table), fight, *news, ping=ping)
    belongs_here = is_told_here(context, fight)
    if reply is None:
        if belongs_here:
            return the_prompt
        reply = Reply(Story("The turn passes", news))
    is_in_the_open = not reply.private and reply.story.audience is Audience.EVERYONE
    has_room = reply.story.then is None
    if belongs_here and is_in_the_open and has_room:
        return _followed_by(reply, the_prompt)
    return replace(reply, elsewhere=(*reply.elsewhere, (fight.channel, the_prompt)))


def _followed_by(reply: Reply, the_prompt: Reply) -> Reply:
    """Make one message of both. Where two buttons would look alike, only the prompt's is kept."""
    labels = {button.label for button in the_prompt.buttons}
    other_buttons = tuple(button for button in reply.buttons if button.label not in labels)
    return replace(
        reply,
        story=replace(reply.story, then=the_prompt.story),
        buttons=the_prompt.buttons + other_buttons,
        ping=tuple(dict.fromkeys(the_prompt.ping + reply.ping)),
    )


def untold(context: Context) -> list[Fight]:
    """List the fights that a command has left waiting for someone who doesn't know it."""
    table = context.table
    unannounced = [fight for fight in table.fights if fight.turn not in context.announced]
    if not unannounced:
        return []
    earlier = table.before
    told_before = {fight.turn: _gist(earlier, fight) for fight in earlier.fights}
    found = []
    for fight in unannounced:
        news = _gist(table, fight) - told_before.get(fight.turn, set())
        if news:
            found.append(fight)
    return found


def _gist(table: Table, fight: Fight) -> set[tuple[str, int]]:
    """Give all that a prompt would say and to whom. One that says nothing new isn't worth a ping."""
    waited = prompts.waiting_for(table, fight)
    gist: set[tuple[str, int]] = {("standing", bool(waited.seats))}
    for seat in waited.holders:
        gist.add(("holds", seat.id))
    for seat in waited.following:
        gist.add(("follows", seat.id))
    for person in waited.people:
        gist.add(("person", person))
    return gist


def is_as_it_was(table: Table, fight: Fight) -> bool:
    """Say whether a command has left a fight's turn, and those whom it waits for, as they were."""
    for earlier in table.before.fights:
        if earlier.turn == fight.turn and earlier.order.round == fight.order.round:
            return _awaited_as_known(table.before, earlier) == _awaited_as_known(table, fight)
    return False


def _awaited_as_known(table: Table, fight: Fight) -> dict[int, Character | None]:
    """Give those whom a fight waits for. A hidden NPC is only a number, since even a change in it is secret."""
    table = table.seen_from(fight.channel)
    known: dict[int, Character | None] = {}
    for seat in prompts.waiting_for(table, fight).seats:
        known[seat.id] = None if seat.character.hidden else table.known(seat)
    return known


def tell_untold(context: Context, reply: Reply) -> Reply:
    """Add the prompt of each fight that is `untold`. Every command's reply passes through here."""
    for fight in untold(context):
        reply = announce(context, fight, reply)
    return reply
