"""A table keeps its cast, who plays whom, its fights and its props, and shows each place its own."""

import pytest

from bot.engine import props
from bot.engine.call_records import Call
from bot.engine.downtime_records import Shop
from bot.engine.records import OFFSTAGE, Absence, Draft, Props, Scene
from bot.engine.table import MOST_CHARACTERS, Table
from rules import Check, Refusal
from rules.core.ground import Ground, Landmark, Spot
from rules.core.model import Counter
from tests.support.bare_table import ATTIC, CRYPT, TAVERN, add, bare_table, names_of, start_fight
from tests.support.session import ANN, BOB, CHANNEL, GM

GATE = Ground(landmarks=(Landmark(name="Gate", spot=Spot(0)),), spots={1: Spot(0)})


@pytest.fixture
def table():
    return bare_table()


def lend(table, owner, borrower):
    table.put_absence(owner, Absence(name="", until=1, channel=CHANNEL, borrower=borrower))


# The cast


def test_each_place_knows_the_stage_and_its_own_npcs(table):
    add(table, "Guard")
    add(table, "Ghoul", scene=CRYPT)
    add(table, "Spy", scene=OFFSTAGE)
    assert names_of(table.seats.values()) == ["Guard"]
    assert names_of(table.seen_from(CRYPT).seats.values()) == ["Guard", "Ghoul"]
    assert names_of(table.seen_from(ATTIC).seats.values()) == ["Guard"]
    assert table.seen_from(TAVERN).viewpoint is None


def test_the_numbers_on_stage_show_no_gap_for_anyone_unseen(table):
    guard, spy = add(table, "Guard"), add(table, "Spy", scene=OFFSTAGE)
    assert (guard.id, add(table, "Rat").id) == (1, 2)
    in_the_crypt = table.move(spy, "Spy", CRYPT)
    assert in_the_crypt.id == spy.id
    assert table.move(in_the_crypt, "Spy", None).id == 3
    assert table.move(table.move(guard, "Guard", OFFSTAGE), "Guard", None).id == 1


def test_a_full_stage_takes_nobody_more_though_offstage_has_room(table):
    for number in range(MOST_CHARACTERS):
        add(table, f"Rat {number}")
    with pytest.raises(Refusal, match=r"at most 200 characters\. "):
        add(table, "Guard")
    spy = add(table, "Spy", scene=OFFSTAGE)
    with pytest.raises(Refusal, match=r"at most 200 characters\. "):
        table.move(spy, "Spy", None)


def test_a_deleted_character_leaves_no_record(table):
    before = set(table.rows)
    erian = add(table, "Erian", ANN)
    table.note_place(erian, TAVERN)
    table.put_draft(erian, Draft(changes={"Body": "5"}))
    table.put_gm_note(erian, "A spy")
    table.remove(erian)
    assert set(table.rows) - before == {"serial"}


def test_a_new_owner_is_kept_though_nothing_else_changes(table):
    table.put(add(table, "Erian", ANN).but(owner=BOB))
    assert table.named("Erian").owner == BOB


def test_a_state_that_could_not_be_read_back_is_never_stored(table):
    erian = add(table, "Erian", ANN)
    with pytest.raises(ValueError, match="hours_into_day"):
        table.put(erian, erian.character.with_state(hours_into_day=24))
    assert table.named("Erian") == erian


def test_someone_offstage_can_act_and_stays_there(table):
    spy = add(table, "Spy", scene=OFFSTAGE)
    assert table.note_place(spy, TAVERN) == spy


def test_the_table_before_a_command_is_seen_from_the_commands_place(table):
    add(table, "Ghoul", scene=CRYPT)
    playing = table.begin()
    playing.look_from(CRYPT, is_private=True)
    add(playing, "Rat")
    assert names_of(playing.before.seats.values()) == ["Ghoul"]


def test_a_record_is_read_when_it_is_first_asked_for(table):
    fresh = Table(table.stored._replace(records=table.rows))
    assert fresh.record("staff").gms == (GM,)


# Who plays whom


def test_a_chosen_character_counts_while_it_is_theirs_to_play(table):
    erian, pip, guard = add(table, "Erian", ANN), add(table, "Pip", ANN), add(table, "Guard")
    assert table.active(ANN) == pip
    table.choose(ANN, erian)
    table.choose(GM, guard)
    table.choose(BOB, erian)
    assert [table.active(person) for person in (ANN, GM, BOB)] == [erian, guard, None]


def test_a_borrower_plays_what_is_lent_and_then_their_own_once_each(table):
    add(table, "Lys", BOB)
    add(table, "Erian", ANN)
    lend(table, ANN, BOB)
    lend(table, BOB, BOB)
    assert names_of(table.players.played_by(BOB)) == ["Erian", "Lys"]


