"""What has been added to a sheet in a private thread, and is known only there."""

from collections.abc import Callable, Iterable, Mapping

from bot.engine.records import AnySeat
from rules.basics import names
from rules.core import packs
from rules.core.model import Character, Counter, Thing
from rules.game.game import Game
from rules.play import belongings
from rules.sheets import syntax

# A key of a seat's secrets is one of these, and then a name or a note's text.
NOTE, COUNTER, THING, TALENT = "note ", "counter ", "thing ", "talent "


def _amounts(character: Character) -> dict[str, int]:
    """Give how much there is of each sheet entry that can be a secret, by its key."""
    sheet = character.sheet
    found = {}
    for note in sheet.notes:
        found[NOTE + note] = 1
    for name, counter in sheet.counters.items():
        found[COUNTER + name] = counter.value
    for name in sheet.talents:
        found[TALENT + name] = 1
    for name, count in packs.counts(character).items():
        found[THING + name] = count
    return found


def after_change(
    old: AnySeat | None, new: AnySeat, scene: int | None, is_known: Callable[[int], bool], game: Game
) -> AnySeat:
    """Give the seat with its secrets, after a change in this private scene, or with None in the open."""
    secrets, told = (old.secrets, old.told) if old else ({}, {})
    is_in_the_open = scene is None
    belongs_to_a_scene = new.scene is not None
    if belongs_to_a_scene or (is_in_the_open and not secrets):
        return new.but(secrets=secrets, told=told)

    was: dict[str, int] = {}
    if old:
        old = _with_purses_joined(game, old, new.character)
        secrets, told, was = old.secrets, old.told, _amounts(old.character)
    now = _amounts(new.character)
    kept, told_now = {}, {}
    for key, known_in in secrets.items():
        if key not in now:
            continue
        known_to_all = told.get(key, 0)
        change = now[key] - was.get(key, 0)
        if is_in_the_open:
            known_to_all += change
        elif change < 0 and not is_known(known_in):  # Another private scene spends the part that it sees.
            known_to_all = max(0, known_to_all + change)
        # A secret is out once some of it is spent in the open, or none of it is left.
        if known_to_all == 0:
            kept[key] = known_in
        elif 0 < known_to_all < now[key] or (known_to_all == now[key] and _has_a_maximum(new, key)):
            kept[key] = known_in
            told_now[key] = known_to_all
    if scene is not None:
        for key in _new_secrets(old, was, now, game.currency):
            kept.setdefault(key, scene)
    return new.but(secrets=kept, told=told_now)


def _has_a_maximum(seat: AnySeat, key: str) -> bool:
    """Say whether the secret is a counter with a maximum, which stays secret when all its value is known."""
    counters = seat.character.sheet.counters
    return any(COUNTER + name == key and counter.most for name, counter in counters.items())


def _with_purses_joined(game: Game, old: AnySeat, new: Character) -> AnySeat:
    """Give the old seat with each counter in the pack that a change has moved there.

    As much of it is known to all as was known of the counter and of the thing together.
    """
    for name in old.character.sheet.counters:
        thing = names.exact(name, packs.counts(new))
        if thing is None or name in new.sheet.counters:
            continue
        joined = belongings.with_purse_joined(game, old.character, name)
        if joined is old.character:
            continue
        public = packs.with_purse_joined(in_public(old), name)
        secrets = syntax.without(old.secrets, COUNTER + name)
        told = syntax.without(old.told, COUNTER + name)
        if scene := old.secrets.get(THING + thing) or old.secrets.get(COUNTER + name):
            secrets[THING + thing] = scene
            told[THING + thing] = packs.count_of(public, name)
        old = old.but(character=joined, secrets=secrets, told=told)
    return old


def _new_secrets(
    old: AnySeat | None, was: Mapping[str, int], now: Mapping[str, int], currency: str
) -> list[str]:
    """List the keys of what a change in a private scene has added, and is known only there."""
    # Everyone sees a purse change, so they see a first sum too, which could otherwise be spent only there.
    added = [key for key in now if key not in was and not packs.is_money(key.removeprefix(THING), currency)]
    had_a_sheet = old is not None and (old.character.sheet.pack or old.character.sheet.skills)
    if had_a_sheet:
        return added
    return [key for key in added if key.startswith(NOTE)]  # What they start with is no secret.


