"""Reading what a draft of the rules would change, and making it count."""

import asyncio
from dataclasses import dataclass
from zlib import crc32

from bot.engine import jobs, permissions, records
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import RulesDraft
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.bestiary import commands as bestiary
from bot.features.games import changing, open_calls, sampling, telling
from bot.features.games.buttons import DiscardRules, GoToPage, ReviewRules
from rules import Line, Refusal
from rules.core.steps import Tone, happening

_DEED = "change the rules"


@dataclass(frozen=True)
class UseRules(ComponentAction):
    """Makes the draft count, if it and the table's rules are still as they were reviewed."""

    name = "rulesuse"
    ends_its_panel = True

    checksum: int
    calls: int = 0  # A checksum of the calls and challenges that it was said to end.


def _checksum(context: Context, draft: RulesDraft) -> int:
    setup = records.SETUP.dump(context.table.setup)
    return crc32((setup + records.RULES_DRAFT.dump(draft)).encode())


def _checksum_of_calls(context: Context, change: changing.Plan) -> int:
    return crc32(str([call.id for call in open_calls.that_end(context.table, change.calls)]).encode())


def _waiting_draft(context: Context) -> RulesDraft:
    permissions.require_gm(context, _DEED)
    draft = changing.waiting_draft(context)
    if draft is None:
        raise Refusal("No changes to the rules are waiting: they have been used or discarded. See /game edit.")
    return draft


async def review(context: Context, draft: RulesDraft) -> Reply:
    """Tell the GM in private what will differ, with the button that makes it so."""
    change = await changing.plan(context, draft)
    lines = telling.to_the_gm(context, change)
    lines += await asyncio.to_thread(sampling.of_an_attack_compared, change.old, change.new, change.new_names)
    lines.append(Line("", "Nothing has changed yet. Every character is kept, and one /undo takes it all back."))
    buttons = (
        Button(
            "Use these rules",
            UseRules(_checksum(context, draft), _checksum_of_calls(context, change)),
            primary=True,
        ),
        Button("Go on editing", GoToPage()),
        Button("Discard", DiscardRules(), danger=True),
    )
    story = Story(f"What will differ in {change.new.title}", tuple(lines))
    return Reply(story, private=True, buttons=buttons, source=ReviewRules())


@handles(ReviewRules, jobs.look, heavy=True)
async def _review(context: Context, press: ReviewRules) -> Reply:
    reply = await review(context, _waiting_draft(context))
    reply.in_place = True
    return reply


@handles(UseRules, jobs.play, heavy=True)
async def _use(context: Context, press: UseRules) -> Reply:
    draft = _waiting_draft(context)
    if _checksum(context, draft) != press.checksum:
        raise Refusal(
            "The rules or the draft have changed since you read that. Use /game edit, and Finish again."
        )
    change = await changing.plan(context, draft)
    if _checksum_of_calls(context, change) != press.calls:
        why = "It would now end other calls or challenges than you read of, so nothing was changed."
        raise Redirection(why, (Button("Read it again", ReviewRules(), primary=True),))
    return await _use_the_plan(context, draft, change)


async def use(context: Context, draft: RulesDraft) -> Reply:
    """Make a draft count, and tell the table."""
    return await _use_the_plan(context, draft, await changing.plan(context, draft))


async def _use_the_plan(context: Context, draft: RulesDraft, change: changing.Plan) -> Reply:
    lines: list[Passage] = list(telling.to_all(context, change))
    affected = telling.put_down_or_up(context, change)
    for seat in affected:
        state = change.new.down(seat.character) or "able to act"
        lines.append(happening(seat.character, f"is {state} under these rules"))
    table = context.table
    secrets = open_calls.to_this_thread(context, open_calls.that_end(table, change.calls), change.why_calls_end)
    changing.apply(context, change)
    context.table.rules_draft = None
    if draft.began_from is not None:
        await bestiary.follow_a_new_name(context, change.old)
    lines.append(Pointer("To read them, use", command="/rule"))
    title = (
        "The rules are changed"
        if change.old.title == change.new.title
        else f"This table plays {change.new.title}"
    )
    reply = Reply(Story(title, tuple(lines), Tone.SUCCESS), ping=table.players.to_ping(affected))
    return changing.told_to_the_table(context, reply, secrets)
