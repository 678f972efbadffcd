"""Whatever name the bot prints or suggests can be typed back in, in every option that takes one or several."""

import random
from functools import partial

import pytest

from bot.engine import involve, lookup
from bot.features.common import groups
from bot.features.npcs.adding import add_npcs
from bot.interactions import autocomplete as offer
from bot.interactions import labels
from rules import Refusal
from tests.support.session import GM, Session, step

PIECES = [
    "Guard", "Guard", "Players", "all", "party", "table", "npcs", "1", "1", "10", "1-3", "*", ",", ";",
    ":", " · ", "Unhurt", "'", "’", '"', "-", "–", "(", ")", "[", "?", ".", "é", "𝔵", "and", "(ready)",
]  # fmt: skip
OF_ONE = (offer.anyone, offer.own, offer.target, offer.use_target, offer.searchable)
OF_SEVERAL = (
    offer.several,
    offer.several_own,
    offer.targets,
    offer.npcs,
    offer.npcs_on_stage,
    offer.counter_owners,
)


def awkward_name(chance):
    return "".join(chance.choice(PIECES) + chance.choice(["", " "]) for _ in range(chance.randint(1, 3)))


async def check_names(context, chance):
    seats = list(context.table.seats.values())
    for seat in chance.sample(seats, 4):
        name = seat.character.name
        assert involve.anyone(context, name) == seat
        assert involve.several(context, name) == [seat]
        for source in (*OF_ONE, *OF_SEVERAL):
            (suggested,) = [found for found in await source.offers(context, name, {}) if found.value == name]
            sent = await labels.values_of(context, {"who": suggested.label}, {"who": source})
            assert sent["who"] == name, suggested
    for group in groups.gathered(seats):
        if groups.is_folded(group):
            some = chance.sample(group, chance.randint(3, len(group)))
            typed = groups.name(some)
            numbers = typed.removeprefix(groups.stem(some[0])).split(", ")[1:]
            if any(map(partial(lookup.named, context), numbers)):
                with pytest.raises(Refusal, match="could be"):
                    involve.several(context, typed)
                continue
            assert {seat.id for seat in involve.several(context, typed)} == {seat.id for seat in some}, typed
    for word in await offer.several.offers(context, "", {}):
        found = involve.several(context, word.value)
        assert word.label.endswith(f"{len(found)} characters") or [word.value] == [
            seat.character.name for seat in found
        ]


async def test_awkward_names(tmp_path, seed):
    for table in range(12):
        chance = random.Random(f"{seed} {table}")
        async with Session(tmp_path / f"{table}.db", seed) as session:
            await session.set_up("chaos")
            await session.play(step(GM, add_npcs, "Guard", 11, None, None, None))
            for _ in range(12):
                await session.play(
                    step(GM, add_npcs, awkward_name(chance), chance.choice([1, 1, 1, 4]), None, None, None)
                )
            await session.runner.read(
                session.caller(GM), lambda context, chance=chance: check_names(context, chance)
            )


async def test_deleting_one_twice_does_not_take_another(game):
    await game.do(game.gm, "npc add", name="Rat", count=10)
    await game.do(game.gm, "character delete", character="Rat 1")
    await game.refuse(game.gm, "character delete", "no character called “Rat 1”", character="Rat 1")


async def test_a_character_called_table_does_not_hide_the_tables_counters(game):
    await game.do(game.gm, "npc add", name="Table")
    label = (await game.offers(game.gm, "counter", "target", "table"))[-1]
    assert "The table's Alarm" in await game.do(game.gm, "counter", name="Alarm", maximum=6, target=label)
