"""How the log and the chronicle are laid out, and shared among files that fit the upload limit."""

import io
import random
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from bot.engine.story import Pointer
from bot.interactions import dispatcher
from bot.replies.logbook import only_works_in_discord
from tests.support import discord_api, views
from tests.support.discord import smaller_uploads
from tests.support.stage import ANN, BOB, DAY

SPARE_IN_A_LOG, SPARE_IN_A_CHRONICLE = 1024, 16 * 1024


@pytest.fixture
def files_of(discord, monkeypatch):
    async def files(limit=discord_api.UPLOAD_LIMIT, **options):
        monkeypatch.setattr(dispatcher, "caller_of", smaller_uploads(limit))
        command = discord.command("table log", **options)
        await discord.ask(command)
        await discord.settled()
        sent = [body.get("files", {}) for _, body in discord.answers[int(command["id"])]]
        return [data for message in sent for data in message.values()]

    return files


def noise():
    """A portrait that can't be packed small."""
    file = io.BytesIO()
    Image.frombytes("RGB", (128, 128), random.Random(1).randbytes(3 * 128 * 128)).save(file, "PNG")
    return "me.png", file.getvalue()


@pytest.mark.parametrize(
    ("points_at", "is_left_out"),
    [
        ({"command": "/roll"}, True),
        ({"channels": (100,)}, True),
        ({"when": 1000}, True),
        ({"people": (ANN,)}, True),
        ({"people": (ANN,), "names": ("Ann",)}, False),
        ({}, False),
    ],
)
def test_a_file_leaves_out_a_line_that_points_at_something_in_discord(points_at, is_left_out):
    assert only_works_in_discord(Pointer("See", **points_at)) == is_left_out


async def test_the_log_has_one_heading_for_each_day_and_ends_with_a_table_of_the_dice(stage):
    stage.ahead = DAY - stage.now().timestamp() % DAY + 3600  # An hour after a midnight.
    first_day = stage.now()
    async with stage.started():
        await stage.seat()
        stage.ahead += DAY
        second_day = stage.now()
        await stage.do("dice", user=ANN, roll="2d6")
        log = await views.log_of(stage, BOB, 100)
    _, first, second, dice = log.split("\n## ")
    assert first.startswith(f"{first_day:%A} {first_day.day} ")
    assert second.startswith(f"{second_day:%A} {second_day.day} ")
    assert (re.findall(r", #(\d)", first), re.findall(r", #(\d)", second)) == (["1", "2", "3"], ["4"])
    assert dice.startswith("The dice\n")
    assert "| Face | 1 | 2 | 3 | 4 | 5 | 6 |\n|" + "---|" * 7 + "\n| Rolled | 0 | 0 | 0 | 2 | 0 | 0 |\n" in dice
    assert "imported" not in dice


async def test_the_log_of_an_imported_campaign_says_that_the_bot_did_not_see_its_dice(discord):
    await discord.do("dice", user=ANN, roll="2d6")
    exported = (await discord.do("table export"))["files"].popitem()
    await discord.do("table import", at=300, file=exported)
    assert "the bot didn't see them rolled" in await views.log_of(discord, BOB, 300)


async def test_a_log_is_shared_among_files_that_fit_and_loses_nothing(discord, files_of):
    await discord.do("say", user=ANN, text="\n".join(["word " * 20] * 30))
    (whole,) = await files_of()
    assert await files_of(len(whole) + SPARE_IN_A_LOG) == [whole]
    assert len(await files_of(len(whole) + SPARE_IN_A_LOG - 1)) == 2

    small = await files_of(2000)  # The post alone is longer.
    assert b"".join(small) == whole
    assert max(map(len, small)) <= 2000


async def test_each_page_of_a_chronicle_makes_room_for_a_portrait_once(discord, files_of):
    await discord.do("character set", user=ANN, portrait=noise())
    for number, user in enumerate([BOB, BOB, BOB, ANN, ANN, ANN, ANN], 1):
        await discord.do("say", user=user, text=f"Post{number} " + "word " * 700)
    (whole,) = await files_of(format="html")
    (face,) = re.findall(rb"<style>\.face\.p.*?</style>", whole)

    # A post takes about 3,700 bytes, so this is room for the portrait and two.
    pages = await files_of(SPARE_IN_A_CHRONICLE + len(face) + 9000, format="html")
    assert [re.findall(r"Post(\d)", page.decode()) for page in pages] == [
        ["1", "2", "3"],
        ["4", "5"],
        ["6", "7"],
    ]
    assert [page.count(face) for page in pages] == [0, 1, 1]


async def test_the_chronicle_puts_an_added_message_where_it_was_sent_and_says_who_wrote_a_post(stage):
    stage.ahead = DAY - stage.now().timestamp() % DAY + 3600  # It is 01:00.
    async with stage.started():
        await stage.seat()
        stage.ahead += 630
        typed = stage.new_message(100, {"content": "Earlier", "author": discord_api.user(BOB)})
        stage.ahead += 600
        await stage.do("say", user=ANN, text="Later")
        await stage.ask(stage.menu("Add to the record", typed))
        page = (await stage.do("table log", format="html"))["files"]["chronicle.html"]
    earlier, later = BeautifulSoup(page, "html.parser").select("article")
    assert (earlier.div.text, later.div.text) == ("Earlier", "Later")
    assert earlier.small.text.startswith("01:10")
    assert later.small.text == "user501, 01:20"
