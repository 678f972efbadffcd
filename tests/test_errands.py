"""Work that follows a commit is done once, whenever the bot is stopped and however Discord fails."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager

import pytest

from bot.app import system_die
from bot.features.privacy import erasing
from bot.replies import courier
from bot.replies.amending import Amender
from bot.replies.publishing import Publisher
from bot.replies.webhooks import Webhooks
from bot.storage import writer
from bot.storage.database import Database
from bot.storage.writer import Writer
from bot.storage.writes import Write
from bot.tasks.trackers import Trackers
from tests.support.discord_api import WEBHOOK_TOKEN, Channel, Refused
from tests.support.stage import ANN, BOB, text

pytestmark = pytest.mark.slow

LONG_POST = "\n\n".join(f"{letter * 9} " * 150 + "end." for letter in "ab")  # It takes two messages.


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(courier, "FIRST_RETRY_SECONDS", 0.01)


def posts(discord, channel=100):
    return [post["content"] for post in discord.posted(channel) if "webhook_id" in post]


async def all_done(stage):
    async with asyncio.timeout(30):
        while stage.query("SELECT 1 FROM errands"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def stopping_at(stage, monkeypatch, owner, method, after=0):
    """Runs a bot that is stopped on reaching a method, once that has been called so many times."""
    reached, calls, original = asyncio.Event(), [], getattr(owner, method)

    async def hang(*arguments, **options):
        calls.append(1)
        if len(calls) > after:
            reached.set()
            await asyncio.Future()
        return await original(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr("bot.interactions.dispatcher._FINISH_SECONDS", 0)
        async with stage.started():
            patch.setattr(owner, method, hang)
            yield
            await asyncio.wait_for(reached.wait(), 30)


@pytest.mark.parametrize("at", [100, 101])
@pytest.mark.parametrize(
    ("method", "after"), [((Webhooks, "send"), 0), ((Webhooks, "send"), 1), ((Publisher, "_finish"), 0)]
)
async def test_a_post_that_is_cut_off_goes_out_once_and_is_within_reach(stage, monkeypatch, at, method, after):
    stage.channels[101] = Channel(parent=100)
    async with stage.started():
        await stage.seat()
        await stage.do("say", at=at, user=BOB, text="Before")
    async with stopping_at(stage, monkeypatch, *method, after):
        await stage.deliver(stage.command("say", at=at, user=ANN, text=LONG_POST))
    async with stage.started():
        await all_done(stage)
        assert posts(stage, at) == ["Before", *LONG_POST.split("\n\n")]
        last = [post for post in stage.posted(at) if "webhook_id" in post][-1]
        await stage.ask(stage.menu("Delete post", last, user=ANN))
        await all_done(stage)
        assert posts(stage, at) == ["Before"]


async def test_so_does_one_that_goes_under_the_bots_own_name(stage, monkeypatch):
    stage.channels[100].deny(manage_webhooks=True)
    async with stopping_at(stage, monkeypatch, Publisher, "_finish"):
        await stage.seat()
        await stage.deliver(stage.command("say", user=ANN, text="Once"))
    stage.forget_nonces()
    async with stage.started():
        await all_done(stage)
        assert text(stage.posted(100)).count("Once") == 1
        await stage.do("undo", entry="4")
        await all_done(stage)
        assert "Once" not in text(stage.posted(100))


async def test_a_post_whose_writer_is_erased_while_it_goes_out_is_deleted(discord, monkeypatch):
    finish = Publisher._finish

    async def after_the_erasure(*arguments):
        await discord.do("privacy delete", user=ANN, confirm=True)
        await finish(*arguments)

    monkeypatch.setattr(Publisher, "_finish", after_the_erasure)
    await discord.do("say", user=ANN, text="Farewell")
    await all_done(discord)
    assert posts(discord) == []


@pytest.mark.parametrize("faults", ["faults", "late_faults"])
async def test_a_502_before_or_after_the_message_is_made_gives_one_post(discord, faults):
    await discord.do("say", user=BOB, text="Before")
    getattr(discord, faults)[WEBHOOK_TOKEN] = Refused(502, 0, "Bad Gateway")
    answer = await discord.ask(discord.command("say", user=ANN, text="Once"))
    assert answer.get("deleted") or "don't send it again" in answer["content"]
    await all_done(discord)
    assert posts(discord) == ["Before", "Once"]
    assert len(discord.query("SELECT * FROM posted")) == 2


async def test_a_post_that_is_refused_after_a_restart_is_given_back_to_its_writer(stage, monkeypatch):
    async with stopping_at(stage, monkeypatch, Webhooks, "send"):
        await stage.seat()
        await stage.deliver(stage.command("say", user=ANN, text="Drat"))
    stage.faults[WEBHOOK_TOKEN] = Refused(400, 200000, "Message was blocked by automatic moderation")
    async with stage.started():
        await all_done(stage)
    notice = stage.posted(100)[-1]
    assert (notice["content"], "Reopen with my text" in text(notice), posts(stage)) == (f"<@{ANN}>", True, [])


async def test_a_refused_posts_words_leave_the_record_in_the_commit_that_ends_its_errand(discord, monkeypatch):
    commits, write = [], Database.write

    async def noting(database, statements):
        commits.append({statement for statement, _ in statements})
        await write(database, statements)

    monkeypatch.setattr(Database, "write", noting)
    discord.faults[WEBHOOK_TOKEN] = Refused(400, 200000, "Message was blocked by automatic moderation")
    await discord.ask(discord.command("say", user=ANN, text="Drat"))
    assert [Write.DROP_ERRAND in commit for commit in commits if Write.RETELL_ENTRY in commit] == [True]


async def test_deleting_a_leavers_posts_goes_on_after_a_restart(stage, monkeypatch):
    async with stopping_at(stage, monkeypatch, Amender, "delete", after=10):
        await stage.seat()
        await stage.do("say", user=BOB, text="Stays")
        for number in range(80):
            await stage.do("say", user=ANN, text=f"Post {number}")
        assert "80 messages" in text(await stage.do("privacy delete", user=ANN, confirm=True))
    assert len(posts(stage)) == 71
    async with stage.started():
        await all_done(stage)
    assert posts(stage) == ["Stays"]


async def test_an_erasure_that_is_cut_off_between_tables_is_finished_after_a_restart(stage, monkeypatch):
    async with stopping_at(stage, monkeypatch, erasing, "_erase_records", after=1):
        for table in (100, 200):
            await stage.seat(table)
            await stage.do("say", at=table, user=ANN, text="Farewell")
        await stage.deliver(stage.command("privacy delete", user=ANN, confirm=True))
    assert "Erian" in str(stage.query("SELECT * FROM records"))
    async with stage.started():
        await all_done(stage)
    assert "Erian" not in str(stage.query("SELECT * FROM records") + stage.query("SELECT * FROM journal"))
    assert posts(stage, 100) + posts(stage, 200) == []


async def test_an_erasure_that_fails_at_one_table_goes_on_at_the_others(discord, monkeypatch, caplog):
    await discord.do("character create", at=200, user=ANN, name="Later")
    original = erasing._erase_records

    async def failing_at_the_first(context, eraser):
        if context.table.id == 100:
            raise RuntimeError
        await original(context, eraser)

    with monkeypatch.context() as patch:
        patch.setattr(erasing, "_erase_records", failing_at_the_first)
        assert "isn't all deleted yet" in text(await discord.do("privacy delete", user=ANN, confirm=True))
        assert discord.query("SELECT table_id FROM errands") == [(100,)]
        assert not discord.query("SELECT 1 FROM records WHERE data LIKE '%Later%'")

        # Its errand knows Erian as character 1, which is about to be someone else's number.
        await discord.do("table delete", confirm=True)
        await discord.do("character create", user=BOB, name="Newcomer")
    await all_done(discord)
    assert "Newcomer" in text(await discord.do("party"))
    caplog.clear()


async def test_a_notice_for_another_place_is_sent_once_after_a_restart(stage, monkeypatch):
    stage.channels[101] = Channel(parent=100)
    async with stopping_at(stage, monkeypatch, courier.Courier, "_send_notice"):
        await stage.seat()
        await stage.do("away", at=101, user=ANN, days=3, lend_to={"member": BOB})
        await stage.do("dice", user=ANN, roll="d6")
    for _ in range(2):
        async with stage.started():
            await all_done(stage)
    assert text(stage.posted(101)).count("the loan is over") == 1


async def test_a_tracker_that_a_stop_left_behind_is_drawn_again(stage, monkeypatch):
    monkeypatch.setattr("bot.tasks.redrawing._LAST_EDITS_SECONDS", 0)
    async with stopping_at(stage, monkeypatch, Trackers, "_edit"):
        await stage.seat()
        await stage.do("fight start")
        await stage.until(lambda: stage.channels[100].pins)
        await stage.do("condition", target="Erian", condition="Zanzibar")
    (pinned,) = stage.channels[100].pins
    async with stage.started():
        await stage.until(lambda: "Zanzibar" in text(stage.messages[pinned]))


# What the promises above stand on


@pytest.mark.parametrize("kind", [Write.PUT_RECORD, Write.ADD_ENTRY, Write.ADD_SUBJECT, Write.ADD_ERRAND])
async def test_a_command_is_one_commit_so_any_part_failing_keeps_none_of_it(discord, monkeypatch, kind):
    await discord.do("call", skill="Body", who="Erian")
    tables = ("records", "journal", "subjects", "errands", "usage")
    attempt = writer._attempt

    def failing(connection, rows):
        if kind in rows:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        attempt(connection, rows)

    await discord.do("recap")  # It saves the ids of the messages so far.
    before = [discord.query(f"SELECT * FROM {table}") for table in tables]
    monkeypatch.setattr(writer, "_attempt", failing)
    refusal = await discord.ask(discord.command("say", user=ANN, text="[[Body]]"))
    assert "nothing changed" in refusal["content"]
    assert [discord.query(f"SELECT * FROM {table}") for table in tables] == before


async def test_every_commit_waits_for_the_disk(discord, monkeypatch):
    levels, transact = [], Writer.transact

    async def noting(connection, statements):
        levels.extend(await connection.execute_fetchall("PRAGMA synchronous"))
        await transact(connection, statements)

    monkeypatch.setattr(Writer, "transact", noting)
    await discord.do("damage", target="Erian", amount="1")
    assert set(levels) == {(2,)}  # FULL


@pytest.mark.parametrize("sides", [2, 6, 20])
def test_the_real_die_shows_every_face_and_no_other(sides):
    # A fair die misses some face in this many throws less than once in 10**40 runs.
    assert {system_die(sides) for _ in range(100 * sides)} == set(range(1, sides + 1))
