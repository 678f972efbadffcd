"""Entries, stats, prefixes and places at the edges of what is taken."""

import pytest

from rules import Attack, Chaos, FadingSuns, Refusal, TriStat
from rules.basics.errors import FileFault
from rules.core.ground import Spot
from rules.game import dropping
from rules.play import definitions
from rules.sheets import ability_text, effect_text, ground_text, listed_attacks, prefixes, wound_riders
from rules.sheets.stat_sheets import Statistic
from rules.sheets.syntax import SheetEntry
from tests.support.dice import played

FS, TRI, CHAOS = FadingSuns(), TriStat(), Chaos()


def refusal(game, sheet, before=""):
    with pytest.raises(Refusal) as raised:
        game.edit(game.create("Erian", before), sheet)
    return str(raised.value)


def test_an_effect_runs_on_past_a_comma():
    ability = ability_text.read("item", "Flask", "effect tests -2, damage -1", None)
    assert [(change.kind, change.amount) for change in ability.changes] == [("tests", -2), ("damage", -1)]


@pytest.mark.parametrize(
    ("kind", "stats", "why"),
    [
        ("item", "effect tests -1, rounds 2, lasts 2 days", "for rounds or for hours"),
        ("item", "effect harm 1 each hour, rounds 2", "It would end after 2 rounds"),
        ("move", "disarm, rounds 2", "go with an effect"),
        ("move", "disarm, leaves Winded", "go with an effect"),
    ],
)
def test_stats_whose_parts_do_not_fit_together_are_refused(kind, stats, why):
    with pytest.raises(Refusal, match=why):
        definitions.homebrew(FS, kind, "Flask", stats)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("harm 1 each hour for 2 rounds", "It would end after 2 rounds"),
        ("tests -1 for 99999 rounds", "must be from"),
        ("Poison", "needs an Impact"),
    ],
)
def test_what_a_wound_brings_must_be_playable(text, why):
    with pytest.raises(Refusal, match=why):
        wound_riders.read(text, FS.sheets.vocabulary)


def test_a_slip_for_a_statistic_to_boost_is_refused():
    with pytest.raises(Refusal, match="Body"):
        effect_text.read("boost Boddy +1", TRI.sheets.vocabulary)


def test_the_ground_reaches_100000_metres():
    assert ground_text.spot("100000") == Spot(100_000)
    with pytest.raises(Refusal, match="only 100,000 m"):
        ground_text.spot("100001")


def test_a_portraits_link_has_at_most_500_characters():
    link = "https://example.com/".ljust(500, "a")
    assert FS.create("Erian", f"portrait {link}").portrait == link
    assert "at most 500 characters" in refusal(FS, f"portrait {link}a")


def test_a_link_to_a_message_is_no_portrait():
    assert "is to a message" in refusal(FS, "portrait https://discord.com/channels/1/2/3")


def test_a_prefix_has_at_most_30_characters_and_no_comma():
    assert prefixes.checked("!" * 30) == "!" * 30
    for prefix in ("!" * 31, "E,:"):
        with pytest.raises(Refusal, match="at most 30 characters, and no comma"):
            prefixes.checked(prefix)


@pytest.mark.parametrize(
    ("prefix", "message", "words"),
    [
        ("[text]", "[Hello]", "Hello"),
        ("[text]", "[Hello", None),
        ("E:", "e:Hello", "Hello"),
        ("!e", "!enter", None),
        ("!e", "!e nter", "nter"),
        ("text e!", "Come here!", None),
        ("text e!", "Come e!", "Come"),
    ],
)
def test_a_prefix_is_taken_off_a_post_but_never_out_of_a_word(prefix, message, words):
    assert prefixes.words_within(prefix, message) == words


def test_a_spare_keeps_its_figures_and_its_count():
    erian = TRI.create("Erian", "spare attack Sword close 5")
    assert TRI.text(erian).splitlines()[-1] == "spare attack Sword close 5"
    assert TRI.create("Erian", TRI.text(erian)) == erian


def test_an_items_name_can_have_a_quotation_mark_but_no_comma():
    assert FS.create("Erian", 'item 12" Ruler ×1').sheet.items == {'12" Ruler': 1}
    assert "can't have a comma" in refusal(FS, 'item "Rope')


def test_a_known_name_that_ends_in_a_number_is_not_cut_for_a_count():
    erian = FS.create("Erian", "item Key 7 ×3")
    assert FS.edit(erian, "item Key 7").sheet.items == {"Key 7": 1}


def test_one_note_or_all_of_them_can_be_removed():
    erian = FS.create("Erian", "note Tall, note Loud")
    assert FS.edit(erian, "remove note Tall").sheet.notes == ("Loud",)
    assert FS.edit(erian, "remove notes").sheet.notes == ()


def test_only_the_named_natural_weapons_are_left_out():
    sheet = TRI.create("Wolf", "attack Claws close 3, attack Bite close 5").sheet
    assert list(sheet.without_talents(["Bite"]).natural_attacks) == ["Claws"]


