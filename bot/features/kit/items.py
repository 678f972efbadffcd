"""The /item commands."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.engine import involve, knowledge, permissions, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.characters.editing import editable
from bot.features.common import groups, telling
from bot.features.kit import counters, namesakes, passing_counters
from rules import Line, Refusal
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.basics.errors import Remedy, within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Character
from rules.core.steps import about
from rules.game import reaching
from rules.game.game import Game
from rules.play import belongings, trade

_EVERYTHING = {"all", "everything"}
_COUNTED = re.compile(r"(?P<name>.+) [x×](?P<count>\d{1,9})")  # As the bot writes several of a thing.


def as_known(context: Context, seat: AnySeat) -> Character:
    """Give a character without the things that the caller can't know of."""
    return knowledge.known(context, seat, in_private=permissions.controls(context, seat))


def has_now(game: Game, character: Character, name: str, *, spare: bool = False) -> Line:
    """Tell how many of a thing a character has."""
    count = packs.count_of(character, name)
    if game.is_money(name):
        return about(character, character.name, f"has {count:,} {name}")
    if count:
        text = f"has {names.times(name, count)}"
    else:
        text = f"has no {name} left"
    if spare and packs.stowed(character, name):  # The one in its way may be a secret.
        text += ", as a spare"
    return about(character, character.name, text)


def figures(game: Game, character: Character, name: str) -> list[Line]:
    """Show a new weapon's figures where they are written on each sheet, since its name doesn't tell them."""
    entry = game.equipment.entry_for(packs.new(character, name))
    return [about(character, name, entry[1])] if entry else []


def has_left(game: Game, character: Character, name: str) -> Line:
    """Tell how many of a thing a character has after parting with some."""
    if packs.count_of(character, name) == 1 and not game.is_money(name):
        return about(character, character.name, f"has 1 {name} left")
    return has_now(game, character, name)


def so_many(game: Game, name: str, count: int) -> str:
    """Write a count of things, as in “Rope ×2” or “20 Firebirds”."""
    if game.is_money(name):
        return f"{count:,} {name}"
    return names.times(name, count)


def _how_many(game: Game, character: Character, name: str, count: int | None) -> int:
    """Give the count, which is one if none was typed. For money, one has to be typed."""
    if count is not None:
        return count
    if game.is_money(name):
        has = packs.count_of(character, name)
        raise Refusal(f"Say how many {name} with “count”. {character.name} has {has:,}.")
    return 1


def told(title: str, cover: str, lines: list[Line], seats: list[AnySeat]) -> Reply:
    """What hidden NPCs carry is among their figures, so only a hand-over that a player sees is named."""
    if all(seat.character.hidden for seat in seats):
        return Reply(Story(cover, tuple(lines), about=telling.names_of(seats)), options_audience=Audience.GMS)
    return Reply(Story(title, tuple(lines), about=telling.names_of(seats)))


def credited(context: Context, seat: AnySeat, reply: Reply) -> Reply:
    """Say in a reply if someone else moved a player's character's things for them."""
    return replace(reply, story=telling.crediting(context, seat, reply.story))


def add(context: Context, item: str, count: int | None, character: str | None) -> Reply:
    """Put new things in the packs of one or more characters. With no count, a likely slip is refused."""
    game = context.game
    if character:
        seats = involve.several_own(context, character, _is_alive, "dead")
    else:
        seats = [involve.own(context, None)]
    item = parsing.plain(item)
    if count is None:
        item, count = _read_uncounted(context, seats[0], item)

    lines = []
    for named in seats:
        editable(context, named)
        with_it, name, _ = trade.acquired(game, knowledge.known(context, named), item, count)
        seat = namesakes.make_way(context, named, packs.new(with_it, name))
        after, name, spare = trade.acquired(game, seat.character, item, count)
        changed = context.table.put(seat, after)
        known = knowledge.known(context, changed)
        lines.append(has_now(game, known, name, spare=spare))
        if len(seats) == 1:
            lines += figures(game, known, name)
    title = groups.sentence(seats, "get", so_many(game, name, count))
    cover = groups.sentence(seats, "get", "something")
    return told(title, cover, lines, seats)


def _read_uncounted(context: Context, seat: AnySeat, item: str) -> tuple[str, int]:
    """Give the name and count of an item that came with no count. It may end in one, as “Rope ×2” does."""
    if counted := _COUNTED.fullmatch(item):
        return counted["name"], int(counted["count"])
    if near := belongings.near_miss(context.game, as_known(context, seat), item):
        raise Refusal(f"Did you mean {near}? For something else called {item}, give a count too.")
    return item, 1


