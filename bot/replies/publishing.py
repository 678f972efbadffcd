"""Putting posts in Discord under their speakers' names, and changing them there afterwards."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.engine.caller import Caller
from bot.engine.components import Button, ReopenPost
from bot.engine.reply import Amendment, NewPost, Reply
from bot.engine.story import Row, Story
from bot.replies import controls, messages, posts, webhooks
from bot.replies.delivery import UNDELIVERED, Delivery
from bot.replies.posts import Piece
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.queries import Posted
from bot.storage.writer import NotSaved
from bot.storage.writes import Statement, Write
from rules import Line
from rules.core import names

_UNKNOWN_MESSAGE, _UNKNOWN_WEBHOOK, _BAD_BODY = 10008, 10015, 50035
_NO_ROOM = {30007, 30058}  # In the channel, and in the server.
_UNKNOWN_CHANNEL = 10003
_NO_ACCESS = {50001, 50013}
_MOST_LINKED = 10

log = logging.getLogger(__name__)


class Obstacle(Enum):
    """Why a post can't go under its speaker's name and portrait. The values are what the GM is told."""

    PERMISSION = "Give the bot Manage Webhooks here, and posts will show under their speakers' names."
    NO_ROOM = "This channel or server has all the webhooks that Discord allows. Delete one in its settings."
    NAME = "Discord won't take that speaker's name, which can't hold “discord” or “clyde”. Rename them."
    PORTRAIT = "Discord won't take that speaker's portrait. Put another link on the sheet."
    MISPLACED = ""


class _Blocked(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


def _cause(error: Exception) -> str:
    """Never the error's whole text, which for a connection may hold the webhook's address."""
    if isinstance(error, discord.HTTPException):
        return error.text[:200].rstrip(".") or f"Error {error.status}"
    return "Discord couldn't be reached"


def _thread(posted_in: int, parent: int | None) -> Any:
    return discord.Object(posted_in) if parent else discord.utils.MISSING


class Publisher:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._webhooks = webhooks.Webhooks(client)
        # By a webhook's channel, so that only one is made and the parts of a post stay together.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post(self, caller: Caller, delivery: Delivery, reply: Reply, post: NewPost) -> int | None:
        """Give the id of its first message. It is in the record by now, so a refusal loses nothing."""
        await delivery.think()
        sent: list[Posted] = []
        async with self._locks.setdefault(caller.home, asyncio.Lock()):
            try:
                obstacle = await self._send(caller, delivery, reply, post, sent)
            except UNDELIVERED as error:
                log.warning("Discord didn't take a post: %s", _cause(error))
                await self._bring_up_to_date(Amendment(post.entry, None, tuple(sent)))
                why = f"That wasn't posted: {_cause(error)}. Your text and rolls are kept, as #{post.entry}."
                button = Button("Reopen with my text", ReopenPost(post.entry), primary=True)
                await delivery.refuse(messages.refusal(why, [button]))
                return None
            await self._save([(Write.PUT_POSTED, row) for row in sent])
        if reply.story.then:
            await delivery.reply(Reply(reply.story.then, buttons=reply.buttons, ping=reply.ping))
        if obstacle and obstacle.value:
            await self._advise(delivery, post, obstacle)
        await delivery.say_nothing()
        return sent[0].message

    async def _save(self, writes: list[Statement]) -> None:
        with suppress(NotSaved):  # At worst, the post can't be mended later.
            await self._database.write(writes)

    async def _send(
        self, caller: Caller, delivery: Delivery, reply: Reply, post: NewPost, sent: list[Posted]
    ) -> Obstacle | None:
        """Add each message to `sent` as it goes, and give whatever kept the post from being as it should."""
        try:
            try:
                await self._as_speaker(caller, reply, post, sent)
            except _Blocked as blocked:
                await self._as_the_bot(caller, delivery, reply, post, sent)
                return blocked.obstacle
        except discord.HTTPException as error:
            if sent or error.code != _BAD_BODY or not reply.story.portrait:
                raise
            faceless = replace(reply, story=replace(reply.story, portrait=""))
            return await self._send(caller, delivery, faceless, post, sent) or Obstacle.PORTRAIT
        return None

    async def _as_speaker(self, caller: Caller, reply: Reply, post: NewPost, sent: list[Posted]) -> None:
        story = reply.story
        if not (caller.bot_is_member and caller.bot_has_webhooks):
            raise _Blocked(Obstacle.PERMISSION)
        if not webhooks.takes_name(story.speaker):
            raise _Blocked(Obstacle.NAME)
        for content in _contents(reply, posts.as_text(story, post.entry)):
            content |= {"username": story.speaker, "avatar_url": story.portrait or discord.utils.MISSING}
            try:
                hook, message = await self._execute(caller, content)
            except discord.HTTPException as error:
                obstacle = _obstacle(error)
                if obstacle and not sent:
                    raise _Blocked(obstacle) from None
                raise
            if message.channel.id != caller.channel:  # Someone may have moved the webhook.
                self._webhooks.forget(caller.home)
                await hook.delete_message(message.id)
                raise _Blocked(Obstacle.MISPLACED)
            sent.append(_posted(caller, post, message.id, hook.id))

    async def _execute(
        self, caller: Caller, content: dict[str, Any]
    ) -> tuple[discord.Webhook, discord.Message]:
        home = caller.home
        content = content | {"thread": _thread(caller.channel, caller.parent)}
        hook = await self._webhooks.find_or_make(home)
        try:
            return hook, await hook.send(**content, wait=True)
        except discord.HTTPException as error:
            # It has been deleted, or moved away from the thread's channel.
            if error.code in {_UNKNOWN_WEBHOOK, _UNKNOWN_CHANNEL}:
                self._webhooks.forget(home)
                hook = await self._webhooks.find_or_make(home)
            elif error.code == _BAD_BODY and "components" in error.text:
                content.pop("view", None)  # The tracker has the same buttons.
            else:
                raise
        return hook, await hook.send(**content, wait=True)

    async def _as_the_bot(
        self, caller: Caller, delivery: Delivery, reply: Reply, post: NewPost, sent: list[Posted]
    ) -> None:
        for content in _contents(reply, posts.as_embeds(reply.story, post.entry)):
            message = await delivery.in_public(content)
            sent.append(_posted(caller, post, message, None))

    async def _advise(self, delivery: Delivery, post: NewPost, obstacle: Obstacle) -> None:
        if not await queries.was_advised(self._database, post.table, obstacle.name):
            await self._save([(Write.NOTE_ADVICE, (post.table, obstacle.name))])
            story = Story("For the GM, about that post", (Line("", obstacle.value),))
            await delivery.reply(Reply(story, ping=post.gms))

    async def amend(self, delivery: Delivery, amendments: tuple[Amendment, ...]) -> None:
        """Edit or delete posted messages, and tell the caller of any that are out of reach."""
        unreached: list[Posted] = []
        for amendment in amendments:
            if delivery.is_running_out:
                unreached += amendment.messages
            else:
                unreached += await self._bring_up_to_date(amendment)
        if unreached:
            why = Row("The record has changed, but these haven't. A moderator can delete them by hand.")
            links = [
                Row("", f"#{posted.entry}", link=(posted.guild, posted.channel, posted.message))
                for posted in unreached[:_MOST_LINKED]
            ]
            title = f"{names.counted(len(unreached), 'posted message')} couldn't be reached"
            await delivery.reply(Reply(Story(title, (why, *links)), private=True))

    async def _bring_up_to_date(self, amendment: Amendment) -> list[Posted]:
        """Give the messages that it couldn't."""
        pieces: list[Piece] = []
        if amendment.story and amendment.messages:
            draw = posts.as_text if amendment.messages[0].webhook else posts.as_embeds
            pieces = draw(amendment.story, amendment.entry, len(amendment.messages))
        unreached = []
        for place, posted in enumerate(amendment.messages):
            piece = pieces[place] if place < len(pieces) else None
            if not await self._change(posted, piece):
                unreached.append(posted)
            elif piece is None:
                await self._save([(Write.DROP_POSTED, (posted.message,))])
        return unreached

    async def _change(self, posted: Posted, piece: Piece | None) -> bool:
        """With no piece, delete it."""
        message = self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
        home, thread = posted.parent or posted.channel, _thread(posted.channel, posted.parent)
        try:
            hook = await self._webhooks.find(home) if posted.webhook else None
            if hook and hook.id == posted.webhook:
                if piece:
                    await hook.edit_message(posted.message, **_content(piece), thread=thread)
                else:
                    await hook.delete_message(posted.message, thread=thread)
            elif posted.webhook:  # It has been deleted, and no other can change its messages.
                return False
            elif piece:
                await message.edit(**_content(piece))
            else:
                await message.delete()
        except UNDELIVERED as error:
            log.info("A post can't be changed: %s", _cause(error))
            return piece is None and getattr(error, "code", None) == _UNKNOWN_MESSAGE
        return True


def _posted(caller: Caller, post: NewPost, message: int, webhook: int | None) -> Posted:
    return Posted(message, post.table, post.entry, caller.guild or 0, caller.channel, caller.parent, webhook)


def _obstacle(error: discord.HTTPException) -> Obstacle | None:
    """A refusal of the words themselves, such as AutoMod's, is none: an embed mustn't get round it."""
    if error.code in _NO_ACCESS:
        return Obstacle.PERMISSION
    if error.code == _BAD_BODY and "username" in error.text:
        return Obstacle.NAME
    return Obstacle.NO_ROOM if error.code in _NO_ROOM else None


def _content(piece: Piece) -> dict[str, Any]:
    return {
        "content": piece.text or None,
        "embeds": list(piece.embeds),
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _contents(reply: Reply, pieces: list[Piece]) -> list[dict[str, Any]]:
    contents = [_content(piece) for piece in pieces]
    if reply.buttons and not reply.story.then:
        contents[-1]["view"] = controls.view((), reply.buttons)
    return contents
