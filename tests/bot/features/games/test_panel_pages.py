"""What each page of the game's panel shows and offers, and who may press it."""

import pytest

from bot.features.games import sampling
from rules import FadingSuns, load_game
from rules.play.new_names import NewNames
from tests.bot.features.games.test_editor import finish, go_to, send
from tests.bot.features.games.test_what_follows import change
from tests.support.discord import menus
from tests.support.games import HEADING, LANTERN, lantern

WAITING = "Nothing counts until you press Finish."
IMPORTED = "This is the file that was last imported, and not the table's rules."
OF_WOUNDS = "For its wound tables, weapons and armour"


async def bring_in(game, text):
    return await game.do(game.gm, "game import", file=("game.toml", text.encode()))


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await bring_in(blank, LANTERN)
    return blank


def prices(count):
    return "[prices]\n" + "".join(f"Ware{number} = 1\n" for number in range(1, count + 1))


async def test_a_page_lists_its_entries_and_next_leads_on_to_the_last(game):
    first = await game.do(game.gm, "game edit")
    assert first.buttons == ["Change", "Next"]
    assert OF_WOUNDS not in first
    second = await game.press(game.gm, first, "Next")
    assert second.title == "Editing Lantern: Statistics"
    assert "Armour start 0" in second.text.splitlines()
    assert second.menu("Remove…") == ["Remove Might", "Remove Nerve", "Remove Armour"]
    assert "Move up…" not in menus(second.message)
    last = await go_to(game, "Prices")
    assert "There is none yet." in last
    assert last.buttons == ["Add"]
    assert (await go_to(game, "The roll")).buttons == ["Change", "Remove", "Next"]
    assert (await go_to(game, "First aid")).buttons == ["Add", "Next"]
    assert (await go_to(game, "Rulings")).buttons == ["Next"]


async def test_a_form_is_titled_as_new_only_for_a_new_entry(game):
    panel = await go_to(game, "Skills")
    assert (await game.press(game.gm, panel, "Add")).result.modal["title"] == "A new skill"
    assert (await game.choose(game.gm, panel, "Change…", "Brawl")).result.modal["title"] == "Skills"
    assert (await game.press(game.gm, await go_to(game, "The roll"), "Change")).result.modal[
        "title"
    ] == "The roll"


async def test_any_outcome_but_the_first_can_be_moved_up(game):
    panel = await game.choose(game.gm, await go_to(game, "Outcomes"), "Move up…", "Move up Success")
    assert [label.split()[2] for label in panel.menu("Move up…")] == ["Triumph", "Failure"]
    assert WAITING in panel
    assert IMPORTED not in panel


async def test_twenty_entries_fit_on_a_page_and_more_go_round(game):
    await bring_in(game, lantern(more=prices(20)))
    assert (await go_to(game, "Prices")).buttons == ["Add"]
    await bring_in(game, lantern(more=prices(40)))
    second = await game.press(game.gm, await go_to(game, "Prices"), "More prices")
    assert second.menu("Remove…")[0] == "Remove Ware21"
    third = await game.press(game.gm, second, "More prices")
    assert third.menu("Remove…")[0] == "Remove Ware1"


async def test_ten_entries_have_200_characters_each_with_their_names(game):
    sheets = {f"Hero{letter}": "Might 3" for letter in "ABCDEFGH"}
    sheets |= {"Whole": "note " + "a" * 190, "Short": "note " + "b" * 191}
    await bring_in(game, lantern(more="[starters]\n" + "".join(f'{n} = "{s}"\n' for n, s in sheets.items())))
    lines = (await go_to(game, "Starting characters")).text.splitlines()
    assert "Whole note " + "a" * 190 in lines
    assert "Short note " + "b" * 189 + "…" in lines


async def test_with_too_many_pages_the_menu_offers_the_25_around_this_one(game):
    await bring_in(
        game, lantern(more="".join(f'[meters.Pool{letter}]\nmaximum = "5"\n' for letter in "ABCDEFGH"))
    )
    panel = await game.do(game.gm, "game edit")
    assert panel.menu("Part of the game")[0] == "Name"
    panel = await game.choose(game.gm, panel, "Part of the game", "Wound levels of PoolH")
    assert panel.menu("Part of the game")[12] == "Wound levels of PoolH"
    panel = await game.choose(game.gm, panel, "Part of the game", "Foes")
    assert (len(panel.menu("Part of the game")), panel.menu("Part of the game")[-1]) == (25, "Prices")