def test_an_attack_keeps_its_nature_through_an_edit_and_its_text():
    erian = TRI.create("Erian", "attack Tiger Claws close 5 carried")
    assert listed_attacks.natural_or_carried(erian, "Tiger Claws") == "carried"
    assert TRI.edit(erian, "attack Tiger Claws close 6").sheet.in_use("weapon") == ("Tiger Claws",)


def test_the_attack_last_used_is_listed_first():
    assert listed_attacks.in_hand_first({"Bow": 1, "Club": 2}, "Club") == [("Club", 2), ("Bow", 1)]


def test_one_whose_only_weapon_is_dropped_is_told_where_it_is():
    erian = dropping.drop(CHAOS, CHAOS.create("Erian", "attack Laser physical 1d6"), "Laser")
    with pytest.raises(Refusal, match="Laser is lying on the ground"):
        played(CHAOS.attack, erian, CHAOS.create("Lys"), Attack())


def test_a_name_on_the_sheet_is_taken_as_it_stands_markup_and_all():
    erian = FS.create("Erian").with_sheet(skills={"*Star* Lore": 2})
    assert FS.edit(erian, "skill *Star* Lore 3").sheet.skills == {"*Star* Lore": 3}


def test_a_note_keeps_its_markup():
    assert FS.create("Erian", "note A **bold** claim").sheet.notes == ("A **bold** claim",)


def test_a_known_entry_after_a_notes_heading_is_no_note():
    erian = FS.create("Erian", "Background: Tall, Shoot 6")
    assert (erian.sheet.notes, erian.sheet.skills) == (("Tall",), {"Shoot": 6})


@pytest.mark.parametrize(
    ("sheet", "quoted"), [("**Shoot** 99", "**Shoot** 99"), ("Melee 3 and Shoot 99", "Shoot 99")]
)
def test_a_refusal_quotes_the_bad_entry_as_it_was_typed(sheet, quoted):
    assert refusal(FS, sheet).startswith(f"Can't read “{quoted}”.")


def test_only_gear_that_could_be_a_skill_is_said_to_be_one():
    assert "If it is a skill, write “skill Weapon Lore 3”." in refusal(FS, "Weapon Lore 3")
    assert "It was read as" not in refusal(FS, "weapon Zzyzx")


def test_a_plus_is_plain_where_the_figure_was_zero():
    erian = CHAOS.create("Erian", "Guns 0")
    assert CHAOS.edit(erian, "Guns +2").sheet.skills == {"Guns": 2}


def test_a_plus_is_plain_where_the_figure_was_below_zero():
    erian = CHAOS.create("Erian", "Guns -1")
    assert CHAOS.edit(erian, "Guns +2").sheet.skills == {"Guns": 2}


def test_the_two_entries_that_disagree_are_named():
    assert refusal(FS, "Melee 2, Shoot 5, Shoot 6").startswith("“Shoot 5” and “Shoot 6” disagree. Keep one.")


def test_a_refusal_ends_with_an_entry_like_the_bad_one():
    assert refusal(FS, "Shoot 99").endswith("An entry that works is “Shoot 6”.")


@pytest.mark.parametrize(("start", "nearest"), [(0, 1), (9, 5)])
def test_a_start_beyond_the_limits_is_offered_the_nearest(start, nearest):
    with pytest.raises(FileFault) as raised:
        Chaos(changes={"statistics": {"Luck": {"start": start, "least": 1, "most": 5}}})
    assert raised.value.instead == nearest


def test_a_statistic_can_be_fixed_at_one_value():
    assert Statistic(start=3, least=3, most=3).start == 3


def test_a_sheet_takes_a_maximum_and_not_what_is_left():
    assert "maximum" in refusal(CHAOS, "DM 12/20")


def test_a_figure_alone_is_no_entry():
    with pytest.raises(Refusal, match="An entry is a name and then a value"):
        SheetEntry("").split(default="1")
    with pytest.raises(Refusal, match="An entry is a name and then a value"):
        SheetEntry(" 5").split(default="1")


def test_a_new_skill_can_start_at_the_highest_level():
    assert FS.create("Erian", "Juggling 10").sheet.skills == {"Juggling": 10}


def test_a_poisons_impact_is_at_most_40():
    assert wound_riders.read("Poison 40", FS.sheets.vocabulary) == wound_riders.Rider("Poison", 40)
    with pytest.raises(Refusal, match="Poison needs an Impact of up to 40"):
        wound_riders.read("Poison 41", FS.sheets.vocabulary)


def test_the_places_take_at_most_2000_characters():
    longest = "Gate 0, Yard 20".ljust(2000)
    assert [place.name for place in ground_text.landmarks(longest)] == ["Gate", "Yard"]
    with pytest.raises(Refusal, match="at most 2,000 characters"):
        ground_text.landmarks(longest + " ")


def test_a_refused_weapon_that_looks_like_a_skill_says_how_it_was_read():
    assert "It was read as weapon." in refusal(FS, "Weapon Lore 3")


def test_words_after_a_notes_heading_become_a_note_each():
    assert FS.create("Erian", "Background: Tall, Loud").sheet.notes == ("Tall", "Loud")
