"""Putting a post in Discord under its speaker's name, once."""

import logging
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

import discord

from bot import discord_codes
from bot.engine import errands
from bot.engine.components import Button, ReopenPost
from bot.engine.errands import Deletion, Errand, Mending, Notice, Post
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import STORY, Story
from bot.engine.table import Table
from bot.replies import askers, clock, controls, originals, posts, webhooks
from bot.replies.askers import Asker
from bot.replies.avatars import Avatars
from bot.replies.delivery import UNDELIVERED
from bot.replies.messages import Apology
from bot.replies.posts import Instalment
from bot.storage import errands as owed
from bot.storage import queries
from bot.storage.errands import StoredErrand
from bot.storage.journal import Entry, Journal
from bot.storage.queries import Posted
from bot.storage.writes import Statement, Write
from rules import Line

_NO_ROOM = {discord_codes.CHANNEL_FULL_OF_WEBHOOKS, discord_codes.SERVER_FULL_OF_WEBHOOKS}
_MOST_SEARCHED = 500  # Of the messages after a command, for those of its post.

log = logging.getLogger(__name__)


class Obstacle(Enum):
    """An obstacle keeps a post from its speaker's name or portrait. Its value is what the GM is told."""

    PERMISSION = "Give the bot Manage Webhooks here, and posts will show under their speakers' names."
    NO_ROOM = "This channel or server has all the webhooks that Discord allows. Delete one in its settings."
    NAME = "Discord won't take that speaker's name, which can't hold “discord” or “clyde”. Rename them."
    RESERVED_NAME = "Discord won't let a speaker be called “everyone” or “here”. Give them another name."
    PORTRAIT = "Discord won't take that speaker's portrait. Put another link on the sheet."
    TWO_FACTOR = (
        "This server requires two-factor authentication for webhooks. Once the bot's host has turned it on "
        "for their own Discord account, posts will show under their speakers' names."
    )
    MISPLACED = ""  # The GM isn't told of this one.


