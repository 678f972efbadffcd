"""What the caller may know, in the place where they are."""

from functools import partial

from bot.engine import secrets, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.secrets import Viewer
from bot.engine.story import STORY, Story
from bot.storage.journal import Entry
from rules.basics.audience import Audience
from rules.core.model import Character


def known(context: Context, seat: AnySeat, *, in_private: bool = False) -> Character:
    """Give a character as a reply may show them. In private, the caller's scenes' secrets show too."""
    if in_private and seat.secrets:
        return sheet_secrets.without(seat, partial(has_been_in, context))
    return context.table.known(seat)


def has_been_in(context: Context, scene: int) -> bool:
    """Say whether the caller is of a private scene's audience."""
    scenes = context.table.scenes
    there = scenes.by_channel.get(scenes.now_at(scene))
    if there is not None and there.admits(context.caller.user, is_gm=context.is_gm):
        return True
    return context.table.is_in_view(scene)


def may_know(context: Context, character: Character) -> bool:
    """Say whether the caller may know a character's figures. Only a GM may know a hidden NPC's."""
    return context.viewer.is_in(character.audience)


def can_see(context: Context, channel: int) -> bool:
    """Say whether what goes on in a channel may be spoken of where the caller is."""
    here = context.caller.channel
    if channel == here:
        return True
    scenes = context.table.scenes
    return scenes.now_at(channel) == here or not scenes.is_private(channel)


def shares_readers_with(context: Context, channel: int) -> bool:
    """Say whether that holds both ways: what goes on here may be spoken of there too."""
    if channel == context.caller.channel:
        return True
    return can_see(context, channel) and not context.caller.in_private_thread


def may_read(context: Context, entry: Entry) -> bool:
    """Say whether the caller may read an entry here. A private thread's is read there, or by its actor."""
    return not entry.private or entry.is_by(context.caller.user) or entry.channel in context.private_places


async def latest_entries(context: Context, count: int) -> list[Entry]:
    """Give the latest entries that the caller may read, the oldest first."""
    return await context.journal.latest(count, context.caller.user, context.private_places)


def viewer_of(context: Context, entry: Entry) -> Viewer:
    """Give the caller as a reader of an entry, which may be their own."""
    return Viewer(context.is_gm, is_actor=entry.actor == context.caller.user)


def story_of(context: Context, entry: Entry) -> Story:
    """Read as much of an entry's story as the caller may know."""
    return shown(context, entry, STORY.read(entry.story))


def shown(context: Context, entry: Entry, story: Story) -> Story:
    """Give as much of an entry's story, which has been read already, as the caller may know."""
    if not (story.retracted or story.unsent) and (context.is_gm or not secrets.has_secrets(story)):
        return story
    viewer = viewer_of(context, entry)
    if story.retracted and not viewer.is_in(Audience.ACTOR):
        story = story.with_words("")  # It may have been taken back for what it gave away.
    if story.unsent and not viewer.is_actor:
        story = story.with_words("")
    return secrets.show(story, viewer)
