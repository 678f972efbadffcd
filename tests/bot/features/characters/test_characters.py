import pytest

from tests.support.discord import markup


async def test_the_first_character_makes_a_table_and_says_so(blank):
    seen = await blank.do(blank.ann, "character create", name="Erian", sheet="Dex 3/7")
    for words in ("Dexterity 3/7", "6 points", "Fading Suns", "/table setup"):
        assert words in seen
    assert "New table" not in await blank.do(blank.bob, "character create", name="Lys")
    assert "Dexterity 3/7" in await blank.press(blank.bob, seen, "Sheet")


async def test_one_bad_entry_changes_nothing(blank):
    await blank.refuse(
        blank.ann, "character create", "Did you mean Shoot", name="Erian", sheet="Dex 3/7, Shot 6"
    )
    assert blank.query("SELECT * FROM tables") == []


async def test_changes_are_shown_as_before_and_after(game):
    seen = await game.do(game.ann, "character set", sheet="Shoot 7, Lore 2, remove Medium Revolver")
    assert not seen.private
    for words in ("Shoot 6 → 7", "skill Lore none → 2", "weapon Medium Revolver removed", "6 points"):
        assert words in seen
    assert "armour Synthsilk added" in await game.do(game.ann, "character equip", item="synth")
    assert "armour Synthsilk removed" in await game.do(game.ann, "character unequip", item="synth")
    assert "Lore 2" in await game.do(game.bob, "character sheet", character="Erian")


async def test_the_form_reads_back_and_outlives_a_restart(game):
    form = await game.do(game.ann, "character edit")
    text = form.result.modal["components"][0]["component"]["value"]
    await game.restart()
    assert "Shoot 6 → 8" in await game.submit(game.ann, form, text.replace("Shoot 6", "Shoot 8"))
    again = await game.do(game.ann, "character edit")
    assert "unchanged" in await game.submit(
        game.ann, again, again.result.modal["components"][0]["component"]["value"]
    )


async def test_a_form_checks_permission_again_when_it_is_sent(game):
    form = await game.do(game.ann, "character edit")
    await game.do(game.gm, "fight start")
    assert (await game.submit(game.ann, form, "Shoot 10")).refused


@pytest.mark.parametrize(
    ("lock", "options"), [("fight start", {}), ("table rule", {"name": "lock sheets", "value": "on"})]
)
async def test_locked_sheets_are_the_gms(game, lock, options):
    await game.do(game.gm, lock, **options)
    attempts = {
        "set": {"sheet": "Shoot 9"}, "edit": {}, "equip": {"item": "Knife"},
        "rename": {"name": "Eri"}, "delete": {"character": "Erian"},
    }  # fmt: skip
    for command, given in attempts.items():
        await game.refuse(game.ann, f"character {command}", "Only a GM", **given)
    await game.do(game.gm, "character set", sheet="Shoot 9", character="Erian")


async def test_use_rename_give_and_delete(game):
    await game.do(game.ann, "character create", name="Second")
    assert (await game.do(game.ann, "status")).title == "Second"
    await game.do(game.ann, "character use", name="eri")
    await game.do(game.ann, "character rename", name="ERIAN")
    await game.refuse(game.ann, "character rename", "already a character called Guard", name="guard")
    await game.refuse(game.bob, "character delete", "isn't yours", character="Erian")
    await game.do(game.ann, "character give", player=game.bob)
    assert [(await game.do(who, "status")).title for who in (game.ann, game.bob)] == ["Second", "Lys"]
    await game.do(game.bob, "character delete", character="Erian")
    assert "ERIAN" not in await game.do(game.bob, "party")


async def test_names_as_phones_type_them(game):
    for name in ("Ka'rel", "Old Guard Captain", "Old Guard"):
        await game.do(game.gm, "npc add", name=name)
    assert (await game.do(game.ann, "attack", target="Ka’rel", dice=[1, 2])).title == "Erian misses Ka'rel"
    assert (await game.do(game.ann, "status", character="Old Guard")).title == "Old Guard"
    await game.refuse(game.ann, "attack", "could be", target="Old")


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("@everyone", "@everyone"),
        ("**x", r"\*\*x"),
        ("[a](https://example.com)", r"\[a\](https\://example.com)"),
        ("<@1>", r"\<@1>"),
    ],
)
async def test_text_is_shown_as_typed_and_pings_nobody(game, text, escaped):
    await game.do(game.ann, "character create", name=text)
    seen = await game.do(game.ann, "roll", skill="5", note=text, dice=[3, 4])
    assert markup(seen.message).count(escaped) == 2
    assert game.pinged() == []
    refusal = await game.refuse(game.ann, "character create", text, name=text)
    assert escaped in refusal.message.content
    assert game.pinged() == []


async def test_npc_copies_and_templates(game):
    await game.do(game.gm, "damage", target="Guard", weapon="Axe", dice=[6, 6])
    seen = await game.do(game.gm, "npc add", name="Guard", like="Guard", count=3, sheet="Shoot 9")
    assert seen.title == "Guard 1–3 join the table"
    assert "Synthsilk" in seen
    assert "Guard 2 Unhurt" in await game.do(game.gm, "party")
    assert (await game.do(game.gm, "npc add", name="Guard", count=2)).title.startswith("Guard 4 and Guard 5")
    assert "Vitality 5/6" in await game.do(game.gm, "npc add", name="Hrrl", like="vorox")
    await game.refuse(game.gm, "npc add", "1 to 25", name="Rat", count=26)
    await game.refuse(game.gm, "npc add", "at most 60", name="x" * 60, count=2)


@pytest.mark.slow
async def test_a_full_table_is_paged_and_autocompletes(game):
    stem = "_" * 56
    for count in [25] * 7 + [22]:
        await game.do(game.gm, "npc add", name=stem, count=count)
    await game.refuse(game.ann, "character create", "at most 200", name="Late")
    text = await game.all_pages(game.ann, await game.do(game.ann, "party"))
    assert all(f"{stem} {number} Unhurt" in text for number in range(1, 198))
    assert len(await game.offers(game.ann, "attack", "target", " ")) == 25
    assert f"{stem} 197" in await game.do(game.ann, "party", page=99)
    started = await game.do(game.gm, "fight start", mode="sides", who=f"{stem} 1, {stem} 2")
    assert "End turn" in started.buttons
    await game.do(game.gm, "fight end")
    await game.do(game.gm, "fight start", mode="sides")
    assert f"{stem} 1–197 to act" in await game.do(game.gm, "fight next")
    assert f"{stem} 197" in await game.all_pages(game.ann, await game.do(game.gm, "fight order"))


async def test_sixty_wounds_are_paged(game):
    for _ in range(60):
        await game.do(game.gm, "condition", target="Guard", condition="Broken Bone", location="torso")
    first = await game.do(game.ann, "status", character="Guard")
    await game.restart()
    text = await game.all_pages(game.ann, first)
    assert all(f"#{number} Broken bone" in text for number in range(1, 61))
