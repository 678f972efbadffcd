import re

import pytest

from tests.support.discord import reading

# Nothing else in a game prints these.
SECRETS = (
    "Stiffsynth",
    "Sorcery",
    "Derringer",
    r"Pain [+−]?\d",
    "Total DMG",
    r"Shoot \+9",
    "Vitality",
    "shots",
    "Shield",
)


def assert_tight(text):
    assert not [secret for secret in SECRETS if re.search(secret, str(text))], text


@pytest.fixture
async def boss(game):
    sheet = "Shoot 9, Sorcery 7, armour Stiffsynth, weapon Heavy Autofeed, weapon Derringer, Wyrd 5"
    game.added = await game.do(game.gm, "npc add", name="Boss", sheet=sheet, hidden=True)
    game.hit = await game.do(game.ann, "attack", target="Boss", ante=1, dice=[5, 5, 3, 3])
    return game


def about_boss(text):
    return text[text.index("Boss joins") :].replace("5/6 shots", "")


async def test_replies_show_only_wound_levels_and_conditions(boss):
    assert "Stiffsynth" in reading(boss.added.aside)
    assert boss.hit.title == "Erian hits Boss"
    assert "▰▰▰▱▱ Injured in the" in boss.hit
    assert "Passes the Shock Test" in boss.hit
    assert "\nBleeding, In pain\n" in boss.hit
    shot = await boss.do(boss.gm, "attack", target="Erian", character="Boss", dice=[1, 2])
    assert "Heavy Autofeed" in shot
    replies = [
        boss.added, shot,
        await boss.do(boss.ann, "status", character="Boss"),
        await boss.do(boss.gm, "party"),
        await boss.do(boss.gm, "act", action="unjam", character="Boss"),
        await boss.do(boss.gm, "character set", sheet="Sorcery 8, shield 4", character="Boss"),
        await boss.do(boss.gm, "npc add", name="Twin", like="Boss"),
        await boss.do(boss.gm, "damage", target="Boss", weapon="SMG"),
        await boss.do(boss.gm, "heal", target="Boss", pool="Shield"),
        await boss.do(boss.gm, "time", rounds=1, dice=[5, 5]),
        await boss.do(boss.gm, "fight start", who="Boss"),
        await boss.do(boss.gm, "fight order"),
        await boss.do(boss.gm, "undo"),
        await boss.do(boss.gm, "undo"),
        await boss.do(boss.bob, "treat", target="Boss", dice=[5, 5]),
        await boss.do(boss.gm, "condition", target="Boss", condition="Pain", value=4),
        await boss.do(boss.gm, "spend", pool="Wyrd", amount=2, character="Boss"),
        await boss.do(boss.ann, "roll", skill="Sneak", against="Boss: Sorc", dice=[5, 5, 1, 2]),
    ]  # fmt: skip
    for seen in replies:
        assert not seen.private
        assert_tight((seen.text, seen.buttons))
    assert_tight(about_boss("Boss joins" + boss.hit.text))


async def test_a_gm_gets_the_details_and_players_do_not(boss):
    details = await boss.press(boss.gm, boss.hit, "Details")
    assert details.private
    assert "Stiffsynth cuts (6) 12 to (3) 7" in details
    assert (await boss.press(boss.ann, boss.hit, "Details")).refused
    for command in ("status", "character sheet"):
        seen = await boss.do(boss.gm, command, character="Boss")
        assert seen.private
        assert "Derringer" in seen


