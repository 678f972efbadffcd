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
from bot.features.common import taken_names
from rules import Line, Refusal
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Mark, Tone, about


@dataclass(frozen=True)
class Finish(ComponentAction):
    """Makes the draft count, or puts it to the GMs."""

    name = "buildfinish"
    ends_its_panel = True
    who: int


@dataclass(frozen=True)
class Judge(ComponentAction):
    """Gives a GM's verdict on a draft."""

    name = "approve"
    who: int
    checksum: int  # A checksum of the draft that was put to the GMs.
    approves: bool


def needs_approval(context: Context) -> bool:
    """Say whether a GM has to approve the caller's drafts."""
    return context.game.house.lock_sheets and not context.is_gm


def buildable(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back, or refuse if it isn't the caller's, or is in a fight.

    A blank sheet can be built even then, since a fight may start while its player is still choosing.
    """
    permissions.require_ownership(context, seat)
    if context.table.fight_joined_by(seat) and not drafts.is_blank(context.game, seat.character):
        permissions.require_unlocked(context, seat, "change a sheet")
    return seat


def _checksum(draft: Draft) -> int:
    return crc32(records.DRAFT.dump(draft).encode())


def judging_buttons(seat: AnySeat, draft: Draft, whose: str = "") -> tuple[Button, Button]:
    """Give the Approve and Decline buttons, which work only while the draft stays as it is."""
    checksum = _checksum(draft)
    return (
        Button(f"Approve {whose}".strip(), Judge(seat.id, checksum, approves=True), primary=True),
        Button(f"Decline {whose}".strip(), Judge(seat.id, checksum, approves=False)),
    )


@handles(Finish, jobs.play)
def _finish(context: Context, press: Finish) -> Reply:
    seat = buildable(context, involve.numbered(context, press.who))
    draft = context.table.draft_of(seat)
    if draft is None and drafts.is_blank(context.game, seat.character):
        raise Refusal(f"{seat.character.name}'s sheet is still blank. Fill it in with /character build.")
    if draft is None:
        raise Refusal(f"{seat.character.name} is finished already, and has no changes waiting.")
    if needs_approval(context):
        return _ask_the_gms(context, seat, draft)
    return _apply(context, seat, draft)


def _ask_the_gms(context: Context, seat: AnySeat, draft: Draft) -> Reply:
    game, table = context.game, context.table
    if not table.gms:
        permissions.require_gm(context, "approve changes while the house rule lock_sheets is on")
    after = drafts.applied(game, seat.character, draft).character
    editing.require_same_xp(context, seat.character, after)

    known_before = knowledge.known(context, seat)
    known_after = knowledge.known(context, seat.but(character=after))
    lines = editing.changes(game, known_before, known_after)
    for gear in draft.gear:
        lines.append(Line(gear.name, gear.stats))
    lines.append(game.sheets.points_spent(after))
    name = seat.character.name
    new_portrait = after.portrait if after.portrait != seat.character.portrait else ""
    story = Story(f"{name}'s changes wait for a GM", tuple(lines), portrait=new_portrait, about=(name,))
    # A ping would bring a GM into a private thread.
    gms: tuple[int, ...] = ()
    if table.viewpoint is None:
        gms = table.players.present(table.gms)
    return Reply(story, buttons=judging_buttons(seat, draft), ping=gms)


@handles(Judge, jobs.play)
def _judge(context: Context, press: Judge) -> Reply:
    permissions.require_gm(context, "approve or decline that")
    seat = involve.numbered(context, press.who)
    name = seat.character.name
    draft = context.table.draft_of(seat)
    if draft is None or _checksum(draft) != press.checksum:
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
    if drafts.is_blank(game, before):
        return _put_first_sheet(context, seat, after, notes)
    return editing.revise(context, seat, after, notes)


def _put_first_sheet(context: Context, seat: AnySeat, after: Character, notes: list[Line]) -> Reply:
    """Put a sheet in place of a blank one, and show the whole of it rather than what has changed."""
    game = context.game
    editing.require_same_xp(context, seat.character, after)
    taken_names.require_free_on_sheet(context, after, seat.character)
    after = context.table.put(seat, after).character
    known = knowledge.known(context, involve.numbered(context, seat.id))
    lines = (*editing.sheet_lines(game, known), *notes, *editing.after_a_first_sheet(context, seat, after))
    story = Story(f"{after.name} is ready", lines, Tone.SUCCESS, portrait=after.portrait, about=(after.name,))
    return Reply(story)
