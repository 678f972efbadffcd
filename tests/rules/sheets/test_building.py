import pytest

from tests.support.games import OUR_SYSTEMS


@pytest.mark.parametrize(
    ("key", "attack", "shown"),
    [("tristat", "Jump close 5", "Close, AV"), ("chaos", "Pools stun 1d6", "stun 1d6")],
)
def test_the_builder_shows_an_attack_that_is_named_like_a_section(key, attack, shown):
    game = OUR_SYSTEMS[key]()
    pages = game.system.build_pages(game.sheets, game.create("Pat", f"attack {attack}"))
    (weapons,) = (page for page in pages if page.title == "Weapons")
    assert any(line.sentence.startswith(f"{attack.split()[0]} {shown}") for line in weapons.lines)
