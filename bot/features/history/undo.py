"""The /undo command: taking an entry back or putting it back, and telling the table."""

from dataclasses import replace

from bot.engine import entries, involve, knowledge, permissions, secrets, sheet_secrets, which_fight
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.errands import Mending, Post
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import GONE, STORY, Passage, Pointer, Reversal, Story
from bot.engine.table import Table
from bot.features.common import groups, post_files, telling
from bot.features.fights import announcing
from bot.features.history import rewinding, which_entry
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core.model import Character
from rules.core.steps import about
from rules.play import belongings

_LONGEST_TITLE = 300


async def undo(context: Context, which: str | None, redo: bool | None = None) -> Reply:
    """Take back the entry numbered `which`, or else the last thing done here. Only a GM may.

    With `redo`, put back the last thing undone.
    """
    permissions.require_gm(context, "undo")
    if redo and which is not None:
        raise Refusal("A redo puts back the last thing undone, so leave out “entry”.")
    if redo:
        return await _redo(context)
    if which is None:
        return await _take_back_the_latest(context)
    entry = await which_entry.named_for_undo(context, which)
    return await _take_back(context, entry, with_words=which_entry.is_retractable(entry))


async def _take_back_the_latest(context: Context) -> Reply:
    post = await which_entry.latest_post(context)
    # A character's words go only if their entry is named. Narration is about nobody.
    if post and not STORY.read(post.story).about:
        return await _take_back(context, post, with_words=True)
    entry = await which_entry.latest_change(context)
    # The caller gave no number, so a refusal has to say which entry it is about.
    meant = rewinding.what_they_were(context, [entry])
    try:
        reply = await _take_back(context, entry, with_words=False)
    except Refusal as refusal:
        raise Refusal(f"{refusal}{meant} For another, give its number as “entry”.", refusal.remedy) from None
    if advice := _words_that_stay(entry, post):
        story = replace(reply.story, lines=(*reply.story.lines, advice))
        return replace(reply, story=story)
    return reply


def _words_that_stay(undone: Entry, latest_post: Entry | None) -> Pointer | None:
    """Say how to take back the words that a plain undo has left, if it has left any."""
    if which_entry.has_words_to_retract(undone):
        command = f"/undo entry:{undone.number}"
        return Pointer("The post's words stay. To take them back too, use", command=command)
    if latest_post and latest_post.number > undone.number:
        command = f"/undo entry:{latest_post.number}"
        return Pointer("The post after it stays. To take that back, use", command=command)
    return None


async def _take_back(context: Context, entry: Entry, *, with_words: bool) -> Reply:
    if with_words and knowledge.may_read(context, entry):
        post_files.confirm_their_loss(context, entry.number, STORY.read(entry.story))
    reversal = Reversal(entry=entry.number, of=entry.number, changes=not entry.undone, words=with_words)
    if reversal.changes:
        await rewinding.take_back(context, entry)
        context.writes.append((Write.MARK_UNDONE, (entry.table, entry.number)))
    _mend_post(context, entry, retracted=with_words)
    return _tell(context, entry, reversal)


async def _redo(context: Context) -> Reply:
    last_undo = await which_entry.latest_undo(context)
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
    redone = replace(reversal, entry=last_undo.number, is_a_redo=True)
    return _tell(context, entry, redone)


def _mend_post(context: Context, entry: Entry, *, retracted: bool) -> None:
    """Note in a post's entry whether its words are taken back, and have its messages mended to match."""
    story = STORY.read(entry.story)
    if story.speech:
        retold = STORY.dump(replace(story, retracted=retracted))
        context.writes.append((Write.RETELL_ENTRY, (retold, entry.table, entry.number)))
        context.owe(Mending(entry.channel, entry.number))


