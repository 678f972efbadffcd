"""/rule finds the topic that a word belongs to, and asks when it can't tell."""

import pytest

from bot.features.info.rulebook import called
from rules.basics import names
from rules.play import rulebook
from tests.support.games import EVERY_GAME, GAMES, OUR_SYSTEMS

MEANINGS = {
    "fading-suns": {"rest": "Healing", "Bleed test": "Bleed", "Mauled": "Wounds", "Shoot": "Skills"},
    "tristat": {"healing": "Healing", "rest": "Healing", "Armor": "Protection", "Catatonic": "Insanity"},
    "chaos": {"DM": "Damage Meter", "SM": "Stun Meter", "XM": "Chaos Meter", "healing": "Recovery"},
    "d20": {"healing": "Healing", "rest": "Healing", "Might": "Statistics", "Miss": "Attacks"},
}


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
async def test_a_word_finds_its_own_topic_and_is_suggested_it_first(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    for word, topic in MEANINGS[system].items():
        assert (await blank.do(blank.ann, "rule", topic=word)).title.endswith(f": {topic}")
        assert (await blank.offers(blank.ann, "rule", "topic", word))[0] == topic


@pytest.mark.parametrize("system", EVERY_GAME)
def test_every_meter_condition_and_ending_of_a_hit_has_a_topic(system):
    game = EVERY_GAME[system]()
    known = {topic.name: topic for topic in rulebook.topics(game)}
    words = [*game.harm.pools, *game.harm.conditions, "healing", "rest", "Unhurt", "Items", "Spares"]
    if game.attacks.exist:
        words += game.harm.endings
    someone = game.sheets.blank("Mira")
    for pool in game.harm.pools:
        words += [threshold.name for threshold in game.harm.thresholds(someone, pool)]
    assert [word for word in words if not called(game, known, word)] == []


@pytest.mark.parametrize("system", OUR_SYSTEMS)
def test_no_word_is_another_name_for_two_of_a_games_own_topics(system):
    game = GAMES[system]()
    words = []
    for topic in game.system.topics(game.rules):
        words += [names.fold(word) for word in set(topic.other_names)]
    assert len(words) == len(set(words))


async def test_a_word_that_is_only_a_part_of_several_topics_is_asked_about(game):
    asked = await game.attempt(game.ann, "rule", topic="revolver")
    assert {"Light Revolver", "Medium Revolver"} <= set(asked.menu("Choose…"))
    chosen = await game.choose(game.ann, asked, "Choose…", "Medium Revolver")
    assert chosen.title == "Fading Suns: Medium Revolver"
    assert (await game.do(game.ann, "rule", topic="Medium Rev")).title == chosen.title


async def test_the_list_of_manoeuvres_gives_what_each_adds_to_the_roll(game):
    seen = await game.all_pages(game.ann, await game.do(game.ann, "rule", topic="Manoeuvres"))
    assert "Riposte After a parry. The roll has +2." in seen
    assert "Escape With bare hands. The roll has +2." in seen


@pytest.mark.parametrize(
    ("system", "word", "other"),
    [
        ("fading-suns", "ammunition", "ammunition (house rule)"),
        ("fading-suns", "actions", "actions (house rule)"),
        ("fading-suns", "initiative", "initiative (house rule)"),
        ("d20", "Dead", "Dead (level of Health)"),
    ],
)
async def test_two_topics_of_one_name_are_told_apart_by_what_they_are(blank, system, word, other):
    await blank.do(blank.gm, "table setup", system=system)
    assert other in await blank.offers(blank.ann, "rule", "topic", word)
    assert f"See also /rule topic:{other}" in await blank.do(blank.ann, "rule", topic=word)
    await blank.do(blank.ann, "rule", topic=other)


@pytest.mark.parametrize("words", ["stay alive", "to stay alive", "stay conscious", "stay standing"])
async def test_the_words_in_a_shock_tests_sum_find_its_topic(game, words):
    assert (await game.do(game.ann, "rule", topic=words)).title == "Fading Suns: Shock Tests"


async def test_the_rule_of_surrender_says_why_a_roll_is_refused(game):
    await game.do(game.gm, "condition", target="Erian", condition="Surrendered")
    await game.refuse(game.ann, "roll", "surrendered", skill="Observe")
    assert "makes no rolls of their own" in await game.do(game.ann, "rule", topic="Surrender")