async def test_nothing_leaks_through_autocomplete(boss):
    for command, option, typed, filled in [
        ("attack", "target", "", {}), ("status", "character", "", {}),
        ("treat", "wound", "", {"target": "Boss"}),
        ("roll", "against", "Boss:", {}), ("roll", "skill", "", {"character": "Boss"}),
        ("undo", "entry", "", {}),
        ("npc add", "like", "", {}), ("character unequip", "item", "", {"character": "Boss"}),
        ("recap", "entry", "", {}),
    ]:  # fmt: skip
        offers = await boss.offers(boss.ann, command, option, typed, **filled)
        only_theirs = command in {"undo", "character unequip", "npc add"}
        assert offers or only_theirs, "Nothing was offered, so nothing was tested"
        assert_tight(offers)
    open_odds = await boss.offers(boss.ann, "attack", "ante", target="Boss")
    await boss.do(boss.gm, "act", action="dodge", character="Boss")
    assert await boss.offers(boss.ann, "attack", "ante", target="Boss") == open_odds


async def test_nothing_leaks_through_refusals_odds_or_exports(boss):
    for command, why, options in [
        ("odds", "is hidden", {"target": "Boss"}), ("odds", "isn't yours", {"character": "Boss"}),
        ("character sheet", "is hidden", {"character": "Boss"}),
        ("character export", "isn't yours", {"character": "Boss"}),
        ("character edit", "isn't yours", {"character": "Boss"}),
        ("act", "isn't yours", {"action": "reload", "character": "Boss"}),
        ("treat", "doesn't pick out", {"target": "Boss", "wound": "9"}), ("table export", "Only a GM", {}),
    ]:  # fmt: skip
        assert_tight(await boss.refuse(boss.ann, command, why, **options))
    assert_tight(await boss.do(boss.ann, "roll", skill="Sneak", against="Boss: Sorcry", dice=[5, 5, 1, 2]))
    own = (await boss.file(await boss.do(boss.ann, "privacy export"))).decode()
    assert "Erian hits Boss" in own
    assert "Stiffsynth" not in own
    assert (await boss.do(boss.gm, "odds", target="Boss", character="Erian")).private


async def test_nothing_leaks_through_the_recap_or_the_log(boss):
    assert_tight(await boss.do(boss.bob, "recap"))
    assert_tight(about_boss("Boss joins" + (await boss.do(boss.bob, "recap", entry="6")).text))
    log = (await boss.file(await boss.do(boss.bob, "table log"))).decode()
    assert_tight(about_boss(log))
    assert "× d6" not in log
    assert "Stiffsynth" in (await boss.file(await boss.do(boss.gm, "table log"))).decode()


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {"skill": "Sneak", "note": "psst"}), ("dice", {"roll": "2d6+3 psst"})]
)
async def test_a_hidden_roll_is_for_the_roller_and_the_gms(game, command, options):
    seen = await game.do(game.ann, command, hidden=True, dice=[5, 6], **options)
    assert (seen.private, seen.text.splitlines()[:-1]) == (False, [seen.title])
    assert seen.title.endswith("makes a hidden roll")
    assert "14" in reading(seen.aside)
    for who in (game.ann, game.gm):
        assert "psst" in await game.press(who, seen, "Details")
    assert (await game.press(game.bob, seen, "Details")).refused
    assert "hidden roll" in await game.do(game.bob, "recap")
    log = (await game.file(await game.do(game.bob, "table log"))).decode()
    assert "psst" not in log
    assert "× d6" not in log


async def test_undo_and_calls_keep_hidden_rolls_hidden(game):
    call = await game.do(game.gm, "call", skill="Observe", hidden=True)
    assert (await game.do(game.ann, "roll", skill="Observe", dice=[5, 6])).title == "Erian makes a hidden roll"
    assert "Erian** 🎲 rolled" in call.result.response.embeds[0].description
    assert (await game.do(game.gm, "undo")).title == "Taken back: Erian makes a hidden roll"


async def test_a_private_thread_stays_out_of_everyone_elses_record(game):
    cellar = await game.thread(private=True)
    await game.insist(game.gm, "condition", target="Erian", condition="Cursed", at=cellar)
    await game.do(game.ann, "say", text="Tell nobody.", at=cellar)
    log = (await game.file(await game.do(game.bob, "table log"))).decode()
    outside = log + (await game.do(game.bob, "recap")).text + str(await game.offers(game.bob, "recap", "entry"))
    assert "Tell nobody" not in outside
    assert "Cursed" not in outside
    await game.refuse(game.bob, "recap", "private thread", entry="6")
    assert "Tell nobody" in await game.do(game.gm, "recap", at=cellar)
    assert "Cursed" not in await game.do(game.gm, "undo")


