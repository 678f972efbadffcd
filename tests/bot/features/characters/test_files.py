import gzip
import json

import pytest

from tests.support.discord import smaller_uploads

CLEAN = """Name,Species,Dex,Shoot,Weapon,Armour
Zoë,Human,3/7,6,"Knife, Medium Revolver",Synthsilk
Hrrl,Vorox,,2,Axe,
"""
SEMICOLONS = (
    CLEAN.replace(",", ";").replace('"Knife; Medium Revolver"', "Knife, Medium Revolver").replace("\n", "\r\n")
)
ONE_CELL = """Character,Sheet
Zoë,"Dex 3/7; Shoot 6
Knife; Medium Revolver; Synthsilk"
Hrrl,"species Vorox, Shoot 2, Axe"
"""


async def exported(game, who, **options):
    seen = await game.do(who, "character export", **options)
    assert seen.private
    return await game.file(seen)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        SEMICOLONS.encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"Our party, by name,,,,\n,,,,,\n{CLEAN.replace('Name,Species', 'NAME, species ')}\n,,,,,\n".encode(),
        f"sep=;\r{SEMICOLONS}".replace("\r\n", "\r").encode(),
        CLEAN.replace("Dex", "Dex Rank,dex_ability")
        .replace("3/7,6", "3,7,6.0")
        .replace("Vorox,", "Vorox,,")
        .encode(),
        ONE_CELL.encode(),
    ],
)
async def test_a_csv_as_spreadsheets_save_it(blank, data):
    seen = await blank.do(blank.ann, "character import", file=("party.csv", data))
    assert "Zoë Dexterity 3/7, Shoot 6, weapon Knife, weapon Medium Revolver, armour Synthsilk\n" in seen
    assert "Hrrl species Vorox, Strength 4/5, Endurance 4/5, Shoot 2, weapon Axe\n" in seen


async def test_bad_files_name_their_fault_and_change_nothing(game):
    good = json.loads(await exported(game, game.ann))
    sheet = good["character"]["sheet"]

    def altered(**changes):
        return json.dumps(good | changes).encode()

    faults = [
        *[
            (CLEAN.replace("3/7", date).encode(), f"“{date}” in row 2, column Dex is a date")
            for date in ("7-Mar", "3/7/2026", "2026-03-07", "07. Mär", "Mar-07", "03/07", "46088")
        ],
        (CLEAN.replace(",2,", ",12,").encode(), "row 3, column Shoot"),
        (CLEAN.replace(",2,", ",about 2,").encode(), "“about 2” in row 3, column Shoot has words"),
        (CLEAN.replace("Shoot", "Shot").encode(), "Did you mean Shoot"),
        (CLEAN.replace("Hrrl", "zoe").encode(), "second time in row 3"),
        (CLEAN.replace("Hrrl", "").encode(), "Row 3 has nothing in the Name"),
        (CLEAN.replace("Hrrl", "Lys").encode(), "Lys is here already"),
        (CLEAN.replace("Axe,", "Axe,,5").encode(), "row 3, column 7 has no heading"),
        (b"Name,hidden\nSpy,yes", "Only a GM"),
        (b"", "empty"),
        ("Name\nИван".encode("cp1251"), "save it as “CSV UTF-8”, or send the .xlsx"),
        (SEMICOLONS.encode("cp1252"), "isn't Unicode"),
        (CLEAN.encode("utf-16-le"), "isn't Unicode"),
        (b'{"id": 99999999999, "level": 99999999999}', "another program's file"),
        (b"PK\x03\x04" + bytes(range(256)) * 4, "file"),
        (b"x" * (2**20 + 1), "limit is 1 MiB"),
        (b'{"format": "woundkeeper-character", "x": ' + b"[" * 100_000, "too deeply nested"),
        (altered(version=99), "newer version"),
        (altered(system="chaos"), "Chaos character"),
        (altered(format="woundkeeper-table"), "/table import"),
        (altered(character={"name": "Cheat", "sheet": sheet | {"skills": {"Shoot": 99}}}), "skills.Shoot"),
        (
            altered(
                character={
                    "name": "Cheat",
                    "sheet": sheet | {"pack": [{"name": "Nuke", "used_as": "weapon"}]},
                    "state": {},
                }
            ),
            "no such gear",
        ),
        (
            altered(character={"name": "Cheat", "sheet": {}, "state": {"wounds": [{"pain": -5}]}}),
            "wounds.0.pain",
        ),
    ]
    for data, why in faults:
        await game.refuse(game.ann, "character import", why, file=("party.csv", data))


async def test_a_character_travels_whole(game):
    await game.do(game.gm, "damage", target="Erian", weapon="Knife", dice=[2, 2])
    data, before = await exported(game, game.ann), (await game.do(game.ann, "status")).text
    game.channel = game.guild.create_text_channel("elsewhere")
    await game.do(game.ann, "character import", file=("erian.json", data.decode().encode("utf-16")))
    assert (await game.do(game.ann, "status")).text == before
    assert await exported(game, game.ann) == data


async def test_import_neither_overwrites_silently_nor_sheds_wounds(game):
    file = ("erian.json", await exported(game, game.ann))
    await game.do(game.gm, "damage", target="Erian", weapon="Knife", dice=[6, 6])
    await game.do(game.ann, "character set", sheet="Shoot 7")
    await game.refuse(game.ann, "character import", "replace:True", file=file)
    await game.refuse(game.bob, "character import", "isn't yours", file=file, replace=True)
    seen = await game.do(game.ann, "character import", file=file, replace=True)
    assert "Shoot 7 → 6" in seen
    assert "Pain 1 · Total DMG 2" in seen
    await game.do(game.ann, "character delete", character="Erian")
    assert "Pain 1 · Total DMG 2" in await game.do(game.ann, "character import", file=file)


