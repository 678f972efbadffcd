"""The /undo command: which entry it means, and what it tells the table."""

from dataclasses import replace

from bot.engine import involve, knowledge, lookup, permissions, secrets, which_fight
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.errands import Mending, Post
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import STORY, Passage, Pointer, Reversal, Story
from bot.engine.table import Table
from bot.features.common import groups, telling
from bot.features.fights import prompts
from bot.features.history import rewinding
from bot.storage.journal import Entry, Relation
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics import parsing
from rules.core.steps import about
from rules.play import belongings

_LONGEST_TITLE = 300
_CHANGES_SEARCHED = 200
_UNDOS_SEARCHED = 20


async def undo(context: Context, which: str | None, redo: bool | None = None) -> Reply:
    permissions.require_gm(context, "undo")
    if redo and which is not None:
        raise Refusal("A redo puts back the last thing undone, so leave out “entry”.")
    if redo:
        return await _redo(context)
    if which is not None:
        entry = await _named(context, which)
        return await _take_back(context, entry, with_words=_has_words(entry))

    post = await _latest_post(context)
    # A character's words go only if their entry is named. Narration is about nobody.
    if post and not STORY.read(post.story).about:
        return await _take_back(context, post, with_words=True)
    entry = await _latest_change(context)
    reply = await _take_back(context, entry, with_words=False)
    if _has_words(entry) and STORY.read(entry.story).words:
        stays = Pointer(
            "The post's words stay. To take them back too, use", command=f"/undo entry:{entry.number}"
        )
    elif post and post.number > entry.number:
        stays = Pointer("The post after it stays. To take that back, use", command=f"/undo entry:{post.number}")
    else:
        return reply
    return replace(reply, story=replace(reply.story, lines=(*reply.story.lines, stays)))


def _has_words(entry: Entry) -> bool:
    """Whether it is a post that a GM can take back."""
    story = STORY.read(entry.story)
    return story.speech and not story.retracted and not entry.imported


async def _take_back(context: Context, entry: Entry, *, with_words: bool) -> Reply:
    reversal = Reversal(entry.number, entry.number, changes=not entry.undone, words=with_words)
    if reversal.changes:
        await rewinding.take_back(context, entry)
        context.writes.append((Write.MARK_UNDONE, (entry.table, entry.number)))
    _mend_post(context, entry, retracted=with_words)
    return _told(context, entry, reversal)


async def _redo(context: Context) -> Reply:
    last_undo = await _latest_undo(context)
    reversal = STORY.read(last_undo.story).reversal
    entry = await context.journal.numbered(reversal.entry) if reversal else None
    if reversal is None or entry is None:
        raise Refusal("The last thing undone can't be put back, since someone has deleted their data.")
    if reversal.changes:
        await rewinding.put_back(context, entry)
        context.writes.append((Write.MARK_STANDING, (entry.table, entry.number)))
    context.writes.append((Write.MARK_UNDONE, (entry.table, last_undo.number)))
    _mend_post(context, entry, retracted=False)
    story = STORY.read(entry.story)
    # A post that was only its rolls went with them.
    if reversal.words or (story.speech and not story.words):
        _post_again(context, entry)
    return _told(context, entry, replace(reversal, entry=last_undo.number, is_a_redo=True))


def _mend_post(context: Context, entry: Entry, *, retracted: bool) -> None:
    story = STORY.read(entry.story)
    if story.speech:
        retold = STORY.dump(replace(story, retracted=retracted))
        context.writes.append((Write.RETELL_ENTRY, (retold, entry.table, entry.number)))
        context.owe(Mending(entry.channel, entry.number))


def _post_again(context: Context, entry: Entry) -> None:
    scenes = context.table.scenes
    if not STORY.read(entry.story).author and not scenes.is_gone(entry.channel):
        channel = scenes.now_at(entry.channel)
        there = replace(context.caller, channel=channel, parent=scenes.parent_of(channel))
        context.owe(Post.here(there, entry.number))


# Telling the table


