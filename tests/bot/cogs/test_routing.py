"""Commands whose options decide what they do, and what the cogs ask of Discord themselves."""

import re

import pytest

from bot.cogs.options import options
from bot.discord_codes import UNSEEN_CHANNEL


async def places_in_the_log(game):
    log = await game.file(await game.do(game.ann, "table log"))
    return re.findall(r"#\d+, in (\w+)", log.decode())


async def rename(game, thread, name):
    await game.bot.get_channel(thread.id).edit(name=name)
    await game.env.settle()


async def test_the_log_says_where_each_entry_was_once_there_are_several_places(game):
    assert await places_in_the_log(game) == []

    tavern = await game.thread("tavern")
    await game.do(game.ann, "dice", roll="1d6", dice=[3], at=tavern)
    await rename(game, tavern, "inn")
    assert await places_in_the_log(game) == ["table"] * 4 + ["inn"]

    # Where Discord gives no name, it is the one under which the table was played there.
    await rename(game, tavern, UNSEEN_CHANNEL)
    assert await places_in_the_log(game) == ["table"] * 4 + ["tavern"]
    await game.delete(tavern)
    assert await places_in_the_log(game) == ["table"] * 4 + ["tavern"]


async def test_a_channel_with_no_table_has_no_log(blank):
    await blank.refuse(blank.ann, "table log", "This channel has no table yet")


async def test_a_player_cannot_check_a_table_that_has_a_gm(game):
    await game.refuse(game.ann, "table check", "Only a GM can check the table")


async def test_ground_is_shown_with_no_options_and_changed_with_one(game):
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "fight ground", places="Gate 0, Bridge 30")
    before = game.everything()
    assert "Bridge" in await game.do(game.ann, "fight ground")
    assert game.everything() == before


async def test_narrating_with_no_text_opens_a_form(game):
    opened = await game.do(game.gm, "narrate")
    await game.submit(game.gm, opened, "Rain falls.")
    assert [message.content for message in game.posts()] == ["Rain falls."]


async def test_a_counter_can_be_dropped(game):
    await game.do(game.ann, "counter", name="Hunger", value=2, maximum=4)
    assert "Hunger" in await game.do(game.ann, "status")
    await game.do(game.ann, "counter", name="Hunger", remove=True)
    assert "Hunger" not in await game.do(game.ann, "status")


async def command(cog, interaction, colour):
    pass


def test_describing_an_option_that_a_command_lacks_is_an_error():
    with pytest.raises(TypeError, match="command has no option color"):
        options(color="Which")(command)
