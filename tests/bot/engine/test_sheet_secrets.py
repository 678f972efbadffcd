"""What a sheet gains in a private thread is known only there, until it comes out."""

import pytest

from bot.engine import knowledge, sheet_secrets
from bot.engine.records import Scene
from rules.core.model import Counter
from tests.support.bare_table import ATTIC, CRYPT, TAVERN, add, bare_table, context_of
from tests.support.session import ANN, CHANNEL


@pytest.fixture
def table():
    table = bare_table()
    add(table, "Erian", ANN, "Medical 1")
    return table


def change(table, place, sheet):
    table.look_from(place, is_private=place in {CRYPT, ATTIC})
    erian = table.named("Erian")
    return table.put(erian, table.game.edit(erian.character, sheet))


def known_in(table, place):
    there = table.seen_from(place)
    return there.known(there.named("Erian")).sheet


def test_a_thing_gained_in_private_is_unseen_elsewhere(table):
    change(table, CRYPT, "item Key 3")
    change(table, CHANNEL, "item Rope 1")
    assert known_in(table, CRYPT).items == {"Key": 3, "Rope": 1}
    assert known_in(table, TAVERN).items == {"Rope": 1}
    assert table.named("Erian").character.unseen == {"Key"}


def test_an_npc_of_the_thread_has_no_secrets_from_it(table):
    table.look_from(CRYPT, is_private=True)
    ghoul = add(table, "Ghoul", sheet="Medical 1", scene=CRYPT)
    assert table.put(ghoul, table.game.edit(ghoul.character, "item Key 1")).secrets == {}


def test_what_is_added_in_the_open_is_known_and_another_scene_spends_that_part(table):
    change(table, CRYPT, "item Key 3")
    change(table, CHANNEL, "item Key 7")
    assert known_in(table, CHANNEL).items == {"Key": 4}
    change(table, ATTIC, "item Key 6")
    assert known_in(table, CHANNEL).items == {"Key": 3}
    change(table, ATTIC, "item Key 8")
    assert known_in(table, CHANNEL).items == {"Key": 3}
    change(table, CRYPT, "item Key 7")
    assert known_in(table, CHANNEL).items == {"Key": 3}


def test_a_secret_counter_shows_only_what_was_added_in_the_open(table):
    change(table, CRYPT, "counter Doom 3")
    change(table, CHANNEL, "counter Doom 5")
    assert known_in(table, CHANNEL).counters == {"Doom": Counter(value=2)}


@pytest.mark.parametrize(("had", "count", "known"), [("Medical 1", 3, {}), ("item Gem 1", 4, {"Gem": 1})])
def test_a_secret_counter_that_becomes_a_thing_is_as_secret_as_it_was(table, had, count, known):
    erian = table.named("Erian")
    character = table.game.edit(erian.character, had)
    counting = character.but(sheet=character.sheet.but(counters={"Gem": Counter(value=3)}))
    old = erian.but(character=counting, secrets={"counter Gem": CRYPT})
    new = erian.but(character=table.game.edit(character, f"item Gem {count}"))
    after = sheet_secrets.after_change(old, new, None, table.is_in_view, table.game)
    assert after.secrets == {"thing Gem": CRYPT}
    assert sheet_secrets.in_public(after).sheet.items.get("Gem") == known.get("Gem")


def test_a_member_of_the_thread_sees_its_secrets_elsewhere_only_in_private(table):
    erian = change(table, CRYPT, "item Key 3")
    table.put_scene(CRYPT, Scene(private=True, members=(ANN,)))
    context = context_of(table, ANN)
    assert knowledge.known(context, erian, in_private=True).sheet.items == {"Key": 3}
    assert knowledge.known(context, erian).sheet.items == {}
