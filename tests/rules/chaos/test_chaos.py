import pytest

from rules import Attack, Chaos, Check, Condition, Damage, Downtime, FirstAid, Healing, Refusal
from rules.chaos.character import MOST_STIMULANTS
from rules.core.requests import Use
from rules.dice.roller import trial_dice
from rules.facts.metered import AidRestored, SpiltOver
from rules.facts.outcomes import PointsLost
from rules.game import deeds, outcomes
from rules.play import definitions, using
from tests.support.dice import played

game = Chaos()
plain = game.create("Pat")
gunner = game.create(
    "Zed", "XM 10, Guns 2, attack Laser physical 2d6+1 skill guns, attack Jolt stun 1d6 cost 3"
)


def meters(character):
    return (
        game.harm.left(character, "DM"),
        game.harm.left(character, "SM"),
        game.harm.left(character, "XM"),
        game.down(character),
    )


def hurt(target, amount, kind="physical"):
    return played(game.damage, target, Damage(amount=str(amount), type=kind)).characters[0]


def cast(caster, amount):
    return deeds.spend(game, caster, "Chaos", amount, trial_dice()).characters[0]


def hours(character, number, rest=None):
    return game.pass_time(character, Downtime(duration=number, rest=rest)).characters[0]


def test_a_new_sheet():
    assert (
        " ".join(game.text(plain).split())
        == "DM 20 SM 20 XM 0 INIT 10 Dodge 2 Luck 3 Crawl 1 Walk 4 Run 12 Health 5"
    )
    assert game.down(plain) is None
    assert "for 5 rounds before resting" in str(game.sheets.sheet(plain))


@pytest.mark.parametrize(
    ("sheet", "amount", "kind", "after"),
    [
        ("SM 5", 8, "stun", (17, 0, 0, "unconscious")), ("SM 5", 4, "stun", (20, 1, 0, None)),
        ("DM 6", 5, "physical", (1, 20, 0, None)), ("DM 6", 6, "physical", (0, 20, 0, "unconscious")),
        ("DM 6", 7, "physical", (-1, 20, 0, "dead")),
    ],
)  # fmt: skip
def test_meter_examples(sheet, amount, kind, after):
    assert meters(hurt(game.create("Pat", sheet), amount, kind)) == after


def test_casting_carries_its_odd_point_until_xm_is_full():
    once = cast(gunner, 3)
    assert meters(once) == (20, 19, 7, None)
    assert meters(cast(once, 1)) == (20, 18, 6, None)
    assert meters(cast(hours(once, 2), 1)) == (20, 18, 8, None)
    assert meters(cast(hours(once, 3), 1)) == (20, 19, 9, None)
    assert meters(cast(played(game.heal, once, Healing(pool="XM")).characters[0], 1)) == (20, 19, 9, None)


def test_casting_drains_can_kill_and_cannot_be_overdrawn():
    assert [game.down(cast(gunner, 10)), game.down(hours(cast(gunner, 10), 1))] == ["unconscious", None]
    assert game.down(cast(game.create("Pat", "DM 1, SM 1, XM 10"), 6)) == "dead"
    with pytest.raises(Refusal, match="takes 11 XM, and Zed has 10"):
        cast(gunner, 11)


def test_luck_example_and_luck_lost_on_a_failure():
    results = [played(game.roll, plain, Check(boost=2, goal="7"), faces=faces) for faces in ((2, 3), (2, 2))]
    assert [(result.success, game.harm.left(result.characters[0], "Luck")) for result in results] == [
        (True, 1),
        (False, 1),
    ]


@pytest.mark.parametrize(
    ("faces", "left"), [((3, 3), 20), ((3, 4, 4, 4), 15), ((4, 4, 4, 4), 15), ((4, 5, 4, 4), 11)]
)
def test_dodge_spoils_and_grazes(faces, left):
    assert game.harm.left(played(game.attack, gunner, plain, Attack(), faces=faces).characters[1], "DM") == left


@pytest.mark.parametrize(("face", "left"), [(52, 20), (51, 15), (50, 15), (49, 11)])
def test_rolling_under(face, left):
    under = Chaos(game.house.setting("dice", "d100").setting("goal", "50").setting("roll_under", "on"))
    faces = (face, 4, 4) if left < 20 else (face,)
    assert (
        game.harm.left(played(under.attack, gunner, plain, Attack(boost=1), faces=faces).characters[1], "DM")
        == left
    )


def test_a_spell_is_paid_for_hit_or_miss():
    assert meters(played(game.attack, gunner, plain, Attack(weapon="Jolt"), faces=(1, 1)).characters[0]) == (
        20,
        19,
        7,
        None,
    )


def test_a_stimulant_is_lost_first_and_its_end_never_spills():
    (woken,) = played(game.heal, hurt(plain, 20, "stun"), Healing(amount="5", hours=2)).characters
    assert game.down(woken) is None
    assert meters(hurt(woken, 4, "stun")) == (20, 0, 0, None)
    assert meters(hurt(woken, 7, "stun")) == (18, 0, 0, "unconscious")
    assert [meters(hours(woken, n)) for n in (1, 2)] == [(20, 0, 0, None), (20, 0, 0, "unconscious")]
    (lively,) = played(game.heal, plain, Healing(amount="5", hours=2)).characters
    assert game.harm.left(hurt(lively, 6, "stun"), "SM") == 19


