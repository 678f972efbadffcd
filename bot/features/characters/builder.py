"""The private panel on which a character is built. Its changes wait in a draft until they are finished."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from zlib import crc32

from bot.engine.components import MOST_CHOICES, Button, ComponentAction, Form, Menu, Options, TextBox, entered
from bot.engine.context import Context
from bot.engine.handlers import keeps, looks, plays, reopens
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Story
from bot.features.characters import editing
from bot.features.characters.buttons import OpenBuilder
from rules import Line, Refusal
from rules.core import choices
from rules.core.choices import Choice
from rules.core.model import Character
from rules.core.results import Mark, Tone
from rules.sheets import syntax
from rules.sheets.building import Ask, Pick
from rules.sheets.syntax import Entry

_BOXES = ("a", "b", "c", "d", "e")
_MORE = "more"
_REPLACES = "A ready-made character replaces the statistics, skills, weapons and powers chosen so far."
_GONE = "That choice is no longer on offer, so nothing changed. Open the panel again with /character build."


@dataclass(frozen=True)
class GoToStep(ComponentAction):
    name = "buildstep"
    who: int
    step: int | None = None  # None for its menu.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class Choose(ComponentAction):
    name = "buildpick"
    who: int
    step: int
    pick: int
    page: int
    chosen: tuple[str, ...] = entered(())  # A checksum of the option's entries.


@dataclass(frozen=True)
class OpenAsk(ComponentAction):
    name = "buildask"
    who: int
    step: int
    mark: int  # A checksum of the entries that it makes.


@dataclass(frozen=True)
class Answer(ComponentAction):
    name = "buildform"
    who: int
    step: int
    mark: int
    a: str | tuple[str, ...] | None = entered(None)
    b: str | tuple[str, ...] | None = entered(None)
    c: str | tuple[str, ...] | None = entered(None)
    d: str | tuple[str, ...] | None = entered(None)
    e: str | tuple[str, ...] | None = entered(None)

    def text(self, place: int) -> str | None:
        value = getattr(self, _BOXES[place])
        return "".join(value).strip() if value is not None else None


@dataclass(frozen=True)
class Finish(ComponentAction):
    name = "buildfinish"
    who: int


@dataclass(frozen=True)
class Discard(ComponentAction):
    name = "builddiscard"
    who: int


def _mark(entries: Sequence[str]) -> int:
    return crc32("\n".join(entries).encode())


def _own(context: Context, who: int) -> AnySeat:
    return editing.editable(context, context.seat(who))


def _drafted(context: Context, seat: AnySeat) -> Character:
    """The draft lies on top of the sheet as it is now, so what others have changed meanwhile is kept."""
    changes = context.table.draft_of(seat)
    try:
        return editing.with_differences(context.game, seat.character, changes) if changes else seat.character
    except Refusal as refusal:  # Such as gear that has since been taken off the table's list.
        why = f"The unfinished changes to {seat.character.name} no longer fit. {refusal}"
        raise Redirection(why, (Button("Discard changes", Discard(seat.id), danger=True),)) from None


# Drawing


def _panel(context: Context, seat: AnySeat, number: int, paged: tuple[int, int] = (0, 0)) -> Reply:
    """`paged` is which of the step's lists is turned, and to which page."""
    game, character = context.game, _drafted(context, seat)
    steps = game.build_steps(character)
    step = steps[number]
    titles = tuple(
        Choice(str(place), f"Step {place + 1} of {len(steps)}: {s.title}") for place, s in enumerate(steps)
    )
    menus = [Menu(Options("Step", titles, (str(number),)), GoToStep(seat.id))]
    for place, pick in enumerate(step.picks):
        page = paged[1] if place == paged[0] else 0
        if pick.options:
            menus.append(Menu(Options(pick.prompt, _choices(pick, page)), Choose(seat.id, number, place, page)))
    buttons = [Button(ask.title, OpenAsk(seat.id, number, _mark(ask.entries))) for ask in step.asks]
    is_last, changed = number == len(steps) - 1, bool(context.table.draft_of(seat))
    if not is_last:
        buttons.append(Button("Next", GoToStep(seat.id, number + 1)))
    if changed:
        buttons.append(Button("Finish", Finish(seat.id), primary=True))
    if changed and number == 0:
        buttons.append(Button("Discard changes", Discard(seat.id), danger=True))
    lines = [game.points_spent(character), *step.lines]
    starts_afresh = any(option.afresh for pick in step.picks for option in pick.options)
    if starts_afresh and _afresh(context, character) != character:
        lines.append(Line("", _REPLACES, mark=Mark.WARNING))
    if changed:
        lines.append(Line("", "Nothing counts until you press Finish."))
    story = Story(f"Building {character.name}: {step.title}", tuple(lines), portrait=character.portrait)
    return Reply(story, private=True, menus=tuple(menus), buttons=tuple(buttons), in_place=True)


def _choices(pick: Pick, page: int) -> tuple[Choice, ...]:
    """A long list ends in a choice that turns its page, as there is no room for another button."""
    choices = list(
        {
            _mark(option.entries): Choice(str(_mark(option.entries)), option.label) for option in pick.options
        }.values()
    )
    if len(choices) <= MOST_CHOICES:
        return tuple(choices)
    size = MOST_CHOICES - 1
    start = page % ceil(len(choices) / size) * size
    return (*choices[start : start + size], Choice(_MORE, "More…"))


