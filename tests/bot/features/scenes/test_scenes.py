"""Each scene keeps to itself, and whatever changes another place is told there."""

import json

import pytest

from bot.sandbox import presses
from tests.support.discord import Seen, markup, reading


def heard(game, at=None, viewer=None):
    return [reading(message) for message in (at or game.channel).history(viewer=viewer or game.bob)]


@pytest.fixture
async def whispers(game):
    """A private thread of the GM's and Ann's, where Erian has spoken."""
    thread = await game.thread("whispers", private=True)
    await game.do(game.ann, "say", text="Psst.", at=thread)
    return thread


async def all_that_bob_sees(game):
    looks = [("party", {}), ("table show", {}), ("character sheet", {"character": "Erian"})]
    looks += [("status", {"character": "Erian"}), ("recap", {"count": 50}), ("help", {})]
    seen = [(await game.attempt(game.bob, command, **options)).text for command, options in looks]
    for command, option in (("attack", "target"), ("counter", "name"), ("item add", "item"), ("rule", "topic")):
        seen += await game.offers(game.bob, command, option, "Zan")
    return "\n".join([*seen, *heard(game)])


async def test_only_a_fights_members_count_actions_or_have_locked_sheets(game, whispers):
    await game.do(game.gm, "fight start", who="Erian, Guard", at=whispers)
    for _ in range(4):
        assert "action" not in await game.do(game.bob, "roll", skill="Observe", dice=[3, 4])
    await game.do(game.bob, "character set", sheet="Sneak 6")
    await game.refuse(game.ann, "character set", "during a fight", sheet="Sneak 6")
    assert "Fight none" in await game.do(game.gm, "table show")


async def test_a_fights_rounds_tick_only_its_members_and_those_in_its_place(game, whispers):
    await game.do(game.gm, "condition", target="Lys", condition="Fog", value=2)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    for _ in range(4):
        await game.do(game.gm, "fight next", at=whispers)
    assert "Fog (2 rounds)" in await game.do(game.bob, "status")
    await game.do(game.gm, "fight end", at=whispers)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    for _ in range(2):
        await game.do(game.gm, "fight next")
    assert "Fog (1 round)" in await game.do(game.bob, "status")


async def test_what_is_made_in_a_private_thread_stays_there_until_a_gm_brings_it_out(game, whispers):
    await game.do(game.gm, "fight start", who="Lys, Guard")
    for command, options in [
        ("npc add", {"name": "Zanzibar"}),
        ("npc add", {"name": "Zandor", "offstage": True}),
        ("npc reveal", {"who": "Zandor"}),
        ("counter", {"name": "Zany Clock", "maximum": 6, "target": "table"}),
        ("gear add", {"kind": "item", "name": "Zanthe Dust", "stats": "heal 2, used up"}),
        ("item add", {"item": "Zanthe Dust", "character": "Erian"}),
        ("counter", {"name": "Zanshin", "value": 2, "target": "Erian"}),
        ("character set", {"character": "Erian", "sheet": "note Serves Zanak"}),
        ("condition", {"target": "Zandor", "condition": "Zanned", "effect": "tests -1"}),
    ]:
        await game.do(game.gm, command, at=whispers, **options)
    assert "Zan" not in await all_that_bob_sees(game)
    assert "Zan" not in await game.do(game.gm, "table show")
    assert "Zan" not in await game.do(game.ann, "character set", sheet="item Rope")
    assert "Serves Zanak" in await game.do(game.ann, "character sheet", private=True)
    assert "Zany Clock" in await game.do(game.ann, "party", at=whispers)

    shown = await game.do(game.ann, "table show", at=whispers)
    menu = "GM: show the whole table…"
    assert "Only a GM" in await game.choose(game.ann, shown, menu, "Zanzibar")
    await game.choose(game.gm, shown, menu, *shown.menu(menu))
    seen = await all_that_bob_sees(game)
    for name in (
        "Zanzibar",
        "Zandor",
        "Zany Clock",
        "Zanthe Dust ",
        "Zanshin 2",
        "Serves Zanak",
        "Now known to all",
    ):
        assert name in seen
    await game.do(game.gm, "undo", at=whispers)
    assert "Zan" not in await game.do(game.bob, "party")