def _told(context: Context, entry: Entry, reversal: Reversal) -> Reply:
    table = context.table
    context.undo = Undo.NEVER
    context.backstage = bool(entry.backstage)
    context.quote(entry)
    verb = "Put back" if reversal.is_a_redo else "Taken back"
    by = f"by {entry.actor_name}. The log keeps both it and this."
    lines: list[Passage] = [Line(reversal.label, by, about=(entry.actor,))]
    if entry.backstage:
        table.look_from(context.caller.channel, is_private=False)
    elif entry.private and not knowledge.can_see(context, entry.channel):
        involve.scene(context, table.scenes.now_at(entry.channel))
        if not (knowledge.may_read(context, entry) or table.scenes.by_channel[context.entered or 0].with_gm):
            return Reply(Story(f"{verb}: something done in a private thread", tuple(lines), reversal=reversal))
    else:
        context.retold_in = entry.channel

    taken = secrets.show(STORY.read(entry.story), secrets.ONLOOKER)
    changed = table.changes()
    restored = [seat for seat in table.seats.values() if seat.key in changed]
    lines += _what_differs(context, restored)
    if taken.of_absence:
        lines.append(
            Line("", f"Only what it did to turns and calls is {verb.lower()}. Who is away hasn't changed.")
        )
    if reversal.words and not reversal.is_a_redo:
        lines.append(Pointer("The post is deleted. If that was a slip, use", command="/undo redo:True"))
    story = Story(
        f"{verb}: {_what(taken, reversal)}"[:_LONGEST_TITLE],
        tuple(lines),
        states=tuple(groups.states(table.game, [seat for seat in restored if _shows(seat, taken)])),
        about=taken.about + (taken.then.about if taken.then else ()),
        reversal=reversal,
    )
    fight = which_fight.meant(context)
    # Its newest buttons may be for a turn that is no more.
    if fight and (which_fight.here(context) or fight.key in table.changes()) and not context.is_backstage:
        return prompts.announce(context, fight, Reply(story), ping=fight in prompts.untold(context))
    return Reply(story)


def _what(taken: Story, reversal: Reversal) -> str:
    if not taken.speech:
        return taken.headline
    if reversal.words:
        return taken.title
    return f"what {taken.speaker} rolled in a post"


def _what_differs(context: Context, restored: list[AnySeat]) -> list[Line]:
    table, was = context.table, context.table.before.seats
    lines = []
    for group in groups.gathered(restored):
        if not groups.is_folded(group):
            for seat in group:
                lines += _restored(table, was.get(seat.id), seat)
    went_offstage = any(
        seat.key in table.changes() for seat in table.apart.values() if seat.id not in table.seats
    )
    where = "gone from the scene" if went_offstage else "no longer at the table"
    # One who moves between scenes does so under a new number.
    gone = [
        seat for seat in was.values() if seat.id not in table.seats and not table.named(seat.character.name)
    ]
    for group in groups.gathered(gone):
        verb = "is" if len(group) == 1 else "are"
        lines.append(Line(groups.listing(group), f"{verb} {where}", about=telling.names_of(group)))
    return lines


def _shows(seat: AnySeat, taken: Story) -> bool:
    """That a hidden NPC changed at all is a secret, unless the story said so."""
    return not seat.character.hidden or any(seat.character.name in line.about for line in taken.states)


def _restored(table: Table, was: AnySeat | None, seat: AnySeat) -> list[Line]:
    """The shots, actions, items and the like that someone has back."""
    if was is None:
        return []
    game, before, after = table.game, table.known(was), table.known(seat)
    back = [
        f"{note.label} {note.text}" for note in game.turns.notes(after) if note not in game.turns.notes(before)
    ]
    back += belongings.differences(before, after)
    return [about(after, after.name, " · ".join(back))] if back else []


# Which entry is meant


async def _latest_post(context: Context) -> Entry | None:
    """The last thing done or put back, if that is the caller's own post here."""
    entry = next(iter(await knowledge.latest_entries(context, 1)), None)
    reversal = STORY.read(entry.story).reversal if entry else None
    if reversal and reversal.is_a_redo and reversal.words:
        entry = await context.journal.numbered(reversal.of)
    if entry is None or (entry.actor, entry.channel) != (context.caller.user, context.caller.channel):
        return None
    return entry if _has_words(entry) and STORY.read(entry.story).words else None


