"""Scenes that have no place in Discord, after an import or a deletion, and giving them one."""

from dataclasses import replace

from bot.engine import lookup, permissions
from bot.engine.call_records import Call
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import Scene
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.fights import announcing, prompts
from bot.features.rolls import calls
from bot.features.rolls.notices import notice
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice

_MOST_LISTED = 15


def unplaced(context: Context) -> dict[str, int]:
    """Give the channel of each scene that the caller could place, by a name that no other has."""
    if not context.is_gm:
        return {}
    # A command in a scene's old thread has placed it already, and may be about to name it.
    by_channel = context.table.before.scenes.unplaced_names(context.caller.user)
    return {name: channel for channel, name in by_channel.items()}


def list_waiting(context: Context) -> list[Reply]:
    """Tell a GM in private which scenes wait for a place, those with a fight or a call first, if any do."""
    busy, quiet = [], []
    for name, channel in unplaced(context).items():
        label = f"{name} (private)" if context.table.scenes.is_private(channel) else name
        if going_on := what_goes_on(context, channel):
            busy.append(Line(label, f"has {going_on}"))
        else:
            quiet.append(Line(label, "has no fight or call"))
    lines = busy + quiet
    if not lines:
        return []
    shown: list[Passage] = [*lines[:_MOST_LISTED]]
    if len(lines) > _MOST_LISTED:
        shown.append(Line("", f"… and {len(lines) - _MOST_LISTED} more"))
    advice = "Play on in a scene's old thread. Or go to a new one, private if the scene was, and use"
    shown.append(Pointer(advice, command="/table link scene:…"))
    return [Reply(Story("Scenes that wait for a place", tuple(shown)), private=True)]


def what_goes_on(context: Context, channel: int) -> str:
    """Name a scene's open call, and its fight with who is in it. With neither, the text is empty."""
    table = context.table
    scene = table.scenes.by_channel.get(channel, Scene())
    found = []
    for fight in table.fights:
        if _belongs_to(fight, channel, scene):
            found.append(f"a fight ({lookup.who_fights(context, fight)})")
    for call in table.calls.values():
        if _belongs_to(call, channel, scene) and calls.is_open(table, call):
            found.append(f"a challenge ({call.subject})" if call.challenge else "a call for rolls")
    return names.listing(dict.fromkeys(found))


def place(context: Context, text: str) -> Reply:
    """Let the waiting scene that the text names go on here. Only a GM may."""
    permissions.require_table(context)
    permissions.require_gm(context, "place a scene")
    channels = unplaced(context)
    if not channels:
        raise Refusal(
            "No scene is waiting for a place. One does after an import, or once its thread is deleted. "
            "If the campaign is at another table, first join this place to it with /table link channel:…"
        )
    name = names.find(text, channels, "scene that is waiting for a place")
    old = channels[name]
    scene = context.table.scenes.by_channel[old]
    lines: list[Passage] = [Pointer("Its record can be read here, with", command="/recap")]
    if scene.private:
        people = tuple(dict.fromkeys([*scene.members, *scene.invited]))
        lines.append(Pointer("", label="Add those who played it to this thread", people=people))
    story = Story(f"The scene {name} goes on here", tuple(lines))
    return move_here(context, old, story)


def move_here(context: Context, old: int, story: Story) -> Reply:
    """Give the scene of the `old` channel this place, with its fight and its calls, and reply with the story.

    It can't be undone. It refuses a place that is more private or less, and a second fight in one place.
    """
    table, caller = context.table, context.caller
    scene = table.scenes.by_channel[old]
    fights = [fight for fight in table.fights if _belongs_to(fight, old, scene)]
    _require_a_fit_place(context, scene, fights)
    _confirm_joining_audiences(context, old, scene)

    context.undo = Undo.NEVER
    here = table.scenes.by_channel[caller.channel].with_people_of(scene)
    first_entry = min(here.first_entry, scene.first_entry)
    table.put_scene(caller.channel, here.but(first_entry=first_entry))
    if old != caller.channel:
        table.put_scene(old, scene.but(moved_to=caller.channel, lodgers=()))
    for person, absence in table.absences.items():
        if absence.channel == old:
            table.put_absence(person, absence.but(channel=caller.channel))
    for call in table.calls.values():
        if _belongs_to(call, old, scene):
            table.put_call(call.but(channel=caller.channel, parent=caller.parent))
    reply = Reply(story)
    for fight in fights:
        moved = table.put_fight(fight.but(channel=caller.channel, parent=caller.parent))
        reply = announcing.announce(context, moved, reply, ping=not scene.private)  # A ping would invite them.
    return reply


