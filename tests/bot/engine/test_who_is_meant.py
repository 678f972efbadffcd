"""Which characters and which fight a command means depends on who gives it, and where."""

import pytest

from bot.engine import involve, lookup, naming, permissions, which_fight
from bot.engine.questions import Question
from bot.engine.records import OFFSTAGE, Scene
from rules import Refusal
from rules.core.ground import Ground, Landmark, Spot
from tests.support.bare_table import ATTIC, CRYPT, TAVERN, add, bare_table, context_of, names_of, start_fight
from tests.support.session import ANN, BOB, GM


@pytest.fixture
def table():
    table = bare_table()
    add(table, "Erian", ANN)
    add(table, "Lys", BOB)
    add(table, "Guard")
    return table


def test_a_gm_reaches_private_threads_only_from_the_tables_channel(table):
    add(table, "Ghoul", scene=CRYPT)
    add(table, "Spy", scene=OFFSTAGE)
    assert names_of(lookup.cast(context_of(table, GM))) == ["Erian", "Lys", "Guard", "Ghoul", "Spy"]
    assert names_of(lookup.cast(context_of(table, GM, TAVERN))) == ["Erian", "Lys", "Guard", "Spy"]


def test_a_linked_channel_is_at_the_table_and_a_thread_is_not(table):
    assert context_of(table, GM, at=50).is_at_the_table
    assert not context_of(table, GM, TAVERN).is_at_the_table


def test_only_someone_from_another_scene_takes_a_command_there(table):
    ghoul = add(table, "Ghoul", scene=CRYPT)
    inside, outside = context_of(table, GM, CRYPT), context_of(table, GM)
    involve.anyone(inside, "Ghoul")
    involve.anyone(outside, "Ghoul")
    assert (inside.involved, outside.involved) == ({}, {ghoul.id: CRYPT})


def test_a_button_for_someone_offstage_works_only_for_a_gm(table):
    spy = add(table, "Spy", scene=OFFSTAGE)
    assert involve.numbered(context_of(table, GM), spy.id) == spy
    with pytest.raises(Refusal, match="no longer at this table"):
        involve.numbered(context_of(table, ANN), spy.id)


def test_a_name_keeps_to_its_own_scene_unless_it_gives_another(table):
    in_the_crypt, on_stage = add(table, "Rat", scene=CRYPT), add(table, "Rat")
    assert involve.anyone(context_of(table, GM), "Rat") == on_stage
    assert involve.anyone(context_of(table, GM), "Rat (in #crypt)") == in_the_crypt


def test_a_name_may_end_in_a_bracket(table):
    rat = add(table, "Rat (big)")
    assert lookup.named(context_of(table, GM), "Rat (big)") == rat


def test_a_place_with_no_known_name_is_another_place(table):
    table.put_scene(21, Scene())
    assert lookup.place_name(context_of(table, GM), 21) == "another place"


def test_me_is_the_callers_character_and_a_start_is_a_name(table):
    context = context_of(table, BOB)
    assert names_of([involve.anyone(context, text) for text in ("me", "Er", "Guard")]) == [
        "Lys",
        "Erian",
        "Guard",
    ]


def test_the_one_who_is_picked_from_a_menu_is_meant(table):
    context = context_of(table, GM, answers={"Who?": ("2",)})
    assert involve.one_chosen(context, "Who?", list(table.seats.values())) == table.named("Lys")


def test_a_player_with_no_character_is_told_to_make_one_and_a_gm_to_name_one(table):
    table.remove(table.named("Lys"))
    with pytest.raises(Refusal, match="You have no character here yet"):
        involve.own(context_of(table, BOB), None)
    with pytest.raises(Refusal, match="Say who"):
        involve.own(context_of(table, GM), None)


def test_of_a_players_characters_it_is_the_one_whose_turn_it_is_unless_they_say(table):
    add(table, "Pip", ANN)
    start_fight(table, table.named("Erian"), table.named("Guard"))
    context = context_of(table, ANN)
    assert names_of([involve.doer(context, None), involve.doer(context, "Pip")]) == ["Erian", "Pip"]


