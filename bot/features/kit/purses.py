"""The purse that pays or is paid, a character's or the table's, and sharing one out."""

from dataclasses import dataclass, replace

from bot.engine import involve, knowledge, lookup, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups, telling
from bot.features.kit import counters, items, passing_counters
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED
from rules.core.steps import about
from rules.game import reaching
from rules.play import belongings, trade


@dataclass(frozen=True)
class Purse:
    """It is one currency of a character's, or with no owner of the table's."""

    context: Context
    currency: str
    owner: int | None
    is_a_counter: bool = False  # It is a figure on its owner's sheet, and stays one.

    @property
    def _seat(self) -> AnySeat | None:
        return None if self.owner is None else involve.numbered(self.context, self.owner)

    @property
    def whose(self) -> str:
        return self._seat.character.name if self._seat else "the table"

    @property
    def holds(self) -> int:
        """How much is in it, as far as the caller knows."""
        if self._seat and self.is_a_counter:
            return passing_counters.held(self.context, self._seat, self.currency)
        if self._seat:
            return trade.money_of(items.as_known(self.context, self._seat), self.currency)
        return self.context.table.props.counters[self.currency].value

    def require(self, amount: int, deed: str) -> None:
        """Refuse an amount that it doesn't hold, and say how much is short."""
        if amount > self.holds:
            short = f"{self.whose} has {self.holds:,}, which is {amount - self.holds:,} short"
            raise Refusal(f"{deed} {amount:,} {self.currency}, and {short}.")

    def change(self, amount: int) -> Line:
        """Put an amount in or take it out, and tell what is left."""
        context, seat = self.context, self._seat
        if seat is None:
            left = counters.change_purse(context, self.currency, amount)
            return Line("The table", f"has {left.value if left else 0:,} {self.currency}")
        if self.is_a_counter:
            return passing_counters.change(context, seat, self.currency, amount)
        changed = context.table.put(
            seat, belongings.with_more(context.game, seat.character, self.currency, amount)
        )
        if not trade.money_of(seat.character, self.currency):
            # What was paid for in goods that everyone knew of mustn't vanish outside the thread.
            context.table.tell_secret(changed, sheet_secrets.THING + self.currency)
        after = knowledge.known(context, involve.numbered(context, seat.id))
        return about(after, after.name, f"has {packs.count_of(after, self.currency):,} {self.currency}")


def of_character(context: Context, seat: AnySeat, currency: str) -> Purse:
    """Give a character's purse, under the name that they have for that currency."""
    character = items.as_known(context, seat)
    held = [*packs.counts(character), *character.sheet.counters]
    return Purse(context, names.singular_or_plural(currency, held) or currency, seat.id)


def of_table(context: Context, currency: str) -> Purse | None:
    """Give the table's purse of a currency, if it has one."""
    kept = [name for name, counter in context.table.props.counters.items() if not counter.most]
    name = names.singular_or_plural(currency, kept)
    return Purse(context, name, None) if name else None


def chosen(context: Context, seat: AnySeat, currency: str, *, is_the_tables: bool) -> Purse:
    """Give the character's purse or the table's. Refuse the table's if it has none."""
    if not is_the_tables:
        return of_character(context, seat, currency)
    if purse := of_table(context, currency):
        return purse
    counters.require_no_maximum(context, currency)
    raise _no_purse(currency)


def _no_purse(currency: str) -> Refusal:
    command = f"/counter name:{currency} value:0 target:table"
    return Refusal(f"The table has no purse of {currency}. A GM starts one with {command}.")


def share(
    context: Context, item: str | None, count: int | None, among: str | None, character: str | None
) -> Reply:
    """Share out the table's purse, or else a character's, in equal parts. What is left over stays."""
    currency = trade.require_money(context.game, item or context.game.currency)
    purse = None if character else of_table(context, currency)
    giver = None
    if purse is None and character is None and lookup.default_actor(context) is None:
        counters.require_no_maximum(context, currency)
        raise _no_purse(currency)
    if purse is None:
        giver = items.able(context, involve.doer(context, character))
        purse = _own_to_share(context, giver, currency)
    takers = involve.several(
        context, among or "all players", lambda seat: not seat.character.state.dead, "dead"
    )

    amount = purse.holds if count is None else within("The count", count, 1, MOST_COUNTED)
    purse.require(amount, "That shares out")
    each, over = divmod(amount, len(takers))
    if not each:
        raise Refusal(f"{amount:,} {purse.currency} is too little to share among {len(takers)}.")
    others = [seat for seat in takers if giver is None or seat.id != giver.id]
    if not others:
        raise Refusal(f"{purse.whose} has nobody to share with. Name some in “among”.")
    if giver and count is None and character is None:
        question = f"The table has no purse. Share out all of {purse.whose}'s {amount:,} {purse.currency}?"
        context.ask_by_buttons(question, [Choice("yes", "Share it all")])
    lines = []
    for seat in others:
        if giver:
            reaching.require_together(giver.character, seat.character, "handing something over")
        theirs = of_character(context, seat, purse.currency)
        is_counted = (
            purse.is_a_counter if giver else passing_counters.is_counted(context, seat, theirs.currency)
        )
        if is_counted:
            lines.append(passing_counters.change(context, seat, purse.currency, each, giver=giver))
        else:
            lines.append(theirs.change(each))
    lines.append(purse.change(-each * len(others)))
    if over:
        lines.append(Line("Left over", f"{over:,}, which stays where it was"))

    seats = [giver, *others] if giver else others
    gain = f"{each:,} {purse.currency}" + (" each" if len(takers) > 1 else "")
    title = f"{groups.sentence(takers, 'get', gain)}, from {purse.whose}"
    if giver is None:
        return Reply(Story(title, tuple(lines), about=telling.names_of(seats)))
    return items.credited(
        context, giver, items.told(title, f"{purse.whose} shares something out", lines, seats)
    )


def _own_to_share(context: Context, seat: AnySeat, currency: str) -> Purse:
    purse = of_character(context, seat, currency)
    if passing_counters.meant(context, seat, purse.currency):
        return replace(purse, is_a_counter=True)
    character = items.as_known(context, seat)
    things = packs.named(character, purse.currency)
    counter = names.exact(purse.currency, character.sheet.counters)
    if counter and character.sheet.counters[counter].most and not things:
        raise Refusal(f"{character.name}'s {counter} has a maximum, so it can't be shared out.")
    has_stats = names.exact(purse.currency, [gear.name for gear in character.sheet.homebrew])
    if has_stats or (things and context.game.equipment.slot_of(character, things[0])):
        raise Refusal(f"{purse.currency} is no money. Hand it over with /item give.")
    return purse
