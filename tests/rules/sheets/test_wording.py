"""Thousands, levels, bullets, kinds, notes and powers, as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Chaos, FadingSuns, Refusal, TriStat
from rules.basics import parsing
from rules.play import definitions

FS, TRI, CHAOS = FadingSuns(), TriStat(), Chaos()


def read(game, text):
    return game.sheets.read(game.sheets.blank("Erian"), text)


@pytest.mark.parametrize("typed", [
    "Firebirds 1,250 coins", "Firebirds: 1,250", "1,250 Firebirds", "Firebirds 1250 coins", "Firebirds 1 250",
    "Firebirds 1.250", "Firebirds 1'250", "Money: 1,250 Firebirds", "Equipment: Firebirds (1,250)",
    "item Firebirds x1,250", "Shoot 6,Firebirds 1,250,Dodge 4",
])  # fmt: skip
def test_a_sum_of_money_is_one_number(typed):
    assert read(FS, typed).character.sheet.items == {"Firebirds": 1250}


@given(st.integers(1, 999_999_999))
def test_any_number_reads_the_same_with_commas(number):
    assert parsing.integer(f"{number:,}") == number
    assert read(FS, f"counter Debt {number:,}").character.sheet.counters["Debt"].value == number


@pytest.mark.parametrize("typed", ["1,20", "1,2000", "0,500", "1234,567", "1,200,30", ",200"])
def test_other_commas_make_no_number(typed):
    assert parsing.integer(typed) is None


@pytest.mark.parametrize("typed", ["Shoot 6,250 Firebirds", "Items: Rope 6,250 Arrows", "Gold 6,250 silver"])
def test_a_comma_that_may_end_an_entry_is_refused(typed):
    with pytest.raises(Refusal, match="“6250” or “6, 250”"):
        read(FS, typed)


@pytest.mark.parametrize(("typed", "clean"), [
    ("Attributes: Extra Attacks I (4)", "attribute Extra Attacks 1"),
    ("Melee Attack II (Swords, 8), Body 5", "Melee Attack 2, Body 5"),
    ("Melee Attack 2 (Swords)", "Melee Attack 2"),
    ("Medical IV", "Medical 4"),
    ("Armor Level 3 [6 pts]", "Armor 3"),
    ("Armor Ⅸ (18 points)", "Armor 9"),
    ("Flight II (8)", "attribute Flight 2"),
    ("Fly 30 (wings)", "move Fly 30 (wings)"),
    ("attack Gun ranged 5, Focused Damage II (Gun, 4)", "attack Gun ranged 5 focused 2"),
    ("Items: Potion II, Mark IV (3)", "item Potion II ×1, item Mark IV ×3"),
    ("armour Mark II (4)", "armour Mark II 4"),
    ("SV 14", "Shock 14"),
    ("Defect Nemesis 2", "curse Nemesis 2"),
    ("Flaw: Nemesis II (2 BP)", "curse Nemesis 2"),
    ("Defects: • Nemesis • Phobia 2", "curse Nemesis 1, curse Phobia 2"),
    ("• Juggling 2 • Medical II • SV 14", "Juggling 2, Medical 2, Shock 14"),
    ("Body 5•Mind 6", "Body 5, Mind 6"),
    *[(f"{bullet} Body 5 {bullet} Mind 6", "Body 5, Mind 6") for bullet in "•▪●‣·-*–"],
])  # fmt: skip
def test_a_published_tri_stat_sheet_reads_as_the_plain_one(typed, clean):
    assert TRI.create("Erian", typed) == TRI.create("Erian", clean)


def test_a_level_is_not_taken_from_its_cost():
    assert read(TRI, "Extra Attacks I (4)").character.sheet.skills == {"Extra Attacks": 1}


def test_a_pool_with_a_second_figure_is_refused():
    with pytest.raises(Refusal):
        read(TRI, "Health 50 (65)")


@pytest.mark.parametrize(("typed", "says"), [
    ("Defect Nemesis 2, Regeneration 2", "“Regeneration 2” was read as a skill. Is it an Attribute?"),
    ("Melee Attack II (Swords, 8)", "To keep “Swords”"),
    ("trait Agent X", "write “trait Agent X 1”"),
    ("Attributes: Telepathy (4 points)", "a cost and no level"),
])  # fmt: skip
def test_what_tri_stat_takes_for_granted_gets_a_note(typed, says):
    (note,) = read(TRI, typed).notes
    assert says in note


@pytest.mark.parametrize(("game", "typed"), [
    (FS, "benefice Rank 5, Benefice Riches 3, Blessing Handsome 1, curse Vain 1, Trait Keen Eyes 2"),
    (FS, "power Far Sight 3, Occult Power Far Reach 2, action Leap 2, counter Hunger 2"),
    (TRI, "Defect Nemesis 2, attribute Regeneration 2, skill Magic 1, Medical II, Armor III (6)"),
    (CHAOS, "power Daze 3, Curse Vain 1"),
])  # fmt: skip
def test_an_entry_that_names_its_kind_gets_no_note(game, typed):
    assert read(game, typed).notes == []


@pytest.mark.parametrize("note", ["45 ㎡", "½ of Acme™", "Ｗｉｄｅ 𝐁𝐨𝐥𝐝", "Wait — no…", "Owes 1,250", "a • b"])
@pytest.mark.parametrize("written", [
    "note {}", 'note "{}"', "- **Note:** {}", "Notes\n{}", "Background: {}", "Shoot 6. Note {}",
    "Ｓｈｏｏｔ ６，ｎｏｔｅ {}",
])  # fmt: skip
def test_a_note_is_kept_as_typed_and_can_be_removed(written, note):
    character = FS.create("Erian", written.format(note))
    assert character.sheet.notes == (note,)
    assert FS.edit(character, f"remove note {note}").sheet.notes == ()


@given(st.text('a1 ㎡½™…，；：＂“”"•.,(I)', min_size=1, max_size=8))
@pytest.mark.slow
def test_any_note_reads_back_from_its_form(words):
    character = FS.create("Erian", f"Notes\nx{words}")
    assert character.sheet.notes == (" ".join(f"x{words}".split()),)
    assert FS.sheets.read(character, FS.text(character), whole=True).character == character


def stats_of(game, typed):
    return definitions.homebrew(game, "power", "Own", definitions.as_meant(game, typed))[1]


@pytest.mark.parametrize(("game", "typed", "kept"), [
    (FS, "damage (3) 8 Laser", "damage (3) 8, type Laser"),
    (FS, "dmg 3/8 Laser", "damage (3) 8, type Laser"),
    (FS, "(3) 8 Laser", "damage (3) 8, type Laser"),
    (TRI, "damage 12 mental", "damage 12, type mental"),
    (CHAOS, "damage 3d6+1 stun", "damage 3d6+1, type stun"),
    (FS, "skill shoot", "skill Shoot"),
    (FS, "skill Lockpicking", "skill Lockpicking"),
])  # fmt: skip
def test_a_power_is_kept_as_text_that_reads_back(game, typed, kept):
    assert stats_of(game, typed) == kept
    assert stats_of(game, kept) == kept


@pytest.mark.parametrize(("typed", "why"), [
    ("skill Shot", "Did you mean Shoot.*“new skill Shot”"),
    ("roll Shooting", "Did you mean Shoot"),
    ("damage (3) 8 Lazer", "Did you mean Laser"),
    ("damage (3) 8 Laser, type Burning", "repeats"),
])  # fmt: skip
def test_a_slip_in_a_power_is_queried(typed, why):
    with pytest.raises(Refusal, match=why):
        stats_of(FS, typed)


def test_a_near_miss_that_is_insisted_on_or_was_stored_is_kept():
    assert stats_of(FS, "new skill Shot") == "skill Shot"
    assert definitions.homebrew(FS, "power", "Zap", "skill Shot")[0].stats == "skill Shot"
