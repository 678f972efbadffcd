"""What each press on the game's panel does. Its changes wait in a draft until they are finished."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine import jobs, permissions
from bot.engine.components import BOXES, MOST_CHOICES, Form, Options, TextBox
from bot.engine.context import Context
from bot.engine.handlers import handles, reopens
from bot.engine.records import RulesDraft
from bot.engine.reply import Reply
from bot.features.games import changing, panel
from bot.features.games.buttons import (
    DiscardRules,
    FillInEntry,
    FillInNames,
    GoToPage,
    MoveUp,
    OpenEntry,
    OpenNames,
    RemoveEntry,
    StartFrom,
)
from rules import Refusal
from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.basics.errors import FileFault
from rules.files import editing, pages, ready
from rules.files.editing import Changes, Key
from rules.files.forms import Box
from rules.files.pages import Page, Shape
from rules.game.game import Game
from rules.play import definitions
from rules.play.new_names import NONE, NewNames

_GONE = "That is no longer in the game, so nothing changed. Open the panel again with /game edit."


def _require_gm(context: Context) -> None:
    permissions.require_gm(context, "edit the game")


async def open_panel(context: Context) -> Reply:
    """Give a GM the panel at its first page."""
    _require_gm(context)
    return replace(await panel.draw(context), in_place=False)


@handles(GoToPage, jobs.look)
async def _go_to(context: Context, press: GoToPage) -> Reply:
    _require_gm(context)
    page = press.chosen[0] if press.chosen else press.page
    return await panel.draw(context, page, press.start or 0)


@handles(DiscardRules, jobs.keep)
async def _discard(context: Context, press: DiscardRules) -> Reply:
    _require_gm(context)
    if context.table.rules_draft:
        context.ask(
            "That drops all the changes that are waiting, any other GM's too, and /undo can't bring them back.",
            [Choice("yes", "Discard them")],
        )
    context.table.rules_draft = None
    return await panel.draw(context)


@handles(StartFrom, jobs.keep)
async def _start_from(context: Context, press: StartFrom) -> Reply:
    _require_gm(context)
    key = names.whole("".join(press.chosen), ready.titles(), "game")
    file = ready.game_file(key)
    changing.ask_before_replacing_the_draft(context, "that game")
    context.table.rules_draft = RulesDraft(system=file.system.key, changes=file.changes)
    return await panel.draw(context)


def _page(context: Context, mark: int) -> tuple[Game, Page]:
    _require_gm(context)
    game = panel.drafted(context)
    for page in pages.of(game):
        if panel.mark_of_page(page) == mark:
            return game, page
    raise Refusal(_GONE)


def _key(game: Game, page: Page, marks: Sequence[int | None]) -> Key:
    """Give the entry that a menu or a form names. With none, it is a new one or the only one."""
    if not marks or marks[0] is None:
        return None
    for key, entry in editing.entries(game, page).items():
        if panel.mark_of_entry(key, entry) == marks[0]:
            return key
    raise Refusal(_GONE)


async def _keep(
    context: Context,
    game: Game,
    page: Page,
    make: Callable[[], Changes],
    *,
    new_names: NewNames = NONE,
    removes: bool = False,
) -> Reply:
    """Put an edit in the draft, unless the game couldn't be played so, and draw the panel again."""
    table = context.table
    try:
        changes = await asyncio.to_thread(definitions.checked_changes, game.system, make())
    except FileFault as fault:
        raise editing.in_the_panels_words(fault, page, was_removed=removes) from None
    present = table.setup.changes
    unchanged = RulesDraft(system=table.setup.system, changes=present, began_from=present)
    draft = changing.waiting_draft(context) or unchanged
    since_the_tables = NewNames.between(
        table.setup.game(), game.system(changes=changes), new_names.after(draft.new_names)
    )
    draft = draft.but(changes=changes, new_names=since_the_tables.by_kind)
    is_in_the_same_order = str(changes) == str(present)
    table.rules_draft = None if draft == unchanged and is_in_the_same_order else draft
    return await panel.draw(context, panel.mark_of_page(page))


