"""What the message menu does: edit or delete a post, say who wrote it, or add a message to the record."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.engine import jobs, permissions, prose
from bot.engine.caller import Message
from bot.engine.components import ComponentAction, Form, ReopenPost, entered
from bot.engine.concerns import Concerns
from bot.engine.context import Context
from bot.engine.errands import Mending, Post
from bot.engine.handlers import handles, reopens
from bot.engine.reply import Reply
from bot.engine.story import STORY, Pointer, Story
from bot.features.posts import writing
from bot.storage import queries
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal


@dataclass(frozen=True)
class EditPost(ComponentAction):
    name = "editpost"
    entry: int
    text: str = entered("")


async def _post_in(context: Context, message: int) -> tuple[Entry, Story]:
    entry = await context.journal.of_message(message)
    if entry is None or not STORY.read(entry.story).speech:
        raise Refusal("That message isn't a post in this table's record. Posts come from /say and /narrate.")
    return entry, STORY.read(entry.story)


def _require_writer(context: Context, entry: Entry, story: Story) -> None:
    if context.caller.user not in {entry.actor, story.author}:
        instead = f" A GM can take it back with /undo entry:{entry.number}." if context.is_gm else ""
        raise Refusal(f"That post is {entry.actor_name}'s, and only its writer can change it.{instead}")
    if story.retracted or not (story.words or story.unsent):
        raise Refusal("That post has been deleted or taken back.")


def _keep(context: Context, entry: Entry, story: Story) -> None:
    context.writes.append((Write.RETELL_ENTRY, (STORY.dump(story), entry.table, entry.number)))


async def who_wrote(context: Context, message: int) -> Reply:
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
    entry, _ = await _post_in(context, message)
    return await _editor(context, entry.number)


async def _own(context: Context, number: int) -> tuple[Entry, Story]:
    entry = await context.journal.numbered(number)
    story = STORY.read(entry.story) if entry else None
    if entry is None or story is None or not story.speech:
        raise Refusal("That post is no longer in this table's record.")
    _require_writer(context, entry, story)
    if entry.imported:
        raise Refusal("That post was imported, so it has no message to edit.")
    if story.author:
        raise Refusal("That is an ordinary message. Edit it in Discord, and use Add to the record again.")
    return entry, story


async def _editor(context: Context, number: int) -> Form:
    _, story = await _own(context, number)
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
    entry, story = await _own(context, form.entry)
    writing.require_a_voice(context)
    words = writing.checked(form.text)
    if new := Counter(prose.rolls_in(words)) - Counter(prose.rolls_in(story.words or story.unsent)):
        raise Refusal(
            f"An edit rolls nothing, so [[{next(iter(new))[:60]}]] needs a new post. Nothing changed."
        )
    posted = await queries.posted(context.database, entry.table, entry.number)
    story = replace(story.with_words(words), edited=story.edited or (bool(posted) and words != story.words))
    _keep(context, entry, story)
    if not posted and entry.channel == context.caller.channel:  # Discord refused it the first time.
        context.owe(Post.here(context.caller, entry.number))
        context.owe(Mending(entry.channel, entry.number))  # In case it was only slow to go out.
        return Reply(story, is_posted=True, entry=entry.number)
    context.owe(Mending(entry.channel, entry.number))
    lines = (Line("", "Its rolls stand."),) if story.rolls and not entry.undone else ()
    return Reply(Story("Your post is edited", lines), entry=entry.number)


async def delete(context: Context, message: int) -> Reply:
    entry, story = await _post_in(context, message)
    _require_writer(context, entry, story)
    _keep(context, entry, story.with_words(""))
    if story.author:
        context.writes.append((Write.DROP_POSTED, (message,)))
        return Reply(Story("That message is out of the record", (Line("", "It stays in Discord."),)))
    context.owe(Mending(entry.channel, entry.number))
    lines = [Line("", "Its rolls stay in view.")] if story.rolls and not entry.undone else []
    lines.append(Line("", "Here is its text, in case you want it."))
    return Reply(Story("Your post is deleted", tuple(lines)), files=(("post.txt", story.words.encode()),))


async def add_to_record(context: Context, message: Message) -> Reply:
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
        about=(message.author.id,),
        then=Story("Added to the record"),
    )
    if earlier := await context.journal.of_message(message.id):
        was = STORY.read(earlier.story)
        if not was.author:
            raise Refusal(f"That post is in the record already, as #{earlier.number}.")
        if was.words == story.words and not earlier.undone:
            raise Refusal(f"That message is in the record already, as #{earlier.number}.")
        _keep(context, earlier, was.with_words(""))  # Its newer text takes its place.
    context.quoted = Concerns(people={message.author.id: message.author.name})
    context.writes.append((Write.PUT_ADDED, (message.id, context.table.id, context.entries + 1)))
    return Reply(story, private=True)
