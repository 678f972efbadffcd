"""The private panel on which a character is built. Its changes wait in a draft until they are finished."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.engine import involve, jobs, knowledge
from bot.engine.caller import Caller
from bot.engine.components import BOXES, Button, FileBox, Form, Options, TextBox
from bot.engine.context import Context
from bot.engine.handlers import handles, handles_on_runner, reopens
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.engine.runner import Runner
from bot.features.characters import builder_panel, drafts, editing, finishing
from bot.features.characters.builder_buttons import (
    Choose,
    Discard,
    FillIn,
    GoToStep,
    OpenAsk,
    OpenUpload,
    UploadPortrait,
)
from bot.features.characters.buttons import OpenBuilder
from bot.features.uploads import picture_files
from rules import Refusal
from rules.basics import choices, names, parsing
from rules.basics.choices import Choice
from rules.core.model import Character
from rules.sheets import syntax
from rules.sheets.building import Ask, Box, Option, Page, Pick
from rules.sheets.syntax import SheetEntry

_GONE = "That choice is no longer on offer, so nothing changed. Open the panel again with /character build."
_FIGURE = re.compile(r"[+-]?\d+(?: ?/ ?\d+)?")  # Such as 6, +1 or 3/7.
_BOX_IN_AN_ENTRY = re.compile(r"\{(\d)\}")


def open_panel(context: Context, character: str | None) -> Reply:
    """Give the builder's first step, for the named character or else the caller's usual one."""
    seat = _as_they_know_it(context, involve.own(context, character))
    return builder_panel.draw(context, seat, 0)


@handles(OpenBuilder, jobs.look)
def _open(context: Context, press: OpenBuilder) -> Reply:
    panel = builder_panel.draw(context, _own(context, press.who), 0)
    return replace(panel, in_place=False)


@handles(GoToStep, jobs.look)
def _go_to(context: Context, press: GoToStep) -> Reply:
    seat = _own(context, press.who)
    number = press.step
    if number is None:  # It came from the menu of steps.
        number = press.chosen[0]
    return builder_panel.draw(context, seat, number)


def _own(context: Context, who: int) -> AnySeat:
    return _as_they_know_it(context, involve.numbered(context, who))


def _as_they_know_it(context: Context, seat: AnySeat) -> AnySeat:
    """A draft holds only changes, so it can be made on a sheet without the secrets that are kept from them."""
    seat = finishing.buildable(context, seat)
    return seat.but(character=knowledge.known(context, seat, in_private=True))


def _drafted(context: Context, seat: AnySeat) -> Character:
    return drafts.applied(context.game, seat.character, context.table.draft_of(seat)).character


def _step(context: Context, character: Character, number: int) -> Page:
    game = context.game
    return game.system.build_pages(game.sheets, character)[number]


def _change_draft(context: Context, seat: AnySeat, start: Character, entries: Sequence[str]) -> None:
    """Apply the entries to `start`, and keep how that differs from the seat's character as its draft."""
    game = context.game
    earlier = context.table.draft_of(seat)
    before = seat.character.with_sheet(homebrew=start.sheet.homebrew)
    sheet_entries = [SheetEntry(syntax.tidied(entry)) for entry in entries]
    reading = game.sheets.try_entries(start, sheet_entries, before)
    if reading.faults:
        # The player never typed the entries, so they aren't quoted.
        raise Refusal("\n".join(fault.why for fault in reading.faults))
    editing.require_same_xp(context, seat.character, reading.character)
    gear = earlier.gear if earlier else ()
    context.table.put_draft(seat, drafts.of(game, seat.character, reading.character, gear))


@handles(Discard, jobs.keep)
def _discard(context: Context, press: Discard) -> Reply:
    seat = _own(context, press.who)
    context.table.put_draft(seat, None)
    return builder_panel.draw(context, seat, 0)


# Choosing from a list


@handles(Choose, jobs.keep)
def _choose(context: Context, press: Choose) -> Reply:
    seat = _own(context, press.who)
    if press.chosen == (builder_panel.MORE,):
        return builder_panel.draw(context, seat, press.step, turned_pick=press.pick, page=press.page + 1)
    character = _drafted(context, seat)
    pick = _step(context, character, press.step).picks[press.pick]
    option = _option_chosen(pick, press.chosen)
    entries = _entries_of_option(context, option)
    if option.afresh:
        character = drafts.afresh(context.game, character, seat.character)
    _change_draft(context, seat, character, entries)
    return builder_panel.draw(context, seat, press.step, taken=option.label if option.afresh else "")


def _option_chosen(pick: Pick, chosen: tuple[str, ...]) -> Option:
    for option in pick.options:
        value = str(builder_panel.checksum(option.entries))
        if chosen == (value,):
            return option
    raise Refusal(_GONE)


