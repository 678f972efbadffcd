"""Which suggestions an option has, in what order, and what their labels say."""

from bot.interactions import labels
from bot.interactions.autocomplete import Suggester
from rules.basics.choices import explained


async def values(game, who, command, option, typed="", /, **filled):
    offers = await who.autocomplete(game.channel, command, option, typed, **filled)
    return [offer["value"] for offer in offers]


async def test_bets_are_on_a_test_once_one_is_named_and_until_then_only_odds_assumes_an_attack(game):
    assert await game.offers(game.ann, "roll", "ante") == []
    assert await game.offers(game.ann, "odds", "ante") == await game.offers(game.ann, "attack", "ante")
    on_a_test = await game.offers(game.ann, "roll", "ante", skill="Observe")
    assert on_a_test
    assert await game.offers(game.ann, "odds", "ante", skill="Observe") == on_a_test


async def test_the_nearest_enemy_in_the_fight_comes_first_and_friends_last(game):
    await game.do(game.gm, "npc add", name="Bystander")
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard, Thug", places="Gate 0, Yard 5 cover, Wall 40")
    await game.do(game.gm, "fight ground", who="Thug", place="Yard")
    assert await values(game, game.ann, "attack", "target") == ["Thug", "Guard", "Bystander", "Lys"]


async def test_a_targets_range_is_that_of_the_weapon_or_manoeuvre_and_a_test_has_only_the_distance(game):
    await game.do(game.gm, "fight start")
    assert await game.offers(game.gm, "fight ground", "at") == []
    await game.do(game.gm, "fight ground", places="Gate 0, Wall 40")
    assert await values(game, game.gm, "fight ground", "at") == ["Gate", "Wall"]
    for filled, expected in [
        ({}, "Guard · 40 m, Long · Unhurt"),
        ({"weapon": "Unarmed"}, "Guard · 40 m, out of reach · Unhurt"),
        ({"move": "Grapple"}, "Guard · 40 m, out of reach · Unhurt"),
        ({"skill": "Observe"}, "Guard · 40 m · Unhurt"),
    ]:
        assert await game.offers(game.ann, "odds", "target", "Guard", **filled) == [expected]


async def test_a_group_is_offered_if_it_has_several_and_counts_only_those_on_stage(game):
    await game.do(game.gm, "npc add", name="Rat", count=2, side="vermin")
    await game.do(game.gm, "npc add", name="Rat", count=3, side="vermin", offstage=True)
    offers = await game.offers(game.gm, "condition", "target")
    assert [offer for offer in offers if "character" in offer] == [
        "Rat* · 2 characters",
        "players · 2 characters",
        "npcs · 3 characters",
        "everyone · 5 characters",
        "offstage · 3 characters",
        "party · 2 characters",
        "vermin · 2 characters",
    ]


async def test_a_crowd_leaves_room_for_its_groups_and_for_the_table(game):
    await game.do(game.gm, "npc add", name="Rat", count=25)
    assert (await values(game, game.gm, "condition", "target"))[-4:] == ["Rat*", "players", "npcs", "everyone"]
    assert (await values(game, game.gm, "counter", "target"))[-1] == "table"


async def test_the_seventh_name_in_a_list_is_offered_once(game):
    await game.do(game.gm, "npc add", name="Rat", count=6)
    six = "Rat 1, Rat 2, Rat 3, Rat 4, Rat 5, Rat 6"
    assert await values(game, game.gm, "condition", "target", f"{six}, Gu") == [f"{six}, Guard"]


async def test_npcs_are_offered_to_a_gm_alone_and_by_where_they_are(game):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    assert await values(game, game.gm, "npc dismiss", "who") == ["Guard"]
    assert await values(game, game.gm, "npc reveal", "who") == ["Spy"]
    assert await values(game, game.gm, "npc remove", "who", "y") == ["Spy"]
    assert await values(game, game.ann, "npc remove", "who") == []


async def test_a_forecast_offers_groups_first_and_the_ready_npcs_whose_names_are_free(game):
    await game.do(game.gm, "npc add", name="Rat", count=2)
    assert await values(game, game.gm, "odds", "encounter", "Rat") == [
        "Rat*",
        "Rat 1",
        "Rat 2",
        "Pirate",
        "Pirate Captain",
    ]
    assert await game.offers(game.gm, "odds", "encounter", "Guard") == ["Guard · Unhurt"]


async def test_a_name_is_found_by_its_start_even_with_something_in_brackets_after_it(game):
    assert await values(game, game.gm, "status", "character", "Guard (offst") == ["Guard"]
    assert await values(game, game.gm, "status", "character", "Nobody") == []


async def test_friends_come_first_for_an_item_and_the_fallen_first_for_a_search(game):
    await game.do(game.gm, "npc add", name="Thug")
    assert await values(game, game.gm, "use", "target", character="Thug") == ["Guard", "Thug", "Erian", "Lys"]
    await game.do(game.gm, "condition", target="Thug", condition="Dead")
    assert await values(game, game.gm, "item take", "from") == ["Thug", "Erian", "Lys", "Guard"]


async def test_a_tables_own_items_are_offered_with_their_stats_and_its_powers_are_not(game):
    await game.do(game.gm, "gear add", kind="item", name="Zanthe Dust", stats="heal 2")
    await game.do(game.gm, "gear add", kind="power", name="Zanblast", stats="effect tests -1")
    assert await game.offers(game.ann, "item add", "item", "Zan") == ["Zanthe Dust · heal 2"]


async def test_counters_show_the_tables_count_and_ones_own_and_no_npcs_is_offered(game):
    for name, value, target in (
        ("Zeal", 2, "Erian"),
        ("Zest", 3, "Lys"),
        ("Zero", 4, "Guard"),
        ("Zenith", 5, "table"),
    ):
        await game.do(game.gm, "counter", name=name, value=value, target=target)
    assert await game.offers(game.ann, "counter", "name", "Ze") == [
        "Zeal · 2",
        "Zest",
        "Zenith · the table's: 5",
    ]


async def test_only_a_weapon_that_lies_on_the_ground_can_be_picked_up(game):
    assert await values(game, game.ann, "act", "weapon", action="pick up") == []
    assert "Medium Revolver" in await values(game, game.ann, "act", "weapon", action="reload")


async def test_a_condition_in_play_is_offered_to_all_and_its_meaning_to_a_gm(game):
    await game.do(game.gm, "condition", target="Guard", condition="Woozy", effect="tests -1")
    assert await game.offers(game.ann, "condition", "condition", "Wooz") == ["Woozy"]
    (offer,) = await game.offers(game.gm, "condition", "condition", "Wooz")
    assert offer.replace("−", "-") == "Woozy · tests -1"


async def test_a_house_rule_is_offered_with_its_value_and_its_meaning(blank):
    await blank.do(blank.gm, "table setup")
    offers = await blank.offers(blank.gm, "table rule", "name", "attack_goal")
    assert offers == ["attack_goal · now 12 · The Goal to hit."]


async def test_the_characters_label_is_read_first_since_other_options_depend_on_it():
    def weapons(context, typed, filled):
        return [explained("Knife", "sharp")] if filled["character"] == "Lys" else []

    suggesters = {
        "weapon": Suggester(weapons),
        "character": Suggester(lambda context, typed, filled: [explained("Lys", "Unhurt")]),
    }
    given = {"weapon": "Knife · sharp", "character": "Lys · Unhurt"}
    assert await labels.values_of(None, given, suggesters) == {"weapon": "Knife", "character": "Lys"}
