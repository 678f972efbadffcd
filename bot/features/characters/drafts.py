"""Changes to a sheet that don't count yet. They lie on top of the sheet as it is now."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine.records import Draft
from rules import Refusal
from rules.core.model import Character, Homebrew
from rules.game.game import Game
from rules.play import merging

EntryChanges = Mapping[str, str | None]


@dataclass(frozen=True)
class Drafted:
    character: Character
    dropped: list[str]  # The entries whose changes no longer fit.


def of(game: Game, before: Character, after: Character, gear: tuple[Homebrew, ...] = ()) -> Draft:
    old, new = game.sheets.fields(before), game.sheets.fields(after)
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return Draft(
        was={name: old.get(name) for name in changed},
        changes={name: new.get(name) for name in changed},
        gear=gear if changed else (),
    )


def applied(game: Game, character: Character, draft: Draft | None) -> Drafted:
    """A change is dropped if its figure has been set to something else since, or its gear is no more."""
    if draft is None:
        return Drafted(character, [])
    start = character.with_sheet(homebrew=draft.gear + character.sheet.homebrew)
    figures, fields = merging.figures(game, start), game.sheets.fields(start)
    dropped = [name for name in figures if name in draft.changes and fields[name] != draft.was.get(name)]
    try:
        return Drafted(_merged(game, start, draft, dropped), dropped)
    except Refusal:
        dropped += [name for name in draft.changes if not _fits(game, start, draft, name)]
    try:
        return Drafted(_merged(game, start, draft, dropped), dropped)
    except Refusal:  # Each fits, but together they are over a limit.
        return Drafted(character, list(draft.changes))


def _merged(game: Game, character: Character, draft: Draft, but_for: list[str]) -> Character:
    kept = [name for name in draft.changes if name not in but_for]
    was = _with(game, character, {name: draft.was.get(name) for name in kept})
    wanted = _with(game, character, {name: draft.changes[name] for name in kept})
    return merging.merged(game, was, wanted, character)


def _fits(game: Game, character: Character, draft: Draft, name: str) -> bool:
    try:
        _merged(game, character, draft, [other for other in draft.changes if other != name])
    except Refusal:
        return False
    return True


def _with(game: Game, character: Character, changes: EntryChanges) -> Character:
    fields = game.sheets.fields(character) | dict(changes)
    return game.sheets.with_fields(
        character, {name: value for name, value in fields.items() if value is not None}
    )
