"""Putting other rules in the place of a table's, with every character kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.engine import knowledge, records
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.records import MOST_FORMER_NAMES, AnySeat, Props, RulesDraft, Seat, Setup
from bot.engine.reply import Reply
from bot.features.common import taken_names
from bot.features.games import belongings, open_calls, shops
from bot.features.games.shops import Restock
from rules import SYSTEMS, Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.core import paths
from rules.core.house import House
from rules.core.model import MOST_GEAR, Counter
from rules.files import differences
from rules.game.game import Game
from rules.play import clashes, definitions, recasting
from rules.play.new_names import NewNames
from rules.sheets.renaming import Renames


@dataclass
class Plan:
    """It is all that a change of rules would do to a table."""

    old: Game
    new: Game
    setup: Setup
    renames: dict[str, str]  # Of figures.
    new_names: NewNames  # Of all else.
    counters: dict[str, Counter] = field(default_factory=dict)  # Those of the whole table.
    props: dict[int, Props] = field(default_factory=dict)  # By private scene.
    shops: dict[int, Restock] = field(default_factory=dict)  # By scene, as the table keeps them.
    calls: list[Call] = field(default_factory=list)
    why_calls_end: dict[int, str] = field(default_factory=dict)  # By the call's id.
    seats: list[AnySeat] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)  # The gear and conditions of the whole table that go.
    dropped_in_secret: list[str] = field(default_factory=list)  # Those of private scenes, as the GM knows them.
    costs_anything: bool = False  # Some gear, condition or character loses something, even in secret.


def waiting_draft(context: Context) -> RulesDraft | None:
    """Give the table's draft, with any section that has changed at the table since and not in the draft."""
    draft, setup = context.table.rules_draft, context.table.setup
    if draft is None or draft.began_from in (None, setup.changes) or draft.system != setup.system:
        return draft
    merged = dict(draft.changes)
    for key in dict.fromkeys([*draft.changes, *setup.changes]):
        if draft.changes.get(key) == paths.get(draft.began_from, (key,)):
            merged = paths.put(merged, (key,), setup.changes.get(key))
    try:
        definitions.checked_changes(SYSTEMS[draft.system], merged)
    except Refusal:  # The two don't go together, and the review will say all that the draft would undo.
        return draft
    return draft.but(changes=merged, began_from=setup.changes)


def ask_before_replacing_the_draft(context: Context, replacement: str) -> None:
    """Ask before work on the panel is replaced, since a draft is outside undo."""
    draft = context.table.rules_draft
    if draft and draft.house is None:
        context.ask(
            f"Changes are waiting in /game edit, and {replacement} would replace them.",
            [Choice("yes", "Replace them")],
        )


def setup_for(context: Context, draft: RulesDraft) -> Setup:
    """Give the table's setup with a draft's rules, and with as much of its gear as works under them."""
    setup = context.table.setup
    system = SYSTEMS[draft.system]
    # Who may attack or edit is the table's own affair, so those house rules stay unless a file gives them.
    kept = system.house_type.model_fields if draft.house is None else House.model_fields
    house = {name: value for name, value in setup.house.items() if name in kept} | (draft.house or {})
    house = system.house_type.model_validate(house).changed()

    old, new = setup.game(), system(changes=draft.changes)
    new_names = NewNames.between(old, new, draft.new_names)
    own = _that_work(old, new, Props(gear=setup.gear, effects=setup.effects), new_names)
    gear = {names.fold(piece.name): piece for piece in (*own.gear, *draft.gear)}
    if len(gear) > MOST_GEAR:
        raise Refusal(f"With the file's, the table would have more than {MOST_GEAR} pieces of its own gear.")
    return setup.but(
        system=draft.system, changes=draft.changes, house=house, gear=tuple(gear.values()), effects=own.effects
    )


def _that_work(old: Game, new: Game, props: Props, new_names: NewNames) -> Props:
    """Give props with any new names, and without the gear and conditions that the new rules can't play."""
    renames = Renames(recasting.renames(old, new))
    gear = []
    for piece in props.gear:
        renamed = new_names.in_gear(renames.in_gear(piece))
        if recasting.works(new, renamed):
            gear.append(renamed)
    effects = {}
    for name, text in props.effects.items():
        if recasting.is_an_effect(new, renames.in_effect(text)):
            effects[new_names.of("condition", name)] = renames.in_effect(text)
    counters = belongings.with_purse_renamed(props.counters, new_names)
    return props.but(gear=tuple(gear), effects=effects, counters=counters)