def _post_again(context: Context, entry: Entry) -> None:
    """Send a post anew, unless it was an ordinary message or its place is gone."""
    scenes = context.table.scenes
    if not STORY.read(entry.story).author and not scenes.is_gone(entry.channel):
        channel = scenes.now_at(entry.channel)
        there = replace(context.caller, channel=channel, parent=scenes.parent_of(channel))
        context.owe(Post.here(there, entry.number))


# Telling the table


def _tell(context: Context, entry: Entry, reversal: Reversal) -> Reply:
    """Give the reply to an undo or a redo, and keep it to those who could know of the entry."""
    context.undo = Undo.NEVER
    context.stays_backstage = bool(entry.backstage)
    context.quote(entry)
    if entry.backstage:
        context.table.look_from(context.caller.channel, is_private=False)
    elif entry.private and not knowledge.can_see(context, entry.channel):
        scenes = context.table.scenes
        involve.scene(context, scenes.now_at(entry.channel))
        if not _may_hear_what_it_was(context, entry):
            title = f"{_verb(reversal)}: something done in a private thread"
            return Reply(Story(title, (_byline(entry, reversal),), reversal=reversal))
    else:
        context.retold_in = entry.channel
    story = _story(context, entry, reversal)
    return _with_fresh_prompt(context, Reply(story))


def _may_hear_what_it_was(context: Context, entry: Entry) -> bool:
    """Say whether the caller may know of an entry in the private thread that the command has reached into."""
    if knowledge.may_read(context, entry):
        return True
    thread = context.table.scenes.by_channel[context.entered or 0]
    return thread.with_gm


def _verb(reversal: Reversal) -> str:
    return "Put back" if reversal.is_a_redo else "Taken back"


def _byline(entry: Entry, reversal: Reversal) -> Line:
    text = f"by {entry.actor_name}. The log keeps both it and this."
    return Line(reversal.label, text, about=(entry.actor,))


def _story(context: Context, entry: Entry, reversal: Reversal) -> Story:
    """Tell what was taken back or put back as an onlooker knew it, and how that leaves everyone."""
    table, verb = context.table, _verb(reversal)
    original = secrets.show(STORY.read(entry.story), secrets.ONLOOKER)
    changed = table.changes()
    restored = [seat for seat in table.seats.values() if seat.key in changed and _shows_a_change(table, seat)]

    lines: list[Passage] = [_byline(entry, reversal)]
    if reversal.changes and not reversal.words and _went_with_deleted_data(entry, original):
        lines.append(Line("Nothing changes", "What it did is tied to data that someone has deleted."))
    lines += _what_each_has_back(table, restored)
    lines += _counters_put_back(table)
    lines += _who_is_gone(table)
    if original.of_absence:
        text = f"Only what it did to turns and calls is {verb.lower()}. Who is away hasn't changed."
        lines.append(Line("", text))
    if reversal.words and not reversal.is_a_redo:
        fate = "The message stays in Discord" if original.author else "The post is deleted"
        lines.append(Pointer(f"{fate}. If that was a slip, use", command="/undo redo:True"))
    if original.brings_history and not reversal.is_a_redo:
        lines.append(Pointer("Its history stays in the record. To drop it, use", command="/table delete"))

    title = f"{verb}: {_what_it_was(original, reversal)}"
    shown = [seat for seat in restored if _may_show_state(seat, original)]
    states = tuple(groups.states(table.game, shown))
    named = original.about
    if original.then:
        named += original.then.about
    return Story(title[:_LONGEST_TITLE], tuple(lines), states=states, about=named, reversal=reversal)


def _went_with_deleted_data(entry: Entry, story: Story) -> bool:
    """Say whether an erasure has left an entry nothing to change. A miss may never have had anything."""
    changes = rewinding.changes_of(entry).values()
    if changes:
        return all(change.before == change.after for change in changes)
    return GONE in story.named()


def _shows_a_change(table: Table, seat: AnySeat) -> bool:
    """Naming someone whose only change is to a secret would tell that they have one."""
    was = table.before.seats.get(seat.id)
    if was is None or not (was.secrets or seat.secrets) or was.owner != seat.owner:
        return True
    return table.known(was).model_dump() != table.known(seat).model_dump()


