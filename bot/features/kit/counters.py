"""The /counter command: experience, other figures, money, and the table's clocks."""

from dataclasses import replace

from bot.engine import involve, knowledge, lookup, permissions, sheet_secrets
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, taken_names, telling
from bot.features.kit import counter_changes
from bot.features.kit.counter_changes import CounterChange
from rules import Line, Refusal
from rules.basics import choices, names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.basics.models import label
from rules.core import packs
from rules.core.model import MOST_ITEMS, XP, Character, Counter
from rules.core.steps import Mark, Pool, about
from rules.dice.evaluate import evaluate
from rules.dice.notation import parse_amount
from rules.game.game import Game
from rules.play import belongings, clashes, merging
from rules.sheets import kit, syntax

TABLE = "table"


def counter(context: Context, text: str, count: CounterChange, target: str | None) -> Reply:
    """Show or change a counter of the targets' or of the table's. With no target, the caller's comes first."""
    if count.dice is None:
        return _counter(context, text, count, target)
    rolled, working = evaluate(parse_amount(count.dice), context.dice.die)
    reply = _counter(context, text, replace(count, change=rolled), target)
    roll = Line(names.signed(rolled), working, audience=reply.options_audience, mark=Mark.DICE)
    return replace(reply, story=replace(reply.story, lines=(roll, *reply.story.lines)))


def _counter(context: Context, text: str, count: CounterChange, target: str | None) -> Reply:
    name = kit.counter_name(label(text))
    if not names.exact(name, context.table.props.counters):  # So that “Coin” starts no purse beside Coins.
        name = names.singular_or_plural(name, [context.game.currency]) or name
    if count.change is not None and count.value is not None:
        raise Refusal("Give a change or a new value, but not both.")
    if count.remove and count != CounterChange(remove=True):
        raise Refusal("To remove a counter, leave out the figures.")
    if target is None or means_the_table(context, target):
        _reach_a_scenes_own(context, name)
    if target is None:
        name = _meant(context, name, _counters_at_hand(context), count)
    if _is_the_tables(context, name, target):
        return _of_table(context, name, count)
    if pool := names.exact(name, context.game.harm.pools):
        raise Refusal(f"{pool} is a pool, and not a counter. Use /spend, or as a GM /heal.")
    return _of_characters(context, _targets(context, target, count), name, count)


def _counters_at_hand(context: Context) -> list[str]:
    """Name the counters that a command with no target may mean: the caller's character's, and the table's."""
    found: list[str] = []
    if own := lookup.default_actor(context):
        found += countable(context.game, knowledge.known(context, own, in_private=True))
    found += context.table.props.counters
    return found


def _targets(context: Context, target: str | None, count: CounterChange) -> list[AnySeat]:
    if target is None:
        if context.is_gm and lookup.default_actor(context) is None:
            raise Refusal("Say whose with “target”: a name, a group such as players, or table.")
        return [involve.own(context, None)]
    if count.only_looks:
        return involve.several(context, target)
    return involve.several_own(context, target, lambda seat: not seat.character.state.dead, "dead")


def _reach_a_scenes_own(context: Context, name: str) -> None:
    """From the table's channel, a GM's command on a private thread's counter is answered in private."""
    table = context.table
    if not (context.is_gm and context.is_at_the_table) or names.exact(name, table.props.counters):
        return
    for scene, own in table.props_by_scene.items():
        if names.exact(name, own.counters):
            involve.scene(context, table.scenes.now_at(scene))
            return


def _reach_a_secret(context: Context, seats: list[AnySeat], name: str) -> None:
    """Carry the command into the scene where a sheet's counter is a secret, if the caller knows of it.

    It is refused if it has several targets, or is given in another private thread.
    """
    for seat in seats:
        scene = sheet_secrets.scene_of(seat, _their_name_for(seat.character, name))
        if scene and knowledge.has_been_in(context, scene) and not context.table.is_in_view(scene):
            if len(seats) > 1 or context.table.viewpoint:
                where = lookup.place_name(context, scene)
                raise Refusal(f"{seat.character.name}'s {name} is known only in {where}. Change it there.")
            involve.scene(context, context.table.scenes.now_at(scene))


def means_the_table(context: Context, text: str) -> bool:
    """Say whether a target is the table itself. A character called Table comes first."""
    return names.fold(text) in {TABLE, f"the{TABLE}"} and not lookup.named(context, text)


