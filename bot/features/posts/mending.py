"""What the message menu does: change or delete a post, say who wrote it, or add a message to the record."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.engine import jobs, permissions, prose, questions
from bot.engine.caller import Message
from bot.engine.components import ComponentAction, Form, ReopenPost, entered
from bot.engine.concerns import Concerns
from bot.engine.context import Context
from bot.engine.errands import Mending, Original, Post
from bot.engine.handlers import handles, reopens
from bot.engine.reply import Reply
from bot.engine.story import STORY, Pointer, Story
from bot.features.common import post_files
from bot.features.posts import writing
from bot.storage import queries
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics.choices import Choice


@dataclass(frozen=True)
class EditPost(ComponentAction):
    name = "editpost"
    entry: int
    text: str = entered("")


async def _post_in(context: Context, message: int) -> tuple[Entry, Story]:
    """Give the post that a message belongs to, or refuse if it belongs to none."""
    if entry := await context.journal.of_message(message):
        story = STORY.read(entry.story)
        if story.speech:
            return entry, story
    raise Refusal("That message isn't a post in this table's record. Posts come from /say and /narrate.")


async def _post_numbered(context: Context, number: int) -> tuple[Entry, Story]:
    if entry := await context.journal.numbered(number):
        story = STORY.read(entry.story)
        if story.speech:
            return entry, story
    raise Refusal("That post is no longer in this table's record.")


def _require_writer(context: Context, entry: Entry, story: Story) -> None:
    """Refuse unless the post is the caller's, and still has words to change."""
    if context.caller.user not in {entry.actor, story.author}:
        instead = f" A GM can take it back with /undo entry:{entry.number}." if context.is_gm else ""
        raise Refusal(f"That post is {entry.actor_name}'s, and only its writer can change it.{instead}")
    if story.retracted or not (story.words or story.unsent):
        raise Refusal("That post has been deleted or taken back.")


def _replace_story(context: Context, entry: Entry, story: Story) -> None:
    context.writes.append((Write.RETELL_ENTRY, (STORY.dump(story), entry.table, entry.number)))


async def who_wrote(context: Context, message: int) -> Reply:
    """Tell the caller in private whose account is behind a post, and whether it has been edited."""
    entry, story = await _post_in(context, message)
    if story.author:
        title = f"{story.speaker} wrote it, and {entry.actor_name} added it to the record"
    else:
        title = f"{entry.actor_name} wrote it"
    lines = [Pointer("Their account is", people=(story.author or entry.actor,))]
    if story.edited:
        lines.append(Pointer("It has been edited since."))
    return Reply(Story(title, tuple(lines)), private=True, entry=entry.number)


async def open_editor(context: Context, message: int) -> Form:
    """Give a form with a post's words in it. Refuse anyone but its writer."""
    entry, _ = await _post_in(context, message)
    return await _editor(context, entry.number)


async def _editable_post(context: Context, number: int) -> tuple[Entry, Story]:
    """Give the post with this number, or refuse with the reason why the caller can't edit it."""
    entry, story = await _post_numbered(context, number)
    _require_writer(context, entry, story)
    if entry.imported:
        raise Refusal("That post was imported, so it has no message to edit.")
    if story.author:
        raise Refusal("That is an ordinary message. Edit it in Discord, and use Add to the record again.")
    return entry, story


async def _editor(context: Context, number: int) -> Form:
    _, story = await _editable_post(context, number)
    writing.require_a_voice(context)
    return _form(context, EditPost(number, story.words or story.unsent))


@handles(ReopenPost, jobs.look)
async def _rewrite(context: Context, press: ReopenPost) -> Form:
    return await _editor(context, press.entry)


@reopens(EditPost)
def _form(context: Context, form: EditPost) -> Form:
    return Form("Edit your post", form, {"text": writing.box(form.text)})


@handles(EditPost, jobs.keep)
async def _edit(context: Context, form: EditPost) -> Reply:
    entry, story = await _editable_post(context, form.entry)
    writing.require_a_voice(context)
    words = writing.checked(form.text)
    _require_no_new_rolls(story, words)
    posted = await queries.posted(context.database, entry.table, entry.number)
    changes_what_was_seen = bool(posted) and words != story.words
    if _hides_a_roll(story, words):
        story = story.as_a_spoiler()
    story = replace(story.with_words(words), edited=story.edited or changes_what_was_seen)
    _replace_story(context, entry, story)
    if not posted and entry.channel == context.caller.channel:  # Discord refused it the first time.
        context.owe(Post.here(context.caller, entry.number))
        context.owe(Mending(entry.channel, entry.number))  # In case it was only slow to go out.
        return Reply(story, is_posted=True, entry=entry.number)
    context.owe(Mending(entry.channel, entry.number))
    lines = []
    if story.rolls and not entry.undone:
        lines.append(Line("", "Nothing is rolled again."))
    return Reply(Story("Your post is edited", tuple(lines)), entry=entry.number)


