"""The /item commands."""

import re
from collections.abc import Sequence
from functools import partial

from bot.engine import involve, knowledge, permissions, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.characters.editing import editable
from bot.features.common import groups, telling
from bot.features.kit import counters
from rules import Line, Refusal
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character
from rules.core.steps import about
from rules.play import belongings

_EVERYTHING = {"all", "everything"}
_COUNTED = re.compile(r"(.+) [x×](\d{1,9})")  # As the bot writes several of a thing.


def as_known(context: Context, seat: AnySeat) -> Character:
    """Without the things that the caller can't know of."""
    return knowledge.known(context, seat, in_private=permissions.controls(context, seat))


def _has_now(character: Character, name: str, *, spare: bool = False) -> Line:
    count = packs.count_of(character, name)
    if packs.is_money(name):
        return about(character, character.name, f"has {count:,} {name}")
    text = f"has {names.times(name, count)}" if count else f"has no {name} left"
    if spare:
        text += ", as a spare"
    return about(character, character.name, text)


def _so_many(name: str, count: int) -> str:
    return f"{count:,} {name}" if packs.is_money(name) else names.times(name, count)


def _how_many(character: Character, name: str, count: int | None) -> int:
    """One, unless it is money."""
    if count is None and packs.is_money(name):
        has = packs.count_of(character, name)
        raise Refusal(f"Say how many {name} with “count”. {character.name} has {has:,}.")
    return 1 if count is None else count


def _told(title: str, cover: str, lines: list[Line], seats: list[AnySeat]) -> Reply:
    """What hidden NPCs carry is among their figures, so only a hand-over that a player sees is named."""
    if all(seat.character.hidden for seat in seats):
        return Reply(Story(cover, tuple(lines), about=telling.names_of(seats)), options_audience=Audience.GMS)
    return Reply(Story(title, tuple(lines), about=telling.names_of(seats)))


def add(context: Context, item: str, count: int | None, character: str | None) -> Reply:
    game = context.game
    seats = (
        involve.several_own(context, character, _is_alive, "dead")
        if character
        else [involve.own(context, None)]
    )
    item = parsing.plain(item)
    if count is None and (counted := _COUNTED.fullmatch(item)):
        item, count = counted[1], int(counted[2])
    if count is None and (near := belongings.near_miss(game, as_known(context, seats[0]), item)):
        raise Refusal(f"Did you mean {near}? For something else called {item}, give a count too.")
    count, lines = 1 if count is None else count, []
    for seat in seats:
        after, name, spare = belongings.add(game, editable(context, seat).character, item, count)
        lines.append(_has_now(knowledge.known(context, context.table.put(seat, after)), name, spare=spare))
    return _told(
        groups.do(seats, "get", names.times(name, count)), groups.do(seats, "get", "something"), lines, seats
    )


def _is_alive(seat: AnySeat) -> bool:
    return not seat.character.state.dead


def drop(context: Context, item: str, count: int | None, character: str | None) -> Reply:
    game, seat = context.game, _able(context, involve.doer(context, character))
    name = belongings.find(game, as_known(context, seat), item)
    count = _how_many(seat.character, name, count)
    after = knowledge.known(
        context, context.table.put(seat, belongings.take_out(game, seat.character, name, count)[0])
    )
    title, cover = (f"{after.name} drops {what}" for what in (_so_many(name, count), "something"))
    return _told(title, cover, [_has_now(after, name)], [seat])


def give(context: Context, item: str, to: str, count: int | None, character: str | None) -> Reply:
    giver = _able(context, involve.doer(context, character))
    # Someone who hands over a counter is telling us that it is money.
    giver = context.table.put(giver, packs.with_purse_joined(giver.character, item))
    if counters.means_the_table(context, to):
        return _with_the_table(context, giver, item, count, paying_in=True)
    taker = involve.anyone(context, to)
    lines, what = _hand_over(context, giver, taker, item, count)
    title, cover = (
        f"{giver.character.name} gives {thing} to {taker.character.name}" for thing in (what, "something")
    )
    return _told(title, cover, lines, [giver, taker])