def change_purse(context: Context, name: str, change: int) -> Counter | None:
    """Add to or take from a counter that the table has, and give it as it is afterwards."""
    _of_table(context, name, CounterChange(change=change))
    return context.table.props.counters.get(name)


def require_no_maximum(context: Context, text: str) -> None:
    """Refuse a counter of the table's that a maximum keeps from being a purse, and say how to make it one."""
    counters = context.table.props.counters
    name = names.singular_or_plural(text, counters)
    if name and counters[name].most:
        command = f"/counter name:{name} maximum:0 target:table"
        raise Refusal(
            f"The table's {name} has a maximum, so it is no purse. A GM lifts the maximum with {command}."
        )


def _is_the_tables(context: Context, name: str, target: str | None) -> bool:
    if target:
        return means_the_table(context, target)
    own = lookup.default_actor(context)
    has_their_own = own and names.exact(name, countable(context.game, own.character))
    return bool(names.exact(name, context.table.props.counters)) and not has_their_own


def countable(game: Game, character: Character) -> dict[str, Counter]:
    """Give a character's counters by name, and their money as if it were one."""
    money = {}
    for name, count in packs.counts(character).items():
        if game.is_money(name):
            money[name] = Counter(value=count)
    return money | character.sheet.counters


def _meant(context: Context, name: str, known: list[str], count: CounterChange) -> str:
    """A name that is a part of another counter's may mean that one."""
    longer = [other for other in dict.fromkeys(known) if names.among_words(other, [name])]
    if names.exact(name, known) or not longer or count.change is None:
        return name
    new_one = Choice(name, f"A new counter called {name}")
    offers = [*choices.plain(longer[: MOST_CHOICES - 1]), new_one]
    return context.ask(f"Which counter do you mean by “{name}”?", offers)[0]


def _spelt(context: Context, name: str, known: list[str], count: CounterChange) -> str:
    """A counter that isn't there is made, unless it looks like a slip or there is nothing to make it with."""
    name = _meant(context, name, known, count)
    if found := names.singular_or_plural(name, known):
        return found
    if context.game.is_money(name) and not count.remove and not names.near_miss(name, known):
        return name
    if count.only_looks or count.remove:
        return names.find(name, known, "counter")
    if count.value is not None:
        return name
    if near := names.near_miss(name, known):
        raise Refusal(f"Did you mean {near}? To start a new counter called {name}, give it a value.")
    return name


def _of_table(context: Context, name: str, count: CounterChange) -> Reply:
    """Show or change one of the table's own counters."""
    permissions.require_table(context)
    counters = context.table.props.counters
    name = _spelt(context, name, list(counters), count)
    old = counters.get(name)
    # Anyone can draw on a shared purse, or on what refills. A clock is the GM's.
    is_a_purse = old is not None and not old.most
    draws_on_a_store = old is not None and old.refills and (count.change or 0) < 0
    is_open_to_anyone = count.only_looks or ((is_a_purse or draws_on_a_store) and count.only_adjusts)
    if not is_open_to_anyone:
        permissions.require_gm(
            context, "start a counter for the table, set one, move a clock or add to a store"
        )

    new = count.applied(name, "the table", old)
    _require_a_free_name(context, name, old, new)
    if new is None:
        counters = syntax.without(counters, name)
    else:
        counters = syntax.put(counters, name, new, MOST_ITEMS, "counters")
    context.table.props = context.table.props.but(counters=counters)
    lines: tuple[Passage, ...] = ()
    if new and new.most:
        lines = (Pool(name, new.value, new.most, is_a_clock=True),)
    return Reply(Story(f"The table's {name}: {counter_changes.in_words(old, new)}", lines))


def _of_characters(context: Context, seats: list[AnySeat], name: str, count: CounterChange) -> Reply:
    """Show or change the same counter for each of some characters."""
    name = _spelt(context, name, _names_on_sheets(context, seats, name), count)
    if not count.only_looks:
        _require_leave(context, name, count)
        _reach_a_secret(context, seats, name)
    lines: list[Passage] = []
    for seat in seats:
        lines.append(_apply_to(context, seat, name, count))
    if name == XP and any(_has_points_to_spend(context, seat) for seat in seats):
        lines.append(Pointer("Spend it with", command="/character build"))

    hidden = [seat.character.hidden for seat in seats]
    if all(hidden):
        subject, audience = "A counter", Audience.GMS
    else:
        subject, audience = name, Audience.EVERYONE
    title = f"{subject} of {groups.listing(seats)}"
    if count.change and not any(hidden):
        title += f": {names.signed(count.change)}"
    story = Story(title, tuple(lines), about=telling.names_of(seats))
    return Reply(story, private=count.only_looks, options_audience=audience)


