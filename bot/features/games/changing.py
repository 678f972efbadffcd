"""Putting other rules in the place of a table's, with every character kept."""

from dataclasses import dataclass, field, replace

from bot.engine import knowledge, records
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.records import AnySeat, Props, RulesDraft, Seat, Setup
from rules import SYSTEMS, Line, Refusal
from rules.basics import names
from rules.core import paths
from rules.core.house import House
from rules.core.model import MOST_GEAR
from rules.core.steps import Mark
from rules.files import differences
from rules.game.game import Game
from rules.play import recasting
from rules.sheets.renaming import Renames

_MOST_CHARACTERS_TOLD = 8
_LONGEST_LINE = 300


@dataclass
class Plan:
    """It is all that a change of rules would do to a table."""

    old: Game
    new: Game
    setup: Setup
    renames: dict[str, str]
    props: dict[int, Props] = field(default_factory=dict)  # By private scene.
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
        SYSTEMS[draft.system](changes=merged)
    except Refusal:  # The two don't go together, and the review will say all that the draft would undo.
        return draft
    return draft.but(changes=merged, began_from=setup.changes)


def setup_for(context: Context, draft: RulesDraft) -> Setup:
    """Give the table's setup with a draft's rules, and with as much of its gear as works under them."""
    setup = context.table.setup
    system = SYSTEMS[draft.system]
    # Who may attack or edit is the table's own affair, so those house rules stay unless a file gives them.
    kept = system.house_type.model_fields if draft.house is None else House.model_fields
    house = {name: value for name, value in setup.house.items() if name in kept} | (draft.house or {})
    house = system.house_type.model_validate(house).changed()

    own = _that_work(setup.game(), system(changes=draft.changes), Props(gear=setup.gear, effects=setup.effects))
    gear = {names.fold(piece.name): piece for piece in (*own.gear, *draft.gear)}
    if len(gear) > MOST_GEAR:
        raise Refusal(f"With the file's, the table would have more than {MOST_GEAR} pieces of its own gear.")
    return setup.but(
        system=draft.system, changes=draft.changes, house=house, gear=tuple(gear.values()), effects=own.effects
    )


def _that_work(old: Game, new: Game, props: Props) -> Props:
    """Give props with any new names, and without the gear and conditions that the new rules can't play."""
    renames = Renames(recasting.renames(old, new))
    gear = [piece for piece in map(renames.in_gear, props.gear) if recasting.works(new, piece)]
    effects = {}
    for name, text in props.effects.items():
        if recasting.is_an_effect(new, renames.in_effect(text)):
            effects[name] = renames.in_effect(text)
    return props.but(gear=tuple(gear), effects=effects)


def _names_in(props: Props | Setup) -> list[str]:
    return [*(gear.name for gear in props.gear), *props.effects]


async def plan(context: Context, draft: RulesDraft) -> Plan:
    """Work out what a draft would do, and change nothing. Refuse one that the table can't take now."""
    table = context.table
    if table.fights and draft.system != table.setup.system:
        raise Refusal(
            "That is played by other procedures, so it can't begin in mid-fight. Use /fight end first."
        )
    setup = setup_for(context, draft)
    old, new = table.setup.game(), setup.game()
    found = Plan(old, new, setup, recasting.renames(old, new))
    found.dropped = [name for name in _names_in(table.setup) if not names.exact(name, _names_in(setup))]
    found.costs_anything = bool(found.dropped)

    for scene, own in table.props_by_scene.items():
        found.props[scene] = _that_work(old, new, own)
        gone = [name for name in _names_in(own) if name not in _names_in(found.props[scene])]
        if gone:
            is_known = knowledge.has_been_in(context, scene)
            found.dropped_in_secret += gone if is_known else ["something that another GM made"]
            found.costs_anything = True

    seat_type = records.for_system(Seat, draft.system)
    async for seat in context.paced("Going through the characters", list(table.everyone.values())):
        recast = recasting.recast(old, new, seat.character)
        fields = vars(seat.but(system=draft.system, character=recast.character))
        found.seats.append(seat_type.model_validate(fields))
        if recast.losses:
            found.costs_anything = True
    return found


def apply(context: Context, change: Plan) -> None:
    """Give the table its new rules."""
    table = context.table
    for call in table.calls.values():
        if _can_still_be_answered(change, call):
            table.put_call(_with_new_names(call, Renames(change.renames)))
        else:
            table.put_call(call.but(closed=True))  # So its message says that it is over.
    for scene, own in change.props.items():
        table.put_props_of(scene, own)
    table.change_game(change.setup, change.seats)


