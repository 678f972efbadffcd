"""What a character's points buy, and what their wounds cost them."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Action, Attack, Check, Condition, Damage, Dice, FadingSuns, Refusal, chances, load_game
from rules.core.requests import Use
from rules.fading_suns import points
from rules.fading_suns.tables import STATS
from rules.game import befalling, deeds, timekeeping
from rules.play import definitions, stakes, using
from tests.support.dice import played
from tests.support.games import HEADING

GAME = FadingSuns()
HUMAN = GAME.create("Erian", "Dodge 8, Sneak 6, Melee 7, weapon Rapier")


def afflicted(character, condition, location=None):
    return played(GAME.set_condition, character, Condition(condition=condition, location=location)).character


def chance_to_kill(attacker, target, attack):
    return chances(lambda dice: GAME.attack(attacker, target, attack, dice).characters[1].state.dead).get(
        True, 0
    )


def test_strength_counts_with_a_sword_and_dexterity_with_a_gun():
    def rank(sheet, weapon):
        attacker = GAME.create("Erian", f"{sheet}, Melee 10, Shoot 10, weapon {weapon}")
        hit = GAME.attack(attacker, GAME.create("Giant", "Vitality +9/+9"), Attack(), Dice(lambda _: 5))
        return hit.characters[1].state.total_dmg

    assert [rank(sheet, "Broadsword") for sheet in ("Str 3/1", "Str 6/10", "Dex 6/5")] == [3, 6, 3]
    assert [rank(sheet, "Derringer") for sheet in ("Dex 3/5", "Dex 6/5", "Str 6/5")] == [4, 7, 4]


SKILLS = ("Melee", "Fight", "Shoot", "Dodge", "Observe")
FIGURES = {f"{stat} Rank": (1, 6) for stat in STATS} | {f"{stat} Ability": (1, 10) for stat in STATS}
FIGURES |= dict.fromkeys(SKILLS, (0, 10))
IN_A_FIGHT = [name for name in FIGURES if name.startswith(("Str", "Dex", "End", "Perc", *SKILLS))]


@st.composite
def lesser_and_better(draw):
    """Two sheets that differ by one step of one figure."""
    figures = {name: draw(st.integers(*FIGURES[name])) for name in IN_A_FIGHT}
    raised = draw(st.sampled_from(IN_A_FIGHT))
    figures[raised] = min(figures[raised], FIGURES[raised][1] - 1)
    weapon = draw(st.sampled_from(["Broadsword", "Rapier", "Mace", "Derringer", "Laser Pistol"]))
    sheets = [figures, figures | {raised: figures[raised] + 1}]
    texts = [", ".join(f"{name} {value}" for name, value in sheet.items()) for sheet in sheets]
    return [GAME.create("Erian", f"{text}, weapon {weapon}") for text in texts]


FOE = GAME.create("Guard", "Melee 6, Observe 6, weapon Broadsword, armour Leather Jerkin", npc=True)


@settings(max_examples=60)
@given(lesser_and_better())
@pytest.mark.slow
def test_no_higher_rank_ability_or_skill_is_ever_worse_for_an_attacker(pair):
    def kills(character):
        antes = GAME.checks.bets(character, Attack())
        return [chance_to_kill(character, FOE, Attack(ante=ante)) for ante in antes]

    lesser, better = pair
    assert max(kills(better)) >= max(kills(lesser))
    assert chance_to_kill(better, FOE, Attack()) >= chance_to_kill(lesser, FOE, Attack())
    for move in ("Disarm", "Trip", "Grapple"):
        worse, good = (stakes.chance_of_success(GAME, each, Attack(move=move), FOE)[0] for each in pair)
        assert good >= worse


@settings(max_examples=60)
@given(lesser_and_better(), st.sampled_from(["dodge", "parry", "aim"]))
@pytest.mark.slow
def test_nor_for_a_defender(pair, action):
    pair = [GAME.act(GAME.edit(each, "weapon Knife"), Action(action=action)).character for each in pair]
    worse, good = (chance_to_kill(FOE, each, Attack()) for each in pair)
    assert good <= worse
    worse, good = (stakes.chance_of_success(GAME, FOE, Attack(move="Trip"), each)[0] for each in pair)
    assert good <= worse


@settings(max_examples=200)
@given(lesser_and_better(), st.sampled_from([*SKILLS, "Strength"]), st.lists(st.integers(1, 6), min_size=4))
@pytest.mark.slow
def test_nor_in_a_contest(pair, skill, faces):
    def wins(character):
        check = Check(skill=skill)
        return played(deeds.oppose, GAME, character, check, FOE, check, faces=faces[:4]).success

    assert wins(pair[1]) >= wins(pair[0])


@pytest.mark.parametrize(("ability", "wins"), [(4, False), (5, False), (6, True)])
def test_the_higher_ability_wins_a_level_contest(ability, wins):
    spy, check = GAME.create("Erian", f"Observe 6, Perception {ability}"), Check(skill="Observe")
    assert played(deeds.oppose, GAME, spy, check, FOE, check, faces=[4, 4, 4, 4]).success is wins


def with_power(stats):
    game = FadingSuns(gear=[definitions.homebrew(GAME, "power", "Gift", stats)[0]])
    user = game.create("Lys", "power Gift 10")
    hurt = played(
        game.damage, game.create("Ox", "Vitality +9/+9"), Damage(rank=9, impact=0, type="Blunt"), faces=[3, 3]
    )
    return game, user, hurt.character


@pytest.mark.parametrize(("ante", "dmg", "rounds"), [(-2, 8, 2), (-1, 7, 3), (0, 6, 4), (1, 5, 5)])
def test_each_step_of_ante_moves_healing_and_rounds(ante, dmg, rounds):
    game, user, hurt = with_power("heal DMG 3, effect tests +1, rounds 4")
    _, after = played(using.use, game, user, hurt, Use(name="Gift", ante=ante), faces=[4, 4]).characters
    assert (after.state.total_dmg, after.state.reminders) == (dmg, {"Gift": rounds})


@pytest.mark.parametrize(
    ("stats", "lowest"),
    [
        ("heal DMG 1", 0),
        ("heal DMG 2", -1),
        ("effect tests +1", 0),
        ("effect tests +1, rounds 1", 0),
        ("effect tests -1, resist Will", -2),
        ("damage (0) 12, type Poison", 0),
        ("damage (5) 9, type Blunt", -2),
    ],
)
def test_an_ante_is_lowered_only_while_that_takes_something(stats, lowest):
    game, user, hurt = with_power(stats)
    assert min(using.bets(game, user, Use(name="Gift"))) == lowest
    with pytest.raises(Refusal, match="Ante"):
        played(using.use, game, user, hurt, Use(name="Gift", ante=lowest - 1))


def test_a_skill_uses_the_statistic_that_the_sheet_gives_it_and_the_roll_says_so():
    noble = GAME.create("Erian", "Presence 5/5, Etiquette 6, Etiquette uses Presence")
    roll = played(GAME.roll, noble, Check(skill="etiquette"), faces=[4, 4]).roll
    assert (roll.outcome, roll.aside) == ("Superb", "Ante from Presence")
    assert GAME.create("Erian", "Presence 5/5, Etiquette 6 uses Presence") == noble
    for text in (GAME.text(noble), "\n".join(line.sentence for line in GAME.sheets.sheet(noble))):
        assert GAME.create("Erian", text) == noble
    assert GAME.edit(noble, "remove Etiquette") == GAME.create("Erian", "Presence 5/5")


@pytest.mark.parametrize(
    ("sheet", "cost"),
    [
        ("Vitality +1/+2", 16),
        ("Vitality -1/-2", 0),
        ("Vorox, Vitality +1/+0", 0),
        ("Vorox, Vitality +2/+0", 10),
    ],
)
def test_vitality_beyond_a_species_own_is_costed(sheet, cost):
    assert points.spent(GAME.rules, GAME.create("Erian", sheet).sheet) == cost


@pytest.mark.parametrize(
    ("face", "shows"),
    [(1, "Knocked Down"), (2, None), (3, "Pain 1"), (4, "Stunned"), (5, "Rattled"), (6, "Exposed")],
)
def test_something_nasty(face, shows):
    after = played(befalling.after_a_blunder, GAME, HUMAN, faces=[face]).character
    if shows:
        assert shows in [*GAME.summary(after), *after.state.reminders]
    else:
        assert after.state.dropped == {"Rapier": 1}


@pytest.mark.parametrize(("condition", "penalty"), [("Broken Bone", 3), ("Limb Loss", 5)])
def test_a_bad_leg_touches_dodging_sneaking_vigor_and_standing(condition, penalty):
    lame = afflicted(HUMAN, condition, "left leg")
    pain = lame.state.pain

    def total(character, skill):
        return played(GAME.roll, character, Check(skill=skill), faces=[3, 4]).roll.total

    losses = [total(HUMAN, skill) - total(lame, skill) - pain for skill in ("Dodge", "Sneak", "Vigor", "Melee")]
    assert losses == [penalty, penalty, penalty, 0]
    dodging = GAME.act(lame, Action(action="dodge")).character
    _, roll = stakes.chance_of_success(GAME, FOE, Attack(), dodging)
    assert [part.value for part in roll.goal] == [12, {3: 3, 5: 2}[penalty]]  # Half of 8 - 3, or of 8 - 5.
    stood = GAME.act(afflicted(lame, "Knocked Down").but(in_fight=True), Action(action="stand")).character
    assert GAME.turns.actions_left(stood) == 1


def test_someone_with_no_legs_stays_prone():
    legless = afflicted(afflicted(HUMAN, "Limb Loss", "left leg"), "Limb Loss", "right leg")
    assert legless.state.prone
    with pytest.raises(Refusal, match="can't stand"):
        GAME.act(legless, Action(action="stand"))


@pytest.mark.parametrize(("melee", "ways"), [(0, 26), (3, 15), (7, 6), (10, 3)])
def test_a_parry_grows_with_melee(melee, ways):
    parrying = GAME.act(GAME.edit(HUMAN, f"Melee {melee}"), Action(action="parry")).character
    assert stakes.chance_of_success(GAME, FOE, Attack(), parrying)[0] == Fraction(ways, 36)


def test_a_combat_action_called_parry_adds_its_level():
    parrying = GAME.act(GAME.edit(HUMAN, "Melee 3, action Parry 2"), Action(action="parry")).character
    assert stakes.chance_of_success(GAME, FOE, Attack(), parrying)[0] == Fraction(6, 36)


@pytest.mark.parametrize(
    ("occult", "quality"), [("", "Good"), ("occult Psi 1", "Good"), ("occult Psi 5", "Superb")]
)
def test_an_occult_rank_above_the_statistics_sets_a_powers_ante(occult, quality):
    seer = GAME.create("Lys", f"power Foresight 6, Wyrd 3, {occult}")
    assert played(using.use, GAME, seer, seer, Use(name="Foresight"), faces=[4, 4]).roll.outcome == quality


def test_nobody_bleeds_for_a_month():
    bleeding = afflicted(afflicted(HUMAN, "Bleed"), "Burning")
    assert not GAME.harm.rounds_of_danger(timekeeping.treated_in_time(GAME, bleeding).character)
    lucky = timekeeping.left_untended(GAME, bleeding, Dice(lambda _: 6))
    assert (lucky.headline, GAME.summary(lucky.character)) == (
        "pulls through untended",
        ["Pain 30", "Total DMG 30"],
    )
    unlucky = timekeeping.left_untended(GAME, afflicted(HUMAN, "Bleed"), Dice(lambda _: 1))
    assert unlucky.headline == "falls Unconscious from bleeding, bleeds to death"


def test_a_table_can_have_the_old_results_back():
    old = load_game(
        f'{HEADING}based_on = "fading-suns"\n[house]\nrank_damage = false\n[rulings]\nparry = "2"\n'
        "broken_leg = 0\nlost_leg = 0\nstanding = 0\nante_healing = 0\nante_rounds = 0\n"
    )
    lame = afflicted(HUMAN, "Limb Loss", "left leg")
    assert played(old.roll, lame, Check(skill="Sneak"), faces=[3, 4]).roll.total == 13
    assert old.act(HUMAN, Action(action="parry")).character.state.effects["Parrying"].changes[0].amount == -2
    assert min(using.bets(old, old.create("Lys", "power Mending Prayer 6"), Use(name="Mending Prayer"))) == -2
