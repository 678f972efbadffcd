"""Setting a table up, changing its game, showing it and deleting it."""

from bot.engine.records import Props
from bot.features.tables import setting_up
from rules.core.model import Counter, Homebrew
from tests.support.session import CHANNEL, GM, PRIVATE_THREAD, Session


def lines(seen):
    return seen.text.splitlines()


async def test_commands_about_a_table_say_so_where_there_is_none(blank):
    no_table = "This channel has no table yet"
    await blank.refuse(blank.gm, "table gm", no_table, member=blank.ann)
    await blank.refuse(blank.gm, "table delete", no_table)
    await blank.refuse(blank.gm, "table link", no_table, scene="docks")
    await blank.refuse(blank.gm, "away", no_table, days=1)


async def test_setting_up_again_counts_the_other_gms(blank):
    assert "Run by gm" in lines(await blank.do(blank.gm, "table setup"))
    await blank.do(blank.gm, "table gm", member=blank.ann)
    assert "Run by ann and 1 more" in lines(await blank.do(blank.ann, "table setup"))


async def test_a_game_from_a_file_says_how_it_is_played_and_that_it_can_be_changed(blank):
    percentile = lines(await blank.do(blank.gm, "table setup", system="percentile"))
    assert percentile[1].startswith("Roll d100 under your skill.")
    assert "Make it your own with /game edit /game import" in percentile
    assert "Own rules" not in await blank.do(blank.gm, "table show")

    plain = lines(await blank.do(blank.gm, "table setup", system="plain"))
    assert plain[:2] == [
        "This table plays Plain table",
        "Sheets hold any figures. There are no rules for tests or attacks.",
    ]


async def test_naming_the_game_that_is_played_already_keeps_its_characters(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.refuse(blank.gm, "table setup", "only while there are no characters", system="percentile")
    assert "Characters 1" in lines(await blank.do(blank.gm, "table show"))


async def test_another_game_keeps_the_house_rules_that_it_has_too_and_drops_the_calls(blank):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.gm, "table rule", name="pvp", value="off")
    await blank.do(blank.gm, "table rule", name="attack_goal", value="10")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "call", skill="Observe")
    await blank.do(blank.ann, "character delete", character="Erian")

    await blank.do(blank.gm, "table setup", system="chaos")
    assert "House rules pvp off" in lines(await blank.do(blank.gm, "table show"))
    assert blank.query("SELECT key FROM records WHERE key LIKE 'call:%'") == []


async def test_another_game_leaves_a_private_thread_only_its_counters(tmp_path):
    counters = {"Alarm": Counter(value=2)}
    dust = Homebrew(kind="item", name="Dust", stats="heal 2")
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        async with session.runner.hold(session.caller(GM)) as context:
            own = Props(counters=counters, gear=(dust,), effects={"Dizzy": "tests -1"})
            context.table.put_props_of(PRIVATE_THREAD, own)
        await session.set_up("chaos")
        assert (await session.table()).props_by_scene == {PRIVATE_THREAD: Props(counters=counters)}


async def test_a_table_whose_formulas_were_changed_is_still_its_system_and_shows_what_changed(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        async with session.runner.hold(session.caller(GM)) as context:
            changes = {"name": "Our Game", "meters": {"Health": {"maximum": "Body"}}}
            context.table.setup = context.table.setup.but(changes=changes)
        await session.set_up("tristat")
        shown = await session.runner.look(session.caller(GM), setting_up.show)
    assert shown.story.lines[1].channels == (CHANNEL,)
    assert (shown.story.lines[-1].label, shown.story.lines[-1].text) == ("Own rules", "name · meters")


async def test_a_table_shows_its_own_gear_and_conditions_and_where_each_fight_is(game):
    docks = await game.thread("docks")
    assert "Own " not in await game.do(game.ann, "table show")
    await game.do(game.gm, "gear add", kind="item", name="Salve", stats="heal 2")
    await game.do(game.gm, "condition", target="Guard", condition="Dizzy", effect="tests -1")
    await game.do(game.gm, "fight start", who="Erian")
    await game.do(game.gm, "fight start", who="Lys", at=docks)

    shown = lines(await game.do(game.ann, "table show"))
    assert "Fight round 1 (Erian) · round 1 in #docks (Lys)" in shown
    assert shown[-2:] == ["Own gear Salve", "Own conditions Dizzy"]


async def test_the_narrators_prefix_is_shown_where_the_bot_reads_messages(start):
    async with start(message_content=True) as game:
        await game.do(game.gm, "table setup")
        assert "The narrator's prefix N:" in lines(await game.do(game.ann, "table show"))


async def test_a_thread_of_a_channel_gets_its_own_table_though_characters_wait_in_the_channel(blank):
    await blank.do(blank.ann, "character create", name="Erian")
    thread = await blank.thread()
    await blank.do(blank.gm, "table setup", at=thread)
    assert "Characters 0" in lines(await blank.do(blank.gm, "table show", at=thread))
    assert "There is none yet" in await blank.do(blank.gm, "table show")


async def test_a_player_cannot_take_over_a_table_that_holds_secrets(game):
    await game.do(game.gm, "npc add", name="Shade", hidden=True)
    await game.do(game.gm, "table gm", member=game.gm, remove=True)
    await game.refuse(game.ann, "table setup", "has lost its GM, and holds secrets")


async def test_a_player_is_not_even_asked_whether_to_delete_the_table(game):
    await game.refuse(game.ann, "table delete", "Only a GM can delete the table")
    await game.refuse(game.ann, "table delete", "Only a GM can delete the table", confirm=True)


async def test_no_outsider_takes_over_a_table_whose_gm_played_in_a_private_thread(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "say", text="I will betray Lys.", at=thread)
    await game.do(game.gm, "narrate", text="The Count nods.", at=thread)
    await game.do(game.gm, "privacy delete", confirm=True)
    await game.refuse(game.bob, "table setup", "holds secrets")