def _can_still_be_answered(change: Plan, call: Call) -> bool:
    if change.old.system is not change.new.system:
        return False
    # A goal, or half of a contest, means nothing under another roll.
    needs_the_old_roll = call.check.goal is not None or call.contest is not None
    return change.new.checks.exist and (
        not needs_the_old_roll or differences.roll_alike(change.old, change.new)
    )


def _with_new_names(call: Call, renames: Renames) -> Call:
    if challenge := call.challenge:
        rival = challenge.rival
        if rival and rival.skill:
            rival = rival.but(skill=renames.in_words(rival.skill))
        skills = tuple(map(renames.in_words, challenge.skills))
        return call.but(challenge=challenge.but(skills=skills, rival=rival))
    skill = call.check.skill and renames.in_words(call.check.skill)
    check = replace(call.check, skill=skill, stat=renames.of_any(call.check.stat))
    return call.but(subject=renames.of(call.subject), check=check)


def _calls_that_end(context: Context, change: Plan) -> list[Line]:
    """Say so if the new rules end any open call. It isn't named, since it may be a secret."""
    for call in context.table.calls.values():
        if context.table.to_answer(call) and not _can_still_be_answered(change, call):
            return [
                Line("Calls and challenges", "Any that was made for the old roll is over.", mark=Mark.WARNING)
            ]
    return []


def told_to_all(change: Plan) -> list[Line]:
    """Say how the rules differ, with nothing that is for the GMs alone."""
    lines = differences.in_rules(change.old, change.new, change.renames, for_players=True)
    return lines + _house_and_gear(change)


def put_down_or_up(context: Context, change: Plan) -> list[AnySeat]:
    """List the players' characters who can't act under the new rules and could before, or the reverse."""
    found = []
    for seat in change.seats:
        before = context.table.everyone[seat.id].character
        if seat.owner and change.new.down(seat.character) != change.old.down(before):
            found.append(seat)
    return found


def told_to_the_gm(context: Context, change: Plan) -> list[Line]:
    """Say how the rules would differ, and what that would do to the characters whom the caller knows."""
    lines = differences.in_rules(change.old, change.new, change.renames) + _house_and_gear(change)
    lines += _calls_that_end(context, change)
    if change.dropped_in_secret:
        why = f"{names.listing(change.dropped_in_secret, most=10)}, which these rules can't play"
        lines.append(Line("Off a private thread's list", why, mark=Mark.WARNING))
    table = context.table
    affected: list[Line] = []
    for seat in table.everyone.values():
        is_known = seat.id in table.seats or seat.offstage or knowledge.has_been_in(context, seat.scene or 0)
        if is_known and len(affected) <= _MOST_CHARACTERS_TOLD:
            affected += _what_it_does_to(context, change, seat)
    lines += affected[:_MOST_CHARACTERS_TOLD]
    if len(affected) > _MOST_CHARACTERS_TOLD:
        lines.append(Line("", "Others change in the same ways."))
    if not affected and table.seats:
        lines.append(Line("Characters", "stay as they are"))
    return lines


def _what_it_does_to(context: Context, change: Plan, seat: AnySeat) -> list[Line]:
    was = knowledge.known(context, seat, in_private=True)
    recast = recasting.recast(change.old, change.new, was)
    told = differences.in_character(change.old, was, change.new, recast.character, change.renames)
    text = " · ".join(told + recast.losses)
    if not text:
        return []
    if len(text) > _LONGEST_LINE:
        text = text[: _LONGEST_LINE - 1] + "…"
    is_grave = recast.losses or change.new.down(recast.character) != change.old.down(was)
    return [Line(was.name, text, about=(was.name,), mark=Mark.WARNING if is_grave else Mark.NONE)]


def _house_and_gear(change: Plan) -> list[Line]:
    lines = differences.in_house_rules(change.old, change.new)
    earlier = set(map(Renames(change.renames).in_gear, change.old.rules.gear))
    if brought := [gear.name for gear in change.new.rules.gear if gear not in earlier]:
        lines.append(Line("Gear", names.listing(brought, most=10)))
    if change.dropped:
        why = f"{names.listing(change.dropped, most=10)}, which these rules can't play"
        lines.append(Line("Off the table's list", why, mark=Mark.WARNING))
    return lines