def _names_on_sheets(context: Context, seats: list[AnySeat], name: str) -> list[str]:
    """Give what the name may mean, as far as the caller knows: their counters, a thing so called, or XP."""
    counters: list[str] = []
    things: list[str] = []
    for seat in seats:
        if knowledge.may_know(context, seat.character):
            character = knowledge.known(context, seat, in_private=True)
            counters += countable(context.game, character)
            things += packs.counts(character)
    if thing := names.singular_or_plural(name, things):
        counters.append(thing)
    return [*counters, XP]


def _their_name_for(character: Character, name: str) -> str:
    """Give the name as their sheet has it, since one may have it in the singular and another in the plural."""
    return names.singular_or_plural(name, [*character.sheet.counters, *packs.counts(character)]) or name


def _apply_to(context: Context, seat: AnySeat, name: str, count: CounterChange) -> Line:
    """Make the change for one character, and give the line that tells of it."""
    game = context.game
    character = knowledge.known(context, seat, in_private=True)
    name = _their_name_for(character, name)
    if _is_a_thing(game, character, name, count):
        old, new, after = _of_a_thing(game, character, name, count)
    else:
        old, new, after = _of_a_figure(character, name, count)
        _require_a_free_name(context, name, old, new)
    text = "none"
    if old or new:
        text = counter_changes.in_words(old, new)
    if name == XP:
        after = game.sheets.with_experience(character, after)
        text += _left_to_spend(game.sheets.unspent(after))
    context.table.put(seat, merging.merged(game, character, after, seat.character))
    return about(character, character.name, text)


def _require_a_free_name(context: Context, name: str, old: Counter | None, new: Counter | None) -> None:
    """Refuse to start a counter under a name that is taken. One that is there can always be changed."""
    if old is None and new is not None and name != XP:
        taken_names.require_free_for(context, clashes.Taken(name, clashes.COUNTER))


def _has_points_to_spend(context: Context, seat: AnySeat) -> bool:
    as_they_are_now = involve.numbered(context, seat.id).character
    unspent = context.game.sheets.unspent(as_they_are_now)
    return unspent is not None and unspent > 0


Changed = tuple[Counter | None, Counter | None, Character]  # The figure before and after, and its owner after.


def _is_a_thing(game: Game, character: Character, name: str, count: CounterChange) -> bool:
    """Say whether the name is of a thing that is counted: money, or anything carried that does nothing.

    A thing that does something, or that is given a maximum, is refused.
    """
    if names.exact(name, character.sheet.counters):
        return False
    things = packs.named(character, name)
    if not things:
        return game.is_money(name) and not count.maximum
    defined = [gear.name for gear in character.sheet.homebrew]
    if count.maximum or count.refills or name in defined or game.equipment.slot_of(character, things[0]):
        raise Refusal(f"{name} is a thing that {character.name} carries, and not a counter. Use /item.")
    return True


def _of_a_thing(game: Game, character: Character, name: str, count: CounterChange) -> Changed:
    old = Counter(value=packs.count_of(character, name))
    new = old if count.only_looks else count.applied(name, character.name, old)
    new_value = new.value if new else 0
    return old, new, belongings.with_more(game, character, name, new_value - old.value)


def _of_a_figure(character: Character, name: str, count: CounterChange) -> Changed:
    counters = character.sheet.counters
    own = names.exact(name, counters) or name
    old = counters.get(own)
    new = old if count.only_looks else count.applied(name, character.name, old)
    if new is None:
        return old, new, character.with_sheet(counters=syntax.without(counters, own))
    return old, new, kit.with_counter(character, own, new)


def _left_to_spend(points: int | None) -> str:
    if points is None:
        return ""
    if points < 0:
        return f" · {-points} overspent"
    return f" · {points} to spend"


def _require_leave(context: Context, name: str, count: CounterChange) -> None:
    """Refuse a player's change to XP, and while sheets are locked any change but spending."""
    if name == XP:
        permissions.require_gm(context, "change XP")
    only_spends = count.only_adjusts and (count.change or 0) < 0
    if context.game.house.lock_sheets and not only_spends:
        permissions.require_gm(
            context, "do more than spend from a counter while the house rule lock_sheets is on"
        )