def _is_alive(seat: AnySeat) -> bool:
    return not seat.character.state.dead


def drop(context: Context, item: str, count: int | None, character: str | None) -> Reply:
    """Take things out of a character's pack for good. Spares go first."""
    game = context.game
    seat = able(context, involve.doer(context, character))
    known = as_known(context, seat)
    name = belongings.find(game, known, item)
    count = _how_many(game, known, name, count)
    require_to_hand(known, name, count)
    belongings.require_enough(known, name, count)
    without_them, _ = belongings.take_out(game, seat.character, name, count)
    after = knowledge.known(context, context.table.put(seat, without_them))
    title = f"{after.name} drops {so_many(game, name, count)}"
    cover = f"{after.name} drops something"
    return credited(context, seat, told(title, cover, [has_left(game, after, name)], [seat]))


def require_to_hand(character: Character, name: str, count: int) -> None:
    """Refuse to part with more of a thing than they have without those that lie on the ground."""
    lying = packs.lying(character).get(name, 0)
    if lying and count > packs.count_of(character, name) - lying:
        raise Refusal(f"{character.name}'s {name} is lying on the ground.", Remedy.PICK_UP)


def give(context: Context, item: str, to: str, count: int | None, character: str | None) -> Reply:
    """Hand things or some of a counter to another character, or pay into the table's purse."""
    giver = able(context, involve.doer(context, character))
    if counters.means_the_table(context, to):
        return _with_the_table(context, giver, item, count, paying_in=True)
    taker = involve.anyone(context, to)
    if counter := passing_counters.meant(context, giver, item):
        reaching.require_together(giver.character, taker.character, "handing something over")
        count = 1 if count is None else count
        lines = passing_counters.hand_over(context, giver, taker, counter, count)
        what = f"{count:,} {counter}"
    else:
        if passing_counters.is_a_currency(context, giver, item):
            giver = context.table.put(giver, belongings.with_purse_joined(context.game, giver.character, item))
        known = as_known(context, giver)
        name = belongings.find(context.game, known, item)
        require_to_hand(known, name, count or 1)
        reaching.require_together(giver.character, taker.character, "handing something over")
        lines, what = _hand_over(context, giver, taker, item, count)
    title = f"{giver.character.name} gives {what} to {taker.character.name}"
    cover = f"{giver.character.name} gives something to {taker.character.name}"
    return credited(context, giver, told(title, cover, lines, [giver, taker]))


def take(context: Context, item: str, source: str, count: int | None, character: str | None) -> Reply:
    """Take things from other characters, or money from the table's purse. “all” takes everything."""
    taker = able(context, involve.doer(context, character))
    if counters.means_the_table(context, source):
        return _with_the_table(context, taker, item, count, paying_in=False)

    def can_be_searched(seat: AnySeat) -> bool:
        is_in_reach = context.is_gm or not reaching.metres_between(taker.character, seat.character)
        return is_in_reach and _is_beaten(context, seat)

    unfit = "standing, out of reach, or a player's" if taker.character.position else "standing, or a player's"
    givers = involve.several(context, source, can_be_searched, unfit)
    _require_leave_to_take(context, givers)
    for giver in givers:
        if not context.is_gm:
            reaching.require_together(taker.character, giver.character, "taking something")
    everything = names.fold(item) in _EVERYTHING
    if everything or len(givers) > 1:
        if count is not None:
            raise Refusal("A count goes with one thing, from one character. Leave it out to take all there is.")
        if everything:
            return strip(context, taker, givers, wanted=None)
        return strip(context, taker, givers, wanted=[_item_meant(context, givers, item)])
    (giver,) = givers
    known = as_known(context, giver)
    name = belongings.find(context.game, known, item)
    if count is None and _is_beaten(context, giver) and context.game.is_money(name):
        count = packs.count_of(known, name)
    lines, what = _hand_over(context, giver, taker, item, count)
    title = f"{taker.character.name} takes {what} from {giver.character.name}"
    cover = f"{taker.character.name} takes something from {giver.character.name}"
    return credited(context, taker, told(title, cover, lines, [giver, taker]))


def _item_meant(context: Context, givers: list[AnySeat], item: str) -> str:
    """Give the full name of a thing that any of the givers has, or refuse."""
    there = belongings.counts_on_all(knowledge.known(context, giver) for giver in givers)
    return names.find(item, there, f"item on {groups.listing(givers)}")


