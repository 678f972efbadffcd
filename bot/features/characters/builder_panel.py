"""Drawing the builder's panel: one step of the building, and what the draft has changed so far."""

from collections.abc import Sequence
from math import ceil
from zlib import crc32

from bot.engine.components import MOST_CHOICES, Button, Menu, Options
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.characters import drafts, editing, finishing
from bot.features.characters.builder_buttons import Choose, Discard, GoToStep, OpenAsk, OpenUpload
from bot.features.characters.drafts import Drafted
from bot.features.characters.finishing import Finish
from rules import Line
from rules.basics import names
from rules.basics.choices import SEPARATOR, Choice
from rules.core import packs
from rules.core.model import Character
from rules.core.steps import Mark
from rules.game.game import Game
from rules.play import belongings
from rules.sheets import syntax
from rules.sheets.building import Page, Pick
from rules.sheets.syntax import SheetEntry

MORE = "more"  # The value of the choice that turns a list's page.
_REPLACES = "A ready-made character replaces the statistics, skills and powers. What you own goes in the pack."


def checksum(entries: Sequence[str]) -> int:
    """Give the number by which a component knows the option or the form that makes these sheet entries."""
    return crc32("\n".join(entries).encode())


def draw(
    context: Context, seat: AnySeat, number: int, *, turned_pick: int = 0, page: int = 0, taken: str = ""
) -> Reply:
    """Give the panel at the step with this number. Of its lists, `turned_pick` is at `page`.

    `taken` is the label of a ready-made character that has just been picked.
    """
    game = context.game
    draft = context.table.draft_of(seat)
    drafted = drafts.applied(game, seat.character, draft)
    character = drafted.character
    steps = game.system.build_pages(game.sheets, character)
    step = steps[number]

    menus = [_menu_of_steps(seat, steps, number)]
    for place, pick in enumerate(step.picks):
        if pick.options:
            its_page = page if place == turned_pick else 0
            options = Options(pick.prompt, _page_of_choices(pick, its_page))
            menus.append(Menu(options, Choose(seat.id, step=number, pick=place, page=its_page)))

    buttons = _buttons_for_forms(seat, step, number)
    if number != len(steps) - 1:
        buttons.append(Button("Next", GoToStep(seat.id, number + 1)))
    if draft:
        buttons.append(Button("Finish", Finish(seat.id), primary=True))
        buttons.append(Button("Discard changes", Discard(seat.id), danger=True))

    lines = [game.sheets.points_spent(character)]
    if taken:
        lines.append(Line("Started from", taken))
    elif step.advice and drafts.afresh(game, character, seat.character) == character:
        lines.append(Line("", step.advice))
    lines += step.lines
    if _could_lose_work(game, step, character, seat.character):
        lines.append(Line("", _REPLACES, mark=Mark.WARNING))
    if draft:
        lines += _what_finishing_does(context, seat, drafted, lists_changes=number == 0)
    story = Story(f"Building {character.name}: {step.title}", tuple(lines), portrait=character.portrait)
    return Reply(story, private=True, menus=tuple(menus), buttons=tuple(buttons), in_place=True)


def _menu_of_steps(seat: AnySeat, steps: Sequence[Page], number: int) -> Menu:
    titles = []
    for place, step in enumerate(steps):
        titles.append(Choice(str(place), f"Step {place + 1} of {len(steps)}: {step.title}"))
    return Menu(Options("Step", tuple(titles), chosen=(str(number),)), GoToStep(seat.id))


def _page_of_choices(pick: Pick, page: int) -> tuple[Choice, ...]:
    """A long list ends in a choice that turns its page, as there is no room for another button."""
    by_value = {}  # Options that make the same entries are offered once.
    for option in pick.options:
        value = str(checksum(option.entries))
        by_value[value] = Choice(value, option.label)
    choices = tuple(by_value.values())
    if len(choices) <= MOST_CHOICES:
        return choices
    page_size = MOST_CHOICES - 1
    page_count = ceil(len(choices) / page_size)
    start = (page % page_count) * page_size
    return (*choices[start : start + page_size], Choice(MORE, "More…"))