def with_told_parts(seat: AnySeat, in_scene: Callable[[int], bool]) -> dict[str, int]:
    """Give the keys of the secrets of some scenes, each with how much of it is known to all."""
    return {key: seat.told.get(key, 0) for key, scene in seat.secrets.items() if in_scene(scene)}


def names_of(keys: Iterable[str], *kinds: str) -> frozenset[str]:
    """Give the names in those of the keys that are of these kinds, such as THING."""
    found = set()
    for key in keys:
        for kind in kinds:
            if key.startswith(kind):
                found.add(key.removeprefix(kind))
    return frozenset(found)


def unseen(seat: AnySeat, is_known: Callable[[int], bool]) -> frozenset[str]:
    """Give the names of their things and talents that only a scene that isn't known has heard of."""
    if not seat.secrets:
        return frozenset()
    keys = [key for key, scene in seat.secrets.items() if not is_known(scene) and key not in seat.told]
    return names_of(keys, THING, TALENT)


def without(seat: AnySeat, is_known: Callable[[int], bool]) -> Character:
    """Give the character without what was added in any scene that isn't known."""
    secrets = with_told_parts(seat, lambda scene: not is_known(scene))
    return without_secrets(seat.character, secrets)


def without_secrets(character: Character, secrets: Mapping[str, int]) -> Character:
    """Give the character without these secrets. `secrets` says how much of each stays, by its key."""
    if not secrets:
        return character
    things, talents = names_of(secrets, THING), names_of(secrets, TALENT)
    sheet = character.sheet.without_talents(talents)
    pack = _known_things(character, sheet.pack, secrets)
    carried = {thing.name for thing in pack}
    unheard_of = (things | talents) - carried
    known = sheet.but(
        notes=tuple(note for note in sheet.notes if NOTE + note not in secrets),
        counters=_known_counters(sheet.counters, secrets),
        pack=tuple(pack),
        homebrew=tuple(gear for gear in sheet.homebrew if not names.exact(gear.name, unheard_of)),
    )
    return packs.with_only_their_own_lying(character.but(sheet=known, unseen=frozenset()))


def _known_things(character: Character, pack: Iterable[Thing], secrets: Mapping[str, int]) -> list[Thing]:
    """List the things that are no secret, and as many of each secret one as are known to all.

    Those on the ground are the first to be known, and then the one in use, as if they had no others.
    """
    lying = packs.lying(character)
    known = []
    counted: dict[str, int] = {}
    for thing in pack:  # Things in use come first.
        told = secrets.get(THING + thing.name)
        if told is None:
            known.append(thing)
            continue
        if thing.used_as:
            told -= lying.get(thing.name, 0)
        so_far = counted.get(thing.name, 0)
        count = min(thing.count, told - so_far)
        if count > 0:
            known.append(thing.but(count=count))
            counted[thing.name] = so_far + count
    return known


def _known_counters(counters: Mapping[str, Counter], secrets: Mapping[str, int]) -> dict[str, Counter]:
    """Give the counters that are no secret, and as much of each secret one as is known to all."""
    known = {}
    for name, counter in counters.items():
        told = secrets.get(COUNTER + name)
        if told is None:
            known[name] = counter
        elif told:
            known[name] = Counter(value=min(counter.value, told))  # Its maximum is a part of the secret.
    return known


def scene_of(seat: AnySeat, name: str) -> int | None:
    """Give the scene in which alone their counter or thing of this name is known, if there is one."""
    key = names.exact(COUNTER + name, seat.secrets) or names.exact(THING + name, seat.secrets)
    return seat.secrets[key] if key else None


def in_public(seat: AnySeat) -> Character:
    """Give the character as they are known outside every private scene."""
    return without(seat, lambda scene: False)
