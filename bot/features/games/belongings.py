"""Carrying new names to what a table keeps beside its sheets: secrets, purses and a fight's conditions."""

from collections.abc import Mapping

from bot.engine import sheet_secrets
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.sheet_secrets import THING
from bot.features.common import secret_keys
from rules.basics import names
from rules.basics.errors import within
from rules.core import packs
from rules.core.model import MOST_COUNTED, Counter
from rules.play.new_names import NewNames


def with_secrets_renamed(seat: AnySeat, new_names: NewNames) -> AnySeat:
    """Give a seat whose secrets go by the names that its sheet is about to have."""
    if not seat.secrets:
        return seat
    secrets, told = {}, {}
    for key, scene in seat.secrets.items():
        secrets[secret_keys.renamed(seat.character, key, new_names)] = scene
    in_public = new_names.in_character(sheet_secrets.in_public(seat))
    for key in secrets:
        # A secret thing may have joined one that everyone knows of, so what is known is counted afresh.
        is_a_thing = key.startswith(THING)
        known = packs.count_of(in_public, key.removeprefix(THING)) if is_a_thing else seat.told.get(key)
        if known:
            told[key] = known
    return seat.but(secrets=secrets, told=told)


def with_purse_renamed(counters: Mapping[str, Counter], new_names: NewNames) -> dict[str, Counter]:
    """Give a table's counters with its purse in the new currency. It joins any that was in that already."""
    found: dict[str, Counter] = {}
    for was, counter in counters.items():
        now = new_names.of_money(was)
        if other := names.exact(now, found):
            total = within(f"The table's {now}", found[other].value + counter.value, 0, MOST_COUNTED)
            found[other] = Counter(value=total)
        else:
            found[now] = counter
    return found


def with_conditions_renamed(fight: Fight, new_names: NewNames) -> Fight:
    """Give a fight that still counts this turn against the conditions that its holders began it with."""
    timed = {}
    for who, began_with in fight.timed.items():
        # The old names stay, since an injury that has one keeps it.
        renamed = map(new_names.of_reminder, began_with)
        timed[who] = tuple(dict.fromkeys([*began_with, *renamed]))
    return fight.but(timed=timed)
