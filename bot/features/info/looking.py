"""Commands that only look: status, party and sheets."""

from dataclasses import dataclass

from bot.engine import involve, jobs, knowledge, which_fight
from bot.engine.cards import Card
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Story
from bot.features.characters import gm_notes
from bot.features.characters.buttons import OpenEditor, ShowSheet, ShowStatus
from bot.features.common import dates, telling, treatments
from bot.features.fights import holds, prompts
from bot.features.ground import survey
from bot.features.info import cards
from bot.features.waiting import absence
from rules import Line, Refusal
from rules.basics import names, spans
from rules.basics.choices import SEPARATOR
from rules.core import packs
from rules.core.model import Character
from rules.core.steps import Mark, Size, Tone
from rules.game import bonds, hours
from rules.game.game import Game
from rules.sheets import kit


@dataclass(frozen=True)
class ShowParty(ComponentAction):
    name = "party"


def status(context: Context, character: str | None, page: int | None) -> Reply:
    """Show a character's wounds, conditions and things. Of a hidden NPC, players see only how they look."""
    return _status(context, involve.anyone(context, character), page or 1)


@handles(ShowStatus, jobs.look)
def _show_status(context: Context, press: ShowStatus) -> Reply:
    return _status(context, involve.numbered(context, press.who))


def _status(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    game = context.game
    character = knowledge.known(context, seat, in_private=context.caller.wants_privacy)
    may_know = knowledge.may_know(context, character)
    if may_know:
        lines: tuple[Passage, ...] = (
            Line(telling.besides_pools(game, character)),
            *telling.effect_lines(context.table, character),
            *_how_far_they_go(game, character),
            *game.harm.status(character),
            *treatments.advice(game, character),
            *_when_well(context, seat, character),
            *_what_they_carry(context.game.currency, character),
        )
    else:
        lines = (Line("", telling.looks(game, character)), *cards.where_hurt(game, character))
    lines = (lines[0], *survey.whereabouts(seat), *holds.lines(context.table, seat), *lines[1:])
    lines += _whose_buttons(context, seat)
    lines = tuple(sorted((*lines, *gm_notes.shown(context, seat)), key=_is_small_print))
    story = Story(character.name, lines, _tone(context, character), portrait=character.portrait)
    card = cards.of(game, character, with_figures=may_know)
    return Reply(story, private=character.hidden and may_know, card=card, source=ShowStatus(seat.id), page=page)


def _whose_buttons(context: Context, seat: AnySeat) -> tuple[Line, ...]:
    """A public reply has the turn's buttons under it, which could be taken for this character's."""
    fight = which_fight.here(context)
    if fight is None or context.caller.wants_privacy or seat in context.table.to_act(fight):
        return ()
    return (Line("The fight here", prompts.whose_turn(context.table, fight)),)


def _what_they_carry(currency: str, character: Character) -> list[Line]:
    """Show their items and counters, and then any spares of what is in use. Leave out what they dropped."""
    lying = packs.lying(character)
    spares = []
    for name, count in character.sheet.items.items():
        carried = count - lying.get(name, 0)
        if carried and packs.is_in_use(character, name):
            spares.append(names.times(name, carried))
            character = packs.with_stowed(character, name, 0)
        elif carried < count:
            character = packs.with_stowed(character, name, carried)
    lines = kit.belongings(character, currency)
    if spares:
        lines.append(Line("Spares", SEPARATOR.join(spares), mark=Mark.QUOTED))
    return lines


def _is_small_print(part: Passage) -> bool:
    return isinstance(part, Line) and part.size is Size.SMALL


def _when_well(context: Context, seat: AnySeat, character: Character) -> list[Line]:
    """Say when all that time heals will have mended: as a date, and with any effects by the hour counted."""
    game, calendar = context.game, context.table.calendar
    at_work = [] if character.state.dead else hours.at_work(game, character)
    has_a_date = context.table.has_a_calendar and not seat.offstage
    now = calendar.hour_of(seat.id)
    if not at_work:
        mending = game.harm.mending(character) if has_a_date else []
        last = max((each.hours for each in mending), default=0)
        return [Line("Well by", dates.in_words(calendar, now + last))] if last else []

    label = f"With {names.listing(at_work)}"
    try:
        wait, may_kill = hours.outlook(game, character)
    except Refusal as refusal:
        return [Line(label, f"no time can be given. {refusal}")]
    if wait is None:
        return [Line(label, "they may well die first", mark=Mark.WARNING)]
    if not wait:
        return []
    text = f"well in about {spans.exactly(wait)}"
    if has_a_date:
        text += f", by {dates.in_words(calendar, now + wait)}"
    return [
        Line(label, f"{text}, if it doesn't kill them", mark=Mark.WARNING) if may_kill else Line(label, text)
    ]


def _how_far_they_go(game: Game, character: Character) -> list[Line]:
    is_stuck = game.down(character) or bonds.is_in_a_hold(character)
    if is_stuck or not (character.in_fight and character.position):
        return []
    return [game.movement.note(character)]


def _tone(context: Context, character: Character) -> Tone:
    if character.state.dead:
        return Tone.DEAD
    if context.game.down(character):
        return Tone.GRAVE
    return Tone.PLAIN


def sheet(context: Context, character: str | None, page: int | None) -> Reply:
    """Show a character's sheet. A hidden NPC's is shown only to a GM, and in private."""
    return _sheet(context, involve.anyone(context, character), page or 1)


@handles(ShowSheet, jobs.look)
def _show_sheet(context: Context, press: ShowSheet) -> Reply:
    return _sheet(context, involve.numbered(context, press.who))


def _readable(context: Context, seat: AnySeat, *, in_private: bool) -> Character:
    character = knowledge.known(context, seat, in_private=in_private)
    if not knowledge.may_know(context, character):
        raise Refusal(f"{character.name} is hidden. /status shows what anyone can see.")
    return character


def _sheet(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    character = _readable(context, seat, in_private=context.caller.wants_privacy)
    lines = (*context.game.sheets.sheet(character), *gm_notes.shown(context, seat))
    story = Story(character.name, lines, portrait=character.portrait)
    buttons = (Button("Edit", OpenEditor(seat.id)),)
    return Reply(story, private=character.hidden, buttons=buttons, source=ShowSheet(seat.id), page=page)


@dataclass(frozen=True)
class SheetToKeep:
    """It is all that a page of one character shows."""

    name: str
    game: str
    portrait: str
    sheet: tuple[Line, ...]
    status: tuple[Line, ...]
    card: Card


def sheet_to_keep(context: Context, name: str | None) -> SheetToKeep:
    """Give a character as the caller may know them in private, without any note for the GMs."""
    game = context.game
    seat = involve.anyone(context, name)
    character = _readable(context, seat, in_private=True)
    status: tuple[Line, ...] = (
        Line(telling.state(game, character).text),
        *telling.effect_lines(context.table, character, traits=False),
    )
    status += tuple(line for line in game.harm.status(character) if isinstance(line, Line))
    status += tuple(_when_well(context, seat, character))
    sheet = tuple(game.sheets.sheet(character))
    # The sheet has their weapons and armour in full.
    status = tuple(
        line
        for line in status
        if line.label not in {other.label for other in sheet} or line.label in game.harm.pools
    )
    card = cards.of(game, character, with_figures=True)
    return SheetToKeep(character.name, game.title, character.portrait, sheet, status, card)


def party(context: Context, page: int | None = None) -> Reply:
    """Show how everyone known here is, players' characters first, with the table's counters and who is away."""
    seats = sorted(context.table.seats.values(), key=lambda seat: seat.owner is None)
    if not seats:
        raise Refusal("Nobody is at this table yet. Start with /character create.")
    npcs = sum(seat.owner is None for seat in seats)
    title = f"{names.counted(len(seats) - npcs, 'player character')} and {names.counted(npcs, 'NPC')}"
    states = tuple(telling.state(context.game, seat.character) for seat in seats)
    lines: tuple[Passage, ...] = (*dates.lines(context.table), *states, *telling.counters(context.table))
    lines += cards.where_all_are_hurt(context.table, seats)
    lines += (*absence.who_is_away(context), *gm_notes.of_the_party(context, seats))
    return Reply(
        Story(title, lines), card=cards.company(context.table, seats), source=ShowParty(), page=page or 1
    )


@handles(ShowParty, jobs.look)
def _show_party(context: Context, press: ShowParty) -> Reply:
    return party(context)
