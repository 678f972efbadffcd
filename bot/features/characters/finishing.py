"""Making a draft count. While sheets are locked, a player's has to be approved by a GM."""

from dataclasses import dataclass, replace
from zlib import crc32

from bot.engine import involve, jobs, knowledge, permissions, records
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat, Draft
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.features.characters import drafts, editing
from rules import Line, Refusal
from rules.basics import names
from rules.core.steps import Mark, Tone, about


@dataclass(frozen=True)
class Finish(ComponentAction):
    name = "buildfinish"
    ends_its_panel = True
    who: int


@dataclass(frozen=True)
class Judge(ComponentAction):
    name = "approve"
    who: int
    mark: int  # A checksum of the draft that was put to the GMs.
    approves: bool


def needs_approval(context: Context) -> bool:
    return context.game.house.lock_sheets and not context.is_gm


def buildable(context: Context, seat: AnySeat) -> AnySeat:
    permissions.require_ownership(context, seat)
    if context.table.fight_joined_by(seat):
        permissions.require_unlocked(context, seat, "change a sheet")
    return seat


def _mark(draft: Draft) -> int:
    return crc32(records.DRAFT.dump(draft).encode())


def judging_buttons(seat: AnySeat, draft: Draft, whose: str = "") -> tuple[Button, Button]:
    return (
        Button(f"Approve {whose}".strip(), Judge(seat.id, _mark(draft), approves=True), primary=True),
        Button(f"Decline {whose}".strip(), Judge(seat.id, _mark(draft), approves=False)),
    )


@handles(Finish, jobs.play)
def _finish(context: Context, press: Finish) -> Reply:
    seat = buildable(context, involve.numbered(context, press.who))
    draft = context.table.draft_of(seat)
    if draft is None:
        raise Refusal(f"{seat.character.name} is finished already, and has no changes waiting.")
    return _ask_the_gms(context, seat, draft) if needs_approval(context) else _apply(context, seat, draft)


def _ask_the_gms(context: Context, seat: AnySeat, draft: Draft) -> Reply:
    game, table, name = context.game, context.table, seat.character.name
    if not table.gms:
        permissions.require_gm(context, "approve changes while the house rule lock_sheets is on")
    after = drafts.applied(game, seat.character, draft).character
    editing.require_same_xp(context, seat.character, after)
    lines = editing.changes(
        game, knowledge.known(context, seat), knowledge.known(context, seat.but(character=after))
    )
    lines += [Line(gear.name, gear.stats) for gear in draft.gear]
    portrait = after.portrait if after.portrait != seat.character.portrait else ""
    title = f"{name}'s changes wait for a GM"
    story = Story(title, (*lines, game.sheets.points_spent(after)), portrait=portrait, about=(name,))
    # A ping would bring a GM into a private thread.
    gms = table.players.present(table.gms) if table.viewpoint is None else ()
    return Reply(story, buttons=judging_buttons(seat, draft), ping=gms)


@handles(Judge, jobs.play)
def _judge(context: Context, press: Judge) -> Reply:
    permissions.require_gm(context, "approve or decline that")
    seat = involve.numbered(context, press.who)
    name, draft = seat.character.name, context.table.draft_of(seat)
    if draft is None or _mark(draft) != press.mark:
        raise Refusal(
            f"That has been dealt with, or {name}'s player has changed it since, so nothing was done."
        )
    player = context.table.players.to_ping([seat])
    if press.approves:
        return replace(_apply(context, seat, draft), ping=player)
    advice = Pointer("Their player can change or discard them with", command="/character build")
    return Reply(Story(f"{name}'s changes are declined", (advice,), about=(name,)), ping=player)


def _apply(context: Context, seat: AnySeat, draft: Draft) -> Reply:
    game, before = context.game, seat.character
    drafted = drafts.applied(game, before, draft)
    after = game.sheets.with_experience(before, drafted.character)
    context.table.put_draft(seat, None)
    notes = []
    if drafted.dropped:
        why = f"{names.listing(drafted.dropped)}, which had changed since or is no longer on offer"
        notes.append(about(before, "Left out", why, mark=Mark.WARNING))
    if before.sheet.but(counters={}) != game.sheets.blank(before.name).sheet:
        return editing.revise(context, seat, after, notes)
    editing.require_same_xp(context, before, after)
    after = context.table.put(seat, after).character
    lines = (*editing.sheet_lines(game, knowledge.known(context, involve.numbered(context, seat.id))), *notes)
    return Reply(
        Story(f"{after.name} is ready", lines, Tone.SUCCESS, portrait=after.portrait, about=(after.name,))
    )
