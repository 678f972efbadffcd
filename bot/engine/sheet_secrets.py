"""What has been added to a sheet in a private thread, and is known only there."""

from collections.abc import Callable

from bot.engine.records import AnySeat
from rules.core import packs
from rules.core.model import Character

NOTE, COUNTER, THING = "note ", "counter ", "thing "  # Before its text or name, as a key of a seat's secrets.


def _entries(character: Character) -> dict[str, object]:
    sheet = character.sheet
    found: dict[str, object] = {NOTE + note: note for note in sheet.notes}
    found |= {COUNTER + name: counter for name, counter in sheet.counters.items()}
    return found | {THING + name: count for name, count in packs.counts(character).items()}


def after_change(old: AnySeat | None, new: AnySeat, scene: int | None) -> dict[str, int]:
    """A seat's secrets once it has been changed in this private scene, or with None in the open."""
    secrets = old.secrets if old else {}
    if new.scene is not None or (scene is None and not secrets):
        return secrets
    was, now = _entries(old.character) if old else {}, _entries(new.character)
    secrets = {key: place for key, place in secrets.items() if key in now}
    if scene is None:  # What is counted, used or handed over in the open is out.
        return {key: place for key, place in secrets.items() if now[key] == was.get(key)}
    added = [key for key in now if key not in was]
    if old is None or not (old.character.sheet.pack or old.character.sheet.skills):
        added = [key for key in added if key.startswith(NOTE)]  # The kit that they start with is no secret.
    return secrets | dict.fromkeys(added, scene)


def without(seat: AnySeat, is_known: Callable[[int], bool]) -> Character:
    """The character without what was added in any scene that isn't known."""
    unknown = {key for key, scene in seat.secrets.items() if not is_known(scene)}
    if not unknown:
        return seat.character
    sheet = seat.character.sheet
    things = {key.removeprefix(THING) for key in unknown if key.startswith(THING)}
    return seat.character.with_sheet(
        notes=tuple(note for note in sheet.notes if NOTE + note not in unknown),
        counters={name: counter for name, counter in sheet.counters.items() if COUNTER + name not in unknown},
        pack=tuple(thing for thing in sheet.pack if thing.name not in things),
        homebrew=tuple(gear for gear in sheet.homebrew if gear.name not in things),
    )


def in_public(seat: AnySeat) -> Character:
    return without(seat, lambda scene: False)
