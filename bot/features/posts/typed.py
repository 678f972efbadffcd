"""A message that is typed with a prefix, and so becomes a post."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine import permissions, prose
from bot.engine.context import Context
from bot.engine.errands import Original
from bot.engine.records import AnySeat
from bot.engine.reply import Reply, Unsent
from bot.engine.story import STORY, InReplyTo, Story
from bot.features.common import groups, prefix_warnings
from bot.features.posts import writing
from bot.features.posts.writing import Speak
from rules import Line, Refusal
from rules.sheets import prefixes

_ATTACHED = "-# 📎 "


@dataclass(frozen=True)
class Typed:
    """It is an ordinary message, as far as a post can be made of it."""

    id: int
    text: str
    files: tuple[str, ...] = ()  # Their names.
    replies_to: int | None = None
    obstacle: str = ""  # Why a post couldn't carry all that it has.
    is_to_stay: bool = False  # It begins a forum post, which would go with it.


class _Match(NamedTuple):
    words: str
    seat: AnySeat | None  # None is the narrator.


def _matches(context: Context, text: str) -> list[_Match]:
    """List the caller's speakers whose prefixes the text has. A longer prefix rules out a shorter."""
    speakers: list[tuple[str, AnySeat | None]] = []
    for seat in context.table.seats.values():
        is_theirs = permissions.plays(context, seat) or seat.owner == context.caller.user
        if seat.character.prefix and (is_theirs or (context.is_gm and seat.owner is None)):
            speakers.append((seat.character.prefix, seat))
    if context.is_gm and context.table.narrators_prefix:
        speakers.append((context.table.narrators_prefix, None))

    found = []
    for prefix, speaker in speakers:
        words = prefixes.words_within(prefix, text)
        # The brackets of a roll are no prefix.
        if words is not None and len(prose.rolls_in(words)) >= len(prose.rolls_in(text)):
            found.append(_Match(words, speaker))
    fewest = min((len(match.words) for match in found), default=0)
    found = [match for match in found if len(match.words) == fewest]
    their_own = [match for match in found if match.seat and match.seat.owner == context.caller.user]
    return their_own or found


def is_a_post(context: Context, message: Typed) -> bool:
    """Say whether a message has one of its writer's prefixes, and something besides."""
    return any(match.words or message.files for match in _matches(context, message.text))


async def post(context: Context, message: Typed) -> Reply:
    """Make the post. The message is deleted once that has gone out. A refusal gives the text back."""
    matches = _matches(context, message.text)
    if not matches:
        raise Refusal("That prefix has just changed.")
    (words, seat), *others = matches
    form = Speak(seat.id if seat else writing.NO_SHEET, text=words or _ATTACHED + ", ".join(message.files))
    try:
        if others:
            seats = [match.seat for match in matches if match.seat]
            who = groups.listing(seats) + (" and the narrator" if len(seats) < len(matches) else "")
            raise Refusal(f"{who} have the same prefix. Give one another with /character set.")
        if message.obstacle:
            raise Refusal(message.obstacle)
        reply = await writing.post(context, form)
    except Refusal as refusal:
        raise Unsent(refusal, form, {"text": form.text}) from None
    story = replace(reply.story, files=message.files, in_reply_to=await _in_reply_to(context, message))
    context.original = Original(message.id, has_files=bool(message.files), is_to_go=not message.is_to_stay)
    return replace(reply, story=story)


async def _in_reply_to(context: Context, message: Typed) -> InReplyTo | None:
    if message.replies_to is None:
        return None
    entry = await context.journal.of_message(message.replies_to)
    is_a_post = entry is not None and STORY.read(entry.story).speech
    link = context.caller.guild or 0, context.caller.channel, message.replies_to
    return InReplyTo(link, entry.number if entry and is_a_post else 0)


def set_narrators_prefix(context: Context, text: str, narration: str | None) -> Reply:
    """Choose the prefix with which the table's GMs narrate. Only a GM may."""
    permissions.require_gm(context, "choose the narrator's prefix")
    if narration is not None:
        raise Unsent(
            Refusal("Give “prefix” in a command of its own."), Speak(writing.NO_SHEET), {"text": narration}
        )
    prefix = context.table.narrators_prefix = prefixes.checked(text)
    if not prefix:
        return Reply(Story("The narrator has no prefix"))
    lines = (
        Line("", "A GM's message that has it becomes narration."),
        *prefix_warnings.if_typing_is_off(context),
        *prefix_warnings.if_an_npc_has_the_narrators(context),
    )
    return Reply(Story(f"The narrator's prefix is {prefix}", lines))
