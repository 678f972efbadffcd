"""What a GM is told will differ under new rules."""

import pytest

from rules import FadingSuns, Plain, TriStat, load_game
from rules.files import differences
from rules.play.new_names import NewNames
from tests.support.games import HEADING, LANTERN, lantern

GAME = load_game(LANTERN)
TRISTAT = f'{HEADING}based_on = "tristat"\n'
TRIUMPH = '  { name = "Triumph", when = "total >= goal + 4", success = true },\n'
SUCCESS = '  { name = "Success", when = "total >= goal", success = true },\n'


def changed(*swaps, more=""):
    return load_game(lantern(*swaps, more=more))


def told(old, new, renames=None, **options):
    lines = differences.in_rules(old, new, renames or {}, NewNames(), **options)
    return [(line.label, line.text) for line in lines]


def test_the_same_rules_have_no_differences():
    assert told(GAME, load_game(LANTERN)) == []


@pytest.mark.parametrize(("old", "title"), [(Plain(), "Plain table"), (FadingSuns(), "Fading Suns")])
def test_a_wholly_new_game_is_outlined(old, title):
    new = changed('name = "Lantern"', 'name = "Lantern"\ncredit = "By us."')
    assert told(old, new) == [
        ("Game", f"{title} → Lantern"),
        ("", "By us."),
        ("Statistics", "Might, Nerve and Armour"),
        ("Skills", "Brawl"),
        ("Meters", "Blood"),
        ("Tables", "Injuries"),
        ("The roll", "2d6 + statistic + skill + modifier"),
    ]


def test_an_outline_leaves_out_what_the_game_lacks():
    assert told(Plain(), load_game(f"{HEADING}[statistics]\nWits = 1")) == [("Statistics", "Wits")]


def test_a_change_to_one_of_our_systems_tells_only_how_it_differs_from_the_usual():
    new = load_game(f'{TRISTAT}[conditions]\nDazzled = "attacks -2"')
    assert told(GAME, new) == [("Game", f"Lantern → {new.title}"), ("Conditions", "new: Dazzled")]
    assert told(TriStat(), new) == [("Conditions", "new: Dazzled")]


@pytest.mark.parametrize(
    ("was", "now", "heading", "text"),
    [
        ('"Lantern"', '"Torch"', "Name", "Torch"),
        ('"6 + Nerve"', '"7 + Nerve"', "Derived values", "Guard: 6 + Nerve → 7 + Nerve"),
        ('goal = "8"', 'goal = "9"', "The roll", "goal 8 → 9"),
        ('skill = "Brawl"\n', "", "The attack", "no skill"),
        ('[turns]\ninitiative = "1d6 + Nerve"', "", "Turns", "none any more"),
        ("[turns]", "[turns]\naim = 2", "Turns", "aim 2"),
        ("Armour = { start = 0 }", "Armour = { start = 1 }", "Statistics", "Armour: start 0 → 1"),
        ("[skills]", "[skills]\nSneak = { start = 0 }", "Skills", "new: Sneak"),
        ('"day"', '"week"', "Meters", "Blood: returns every day → week"),
        ('"maximum / 2"', '"3"', "Meters", "Blood: levels (Hurt has at maximum / 2 → 3)"),
        ('"Triumph"', '"Glory"', "The roll", "outcomes (Glory is new and Triumph is gone)"),
        (TRIUMPH + SUCCESS, SUCCESS + TRIUMPH, "The roll", "outcomes (in another order)"),
        ('"Winded"', '"Dazed"', "Tables", "Injuries: rows (Dazed is new and Winded is gone)"),
        (SUCCESS, SUCCESS * 2, "The roll", "outcomes (Success (number 3) is new)"),
    ],
)
def test_one_change_is_one_line(was, now, heading, text):
    assert told(GAME, changed(was, now)) == [(heading, text)]


def test_a_new_section_is_told_key_by_key():
    new = changed(more='[first_aid]\nskill = "Physic"\nheals = "1d4"')
    assert told(GAME, new) == [("First aid", "skill Physic · heals 1d4")]


def test_the_order_of_names_is_told_but_not_the_order_of_keys():
    armour = "Armour = { start = 0 }\n"
    armour_first = changed(armour, "", "[statistics]\n", f"[statistics]\n{armour}")
    skill_last = changed('skill = "Brawl"\n', "", 'meter = "Blood"', 'meter = "Blood"\nskill = "Brawl"')
    assert told(GAME, armour_first) == [("Statistics", "in another order")]
    assert told(GAME, skill_last) == []


def test_an_item_that_goes_is_kept_by_its_owners_and_a_condition_is_not():
    lists = '[items]\nSalve = "heal 1"\n{}\n[conditions]\nDazzled = "attacks -2"\n{}'
    old = changed(more=lists.format('Tonic = "heal 2"', 'Prone = "attacks -1"'))
    assert dict(told(old, changed(more=lists.format("", "")))) == {
        "Items": "gone: Tonic, though whoever has one keeps it",
        "Conditions": "gone: Prone",
    }


def test_a_new_name_is_told_once():
    new = load_game(LANTERN.replace("Nerve", "Grit"))
    assert told(GAME, new, {"Nerve": "Grit"}) == [("Renamed", "Nerve → Grit")]