def open_panel(context: Context, character: str | None) -> Reply:
    return _panel(context, editing.editable(context, context.actor(character)), 0)


@looks(OpenBuilder)
def _open(context: Context, press: OpenBuilder) -> Reply:
    return replace(_panel(context, _own(context, press.who), 0), in_place=False)


@looks(GoToStep)
def _go_to(context: Context, press: GoToStep) -> Reply:
    return _panel(context, _own(context, press.who), press.chosen[0] if press.step is None else press.step)


# Changing the draft


def _change(context: Context, seat: AnySeat, start: Character, entries: Sequence[str]) -> None:
    game = context.game
    found = game.try_entries(start, [Entry(syntax.plain(entry)) for entry in entries], start)
    if found.faults:
        # The player never typed the entries, so they aren't quoted.
        raise Refusal("\n".join(fault.why for fault in found.faults))
    editing.require_same_xp(context, seat.character, found.character)
    context.table.put_draft(seat, editing.differences(game, seat.character, found.character))


def _afresh(context: Context, character: Character) -> Character:
    """With only what no ready-made character brings."""
    sheet, blank = character.sheet, context.game.blank(character.name).sheet
    kept = blank.but(items=sheet.items, counters=sheet.counters, notes=sheet.notes, homebrew=sheet.homebrew)
    return character.but(sheet=kept)


@keeps(Choose)
def _choose(context: Context, press: Choose) -> Reply:
    seat = _own(context, press.who)
    if press.chosen == (_MORE,):
        return _panel(context, seat, press.step, (press.pick, press.page + 1))
    character = _drafted(context, seat)
    options = context.game.build_steps(character)[press.step].picks[press.pick].options
    option = next((option for option in options if (str(_mark(option.entries)),) == press.chosen), None)
    if option is None:
        raise Refusal(_GONE)
    _change(context, seat, _afresh(context, character) if option.afresh else character, option.entries)
    return _panel(context, seat, press.step)


def _ask(context: Context, seat: AnySeat, step: int, mark: int) -> Ask:
    for ask in context.game.build_steps(_drafted(context, seat))[step].asks:
        if _mark(ask.entries) == mark:
            return ask
    raise Refusal(_GONE)


@looks(OpenAsk)
def _open_form(context: Context, press: OpenAsk) -> Form:
    return _form(context, Answer(press.who, press.step, press.mark))


@reopens(Answer)
def _form(context: Context, form: Answer) -> Form:
    ask = _ask(context, _own(context, form.who), form.step, form.mark)
    parts: dict[str, TextBox | Options] = {}
    for place, box in enumerate(ask.boxes):
        text = form.text(place) or box.text
        if box.among:
            parts[_BOXES[place]] = Options(box.label, tuple(choices.plain(box.among)), (text,))
        else:
            # Boxes that make one entry between them are all needed.
            parts[_BOXES[place]] = TextBox(
                box.label, text, box.longest, paragraph=False, required=len(ask.entries) == 1
            )
    return Form(ask.title, form, parts)


@keeps(Answer)
def _answer(context: Context, form: Answer) -> Reply:
    seat = _own(context, form.who)
    ask = _ask(context, seat, form.step, form.mark)
    typed = [form.text(place) or "" for place in range(len(ask.boxes))]
    for box, text in zip(ask.boxes, typed, strict=True):
        if box.kind == "number" and text and not re.fullmatch(r"[+-]?\d+(?: ?/ ?\d+)?", syntax.plain(text)):
            raise Refusal(f"{box.label} takes a whole number, not “{text}”.")
        if box.kind == "name" and re.search("[,;]", text):
            raise Refusal(f"A name can't have a comma or semicolon in it, as “{text}” has.")
    entries = [
        entry.format(*typed)
        for entry in ask.entries
        if all(typed[int(n)] for n in re.findall(r"\{(\d)\}", entry))
    ]
    _change(context, seat, _drafted(context, seat), entries)
    return _panel(context, seat, form.step)


@keeps(Discard)
def _discard(context: Context, press: Discard) -> Reply:
    seat = context.require_control(context.seat(press.who))
    context.table.put_draft(seat, {})
    return _panel(context, seat, 0)


@plays(Finish)
def _finish(context: Context, press: Finish) -> Reply:
    game, seat = context.game, _own(context, press.who)
    before, after = seat.character, _drafted(context, seat)
    if not context.table.draft_of(seat):
        raise Refusal(f"{before.name} is finished already, and has no changes waiting.")
    context.table.put_draft(seat, {})
    if before.sheet != game.blank(before.name).sheet:
        return editing.revise(context, seat, after)
    editing.require_same_xp(context, before, after)
    after = context.table.put(seat, after).character
    lines = tuple(editing.sheet_lines(game, after))
    return Reply(
        Story(f"{after.name} is ready", lines, Tone.SUCCESS, portrait=after.portrait, about=(after.name,))
    )
