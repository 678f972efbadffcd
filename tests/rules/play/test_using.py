"""Powers, items and traits."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import Chaos, Check, Condition, Damage, Dice, FadingSuns, Refusal, TriStat, chances
from rules.core.model import Who
from rules.core.requests import Use
from rules.core.steps import Modifier
from rules.facts.events import Used
from rules.facts.outcomes import Became, Fizzled
from rules.play import definitions, using
from tests.support.dice import played
from tests.support.games import OUR_SYSTEMS
from tests.support.rulebook import rewritten

LANCE = ("power", "Mind Lance", "stat Will, cost 1, damage (3) 8, type Blunt")
DAZE = ("power", "Daze", "stat Presence, cost 1, resist Will, effect tests -2, rounds 3")


def with_gear(system, *defined, **options):
    return system(gear=[definitions.homebrew(system(), *definition)[0] for definition in defined], **options)


def use(game, user, target, name, faces=(), **bets):
    return played(using.use, game, user, target, Use(name=name, **bets), faces=faces)


def test_a_power_rolls_its_level_with_pain_and_only_a_psi_cloak_counts():
    game = with_gear(FadingSuns, LANCE, in_fight=True)
    seer = game.create("Seer", "power Mind Lance 5, Wyrd 2")
    seer = played(game.damage, seer, Damage(rank=2, impact=1, type="Piercing"), faces=[3, 4]).character
    knight = game.create("Knight", "armour Ceramsteel, shield 5")
    hit = use(game, seer, knight, "mind", faces=[4, 4, 5, 5])
    assert hit.rolled.modifiers == (Modifier("Mind Lance", 5), Modifier("Pain", -1))
    assert hit.rolled.goal == (Modifier("Goal", 12),)
    assert hit.events == (Used(Who("Seer"), "Mind Lance", Who("Knight"), (Became("Injured"),)),)
    seer, knight = hit.characters
    assert (
        game.harm.left(seer, "Wyrd"),
        seer.state.actions,
        seer.sheet.skills,
        game.harm.left(knight, "Shield"),
    ) == (1, 1, {}, 5)
    assert (
        use(game, seer, game.create("Monk", "armour Psi Cloak"), "Mind Lance", faces=[6, 5]).ending
        == "No wound"
    )
    failed = use(game, seer, knight, "Mind Lance", faces=[3, 4])
    assert (failed.ending, game.harm.left(failed.characters[0], "Wyrd")) == ("Fails", 0)
    with pytest.raises(Refusal, match="takes 1 Wyrd"):
        use(game, failed.characters[0], knight, "Mind Lance")


def test_its_ante_starts_at_the_occult_rank_that_it_names():
    game = with_gear(FadingSuns, ("power", "Far Hand", "occult Psi, cost 1"))
    seer = game.create("Seer", "power Far Hand 6, Wyrd 2, Psi 5")
    assert list(using.bets(game, seer, Use(name="Far Hand"))) == [-4, -3, -2, -1, 0, 1]
    assert list(using.bets(game, game.edit(seer, "Psi 6"), Use(name="Far Hand"))) == [-5, -4, -3, -2, -1, 0]
    result = use(game, seer, seer, "Far Hand", faces=[4, 4], ante=1)
    assert (result.rolled.quality, result.character.sheet) == ("Virtuoso", seer.sheet)
    with pytest.raises(Refusal, match="occult Psi 1"):
        use(game, game.edit(seer, "remove Psi"), seer, "Far Hand")


def test_a_resisted_power_is_an_opposed_test():
    game = with_gear(FadingSuns, DAZE)
    seer, guard = game.create("Seer", "power Daze 5, Wyrd 2"), game.create("Guard")
    level = use(game, seer, guard, "Daze", faces=[4, 4, 3, 5])
    assert (level.events[0].outcome, level.characters[1]) == ((Fizzled(was_resisted=True),), guard)
    dazed = use(game, seer, guard, "Daze", faces=[4, 5, 3, 5]).characters[1]
    assert dazed.state.reminders == {"Daze": 3}
    assert (
        Modifier("Daze", -2) in played(game.roll, dazed, Check(skill="Observe"), faces=[3, 4]).rolled.modifiers
    )


def test_the_fallen_do_not_resist_and_an_effect_takes_the_place_of_its_namesake():
    game = with_gear(FadingSuns, DAZE)
    seer, guard = game.create("Seer", "power Daze 5, Wyrd 2"), game.create("Guard")
    for condition in (
        Condition(condition="Unconscious"),
        Condition(condition="DAZE", effect="tests -1", value=1),
    ):
        guard = played(game.set_condition, guard, condition).character
    dazed = use(game, seer, guard, "Daze", faces=[4, 4]).characters[1]
    assert (dazed.state.reminders, list(dazed.state.effects)) == ({"Daze": 3}, ["Daze"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "stats", "sheet"),
    [
        (FadingSuns, DAZE[2], "Wyrd 2"),
        (TriStat, "stat Soul, cost 5, resist Mind, effect tests -2", "Mind 7"),
        (Chaos, "cost 2, resist Will, effect tests -2", "XM 5, Will 1"),
    ],
)
def test_the_odds_of_a_resisted_power_against_brute_force(system, stats, sheet):
    game = with_gear(system, ("power", "Daze", stats))
    seer, guard = game.create("Seer", f"power Daze 4, {sheet}"), game.create("Guard", sheet)

    def play(dice):
        return using.use(game, seer, guard, Use(name="Daze"), dice).ending

    counted = Counter()
    for faces in map(iter, product(range(1, 7), repeat=4)):
        counted[play(Dice(lambda sides, faces=faces: next(faces)))] += 1
    assert len(counted) == 2
    assert chances(play) == {ending: Fraction(count, 6**4) for ending, count in counted.items()}


def test_an_item_rolls_only_if_it_says_so_and_is_not_wasted():
    game = with_gear(Chaos, ("item", "Medpack", "heal DM 6, used up"))
    medic = game.create("Medic", "item medpack 1")
    with pytest.raises(Refusal, match="nothing that Medpack would heal"):
        use(game, medic, medic, "Medpack")
    medic = played(game.damage, medic, Damage(amount="9")).character
    with pytest.raises(Refusal, match="takes no roll"):
        use(game, medic, medic, "Medpack", boost=1)
    medic = use(game, medic, medic, "Medpack").character
    assert (game.harm.left(medic, "DM"), medic.sheet.items) == (17, {})
    with pytest.raises(Refusal, match="has no Medpack"):
        use(game, medic, medic, "Medpack")


def test_what_does_more_than_heal_works_on_the_unhurt_but_heals_nobody_whom_it_kills():
    stim, shock = ("item", "Stim", "heal 2, effect tests +1"), ("item", "Shock", "damage 99, heal 5")
    game = with_gear(Chaos, stim, shock)
    medic = game.create("Medic", "item Stim 1, item Shock 1")
    assert list(use(game, medic, medic, "Stim").character.state.effects) == ["Stim"]
    killed = played(game.damage, game.create("Foe"), Damage(amount="99")).character
    assert killed.state.dead
    assert use(game, medic, game.create("Foe"), "Shock").characters[1] == killed


def test_a_hidden_npcs_trait_is_not_named_when_it_heals():
    game = with_gear(Chaos, ("trait", "Troll Blood", "effect heal 1"))
    # It is seen to mend, since that leaves it unhurt.
    troll = played(
        game.damage, game.create("Boss", "trait Troll Blood 1", npc=True), Damage(amount="1")
    ).character
    told = [played(game.end_round, troll.but(hidden=hidden)).events[0].cause for hidden in (False, True)]
    assert told == ["Troll Blood", None]


def test_a_spell_in_chaos_stuns_its_caster_and_a_stunned_psychic_pays_nothing():
    game = with_gear(Chaos, ("power", "Ward", "cost 4, effect protection +1"))
    mage = game.create("Mage", "XM 9, power Ward 1")
    assert use(game, mage, mage, "Ward").character.state.spent == {"XM": 4, "SM": 2}
    game = with_gear(FadingSuns, LANCE)
    seer = game.create("Seer", "power Mind Lance 5, Wyrd 2").with_state(stunned=True)
    assert use(game, seer, game.create("Foe"), "Mind Lance").characters[0].state.spent == {}


@pytest.mark.parametrize(
    ("system", "entry"),
    [(FadingSuns, kind) for kind in ("blessing", "curse", "benefice", "action")]
    + [(TriStat, "attribute"), (Chaos, "trait")],
)
def test_a_trait_gives_its_effect_to_whoever_has_one_of_that_name(system, entry):
    game = with_gear(system, ("trait", "Keen Eyes", "effect Observe +2"))
    check = Check(skill="Observe", stat="Mind" if system is TriStat else None)
    scout = game.create("Scout", f"{entry} keen eyes 3, {entry} Handsome 1")
    assert Modifier("Keen Eyes", 2) in played(game.roll, scout, check, faces=[3, 4]).rolled.modifiers
    assert (
        Modifier("Keen Eyes", 2)
        not in played(game.roll, game.edit(scout, "remove Keen Eyes"), check, faces=[3, 4]).rolled.modifiers
    )
    # The sheet outlives the table's list.
    assert (
        Modifier("Keen Eyes", 2)
        in played(game.roll, rewritten(system(), scout, game.text(scout)), check, faces=[3, 4]).rolled.modifiers
    )


@pytest.mark.parametrize("system", OUR_SYSTEMS.values())
def test_every_bundled_definition_is_sound_usable_and_reads_back(system):
    game = system()
    assert (
        min(Counter(gear.kind for gear in game.rules.bundled)[kind] for kind in ("power", "item", "trait")) >= 3
    )
    for gear in game.rules.bundled:
        made, printed = definitions.homebrew(game, gear.kind, gear.name, gear.stats)
        assert definitions.homebrew(game, gear.kind, gear.name, printed) == (made, printed)
        user = game.edit(game.create("User", game.rules.starters["Lys"]), f"{gear.kind} {gear.name} 2")
        if gear.kind != "trait":
            patient = game.create("Patient", game.rules.starters["Lys"]).but(hidden=True)
            assert using.use(game, user, patient, Use(name=gear.name), Dice(lambda sides: sides)).events


def test_every_weapon_and_armour_reads_back_as_it_is_printed():
    game = FadingSuns()
    for kind, listed in (
        ("weapon", FadingSuns().rules.catalogue(()).weapons),
        ("armour", FadingSuns().rules.catalogue(()).armours),
    ):
        for piece in listed.values():
            gear, printed = definitions.homebrew(game, kind, "Copy", str(piece))
            assert printed == str(piece)
            assert FadingSuns().rules.read_gear(gear).model_dump(
                exclude={"name", "calibre"}
            ) == piece.model_dump(exclude={"name", "calibre"})


@pytest.mark.parametrize(
    ("system", "kind", "stats", "why"),
    [
        (FadingSuns, "power", "cots 1", "“cots 1”"),
        (FadingSuns, "power", "stat Luck, cost 1", "its roll"),
        (FadingSuns, "power", "damage 2d6", "a Rank, an Impact and a type"),
        (FadingSuns, "power", "damage (3) 8, type Sticky", "its damage"),
        (FadingSuns, "power", "cost 1, cost 2", "repeats"),
        (FadingSuns, "item", "heal Luck 2", "thing to heal"),
        (FadingSuns, "trait", "cost 1, effect tests +1", "only an effect"),
        (FadingSuns, "item", "rounds 3", "it has none"),
        (FadingSuns, "power", "cost 1, used up", "Only an item"),
        (TriStat, "power", "damage (3) 8", "its damage"),
        (TriStat, "power", "occult Psi", "no Occult Ranks"),
        (Chaos, "power", "stat Will", "no “stat”"),
        (Chaos, "item", "effect fly", "“fly”"),
    ],
)
def test_stats_that_cannot_be_read_are_refused_with_their_part_and_an_example(system, kind, stats, why):
    with pytest.raises(Refusal, match=f"{why}.*For example"):
        definitions.homebrew(system(), kind, "Thing", stats)


def test_every_target_in_an_area_has_to_be_alive():
    game = with_gear(Chaos, ("item", "Frag", "damage 3, area"))
    targets = [game.create("Foe"), game.create("Corpse").with_state(dead=True)]
    with pytest.raises(Refusal, match="Corpse is dead"):
        played(using.use_on_each, game, game.create("Ann", "item Frag 1"), targets, Use(name="Frag"))
