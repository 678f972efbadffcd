"""Applying changes that were chosen on a sheet as it once was, to the sheet as it is now."""

from rules.basics import names
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character, Counter
from rules.game.game import Game
from rules.play import belongings

_BESIDES_STATE = ("sheet", "portrait", "prefix", "hidden")


def merged(game: Game, was: Character, wanted: Character, now: Character) -> Character:
    """Give the character `now`, changed as `was` was changed into `wanted`.

    Things and counters go up or down by as much as they did there, so what has been given away stays away.
    """
    is_state_unchanged = was.state == now.state
    is_the_rest_unchanged = all(getattr(was, part) == getattr(now, part) for part in _BESIDES_STATE)
    if is_the_rest_unchanged:
        return wanted if is_state_unchanged else wanted.but(state=now.state)
    if is_state_unchanged and was.sheet.pack == wanted.sheet.pack:
        now = now.but(state=wanted.state)

    # Each change drops the definitions that aren't in use yet, so all are put back until the last is made.
    homebrew = wanted.sheet.homebrew + now.sheet.homebrew
    now = now.with_sheet(homebrew=homebrew)
    after = _with_figures(game, was, wanted, now)
    after = after.with_sheet(pack=now.sheet.pack, counters=_counters(was, wanted, now), homebrew=homebrew)
    for name in packs.counts(was) | packs.counts(wanted):
        after = _with_things(game, was, wanted, after, name)
        after = after.with_sheet(homebrew=homebrew)
    return game.equipment.with_definitions(after)


def figures(game: Game, character: Character) -> dict[str, str]:
    """Give the entries of a sheet that are neither things nor counters."""
    return game.sheets.fields(character.with_sheet(pack=(), counters={}))


def _with_figures(game: Game, was: Character, wanted: Character, now: Character) -> Character:
    """Apply what was done to the `figures`: those that were removed, added or changed."""
    old = figures(game, was)
    new = figures(game, wanted)
    fields = figures(game, now)
    for name in old.keys() - new.keys():
        fields.pop(name, None)
    for name, value in new.items():
        if old.get(name) != value:
            fields[name] = value
    return game.sheets.with_fields(now, fields)


def _counters(was: Character, wanted: Character, now: Character) -> dict[str, Counter]:
    """Give the present counters, each moved by as much as it was, and without what was seen and removed."""
    old, new = was.sheet.counters, wanted.sheet.counters
    counters = {}
    for name, present in now.sheet.counters.items():
        if name in new or name not in old:
            counters[name] = present
        elif unseen := _unseen_part(present, old[name]):
            counters[name] = unseen
    for name, counter in new.items():
        if counter == old.get(name):
            continue
        spelt = names.exact(name, counters) or name
        seen = old.get(name, Counter())
        present = counters.get(spelt, Counter())
        value = max(0, present.value + counter.value - seen.value)
        if present.most and not (seen.most or counter.most):
            # A maximum that they didn't see is neither lifted nor allowed to swallow what they add.
            counters[spelt] = present.holding(min(value, MOST_COUNTED))
            continue
        if counter.most and not seen.most:
            # Nor does a new maximum swallow a part that they didn't see.
            counters[spelt] = counter.holding(min(value, MOST_COUNTED))
            continue
        if counter.most:
            value = min(value, counter.most)
        else:
            within(name, value, 0, MOST_COUNTED)
        counters[spelt] = counter.but(value=value)
    return counters


def _unseen_part(present: Counter, seen: Counter) -> Counter | None:
    """Give what a counter has beyond what was seen of it: more of it, or a maximum."""
    if present.value > seen.value or (present.most and not seen.most):
        return present.but(value=max(0, present.value - seen.value))
    return None


def _with_things(game: Game, was: Character, wanted: Character, now: Character, name: str) -> Character:
    """Apply what was done to the things of one name: to their figures, their count and their use."""
    model = packs.new(wanted, name)
    is_on_both_sheets = packs.named(was, name) and packs.named(wanted, name)
    if is_on_both_sheets and packs.new(was, name) != model:
        now = packs.with_figures_of(now, model)

    gained = packs.count_of(wanted, name) - packs.count_of(was, name)
    lost = min(-gained, packs.count_of(now, name))
    has_an_unseen_namesake = not packs.named(was, name) and packs.named(now, name)
    if has_an_unseen_namesake and game.equipment.slot_of(wanted, model) and packs.new(now, name) != model:
        # Each keeps its own figures, as when one is handed over.
        now, _, _ = belongings.receive(game, now, model.but(count=gained))
        return now
    if gained > 0:
        thing = packs.new(now, name) if packs.named(now, name) else model
        now = packs.put(now, thing.but(count=gained))
    elif lost > 0:
        with_fewer, _ = belongings.take_out(game, now, name, lost)
        now = with_fewer.with_sheet(homebrew=now.sheet.homebrew)

    should_be_in_use = packs.is_in_use(wanted, name)
    if should_be_in_use == packs.is_in_use(was, name):
        return now
    return _with_use(game, now, name, should_be_in_use=should_be_in_use)


def _with_use(game: Game, character: Character, name: str, *, should_be_in_use: bool) -> Character:
    """Take up or stow their thing of this name, unless they have none or it is so already."""
    things = packs.named(character, name)
    if not things or should_be_in_use == packs.is_in_use(character, name):
        return character
    if should_be_in_use:
        return game.equipment.take_up(character, things[0])
    after, _ = game.equipment.stow(character, things[-1])
    return after
