"""Rules belong to a table, and travel in its export."""

import json


async def import_with(game, changes, at):
    """Copy the table into another channel, with these changes to its game's file."""
    campaign = json.loads(await game.file(await game.do(game.gm, "table export")))
    campaign["setup"]["changes"] = changes
    return await game.attempt(
        game.gm, "table import", at=at, file=("campaign.json", json.dumps(campaign).encode())
    )


async def test_two_tables_in_one_process_play_by_different_formulas(blank):
    game, other = blank, blank.guild.create_text_channel("other")
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.ann, "character create", name="Erian", sheet="Body 7")
    assert not (await import_with(game, {"meters": {"Health": {"maximum": "Body"}}}, other)).refused

    for _ in range(2):
        ours = await game.do(game.gm, "damage", target="Erian", amount="1")
        theirs = await game.do(game.gm, "damage", target="Erian", amount="1", at=other)
    assert "Health 53/55" in ours
    assert "Health 5/7" in theirs

    await game.restart()
    assert "Incapacitated" in await game.do(
        game.gm, "damage", target="Erian", amount="5", at=other, dice=[6, 6]
    )
    await game.refuse(game.ann, "roll", "incapacitated and can't act", stat="Body", at=other)


async def test_a_damage_type_is_known_only_at_its_own_table(game):
    other = game.guild.create_text_channel("other")
    assert not (await import_with(game, {"wounds": {"Sonic": {"like": "Burning"}}}, other)).refused
    hit = {"target": "Lys", "type": "Sonic", "rank": 1, "impact": 5}
    assert "Lys is hit\n▰▱▱▱▱ Scratched" in await game.do(game.gm, "damage", at=other, **hit)
    assert "Scratched (Sonic)" in await game.do(game.bob, "status", at=other)
    await game.refuse(game.gm, "damage", "no wound type called “Sonic”", **hit)


async def test_a_campaign_whose_rules_cannot_be_played_is_refused_whole(game):
    other, before = game.guild.create_text_channel("other"), game.state()
    seen = await import_with(game, {"wounds": {"Sonic": {"like": "Nothing"}}}, other)
    assert seen.refused
    assert "no damage type called “Nothing”" in seen
    assert game.state() == before
