"""Rolls whose outcome only the GMs know, until one of them reveals it."""

from dataclasses import dataclass, replace

from bot.engine import jobs, knowledge, permissions
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import STORY, Passage, Story
from bot.features.common import telling
from bot.features.rolls import verdicts
from bot.storage.journal import Entry, Relation
from rules import Check, Line, Refusal
from rules.basics.audience import Audience

_MOST_ENTRIES_READ = 200


@dataclass(frozen=True)
class Reveal(ComponentAction):
    """Shows everyone a blind roll, or the blind answers to a call."""

    name = "reveal"
    interaction: int  # Of one blind roll, or of a call for them.
    entry: int | None = None  # In its place, a roll's number. One that was imported has nothing else.


@dataclass(frozen=True)
class ShowResults(ComponentAction):
    """Shows a GM the blind answers to a call, and its verdict, in private."""

    name = "results"
    call: int


def require_possible(context: Context, check: Check) -> None:
    """Refuse a blind roll that no GM would see, or that spending Fate would give away."""
    if not context.table.gms:
        raise Refusal("A blind roll is for a GM's eyes, and there is no GM here.")
    if check.fate:
        raise Refusal("Fate is spent only on a failure, so it would give a blind roll away. Leave “fate” out.")


def blinded(context: Context, reply: Reply, roller: AnySeat | None) -> Reply:
    """Give a roll's reply with its story for the GMs alone, and a Reveal button unless it is backstage."""
    story = telling.covered(context, reply.story, roller, Audience.GMS, "makes a blind roll")
    if context.is_backstage:  # Revealing it would name someone who is offstage.
        return replace(reply, story=story)
    return replace(reply, story=story, buttons=(*reply.buttons, reveal_button(context.caller.interaction)))


def reveal_button(interaction: int, entry: int | None = None) -> Button:
    """Give the Reveal button for the blind roll or the call of an interaction, or for a journal entry."""
    return Button("Reveal", Reveal(interaction, entry))


async def _rolls(context: Context, press: Reveal) -> list[tuple[Entry, Story]]:
    """Give the blind roll that is meant, or the blind answers to the call that is."""
    journal = context.journal
    if press.entry:
        own = await journal.numbered(press.entry)
    else:
        own = await journal.of_interaction(press.interaction)
    entries = [own] if own else []
    entries += reversed(await journal.related(Relation.ANSWERS, press.interaction, _MOST_ENTRIES_READ))

    found = []
    for entry in entries:
        story = STORY.read(entry.story)
        if not story.is_blind or entry.undone or entry.backstage:
            continue
        if knowledge.can_see(context, entry.channel):
            found.append((entry, story))
    return found


def _together(title: str, stories: list[Story]) -> Story:
    lines: list[Passage] = []
    for story in stories:
        lines += [Line(story.title, about=story.about), *story.lines]
    return Story(title, tuple(lines))


@handles(ShowResults, jobs.look)
async def _show_results(context: Context, press: ShowResults) -> Reply:
    permissions.require_gm(context, "see blind rolls or a secret verdict")
    stories = [story for _, story in await _rolls(context, Reveal(press.call))]
    call = context.table.calls.get(press.call)
    verdict = (
        verdicts.unveiled(context.table, call) if call and knowledge.can_see(context, call.channel) else []
    )
    if not stories:
        if not verdict:
            raise Refusal("That call's answers aren't in yet.")
        return Reply(Story("The verdict", tuple(verdict)), private=True)
    story = _together("The blind rolls so far", stories)
    untold = tuple(line for line in verdict if line not in story.lines)
    story = replace(story, lines=story.lines + untold)
    return Reply(story, private=True, buttons=(reveal_button(press.call),), source=press)


@handles(Reveal, jobs.play)
async def _reveal(context: Context, press: Reveal) -> Reply:
    permissions.require_gm(context, "reveal a blind roll")
    rolls = await _rolls(context, press)
    if not rolls:
        raise Refusal("There is no blind roll to reveal there. It may have been taken back.")
    secret = {}
    for entry, story in rolls:
        is_revealed = await context.journal.related(Relation.REVEALS, entry.number, 1)
        if not is_revealed:
            secret[entry.number] = story
            context.quote(entry)
    if not secret:
        raise Refusal("That has been revealed already.")
    first, *more = secret.values()
    if more:
        story = _together("The GM reveals the blind rolls", [first, *more])
    else:
        story = Story(f"Revealed: {first.title}", first.lines, first.tone, note=first.note, about=first.about)
    return Reply(replace(story, reveals=tuple(secret)))