def _gone(was: Props | Setup, now: Props | Setup, new_names: NewNames) -> list[str]:
    """List the gear and conditions that are no longer there, under their old names or their new."""
    kept = [*(gear.name for gear in now.gear), *now.effects]
    sought = [new_names.of(gear.kind, gear.name) for gear in was.gear]
    sought += [new_names.of("condition", name) for name in was.effects]
    return [name for name in sought if not names.exact(name, kept)]


def changes_nothing(context: Context, draft: RulesDraft) -> bool:
    """Say whether a draft's rules are just those that the table has."""
    present, setup = context.table.setup, setup_for(context, draft)
    # Two setups are equal even if their entries stand in another order.
    return setup == present and not differences.in_rules(present.game(), setup.game(), {}, NewNames())


def _remembering(setup: Setup, new_names: NewNames) -> Setup:
    """Give a setup that keeps the names now given up. A bestiary serves other tables, so it isn't rewritten."""
    former = {}
    for kind, renamed in new_names.after(setup.former_names).items():
        latest_first = list(renamed.items())
        if latest_first:
            former[kind] = dict(latest_first[:MOST_FORMER_NAMES])
    currencies = tuple(dict.fromkeys([*new_names.money, *setup.former_currencies]))
    return setup.but(former_names=former, former_currencies=currencies[:MOST_FORMER_NAMES])


async def plan(context: Context, draft: RulesDraft) -> Plan:
    """Work out what a draft would do, and change nothing. Refuse one that the table can't take now."""
    table = context.table
    if table.fights and draft.system != table.setup.system:
        raise Refusal(
            "That is played by other procedures, so it can't begin in mid-fight. Use /fight end first."
        )
    setup = setup_for(context, draft)
    old, new = table.setup.game(), setup.game()
    new_names = NewNames.between(old, new, draft.new_names)
    renames = recasting.renames(old, new)
    meters = {was: now for was, now in renames.items() if now in new.harm.pools}
    taken_names.require_free(context, new_names, meters, clashes.added(old, new))
    found = Plan(old, new, _remembering(setup, new_names), renames, new_names)
    found.dropped = _gone(table.setup, setup, new_names)
    found.costs_anything = bool(found.dropped)
    found.counters = belongings.with_purse_renamed(table.seen_from(table.home).props.counters, new_names)
    for call in table.calls.values():
        found.calls.append(open_calls.carried_over(table, new, call, Renames(found.renames)))
        if why := open_calls.why_it_ends(old, new, call, Renames(found.renames)):
            found.why_calls_end[call.id] = why

    for scene, own in table.props_by_scene.items():
        found.props[scene] = _that_work(old, new, own, new_names)
        if gone := _gone(own, found.props[scene], new_names):
            is_known = knowledge.has_been_in(context, scene)
            found.dropped_in_secret += gone if is_known else ["something that another GM made"]
            found.costs_anything = True

    async for scene, shop in context.paced("Going through the shops", list(table.shops.items())):
        # A private scene's shop may sell gear that only that scene has.
        old_there = table.setup.game(table.props_by_scene.get(scene, Props()).gear)
        new_there = setup.game(found.props.get(scene, Props()).gear)
        found.shops[scene] = shops.carried_over(old_there, new_there, shop, new_names)

    seat_type = records.for_system(Seat, draft.system)
    async for seat in context.paced("Going through the characters", list(table.everyone.values())):
        recast = recasting.recast(old, new, seat.character, new_names)
        renamed = belongings.with_secrets_renamed(seat, new_names)
        fields = vars(renamed.but(system=draft.system, character=recast.character))
        found.seats.append(seat_type.model_validate(fields))
        if recast.losses:
            found.costs_anything = True
    return found


def apply(context: Context, change: Plan) -> None:
    """Give the table its new rules."""
    table = context.table
    for call in change.calls:
        table.put_call(call)
    for fight in table.fights:
        table.put_fight(belongings.with_conditions_renamed(fight, change.new_names))
    for scene, restock in change.shops.items():
        table.put_shop(scene, restock.shop)
    shared = table.seen_from(table.home).props
    table.put_props(shared.but(counters=change.counters), table.own_props)
    for scene, own in change.props.items():
        table.put_props_of(scene, own)
    table.change_game(change.setup, change.seats)


def told_to_the_table(context: Context, reply: Reply, secrets: Sequence[Line] = ()) -> Reply:
    """Rules are the whole table's, so its channel reads the reply too if that is in a private thread.

    `secrets` are for the thread alone.
    """
    table = context.table
    if table.viewpoint in {None, table.home}:
        return reply
    story = replace(reply.story, lines=(*secrets, *reply.story.lines))
    return replace(reply, story=story, elsewhere=((table.home, Reply(reply.story, ping=reply.ping)),))
