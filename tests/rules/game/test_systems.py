"""What has to hold in every system."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules import Attack, Condition, Dice, Healing, Refusal
from rules.core.model import Who
from rules.facts.events import NothingToHeal, ReminderEnded
from rules.facts.signs import Flag
from rules.wording import phrases
from tests.support.dice import played
from tests.support.games import GAMES
from tests.support.rulebook import rewritten

pytestmark = pytest.mark.parametrize("game", [system() for system in GAMES.values()], ids=list(GAMES))

WORDS = [
    "attack", "weapon", "armour", "skill", "remove", "species", "power", "move", "attribute", "portrait",
    "Focused Damage",
    "Dex", "Rank", "bonus", "Vitality", "Health", "Energy", "DM", "Shoot", "Soak", "Fly", "Knife", "Plate",
    "Unarmed", "Zap",
    "ranged", "close", "stun", "physical", "cost", "drain", "2d6", "3/7", "+1", "-1", "0", "4", "é", ":", "=",
    ".", "https://a.b/c",
]  # fmt: skip
SHEETS = st.lists(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=2), min_size=1, max_size=6).map(" ".join), max_size=12
)


def struck(game):
    attacker = game.create("Attacker", game.rules.example)
    return game.attack(
        attacker, game.create("Target", game.rules.example), Attack(), Dice(lambda sides: sides)
    ).characters


def test_templates_read_back(game):
    for name, sheet in game.rules.templates.items():
        npc = game.create(name, f"{sheet}, hidden yes, portrait https://example.com/a.png", npc=True)
        assert game.sheets.read(npc, game.text(npc), whole=True).character == npc


@given(entries=SHEETS)
@pytest.mark.slow
def test_any_sheet_is_refused_or_reads_back(game, entries):
    character = game.create("Pat", game.rules.example)
    for entry in entries:
        with suppress(Refusal):
            character = game.edit(character, entry)
    assert game.sheets.read(character, game.text(character), whole=True).character == character
    assert game.sheets.character_type.model_validate_json(character.model_dump_json()) == character


def test_editing_never_heals(game):
    for character in struck(game):
        assert rewritten(game, rewritten(game, character, ""), game.text(character)) == character


def test_healing_everything_leaves_nothing_to_heal(game):
    _, target = struck(game)
    (healed,) = played(game.heal, target, Healing()).characters
    assert game.harm.appearance(healed) == [Flag("Unhurt")] != game.harm.appearance(target)
    assert played(game.heal, healed, Healing()).events == (NothingToHeal(Who("Target")),)


def test_appearance_has_no_figures(game):
    assert not re.search(r"\d", " ".join(phrases.signs(game.harm.appearance(struck(game)[1]))))


def test_reminders_count_down(game):
    (character,) = played(
        game.set_condition, game.create("Pat"), Condition(condition="Blinded", value=2)
    ).characters
    first = played(game.end_round, character)
    second = played(game.end_round, first.characters[0])
    assert (first.events, second.events, second.character.state.reminders) == (
        (),
        (ReminderEnded("Blinded"),),
        {},
    )


def test_every_house_rule_is_explained_and_can_be_reset(game):
    for name in game.system.house_type.model_fields:
        assert game.house.meaning(name)
        assert (
            game.house.setting(name, "default")
            == game.house.setting(name, game.house.shown(name))
            == game.house
        )
        with pytest.raises(Refusal):
            game.house.setting(name, "banana")


def test_it_has_a_public_name(game):
    assert game.system in [getattr(rules, name) for name in rules.__all__]