def _buttons_for_forms(seat: AnySeat, step: Page, number: int) -> list[Button]:
    buttons = []
    for ask in step.asks:
        buttons.append(Button(ask.title, OpenAsk(seat.id, number, checksum(ask.entries))))
    if _sets_the_portrait(step):
        buttons.append(Button("Upload a portrait", OpenUpload(seat.id, number)))
    return buttons


def _sets_the_portrait(step: Page) -> bool:
    """Say whether one of the step's forms makes an entry that a sheet reads as its portrait."""
    for ask in step.asks:
        for entry in ask.entries:
            if SheetEntry(entry).after("portrait") is not None:
                return True
    return False


def _could_lose_work(game: Game, step: Page, character: Character, owned: Character) -> bool:
    """Say whether the step offers ready-made characters, and one would replace choices of the player's own.

    `owned` is the character without the draft.
    """
    ready_made = []
    for pick in step.picks:
        ready_made += [option for option in pick.options if option.afresh]
    if not ready_made:
        return False
    emptied = drafts.afresh(game, character, owned)
    if emptied == character:
        return False
    for option in ready_made:
        entries = [SheetEntry(syntax.tidied(entry)) for entry in option.entries]
        as_offered = game.sheets.try_entries(emptied, entries, owned).character
        if game.sheets.fields(as_offered) == game.sheets.fields(character):
            return False
    return True


def _what_finishing_does(
    context: Context, seat: AnySeat, drafted: Drafted, *, lists_changes: bool
) -> list[Line]:
    """The list of changes is long, so only the step at which the panel opens has it."""
    if lists_changes:
        changes = _changes(context.game, seat.character, drafted.character)
        lines = [Line("Your changes", "" if changes else "none that still apply"), *changes]
    else:
        lines = [Line("", "Step 1 lists your changes.")]
    if drafted.dropped:
        why = f"{names.listing(drafted.dropped)}, which has changed since or is no longer on offer"
        lines.append(Line("Left out", why, mark=Mark.WARNING))
    if finishing.needs_approval(context):
        lines.append(Line("", "Nothing counts until you press Finish, and a GM approves."))
    else:
        lines.append(Line("", "Nothing counts until you press Finish."))
    return lines


def _changes(game: Game, before: Character, after: Character) -> list[Line]:
    """Give one line for each kind of change, since a ready-made character changes a great deal."""
    on_the_sheet = editing.changes(game, _without_belongings(before), _without_belongings(after))
    no_longer_used = _used_only_by(before, other=after)
    # All that a new character wears or wields is among their new things.
    taken_up = [] if drafts.is_blank(game, before) else _used_only_by(after, other=before)
    by_kind = {
        "Sheet": [line.sentence for line in on_the_sheet],
        "Things": belongings.differences(before, after),
        "Taken up": taken_up,
        "Put in the pack": [name for name in no_longer_used if packs.named(after, name)],
        "Other figures": _things_with_new_figures(before, after),
    }
    lines = []
    for kind, changes in by_kind.items():
        if changes:
            lines.append(Line(kind, SEPARATOR.join(changes)))
    return lines


def _without_belongings(character: Character) -> Character:
    return character.with_sheet(pack=(), counters={})


def _used_only_by(character: Character, other: Character) -> list[str]:
    """Name the things that the character wears or wields, and the other doesn't."""
    used_by_other = _in_use(other)
    return [name for name in _in_use(character) if name not in used_by_other]


def _in_use(character: Character) -> list[str]:
    return [thing.name for thing in character.sheet.pack if thing.used_as]


def _things_with_new_figures(before: Character, after: Character) -> list[str]:
    changed = []
    for name in packs.counts(after):
        if packs.named(before, name) and packs.new(before, name) != packs.new(after, name):
            changed.append(name)
    return changed
