"""The private panel on which a character is built. Its changes wait in a draft until they are finished."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from zlib import crc32

from bot.engine import involve, jobs, knowledge
from bot.engine.caller import Caller
from bot.engine.components import (
    MOST_CHOICES,
    Button,
    FileBox,
    Form,
    Menu,
    Options,
    TextBox,
)
from bot.engine.context import Context
from bot.engine.handlers import handles, handles_on_runner, reopens
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Story
from bot.features.characters import drafts, editing, finishing
from bot.features.characters.builder_buttons import (
    BOXES,
    Choose,
    Discard,
    FillIn,
    GoToStep,
    OpenAsk,
    OpenUpload,
    UploadPortrait,
)
from bot.features.characters.buttons import OpenBuilder
from bot.features.characters.drafts import Drafted
from bot.features.characters.finishing import Finish
from bot.features.uploads import picture_files
from rules import Line, Refusal
from rules.basics import choices, names, parsing
from rules.basics.choices import SEPARATOR, Choice
from rules.core import packs
from rules.core.model import Character
from rules.core.steps import Mark
from rules.game.game import Game
from rules.play import belongings
from rules.sheets.building import Ask, Pick
from rules.sheets.syntax import SheetEntry

_MORE = "more"
_REPLACES = "A ready-made character replaces the statistics, skills and powers. What you own goes in the pack."
_GONE = "That choice is no longer on offer, so nothing changed. Open the panel again with /character build."


def _mark(entries: Sequence[str]) -> int:
    return crc32("\n".join(entries).encode())


def _own(context: Context, who: int) -> AnySeat:
    return _as_they_know_it(context, involve.numbered(context, who))


def _as_they_know_it(context: Context, seat: AnySeat) -> AnySeat:
    """A draft holds only changes, so it can be made on a sheet without the secrets that are kept from them."""
    return finishing.buildable(context, seat).but(character=knowledge.known(context, seat, in_private=True))


def _drafted(context: Context, seat: AnySeat) -> Character:
    return drafts.applied(context.game, seat.character, context.table.draft_of(seat)).character


# Drawing


def _panel(context: Context, seat: AnySeat, number: int, paged: tuple[int, int] = (0, 0)) -> Reply:
    """`paged` is which of the step's lists is turned, and to which page."""
    game = context.game
    drafted = drafts.applied(game, seat.character, context.table.draft_of(seat))
    character = drafted.character
    steps = game.system.build_pages(game.sheets, character)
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
    if any(entry.startswith("portrait") for ask in step.asks for entry in ask.entries):
        buttons.append(Button("Upload a portrait", OpenUpload(seat.id, number)))
    is_last, changed = number == len(steps) - 1, bool(context.table.draft_of(seat))
    if not is_last:
        buttons.append(Button("Next", GoToStep(seat.id, number + 1)))
    if changed:
        buttons.append(Button("Finish", Finish(seat.id), primary=True))
        buttons.append(Button("Discard changes", Discard(seat.id), danger=True))
    lines = [game.sheets.points_spent(character), *step.lines]
    starts_afresh = any(option.afresh for pick in step.picks for option in pick.options)
    if starts_afresh and _afresh(context, character, seat.character) != character:
        lines.append(Line("", _REPLACES, mark=Mark.WARNING))
    if changed:
        lines += _what_finishing_does(context, seat, drafted)
    story = Story(f"Building {character.name}: {step.title}", tuple(lines), portrait=character.portrait)
    return Reply(story, private=True, menus=tuple(menus), buttons=tuple(buttons), in_place=True)


def _changes(game: Game, before: Character, after: Character) -> list[Line]:
    """A line for each kind, since a ready-made character changes a great deal."""
    without_things = (character.with_sheet(pack=(), counters={}) for character in (before, after))
    used_before = [thing.name for thing in before.sheet.pack if thing.used_as]
    used_after = [thing.name for thing in after.sheet.pack if thing.used_as]
    kinds = {
        "Sheet": [line.sentence for line in editing.changes(game, *without_things)],
        "Things": belongings.differences(before, after),
        "Taken up": [name for name in used_after if name not in used_before],
        "Put in the pack": [
            name for name in used_before if name not in used_after and packs.named(after, name)
        ],
        "Other figures": [
            name
            for name in packs.counts(after)
            if packs.named(before, name) and packs.new(before, name) != packs.new(after, name)
        ],
    }
    return [Line(kind, SEPARATOR.join(changes)) for kind, changes in kinds.items() if changes]


def _what_finishing_does(context: Context, seat: AnySeat, drafted: Drafted) -> list[Line]:
    lines = _changes(context.game, seat.character, drafted.character)
    lines.insert(0, Line("Your changes", "" if lines else "none that still apply"))
    if drafted.dropped:
        why = f"{names.listing(drafted.dropped)}, which has changed since or is no longer on offer"
        lines.append(Line("Left out", why, mark=Mark.WARNING))
    approval = ", and a GM approves" if finishing.needs_approval(context) else ""
    return [*lines, Line("", f"Nothing counts until you press Finish{approval}.")]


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
    return _panel(context, _as_they_know_it(context, involve.own(context, character)), 0)


@handles(OpenBuilder, jobs.look)
def _open(context: Context, press: OpenBuilder) -> Reply:
    return replace(_panel(context, _own(context, press.who), 0), in_place=False)


@handles(GoToStep, jobs.look)
def _go_to(context: Context, press: GoToStep) -> Reply:
    return _panel(context, _own(context, press.who), press.chosen[0] if press.step is None else press.step)


# Changing the draft


