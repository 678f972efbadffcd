"""Scenes that have no place in Discord, after an import or a deletion, and giving them one."""

from bot.engine import permissions
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import Scene
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.fights import prompts
from bot.features.rolls import calls
from rules import Refusal
from rules.basics import names


def waiting(context: Context) -> dict[str, int]:
    """The channel of each scene that the caller could place, by a name that no other has."""
    if not context.is_gm:
        return {}
    found: dict[str, int] = {}
    for channel, scene in context.table.scenes.unplaced().items():
        if scene.admits(context.caller.user, is_gm=True):
            name = scene.name[:80] or "Unnamed"
            if not scene.name or names.exact(name, found):
                name = f"{name} from #{scene.first_entry}"
            found[name] = channel
    return found


def place(context: Context, text: str) -> Reply:
    permissions.require_table(context)
    permissions.require_gm(context, "place a scene")
    known = waiting(context)
    if not known:
        raise Refusal(
            "No scene is waiting for a place. One does after an import, or once its thread is deleted."
        )
    name = names.find(text, known, "scene that is waiting for a place")
    scene = context.table.scenes.by_channel[known[name]]
    lines: list[Passage] = [Pointer("Its record can be read here, with", command="/recap")]
    if scene.private:
        lines.append(Pointer("", "Add those who played it to this thread", people=scene.members))
    return move_here(context, known[name], Story(f"The scene {name} goes on here", tuple(lines)))


def move_here(context: Context, old: int, story: Story) -> Reply:
    """Give a scene this place, with its fight and its calls."""
    table, caller = context.table, context.caller
    scene = table.scenes.by_channel[old]
    if scene.private and not caller.in_private_thread:
        raise Refusal("That scene was private, so it needs a private thread.")
    if caller.in_private_thread and not scene.private:
        raise Refusal("That scene was public, so it needs a place that everyone can read.")
    fights = [fight for fight in table.fights if fight.channel == old or fight.key in scene.lodgers]
    if fights and any(fight.channel == caller.channel and fight not in fights for fight in table.fights):
        raise Refusal("That scene has a fight, and another is going on here. Use another thread.")

    context.undo = Undo.NEVER
    here = table.scenes.by_channel[caller.channel].with_members(scene.members)
    table.put_scene(caller.channel, here.but(first_entry=min(here.first_entry, scene.first_entry)))
    table.put_scene(old, scene.but(moved_to=caller.channel, lodgers=()))
    for person, absence in table.absences.items():
        if absence.channel == old:
            table.put_absence(person, absence.but(channel=caller.channel))
    notices = []
    for call in table.calls.values():
        if call.channel == old or call.key in scene.lodgers:
            table.put_call(call.but(channel=caller.channel, parent=caller.parent))
            if table.to_answer(call):
                notices.append((caller.channel, calls.notice(table, call)))
    reply = Reply(story, elsewhere=tuple(notices))
    for fight in fights:
        moved = table.put_fight(fight.but(channel=caller.channel, parent=caller.parent))
        reply = prompts.announce(context, moved, reply, ping=not scene.private)  # A ping would invite them.
    return reply


def note_deleted(table: Table, channel: int) -> None:
    """A channel takes its threads with it."""
    scenes = dict(table.scenes.by_channel)
    if channel == table.id:
        scenes.setdefault(channel, Scene())
    for place, scene in scenes.items():
        if channel in {place, scene.parent}:
            table.put_scene(place, scene.but(gone=True))
