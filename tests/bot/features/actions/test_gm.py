async def test_players_are_refused_every_gm_command(game):
    attempts = {
        "damage": {"target": "Guard", "weapon": "Knife"}, "heal": {"target": "Erian"},
        "condition": {"target": "Guard", "condition": "Dead"}, "npc add": {"name": "Pal"}, "time": {"hours": 1},
        "undo": {}, "call": {"skill": "Observe"}, "fight start": {}, "fight end": {},
        "gear add": {"kind": "weapon", "name": "Pike", "stats": ""}, "gear remove": {"name": "Pike"},
        "table setup": {}, "table gm": {"member": game.ann}, "table rule": {"name": "pvp", "value": "off"},
        "table remind": {"hours": 1}, "table export": {}, "table import": {"file": ("a.json", b"{}")},
        "table delete": {"confirm": True},
    }  # fmt: skip
    for command, options in attempts.items():
        await game.refuse(game.ann, command, "Only a GM", **options)


async def test_damage_to_several_and_healing(game):
    seen = await game.do(game.gm, "damage", target="Erian, guard, erian", weapon="Knife", dice=[6, 6])
    assert "Erian is hit: Wounded" in seen
    assert "Guard is hit: No wound" in seen
    await game.refuse(game.gm, "damage", "no character called “Nobody”", target="Erian, Nobody", weapon="Knife")
    await game.refuse(game.gm, "damage", "all of rank, impact and type", target="Erian", rank=2)
    await game.refuse(game.gm, "damage", "no “amount” option", target="Erian", amount="5")
    assert await game.offers(game.gm, "heal", "wound", target="Erian") == [
        "1 · Wounded (Piercing): DMG 2, Pain 1, left leg"
    ]
    assert await game.offers(game.gm, "damage", "target", "Erian, l") == ["Erian, Lys · Unhurt"]
    await game.refuse(game.gm, "heal", "from 1 to 1", target="Erian", wound="2")
    assert "Erian Unhurt" in await game.do(game.gm, "heal", target="Erian", wound="1")


async def test_healing_several_passes_over_the_unhurt(game):
    await game.do(game.gm, "condition", target="Lys", condition="Pain", value=3)
    assert "Lys Unhurt" in await game.do(game.gm, "heal", target="Erian, Lys")


async def test_the_gm_recharges_a_shield(game):
    await game.do(game.gm, "character set", character="Guard", sheet="shield 3")
    assert "Shield 2/3" in await game.do(game.ann, "attack", target="Guard", dice=[5, 5])
    await game.do(game.gm, "character set", character="Guard", sheet="remove shield, shield 3")
    assert "2 → 3 of 3" in await game.do(game.gm, "heal", target="Guard", pool="shield")


async def test_undo_goes_back_step_by_step_across_restarts(game):
    states = [game.state()]
    await game.do(game.gm, "fight start")
    states.append(game.state())
    await game.do(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2])
    await game.do(game.ann, "dice", roll="d6", dice=[1])
    states.append(game.state())
    await game.do(game.ann, "fight next")
    titles = []
    for state in reversed(states):
        await game.restart()
        seen = await game.do(game.gm, "undo")
        assert (game.state(), seen.private) == (state, False)
        titles.append(seen.title)
    assert titles[:2] == ["Taken back: Round 1: Lys's turn", "Taken back: Erian hits Guard: Injured"]
    log = (await game.file(await game.do(game.ann, "table log"))).decode()
    assert log.count("Erian hits Guard: Injured") == 2
    assert ", #6, taken back)" in log


async def test_undo_brings_stunned_back(game):
    await game.do(game.gm, "condition", target="Erian", condition="Stunned")
    lost = await game.do(game.ann, "attack", target="Guard")
    assert (lost.title, lost.private) == ("Erian is Stunned and loses the action", False)
    assert "Stunned" in (await game.do(game.gm, "undo")).message.embeds[0].description


