"""Which characters a command's words mean. Where that is unclear, the caller is asked.

These change nothing, so nothing yet protects what they find. Features go through `involve`, which does.
"""

from collections.abc import Sequence

from bot.engine import knowledge, lookup, naming, permissions, questions, which_fight
from bot.engine.context import Context
from bot.engine.naming import GROUPS, SeatTest
from bot.engine.questions import Question
from bot.engine.records import AnySeat
from rules import Refusal
from rules.basics import names
from rules.basics.choices import Choice

_NO_TABLES = (
    "There are characters only in a server that has added the bot. Here, give numbers, as in skill:5 goal:12."
)


def anyone(context: Context, text: str) -> AnySeat:
    """Give the character that the text names, of all whom the caller can name."""
    if context.caller.guild is None:
        raise Refusal(_NO_TABLES)
    cast = lookup.cast(context)
    if not cast:
        raise Refusal("Nobody is at this table yet. Start with /character create.")
    return one_of(context, text, cast)


def one_of(context: Context, text: str, among: list[AnySeat], kind: str = "character") -> AnySeat:
    """Give the one of these that the text names, in full, by its start or as “me”.

    `kind` is for the refusal.
    """
    bearers = lookup.bearers(context, text, among)
    if not bearers and names.fold(text) == "me" and lookup.default_actor(context):
        themselves = doer(context, None)
        bearers = [seat for seat in among if seat.id == themselves.id]
    if not bearers:
        every_name = dict.fromkeys(seat.character.name for seat in among)
        bearers = lookup.bearers(context, names.find(text, every_name, kind), among)
    # A command keeps to its own scene if it can.
    nearer = [seat for seat in bearers if seat.offstage or seat.id in context.table.seats]
    bearers = nearer or bearers
    if len(bearers) == 1:
        return bearers[0]
    return chosen(context, f"Which {bearers[0].character.name} do you mean?", bearers)[0]


def chosen(context: Context, question: str, seats: Sequence[AnySeat], most: int = 1) -> list[AnySeat]:
    """Give those of the seats that the caller picks from a menu."""
    choices = [Choice(str(seat.id), lookup.full_name(context, seat)) for seat in seats]
    picked = context.ask(question, choices, most)
    return [seat for seat in seats if str(seat.id) in picked]


def one_chosen(context: Context, question: str, seats: Sequence[AnySeat]) -> AnySeat:
    """Give the one whom the caller picks, even among more seats than a menu holds."""
    choices = [Choice(str(seat.id), lookup.full_name(context, seat)) for seat in seats]
    (picked,) = questions.ask_among_many(context.caller, question, choices)
    return next(seat for seat in seats if str(seat.id) == picked)


def own(context: Context, name: str | None) -> AnySeat:
    """Give the named character if the caller controls them, or with no name the caller's usual one."""
    if name is not None:
        return permissions.require_control(context, anyone(context, name))
    if seat := lookup.default_actor(context):
        return seat
    if context.is_gm and context.table.seats:
        raise Refusal("Say who with the “character” option, or pick someone with /character use.")
    if context.caller.guild is None:
        raise Refusal(_NO_TABLES)
    raise Refusal("You have no character here yet. Make one with /character create.")


def doer(context: Context, name: str | None) -> AnySeat:
    """Give who does a deed in the game. It is as `own`, but a fight has a say."""
    table, fight = context.table, which_fight.meant(context)
    if name and fight and fight.channel == context.caller.channel:
        # A fighter's name means them, whoever else has it offstage.
        fighters = lookup.bearers(context, name, table.fighters(fight))
        if len(fighters) == 1:
            return permissions.require_control(context, fighters[0])
    seat = own(context, name)
    if name is None and fight:
        # Of several whom the caller plays, it is the one whose turn it is.
        holders = table.to_act(fight)
        played = [holder for holder in holders if permissions.plays(context, holder)]
        if played and seat not in holders:
            return played[0]
    return seat


