"""Applying changes that were chosen on a sheet as it once was, to the sheet as it is now."""

from rules.basics import names
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character, Counter
from rules.game.game import Game
from rules.play import belongings


def merged(game: Game, was: Character, wanted: Character, now: Character) -> Character:
    """The character `now`, changed as `was` was changed into `wanted`.

    Things and counters go up or down by as much as they did there, so what has been given away stays away.
    """
    if was.sheet == now.sheet and was.portrait == now.portrait and was.hidden == now.hidden:
        return wanted if was.state == now.state else wanted.but(state=now.state)
    if was.state == now.state and was.sheet.pack == wanted.sheet.pack:
        now = now.but(state=wanted.state)
    now = now.with_sheet(homebrew=wanted.sheet.homebrew + now.sheet.homebrew)
    after = _with_figures(game, was, wanted, now)
    after = after.with_sheet(
        pack=now.sheet.pack, counters=_counters(was, wanted, now), homebrew=now.sheet.homebrew
    )
    for name in packs.counts(was) | packs.counts(wanted):
        after = _with_things(game, was, wanted, after, name).with_sheet(homebrew=now.sheet.homebrew)
    return game.equipment.with_definitions(after)


def figures(game: Game, character: Character) -> dict[str, str]:
    """The entries of a sheet that are neither things nor counters."""
    return game.sheets.fields(character.with_sheet(pack=(), counters={}))


def _with_figures(game: Game, was: Character, wanted: Character, now: Character) -> Character:
    old, new, fields = figures(game, was), figures(game, wanted), figures(game, now)
    for name in old.keys() - new.keys():
        fields.pop(name, None)
    fields |= {name: value for name, value in new.items() if old.get(name) != value}
    return game.sheets.with_fields(now, fields)


def _counters(was: Character, wanted: Character, now: Character) -> dict[str, Counter]:
    old, new = was.sheet.counters, wanted.sheet.counters
    counters = {name: counter for name, counter in now.sheet.counters.items() if name in new or name not in old}
    for name, counter in new.items():
        if counter == old.get(name):
            continue
        spelt = names.exact(name, counters) or name
        value = counters.get(spelt, Counter()).value + counter.value - old.get(name, Counter()).value
        value = min(value, counter.most) if counter.most else within(name, max(0, value), 0, MOST_COUNTED)
        counters[spelt] = counter.but(value=max(0, value))
    return counters


def _is_in_use(character: Character, name: str) -> bool:
    return any(thing.used_as for thing in packs.named(character, name))


def _with_things(game: Game, was: Character, wanted: Character, now: Character, name: str) -> Character:
    """Apply what was done to the things of one name."""
    model = packs.new(wanted, name)
    if packs.named(was, name) and packs.named(wanted, name) and packs.new(was, name) != model:
        now = packs.with_figures_of(now, model)
    gained = packs.count_of(wanted, name) - packs.count_of(was, name)
    lost = min(-gained, packs.count_of(now, name))
    if gained > 0:
        now = packs.put(now, (packs.new(now, name) if packs.named(now, name) else model).but(count=gained))
    elif lost > 0:
        now = belongings.take_out(game, now, name, lost)[0].with_sheet(homebrew=now.sheet.homebrew)

    should_be_in_use = _is_in_use(wanted, name)
    things = packs.named(now, name)
    if not things or should_be_in_use in {_is_in_use(was, name), _is_in_use(now, name)}:
        return now
    return (
        game.equipment.take_up(now, things[0]) if should_be_in_use else game.equipment.stow(now, things[-1])[0]
    )