def test_recovery():
    battered = hurt(hurt(gunner, 5), 10, "stun").lose("XM", 5)
    assert meters(hours(battered, 3)) == (15, 10, 8, None)
    assert meters(hours(battered, 3, rest=True)) == (15, 16, 8, None)
    assert [game.harm.left(hours(hours(battered, 20), more), "DM") for more in (3, 4, 28)] == [15, 16, 17]


def test_first_aid_works_once_between_hits():
    def aid(patient, faces=(3, 3)):
        return played(
            game.treat, game.create("Doc", "Medicine 1"), patient, FirstAid(), faces=faces
        ).characters[1]

    helped = aid(aid(hurt(plain, 5), (2, 3)))
    assert game.harm.left(helped, "DM") == 17
    with pytest.raises(Refusal, match="since the last hit"):
        aid(helped)
    assert game.harm.left(aid(hurt(helped, 1)), "DM") == 18


@pytest.mark.parametrize(
    ("init", "turns"), [(23, (23, 13, 3)), (12, (12, 2)), (20, (20, 10)), (11, (11, 1)), (0, (0,))]
)
def test_extra_turns(init, turns):
    assert (
        played(
            lambda dice: game.turns.initiative(game.create("Pat", f"INIT {init}"), "order", dice, None)
        ).turns
        == turns
    )


def test_bad_dice_are_refused_on_the_sheet_and_as_a_house_rule():
    with pytest.raises(Refusal, match="stops too soon"):
        game.create("Pat", "attack Laser physical 2d6+")
    with pytest.raises(Refusal, match="needs dice"):
        game.house.setting("dice", "7")


def dosed(character, amount=5, **options):
    return played(game.heal, character, Healing(amount=str(amount), **{"hours": 3} | options)).characters[0]


def test_a_stimulant_runs_down_by_the_hour_and_by_the_point():
    later = hours(dosed(plain), 2)
    assert [(dose.points, dose.hours) for dose in later.state.stimulants] == [(5, 1)]
    assert hours(later, 1).state.stimulants == ()
    assert hurt(later, 5, "stun").state.stimulants == ()


def test_a_stimulant_is_sm_only_and_limited():
    with pytest.raises(Refusal, match="amount of SM"):
        dosed(plain, pool="DM")
    character = plain
    for hours in range(MOST_STIMULANTS):
        character = dosed(character, hours=hours + 1)
    with pytest.raises(Refusal, match="limit"):
        dosed(character)


def test_only_a_knockout_can_be_cleared_by_hand():
    def unconscious(character, value):
        request = Condition(condition="Unconscious", value=value)
        return played(game.set_condition, character, request).characters[0]

    assert game.down(unconscious(plain, 1)) == "unconscious"
    assert game.down(unconscious(unconscious(plain, 1), 0)) is None
    with pytest.raises(Refusal, match="empty meter"):
        unconscious(hurt(plain, 20, "stun"), 0)


def test_only_a_change_of_state_is_announced():
    out = hurt(plain, 20, "stun")
    assert outcomes.of_hit(played(game.damage, out, Damage(amount="1"))) == (PointsLost(1, "physical"),)
    assert game.pass_time(plain, Downtime(duration=1)).events == ()


def test_a_typed_modifier_counts():
    assert not played(game.roll, plain, Check(skill="Medicine"), faces=(3, 3)).success
    assert played(game.roll, plain, Check(skill="Medicine", modifier=1), faces=(3, 3)).success


def test_the_figures_told_for_spill_and_first_aid():
    spilt = played(game.damage, plain, Damage(amount="21", type="stun"))
    assert spilt.facts[-1] == SpiltOver(spilt.character.who, 1)
    aided = played(game.treat, gunner, hurt(plain, 1), FirstAid(), faces=(6, 6))
    assert aided.facts[-1] == AidRestored(aided.characters[-1].who, "DM", 1)


def test_a_stimulant_as_large_as_the_meter_leaves_them_awake():
    assert game.down(dosed(plain, 20)) is None


def test_an_item_is_a_stimulant_and_only_rest_heals_stun():
    game = Chaos()
    stunned = game.create("Erian", "item Stim Patch 1").lose("SM", 20)
    healer = game.create("Lys", "item Stim Patch 1")
    _, woken = played(using.use, game, healer, stunned, Use(name="Stim Patch")).characters
    assert (game.down(woken), woken.state.spent, woken.state.stimulated) == (None, {"SM": 20}, 8)
    assert game.down(game.pass_time(woken, Downtime(duration=3)).character) == "unconscious"
    assert game.pass_time(woken, Downtime(duration=3, rest=True)).character.state.spent == {"SM": 14}


def test_whatever_restores_sm_relieves_only_the_stun_that_there_is():
    game = Chaos(gear=[definitions.homebrew(Chaos(), "item", "Salts", "heal SM 9")[0]])
    tired = game.create("Erian", "item Salts 1").lose("SM", 4)
    after = played(using.use, game, tired, tired, Use(name="Salts")).character
    assert (after.state.spent, [tuple(vars(each).values()) for each in after.state.stimulants]) == (
        {"SM": 4},
        [(4, 1)],
    )
    with pytest.raises(Refusal, match="nothing that Salts would heal"):
        played(using.use, game, after, after, Use(name="Salts"))
