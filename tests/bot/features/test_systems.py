"""The same commands, in every system."""

import pytest

from rules import SYSTEMS

# What differs between the systems: a test, a blow that leaves someone in need of first aid, and a pool.
TERMS = {
    "fading-suns": (
        {"skill": "Observe"},
        {"rank": 3, "impact": 9, "type": "Piercing", "ignore_armour": True},
        "Wyrd",
        "boost",
    ),
    "tristat": ({"skill": "Medical"}, {"amount": "2d6+20"}, "Energy", "ante"),
    "chaos": ({"skill": "Guns"}, {"amount": "2d6"}, "Luck", "ante"),
}


@pytest.fixture(params=SYSTEMS)
async def table(request, blank):
    blank.system = SYSTEMS[request.param]
    blank.test, blank.blow, blank.pool, blank.foreign = TERMS[request.param]
    blank.die.fallback = lambda sides: min(sides, 2)
    await blank.do(blank.gm, "table setup", system=request.param)
    sheet = blank.system.example + ", Wyrd 4" * (blank.pool == "Wyrd")
    await blank.do(blank.ann, "character create", name="Erian", sheet=sheet)
    await blank.do(blank.gm, "npc add", name="Guard", like="Guard")
    return blank


async def test_a_whole_fight_and_all_of_it_undone(table):
    start, ann, gm = table.state(), table.ann, table.gm
    await table.do(ann, "character set", sheet="Juggling 2")
    await table.do(gm, "table rule", name="pvp", value="off")
    assert "Round 1" in await table.do(gm, "fight start")
    assert " hits Guard: " in (await table.do(ann, "attack", target="Guard", dice=[6, 6])).title
    await table.do(ann, "roll", **table.test)
    await table.do(ann, "spend", pool=table.pool, amount=1)
    await table.do(gm, "fight next")
    await table.do(gm, "damage", target="Erian", **table.blow)
    hurt = (await table.do(ann, "status")).text
    assert "▰" in hurt
    await table.do(gm, "condition", target="Guard", condition="Blinded", value=2)
    await table.do(gm, "fight end")
    assert " treats " in (await table.do(ann, "treat", target="Erian", modifier=5, dice=[6, 6])).title
    await table.do(gm, "time", rounds=2)
    await table.do(gm, "time", hours=2)
    await table.do(gm, "heal", target="Erian, Guard")
    assert (await table.do(ann, "status")).text != hurt
    assert "Guard" in await table.do(ann, "party")
    while table.state() != start:
        await table.do(gm, "undo")
    assert "Guard joins" in (await table.do(gm, "undo")).title


async def test_only_the_systems_own_options_are_offered_or_accepted(table):
    await table.refuse(
        table.ann, "attack", f"no “{table.foreign}” option", target="Guard", **{table.foreign: 1}
    )
    assert await table.offers(table.ann, "attack", table.foreign) == []
    assert await table.offers(table.ann, "spend", "pool") == list(table.system.spendable)
    assert table.foreign not in await table.do(table.ann, "help")


async def test_odds_calls_sides_and_the_rulebook(table):
    assert "% Miss" in await table.do(table.gm, "odds", target="Erian", character="Guard", modifier=-3)
    assert "+1" in await table.do(table.ann, "odds", **table.test)
    call = await table.do(table.gm, "call", **table.test)
    answer = await table.press(table.ann, await table.press(table.ann, call, "Roll"), "+1", dice=[6, 6])
    assert "succeeds" in answer.title
    assert "Erian to act" in await table.do(table.gm, "fight start", mode="sides")
    assert "Guard to act" in await table.do(table.ann, "fight next")
    assert "Our ruling" in await table.do(table.ann, "rule", topic="First aid")


async def test_a_hidden_npc_shows_no_figure(table):
    await table.do(table.gm, "character set", character="Guard", sheet="hidden yes")
    for seen in (
        await table.do(table.gm, "attack", target="Erian", character="Guard", modifier=-50, dice=[2, 3]),
        await table.do(table.gm, "condition", target="Guard", condition="Marked"),
        await table.do(table.gm, "fight start", who="Guard"),
        await table.do(table.ann, "status", character="Guard"),
    ):
        text = seen.text.replace("Round 1", "").replace(f"<@{table.gm.id}>", "")
        assert not any(
            letter.isdigit() for line in text.splitlines() if not line.startswith("#") for letter in line
        ), seen
    hit = await table.do(table.ann, "attack", target="Guard", dice=[6, 6])
    assert not any(
        letter.isdigit() for letter in hit.title + hit.message.embeds[0].description.splitlines()[-1]
    )


async def test_a_campaign_moves_mid_fight_to_another_host(table, tmp_path):
    await table.do(table.gm, "fight start")
    await table.do(table.ann, "attack", target="Guard", dice=[6, 6])
    await table.do(table.gm, "call", **table.test)
    data = await table.file(await table.do(table.gm, "table export"))
    views = [("fight order", {}), ("status", {"character": "Guard"}), ("character sheet", {})]
    before = [(await table.do(table.ann, command, **options)).text for command, options in views]

    await table.bot.close()
    table.settings = table.settings.model_copy(update={"database": tmp_path / "other" / "host.db"})
    await table.restart()
    table.channel = table.guild.create_text_channel("new-home")
    await table.do(table.gm, "table import", file=("campaign.json", data))
    assert [(await table.do(table.ann, command, **options)).text for command, options in views] == before
    assert "Erian hits Guard" in await table.do(table.ann, "recap")
    assert "Answers the call" in await table.do(table.ann, "roll", **table.test)
    await table.do(table.gm, "fight next")
    await table.refuse(table.gm, "table import", "would replace", file=("campaign.json", data))


async def test_a_mental_fight_goes_by_reaction(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.gm, "npc add", name="Brute", sheet="Body 12, Mind 2")
    await blank.do(blank.gm, "npc add", name="Sage", sheet="Body 1, Mind 8")
    assert "Sage's turn" in await blank.do(blank.gm, "fight start", mode="mental", dice=[3, 3])
    await blank.refuse(blank.gm, "gear add", "no gear list", kind="weapon", name="Pike", stats="damage 3")
