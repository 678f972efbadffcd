"""The runner keeps scenes apart, notes where play goes on, and commits all that a command leaves."""

import asyncio
from dataclasses import replace

import pytest

from bot.engine import errands, involve, portraits
from bot.engine.active_tables import ActiveTables
from bot.engine.caller import Caller
from bot.engine.downtime_records import Calendar
from bot.engine.records import OFFSTAGE, Scene
from bot.engine.reply import Reply, TooSoon, Unsent
from bot.engine.story import Story
from bot.storage import queries
from bot.storage.errands import asked_for_by
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics.audience import Audience
from rules.core.steps import Mark
from tests.support.bare_table import ATTIC, CRYPT, TAVERN, add, start_fight
from tests.support.session import ANN, BOB, CHANNEL, GM, GUILD, Session, step

OPEN = Story("A roll")
SECRET = Story("A roll", (Line("Health", "9", audience=Audience.GMS),))


def tell(context):
    return Reply(OPEN)


def gather(context):
    add(context.table, "Erian", ANN)
    add(context.table, "Lys", BOB)
    add(context.table, "Ghoul", scene=CRYPT)
    add(context.table, "Spy", scene=OFFSTAGE)
    return Reply(OPEN)


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        await session.play(step(GM, gather))
        yield session


async def play(session, user, command, **where):
    return await session.run(session.runner.play(replace(session.caller(user), **where), command))


def labels(replies):
    return [button.label for button in replies[-1].buttons]


async def test_a_command_about_someone_offstage_may_change_only_them(session):
    def name_the_narrator(context):
        involve.anyone(context, "Spy")
        context.table.narrators_prefix = "GM:"
        return Reply(OPEN)

    def remove_the_spy(context):
        context.table.remove(involve.anyone(context, "Spy"))
        return Reply(OPEN)

    def remove_the_ghoul_too(context):
        involve.anyone(context, "Spy")
        context.table.remove(involve.anyone(context, "Ghoul"))
        return Reply(OPEN)

    assert "players would see its effects" in str(await play(session, GM, name_the_narrator))
    assert "players would see its effects" in str(await play(session, GM, remove_the_ghoul_too))
    await play(session, GM, remove_the_spy)
    stored = await queries.load(session.database, CHANNEL)
    assert len([key for key in stored.records if key.startswith("offstage:")]) == 1


async def test_a_command_cannot_mix_two_private_scenes(session):
    def reach_the_crypt(context):
        involve.seat(context, next(iter(context.table.apart.values())))
        return Reply(OPEN)

    def enter_the_attic_too(context):
        context.entered = ATTIC
        return reach_the_crypt(context)

    in_the_attic = {"channel": ATTIC, "parent": CHANNEL, "in_private_thread": True}
    assert "more than one scene" in str(await play(session, GM, reach_the_crypt, **in_the_attic))
    assert "more than one scene" in str(await play(session, GM, enter_the_attic_too))


async def test_a_place_is_noted_before_its_command_and_again_when_it_changes(session):
    seen = []

    def look_around(context):
        seen.append(context.table.scenes.by_channel.get(context.caller.channel))
        return Reply(OPEN)

    for name in ("tavern", "inn"):
        await play(session, ANN, look_around, channel=TAVERN, parent=CHANNEL, place_name=name)
    assert seen == [Scene(name=name, parent=CHANNEL, first_entry=3) for name in ("tavern", "inn")]

    seen.clear()
    for user in (ANN, GM, BOB):
        await play(session, user, look_around, channel=ATTIC, parent=CHANNEL, in_private_thread=True)
    assert [scene.with_gm for scene in seen] == [False, True, True]
    assert seen[-1].members == (ANN, GM, BOB)
    assert (await session.table()).scenes.by_channel[CHANNEL].first_entry == 1


async def test_a_command_that_waits_for_its_table_no_longer_holds_up_long_work(session):
    runner, caller = session.runner, session.caller(ANN)
    runner.gate.quick.add(caller.waiting)
    async with runner.lock(CHANNEL):
        command = asyncio.create_task(runner.play(caller, tell))
        await asyncio.sleep(0)
        assert caller.waiting.progress == "Waiting for this table's earlier commands to finish…"
        assert not runner.gate.quick
    await command