async def test_a_systems_own_entry_can_only_be_put_back_which_leaves_no_draft(blank):
    await blank.do(blank.gm, "table setup")
    assert OF_WOUNDS in await blank.do(blank.gm, "game edit")
    rulings = await go_to(blank, "Rulings")
    assert OF_WOUNDS not in rulings
    assert "Remove…" not in menus(rulings.message)
    changed = await change(blank, "Rulings", "help_gives", "3")
    assert changed.menu("Remove…") == ["Put back the usual help_gives"]
    assert WAITING not in await blank.choose(blank.gm, changed, "Remove…", "Put back")


async def test_another_order_alone_is_a_change(game):
    opened = await game.press(game.gm, await go_to(game, "Statistics"), "Name them all")
    assert WAITING in await send(game, opened, "Nerve\nMight\nArmour")
    asked = await game.press(game.gm, await game.do(game.gm, "game edit"), "Discard")
    await game.choose(game.gm, asked, "Choose…", "Discard them")
    armour = "Armour = { start = 0 }\n"
    told = await bring_in(game, lantern(armour, "", "[statistics]\n", f"[statistics]\n{armour}"))
    assert told.title == "The rules are changed"


async def test_a_file_or_another_game_waits_on_the_panel(game):
    await game.do(game.ann, "character create", name="Erian")
    await bring_in(game, lantern('"Lantern"', '"Candle"'))
    panel = await game.do(game.gm, "game edit")
    assert IMPORTED in panel
    panel = await game.choose(game.gm, panel, "Start again from another game…", "d20")
    told = await finish(game, panel)
    assert told.title == "This table plays d20 against armour"
    assert "To read them, use /rule" in told


async def test_a_panel_does_nothing_for_someone_who_is_no_longer_a_gm(game):
    panel = await send(game, await game.press(game.gm, await go_to(game, "Name"), "Change"), "Candle")
    await game.do(game.gm, "table gm", member=game.ann)
    await game.do(game.ann, "table gm", member=game.gm, remove=True)
    for label in ("Next", "Change", "Finish", "Discard"):
        assert "Only a GM" in await game.press(game.gm, panel, label)
    assert "Only a GM" in await game.choose(game.gm, panel, "Start again from another game…", "d20")


def test_a_sample_has_its_figures_only_if_an_edit_could_change_them():
    sheet, _, attack = sampling.of_a_character(load_game(lantern(more='[starters]\nLys = "Nerve 2"')))
    assert "Guard 8" in sheet.text
    assert attack.label == "Attacking an ordinary foe"
    assert sampling.of_a_character(FadingSuns())[0].text == ""


def test_a_long_sample_sheet_is_cut_to_400_characters():
    statistics = "".join(f"Extraordinary{letter * 9} = 1\n" for letter in "abcdefghijklmnopqrst")
    (sheet,) = sampling.of_a_character(load_game(f"{HEADING}[statistics]\n{statistics}"))
    assert (len(sheet.text), sheet.text[-1]) == (400, "…")


def test_a_sample_with_too_many_dice_says_why_it_has_no_odds():
    game = load_game(lantern('"2d6 + statistic', '"40d100kh20 + statistic'))
    assert sampling.of_a_character(game)[-1].label == "No odds"


def compared(old, new):
    return {line.label: line.text for line in sampling.of_an_attack_compared(old, new, NewNames())}


def test_an_attack_is_compared_for_the_same_sample_and_only_if_it_differs():
    weak, strong = 'Lys = "Might 1"\n', 'Erian = "Might 5"\n'
    old = load_game(lantern(more=f"[starters]\n{weak}{strong}"))
    assert compared(old, load_game(lantern(more=f"[starters]\n{strong}{weak}"))) == {}
    harder = load_game(lantern("6 + Nerve", "8 + Nerve", more=f"[starters]\n{weak}{strong}"))
    assert list(compared(old, harder)) == ["A sample attack, before", "A sample attack, after"]


def test_another_system_attacks_with_a_sample_of_its_own():
    new = load_game(LANTERN)
    own_attack = sampling.of_a_character(new)[-1].text
    assert compared(FadingSuns(), new)["A sample attack, after"] == own_attack