async def test_a_fight_that_is_brought_out_goes_on_in_the_channel_and_can_be_sent_back(game, whispers):
    await game.do(game.gm, "npc add", name="Zanzibar", at=whispers)
    await game.do(game.gm, "fight start", mode="sides", at=whispers)
    assert "Lys" not in reading(game.tracker(whispers))
    await game.choose(
        game.gm, await game.do(game.gm, "table show", at=whispers), "GM: show the whole table…", "The fight"
    )
    assert "Zanzibar" in reading(game.tracker())
    await game.do(game.gm, "undo", at=whispers)
    await game.refuse(game.bob, "fight order", "no fight")
    assert "Zanzibar to act" in await game.do(game.ann, "fight next", at=whispers)


async def test_a_fight_in_a_private_thread_asks_who_is_in_it_rather_than_ping_outsiders_in(game, whispers):
    asked = await game.refuse(game.gm, "fight start", "Who is in this fight?", mode="sides", at=whispers)
    assert "Erian to act" in await game.choose(game.gm, asked, "Choose…", "Erian", "Guard")
    again = await presses.choose(game.gm, asked.message.message, asked.first_controls[0]["custom_id"], ["2"])
    assert "answered, or is out of date" in Seen(again)


async def test_a_secret_thing_comes_out_when_it_is_handed_over_in_the_open(game, whispers):
    await game.do(game.ann, "item add", item="Vial", count=2, at=whispers)
    assert "Vial" not in await game.do(game.ann, "status")
    await game.do(game.ann, "item give", item="Vial", to="Lys")
    assert "Vial" in await game.do(game.ann, "status")


async def test_a_gm_reaches_a_threads_npc_from_the_channel_in_private_and_the_thread_is_told(game, whispers):
    await game.do(game.gm, "npc add", name="Zanzibar", at=whispers)
    assert (await game.do(game.gm, "condition", target="Zanzibar", condition="Prone")).private
    assert "Zanzibar: Knocked Down set" in heard(game, whispers, game.ann)[-1]
    await game.refuse(game.gm, "attack", "is in #whispers", target="Zanzibar", character="Guard")
    assert "Zan" not in await all_that_bob_sees(game)
    await game.do(game.gm, "npc reveal", who="Zanzibar")
    assert "Zanzibar has left this scene" in heard(game, whispers, game.ann)[-1]


async def test_a_command_in_a_thread_keeps_to_its_own_fight(game):
    docks, forest = await game.thread("docks"), await game.thread("forest")
    await game.do(game.gm, "fight start", who="Erian", at=docks)
    await game.do(game.gm, "fight start", who="Lys, Guard", mode="sides", at=forest)
    await game.do(game.gm, "fight end", at=docks)
    await game.do(game.bob, "fight next", at=forest)
    for command in ("fight next", "fight end"):
        await game.refuse(game.gm, command, "#forest", at=docks)
    assert "Round 2" in await game.do(game.gm, "fight next")  # The table's channel reaches its only fight.
    assert "Round 2" in heard(game, forest)[-1]
    assert "Taken back: The fight ends" in await game.do(game.gm, "undo", at=docks)
    assert "Erian's turn" in reading(game.tracker(docks))


async def test_undo_and_time_keep_to_their_scene(game, whispers):
    await game.do(game.gm, "condition", target="Lys, Erian", condition="Fog", value=2)
    await game.refuse(game.gm, "undo", "in #table, use /undo entry:6", at=whispers)
    assert "Only for Erian" in await game.do(game.gm, "time", rounds=1, at=whispers)
    assert "Fog (2 rounds)" in await game.do(game.bob, "status")
    await game.refuse(game.gm, "undo", "Undo #7 first")
    assert (await game.do(game.gm, "undo", entry="7")).private
    assert "Taken back: Time passes" in heard(game, whispers, game.ann)[-1]


