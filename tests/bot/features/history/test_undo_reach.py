"""Which entry a plain undo means, and what stands in the way of an older one."""

from bot.features.history import rewinding
from tests.support.discord import reading
from tests.support.record import table_of


async def pain(game, target, at=None, by=None):
    return (await game.do(by or game.gm, "condition", target=target, condition="Pain", at=at)).entry


async def test_a_plain_undo_leaves_narration_that_is_elsewhere_or_another_gms(game):
    await game.do(game.gm, "table gm", member=game.bob)
    first, second = await pain(game, "Erian"), await pain(game, "Lys")
    await game.do(game.gm, "narrate", text="Gulls.", at=await game.thread("docks"))
    assert f"Entry #{second} " in await game.do(game.gm, "undo")
    await game.do(game.bob, "narrate", text="Rain.")
    assert f"Entry #{first} " in await game.do(game.gm, "undo")


async def test_a_plain_undo_reaches_a_linked_channel_but_not_a_thread(game):
    side = game.guild.create_text_channel("side")
    await game.do(game.gm, "table link", channel=game.channel, at=side)
    linked = await pain(game, "Erian", at=side)
    await pain(game, "Lys", at=await game.thread("docks"))
    assert f"Entry #{linked} " in await game.do(game.gm, "undo")

    await game.do(game.gm, "fight start", who="Guard", mode="sides")
    linked = await pain(game, "Erian", at=side)
    assert f"Entry #{linked} " in await game.do(game.gm, "undo")


async def test_a_plain_undo_reaches_the_tables_only_fight_even_in_a_private_thread(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    turn = await game.do(game.gm, "fight next", at=cellar)
    assert f"Entry #{turn.entry} " in await game.do(game.gm, "undo")


async def test_what_a_gm_did_in_a_private_thread_from_outside_is_only_theirs_to_undo_from_there(game):
    await game.do(game.gm, "table gm", member=game.ann)
    await game.do(game.gm, "npc add", name="Rat", at=await game.thread(private=True))
    in_the_open = await pain(game, "Lys")
    reached_in = await pain(game, "Rat")
    assert f"Entry #{in_the_open} " in await game.do(game.ann, "undo")
    assert f"Entry #{reached_in} " in await game.do(game.gm, "undo")


async def test_a_blocked_undo_names_all_that_is_in_its_way_and_nothing_else(game):
    for target, condition in [
        ("Lys", "Pain"),
        ("Lys, Erian", "Prone"),
        ("Erian", "Pain"),
        ("Guard", "Pain"),
        ("Lys", "Stunned"),
    ]:
        await game.do(game.gm, "condition", target=target, condition=condition)
    await game.refuse(game.gm, "undo", "Undo #9, #7 and #6 first, in that order.", entry="5")


async def test_the_end_of_a_fight_stays_while_a_later_fight_needs_one_of_its_fighters(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 3])
    await game.do(game.gm, "fight end")
    await game.do(game.gm, "fight start", who="Lys, Guard", mode="sides")
    await game.do(game.gm, "fight end")
    await game.refuse(game.gm, "undo", "Entry #9 could never be undone after that", entry="7")


async def test_no_undo_removes_someone_who_is_in_a_fight(game):
    await game.do(game.gm, "fight start", mode="sides")
    await game.refuse(game.gm, "undo", "That would remove Guard, who is in a fight", entry="4")


async def test_a_fight_that_has_been_placed_stays_there_when_a_turn_is_taken_back(game):
    docks, quay = await game.thread("docks"), await game.thread("quay")
    await game.do(game.gm, "fight start", mode="sides", at=docks)
    await game.do(game.gm, "fight next", at=docks)
    await game.delete(docks)
    await game.do(game.gm, "table link", scene="docks", at=quay)
    await game.do(game.gm, "undo", entry="6", at=quay)
    assert [fight.channel for fight in (await table_of(game)).fights] == [quay.id]


async def test_an_undo_may_fill_the_stage_and_the_wings_but_not_overfill_them(game, monkeypatch):
    monkeypatch.setattr(rewinding, "MOST_CHARACTERS", 3)
    await game.do(game.gm, "npc add", name="Spy", count=3, offstage=True)
    await game.do(game.gm, "npc remove", who="Guard")
    await game.do(game.gm, "undo")
    removal = await game.do(game.gm, "npc remove", who="Guard")
    await game.do(game.gm, "npc add", name="Wolf")
    await game.refuse(game.gm, "undo", "more than the limit of 3 characters", entry=str(removal.entry))


async def test_a_type_of_damage_stays_while_someone_has_a_weapon_of_it(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(game.gm, "gear add", kind="weapon", name="Horn", stats="damage (3) 12, type Sonic", at=cellar)
    await game.do(game.gm, "npc add", name="Herald", sheet="weapon Horn", at=cellar)
    await game.do(game.gm, "gear remove", name="Horn", at=cellar)
    await game.refuse(game.gm, "undo", "under rules that they don't fit", entry="5")


async def test_a_private_threads_weapon_does_not_come_back_without_its_type_of_damage(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(game.gm, "gear add", kind="weapon", name="Horn", stats="damage (3) 12, type Sonic", at=cellar)
    await game.do(game.gm, "gear remove", name="Horn", at=cellar)
    await game.do(game.gm, "game wounds", type="Sonic", reset=True)
    await game.refuse(game.gm, "undo", "that the rules can't play", entry="7", at=cellar)


async def test_a_blocked_undo_says_what_each_entry_was_if_the_caller_may_read_it(game):
    await game.do(game.gm, "table gm", member=game.ann)
    first = await game.do(game.gm, "condition", target="Lys", condition="Prone")
    docks = await game.do(
        game.gm, "condition", target="Lys", condition="Stunned", at=await game.thread("docks")
    )
    secret = await pain(game, "Lys", at=await game.thread(private=True), by=game.ann)
    refusal = await game.refuse(game.gm, "undo", f"Undo #{secret} and #{docks.entry} first, in that order.")
    assert f"#{docks.entry} was “{docks.title}”. #{first.entry} was “{first.title}”." in refusal
    assert f"#{secret} was" not in refusal


async def test_a_redo_names_the_entry_that_has_to_be_put_back_before_it(game):
    thread = await game.thread()
    await game.do(game.gm, "item add", item="Rope", character="Lys", at=thread)
    await game.do(game.gm, "item add", item="Torch", character="Lys")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", at=thread)
    await game.refuse(game.gm, "undo", "Put that back first", redo=True)
    await game.do(game.gm, "undo", redo=True, at=thread)
    assert "Torch" in await game.do(game.gm, "undo", redo=True)


async def test_a_call_in_another_scene_blocks_no_undo_of_an_answer(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=thread)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=thread)
    await game.do(game.gm, "call", skill="Vigor", who="Lys")
    assert "Observe" in (await game.do(game.gm, "undo", at=thread)).title


async def test_no_undo_brings_a_fight_back_where_another_is_going_on(game):
    await game.do(game.gm, "fight start", who="Erian")
    ended = await game.do(game.gm, "fight end")
    await game.do(game.gm, "fight start", who="Lys, Guard")
    await game.refuse(game.gm, "undo", "where another is going on", entry=ended.text.rpartition("#")[2])


async def test_the_channel_is_not_told_that_something_was_done_in_itself(game):
    thread = await game.thread(private=True)
    ruled = await game.do(game.gm, "table rule", name="attack_goal", value="10", at=thread)
    await game.do(game.gm, "undo", entry=ruled.text.rpartition("#")[2])
    told = reading(game.channel.history()[-1])
    assert ("Taken back" in told, "Done in" in told) == (True, False)
