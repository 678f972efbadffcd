"""Lys and Erian keep Shells as counters and as things, some from a thread that Bob has never been in."""

import random

import pytest

from bot.engine import sheet_secrets
from bot.features.characters import editing
from bot.features.kit import counters, items, purses, shop
from bot.features.kit.counter_changes import CounterChange
from rules import Refusal
from rules.core import packs
from rules.core.model import Counter
from tests.support.bare_table import CRYPT, add, bare_table, context_of
from tests.support.session import ANN, BOB, CHANNEL, GM, step

SHELLS = "Shells"


def held(character):
    return packs.count_of(character, SHELLS) + character.sheet.counters.get(SHELLS, Counter()).value


def in_all(table):
    return [held(seat.character) for seat in table.seats.values()]


def in_public(table):
    return [held(sheet_secrets.in_public(seat)) for seat in table.seats.values()]


def change_in(measure, before, after):
    return [now - was for was, now in zip(measure(before), measure(after), strict=True)]


def any_step(chance, user):
    who, other = chance.sample(["Erian", "Lys"], 2) if user == GM else ("Lys", "Erian")
    count = chance.randint(1, 4)
    return chance.choice([
        step(user, counters.counter, SHELLS, CounterChange(change=count), who),
        step(user, counters.counter, SHELLS, CounterChange(change=-count), who),
        step(user, counters.counter, SHELLS, CounterChange(value=count), who),
        step(user, counters.counter, SHELLS, CounterChange(remove=True), who),
        step(user, editing.set_entries, f"counter {SHELLS} {count}", who),
        step(user, editing.set_entries, f"item {SHELLS} {count}", who),
        step(user, items.add, SHELLS, count, who),
        step(user, items.drop, SHELLS, count, who),
        step(user, items.give, SHELLS, other, count, who),
        step(user, items.give, SHELLS, "table", count, who),
        step(user, items.take, SHELLS, "table", count, who),
        step(user, purses.share, SHELLS, 2 * count, "Erian, Lys", chance.choice([who, None])),
        step(user, chance.choice([shop.buy, shop.sell]), "Rope", 1, None, who),
    ])  # fmt: skip


def play(table, command, place):
    """Give the table afterwards, and the story or the reason for refusing."""
    context = context_of(table, command.user, place)
    try:
        story = command(context).story
    except Refusal as refusal:
        return table, str(refusal)
    return context.table, story


def without_secrets(table):
    twin = context_of(table, GM).table
    for seat in list(twin.seats.values()):
        twin.restore(seat.but(character=sheet_secrets.in_public(seat), secrets={}, told={}))
    return twin


def new_table():
    table = bare_table()
    add(table, "Erian", ANN, "item Rope 9")
    add(table, "Lys", BOB, "item Rope 9")
    table, _ = play(table, step(GM, counters.counter, SHELLS, CounterChange(value=30), "table"), CHANNEL)
    table, _ = play(table, step(GM, shop.keep, "Rope for 2", None, SHELLS), CRYPT)
    return table


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_neither_part_of_a_purse_is_lost_and_the_secret_part_never_shows(batch):
    chance = random.Random(batch)
    for _ in range(100):
        table = new_table()
        for _ in range(7):
            user, place = chance.choice([(GM, CRYPT), (BOB, CHANNEL)])
            command = any_step(chance, user)
            after, answer = play(table, command, place)
            whole, seen = change_in(in_all, table, after), change_in(in_public, table, after)
            if user == BOB:
                assert answer == play(without_secrets(table), command, place)[1], command
                assert seen == whole, command
            for real, shown in zip(whole, seen, strict=True):
                assert min(0, real) <= shown <= max(0, real), command
            table = after
