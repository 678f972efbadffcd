"""The /counter command: experience, other figures, money, and the table's clocks."""

from dataclasses import dataclass

from bot.engine import involve, knowledge, lookup, permissions, sheet_secrets
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, telling
from rules import Refusal
from rules.basics import choices, names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.basics.errors import within
from rules.basics.models import label
from rules.core import packs
from rules.core.model import MOST_COUNTED, MOST_ITEMS, XP, Character, Counter
from rules.core.steps import Pool, about
from rules.game.game import Game
from rules.play import belongings, merging
from rules.sheets import kit, syntax

TABLE = "table"


@dataclass(frozen=True, kw_only=True)
class CounterChange:
    """What to do to a counter. With none of these, it is only shown."""

    change: int | None = None
    value: int | None = None
    maximum: int | None = None  # 0 takes it away.
    remove: bool | None = None

    @property
    def only_looks(self) -> bool:
        return self == CounterChange()

    def applied(self, name: str, whose: str, counter: Counter | None) -> Counter | None:
        if self.remove:
            return None
        old = counter or Counter()
        most = (
            old.most if self.maximum is None else within("The maximum", self.maximum, 0, MOST_COUNTED) or None
        )
        value = (old.value if self.value is None else within("The value", self.value, 0, MOST_COUNTED)) + (
            self.change or 0
        )
        if value < 0:
            raise Refusal(
                f"That takes {-(self.change or 0):,} {name}, and {whose} has {value - (self.change or 0):,}."
            )
        return Counter(value=min(value, most) if most else within(name, value, 0, MOST_COUNTED), most=most)


def counter(context: Context, text: str, count: CounterChange, target: str | None) -> Reply:
    name = kit.counter_name(label(text))
    if count.change is not None and count.value is not None:
        raise Refusal("Give a change or a new value, but not both.")
    if count.remove and count != CounterChange(remove=True):
        raise Refusal("To remove a counter, leave out the figures.")
    if target is None or means_the_table(context, target):
        _reach_a_scenes_own(context, name)
    if target is None:
        own = lookup.default_actor(context)
        known = [
            *(countable(knowledge.known(context, own, in_private=True)) if own else ()),
            *context.table.props.counters,
        ]
        name = _meant(context, name, known, count)
    if _is_the_tables(context, name, target):
        return _of_table(context, name, count)
    if pool := names.exact(name, context.game.harm.pools):
        raise Refusal(f"{pool} is a pool, and not a counter. Use /spend, or as a GM /heal.")
    if target is None and context.is_gm and lookup.default_actor(context) is None:
        raise Refusal("Say whose with “target”: a name, a group such as players, or table.")
    if target is None:
        seats = [involve.own(context, None)]
    elif count.only_looks:
        seats = involve.several(context, target)
    else:
        seats = involve.several_own(context, target, lambda seat: not seat.character.state.dead, "dead")
    return _of_characters(context, seats, name, count)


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
    """The same for one on a sheet, and for anyone who knows of it."""
    for seat in seats:
        scene = sheet_secrets.scene_of(seat, name)
        if scene and knowledge.has_been_in(context, scene) and not context.table.is_in_view(scene):
            if len(seats) > 1 or context.table.viewpoint:
                where = lookup.place_name(context, scene)
                raise Refusal(f"{seat.character.name}'s {name} is known only in {where}. Change it there.")
            involve.scene(context, context.table.scenes.now_at(scene))


def means_the_table(context: Context, text: str) -> bool:
    return names.fold(text) in {TABLE, f"the{TABLE}"} and not lookup.named(context, text)


def change_purse(context: Context, name: str, change: int) -> Counter | None:
    """One that the table has."""
    _of_table(context, name, CounterChange(change=change))
    return context.table.props.counters.get(name)


def _is_the_tables(context: Context, name: str, target: str | None) -> bool:
    if target:
        return means_the_table(context, target)
    own = lookup.default_actor(context)
    has_their_own = own and names.exact(name, countable(own.character))
    return bool(names.exact(name, context.table.props.counters)) and not has_their_own


def countable(character: Character) -> dict[str, Counter]:
    """Their counters, and their money as if it were one."""
    money = {
        name: Counter(value=count) for name, count in packs.counts(character).items() if packs.is_money(name)
    }
    return money | character.sheet.counters


def _meant(context: Context, name: str, known: list[str], count: CounterChange) -> str:
    """A name that is a part of another counter's may mean that one."""
    longer = [other for other in dict.fromkeys(known) if names.among_words(other, [name])]
    if names.exact(name, known) or not longer or count.change is None:
        return name
    offers = [*choices.plain(longer[: MOST_CHOICES - 1]), Choice(name, f"A new counter called {name}")]
    return context.ask(f"Which counter do you mean by “{name}”?", offers)[0]


