"""What has been added to a sheet in a private thread, and is known only there."""

from collections.abc import Callable, Iterable, Mapping

from bot.engine.records import AnySeat
from rules.basics import names
from rules.core import packs
from rules.core.model import Character

# A key of a seat's secrets is one of these, and then a name or a note's text.
NOTE, COUNTER, THING, TALENT = "note ", "counter ", "thing ", "talent "


def _amounts(character: Character) -> dict[str, int]:
    """How much there is of each entry that can be a secret."""
    sheet = character.sheet
    found = {NOTE + note: 1 for note in sheet.notes}
    found |= {COUNTER + name: counter.value for name, counter in sheet.counters.items()}
    found |= {TALENT + name: 1 for name in sheet.talents}
    return found | {THING + name: count for name, count in packs.counts(character).items()}


def after_change(old: AnySeat | None, new: AnySeat, scene: int | None) -> AnySeat:
    """The seat with its secrets, once it has been changed in this private scene, or with None in the open."""
    secrets, told = (old.secrets, old.told) if old else ({}, {})
    if new.scene is not None or (scene is None and not secrets):
        return new.but(secrets=secrets, told=told)
    was, now = _amounts(old.character) if old else {}, _amounts(new.character)
    kept, told_now = {}, {}
    for key in filter(now.__contains__, secrets):
        known = told.get(key, 0)
        if scene is None:
            known += now[key] - was.get(key, 0)
        # A secret is out once some of it is spent in the open, or none of it is left.
        if known == 0 or 0 < known < now[key]:
            kept[key] = secrets[key]
            if known:
                told_now[key] = known
    if scene is not None:
        added = [key for key in now if key not in was]
        if old is None or not (old.character.sheet.pack or old.character.sheet.skills):
            added = [key for key in added if key.startswith(NOTE)]  # What they start with is no secret.
        kept |= dict.fromkeys(added, scene)
    return new.but(secrets=kept, told=told_now)


def with_told_parts(seat: AnySeat, in_scene: Callable[[int], bool]) -> dict[str, int]:
    """The secrets of some scenes, and how much of each is known to all."""
    return {key: seat.told.get(key, 0) for key, scene in seat.secrets.items() if in_scene(scene)}


def names_of(keys: Iterable[str], *kinds: str) -> frozenset[str]:
    return frozenset(key.removeprefix(kind) for key in keys for kind in kinds if key.startswith(kind))


def unseen(seat: AnySeat, is_known: Callable[[int], bool]) -> frozenset[str]:
    """The names of their things and talents that only a scene that isn't known has heard of."""
    if not seat.secrets:
        return frozenset()
    keys = [key for key, scene in seat.secrets.items() if not is_known(scene) and key not in seat.told]
    return names_of(keys, THING, TALENT)


def without(seat: AnySeat, is_known: Callable[[int], bool]) -> Character:
    """The character without what was added in any scene that isn't known."""
    return without_secrets(seat.character, with_told_parts(seat, lambda scene: not is_known(scene)))


def without_secrets(character: Character, secrets: Mapping[str, int]) -> Character:
    """`secrets` gives how much of each stays."""
    if not secrets:
        return character
    things, talents = names_of(secrets, THING), names_of(secrets, TALENT)
    sheet = character.sheet.without_talents(talents)
    counters = {}
    for name, counter in sheet.counters.items():
        if COUNTER + name not in secrets:
            counters[name] = counter
        elif secrets[COUNTER + name]:
            counters[name] = counter.but(value=min(counter.value, secrets[COUNTER + name]))
    pack = [thing for thing in sheet.pack if thing.name not in things]
    for name, count in packs.counts(character).items():
        if secrets.get(THING + name):
            pack.append(packs.new(character, name).but(count=min(count, secrets[THING + name])))
    unheard_of = (things | talents) - {thing.name for thing in pack}
    known = sheet.but(
        notes=tuple(note for note in sheet.notes if NOTE + note not in secrets),
        counters=counters,
        pack=tuple(pack),
        homebrew=tuple(gear for gear in sheet.homebrew if not names.exact(gear.name, unheard_of)),
    )
    return character.but(sheet=known, unseen=frozenset())


def scene_of(seat: AnySeat, name: str) -> int | None:
    """The scene in which alone their counter or thing of this name is known, if there is one."""
    key = names.exact(COUNTER + name, seat.secrets) or names.exact(THING + name, seat.secrets)
    return seat.secrets[key] if key else None


def in_public(seat: AnySeat) -> Character:
    return without(seat, lambda scene: False)