def bring_lodgers_home(context: Context) -> None:
    """Move a scene's fights and calls back from the table's channel, now that its old place is played in."""
    table, caller = context.table, context.caller
    scene = table.scenes.by_channel.get(caller.channel)
    if scene is None or not scene.lodgers:
        return
    for fight in table.fights:
        if fight.key in scene.lodgers:
            table.put_fight(fight.but(channel=caller.channel, parent=caller.parent))
    for call in table.calls.values():
        if call.key in scene.lodgers:
            table.put_call(call.but(channel=caller.channel, parent=caller.parent))
    table.put_scene(caller.channel, scene.but(lodgers=()))


def _belongs_to(going_on: Fight | Call, channel: int, scene: Scene) -> bool:
    """Say whether a fight or a call is in a scene's channel, or lodges in the table's until that is placed."""
    return going_on.channel == channel or going_on.key in scene.lodgers


def _require_a_fit_place(context: Context, scene: Scene, its_fights: list[Fight]) -> None:
    caller = context.caller
    if scene.private and not caller.in_private_thread:
        raise Refusal("That scene was private, so it needs a private thread.")
    if caller.in_private_thread and not scene.private:
        raise Refusal("That scene was public, so it needs a place that everyone can read.")
    if not its_fights:
        return
    for fight in context.table.fights:
        if fight.channel == caller.channel and fight not in its_fights:
            raise Refusal("That scene has a fight, and another is going on here. Use another thread.")


def _confirm_joining_audiences(context: Context, old: int, scene: Scene) -> None:
    """Ask before two private records become one, if different people played them. That can't be undone."""
    table, channel = context.table, context.caller.channel
    here = table.before.scenes.by_channel.get(channel)
    if here is None or old == channel or not scene.private:
        return
    if {*here.members, *here.invited, *table.gms} != {*scene.members, *scene.invited, *table.gms}:
        question = (
            "This thread has been played in, and not by the same people as that scene. "
            "Those of each will be able to read all that the other's record holds."
        )
        context.ask_by_buttons(question, [Choice("yes", "Join them")])


def post_calls_again(context: Context, reply: Reply) -> Reply:
    """Give a new message to each open call whose scene has just got this place, or got it back."""
    table, here = context.table, context.caller.channel
    notices = []
    for call in table.calls.values():
        earlier = table.before.calls.get(call.id)
        if earlier is None or call.channel != here:
            continue
        has_come = earlier.channel != here or table.before.scenes.is_gone(here)
        was_open = calls.is_open(table.before, earlier)  # This very command may have ended it.
        if has_come and (was_open or calls.is_open(table, call)):
            notices.append((here, notice(table, call)))
    if not notices or reply.story.brings_history:  # An import posts its own.
        return reply
    return replace(reply, elsewhere=(*reply.elsewhere, *notices))


def note_deleted(table: Table, channel: int) -> None:
    """Note that a channel's scene has no place at this table now. A channel takes its threads with it."""
    scenes = dict(table.scenes.by_channel)
    if channel == table.id:
        scenes.setdefault(channel, Scene())
    for place, scene in scenes.items():
        if channel in {place, scene.parent}:
            table.put_scene(place, scene.but(gone=True))


def note_left(context: Context, channel: int) -> None:
    """Note that a channel and its threads have left the table. What is public lodges in the table's own."""
    table = context.table
    note_deleted(table, channel)
    home = table.home

    def has_to_move(going_on: Fight | Call) -> bool:
        return channel in {going_on.channel, going_on.parent} and not table.scenes.is_private(going_on.channel)

    for fight in filter(has_to_move, table.fights):
        table.lodge(fight.channel, fight.key)
        moved = table.put_fight(fight.but(channel=home, parent=table.scenes.parent_of(home)))
        context.notify([(home, prompts.prompt(table, moved))])
    for call in filter(has_to_move, list(table.calls.values())):
        table.lodge(call.channel, call.key)
        table.put_call(call.but(channel=home, parent=table.scenes.parent_of(home)))
        if calls.is_open(table, call):
            context.notify([(home, notice(table, table.calls[call.id]))])