def _entries_of_option(context: Context, option: Option) -> tuple[str, ...]:
    """Give the sheet entries that an option makes, after asking any question that comes with it."""
    question = option.then
    if question is None:
        return option.entries
    answers = {}
    offers = []
    for place, answer in enumerate(question.options):
        answers[str(place)] = answer
        offers.append(Choice(str(place), answer.label))
    (chosen,) = context.ask(question.prompt, offers)
    if option.is_only_a_question:
        return answers[chosen].entries
    return option.entries + answers[chosen].entries


# Filling in a form


@handles(OpenAsk, jobs.look)
def _open_form(context: Context, press: OpenAsk) -> Form:
    return _form(context, FillIn(press.who, press.step, press.checksum))


@reopens(FillIn)
def _form(context: Context, form: FillIn) -> Form:
    ask = _ask_meant(context, _own(context, form.who), form)
    # Boxes that make one entry between them are all needed.
    is_required = len(ask.entries) == 1
    parts: dict[str, TextBox | Options] = {}
    for place, box in enumerate(ask.boxes):
        text = form.text(place) or box.text
        if box.among:
            parts[BOXES[place]] = Options(box.label, tuple(choices.plain(box.among)), chosen=(text,))
        else:
            parts[BOXES[place]] = TextBox(box.label, text, box.longest, paragraph=False, required=is_required)
    return Form(ask.title, form, parts)


def _ask_meant(context: Context, seat: AnySeat, form: FillIn) -> Ask:
    step = _step(context, _drafted(context, seat), form.step)
    for ask in step.asks:
        if builder_panel.checksum(ask.entries) == form.checksum:
            return ask
    # A plain refusal would offer to reopen this form, which could only fail again.
    build = Button("Build", OpenBuilder(seat.id), primary=True)
    raise Redirection("That form is out of date, so nothing changed. Press Build for a new one.", (build,))


@handles(FillIn, jobs.keep)
def _answer(context: Context, form: FillIn) -> Reply:
    seat = _own(context, form.who)
    ask = _ask_meant(context, seat, form)
    typed = []
    for place, box in enumerate(ask.boxes):
        text = form.text(place) or ""
        if box.kind == "number":
            text = parsing.ungrouped(parsing.plain(text))
        _require_fitting(box, text)
        typed.append(text)
    character = _drafted(context, seat)
    if ask.boxes[0].kind == "skill":
        typed[0] = _skill_meant(context, character, typed[0])
    _change_draft(context, seat, character, _entries_of_form(ask, typed))
    return builder_panel.draw(context, seat, form.step)


def _require_fitting(box: Box, text: str) -> None:
    """Refuse text that isn't of the kind that its box takes."""
    if box.kind == "number" and text and not _FIGURE.fullmatch(text):
        raise Refusal(f"{box.label} takes a whole number, not “{text}”.")
    if box.kind in {"name", "skill"} and re.search("[,;]", text):
        raise Refusal(f"A name can't have a comma or semicolon in it, as “{text}” has.")


def _entries_of_form(ask: Ask, typed: list[str]) -> list[str]:
    """Fill in the form's entries with what was typed, leaving out any that needs an empty box."""
    entries = []
    for entry in ask.entries:
        needed = [typed[int(place)] for place in _BOX_IN_AN_ENTRY.findall(entry)]
        if all(needed):
            entries.append(entry.format(*typed))
    return entries


def _skill_meant(context: Context, character: Character, typed: str) -> str:
    """A new skill whose name is nearly another's is queried, and a statistic is no skill."""
    game = context.game
    skills = [*game.sheets.usual_skills, *character.sheet.skills]
    known = [*skills, *game.sheets.known_names(character)]
    if not names.exact(typed, known):
        near = names.near_miss(typed, known)
        if near:
            offers = [Choice(near, near), Choice(typed, f"A new skill called {typed}")]
            (typed,) = context.ask(f"By “{typed}”, did you mean {near}?", offers)
    if not names.exact(typed, skills) and names.exact(typed, known):
        raise Refusal(f"{typed} is no skill in this game. Another step sets it: choose that under Step.")
    return typed


# Uploading a portrait


@handles(OpenUpload, jobs.look)
def _open_upload(context: Context, press: OpenUpload) -> Form:
    title = f"A portrait of {_own(context, press.who).character.name}"
    return Form(title, UploadPortrait(press.who, press.step), {"file": FileBox("PNG, JPEG, WebP or GIF")})


@handles_on_runner(UploadPortrait)
async def _upload(runner: Runner, caller: Caller, form: UploadPortrait) -> Reply:
    if caller.attachment is None:
        raise Refusal("That form came with no file. Press Upload a portrait, and choose one.")
    picture = await picture_files.receive(await runner.load(caller), caller.attachment)

    def put_in_the_draft(context: Context) -> Reply:
        seat = _own(context, form.who)
        picture_files.keep(context, picture)
        _change_draft(context, seat, _drafted(context, seat), [picture.entry])
        return builder_panel.draw(context, seat, form.step)

    return await runner.keep(caller, put_in_the_draft)
