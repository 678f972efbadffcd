"""How an interaction gets its answer, whatever goes wrong on the way."""

from discord import PermissionOverwrite

from tests.support.discord import sent_apart


async def roll_in_secret(game):
    """The GM is answered in private, and then everyone in public."""
    await game.do(game.gm, "table setup")
    await game.do(game.gm, "npc add", name="Shade", hidden=True)
    return await game.do(game.gm, "roll", skill="7", character="Shade", dice=[3, 4])


async def test_a_public_answer_after_a_private_one_is_an_ordinary_message_only_where_the_bot_may_post(blank):
    assert sent_apart((await roll_in_secret(blank)).result) is not None

    silenced = {blank.bot.user: PermissionOverwrite(send_messages=False)}
    blank.channel = blank.guild.create_text_channel("quiet", overwrites=silenced)
    assert not (await roll_in_secret(blank)).private
    assert f"/channels/{blank.channel.id}/messages" not in [request.path for request in blank.env.http_requests]


async def test_the_table_hears_of_a_secret_roll_though_discord_refuses_its_private_answer(blank):
    await roll_in_secret(blank)
    earlier = len(blank.channel.history(viewer=blank.bob))
    blank.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await blank.do(blank.gm, "roll", skill="7", character="Shade", dice=[3, 4])
    assert len(blank.channel.history(viewer=blank.bob)) == earlier + 1


async def test_long_work_gives_way_to_a_command_only_until_it_is_answered(blank):
    gate = blank.bot.dispatcher.runner.gate
    waiting_at_the_roll = []

    def die(sides):
        waiting_at_the_roll.append(len(gate.quick))
        return 3

    blank.die.fallback = die
    await blank.do(blank.ann, "dice", roll="d6")
    assert waiting_at_the_roll == [1]
    assert gate.quick == set()


async def test_an_option_that_cannot_be_read_is_refused_in_private(game):
    await game.refuse(game.ann, "roll", "A bet is a whole number", skill="Observe", ante="lots")
    assert len(game.env.errors) == 1  # simcord fails a test that doesn't look at what discord.py raised.


async def test_a_refused_form_can_be_reopened_with_its_text_but_a_refused_button_cannot(game):
    form = await game.attempt(game.ann, "character edit")
    refused = await game.submit(game.ann, form, "Shoot lots")
    reopened = await game.press(game.ann, refused, "Reopen with my text")
    assert reopened.result.modal["components"][0]["component"]["value"] == "Shoot lots"

    turn = await game.do(game.gm, "fight start")
    not_his = await game.press(game.bob, turn, "Attack")
    assert not_his.refused
    assert not_his.buttons == []


async def test_a_check_from_another_release_is_refused_and_cannot_be_reopened(discord):
    refused = await discord.ask(discord.submit("checked:0.0", {"text": "All is well"}))
    assert refused["content"].startswith("That check is out of date.")
    assert not refused.get("components")