async def test_no_roll_tells_a_hidden_npcs_rank(game):
    await game.do(game.gm, "npc add", name="Boss", sheet="Will Rank 6, Perception Rank 6", hidden=True)
    opposed = await game.do(
        game.ann, "roll", skill="Observe", goal="1", against="Boss: Will", dice=[3, 4, 3, 4]
    )
    assert "Boss" in opposed.title
    own = await game.do(game.gm, "roll", skill="Observe", goal="1", character="Boss", dice=[3, 4])
    call = await game.do(game.gm, "call", skill="Observe", goal="1", who="Boss")
    answer = await game.do(game.gm, "roll", skill="Observe", character="Boss", dice=[3, 4])
    log = (await game.file(await game.do(game.bob, "table log"))).decode()
    for text in (opposed, own, answer, reading(call.result.response), await game.do(game.bob, "recap"), log):
        assert "Virtuoso" not in text
    assert "Virtuoso" in await game.press(game.gm, opposed, "Details")


async def test_a_tie_with_a_hidden_npc_reads_like_any_other_loss(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Body 7")
    await blank.do(blank.gm, "npc add", name="Boss", sheet="Body 7", hidden=True)
    tie = await blank.do(blank.ann, "roll", stat="Body", against="Boss", dice=[3, 3, 3, 3])
    loss = await blank.do(blank.ann, "roll", stat="Body", against="Boss", dice=[3, 3, 4, 4])
    assert tie.text.splitlines()[:-1] == loss.text.splitlines()[:-1]


async def test_a_call_in_a_private_thread_lives_only_there(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "call", skill="Sneak", goal="Hard", who="Erian, Lys", at=cellar)
    for who in (game.ann, game.bob):
        for command in ("recap", "help"):
            assert "Sneak" not in await game.do(who, command)
    outside = await game.do(game.ann, "roll", skill="Sneak", dice=[3, 4])
    assert "vs 12" in outside
    assert "call" not in outside
    inside = await game.do(game.ann, "roll", skill="Sneak", dice=[3, 4], at=cellar)
    assert "vs 18" in inside
    assert "Answers the call" in inside


async def test_a_fight_in_a_private_thread_is_not_shown_to_those_outside_it(game):
    thread = await game.thread(private=True)
    before = [(await game.do(game.bob, command)).text for command in ("table show", "help")]
    await game.do(game.gm, "fight start", who="Erian, Guard", at=thread)
    for command in ("fight order", "fight next", "fight join"):
        await game.refuse(game.bob, command, "There is no fight going on")
    assert [(await game.do(game.bob, command)).text for command in ("table show", "help")] == before
    assert "Round 1" in await game.do(game.ann, "fight order")


async def test_a_call_pings_nobody_into_a_private_thread_unasked(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=cellar)
    assert "Left out Lys" in await game.do(game.gm, "call", skill="Sneak", at=cellar)
    assert game.pinged() == [game.ann.id]
    await game.do(game.ann, "roll", skill="Sneak", dice=[3, 4], at=cellar)
    await game.env.advance_time(3600)
    assert "The call for Sneak is answered" in reading(cellar.history()[-1])
    await game.do(game.gm, "call", skill="Vigor", who="Lys", at=cellar)
    assert game.pinged() == [game.bob.id]


async def test_a_post_that_starts_with_the_word_secret_is_none(game):
    await game.do(game.gm, "narrate", text="secret doors line the hall")
    await game.do(game.gm, "table gm", member=game.gm, remove=True)
    assert "Run by ann" in await game.do(game.ann, "table setup")