# One entry


@handles(OpenEntry, jobs.look)
def _open_entry(context: Context, press: OpenEntry) -> Form:
    return _entry_form(context, FillInEntry(press.page, press.chosen[0] if press.chosen else None))


def _boxes(page: Page) -> list[Box]:
    if page.asks_for_a_name:
        return [Box("Its name", (), longest=names.LONGEST_NAME, is_required=True), *page.boxes]
    return list(page.boxes)


def _as_it_stands(game: Game, page: Page, key: Key) -> list[str]:
    """Give what each box of an entry's form starts with."""
    entries = editing.entries(game, page)
    texts = [str(key or "")] if page.asks_for_a_name else []
    for box in page.boxes:
        if key in entries:
            texts.append(box.shown(entries[key]))
        else:
            texts.append(box.example or box.shown(None))
    return texts


@reopens(FillInEntry)
def _entry_form(context: Context, form: FillInEntry) -> Form:
    game, page = _page(context, form.page)
    key = _key(game, page, [form.entry])
    is_reopened = form != FillInEntry(form.page, form.entry)
    parts: dict[str, TextBox | Options] = {}
    for place, (box, standing) in enumerate(zip(_boxes(page), _as_it_stands(game, page, key), strict=True)):
        text = (form.text(place) or "") if is_reopened else standing
        if 0 < len(box.choices) <= MOST_CHOICES:
            parts[BOXES[place]] = Options(box.label, tuple(choices.plain(box.choices)), chosen=(text,))
        else:
            longest = max(box.longest, len(text))
            parts[BOXES[place]] = TextBox(
                box.label, text, longest, paragraph=box.is_long, required=box.is_required
            )
    if key is None and page.shape is not Shape.ONE:
        return Form(f"A new {page.noun}", form, parts)
    return Form(str(key) if page.meanings else page.title, form, parts)


@handles(FillInEntry, jobs.keep, heavy=True)
async def _fill_in_entry(context: Context, form: FillInEntry) -> Reply:
    game, page = _page(context, form.page)
    key = _key(game, page, [form.entry])
    typed = []
    for place, standing in enumerate(_as_it_stands(game, page, key)):
        text = form.text(place)
        typed.append(standing if text is None else text)
    new_names = editing.renamed_by(page, key, typed)
    return await _keep(
        context, game, page, lambda: editing.with_entry(game, page, key, typed), new_names=new_names
    )


@handles(RemoveEntry, jobs.keep, heavy=True)
async def _remove(context: Context, press: RemoveEntry) -> Reply:
    game, page = _page(context, press.page)
    key = _key(game, page, press.chosen)
    if key not in editing.entries(game, page):
        raise Refusal(_GONE)
    return await _keep(context, game, page, lambda: editing.without_entry(game, page, key), removes=True)


@handles(MoveUp, jobs.keep, heavy=True)
async def _move_up(context: Context, press: MoveUp) -> Reply:
    game, page = _page(context, press.page)
    place = _key(game, page, press.chosen)
    if not isinstance(place, int):
        raise Refusal(_GONE)
    return await _keep(context, game, page, lambda: editing.moved_up(game, page, place))


# All the names at once


@handles(OpenNames, jobs.look)
def _open_names(context: Context, press: OpenNames) -> Form:
    return _names_form(context, FillInNames(press.page))


@reopens(FillInNames)
def _names_form(context: Context, form: FillInNames) -> Form:
    game, page = _page(context, form.page)
    text = form.text or "\n".join(map(str, editing.entries(game, page)))
    return Form(page.title, form, {"text": TextBox("One a line. Type over a name to rename it", text)})


@handles(FillInNames, jobs.keep, heavy=True)
async def _fill_in_names(context: Context, form: FillInNames) -> Reply:
    game, page = _page(context, form.page)
    return await _keep(context, game, page, lambda: editing.with_names(game, page, form.text))
