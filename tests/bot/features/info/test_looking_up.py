"""Dates and distances in /status, the sheet to keep, and the order of things in /rule."""


async def wound(game, target):
    game.die.fallback = lambda sides: 6
    await game.do(game.gm, "damage", target=target, rank=2, impact=1, type="Blunt", ignore_armour=True)


async def test_a_day_of_recovery_is_given_only_once_the_table_has_a_calendar(game):
    await wound(game, "Lys")
    assert "Well by" not in await game.do(game.bob, "status")
    await game.do(game.gm, "time", date="Day 10")
    await game.do(
        game.gm, "condition", target="Lys", condition="Balm", effect="heal 1 each day", lasts="9 days"
    )
    assert "With Balm well in about 2 days, by Day 12" in await game.do(game.bob, "status")


async def test_only_someone_standing_on_a_fights_ground_is_told_how_far_they_can_go(game):
    assert "\nMove " not in await game.do(game.ann, "status")
    await game.do(game.gm, "fight start", places="Gate 0, Yard 20")
    assert "\nMove " in await game.do(game.ann, "status")
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    assert "\nMove " not in await game.do(game.ann, "status")


async def test_the_sheet_to_keep_says_what_a_condition_does(game):
    await game.do(game.gm, "condition", target="Erian", condition="Hex", effect="tests -2")
    page = (await game.file(await game.do(game.ann, "character sheet", format="html"))).decode()
    assert "tests −2" in page


async def test_chapters_are_offered_first_and_a_tables_own_condition_is_a_topic(game):
    assert (await game.offers(game.ann, "rule", "topic"))[0] == "Characters"
    await game.do(game.gm, "condition", target="Erian", condition="Hex", effect="tests -2")
    seen = await game.do(game.ann, "rule", topic="Hex")
    assert seen.title == "Fading Suns: Hex"
    assert "This table's own condition: tests −2." in seen
    assert "Hex" in await game.offers(game.ann, "rule", "topic", "hex")


async def test_a_topics_rows_come_after_its_rule_and_before_our_ruling(game):
    lines = (await game.do(game.ann, "rule", topic="Range")).text.splitlines()
    assert lines[-1].startswith("Our ruling:")
    assert lines[1].endswith(".")


async def test_a_word_that_names_no_topic_finds_one_that_mentions_it(game):
    assert (await game.do(game.ann, "rule", topic="tie")).title == "Fading Suns: Turn order"