async def test_undo_of_an_older_entry(game):
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    assert (await game.offers(game.gm, "undo", "entry"))[0] == "#7 Lys: Bleed set"
    await game.refuse(game.gm, "undo", "changed since", entry="6")
    assert "Erian Unhurt" in await game.do(game.gm, "undo", entry="#5")
    await game.refuse(game.gm, "undo", "taken back already", entry="5")
    await game.refuse(game.gm, "undo", "can't be undone", entry="1")
    await game.refuse(game.gm, "undo", "no entry", entry="99")


async def test_undo_never_makes_two_of_one_name_or_mixes_systems(blank):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.gm, "npc add", name="Guard", sheet="Shoot 5")
    await blank.do(blank.gm, "character delete", character="Guard")
    await blank.do(blank.gm, "npc add", name="guard")
    await blank.refuse(blank.gm, "undo", "one name", entry="3")
    await blank.do(blank.gm, "undo")
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.refuse(blank.gm, "undo", "two systems", entry="3")
    await blank.do(blank.gm, "npc add", name="Rat")
    await blank.refuse(blank.gm, "undo", "two systems", entry="6")


async def test_a_call_is_answered_once_by_button_after_a_restart(game):
    call = await game.do(game.gm, "call", skill="obs", goal="Easy", modifier=1)
    assert game.pinged() == [game.ann.id, game.bob.id]
    await game.restart()
    await game.env.advance_time(3 * 24 * 3600)
    choice = await game.press(game.ann, call, "Roll")
    assert choice.private
    assert "+1 · Excellent · Goal 12 · 41.7%" in choice.buttons
    answer = await game.press(game.ann, choice, "+1", dice=[4, 4])
    assert (answer.title, answer.private) == ("Erian succeeds at Observe: Excellent", False)
    assert (await game.press(game.ann, choice, "+1")).refused
    assert (await game.press(game.ann, call, "Roll")).refused
    assert "Excellent (12 vs 12)" in call.result.response.embeds[0].description

    by_command = await game.do(game.bob, "roll", skill="Observe", goal="2", ante=-1, dice=[1, 2])
    assert "Test 7 vs 8" in by_command
    assert call.result.response.components == []
    await game.do(game.gm, "undo")
    assert "Lys** ⏳" in call.result.response.embeds[0].description


async def test_a_gms_second_press_does_not_roll_again_while_others_owe_a_roll(game):
    choice = await game.press(game.gm, await game.do(game.gm, "call", skill="Observe"), "Roll")
    await game.press(game.gm, choice, "+0", dice=[4, 4])
    assert "answered that call already" in await game.press(game.gm, choice, "+0")


async def test_other_rolls_leave_a_call_open_until_it_is_closed(game):
    call = await game.do(game.gm, "call", skill="Will", who="Erian")
    assert "Answers" not in await game.do(game.ann, "roll", skill="Observe", dice=[3, 4])
    assert (await game.press(game.bob, call, "Roll")).refused
    choice = await game.press(game.gm, call, "Roll")
    await game.do(game.gm, "call", skill="will", close=True)
    assert "call is over" in await game.press(game.gm, choice, "+0")
    await game.refuse(game.gm, "call", "no Goal called", skill="Will", goal="tricky")


async def test_a_bone_broken_in_the_head_calls_for_a_skull_test(game):
    broken = {"condition": "Broken Bone", "location": "head"}
    assert "Dead" in await game.do(game.gm, "condition", target="Lys", dice=[1, 1], **broken)
    assert "Unconscious" in await game.do(game.gm, "condition", target="Erian", dice=[3, 4], **broken)
    # As Rank 1: two days, doubled for being untreated and again for the bone.
    await game.do(game.gm, "time", days=7, hours=23)
    assert "Pain 1" in await game.do(game.ann, "status")
    assert "Erian Unhurt" in await game.do(game.gm, "time", hours=1)


async def test_damage_that_a_shield_stops_says_how_to_pass_it(game):
    await game.do(game.gm, "character set", character="Erian", sheet="shield 3")
    blow = {"target": "Erian", "rank": 6, "impact": 9, "type": "Hacking"}
    stopped = await game.do(game.gm, "damage", **blow)
    for words in ("counted as ranged", "source:melee", "Shield 2/3"):
        assert words in stopped
    passed = await game.do(game.gm, "damage", source="melee", **blow)
    assert "Eviscerated" in passed
    assert "ranged" not in passed
