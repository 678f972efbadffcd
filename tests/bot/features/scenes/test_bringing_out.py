"""A GM's menu for showing the whole table what a private thread has kept."""

import pytest

from bot.engine.records import Props
from bot.features.scenes import bringing_out
from rules import Refusal
from rules.core.model import Counter, Homebrew
from tests.support.discord import reading
from tests.support.session import ANN, GM, PRIVATE_THREAD, Session

MENU = "GM: show the whole table…"


def counters(*names):
    return Props(counters={name: Counter(value=1) for name in names})


def gear(*names):
    return Props(gear=tuple(Homebrew(kind="item", name=name, stats="heal 2") for name in names))


def effects(*names):
    return Props(effects=dict.fromkeys(names, "tests -1"))


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        yield session


async def stock(session, public, secret):
    async with session.runner.hold(session.caller(GM, in_thread=True)) as context:
        context.table.put_props(public, secret)


async def on_offer(session):
    _, (menu,) = await session.runner.read(session.caller(GM, in_thread=True), bringing_out.offer)
    return menu.options.choices


async def bring_out_the_first(session, user=GM):
    chosen = {"chosen": [(await on_offer(session))[0].value]}
    caller = session.caller(user, in_thread=True)
    return await session.run(
        session.handlers.handle(session.runner, caller, bringing_out.BringOut().id, chosen)
    )


@pytest.mark.parametrize(
    ("kind", "label"), [(counters, "Dust 1"), (gear, "The item Dust"), (effects, "The definition of Dust")]
)
async def test_only_what_is_chosen_leaves_the_thread(session, kind, label):
    await stock(session, Props(), kind("Dust", "Ash"))
    (reply,) = await bring_out_the_first(session)
    assert reply.story.title == f"Now known to all: {label}"
    table = await session.table()
    assert table.props == kind("Dust")
    assert table.props_by_scene == {PRIVATE_THREAD: kind("Ash")}


@pytest.mark.parametrize(("kind", "most"), [(counters, 50), (gear, 100), (effects, 100)])
async def test_a_secret_can_take_the_tables_last_place_and_no_more(session, kind, most):
    public = kind(*(f"Thing{number}" for number in range(most - 1)))
    await stock(session, public, kind("Dust", "Ash"))
    assert not isinstance(await bring_out_the_first(session), Refusal)
    assert (
        str(await bring_out_the_first(session)) == "The table has as many of those as it can. Remove one first."
    )


async def test_a_player_brings_nothing_out(session):
    await stock(session, Props(), counters("Alarm"))
    assert str(await bring_out_the_first(session, ANN)).startswith("Only a GM can bring something out")
    assert (await session.table()).props == Props()


async def test_a_thread_lists_its_npcs_and_its_shop_while_that_is_open(game):
    whispers = await game.thread(private=True)
    await game.do(game.gm, "npc add", name="Spy", at=whispers)
    assert (await game.do(game.gm, "table show", at=whispers)).text.endswith("Known only here Spy")
    await game.do(game.gm, "item shop", stock="Vial for 5", at=whispers)
    shown = await game.do(game.gm, "table show", at=whispers)
    assert shown.text.endswith("Known only here Spy · The shop")
    assert shown.menu(MENU) == ["Spy"]
    await game.do(game.gm, "item shop", open=False, at=whispers)
    assert (await game.do(game.gm, "table show", at=whispers)).text.endswith("Known only here Spy")


async def test_a_secret_on_a_sheet_comes_out_in_an_entry_about_its_character(game):
    whispers = await game.thread(private=True)
    await game.do(game.gm, "item add", item="Vial", character="Erian", at=whispers)
    await game.choose(game.gm, await game.do(game.gm, "table show", at=whispers), MENU, "Erian's Vial")
    assert "Vial" in await game.do(game.bob, "character sheet", character="Erian")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Erian" not in await game.do(game.gm, "recap", at=whispers)


async def test_a_fight_comes_out_with_one_prompt_and_only_if_the_channel_has_none(game):
    whispers = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    shown = await game.do(game.gm, "table show", at=whispers)
    assert "has a fight already" in await game.choose(game.gm, shown, MENU, "The fight")

    await game.do(game.gm, "fight end")
    await game.choose(game.gm, shown, MENU, "The fight")
    prompt = f"<@{game.ann.id}>\nRound 1: Erian to act"
    assert len([message for message in game.channel.history() if reading(message).startswith(prompt)]) == 1


async def test_a_thing_that_is_brought_out_is_no_gain_in_its_owners_recap(game):
    thread = await game.thread("cellar", private=True)
    await game.do(game.ann, "item add", item="Opal", count=3, at=thread)
    await game.do(game.ann, "say", text="Back.")
    await game.choose(game.gm, await game.do(game.gm, "table show", at=thread), MENU, "Erian's Opal")
    await game.do(game.gm, "item drop", item="Opal", character="Erian")
    assert "Erian Opal 3 → 2, by gm" in await game.do(game.ann, "recap")


async def test_a_note_that_was_brought_out_goes_when_its_writer_is_erased(game):
    thread = await game.thread("cellar", private=True)
    await game.do(game.ann, "character set", sheet="note Killed the bishop", at=thread)
    shown = await game.do(game.gm, "table show", at=thread)
    assert "Killed the bishop" in await game.choose(game.gm, shown, MENU, "Erian's note")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert game.query("SELECT number FROM journal WHERE story LIKE '%bishop%'") == []
