"""What a GM is told on adding NPCs, and how /npc list sets them out."""

from tests.support.discord import markup


async def test_only_a_gm_adds_npcs_and_only_under_a_name_that_will_do(game):
    await game.refuse(game.ann, "npc add", "Only a GM can add NPCs", name="Cook")
    await game.refuse(game.gm, "npc add", "Guard", name="Guard")
    await game.refuse(game.gm, "npc add", "60", name="x" * 58, count=10)
    assert (
        await game.do(game.gm, "npc add", name="Guard", count=2)
    ).title == "Guard 1 and Guard 2 join the table"


async def test_a_copy_has_a_ready_npcs_sheet_and_an_npcs_notes_but_not_a_players(game):
    assert "Medium Autofeed" in await game.do(game.gm, "npc add", name="Sentry", like="Guard (ready)")
    for name in ("Erian", "Guard"):
        await game.do(game.gm, "character set", character=name, sheet="note Snores")
    assert "Snores" in await game.do(game.gm, "npc add", name="Brother", like="Guard")
    assert "Snores" not in await game.do(game.gm, "npc add", name="Twin", like="Erian")


async def test_the_reply_says_who_knows_of_them_and_how_to_bring_them_on(game):
    spy = await game.do(game.gm, "npc add", name="Spy", offstage=True, hidden=True, side="Cult")
    assert "Side Cult\nHidden Players see only wound levels and conditions." in spy
    assert "Offstage Players know nothing of this until /npc reveal who:Spy\n" in spy
    rats = await game.do(game.gm, "npc add", name="Rat", count=2, offstage=True)
    assert "who:Rat*" in markup(rats.message).replace("\\", "")
    monk = await game.do(game.gm, "npc add", name="Monk", at=await game.thread(private=True))
    assert "They are known only in this thread. To show everyone, use /table show" in monk


async def test_the_list_goes_from_offstage_through_private_threads_to_the_stage(game):
    assert "Prepare some in secret with /npc add" in await game.do(game.gm, "npc list")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "npc add", name="Monk", at=await game.thread("crypt", private=True))
    await game.do(game.gm, "npc add", name="Spy", offstage=True, hidden=True, side="Cult")
    assert (await game.do(game.gm, "npc list")).text.splitlines() == [
        "3 NPCs",
        "Offstage",
        "Spy Unhurt · hidden · side: Cult",
        "",
        "In #crypt",
        "Monk Unhurt",
        "",
        "On stage",
        "Guard Unhurt · in a fight",
        "Bring some on with /npc reveal who:…",
    ]


async def test_of_those_revealed_in_a_fight_only_the_living_join_it(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    await game.do(game.gm, "npc add", name="Corpse", offstage=True)
    await game.do(game.gm, "condition", target="Corpse", condition="Dead")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "npc reveal", who="Spy, Corpse")
    order = await game.do(game.ann, "fight order")
    assert "Spy" in order
    assert "Corpse" not in order
