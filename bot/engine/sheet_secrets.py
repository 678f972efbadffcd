"""What has been added to a sheet in a private thread, and is known only there."""

from collections.abc import Callable, Collection, Iterable

from bot.engine.records import AnySeat
from rules.core import names, packs
from rules.core.model import Character

# A key of a seat's secrets is one of these, and then a name or a note's text.
NOTE, COUNTER, THING, TALENT = "note ", "counter ", "thing ", "talent "


def _entries(character: Character) -> dict[str, object]:
    sheet = character.sheet
    found: dict[str, object] = {NOTE + note: note for note in sheet.notes}
    found |= {COUNTER + name: counter for name, counter in sheet.counters.items()}
    found |= {TALENT + name: name for name in sheet.talents}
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
        added = [key for key in added if key.startswith(NOTE)]  # What they start with is no secret.
    return secrets | dict.fromkeys(added, scene)


def _unknown(seat: AnySeat, is_known: Callable[[int], bool]) -> set[str]:
    return {key for key, scene in seat.secrets.items() if not is_known(scene)}


def names_of(keys: Iterable[str], *kinds: str) -> frozenset[str]:
    return frozenset(key.removeprefix(kind) for key in keys for kind in kinds if key.startswith(kind))


def unseen(seat: AnySeat, is_known: Callable[[int], bool]) -> frozenset[str]:
    """The names of their things and talents that were added in any scene that isn't known."""
    return names_of(_unknown(seat, is_known), THING, TALENT) if seat.secrets else frozenset()


def without(seat: AnySeat, is_known: Callable[[int], bool]) -> Character:
    """The character without what was added in any scene that isn't known."""
    return without_keys(seat.character, _unknown(seat, is_known))


def without_keys(character: Character, unknown: Collection[str]) -> Character:
    if not unknown:
        return character
    things, talents = names_of(unknown, THING), names_of(unknown, TALENT)
    sheet = character.sheet.without_talents(talents)
    known = sheet.but(
        notes=tuple(note for note in sheet.notes if NOTE + note not in unknown),
        counters={name: counter for name, counter in sheet.counters.items() if COUNTER + name not in unknown},
        pack=tuple(thing for thing in sheet.pack if thing.name not in things),
        homebrew=tuple(gear for gear in sheet.homebrew if not names.exact(gear.name, things | talents)),
    )
    return character.but(sheet=known, unseen=frozenset())


def scene_of(seat: AnySeat, name: str) -> int | None:
    """The scene in which alone their counter or thing of this name is known, if there is one."""
    key = names.exact(COUNTER + name, seat.secrets) or names.exact(THING + name, seat.secrets)
    return seat.secrets[key] if key else None


def in_public(seat: AnySeat) -> Character:
    return without(seat, lambda scene: False)