def several(context: Context, text: str, fits: SeatTest, unfit: str, *, only_here: bool) -> list[AnySeat]:
    """Give everyone whom a list of names and groups means. `involve.several` explains the arguments."""
    if lookup.named(context, text):
        return [_one_in_a_list(context, text, only_here=only_here)]
    found: list[AnySeat] = []
    for name in naming.split(context, text):
        is_in_group = naming.group(context, name)
        if is_in_group is None:
            found.append(_one_in_a_list(context, name, only_here=only_here))
            continue
        members = list(filter(fits, _members(context, name, is_in_group, only_here=only_here)))
        if not members:
            raise Refusal(f"Everyone in “{name[:60]}” is {unfit}.")
        found += members
    return _each_once(found)


def several_of(context: Context, text: str, among: list[AnySeat], kind: str) -> list[AnySeat]:
    """Give those of `among` whom a list of names and groups means. `kind` says what they are, for a refusal."""
    found: list[AnySeat] = []
    for name in naming.split(context, text):
        is_in_group = naming.group(context, name)
        if is_in_group is None:
            found.append(one_of(context, name, among, kind))
            continue
        members = list(filter(is_in_group, among))
        if not members:
            raise Refusal(f"“{name[:60]}” takes in no {kind}. /npc list shows them all.")
        found += members
    return _each_once(found)


def _each_once(seats: list[AnySeat]) -> list[AnySeat]:
    return list({seat.id: seat for seat in seats}.values())


def _one_in_a_list(context: Context, name: str, *, only_here: bool) -> AnySeat:
    """Where a list would have done, a name that starts several gets advice on how to mean them all."""
    here = list(context.table.seats.values())
    try:
        if only_here and lookup.bearers(context, name, here):
            return one_of(context, name, here)
        return anyone(context, name)
    except Question:
        raise
    except Refusal as refusal:
        folded = [names.fold(seat.character.name) for seat in lookup.cast(context)]
        for stem in (name, name.removesuffix("s")):
            if sum(each.startswith(names.fold(stem)) for each in folded) > 1:
                raise Refusal(f"{refusal} For all of them, write {stem}*.") from None
        raise


def _members(context: Context, name: str, is_in_group: SeatTest, *, only_here: bool) -> list[AnySeat]:
    """Give a group's members who are known here, or for a GM those offstage if there are none."""
    members = list(filter(is_in_group, context.table.seats.values()))
    if context.is_gm and is_in_group not in (GROUPS["npcs"], GROUPS["everyone"]):
        offstage = list(filter(is_in_group, context.table.offstage.values()))
        is_a_side = names.exact(name.removeprefix("all "), naming.sides(context))
        if members and offstage and not (only_here or is_a_side):
            members = _here_or_offstage(context, name, members, offstage)
        members = members or offstage
    if not members:
        raise Refusal(f"“{name[:60]}” takes in nobody at this table. /party lists everyone.")

    if which_fight.here(context):
        away = _in_other_fights(context)
        members = [seat for seat in members if seat.id not in away]
    if not members:
        raise Refusal(f"Everyone in “{name[:60]}” is in another fight. Name them one by one to reach them.")
    return members


def _in_other_fights(context: Context) -> set[int]:
    away = set()
    for fight in which_fight.known(context):
        if fight.channel != context.caller.channel and knowledge.can_see(context, fight.channel):
            away.update(fight.order.combatants)
    return away


def _here_or_offstage(
    context: Context, name: str, here: list[AnySeat], offstage: list[AnySeat]
) -> list[AnySeat]:
    meanings = {"on stage": here, "offstage": offstage}
    offers = []
    for where, seats in meanings.items():
        listed = names.listing((seat.character.name for seat in seats), most=3)
        offers.append(Choice(where, f"{listed} ({where})"))
    (where,) = context.ask(f"Whom do you mean by “{name[:60]}”?", offers)
    return meanings[where]