async def test_a_large_campaign_is_packed_and_bad_ones_are_refused(game, monkeypatch):
    for _ in range(5):
        await game.do(game.ann, "say", text="word " * 500)
    monkeypatch.setattr("bot.interactions.dispatcher.caller_of", smaller_uploads(5000))
    seen = await game.do(game.gm, "table export")
    data = await game.file(seen)
    assert seen.message.attachments[0].filename == "campaign.json.gz"
    game.channel = game.guild.create_text_channel("elsewhere")
    table = json.loads(gzip.decompress(data))
    for file, why in [
        (("a.json.gz", data[:-20]), "cut short"),
        (("a.json.gz", b"not packed"), "damaged"),
        (("a.json", json.dumps(table | {"version": 99}).encode()), "newer version"),
        (("a.json", json.dumps(table | {"setup": {"house": {"attack_goal": "x"}}}).encode()), "sound"),
        (("a.json", json.dumps(table | {"seats": table["seats"] * 2}).encode()), "two of its characters"),
    ]:
        await game.refuse(game.gm, "table import", why, file=file)
    assert "3 characters, and a journal of 9" in await game.do(
        game.gm, "table import", file=("a.json.gz", data)
    )


@pytest.mark.parametrize("kind", ["character", "table"])
async def test_a_name_with_accents_comes_back_as_it_went(blank, kind):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.gm, "character create", name="Ödön")
    data = await blank.file(await blank.do(blank.gm, f"{kind} export"))
    blank.channel = blank.guild.create_text_channel("elsewhere")
    await blank.do(blank.gm, f"{kind} import", file=("a.json", data))
    assert (await blank.do(blank.gm, "status")).title == "Ödön"


@pytest.mark.parametrize("deleted", [True, False])
async def test_an_imported_character_gets_the_tables_figures_for_its_homebrew(game, deleted):
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (5) 17, type Hacking")
    await game.do(game.ann, "character equip", item="Wire")
    file = ("erian.json", await exported(game, game.ann))
    if deleted:
        await game.do(game.ann, "character delete", character="Erian")
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (2) 11, type Hacking")
    await game.do(game.ann, "character import", file=file, replace=True)
    sheet = await game.do(game.ann, "character sheet")
    assert "(2) 11" in sheet
    assert "(5) 17" not in sheet


async def test_a_weapon_that_is_carried_cannot_become_armour(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (3) 12, type Hacking")
    await game.do(game.ann, "character equip", item="Wire")
    await game.do(game.gm, "gear remove", name="Wire")
    await game.refuse(game.gm, "gear add", "Erian", kind="armour", name="Wire", stats="defence (2) 5")
    await game.refuse(game.ann, "character set", "Wire", sheet="armour Wire")


async def test_nor_can_a_file_bring_in_as_a_weapon_what_is_now_armour(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (3) 12, type Hacking")
    await game.do(game.ann, "character equip", item="Wire")
    file = ("erian.json", await exported(game, game.ann))
    await game.do(game.ann, "character delete", character="Erian")
    await game.do(game.gm, "gear remove", name="Wire")
    await game.do(game.gm, "gear add", kind="armour", name="Wire", stats="defence (2) 5")
    await game.refuse(game.ann, "character import", "Erian", file=file)


async def test_discords_own_portrait_links_are_stored_without_what_expires(game):
    link, signed = "https://cdn.discordapp.com/attachments/1/2/e.png", "?ex=65d9&is=65c6&hm=2481&"
    await game.do(game.ann, "character set", sheet=f"portrait {link}{signed}")
    await game.do(game.bob, "character import", file=("a.csv", f"Name,Portrait\nZoë,{link}{signed}".encode()))
    for who in (game.ann, game.bob):
        assert json.loads(await exported(game, who))["character"]["portrait"] == link
    await game.do(game.ann, "character set", sheet=f"portrait https://example.com/e.png{signed}")
    assert json.loads(await exported(game, game.ann))["character"]["portrait"].endswith(signed)


async def test_ids_saved_with_a_decimal_point_are_still_the_same_people(game):
    text = (await game.file(await game.do(game.gm, "table export"))).decode()
    game.channel = game.guild.create_text_channel("elsewhere")
    text = text.replace(f'"owner":{game.ann.id}', f'"owner":{game.ann.id}.0')
    await game.do(game.gm, "table import", file=("a.json", text.encode()))
    assert (await game.do(game.ann, "status")).title == "Erian"


async def test_an_import_spares_those_offstage_and_calls_and_absences_follow_it(game):
    await game.do(game.gm, "character delete", character="Erian")  # So the others' numbers will change.
    await game.do(game.gm, "call", skill="Observe", who="Lys, Guard")
    await game.do(game.bob, "roll", skill="Observe", dice=[3, 4])
    await game.do(game.gm, "away", days=1)
    file = "c.json", await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "npc dismiss", who="Guard")
    await game.do(game.gm, "character delete", character="Lys")
    await game.refuse(game.gm, "table import", "would replace", file=file)
    new = game.guild.create_text_channel("new")
    await game.do(game.gm, "table import", at=new, file=file)
    assert "Nothing waits on you" in await game.do(game.bob, "recap", at=new)
    again = json.loads(await game.file(await game.do(game.gm, "table export", at=new)))
    assert [int(absence["channel"]) for absence in again["away"].values()] == [new.id]