async def test_a_player_hears_where_they_are_of_harm_that_was_done_elsewhere(game, whispers):
    await game.do(game.gm, "condition", target="Lys", condition="Pain", value=2, at=whispers)
    last = game.channel.history(viewer=game.bob)[-1]
    assert (f"<@{game.bob.id}>" in markup(last), "Out of your sight\nLys Pain 2" in reading(last)) == (
        True,
        True,
    )

    docks = await game.thread("docks")
    await game.do(game.gm, "fight start", who="Lys", at=docks)
    await game.do(game.gm, "condition", target="Lys", condition="Prone")
    assert "Lys: Knocked Down set" in heard(game, docks)[-1]


async def test_what_changes_the_whole_table_from_a_private_thread_is_told_in_its_channel(game, whispers):
    await game.do(game.gm, "table rule", name="pvp", value="off", at=whispers)
    await game.do(game.ann, "character create", name="Mira", sheet="Shoot 5, note Serves Zanak", at=whispers)
    rule, arrival = heard(game)[-2:]
    assert ("pvp is off" in rule, "Mira joins the table" in arrival) == (True, True)
    assert "Zanak" not in await game.do(game.bob, "character sheet", character="Mira")


@pytest.mark.parametrize(
    ("command", "options", "dice"),
    [
        ("spend", {"pool": "Wyrd", "amount": 3, "character": "Shade"}, []),
        ("heal", {"target": "Shade", "pool": "Wyrd"}, []),
        ("roll", {"skill": "7", "character": "Shade"}, [3, 4]),
    ],
)
async def test_a_hidden_npcs_figures_are_never_in_a_public_first_reply(game, command, options, dice):
    await game.do(game.gm, "npc add", name="Shade", sheet="Wyrd 5", hidden=True)
    assert (await game.do(game.gm, command, dice=dice, **options)).aside is not None


async def test_a_scenes_secrets_move_with_the_campaign(game, whispers):
    await game.do(game.gm, "npc add", name="Zanzibar", at=whispers)
    await game.do(game.gm, "counter", name="Zany", maximum=4, target="table", at=whispers)
    await game.do(game.gm, "character set", character="Erian", sheet="note Serves Zanak", at=whispers)
    await game.do(game.gm, "fight start", mode="sides", at=whispers)
    for name in ("second", "third"):
        data = await game.file(await game.do(game.gm, "table export"))
        game.channel = game.guild.create_text_channel(name)
        await game.do(game.gm, "table import", file=("a.json", data))
        assert "Zan" not in await all_that_bob_sees(game)
        thread = await game.thread("whispers", private=True)
        await game.do(game.gm, "table link", scene="whispers", at=thread)
        assert [word in reading(game.tracker(thread)) for word in ("Zanzibar", "Zany")] == [True, True]
        assert "Serves Zanak" in await game.do(game.ann, "character sheet", at=thread)
        assert "Zan" not in await all_that_bob_sees(game)
    assert len(json.loads(data)["props"]) == 1


async def test_a_note_is_kept_from_the_characters_own_player_if_they_were_not_there(game, whispers):
    await game.do(game.gm, "character set", character="Lys", sheet="note Cursed by Zanak", at=whispers)
    form = await game.attempt(game.bob, "character edit")
    text = form.result.modal["components"][0]["component"]["value"]
    await game.submit(game.bob, form, f"{text}\nnote Tall")
    await game.do(game.bob, "character set", sheet="remove notes")
    seen = [
        text,
        (await game.do(game.bob, "character sheet", private=True)).text,
        await all_that_bob_sees(game),
    ]
    files = [await game.do(game.bob, command) for command in ("character export", "privacy export")]
    seen += [(await game.file(file)).decode() for file in files]
    assert "Zanak" not in "".join(seen)
    assert "Zanak" in await game.do(game.gm, "character sheet", character="Lys", private=True)


