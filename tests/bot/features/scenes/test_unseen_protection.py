"""Protection that only a private thread knows of shows in the open as “Unseen”."""

import pytest

from tests.support.games import GAMES


async def test_secret_armour_is_told_apart_from_the_protection_on_the_public_sheet(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Mira", sheet="Armor 3, Guns 1")
    whispers = await blank.thread(private=True)
    await blank.do(blank.gm, "character set", character="Mira", sheet="armour Ghostmail 2", at=whispers)
    hit = await blank.do(blank.gm, "damage", target="Mira", amount="10")
    assert ("protection −3" in hit, "Unseen −2" in hit, "Ghostmail" in hit) == (True, True, False)
    assert "protection −5" in await blank.do(blank.gm, "damage", target="Mira", amount="10", at=whispers)


@pytest.mark.parametrize("system", ["tristat", "chaos", "d20"])
async def test_a_secret_trait_protects_without_its_name(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Mira", sheet=GAMES[system]().rules.example)
    whispers = await blank.thread(private=True)
    await blank.do(
        blank.gm, "gear add", kind="trait", name="Zanskin", stats="effect protection +2", at=whispers
    )
    await blank.do(blank.gm, "character set", character="Mira", sheet="trait Zanskin", at=whispers)
    hit = await blank.do(blank.gm, "damage", target="Mira", amount="5")
    assert ("Unseen" in hit, "Zanskin" in hit) == (True, False)