def _is_within_reach(context: Context, entry: Entry) -> bool:
    """A plain undo keeps to its scene. The table's channel has those linked to it, and its only fight."""
    table = context.table
    place = table.scenes.now_at(entry.channel)
    if place == context.caller.channel:
        return True
    if (
        entry.private
        and entry.is_by(context.caller.user)
        and STORY.read(entry.story).given_in == context.caller.channel
    ):
        return True
    fight = which_fight.meant(context)
    if not context.is_at_the_table:  # Its fight may have been played from the table's channel.
        return (
            fight is not None and knowledge.can_see(context, place) and fight.key in rewinding.changes_of(entry)
        )
    if fight and fight.channel == place:
        return knowledge.can_see(context, place) or not which_fight.here(context)
    has_a_fight = any(other.channel == place for other in table.fights)
    is_a_channel = place == table.home or table.scenes.parent_of(place) is None
    return is_a_channel and knowledge.can_see(context, place) and not has_a_fight


async def _latest_change(context: Context) -> Entry:
    """An entry that has been put back is as recent as its redo."""
    latest = await _latest_made(context)
    for redo in await context.journal.related(Relation.REDOES, "", _UNDOS_SEARCHED, after=latest.number):
        reversal = STORY.read(redo.story).reversal
        entry = await context.journal.numbered(reversal.of) if reversal and reversal.changes else None
        if entry and entry.before and not entry.undone and _is_within_reach(context, redo):
            return entry
    return latest


async def _latest_made(context: Context) -> Entry:
    latest: list[Entry] = []
    for count in (1, _CHANGES_SEARCHED):  # It is nearly always the very last.
        latest = await context.journal.undoable(count)
        for entry in latest:
            if _is_within_reach(context, entry):
                return entry
    if not latest:
        raise Refusal("There is nothing to take back.")
    where, number = lookup.place_name(context, latest[0].channel), latest[0].number
    raise Refusal(
        f"There is nothing to take back here. For the last change, in {where}, use /undo entry:{number}."
    )


async def _latest_undo(context: Context) -> Entry:
    """The latest undo that hasn't been redone. Redoing again reaches back only through a run of undos."""

    def here(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if _is_within_reach(context, entry)]

    undos = here(await context.journal.related(Relation.UNDOES, "", _UNDOS_SEARCHED))
    if not undos:
        raise Refusal("There is nothing to put back here.")
    since = undos[0].number
    has_redone = here(await context.journal.related(Relation.REDOES, "", _UNDOS_SEARCHED, after=since))
    if has_redone and here(await context.journal.undoable(_CHANGES_SEARCHED, after=since)):
        raise Refusal("There is nothing more to put back.")
    return undos[0]


async def _named(context: Context, which: str) -> Entry:
    entry = await numbered(context, which)
    if _has_words(entry):
        return entry
    if entry.undone:
        raise Refusal(f"Entry #{entry.number} has been taken back already.")
    if entry.imported:
        raise Refusal(f"Entry #{entry.number} can't be undone, since it was imported.")
    if STORY.read(entry.story).reversal:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. To put back the last thing undone, use /undo redo:True."
        )
    if entry.before is None:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. It is a roll that changed nothing, "
            "a change of GM, an absence, or tied to data that someone has deleted."
        )
    return entry


def no_such_entry(text: str) -> Refusal:
    """It is the same for one that is kept from the caller, so that it tells them nothing."""
    return Refusal(
        f"There is no entry “{text[:20]}” that you can read here. An entry's number is at the foot of its "
        "message, and one from a private thread is read there."
    )


async def numbered(context: Context, text: str) -> Entry:
    number = parsing.integer(text.strip().removeprefix("#").partition(" ")[0])
    entry = None if number is None else await context.journal.numbered(number)
    if entry is None:
        raise no_such_entry(text)
    return entry
