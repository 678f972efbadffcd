"""A group's ordinary spreadsheet."""

import pytest


async def bring_in(game, text, **options):
    return await game.attempt(game.gm, "character import", file=("roster.csv", text.encode()), **options)


async def test_an_ordinary_roster(blank):
    game = blank
    await game.do(game.gm, "table setup")
    seen = await bring_in(
        game,
        "Player,Character Name,Race,Shoot,Weapon 1,Weapon 2,Armor,XP,Level,Points,Purse,"
        "Lockpicking,Remarks,Notes,Skills\n"
        'Sam,Hrrl,Vorox,3E+00,Axe,Knife,none,12,2,40,"1,250",4,"Hates boats, 3 kids",'
        'Owes Bo,"Lore 2, Sneak 5"\n'
        "Kim,Mira,Human,6.00,Derringer,,Synthsilk,0,1,35,30,n/a,7,,\n"
        "Kim,Tam,Human,4,,,,0,1,35,30,,Quiet,,\n",
    )
    for words in (
        "counters: XP, Level, Points and Purse",
        "skills: Lockpicking",
        "notes: Remarks",
        "/character give",
    ):
        assert words in seen
    await game.do(
        game.gm,
        "character create",
        name="Twin",
        sheet="Vorox, weapon Axe, weapon Knife, XP 12, counter Level 2, counter Points 40, counter Purse 1250, "
        'Lockpicking 4, note "Remarks: Hates boats, 3 kids", note Owes Bo, Lore 2, Sneak 5',
    )
    sheets = [await game.do(game.gm, "character sheet", character=name) for name in ("Hrrl", "Twin")]
    assert sheets[0].text.replace("Hrrl", "Twin") == sheets[1].text


async def test_all_the_bad_cells_are_told_up_to_ten(game):
    seen = await bring_in(game, "Name,Shoot,weapon\nA,12,Knife\nB,4,Nife\nC,2.5,Knife\n,3,\n")
    assert [f"row {n}" in seen.text.lower() for n in (2, 3, 4, 5)] == [True] * 4
    many = await bring_in(game, "Name,Shoot\n" + "".join(f"N{n},11\n" for n in range(30)))
    assert (many.refused, many.text.count("from 0 to 10"), "more" in many) == (True, 10, True)


async def test_replacing_keeps_what_the_file_does_not_have(game):
    await game.do(
        game.gm,
        "character set",
        character="Erian",
        sheet="portrait https://a.example/e.png, note Tall, item Rope, counter Coins 5, XP 1",
    )
    await bring_in(game, "Name,Shoot,XP\nErian,9,3", replace=True)
    sheet = await game.do(game.ann, "character sheet")
    assert [words in sheet for words in ("Shoot 9", "Note Tall", "Rope · Coins 5", "XP 3", "Revolver (5)")] == [
        True
    ] * 4 + [False]
    assert sheet.message.embeds[0].thumbnail.url == "https://a.example/e.png"


async def test_another_programs_json_is_told_what_can_be_imported(game):
    for data in (b'{"name": "Bob", "system": {"hp": 3}}', b"[1, 2]"):
        await game.refuse(
            game.gm, "character import", "a spreadsheet with a Name column", file=("actor.json", data)
        )


async def test_an_npc_or_homebrew_named_like_a_ready_one_or_a_rule_hides_neither(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Pain", stats="(3) 9 Blunt")
    assert await game.offers(game.ann, "rule", "topic", "pain") == ["Pain", "Pain (weapon)"]
    assert "own weapon" in await game.do(game.ann, "rule", topic="Pain (weapon)")
    assert "Light Autofeed" in await game.do(game.gm, "npc add", name="Copy", like="Guard")
    (ready,) = [offer for offer in await game.offers(game.gm, "npc add", "like", "guard") if "(ready)" in offer]
    assert "Medium Autofeed" in await game.do(game.gm, "npc add", name="Fresh", like=ready)


async def test_a_footer_is_left_out_and_columns_of_damage_get_advice(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    seen = await bring_in(game, "Name,Weapon,Damage\nMira,Laser,1d6\n")
    assert "delete Damage" in seen
    assert "skill Damage" not in seen
    assert "Row 3, Total, was left out" in await bring_in(game, "Name,Weapon\nMira,Laser stun 1d6\nTotal,1\n")


@pytest.mark.parametrize("delimiter", ";\t")
async def test_a_comma_in_a_heading_is_not_taken_for_the_delimiter(game, delimiter):
    await bring_in(game, "Name;Likes, dislikes;Shoot\nMira;Boats;7\n".replace(";", delimiter))
    assert "Shoot 7" in await game.do(game.gm, "character sheet", character="Mira")
