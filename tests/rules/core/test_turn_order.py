from rules.core.turn_order import TurnOrder


def a_round(fight, able=range(9)):
    turns = []
    while fight := fight.next_turn(able):
        turns.append(fight.up)
    return turns


def test_extra_turns_interleave():
    assert a_round(TurnOrder(mode="order").join(1, (23, 13, 3)).join(2, (12, 2))) == [
        (1,),
        (1,),
        (2,),
        (1,),
        (2,),
    ]


def test_ties_go_by_the_systems_figures_and_then_by_joining():
    fight = (
        TurnOrder(mode="order")
        .join(1, [5], (3, 5))
        .join(2, [5], (3, 6))
        .join(3, [5], (4, 1))
        .join(4, [5], (3, 5))
    )
    assert a_round(fight) == [(3,), (2,), (1,), (4,)]
    assert a_round(fight, able={1, 3}) == [(3,), (1,)]


def test_someone_who_joins_too_late_for_their_place_waits_a_round():
    fight = TurnOrder(mode="order").join(1, [5]).next_turn({1}).join(2, [9]).join(3, [1])
    assert (a_round(fight), a_round(fight.next_round())) == ([(3,)], [(2,), (1,), (3,)])


def test_sides():
    fight = TurnOrder(mode="sides").join_side(1, 1).join_side(2, 0).join_side(3, 0)
    assert a_round(fight) == [(2, 3), (1,)]
    assert fight.next_turn(range(9)).end_turn([2]).join_side(4, 0).join_side(5, 1).up == (3, 4)


def test_a_delayed_turn_that_is_never_taken_is_not_carried_into_the_next_round():
    fight = TurnOrder(mode="order").join(1, [9]).join(2, [5]).next_turn({1, 2})
    fight = fight.delay(1, fight.waiting[0]).next_turn({2})
    assert a_round(fight.next_round()) == [(1,), (2,)]


def test_bringing_someone_forward_takes_their_soonest_turn_and_leaves_a_delayed_one():
    fight = TurnOrder(mode="order").join(1, (23, 13)).join(2, [20]).join(3, [5]).next_turn({1, 2, 3})
    fight = fight.delay(1, fight.waiting[-1]).next_turn({1, 2, 3})
    assert a_round(fight.bring_forward([1])) == [(3,), (1,)]


def test_leaving_and_joining_again_gives_no_second_turn_with_ones_side():
    fight = TurnOrder(mode="sides").join_side(1, 0).join_side(2, 0).next_turn({1, 2})
    assert fight.end_turn([1]).leave(1).join_side(1, 0).holding == [2]


def test_a_delayed_turn_follows_a_new_number_and_goes_with_whoever_leaves():
    fight = TurnOrder(mode="order").join(1, [9]).join(2, [5]).join(3, [1]).next_turn({1, 2, 3})
    fight = fight.delay(1, fight.waiting[0])
    assert a_round(fight.renumbered({1: 4, 2: 5, 3: 6})) == [(5,), (4,), (6,)]
    assert a_round(fight.leave(1)) == [(2,), (3,)]
