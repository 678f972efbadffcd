"""Sheets as people really write and paste them."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Chaos, Check, Condition, FadingSuns, Refusal, TriStat
from rules.basics import names, parsing
from rules.play import definitions
from tests.support.dice import played
from tests.support.games import GAMES
from tests.support.rulebook import rewritten

FS, TRI, CHAOS = FadingSuns(), TriStat(), Chaos()

SAME = {
    (TRI, "Body 5, Mind 6"): [
        "Stats: Body 5, Mind 6",
        "**Body** 5, **Mind:** 6",
        "## Statistics\n- Body: 5\n- Mind: 6\n---",
        "1. __Body__ = 5\n2) *Mind* is 6.",
        "• Body (5)\n• Mind [6]",
        "> Body – 5\n> Mind — 6",
        "```\nBODY 5 MIND 6\n```",
        "| Stat | Value |\n|---|---|\n| **Body** | 5 |\n| Mind | 6 |",
        "Stats Body 5 · Mind 6",
        "5 Body and 6 Mind",
        "Body of 5 | Mind of 6",
        "Attributes: Body 5, Mind 6",
    ],
    (TRI, "Body 6, Mind 6, Soul 6"): [
        "Health 60, Body 6, Mind 6, Soul 6",
        "Body 6; Mind 6; Soul 6; HP: 60; ACV 6; Shock 12",
    ],
    (TRI, "Damn Healthy 1, Health +5, Shock -1"): ["Shock 10, Health 55, Damn Healthy 1"],
    (TRI, "Health -35"): ["Health total 5"],
    (TRI, "Mental Attack 2, Physical protection +1"): ["Skills: Mental Attack 2\nPhysical protection 1"],
    (TRI, "attribute Telepathy 2, Armor 3, attribute Luck 1"): ["**Attributes**\nTelepathy 2, Armour 3\nLuck"],
    (FS, "Strength 4/5"): [
        "Strength Rank of 4",
        "Rank 4 in Strength",
        "Str rank: 4",
        "Physical: Strength 4 / 5",
    ],
    (FS, "Strength 4/6"): [
        "Strength: Rank 4, Ability 6",
        "Strength Rank of 4 and an Ability of 6",
        "Physical Strength 4/6",
    ],
    (FS, "species Vorox"): ["race Vorox", "Vorox", "**Race:** vorox", "Vorox 0 points"],
    (FS, "shield 10"): ["Energy shields 10", "Energy Shield: 10", "Shields (10)"],
    (FS, "Endurance 3/7, Vitality +1/+0"): ["Vitality 4/7, Endurance 7", "End 7, Vitality +1/0"],
    (FS, "weapon Assault Rifle 13mm"): [
        "weapon Assault Rifle - 13mm",
        "Assault Rifle (13 mm)",
        "Weapons: 13mm assault rifle",
    ],
    (FS, "Shoot 6"): ["Shoot +6", "Shoot level 6", "Shoot 6, Shoot 6", "+6 to Shoot"],
    (FS, "skill Drive Aircraft 2, skill Drive Landcraft 2"): ["Drive Aircraft 2, Drive Landcraft 2"],
    (FS, "blessing Handsome 1, blessing Bold 2, Shoot 6, weapon Knife"): [
        "Blessings: Handsome, Bold 2, Shoot 6, Knife"
    ],
    (FS, "item Rope 1, item Torch 3, weapon Knife, Dodge 5"): [
        "Equipment:\n* Rope\n* Knife\n* 3x Torch\nSkills\n* Dodge 5"
    ],
    (FS, 'note "Tall, and loud", Dodge 5'): ["Notes\nTall, and loud\nDodge 5"],
    (CHAOS, "DM 25, SM 18, Guns 2"): [
        "DM 25. SM 18. Guns 2.",
        "# Power Girl\nDM 25, SM 18\n## Talents\nGuns 2",
    ],
    (CHAOS, 'DM 25, note "Is 30. Tall"'): ["DM 25. Note Is 30. Tall"],
    (CHAOS, "attack Hex stun 2d6+2 cost 3 skill Sorcery"): [
        "Hex stun 2d6+2 cost 3 skill Sorcery",
        "attack Hex 2d6+2 stun cost 3 skill Sorcery",
    ],
    (CHAOS, "attack Power Fist stun 1d6"): ["Power Fist stun 1d6", "attack Power Fist 1d6 stun"],
    (CHAOS, "skill Resist Stun 2"): ["Resist Stun 2"],
    (FS, "counter Age 31, counter Firebirds 8, counter Level 2"): ["Age 31, Firebirds: 8, Level 2"],
    (FS, "item Rope, item Torch, Juggling 2"): ["## Gear\nRope\n### Backpack\nTorch\n## Talents\nJuggling 2"],
    (TRI, "curse Phobia 1"): ["Defects: Phobia 1", "## Defects\n- Phobia 1"],
    (TRI, "Energy 50, ACV 6, Shock 15, Damn Healthy 2"): [
        "EP 50, Attack Combat Value: 6, Shock Value 15, Damn Healthy! 2"
    ],
    (TRI, "attribute Flight 3, Fly 30"): ["Attributes: Flight 3, Fly 30"],
    (TRI, "attack Gun ranged 10"): ["attack Gun 10 ranged", "attack Gun ranged 14 total"],
    (CHAOS, "DM 25, XM 4, Guns -1"): ["Damage Meter (DM): 25\nChaos Meter - 4\nGuns −1"],
}


@pytest.mark.parametrize(
    ("game", "clean", "typed"), [(*key, text) for key, texts in SAME.items() for text in texts]
)
def test_what_has_one_plain_meaning_gives_the_same_as_the_clean_form(game, clean, typed):
    assert game.create("Erian", typed) == game.create("Erian", clean)


UNUSUAL = {
    FS: "species Shantor, Dex 7, Knife",
    TRI: "Body 1, Mind 1, Soul 1, Health -8, ACV +2, Massive Damage 1, Melee Defense 2, Fly 30, "
    "move Burrow 2 m, attack Axe close 6, attack Dread mental 15 cost 5 drain focused 1 skill Occult",
    CHAOS: "Guns -1, Resist Stun 2, attack Punch stun 2, attack Power Fist physical 1d6",
}


def sheets_of(game):
    kit = ", ".join(
        f"{gear.kind} {gear.name}" for gear in {gear.kind: gear for gear in game.rules.bundled}.values()
    )
    unusual = f"{UNUSUAL[game]}, {kit}, item Rope 2, counter Hunger 1/4, note Won 3 points"
    return [*game.rules.templates.values(), *game.rules.starters.values(), unusual]


@pytest.mark.parametrize("joint", ["\n", ", "])
@pytest.mark.parametrize(("game", "sheet"), [(game, sheet) for game in UNUSUAL for sheet in sheets_of(game)])
def test_a_sheet_can_be_pasted_as_the_bot_shows_it(game, sheet, joint):
    character = game.create("Erian", sheet)
    shown = joint.join(f"{line.label} {line.text}" for line in game.sheets.sheet(character))
    assert game.create("Erian", shown) == character


@pytest.mark.parametrize(
    ("game", "before", "typed", "why"),
    [
        (TRI, "", "My Body 5", "Did you mean Body"),
        (FS, "", "Base Strength score 4", "has Strength in it"),
        (FS, "", "Knife 2", "Did you mean Knife"),
        (TRI, "", "Health 5", "“Health \\+5”.*“Health total 5”"),
        (TRI, "", "Health - 5", "could be a minus"),
        (CHAOS, "", "Guns - 2", "“Guns 2” or “Guns -2”"),
        (FS, "Melee 8", "Melee +1", "“Melee 9” or “Melee 1”"),
        (FS, "Melee 4", "Melee +5", "“Melee 9” or “Melee 5”"),
        (FS, "", "Dex +1", "“Dex 6” or “Dex 1”"),
        (CHAOS, "", "DM +5", "“DM 25” or “DM 5”"),
        (TRI, "counter Coins 30", "counter Coins +20", "“counter Coins 50”"),
        (FS, "", "Sneak 6, Dodge 4, Sneak 3", "“Sneak 6” and “Sneak 3” disagree"),
        (FS, "", "Sneak 3, sneak: 6", "“Sneak 3” and “sneak: 6” disagree"),
        (FS, "", "Dex 3/7, Dexterity 8", "disagree"),
        (FS, "", "Vorox, species Human", "disagree"),
        (FS, "", "Synthsilk, armour Chain Mail", "disagree"),
        (TRI, "", "attack Gun ranged 5, attack Gun ranged 9", "disagree"),
        (FS, "", "Weapon Smith 2", "read as weapon.*“skill Weapon Smith 2”"),
        (FS, "", "armour Energy shield", "“shield 10”"),
        (FS, "", "Energy shield", "needs a figure"),
        (CHAOS, "Guns 4", "attack Laser physical 2d6 skill Gun", "Did you mean Guns"),
        (CHAOS, "", "Hit Points 30", "“DM 30”.*“skill Hit Points 30”"),
        (CHAOS, "", "Armor 2", "no armour"),
        (CHAOS, "", "Damage 1d6", "is dice"),
        (TRI, "", "skill Damage 1d6+1", "is dice"),
        (TRI, "", "HP 50/65", "“Health 65”"),
        (FS, "", "Height 180", "“counter Height 180” or “note Height 180”"),
        *[(FS, "", typed, "can't end in") for typed in ("counter Hunger 1/", "item +", "Occult Lore -")],
        (TRI, "", "attribute X -", "can't end in"),
        (TRI, "", "attack Bow ranged 5 skill Ranged", "Did you mean Ranged Attack"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_readings_and_an_entry_that_works(game, before, typed, why):
    with pytest.raises(Refusal, match=f"(?s){why}.*An entry that works"):
        game.edit(game.create("Erian", before), typed)


@pytest.mark.parametrize(("game", "typed", "read_as"), [
    (FS, "Occult Lore 3", "Lore, under Occult"),
    (FS, "Power Tools 2", "Tools, under Occult Powers"),
    (CHAOS, "Power Tools 2", "Tools, under Powers"),
    (TRI, "Counter Intelligence 2", "Intelligence, under Counters"),
])  # fmt: skip
def test_a_skill_that_starts_with_a_keyword_gets_a_note_whose_advice_works(game, typed, read_as):
    (note,) = game.sheets.read(game.sheets.blank("Erian"), typed).notes
    assert note == f"“{typed}” was read as {read_as}. If it is a skill, write “skill {typed}”."
    skilled = game.create("Erian", f"skill {typed}")
    assert game.edit(skilled, typed[:-1] + "1").sheet.skills == {typed[:-2]: 1}


@pytest.mark.parametrize(("game", "typed", "says"), [
    (FS, "Agility 7", "Dexterity"),
    (FS, "Rank 3", "benefice"),
    (CHAOS, "Speed 6", "Walk"),
    (TRI, "Level 2", "as a counter"),
    (TRI, "Talents: Juggling 2", "is a heading"),
    (FS, "Equipment: Revolver", "weapon Medium Revolver"),
    (FS, "Equipment: Sword", "sword"),
    (FS, "Equipment: Rope, Leather armor", "armour Leather"),
])  # fmt: skip
def test_what_may_have_been_meant_otherwise_gets_a_note(game, typed, says):
    (note,) = game.sheets.read(game.sheets.blank("Erian"), typed).notes
    assert says in note


@pytest.mark.parametrize("game", [FS, TRI, CHAOS])
@pytest.mark.parametrize("start", ["", "attack x", "item x"])
def test_a_long_run_of_separators_is_read_quickly(game, start):
    began = time.process_time()
    with pytest.raises(Refusal):
        game.create("Erian", start + ":" * 3980 + "+x")
    assert time.process_time() - began < 0.2


def test_a_change_of_species_in_the_form_is_the_same_as_by_command():
    human = FS.create("Hrrl", "Strength 3/7, Wits 2/5")
    assert rewritten(FS, human, FS.text(human).replace("Human", "Vorox")) == FS.edit(human, "species Vorox")
    vorox = FS.create("Hrrl", "Vorox, Strength 3/5")
    assert rewritten(FS, vorox, FS.text(vorox)) == vorox


@pytest.mark.parametrize("typed", ["Stuned", "knoked down", "Uncon", "bleding"])
def test_a_slip_for_a_condition_makes_no_reminder_unless_it_is_insisted_on(typed):
    with pytest.raises(Refusal, match="Did you mean"):
        played(FS.set_condition, FS.create("Erian"), Condition(condition=typed))
    insisted = played(FS.set_condition, FS.create("Erian"), Condition(condition=f"reminder {typed}")).character
    assert (
        played(FS.set_condition, insisted, Condition(condition=typed, value=0)).character.state.reminders == {}
    )


@pytest.mark.parametrize("typed", ["2d6", "d20+3", "1D100", "3 W6"])
def test_dice_are_not_a_skill(typed):
    with pytest.raises(Refusal, match="is dice"):
        played(CHAOS.roll, CHAOS.create("Erian"), Check(skill=typed))


@pytest.mark.parametrize(
    ("kind", "typed", "clean"),
    [
        ("weapon", "DMG (4) 8, SIZ XS, RNG 3 m, type Piercing", "damage (4) 8, size XS, rng 3, type Piercing"),
        ("weapon", "(4) 12 Hacking", "damage (4) 12, type Hacking"),
        (
            "weapon",
            "dmg: 4/12; laser; ROF 3(A); 20 shots; range 6m",
            "damage (4) 12, type Laser, rate 3A, shots 20, rng 6",
        ),
        ("armour", "DEF (2) 5, against Fire", "defence (2) 5, against Burning"),
    ],
)
def test_gear_in_the_sources_own_words(kind, typed, clean):
    assert definitions.homebrew(FS, kind, "Own", typed)[1] == definitions.homebrew(FS, kind, "Own", clean)[1]


@pytest.mark.parametrize("system", GAMES.values())
def test_every_entry_in_the_guide_works(system):
    for entries in system().sheets.guide:
        assert system().create("Erian", entries) != system().create("Erian")


def test_a_start_never_ends_inside_a_number_and_phones_punctuation_is_matched():
    assert names.match("Guard 1", ["Guard 10"]) is None
    assert names.match("Guard", ["Guard 10"]) == "Guard 10"
    for kept, typed in [
        ('"Red" Jack', "“Red” Jack"),
        ("Jean-Luc", "Jean–Luc"),
        ("A--B", "A—B"),
        ("Hm...", "Hm…"),
        ("Bo", "Bo."),
    ]:
        assert names.match(typed, [kept, "Other"]) == kept
    assert names.exact("A–B", ["A-B"]) == "A-B"


PIECES = st.sampled_from([
    "Body", "Shoot", "DM", "skill", "note", "item", "weapon", "attack", "Skills", "of", "and",
    "Rank", "total", "remove", "*", "**", "_", "`", "|", "·", ":", "-", "+", "(", ")", '"', "”", "#",
    "/", "x", "2", "10", "é", "Lore", "{0}", ".",
])  # fmt: skip
NAMES = st.lists(st.tuples(PIECES, st.sampled_from(["", " "])).map("".join), min_size=1, max_size=4).map(
    "".join
)


@given(st.sampled_from([FS, TRI, CHAOS]), st.sampled_from(["skill", "item", "counter", "power", "note"]), NAMES)
@pytest.mark.slow
def test_whatever_a_sheet_holds_reads_back_from_its_form(game, keyword, name):
    try:
        character = game.sheets.with_fields(
            game.sheets.blank("Erian"), {f"{keyword} {parsing.plain(name)}": "2"}
        )
    except Refusal:
        return
    assert game.sheets.read(character, game.text(character), whole=True).character == character


def test_a_name_of_figures_reads_back():
    character = FS.create("Erian", "occult 6 50 + 7")
    assert rewritten(FS, character, FS.text(character)) == character