def _change(context: Context, seat: AnySeat, start: Character, entries: Sequence[str]) -> None:
    game, earlier = context.game, context.table.draft_of(seat)
    before = seat.character.with_sheet(homebrew=start.sheet.homebrew)
    found = game.sheets.try_entries(start, [SheetEntry(parsing.plain(entry)) for entry in entries], before)
    if found.faults:
        # The player never typed the entries, so they aren't quoted.
        raise Refusal("\n".join(fault.why for fault in found.faults))
    editing.require_same_xp(context, seat.character, found.character)
    context.table.put_draft(
        seat, drafts.of(game, seat.character, found.character, earlier.gear if earlier else ())
    )


def _afresh(context: Context, character: Character, owned: Character) -> Character:
    """With only what no ready-made character brings. What they really own and use goes into their pack."""
    game = context.game
    for thing in character.sheet.pack:
        if thing.used_as and thing in owned.sheet.pack:
            character, _ = game.equipment.stow(character, thing)
    sheet, blank = character.sheet, game.sheets.blank(character.name).sheet
    stowed = tuple(thing for thing in sheet.pack if not thing.used_as)
    return character.but(
        sheet=blank.but(pack=stowed, counters=sheet.counters, notes=sheet.notes, homebrew=sheet.homebrew)
    )


@handles(Choose, jobs.keep)
def _choose(context: Context, press: Choose) -> Reply:
    seat = _own(context, press.who)
    if press.chosen == (_MORE,):
        return _panel(context, seat, press.step, (press.pick, press.page + 1))
    character = _drafted(context, seat)
    options = (
        context.game.system.build_pages(context.game.sheets, character)[press.step].picks[press.pick].options
    )
    option = next((option for option in options if (str(_mark(option.entries)),) == press.chosen), None)
    if option is None:
        raise Refusal(_GONE)
    entries = option.entries
    if option.then:
        offered = {str(place): follow_up for place, follow_up in enumerate(option.then.options)}
        (chosen,) = context.ask(option.then.prompt, [Choice(key, each.label) for key, each in offered.items()])
        entries = offered[chosen].entries if option.is_only_a_question else entries + offered[chosen].entries
    _change(context, seat, _afresh(context, character, seat.character) if option.afresh else character, entries)
    return _panel(context, seat, press.step)


def _ask(context: Context, seat: AnySeat, step: int, mark: int) -> Ask:
    for ask in context.game.system.build_pages(context.game.sheets, _drafted(context, seat))[step].asks:
        if _mark(ask.entries) == mark:
            return ask
    raise Refusal(_GONE)


@handles(OpenAsk, jobs.look)
def _open_form(context: Context, press: OpenAsk) -> Form:
    return _form(context, FillIn(press.who, press.step, press.mark))


@reopens(FillIn)
def _form(context: Context, form: FillIn) -> Form:
    ask = _ask(context, _own(context, form.who), form.step, form.mark)
    parts: dict[str, TextBox | Options] = {}
    for place, box in enumerate(ask.boxes):
        text = form.text(place) or box.text
        if box.among:
            parts[BOXES[place]] = Options(box.label, tuple(choices.plain(box.among)), (text,))
        else:
            # Boxes that make one entry between them are all needed.
            parts[BOXES[place]] = TextBox(
                box.label, text, box.longest, paragraph=False, required=len(ask.entries) == 1
            )
    return Form(ask.title, form, parts)


@handles(FillIn, jobs.keep)
def _answer(context: Context, form: FillIn) -> Reply:
    seat = _own(context, form.who)
    ask = _ask(context, seat, form.step, form.mark)
    typed = [form.text(place) or "" for place in range(len(ask.boxes))]
    for box, text in zip(ask.boxes, typed, strict=True):
        if box.kind == "number" and text and not re.fullmatch(r"[+-]?\d+(?: ?/ ?\d+)?", parsing.plain(text)):
            raise Refusal(f"{box.label} takes a whole number, not “{text}”.")
        if box.kind in {"name", "skill"} and re.search("[,;]", text):
            raise Refusal(f"A name can't have a comma or semicolon in it, as “{text}” has.")
    if ask.boxes[0].kind == "skill":
        typed[0] = _skill_meant(context, _drafted(context, seat), typed[0])
    entries = [
        entry.format(*typed)
        for entry in ask.entries
        if all(typed[int(n)] for n in re.findall(r"\{(\d)\}", entry))
    ]
    _change(context, seat, _drafted(context, seat), entries)
    return _panel(context, seat, form.step)


def _skill_meant(context: Context, character: Character, typed: str) -> str:
    """A new skill whose name is nearly another's is queried, and a statistic is no skill."""
    game = context.game
    skills = [*game.sheets.usual_skills, *character.sheet.skills]
    known = [*skills, *game.sheets.known_names(character)]
    if not names.exact(typed, known) and (near := names.near_miss(typed, known)):
        offers = [Choice(near, near), Choice(typed, f"A new skill called {typed}")]
        (typed,) = context.ask(f"By “{typed}”, did you mean {near}?", offers)
    if not names.exact(typed, skills) and names.exact(typed, known):
        raise Refusal(f"{typed} is no skill in this game. Another step sets it: choose that under Step.")
    return typed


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
        _change(context, seat, _drafted(context, seat), [picture.entry])
        return _panel(context, seat, form.step)

    return await runner.keep(caller, put_in_the_draft)


@handles(Discard, jobs.keep)
def _discard(context: Context, press: Discard) -> Reply:
    seat = _own(context, press.who)
    context.table.put_draft(seat, None)
    return _panel(context, seat, 0)