async def test_secret_powers_and_things_show_in_no_sheet_refusal_or_loot(game, whispers):
    await game.do(game.gm, "gear add", kind="power", name="Zanblast", stats="effect tests -1", at=whispers)
    await game.do(game.gm, "gear add", kind="weapon", name="Zan Claws", stats="(2) 9 Hacking", at=whispers)
    await game.do(game.gm, "character set", character="Erian", sheet="power Zanblast 3, Zan Claws", at=whispers)
    await game.do(game.gm, "item add", item="Zanthe", character="Lys, Guard", at=whispers)
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    guard = {"from": "Guard"}
    tries = [
        ("item take", {"item": "qq"} | guard),
        ("item take", {"item": "all"} | guard),
        ("item drop", {"item": "qq"}),
    ]
    tries += [("use", {"name": "qq"}), ("character unequip", {"item": "Z"}), ("item add", {"item": "Zynthe"})]
    answers = [(await game.attempt(game.bob, command, **options)).text for command, options in tries]
    assert "Zan" not in "".join(answers) + await all_that_bob_sees(game)


async def test_a_secret_counter_is_changed_in_private_from_the_channel_and_undone_from_there(game, whispers):
    await game.do(game.gm, "counter", name="Zanshin", value=2, target="Erian", at=whispers)
    await game.do(game.gm, "counter", name="Zany", maximum=4, target="table", at=whispers)
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    for name, target, told in (("Zanshin", "Erian", "2 → 3"), ("Zany", "table", "0/4 → 1/4")):
        changed = await game.do(game.gm, "counter", name=name, change=1, target=target)
        assert (changed.private, told in changed) == (True, True)
    undone = await game.do(game.gm, "undo")
    assert (undone.private, "Zany" in undone) == (True, True)
    assert "Zan" not in await all_that_bob_sees(game)


async def test_the_buttons_under_a_private_fights_end_keep_its_secrets_in_the_channel(game, whispers):
    await game.do(game.gm, "npc add", name="Zanzibar", sheet="item Zanthe", at=whispers)
    await game.do(game.gm, "fight start", at=whispers)
    await game.do(game.gm, "condition", target="Zanzibar", condition="Dead", at=whispers)
    assert (await game.press(game.gm, await game.do(game.gm, "fight end"), "Clear away")).private
    assert "Zan" not in await all_that_bob_sees(game)


async def test_what_a_thread_does_to_those_whom_everyone_knows_is_told_without_its_story(game, whispers):
    await game.do(game.gm, "condition", target="Guard", condition="Dead", at=whispers)
    await game.do(game.ann, "item give", item="Medium Revolver", to="Lys", at=whispers)
    assert heard(game)[-2:] == [
        "Out of your sight\nGuard Dead",
        f"<@{game.bob.id}>\nOut of your sight\nLys Medium Revolver 0 → 1",
    ]


async def test_a_gm_does_not_learn_what_was_noted_in_a_thread_that_had_no_gm(game, whispers):
    await game.do(game.ann, "character set", sheet="note Serves Zanak", at=whispers)
    assert "Zanak" not in await game.do(game.gm, "character sheet", character="Erian", private=True)
    assert b"Zanak" not in await game.file(await game.do(game.gm, "table export"))
    assert b"Zanak" in await game.file(await game.do(game.ann, "character export"))


async def test_a_loan_holds_in_the_open_for_someone_who_is_in_a_private_fight(game, whispers):
    await game.do(game.gm, "fight start", who="Erian, Guard", at=whispers)
    await game.do(game.ann, "away", days=2, lend_to=game.bob)
    assert "Erian" in await game.do(game.bob, "roll", skill="Observe", character="Erian", dice=[3, 4])