class _Blocked(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


@dataclass
class _Attempt:
    """An attempt is one try at sending a post."""

    errand: StoredErrand
    post: Post
    asker: Asker | None
    sent: list[Posted] = field(default_factory=list)
    files: list[originals.File] = field(default_factory=list)
    obstacle: Obstacle | None = None

    @property
    def home(self) -> int:
        """Give the channel whose webhook it uses."""
        return self.post.parent or self.post.channel

    def note(self, message: int, webhook: int | None) -> None:
        """Remember a message that has gone out."""
        posted = Posted(
            message=message,
            table=self.errand.table,
            entry=self.post.entry,
            guild=self.post.guild,
            channel=self.post.channel,
            parent=self.post.parent,
            webhook=webhook,
        )
        self.sent.append(posted)


class Publisher:
    """The publisher sends posts, and records which messages each went out as."""

    def __init__(self, client: discord.Client, runner: Runner, hooks: webhooks.Webhooks) -> None:
        self._client = client
        self._runner = runner
        self._database = runner.database
        self._webhooks = hooks
        self._avatars = Avatars(client, runner.database)
        self._unfinished: dict[int, list[Posted]] = {}  # By errand: what has gone out and isn't yet recorded.

    def unrecorded(self, messages: Container[int]) -> list[Posted]:
        """List those of these messages that are parts of posts still being sent."""
        found = []
        for sent in self._unfinished.values():
            found += [posted for posted in sent if posted.message in messages]
        return found

    async def publish(self, errand: StoredErrand, post: Post, asker: Asker | None, *, was_tried: bool) -> None:
        """Send a post and finish its errand. If it raises, the errand is still owed."""
        attempt = _Attempt(errand, post, asker)
        self._unfinished[errand.id] = attempt.sent
        await self._publish(attempt, was_tried=was_tried)
        del self._unfinished[errand.id]

    async def _publish(self, attempt: _Attempt, *, was_tried: bool) -> None:
        errand, post = attempt.errand, attempt.post
        entry = await self._entry(attempt)
        if was_tried:
            await self._find_what_went_out(attempt)
        story = posts.as_it_stands(entry) if entry else None
        if entry is None or story is None or await queries.posted(self._database, errand.table, post.entry):
            await self._finish(attempt, None)
            return
        try:
            story = await self._avatars.for_sending(story, post)
            attempt.files = await originals.files_of(self._client, post)
            await self._send(attempt, story)
        except UNDELIVERED as error:
            if askers.may_pass(error):
                raise
            log.warning("Discord didn't take a post: %s", askers.cause(error))
            await self._give_up(attempt, entry, askers.cause(error))
        else:
            # What an earlier try sent may be of an earlier wording.
            drawn_from = None if was_tried else entry
            await self._finish(attempt, drawn_from)

    async def _entry(self, attempt: _Attempt) -> Entry | None:
        """Read the post's entry as it is now.

        Give None if it has been erased, or if its table has been deleted and its number used again.
        """
        number = attempt.post.entry
        entry = await Journal(self._database, attempt.errand.table, number).numbered(number)
        if entry and entry.interaction and entry.interaction <= attempt.errand.interaction:
            return entry
        return None

    async def _find_what_went_out(self, attempt: _Attempt) -> None:
        """Look for the messages of a try that was cut off.

        A channel's posts go out one at a time, so any message of our webhook's that isn't known is this post's.
        """
        post = attempt.post
        place = self._client.get_partial_messageable(post.channel)
        command = discord.Object(attempt.errand.interaction)
        try:
            hook = await self._webhooks.find(attempt.home) if post.by_webhook else None
            async for message in place.history(limit=_MOST_SEARCHED, after=command):
                by_webhook = hook is not None and message.webhook_id == hook.id
                by_the_bot = message.author == self._client.user and posts.is_embed_of(message, post.entry)
                if (by_webhook or by_the_bot) and not await owed.is_accounted_for(self._database, message.id):
                    attempt.note(message.id, message.webhook_id if by_webhook else None)
        except discord.HTTPException as error:
            if askers.may_pass(error):
                raise
            log.warning("A post may go out twice, since its channel can't be read: %s", askers.cause(error))

    # Sending

    async def _send(self, attempt: _Attempt, story: Story) -> None:
        """Send a post as its speaker, or failing that as the bot, or failing that with no portrait."""
        try:
            try:
                await self._as_speaker(attempt, story)
            except _Blocked as blocked:
                attempt.obstacle = blocked.obstacle
                await self._as_the_bot(attempt, story)
        except discord.HTTPException as error:
            if attempt.sent or error.code != discord_codes.BAD_BODY or not story.portrait:
                raise
            await self._send(attempt, replace(story, portrait=""))
            attempt.obstacle = attempt.obstacle or Obstacle.PORTRAIT

    async def _as_speaker(self, attempt: _Attempt, story: Story) -> None:
        post = attempt.post
        if not post.by_webhook:
            raise _Blocked(Obstacle.PERMISSION)
        if not webhooks.takes_name(story.speaker):
            raise _Blocked(Obstacle.RESERVED_NAME if webhooks.is_reserved(story.speaker) else Obstacle.NAME)
        if attempt.sent and attempt.sent[0].webhook is None:  # It goes on as it began.
            raise _Blocked(Obstacle.MISPLACED)
        for content in _still_to_send(attempt, posts.as_text(story, post.entry)):
            content |= {"username": story.speaker, "avatar_url": story.portrait or discord.utils.MISSING}
            try:
                hook, message = await self._webhooks.send(post.channel, post.parent, content)
            except discord.HTTPException as error:
                obstacle = _obstacle(error)
                if obstacle and not attempt.sent:
                    raise _Blocked(obstacle) from None
                raise
            if message.channel.id != post.channel:  # Someone may have moved the webhook.
                self._webhooks.forget(attempt.home)
                await hook.delete_message(message.id)
                raise _Blocked(Obstacle.MISPLACED)
            attempt.note(message.id, hook.id)

    async def _as_the_bot(self, attempt: _Attempt, story: Story) -> None:
        errand, post = attempt.errand, attempt.post
        for content in _still_to_send(attempt, posts.as_embeds(story, post.entry)):
            key = f"{errand.interaction} {errand.id} {len(attempt.sent)}"
            message = await askers.send(self._client, post.channel, content, key, attempt.asker)
            attempt.note(message, webhook=None)

    # Finishing

    async def _finish(self, attempt: _Attempt, drawn_from: Entry | None) -> None:
        """Note the messages, with whatever has to be done about them if the record has changed meanwhile."""
        errand, post = attempt.errand, attempt.post
        writes = await self._advice(attempt)
        # An erasure must either see these messages, or be seen to have happened.
        async with self._runner.lock(errand.table):
            entry = await self._entry(attempt)
            if entry is None or not entry.actor:
                writes += _owing(errand, *map(Deletion, attempt.sent))
            elif attempt.sent:
                writes += [(Write.PUT_POSTED, message) for message in attempt.sent]
                writes.append((Write.NOTE_MESSAGE, (attempt.sent[0].message, entry.interaction)))
                writes += _owing(errand, *originals.removal(post, errand.table))
                if entry != drawn_from:
                    writes += _owing(errand, Mending(post.channel, post.entry))
            await self._database.write([*writes, errands.finishing(errand)])

    async def _advice(self, attempt: _Attempt) -> list[Statement]:
        """Give the writes that tell the GMs of the attempt's obstacle. They are told of each only once."""
        errand, obstacle = attempt.errand, attempt.obstacle
        if obstacle is None or obstacle is Obstacle.MISPLACED:
            return []
        if await queries.was_advised(self._database, errand.table, obstacle.name):
            return []
        table = Table(await queries.load(self._database, errand.table))
        gms = table.scenes.safe_to_ping(attempt.post.channel, table.gms)
        story = Story("For the GM, about that post", (Line("", obstacle.value),))
        notice = Notice.of(attempt.post.channel, Reply(story, ping=gms), clock.now())
        return [(Write.NOTE_ADVICE, (errand.table, obstacle.name)), *_owing(errand, notice)]

    async def _give_up(self, attempt: _Attempt, entry: Entry, cause: str) -> None:
        """Words that Discord has refused leave the record, and wait for their writer to mend them."""
        errand, post, asker = attempt.errand, attempt.post, attempt.asker
        why = f"That wasn't posted: {cause}. Its text is kept for you, and any rolls stand as #{post.entry}."
        button = Button("Reopen with my text", ReopenPost(post.entry), primary=True)
        writes = [*_owing(errand, *map(Deletion, attempt.sent)), errands.finishing(errand)]
        writer = asker if asker and asker.caller.user == entry.actor else None
        if writer is None:
            story = Story("A post didn't go out", (Line("", why),), about=(entry.actor,))
            reply = Reply(story, buttons=(button,), ping=(entry.actor,))
            writes += _owing(errand, Notice.of(post.channel, reply, clock.now()))
        # It is all one commit, or a crash could take the words and never tell their writer.
        async with self._runner.lock(errand.table):
            if latest := await self._entry(attempt):
                story = STORY.read(latest.story)
                story = replace(story.with_words(""), unsent=story.words or story.unsent)
                writes.append((Write.RETELL_ENTRY, (STORY.dump(story), errand.table, post.entry)))
            await self._database.write(writes)
        if writer:
            with suppress(*UNDELIVERED):
                await writer.delivery.refuse(Apology(why, [button]))


def _owing(cause: StoredErrand, *more: Errand) -> list[Statement]:
    return [errands.owing(errand, cause.table, cause.interaction) for errand in more]


def _obstacle(error: discord.HTTPException) -> Obstacle | None:
    """Give the obstacle that an error stands for, if any.

    A refusal of the words themselves, such as AutoMod's, is none: an embed mustn't get round it.
    """
    if error.code in discord_codes.NO_ACCESS:
        return Obstacle.PERMISSION
    if error.code == discord_codes.NEEDS_TWO_FACTOR:
        return Obstacle.TWO_FACTOR
    if error.code == discord_codes.BAD_BODY and "username" in error.text:
        return Obstacle.NAME
    if error.code in _NO_ROOM:
        return Obstacle.NO_ROOM
    return None


def _still_to_send(attempt: _Attempt, instalments: list[Instalment]) -> list[dict[str, Any]]:
    """Give the arguments for each message that hasn't gone out. The last has the buttons and files."""
    contents = [instalment.content for instalment in instalments]
    if attempt.files:
        contents[-1]["files"] = [file.to_send() for file in attempt.files]
    if attempt.post.buttons:
        buttons = [stored.button for stored in attempt.post.buttons]
        contents[-1]["view"] = controls.view(menus=(), buttons=buttons)
    return contents[len(attempt.sent) :]