@pytest.mark.parametrize(
    "more",
    [
        "",
        '[conditions]\nWeak = "-2 to Might, attacks -1"',
        '[conditions]\nWeak = "might -2"',
        '[powers]\nSap = "rounds 2, effect Might -1, resist Might"',
        '[items]\nTonic = "used up, effect Might +1, rounds 3"',
        '[traits]\nBurly = "effect Might +1"',
        '[moves]\nWrench = "effect Might -1, rounds 1, unarmed"',
    ],
)
def test_an_effect_that_only_has_the_new_name_is_no_difference(more):
    text = lantern(more=more)
    new = load_game(text.replace("Might", "Brawn").replace("might", "brawn"))
    assert told(load_game(text), new, {"Might": "Brawn"}) == [("Renamed", "Might → Brawn")]


def test_an_effect_that_changes_along_with_a_name_is_told():
    new = changed("Might -1", "Might -2", "Might", "Brawn")
    assert told(GAME, new, {"Might": "Brawn"}) == [
        ("Renamed", "Might → Brawn"),
        ("Tables", "Injuries: rows (Cracked ribs has effect Brawn tests −1 → Brawn tests −2)"),
    ]


def test_the_list_of_old_names_is_no_difference():
    assert told(GAME, changed(more='[renamed]\nStrength = "Might"')) == []


@pytest.mark.parametrize(
    ("sheet", "text"),
    [
        ("Might 4, Nerve 3", "Might 3 → Might 4"),
        ("Might 3, Nerve 3, Brawl 1", "gains Brawl 1"),
        ("Might 3", "loses Nerve 3"),
        ("Nerve 3, Might 3", "the same entries, written otherwise"),
    ],
)
def test_a_ready_sheet_is_told_by_the_entries_that_differ(sheet, text):
    ready = '[starters]\nLys = "{0}"\n[npcs.Thug]\nsheet = "{0}"'
    old, new = changed(more=ready.format("Might 3, Nerve 3")), changed(more=ready.format(sheet))
    assert dict(told(old, new)) == {"Starting characters": f"Lys: {text}", "Foes": f"Thug: {text}"}


def test_players_are_told_all_but_the_foes():
    new = changed('goal = "8"', 'goal = "9"', more='[npcs.Thug]\nsheet = "Might 3"')
    assert told(GAME, new, for_players=True) == [("The roll", "goal 8 → 9")]


@pytest.mark.parametrize(
    ("letters", "text"),
    [
        ("PQRSTU", "P: 1 → 2 · Q: 1 → 2 · R: 1 → 2 · S: 1 → 2 · T: 1 → 2 · U: 1 → 2"),
        ("PQRSTUV", "P: 1 → 2, Q: 1 → 2, R: 1 → 2, S: 1 → 2, T: 1 → 2, U: 1 → 2 and 1 more"),
    ],
)
def test_changes_past_the_sixth_are_only_counted(letters, text):
    old = changed(more="[prices]\n" + "".join(f"{letter} = 1\n" for letter in letters))
    new = changed(more="[prices]\n" + "".join(f"{letter} = 2\n" for letter in letters))
    assert told(old, new) == [("Prices", text)]


@pytest.mark.parametrize(("length", "text"), [(250, "a" * 250), (251, "a" * 249 + "…")], ids=["whole", "cut"])
def test_a_long_text_is_cut_to_250_characters(length, text):
    new = changed("[statistics]", f'credit = "{"a" * length}"\n[statistics]')
    assert told(GAME, new) == [("Description", text)]


def test_house_rules_that_differ_are_listed_with_those_that_a_new_system_has_changed():
    new = load_game(f"{TRISTAT}[house]\npvp = false\ndifficulty = 15")
    assert [line.text for line in differences.in_house_rules(TriStat(), new)] == [
        "pvp on → off · difficulty 12 → 15"
    ]
    assert [line.text for line in differences.in_house_rules(GAME, new)] == ["pvp on → off · difficulty 15"]
    assert differences.in_house_rules(new, new) == []


def test_a_character_is_told_the_figures_that_change_and_if_hurt_their_state():
    new = changed("Might * 5", "Might * 6")
    erian = GAME.create("Erian", "Might 3, attack Cudgel 1d6")
    hurt = erian.lose("Blood", 8)
    assert differences.in_character(GAME, erian, new, erian, {}) == ["Blood 15 → Blood 18"]
    assert differences.in_character(GAME, hurt, new, hurt, {}) == [
        "Blood 15 → Blood 18",
        "Blood 7/15, Hurt → Blood 10/18",
    ]
    assert differences.in_character(GAME, hurt, GAME, hurt, {}) == []


def test_a_character_who_has_only_spent_points_is_told_what_is_left():
    oil = '[meters.Oil]\nmaximum = "{}"\nspend = true'
    old, new = changed(more=oil.format(4)), changed(more=oil.format(5))
    erian = old.create("Erian").lose("Oil", 1)
    assert differences.in_character(old, erian, new, erian, {}) == [
        "Oil 4 → Oil 5",
        "Blood 10/10, Oil 3/4 → Blood 10/10, Oil 4/5",
    ]


def test_a_renamed_meter_is_no_change_to_a_character():
    new = load_game(LANTERN.replace("Blood", "Life"))
    was, now = GAME.create("Erian").lose("Blood", 2), new.create("Erian").lose("Life", 2)
    assert differences.in_character(GAME, was, new, now, {"Blood": "Life"}) == []
