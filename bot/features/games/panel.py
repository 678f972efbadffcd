"""Drawing the panel on which a game is edited: one page of its file, and a sample character's odds."""

import asyncio
from dataclasses import replace
from typing import Any
from zlib import crc32

from bot.engine.components import MOST_CHOICES, Button, Menu, Options
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.games import changing, sampling
from bot.features.games.buttons import (
    DiscardRules,
    GoToPage,
    MoveUp,
    OpenEntry,
    OpenNames,
    RemoveEntry,
    ReviewRules,
    StartFrom,
)
from rules import Line
from rules.basics.choices import Choice, explained
from rules.core import paths
from rules.core.steps import Mark
from rules.files import editing, pages, ready
from rules.files.editing import Key
from rules.files.pages import Page, Shape
from rules.game.game import Game

_ENTRIES_SHOWN = 20
_ROOM_FOR_ENTRIES = 2000


def drafted(context: Context) -> Game:
    """Give the game as it would be if the draft counted."""
    draft = changing.waiting_draft(context)
    setup = changing.setup_for(context, draft) if draft else context.table.setup
    return setup.game()


def mark_of_page(page: Page) -> int:
    """Give the number by which a component knows a page."""
    return crc32(page.title.encode())


def mark_of_entry(key: Key, entry: Any) -> int:
    """Give the number by which a component knows an entry. One in a list is known by its contents too."""
    text = f"{key} {entry}" if isinstance(key, int) else str(key)
    return crc32(text.encode())


async def draw(context: Context, page_mark: int | None = None, start: int = 0) -> Reply:
    """Give the panel at a page, or at the first if there is no such page any more."""
    game = drafted(context)
    every_page = pages.of(game)
    marks = [mark_of_page(page) for page in every_page]
    place = marks.index(page_mark) if page_mark in marks else 0
    page, mark = every_page[place], marks[place]

    entries = editing.entries(game, page)
    if start >= len(entries):
        start = 0
    shown = dict(list(entries.items())[start : start + _ENTRIES_SHOWN])
    lines: list[Passage] = [
        Line("", page.advice),
        *_entry_lines(page, shown),
        *await asyncio.to_thread(sampling.of_a_character, game),
    ]

    # A game of many meters has more pages than a menu holds, so it offers those around this one.
    first = max(0, min(place - MOST_CHOICES // 2, len(marks) - MOST_CHOICES))
    titles = tuple(
        Choice(str(mark_of_page(each)), each.title) for each in every_page[first : first + MOST_CHOICES]
    )
    menus = [Menu(Options("Part of the game", titles, chosen=(str(mark),)), GoToPage())]
    menus += _entry_menus(game, page, shown, start)
    buttons = _entry_buttons(game, page, entries)
    if len(entries) > _ENTRIES_SHOWN:
        buttons.append(Button(f"More {page.noun}s", GoToPage(mark, start + _ENTRIES_SHOWN)))
    elif place + 1 < len(marks):
        buttons.append(Button("Next", GoToPage(marks[place + 1])))
    if game.system.wound_tables and not page.path:
        lines.append(Pointer("For its wound tables, weapons and armour, use", command="/game wounds /gear add"))
    if draft := context.table.rules_draft:
        if draft.house is not None:
            lines.append(Line("", "This is the file that was last imported, and not the table's rules."))
        lines.append(Line("", "Nothing counts until you press Finish."))
        buttons.append(Button("Finish", ReviewRules(), primary=True))
        buttons.append(Button("Discard changes", DiscardRules(), danger=True))
    story = Story(f"Editing {game.title}: {page.title}", tuple(lines))
    return Reply(story, private=True, menus=tuple(menus), buttons=tuple(buttons), in_place=True)


def _name_and_text(key: Key, entry: Any) -> tuple[str, str]:
    if isinstance(key, str):
        return key, paths.in_words(entry)
    return entry["name"], paths.in_words(paths.put(entry, ("name",), None))


def _entry_lines(page: Page, shown: dict[Key, Any]) -> list[Line]:
    if not shown:
        return [Line("", "There is none yet.")]
    if page.shape is Shape.ONE:
        filled_in = [(box.label.partition(",")[0], box.shown(shown[None])) for box in page.boxes]
        return [Line(label, text, mark=Mark.QUOTED) for label, text in filled_in if text]
    room = _ROOM_FOR_ENTRIES // len(shown)
    lines = []
    for key, entry in shown.items():
        name, text = _name_and_text(key, entry)
        if name in page.meanings:
            text += f" · {page.meanings[name]}"
        room_for_text = max(20, room - len(name))
        if len(text) > room_for_text:
            text = text[: room_for_text - 1] + "…"
        lines.append(Line(name, text, mark=Mark.QUOTED))
    return lines


def _entry_menus(game: Game, page: Page, shown: dict[Key, Any], start: int) -> list[Menu]:
    mark = mark_of_page(page)
    if not page.path:
        games = tuple(Choice(key, title) for key, title in ready.titles().items())
        return [Menu(Options("Start again from another game…", games), StartFrom())]
    if page.shape is Shape.ONE or not shown:
        return []

    offers, removable = [], []
    for key, entry in shown.items():
        name, text = _name_and_text(key, entry)
        offer = replace(explained(name, text), value=str(mark_of_entry(key, entry)))
        offers.append(offer)
        if not editing.is_the_systems(game, page, key):
            removable.append(replace(offer, label=f"Remove {name}"))
        elif game.rules.is_changed(*map(str, page.path), name):
            removable.append(replace(offer, label=f"Put back the usual {name}"))
    menus = [Menu(Options("Change…", tuple(offers)), OpenEntry(mark, start))]
    if removable:
        menus.append(Menu(Options("Remove…", tuple(removable)), RemoveEntry(mark)))
    if page.is_ordered and len(offers) > 1:
        movable = tuple(replace(offer, label=f"Move up {offer.label}") for offer in offers[1:])
        menus.append(Menu(Options("Move up…", movable), MoveUp(mark)))
    return menus


def _entry_buttons(game: Game, page: Page, entries: dict[Key, Any]) -> list[Button]:
    mark = mark_of_page(page)
    if page.meanings or (page.names_figures and not game.rules.is_all_its_own):
        return []
    if page.shape is not Shape.ONE:
        buttons = [Button("Add", OpenEntry(mark))]
        if page.can_be_named_at_once:
            buttons.append(Button("Name them all", OpenNames(mark)))
        return buttons
    buttons = [Button("Change" if entries else "Add", OpenEntry(mark))]
    if entries and page.noun:
        buttons.append(Button("Remove", RemoveEntry(mark)))
    return buttons