def strip(context: Context, taker: AnySeat, givers: list[AnySeat], wanted: Sequence[str] | None) -> Reply:
    """Take all that they have of these things, or with None of everything."""
    _require_leave_to_take(context, givers)
    before = knowledge.known(context, able(context, taker))
    for giver in givers:
        for name, count in packs.counts(knowledge.known(context, giver)).items():
            if wanted is None or names.exact(name, wanted):
                _hand_over(context, _as_now(context, giver), _as_now(context, taker), name, count)
    after = knowledge.known(context, _as_now(context, taker))
    gains = belongings.differences(before, after)
    if not gains:
        raise Refusal(f"There is nothing like that left on {groups.listing(givers)}.")
    title = f"{after.name} loots {groups.listing(givers)}"
    line = about(after, after.name, " · ".join(gains))
    return credited(context, taker, told(title, cover=title, lines=[line], seats=[taker, *givers]))


def _as_now(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat as it is after the changes that this command has made so far."""
    return involve.numbered(context, seat.id)


def _with_the_table(context: Context, seat: AnySeat, item: str, count: int | None, *, paying_in: bool) -> Reply:
    """Move money or some of a counter between a character and one of the table's purses."""
    purses = [name for name, counter in context.table.props.counters.items() if not counter.most]
    if not names.singular_or_plural(item, purses):
        counters.require_no_maximum(context, item)
    if not purses:
        raise Refusal("The table has no purse. A GM starts one with /counter, a value and target:table.")
    name = names.find(item, purses, "purse of the table's")
    trade.require_money(context.game, name)
    if count is None:
        raise Refusal(f"Say how many {name} with “count”.")
    within("The count", count, 1, MOST_COUNTED)
    if paying_in:
        title = f"{seat.character.name} pays {count:,} {name} into the table's purse"
        paid_in = count
    else:
        title = f"{seat.character.name} takes {count:,} {name} from the table's purse"
        paid_in = -count
    if passing_counters.is_counted(context, seat, name):
        own = passing_counters.change(context, seat, name, -paid_in)
    else:
        own = _change_money(context, seat, name, -paid_in)
    purse = counters.change_purse(context, name, paid_in)
    lines = (own, Line("The table", f"has {purse} {name}"))
    return credited(context, seat, Reply(Story(title, lines, about=(seat.character.name,))))


def _change_money(context: Context, seat: AnySeat, name: str, amount: int) -> Line:
    """Put money in their pack or take it out, and tell what is left."""
    if amount < 0:
        belongings.require_enough(packs.with_purse_joined(as_known(context, seat), name), name, -amount)
    changed = context.table.put(seat, belongings.with_more(context.game, seat.character, name, amount))
    after = knowledge.known(context, changed)
    return about(after, after.name, f"has {packs.count_of(after, name):,} {name}")


def _is_beaten(context: Context, seat: AnySeat) -> bool:
    return seat.owner is None and bool(context.game.down(seat.character))


def may_search(context: Context, seat: AnySeat) -> bool:
    """Say whether the caller may go through someone's things. A player may only if it is a beaten NPC."""
    return context.is_gm or _is_beaten(context, seat)


def _require_leave_to_take(context: Context, givers: list[AnySeat]) -> None:
    if not all(may_search(context, giver) for giver in givers):
        raise Refusal(
            "A player can take only from an NPC who has fallen or surrendered. Ask for it, or ask a GM."
        )
    if context.game.house.lock_sheets:
        permissions.require_gm(context, "take things while the house rule lock_sheets is on")


def able(context: Context, seat: AnySeat) -> AnySeat:
    """Give the seat back, or refuse a player whose character can't act."""
    down = context.game.down(seat.character)
    if down and not context.is_gm:
        raise Refusal(f"{seat.character.name} is {down}, so only a GM can do that for them.")
    return seat


def _hand_over(
    context: Context, giver: AnySeat, taker: AnySeat, item: str, count: int | None
) -> tuple[list[Line], str]:
    """Move things from one pack to another. Give lines on what each has now, and words for what was moved."""
    game = context.game
    known = as_known(context, giver)
    name = belongings.find(game, known, item)
    count = _how_many(game, known, name, count)
    belongings.require_enough(known, name, count)
    taker = namesakes.make_way(context, taker, packs.new(giver.character, name))
    done = belongings.hand_over(game, giver.character, taker.character, name, count)
    context.table.put(giver, done.giver)
    received = context.table.put(taker, done.taker)
    everyone_knew = giver.scene is None and sheet_secrets.scene_of(giver, name) is None
    if everyone_knew and sheet_secrets.scene_of(taker, done.name) is None:
        context.table.tell_secret(received, sheet_secrets.THING + done.name)
    lines = [
        has_now(game, knowledge.known(context, _as_now(context, taker)), done.name, spare=done.spare),
        has_left(game, knowledge.known(context, _as_now(context, giver)), name),
    ]
    return lines, so_many(game, name, count)
