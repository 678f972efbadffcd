"""A reply gets people's names and its portrait just before it is sent."""

import pytest

from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.replies.dressing import dressed
from tests.support.pictures import portrait
from tests.support.stage import ANN, BOB


@pytest.fixture
def names_in(stage, receive):
    async def names(*pointers):
        interaction = await receive(stage.command("table show"))
        reply = await dressed(Reply(Story("Table", pointers)), interaction, database=None)
        return [pointer.names for pointer in reply.story.lines]

    return names


async def test_members_are_looked_up_unless_their_names_are_given(names_in):
    unnamed = Pointer("Players", people=(ANN, BOB))
    named = Pointer("Left", people=(7,), names=("Tom",))
    assert await names_in(unnamed, named) == [("user501", "user502"), ("Tom",)]


@pytest.mark.parametrize(("people", "rest"), [(25, ()), (27, ("2 more",))])
async def test_twenty_five_people_are_named_and_the_rest_are_counted(names_in, people, rest):
    (names,) = await names_in(Pointer("Players", people=tuple(range(101, 101 + people))))
    assert names[24:] == ("user125", *rest)


async def test_without_attach_files_only_a_private_reply_has_its_pictures(discord):
    await discord.do("character set", user=ANN, portrait=portrait())
    allowed = await discord.do("status", user=ANN)
    assert len(allowed["files"]) == 2  # The portrait and the card.
    discord.channels[100].deny(attach_files=True)
    assert "files" not in await discord.do("status", user=ANN)
    private = await discord.do("status", user=ANN, private=True)
    assert private["files"].keys() == allowed["files"].keys()