async def test_a_secret_trait_or_armour_counts_in_the_open_without_its_name(game, whispers):
    odds_before = (await game.do(game.bob, "odds", target="Erian")).text
    await game.do(game.gm, "gear add", kind="trait", name="Zaneye", stats="effect to be hit -1", at=whispers)
    await game.do(
        game.gm, "gear add", kind="armour", name="Zancloak", stats="defence (9) 8, dex -1", at=whispers
    )
    await game.do(
        game.gm, "character set", character="Erian", sheet="trait Zaneye, armour Zancloak", at=whispers
    )
    assert (await game.do(game.bob, "odds", target="Erian")).text == odds_before
    hit = await game.do(game.bob, "attack", target="Erian", dice=[6, 5])
    assert "Unseen -1" in hit.text.replace("−", "-")
    await game.do(game.ann, "roll", skill="Dodge", dice=[3, 4])
    assert "Zan" not in await all_that_bob_sees(game)
    assert "Zancloak" in await game.do(game.ann, "roll", skill="Dodge", dice=[3, 4], at=whispers)


async def test_a_fighter_shows_no_sign_of_a_secret_fight_in_the_open(game, whispers):
    status = (await game.do(game.bob, "status", character="Erian")).text
    await game.do(game.gm, "fight start", who="Erian, Guard", at=whispers)
    assert (await game.do(game.bob, "status", character="Erian")).text == status
    for _ in range(4):
        assert "action" not in await game.do(game.ann, "roll", skill="Observe", dice=[3, 4])
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=whispers)
    assert "Second action" in await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=whispers)


async def test_a_secret_weapon_is_drawn_in_the_open_only_by_name(game, whispers):
    await game.do(game.ann, "character set", sheet="weapon Axe", at=whispers)
    await game.do(game.ann, "attack", target="Guard", weapon="Axe", dice=[1, 2], at=whispers)
    assert "Axe" not in await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    assert "Axe" not in await all_that_bob_sees(game)
    await game.do(game.ann, "attack", target="Guard", weapon="Axe", dice=[1, 2])
    assert "Axe" in await game.do(game.bob, "character sheet", character="Erian")


async def test_a_player_is_told_when_a_condition_is_lifted_from_elsewhere(game, whispers):
    await game.insist(game.gm, "condition", target="Lys", condition="Fog", at=whispers)
    assert "Fog" in heard(game)[-1]
    await game.do(game.gm, "undo", at=whispers)
    assert "Lys Unhurt" in heard(game)[-1]
    assert "Fog" not in heard(game)[-1]


async def test_a_recap_does_not_name_what_was_planted_and_taken_in_secret(game, whispers):
    await game.do(game.gm, "item add", item="Zanbug", character="Lys", at=whispers)
    await game.do(game.gm, "item take", item="Zanbug", character="Erian", at=whispers, **{"from": "Lys"})
    assert "Zan" not in await game.do(game.bob, "recap")


async def test_a_secret_that_is_changed_from_the_open_is_told_to_its_owner_alone(game, whispers):
    await game.do(game.ann, "character set", sheet="power Zanhex 2", at=whispers)
    assert "2 → 3" in await game.do(game.ann, "character set", sheet="power Zanhex 3")
    assert "sheet changes" not in await game.do(game.bob, "recap", count=1)
    assert "Zan" not in await all_that_bob_sees(game)


@pytest.mark.parametrize("in_private", [True, False])
async def test_an_exported_sheets_secrets_stay_secret_when_it_is_imported(game, whispers, in_private):
    await game.do(game.ann, "character set", sheet="note Zannote, item Zankey", at=whispers)
    file = "erian.json", await game.file(await game.do(game.ann, "character export"))
    await game.do(game.ann, "character delete", character="Erian")
    if in_private:
        await game.do(game.ann, "character import", file=file, at=whispers)
    else:
        asked = await game.attempt(game.ann, "character import", file=file)
        await game.choose(game.ann, asked, "Choose…", "Leave")
    assert "Zan" not in await all_that_bob_sees(game)
    assert ("Zankey" in await game.do(game.ann, "character sheet", private=True)) == in_private


async def test_a_gift_in_the_open_does_not_give_a_secret_store_away(game, whispers):
    await game.do(game.ann, "item add", item="Poison", count=30, at=whispers)
    await game.do(game.bob, "item add", item="Poison", count=2)
    assert "Erian has Poison ×2" in await game.do(game.bob, "item give", item="Poison", to="Erian", count=2)
    assert "Poison ×2" in await game.do(game.bob, "character sheet", character="Erian")
    assert "Poison ×32" in await game.do(game.ann, "character sheet", at=whispers)
    assert "Erian has 1 Poison left" in await game.do(game.ann, "item drop", item="Poison")
    for _ in range(2):
        assert "Poison 3" not in await game.do(game.gm, "undo")
    assert "Poison" not in await game.do(game.bob, "character sheet", character="Erian")