def _spelt(context: Context, name: str, known: list[str], count: CounterChange) -> str:
    """A counter that isn't there is made, unless it looks like a slip or there is nothing to make it with."""
    name = _meant(context, name, known, count)
    if found := names.singular_or_plural(name, known):
        return found
    if packs.is_money(name) and not count.remove and not names.near_miss(name, known):
        return name
    if count.only_looks or count.remove:
        return names.find(name, known, "counter")
    if count.value is None and (near := names.near_miss(name, known)):
        raise Refusal(f"Did you mean {near}? To start a new counter called {name}, give it a value.")
    return name


def _change(old: Counter | None, new: Counter | None) -> str:
    if new is None:
        return "removed"
    text = str(new) if old == new else f"{old or 0} → {new}"
    return f"{text}: full" if new.value == new.most else text


def _of_table(context: Context, name: str, count: CounterChange) -> Reply:
    permissions.require_table(context)
    counters = context.table.props.counters
    name = _spelt(context, name, list(counters), count)
    old = counters.get(name)
    # Anyone can draw on a shared purse. A clock is the GM's.
    if not count.only_looks and (old is None or old.most or count != CounterChange(change=count.change)):
        permissions.require_gm(context, "start a counter for the table, set one, or move a clock")
    new = count.applied(name, "the table", old)
    counters = (
        syntax.put(counters, name, new, MOST_ITEMS, "counters") if new else syntax.without(counters, name)
    )
    context.table.props = context.table.props.but(counters=counters)
    bar: tuple[Passage, ...] = (Pool(name, new.value, new.most),) if new and new.most else ()
    return Reply(Story(f"The table's {name}: {_change(old, new)}", bar))


def _of_characters(context: Context, seats: list[AnySeat], name: str, count: CounterChange) -> Reply:
    visible = [seat for seat in seats if knowledge.may_know(context, seat.character)]
    known = [known for seat in visible for known in countable(knowledge.known(context, seat, in_private=True))]
    things = [
        thing for seat in visible for thing in packs.counts(knowledge.known(context, seat, in_private=True))
    ]
    held = filter(None, [names.singular_or_plural(name, things)])
    name = _spelt(context, name, [*known, *held, XP], count)
    if not count.only_looks:
        _require_leave(context, name, count)
        _reach_a_secret(context, seats, name)
    lines: list[Passage] = []
    for seat in seats:
        character = knowledge.known(context, seat, in_private=True)
        if _is_a_thing(context.game, character, name, count):
            old, new, after = _of_a_thing(context.game, character, name, count)
        else:
            old, new, after = _of_a_figure(character, name, count)
        text = _change(old, new) if old or new else "none"
        if name == XP:
            after = context.game.sheets.with_experience(character, after)
            text += _left_to_spend(context.game.sheets.unspent(after))
        context.table.put(seat, merging.merged(context.game, character, after, seat.character))
        lines.append(about(character, character.name, text))
    if name == XP and any(
        (context.game.sheets.unspent(involve.numbered(context, seat.id).character) or 0) > 0 for seat in seats
    ):
        lines.append(Pointer("Spend it with", command="/character build"))
    secret = all(seat.character.hidden for seat in seats)
    title = f"{'A counter' if secret else name} of {groups.listing(seats)}"
    if count.change and not any(seat.character.hidden for seat in seats):
        title += f": {names.signed(count.change)}"
    story = Story(title, tuple(lines), about=telling.names_of(seats))
    return Reply(
        story, private=count.only_looks, options_audience=Audience.GMS if secret else Audience.EVERYONE
    )


Changed = tuple[Counter | None, Counter | None, Character]  # The figure before and after, and its owner after.


def _is_a_thing(game: Game, character: Character, name: str, count: CounterChange) -> bool:
    """Money is, and so is anything else that they carry and that does nothing."""
    counter = character.sheet.counters.get(names.exact(name, character.sheet.counters) or name)
    things = packs.named(character, name)
    if counter or not things:
        return counter is None and packs.is_money(name) and not count.maximum
    defined = [gear.name for gear in character.sheet.homebrew]
    if count.maximum or name in defined or game.equipment.slot_of(character, things[0]):
        raise Refusal(f"{name} is a thing that {character.name} carries, and not a counter. Use /item.")
    return True


def _of_a_thing(game: Game, character: Character, name: str, count: CounterChange) -> Changed:
    old = Counter(value=packs.count_of(character, name))
    new = old if count.only_looks else count.applied(name, character.name, old)
    return old, new, belongings.with_more(game, character, name, (new.value if new else 0) - old.value)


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
    return f" · {points} to spend" if points >= 0 else f" · {-points} overspent"


def _require_leave(context: Context, name: str, count: CounterChange) -> None:
    if name == XP:
        permissions.require_gm(context, "change XP")
    only_spends = count == CounterChange(change=count.change) and (count.change or 0) < 0
    if context.game.house.lock_sheets and not only_spends:
        permissions.require_gm(
            context, "do more than spend from a counter while the house rule lock_sheets is on"
        )