def test_another_players_character_is_refused_as_not_theirs(table):
    with pytest.raises(Refusal, match="Lys isn't yours"):
        permissions.require_ownership(context_of(table, ANN), table.named("Lys"))
    with pytest.raises(Refusal, match=r"Everyone in “npcs” is someone else's\."):
        involve.several_own(context_of(table, ANN), "npcs")


@pytest.mark.parametrize("text", ["Rat 1", "Rat*"])
def test_a_gm_is_asked_whether_they_mean_those_offstage_unless_only_those_here_will_do(table, text):
    add(table, "Rat 1", scene=OFFSTAGE)
    on_stage = add(table, "Rat 1")
    assert involve.several(context_of(table, GM), text, only_here=True) == [on_stage]
    with pytest.raises(Question):
        involve.several(context_of(table, GM), text)


def test_a_players_group_takes_in_nobody_offstage(table):
    add(table, "Spy 1", scene=OFFSTAGE)
    with pytest.raises(Refusal, match="takes in nobody"):
        involve.several(context_of(table, ANN), "Spy*")


def test_a_star_is_suggested_only_for_a_start_that_several_share(table):
    add(table, "Rat 1")
    add(table, "Rat 2")
    with pytest.raises(Refusal, match=r"write Rat\*"):
        involve.several(context_of(table, GM), "Rats")
    add(table, "Wolf of the Northern Waste")
    with pytest.raises(Refusal) as refused:
        involve.several(context_of(table, GM), "Wolfs")
    assert "*" not in str(refused.value)


def test_a_group_in_one_fight_leaves_out_those_in_another(table):
    start_fight(table, table.named("Erian"))
    start_fight(table, table.named("Lys"), at=TAVERN)
    assert names_of(involve.several(context_of(table, GM), "players")) == ["Erian"]


def test_all_at_a_place_are_a_group(table):
    ground = Ground(landmarks=(Landmark(name="Gate", spot=Spot(0)),), spots={1: Spot(0), 2: Spot(9)})
    start_fight(table, table.named("Erian"), table.named("Lys"), ground=ground)
    assert names_of(involve.several(context_of(table, GM), "all Gate")) == ["Erian"]


@pytest.mark.parametrize(
    ("text", "found"),
    [("Rat 1, 3-5", ["Rat 1", "Rat 3-5"]), ("Rat 1, Lys", ["Rat 1", "Lys"]), ("3, Lys", ["3", "Lys"])],
)
def test_bare_numbers_take_the_name_before_them(table, text, found):
    assert naming.split(context_of(table, GM), text) == found


def test_groups_alone_are_narrowed_to_the_fight(table):
    start_fight(table, table.named("Erian"))
    context, everyone = context_of(table, GM), list(table.seats.values())
    assert names_of(naming.narrowed_to_the_fight(context, "players, npcs", everyone)) == ["Erian"]
    assert naming.narrowed_to_the_fight(context, "players, Guard", everyone) == everyone


def test_a_player_knows_of_a_private_fight_if_they_were_let_in_and_any_of_theirs_is_in_it(table):
    add(table, "Pip", ANN)
    fight = start_fight(table, table.named("Erian"), at=CRYPT)
    assert which_fight.known(context_of(table, ANN)) == []  # Erian may have been given to her outside it.
    table.put_scene(CRYPT, table.scenes.by_channel[CRYPT].but(invited=(ANN,)))
    assert which_fight.known(context_of(table, ANN)) == [fight]
    assert which_fight.known(context_of(table, BOB)) == []


def test_the_only_fight_can_be_looked_at_from_any_thread(table):
    fight = start_fight(table, table.named("Erian"), at=TAVERN)
    assert involve.fight_to_look_at(context_of(table, BOB, ATTIC)) == fight
