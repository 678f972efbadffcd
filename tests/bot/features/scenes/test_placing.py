"""Scenes that have lost their threads, and giving them new ones."""

from dataclasses import replace

import pytest

from bot.engine.records import Scene
from bot.engine.table import Table
from bot.features.scenes import placing
from bot.storage.queries import StoredTable
from rules import Line
from tests.support.discord import reading
from tests.support.session import GM, Session


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        yield session


async def lose(session, *names):
    """The first scene began at entry 1, the second at entry 2, and so on."""
    async with session.runner.hold(session.caller(GM)) as context:
        for number, name in enumerate(names, start=1):
            context.table.put_scene(100 + number, Scene(name=name, first_entry=number, gone=True))


async def waiting(session):
    return await session.runner.read(session.caller(GM), placing.list_waiting)


def texts(reply):
    return [f"{line.label} {line.text}".strip() for line in reply.story.lines if isinstance(line, Line)]


async def test_scenes_with_one_name_or_none_are_told_apart_by_their_first_entries(session):
    await lose(session, "docks", "Docks", "")
    offered = await session.runner.read(session.caller(GM), placing.unplaced)
    assert offered == {"docks": 101, "Docks from #2": 102, "Unnamed from #3": 103}


async def test_fifteen_waiting_scenes_are_listed_and_the_rest_are_counted(session):
    assert await waiting(session) == []
    rooms = [f"room{number}" for number in range(17)]
    listed = [f"{room} has no fight or call" for room in rooms[:15]]

    await lose(session, *rooms[:15])
    (reply,) = await waiting(session)
    assert texts(reply) == listed
    assert reply.story.lines[-1].command == "/table link scene:…"

    await lose(session, *rooms)
    (reply,) = await waiting(session)
    assert texts(reply) == [*listed, "… and 2 more"]


async def test_a_placed_scene_waits_no_longer_and_its_new_place_begins_where_it_began(session):
    await lose(session, "docks")
    new_place = replace(session.caller(GM), channel=200, parent=10)
    await session.runner.play(new_place, lambda context: placing.place(context, "docks"))
    scenes = (await session.table()).scenes
    assert scenes.now_at(101) == 200
    assert scenes.by_channel[200].first_entry == 1
    assert await waiting(session) == []


@pytest.mark.parametrize(("deleted", "gone"), [(10, {10, 11}), (11, {11}), (99, set())])
def test_a_deleted_channel_takes_its_threads_and_counts_even_if_nobody_played_in_it(deleted, gone):
    table = Table(StoredTable(id=10, exists=True, records={}))
    table.put_scene(11, Scene(parent=10))
    placing.note_deleted(table, deleted)
    assert set(table.scenes.unplaced()) == gone


async def test_after_an_import_the_scenes_with_something_going_on_are_listed_first(game):
    inn, docks, forest = [await game.thread(name) for name in ("inn", "docks", "forest")]
    await game.do(game.gm, "call", skill="Sneak", who="Erian", at=inn)
    await game.do(game.ann, "roll", skill="Sneak", dice=[3, 4], at=inn)
    await game.do(game.gm, "fight start", who="Erian", at=docks)
    await game.do(game.gm, "fight start", who="Lys", at=forest)
    await game.do(game.gm, "call", skill="Observe", who="Lys", at=forest)
    campaign = await game.file(await game.do(game.gm, "table export"))

    other = game.guild.create_text_channel("other")
    await game.do(game.gm, "table import", file=("campaign.json", campaign), at=other)
    (listed,) = [
        reading(message) for message in other.history(viewer=game.gm) if "wait for a place" in reading(message)
    ]
    assert listed.splitlines()[1:4] == [
        "docks has a fight (Erian)",
        "forest has a fight (Lys) and a call for rolls",
        "inn has no fight or call",
    ]


async def test_a_scene_brings_its_fight_its_call_and_its_absences_to_the_new_thread(game):
    docks, pier = await game.thread("docks"), await game.thread("pier")
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=docks)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=docks)
    await game.do(game.bob, "away", days=1, at=docks)
    await game.delete(docks)

    await game.refuse(game.ann, "table link", "Only a GM can place a scene", scene="docks", at=pier)
    placed = await game.do(game.gm, "table link", scene="docks", at=pier)
    assert placed.text.startswith(f"<@{game.ann.id}>\nThe scene docks goes on here")
    calls = game.query("SELECT data ->> '$.data.channel' FROM records WHERE key LIKE 'call:%'")
    assert [int(channel) for (channel,) in calls] == [pier.id]
    absences = game.query("SELECT data ->> '$.data.channel' FROM records WHERE key LIKE 'away:%'")
    assert [int(channel) for (channel,) in absences] == [pier.id]


async def test_a_private_scene_names_its_players_without_pinging_them_into_its_new_thread(game):
    cellar, vault = await game.thread("cellar", private=True), await game.thread("vault", private=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=cellar)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.delete(cellar)
    placed = await game.do(game.gm, "table link", scene="cellar", at=vault)
    assert "Add those who played it to this thread ann" in placed
    assert game.pinged() == []


async def test_one_who_was_pinged_into_a_fight_keeps_it_in_its_new_thread(game):
    cellar, vault = await game.thread("cellar", private=True), await game.thread("vault", private=True)
    await game.do(game.gm, "fight start", who="Lys, Guard", mode="sides", at=cellar)
    await game.delete(cellar)
    placed = await game.do(game.gm, "table link", scene="cellar", at=vault)
    assert "bob" in placed
    assert game.pinged() == []
    assert "Lys" in await game.do(game.bob, "fight order")


async def test_a_recap_sends_nobody_to_a_thread_that_is_gone(game):
    crypt = await game.thread("crypt", private=True)
    await game.do(game.ann, "say", text="Here.", at=crypt)
    await game.do(game.gm, "call", skill="Observe", at=crypt)
    await game.delete(crypt)
    assert "in crypt (which a GM has yet to place)" in await game.do(game.ann, "recap")


async def test_a_fight_counts_actions_in_a_thread_that_was_played_in_before_it_came(game):
    game.die.fallback = lambda sides: 2
    crypt, fresh = await game.thread("crypt", private=True), await game.thread("fresh", private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=crypt)
    await game.delete(crypt)
    await game.do(game.gm, "status", character="Erian", at=fresh)
    await game.do(game.gm, "narrate", text="Welcome back.", at=fresh)
    asked = await game.attempt(game.gm, "table link", scene="crypt", at=fresh)
    assert "Those of each will be able to read" in asked
    await game.press(game.gm, asked, "Join them")
    assert "Actions 3 left" in await game.do(game.ann, "status", at=fresh)