async def test_an_answer_to_a_question_that_is_no_longer_asked_does_nothing(session):
    assert "The table has changed since" in str(await play(session, ANN, tell, unasked={"Which?"}))


async def test_only_a_public_reply_with_a_secret_offers_its_details(session):
    assert labels(await play(session, GM, tell)) == []
    assert labels(await play(session, GM, lambda context: Reply(SECRET))) == ["Details"]
    assert labels(await play(session, GM, lambda context: Reply(SECRET, private=True))) == []


async def test_with_no_table_a_secret_is_told_in_private(session):
    (secret,) = await play(session, ANN, lambda context: Reply(SECRET), channel=99)
    (plain,) = await play(session, ANN, tell, channel=99)
    assert (secret.private, plain.private) == (True, False)


async def test_a_post_that_pings_is_followed_by_a_notice_of_its_rolls(session):
    story = Story("Erian says", (Line("", "Halt!"), Line("7", "2d6", mark=Mark.DICE)), speech=True)
    await play(session, ANN, lambda context: Reply(story, is_posted=True, ping=(BOB,)))
    (stored,) = await asked_for_by(session.database, session.number, errands.Post.kind)
    post = errands.read(stored)
    assert (post.guild, post.channel, post.entry) == (GUILD, CHANNEL, 3)
    assert [(notice.story.title, notice.ping) for notice in await session.notices()] == [("rolled 7", (BOB,))]

    await play(session, ANN, lambda context: Reply(story, is_posted=True))
    assert await session.notices() == []


async def test_any_public_reply_in_a_fight_carries_its_buttons(session):
    def begin(context):
        start_fight(context.table, context.table.named("Erian"), context.table.named("Lys"))
        return Reply(OPEN)

    await play(session, GM, begin)
    assert any(label.startswith("Attack") for label in labels(await play(session, BOB, tell)))


async def test_the_date_moves_on_when_the_last_who_was_behind_has_gone(session):
    def leave_erian_ahead(context):
        context.table.calendar = Calendar(hour=8, ahead={1: 5})
        context.table.remove(context.table.named("Lys"))
        return Reply(OPEN)

    await play(session, GM, leave_erian_ahead)
    assert (await session.table()).calendar == Calendar(hour=13)


async def test_a_table_holds_a_picture_that_comes_into_use(session):
    digest = "ab" * 16

    def paint(context):
        erian = context.table.named("Erian")
        context.table.put(erian, erian.character.but(portrait=portraits.of_picture(digest)))
        context.writes.append((Write.ADD_PICTURE, (digest, b"paint")))
        return Reply(OPEN)

    await play(session, ANN, paint)
    assert await session.database.read("SELECT person, digest FROM table_pictures") == [(ANN, digest)]


async def test_a_table_that_is_read_again_has_what_is_on_disk(session):
    tables, place = ActiveTables(session.database), (CHANNEL, None)
    await tables.load(place, 100)
    await session.database.write([(Write.DROP_RECORD, (CHANNEL, "character:2"))])
    table = await tables.load(place, 0)
    assert table.named("Lys") is None
    assert table.stored.newest_interaction == 2


@pytest.mark.parametrize(
    ("is_member", "lacks", "may_post"),
    [(True, (), True), (True, ("Send Messages",), False), (False, (), False)],
)
def test_the_bot_posts_by_itself_only_as_a_member_with_every_permission(is_member, lacks, may_post):
    caller = Caller(ANN, "ann", 1, 0, CHANNEL, bot_is_member=is_member, bot_lacks=lacks)
    assert caller.bot_may_post is may_post


def test_a_refusal_with_more_to_it_still_reads_as_its_reason():
    assert str(TooSoon("Slow down.", 60)) == "Slow down."
    assert str(Unsent(Refusal("Too long."), None, {})) == "Too long."