def take(context: Context, item: str, source: str, count: int | None, character: str | None) -> Reply:
    taker = _able(context, involve.doer(context, character))
    if counters.means_the_table(context, source):
        return _with_the_table(context, taker, item, count, paying_in=False)
    givers = involve.several(context, source, partial(_is_beaten, context), "standing, or a player's")
    _require_leave_to_take(context, givers)
    everything = names.fold(item) in _EVERYTHING
    if everything or len(givers) > 1:
        if count is not None:
            raise Refusal("A count goes with one thing, from one character. Leave it out to take all there is.")
        return strip(context, taker, givers, None if everything else [_among(context, givers, item)])
    (giver,) = givers
    name = belongings.find(context.game, as_known(context, giver), item)
    if count is None and _is_beaten(context, giver) and packs.is_money(name):
        count = packs.count_of(giver.character, name)
    lines, what = _hand_over(context, giver, taker, item, count)
    title, cover = (
        f"{taker.character.name} takes {thing} from {giver.character.name}" for thing in (what, "something")
    )
    return _told(title, cover, lines, [giver, taker])


def _among(context: Context, givers: list[AnySeat], item: str) -> str:
    there = belongings.counts_on_all(map(partial(knowledge.known, context), givers))
    return names.find(item, there, f"item on {groups.listing(givers)}")


def strip(context: Context, taker: AnySeat, givers: list[AnySeat], wanted: Sequence[str] | None) -> Reply:
    """Take all that they have of these things, or with None of everything."""
    _require_leave_to_take(context, givers)
    before = knowledge.known(context, _able(context, taker))
    for giver in givers:
        for name, count in packs.counts(knowledge.known(context, giver)).items():
            if wanted is None or names.exact(name, wanted):
                _hand_over(
                    context,
                    involve.numbered(context, giver.id),
                    involve.numbered(context, taker.id),
                    name,
                    count,
                )
    after = knowledge.known(context, involve.numbered(context, taker.id))
    gains = belongings.differences(before, after)
    if not gains:
        raise Refusal(f"There is nothing like that left on {groups.listing(givers)}.")
    title = f"{after.name} loots {groups.listing(givers)}"
    return _told(title, title, [about(after, after.name, " · ".join(gains))], [taker, *givers])


def _with_the_table(context: Context, seat: AnySeat, item: str, count: int | None, *, paying_in: bool) -> Reply:
    purses = [name for name, counter in context.table.props.counters.items() if not counter.most]
    if not purses:
        raise Refusal("The table has no purse. A GM starts one with /counter, a value and target:table.")
    name = names.find(item, purses, "purse of the table's")
    if count is None:
        raise Refusal(f"Say how many {name} with “count”.")
    within("The count", count, 1, MOST_COUNTED)
    if paying_in:
        title, change = f"{seat.character.name} pays {count:,} {name} into the table's purse", count
    else:
        title, change = f"{seat.character.name} takes {count:,} {name} from the table's purse", -count
    after = knowledge.known(
        context, context.table.put(seat, belongings.with_more(context.game, seat.character, name, -change))
    )
    purse = counters.change_purse(context, name, change)
    lines = (
        about(after, after.name, f"has {packs.count_of(after, name):,} {name}"),
        Line("The table", f"has {purse} {name}"),
    )
    return Reply(Story(title, lines, about=(after.name,)))


def _is_beaten(context: Context, seat: AnySeat) -> bool:
    return seat.owner is None and bool(context.game.down(seat.character))


def may_search(context: Context, seat: AnySeat) -> bool:
    return context.is_gm or _is_beaten(context, seat)


def _require_leave_to_take(context: Context, givers: list[AnySeat]) -> None:
    if not all(may_search(context, giver) for giver in givers):
        raise Refusal(
            "A player can take only from an NPC who has fallen or surrendered. Ask for it, or ask a GM."
        )
    if context.game.house.lock_sheets:
        permissions.require_gm(context, "take things while the house rule lock_sheets is on")


def _able(context: Context, seat: AnySeat) -> AnySeat:
    if context.game.down(seat.character) and not context.is_gm:
        raise Refusal(
            f"{seat.character.name} is {context.game.down(seat.character)}, so only a GM can do that for them."
        )
    return seat


def _hand_over(
    context: Context, giver: AnySeat, taker: AnySeat, item: str, count: int | None
) -> tuple[list[Line], str]:
    game = context.game
    name = belongings.find(game, as_known(context, giver), item)
    count = _how_many(giver.character, name, count)
    done = belongings.hand_over(game, giver.character, taker.character, name, count)
    context.table.put(giver, done.giver)
    received = context.table.put(taker, done.taker)
    everyone_knew = giver.scene is None and sheet_secrets.scene_of(giver, name) is None
    if everyone_knew and sheet_secrets.scene_of(taker, done.name) is None:
        context.table.tell_secret(received, sheet_secrets.THING + done.name)
    lines = [
        _has_now(knowledge.known(context, involve.numbered(context, taker.id)), done.name, spare=done.spare),
        _has_now(knowledge.known(context, involve.numbered(context, giver.id)), name),
    ]
    return lines, _so_many(name, count)
