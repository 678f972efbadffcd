"""How buttons and menus share a message's five rows."""

import pytest

from bot.engine.components import Button, Menu, Options, StoredAction
from bot.replies.controls import view
from rules.basics.choices import Choice

TARGETS = (Choice("1", "Erian"), Choice("2", "Lys"))


def button(label, **options):
    return Button(label, StoredAction(label), **options)


def menu(label, chosen=()):
    return Menu(Options(label, TARGETS, chosen), StoredAction(label))


def rows(drawn):
    """Each row's labels. A menu goes by its placeholder."""
    found = []
    for row in drawn.to_components():
        found.append([control.get("label") or control["placeholder"] for control in row["components"]])
    return found


async def test_a_rare_button_goes_in_a_menu_under_the_usual_ones():
    drawn = view((), [button("Flee", is_rare=True), button("Attack"), button("Move")])
    assert rows(drawn) == [["Attack", "Move"], ["More: Flee"]]


async def test_a_turns_row_has_five_buttons_and_the_sixth_comes_first_in_the_menu():
    drawn = view((), [button("Flee", is_rare=True), *map(button, "ABCDEF")])
    assert rows(drawn) == [["A", "B", "C", "D", "E"], ["More: F, Flee"]]


@pytest.mark.parametrize(("letters", "in_the_row"), [(17, 2), (18, 1)])
async def test_a_turns_row_is_no_wider_than_a_phone(letters, in_the_row):
    # A phone has room for 44 letters, and a button takes 5 besides its label: 17 + 5 + 17 + 5.
    buttons = [button("A" * 17), button("B" * letters), button("Flee", is_rare=True)]
    assert len(rows(view((), buttons))[0]) == in_the_row


async def test_menus_come_first_and_buttons_get_the_rows_that_are_left():
    buttons = [button(str(number)) for number in range(25)]
    drawn = rows(view([menu("Target"), menu("Weapon")], buttons))
    assert drawn[:2] == [["Target"], ["Weapon"]]
    assert [len(row) for row in drawn[2:]] == [5, 5, 5]


async def test_a_button_that_stands_for_a_menu_keeps_the_last_row_however_many_others_there_are():
    buttons = [button(str(number)) for number in range(25)]
    drawn = rows(view((), [button("Move", menu=menu("Move to")), *buttons]))
    assert [len(row) for row in drawn[:4]] == [5, 5, 5, 5]
    assert drawn[4:] == [["Move to"]]


async def test_a_menu_shows_what_has_been_chosen():
    (select,) = view([menu("Target", chosen=("2",))], ()).children
    assert [option.label for option in select.options if option.default] == ["Lys"]
