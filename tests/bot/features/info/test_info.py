import io
import re

from PIL import Image

from tests.support.commands import leaves
from tests.support.discord import markup


async def test_odds_of_a_test_at_each_ante(game):
    before = game.everything()
    seen = await game.do(game.ann, "odds", skill="5")
    for line in ("97.2% −2 · Poor · Goal 8", "58.3% +0 · Good · Goal 12", "2.8% +3 · Virtuoso · Goal 18"):
        assert line in seen
    assert Image.open(io.BytesIO(await game.file(seen))).format == "PNG"
    assert (seen.private, game.everything()) == (True, before)


async def test_odds_of_an_attack_with_a_weapon_that_is_not_carried(game):
    await game.do(game.gm, "fight start")
    seen = await game.do(game.bob, "odds", target="Erian", weapon="Medium Revolver", modifier=2)
    # 21 throws in 36 hit, and the rulebook has 83.8% of such hits kill.
    for words in ("hits Erian 58.3%", "41.7% Miss", "48.9% Dead", "9.5% Unconscious"):
        assert words in seen
    await game.refuse(game.bob, "odds", "doesn't go with an attack", target="Erian", skill="Shoot")


async def test_odds_look_past_a_lost_action_and_a_spent_round(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Lys", condition="Stunned")
    assert "27.8%" in (await game.do(game.bob, "odds", target="Guard")).title
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    assert "next round" in await game.do(game.ann, "odds", target="Guard")


async def test_ante_autocomplete_shows_the_bet(game):
    assert "+1 · Excellent · Goal 14 · 27.8% for Erian at 5" in await game.offers(
        game.ann, "roll", "ante", skill="5"
    )
    assert await game.offers(game.ann, "attack", "ante", "1", target="Guard", range="Medium") == [
        "+1 · Excellent · Goal 14 · 16.7% for Erian on Guard"
    ]
    assert await game.offers(game.ann, "attack", "boost") == []


async def test_rule_finds_topics_gear_and_words_and_marks_rulings(game):
    jam = await game.do(game.ann, "rule", topic="jam")
    assert "4 or less.\nOur ruling: no shot" in jam
    assert "Dead (−3)" in await game.do(game.ann, "rule", topic="Piercing")
    assert "120 m" in await game.do(game.ann, "rule", topic="Medium Revolver")
    assert "Skill tests" in (await game.do(game.ann, "rule", topic="blunder")).title
    assert "Knocked Down" in (await game.do(game.ann, "rule", topic="prone")).title
    guns = await game.do(game.ann, "rule", topic="Guns")
    assert "Rocketeer" in guns.text + "".join(m.embeds[0].description for m in guns.result.followups)
    await game.refuse(game.ann, "rule", "Did you mean Bleed", topic="blead")


async def test_help_gives_the_next_step(blank):
    assert "/table setup" in await blank.do(blank.gm, "help")
    await blank.do(blank.gm, "table setup")
    assert "/npc add" in await blank.do(blank.gm, "help")
    assert "/character create" in await blank.do(blank.ann, "help")
    await blank.do(blank.ann, "character create", name="Erian")
    assert "/roll" in await blank.do(blank.ann, "help")
    await blank.do(blank.gm, "npc add", name="Guard")
    assert "/fight start" in await blank.do(blank.gm, "help")
    await blank.do(blank.gm, "fight start", who="Guard")
    assert "/fight join" in await blank.do(blank.ann, "help")


async def test_recap_runs_from_the_callers_last_act_to_what_waits(game):
    await game.do(game.ann, "say", text="Early.")
    await game.do(game.ann, "say", text="Late.")
    hit = await game.do(game.gm, "damage", target="Erian", weapon="Knife", dice=[6, 6])
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "call", skill="Vigor")
    seen = await game.do(game.ann, "recap")
    assert (seen.private, seen.title) == (True, "3 things since you last acted")
    assert "Early" not in seen
    assert f"{game.channel.id}/{hit.message.id}) Erian is hit: Wounded" in seen
    for words in ("Erian to take their turn", "Erian to roll Vigor", "Pain 1 · Total DMG 2"):
        assert words in seen
    assert "Lys's turn" in await game.press(game.ann, seen, "End turn")
    assert "Early" in await game.do(game.ann, "recap", count=6)
    assert "Shock Test on a double 6 with 17" in await game.do(game.ann, "recap", entry="7")


async def test_the_dead_are_promised_neither_first_aid_nor_healing(game):
    await game.do(game.gm, "damage", target="Erian", weapon="Knife", dice=[6, 6])
    assert "heals in" in await game.do(game.ann, "status")
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
    assert "heals in" not in await game.do(game.ann, "status")
    advice = await game.do(game.ann, "help")
    assert advice.title == "Erian is dead"
    assert "first aid" not in advice


async def test_odds_with_an_ante_show_the_final_goal(game):
    assert "= Goal 16" in await game.do(game.ann, "odds", skill="Observe", ante=2)
    assert "= Goal 14" in await game.do(game.ann, "odds", target="Guard", ante=1)


async def test_the_menu_of_help_leads_to_every_command_and_back(game):
    seen = first = await game.do(game.ann, "help")
    named = {"help"}
    for topic in first.menu("Everything else")[1:]:
        seen = await game.choose(game.ann, seen, "Everything else", topic)
        assert (seen.title, seen.message.id) == (topic, first.message.id)
        named |= set(re.findall(r"</([a-z ]+):\d+>", markup(seen.message)))
    assert named == {name for name, _ in leaves(game.bot)}
    assert "You are playing Erian" in await game.choose(game.ann, seen, "Everything else", "What to do next")


async def test_the_words_that_replies_print_have_topics_of_their_own(game):
    for word in ("Total DMG", "Rank", "Impact", "Wyrd", "Goal", "XP", "Rate", "Loot", "Initiative", "Gear"):
        assert (await game.do(game.ann, "rule", topic=word.lower())).title == f"Fading Suns: {word}"
    for word, topic in (("treat", "First aid"), ("shield", "Energy shields"), ("Blunder", "Skill tests")):
        assert (await game.do(game.ann, "rule", topic=word)).title == f"Fading Suns: {topic}"
    assert "burst" in await game.do(game.ann, "rule", topic="3A")


async def test_homebrew_that_is_called_after_a_rule_leaves_it_in_place(game):
    await game.do(game.gm, "gear add", kind="power", name="Sheet", stats="cost 1, effect tests -2")
    rule = await game.do(game.ann, "rule", topic="sheet")
    assert ("list of entries" in rule, "See also /rule topic:Sheet (power)" in rule) == (True, True)