def _hides_a_roll(story: Story, words: str) -> bool:
    """Say whether these words put a roll behind a spoiler that the post had in the open."""
    before = prose.rolls_in(story.words or story.unsent)
    return any(roll.is_a_spoiler and roll not in before for roll in prose.rolls_in(words))


def _require_no_new_rolls(story: Story, words: str) -> None:
    before = Counter(roll.text for roll in prose.rolls_in(story.words or story.unsent))
    after = Counter(roll.text for roll in prose.rolls_in(words))
    added = list(after - before)
    if added:
        raise Refusal(f"An edit rolls nothing, so [[{added[0][:60]}]] needs a new post. Nothing changed.")


async def delete(context: Context, message: int) -> Reply:
    """Delete the words of the caller's post, and hand them back. An ordinary message stays in Discord."""
    entry, story = await _post_in(context, message)
    _require_writer(context, entry, story)
    post_files.confirm_their_loss(context, entry.number, story)
    _replace_story(context, entry, story.with_words(""))
    if story.author:
        context.writes.append((Write.DROP_POSTED, (message,)))
        return Reply(Story("That message is out of the record", (Line("", "It stays in Discord."),)))
    context.owe(Mending(entry.channel, entry.number))
    lines = []
    if story.rolls and not entry.undone:
        lines.append(Line("", "That takes back no roll."))
    lines.append(Line("", "Here is its text, in case you want it."))
    file = ("post.txt", story.words.encode())
    return Reply(Story("Your post is deleted", tuple(lines)), files=(file,))


async def change_speaker(context: Context, message: int) -> Reply:
    """Post the caller's words again under another name, since Discord can't rename a message.

    Any rolls stay where they were, with whoever made them.
    """
    entry, _ = await _post_in(context, message)
    entry, story = await _editable_post(context, entry.number)
    writing.require_a_voice(context)
    if not story.words:
        raise Refusal("That post has been deleted or taken back.")
    seat = writing.seat_of(context, _other_speaker(context, story))
    if seat:
        seat = context.table.note_place(seat, context.caller.channel)
    again = Story(
        "",
        (Line("", story.words),),
        speech=True,
        edited=True,
        sent_at=story.sent_at or entry.at,
        files=story.files,
        in_reply_to=story.in_reply_to,
    )
    _replace_story(context, entry, story.with_words(""))
    last, *_ = (await queries.posted(context.database, entry.table, entry.number))[::-1]
    context.original = Original(last.message, has_files=bool(story.files), entry=entry.number)
    return Reply(writing.spoken_by(again, seat, walk_on=None), is_posted=True)


def _other_speaker(context: Context, story: Story) -> writing.Speak:
    """Ask whose words a post is to be, among those whom the caller can speak as."""
    seats = [seat for seat in context.table.seats.values() if permissions.controls(context, seat)]
    seats.sort(key=lambda seat: (not permissions.plays(context, seat), seat.owner is not None))
    offers = [
        Choice(str(seat.id), seat.character.name) for seat in seats if (seat.character.name,) != story.about
    ]
    if context.is_gm and not story.is_narration:
        offers.insert(0, Choice(str(writing.NO_SHEET), writing.NARRATOR))
    if not offers:
        raise Refusal("You have nobody else to speak as here.")
    (who,) = questions.ask_among_many(context.caller, "Whose words are they?", offers)
    return writing.Speak(int(who))


async def add_to_record(context: Context, message: Message) -> Reply:
    """Keep an ordinary message's text in the record, as a post. Only a GM may add someone else's."""
    permissions.require_table(context)
    if message.author.id != context.caller.user:
        permissions.require_gm(context, "add someone else's message to the record")
    if message.is_ours:
        raise Refusal("What the bot posts is in the record already, if it is part of the game.")
    if not message.text.strip():
        raise Refusal("That message has no text, and the record keeps only text.")
    story = Story(
        f"{message.author.name} writes",
        (Line("", writing.checked(message.text)),),
        speech=True,
        speaker=message.author.name,
        author=message.author.id,
        sent_at=message.at,
        files=message.files,
        about=(message.author.id,),
        then=Story("Added to the record"),
    )
    if earlier := await context.journal.of_message(message.id):
        _supersede(context, earlier, story.words)
    context.quoted = Concerns(people={message.author.id: message.author.name})
    context.writes.append((Write.PUT_ADDED, (message.id, context.table.id, context.last_entry + 1)))
    return Reply(story, private=True)


def _supersede(context: Context, earlier: Entry, words: str) -> None:
    """Empty a message's earlier entry, so that its newer text takes its place. Refuse if nothing is new."""
    was = STORY.read(earlier.story)
    if not was.author:
        raise Refusal(f"That post is in the record already, as #{earlier.number}.")
    if was.words == words and not earlier.undone:
        raise Refusal(f"That message is in the record already, as #{earlier.number}.")
    _replace_story(context, earlier, was.with_words(""))