@pytest.mark.parametrize(("borrower", "in_the_crypt"), [(BOB, ANN), (GM, GM)])
def test_in_a_private_thread_a_loan_holds_for_a_gm_and_not_for_an_outsider(table, borrower, in_the_crypt):
    erian = add(table, "Erian", ANN)
    lend(table, ANN, borrower)
    assert table.players_at(TAVERN).player_of(erian) == borrower
    assert table.players_at(CRYPT).player_of(erian) == in_the_crypt


# Fights and calls


def test_the_dead_and_the_deleted_are_not_standing(table):
    erian, rat = add(table, "Erian", ANN), add(table, "Rat")
    table.put(rat, rat.character.with_state(dead=True))
    assert table.standing([erian.id, rat.id, 99]) == [erian]


def test_a_private_fight_and_its_ground_are_known_only_in_its_thread(table):
    start_fight(table, add(table, "Erian", ANN), at=CRYPT, ground=GATE)
    outside, inside = table.named("Erian").character, table.seen_from(CRYPT).named("Erian").character
    assert (outside.in_fight, outside.position) == (False, None)
    assert (inside.in_fight, inside.position.spot) == (True, Spot(0))


def test_moving_and_leaving_show_on_a_fighter_at_once(table):
    erian = add(table, "Erian", ANN)
    start_fight(table, erian, ground=GATE)
    assert table.named("Erian").character.in_fight
    table.stand(erian, Spot(5))
    assert table.named("Erian").character.position.spot == Spot(5)
    table.withdraw(erian)
    assert not table.named("Erian").character.in_fight


def test_standing_still_is_no_move(table):
    erian = add(table, "Erian", ANN)
    fight = start_fight(table, erian, ground=GATE)
    table.stand(erian, Spot(0))
    assert table.fights == [fight]


def test_bystanders_live_by_the_fight_in_their_own_place(table):
    erian, lys, _ = add(table, "Erian", ANN), add(table, "Lys", BOB), add(table, "Guard")
    fight = start_fight(table, erian)
    start_fight(table, lys, at=TAVERN)
    assert names_of(table.living_by(fight)) == ["Erian", "Guard"]


def test_a_closed_call_waits_for_nobody_and_a_dropped_one_is_gone(table):
    erian = add(table, "Erian", ANN)
    call = Call(id=7, check=Check(), subject="Body", who=(erian.id,), channel=CHANNEL)
    table.put_call(call)
    assert table.to_answer(call) == [erian]
    assert table.to_answer(call.but(closed=True)) == []
    table.drop_call(call)
    assert table.calls == {}


# Scenes, props and shops


def counters(**values):
    return Props(counters={name: Counter(value=value) for name, value in values.items()})


def test_a_scene_that_is_gone_waits_to_be_placed(table):
    table.put_scene(21, Scene(gone=True))
    table.put_scene(22, Scene(gone=True, moved_to=CRYPT))
    scenes = table.scenes
    assert list(scenes.unplaced()) == [21]
    assert [scenes.is_gone(channel) for channel in (21, 22, CRYPT, 99)] == [True, False, False, False]
    assert scenes.played_at(CRYPT) == {CRYPT, 22}


def test_in_a_private_scene_a_counter_stays_whose_it_was_and_only_a_new_purse_is_the_tables():
    changed = counters(Alarm=2, Doom=6, Fear=1, Coins=30)
    shared, own = props.parted(changed, counters(Alarm=1, Doom=1), counters(Doom=5), "Coins")
    assert shared == counters(Alarm=2, Doom=1, Coins=30)
    assert own == counters(Doom=6, Fear=1)


def test_the_props_of_a_scene_that_was_placed_in_a_thread_join_its_own_when_they_change(table):
    table.put_scene(22, Scene(private=True, gone=True, moved_to=CRYPT))
    table.put_props_of(22, counters(Doom=5))
    table.put_props_of(ATTIC, counters(Dust=1))
    table.look_from(CRYPT, is_private=True)
    table.props = counters(Doom=5)
    assert table.props_by_scene.keys() == {ATTIC, 22}
    table.props = counters(Doom=6)
    assert table.props_by_scene == {CRYPT: counters(Doom=6), ATTIC: counters(Dust=1)}


def test_a_private_thread_opens_a_shop_of_its_own(table):
    table.put_shop(0, Shop())
    table.put_shop(ATTIC, Shop())
    assert table.seen_from(CRYPT).scene_of_own_shop == CRYPT


def test_the_narrators_prefix_can_be_changed(table):
    table.narrators_prefix = "GM:"
    assert table.narrators_prefix == "GM:"