async def test_a_count_that_an_outsider_sets_is_what_outsiders_see(game):
    thread = await game.thread("aside", private=True)
    await game.do(game.ann, "item add", item="Pearls", count=500, at=thread)
    await game.do(game.gm, "item add", item="Pearls", count=7, character="Erian")
    assert "Pearls ×7" in await game.do(game.bob, "character sheet", character="Erian")
    assert "Pearls ×507" in await game.do(game.ann, "character sheet", private=True)


async def test_the_table_hears_of_its_own_who_are_hit_together_with_a_threads_npc(game):
    await game.do(game.gm, "npc add", name="Spy", at=await game.thread(private=True))
    game.die.fallback = lambda sides: 2
    await game.do(
        game.gm, "damage", target="Spy, Lys, Guard", rank=9, impact=30, type="Hacking", source="melee"
    )
    told = reading(game.channel.history(viewer=game.bob)[-1])
    assert ("Out of your sight" in told, "Lys Dead" in told, "Guard Dead" in told, "Spy" in told) == (
        True,
        True,
        True,
        False,
    )


async def test_a_borrower_does_not_learn_of_a_secret_weapon(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.ann, "character create", name="Erian", sheet="attack Pistol ranged 5")
    await game.do(game.gm, "npc add", name="Guard", like="Guard")
    await game.do(
        game.ann, "character set", sheet="attack Zangun ranged 12", at=await game.thread(private=True)
    )
    await game.do(game.ann, "away", days=2, lend_to=game.bob)
    for command in ("attack", "odds"):
        for weapon in ("Sword", "Za"):
            assert "Zangun" not in await game.refuse(game.bob, command, "Pistol", target="Guard", weapon=weapon)
    started = await game.do(game.gm, "fight start", mode="sides")
    assert "Zangun" not in str((await game.press(game.bob, started, "Attack")).menu("Weapon"))


async def test_an_action_in_the_open_means_a_secret_gun_only_if_its_owner_names_it(game, whispers):
    await game.do(game.ann, "character set", sheet="weapon Derringer", at=whispers)
    await game.do(game.ann, "attack", target="Guard", weapon="Derringer", dice=[2, 3], at=whispers)
    await game.do(game.ann, "away", days=2, lend_to=game.bob)
    for action in ("reload", "unjam", "repair"):
        assert "Derringer" not in await game.attempt(game.bob, "act", action=action, character="Erian")
    await game.refuse(game.bob, "act", "isn't carrying", action="reload", weapon="Derringer", character="Erian")
    await game.refuse(game.bob, "character equip", "only lent", item="Derringer", character="Erian")
    await game.do(game.bob, "act", action="take cover", character="Erian")
    assert "3/4" in await game.do(game.ann, "status", at=whispers)
    assert "4/4" in await game.do(game.ann, "act", action="reload", weapon="Derringer")
    assert "Derringer" in await game.do(game.bob, "character sheet", character="Erian")


@pytest.mark.parametrize("has_a_fight", [True, False])
async def test_a_scene_is_placed_where_a_fight_is_going_on_only_if_it_has_none_itself(game, has_a_fight):
    docks, forest = await game.thread("docks"), await game.thread("forest")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=docks)
    if has_a_fight:
        await game.do(game.gm, "fight start", who="Erian", at=docks)
    await game.do(game.gm, "fight start", who="Lys, Guard", at=forest)
    await game.delete(docks)
    if has_a_fight:
        await game.refuse(game.gm, "table link", "another is going on here", scene="docks", at=forest)
    else:
        assert "docks goes on here" in await game.do(game.gm, "table link", scene="docks", at=forest)
    assert "Lys" in reading(game.tracker(forest))