def _with_fresh_prompt(context: Context, reply: Reply) -> Reply:
    """Say again whose turn it is, if the turn or its holder is no longer as the table was last told."""
    fight = which_fight.meant(context)
    if fight is None:
        return reply
    bears_on_the_fight = which_fight.here(context) or fight.key in context.table.changes()
    if not bears_on_the_fight or context.is_backstage:
        return reply
    # Where the fight is played, any public reply gets a fresh row of its buttons.
    if which_fight.here(context) == fight and announcing.is_as_it_was(context.table, fight):
        return reply
    return announcing.announce(context, fight, reply, ping=fight in announcing.untold(context))


def _what_it_was(original: Story, reversal: Reversal) -> str:
    if not original.speech:
        return original.headline
    if reversal.words:
        return original.title
    return f"what {original.speaker} rolled in a post"


def _what_each_has_back(table: Table, restored: list[AnySeat]) -> list[Line]:
    """Give a line for each who has something back, but for those of a group that is told of as one."""
    if entries.recasts(table.before.setup, table.setup):  # Sheets under other rules can't be compared.
        return []
    earlier_seats = table.before.seats
    lines = []
    for group in groups.gathered(restored):
        if groups.is_folded(group):
            continue
        for seat in group:
            if was := earlier_seats.get(seat.id):
                lines += _what_one_has_back(table, was, seat)
    return lines


def _what_one_has_back(table: Table, was: AnySeat, seat: AnySeat) -> list[Line]:
    """Tell of the shots, actions, items and the like that someone has back, in one line or none."""
    before, after = _as_seen_either_way(table, was, seat), _as_seen_either_way(table, seat, was)
    turns = table.game.turns
    regained = []
    for note in turns.notes(after):
        if note not in turns.notes(before):
            regained.append(f"{note.label} {note.text}")
    regained += belongings.differences(before, after)
    if not regained:
        return []
    return [about(after, after.name, " · ".join(regained))]


def _as_seen_either_way(table: Table, seat: AnySeat, other_way: AnySeat) -> Character:
    """A thing that goes back to being a secret, or comes out again, is neither lost nor gained by that."""
    kept = dict(seat.secrets)
    for name in belongings.all_counts(table.known(other_way)):
        if sheet_secrets.scene_of(other_way, name) is None:
            kept.pop(sheet_secrets.THING + name, None)
            kept.pop(sheet_secrets.COUNTER + name, None)
    return table.known(seat.but(secrets=kept))


def _counters_put_back(table: Table) -> list[Passage]:
    """Show those of the table's counters that are now otherwise, such as a purse that has its money back."""
    earlier = telling.counters(table.before)
    changed: list[Passage] = [line for line in telling.counters(table) if line not in earlier]
    return [Line("", "The table now has:"), *changed] if changed else []


def _who_is_gone(table: Table) -> list[Line]:
    gone = []
    for seat in table.before.seats.values():
        # One who moves between scenes does so under a new number.
        if seat.id not in table.seats and not table.named(seat.character.name):
            gone.append(seat)
    where = "gone from the scene" if _anyone_went_out_of_view(table) else "no longer at the table"
    lines = []
    for group in groups.gathered(gone):
        verb = "is" if len(group) == 1 else "are"
        lines.append(Line(groups.listing(group), f"{verb} {where}", about=telling.names_of(group)))
    return lines


def _anyone_went_out_of_view(table: Table) -> bool:
    changed = table.changes()
    for seat in table.apart.values():
        if seat.key in changed and seat.id not in table.seats:
            return True
    return False


def _may_show_state(seat: AnySeat, original: Story) -> bool:
    """That a hidden NPC changed at all is a secret, unless the story said so."""
    if not seat.character.hidden:
        return True
    return any(seat.character.name in line.about for line in original.states)
