"""An edit never kills, and /status says what that means for someone whom it leaves past a fatal level."""

import pytest

WARNING = "They live because only harm kills"


@pytest.mark.parametrize(
    ("system", "sheet", "harm", "edit"),
    [("chaos", "DM 20", "12", "DM 10"), ("d20", "Level 5, Vigour 0", "21", "Level 1")],
)
async def test_they_live_until_the_next_harm(blank, system, sheet, harm, edit):
    blank.die.fallback = lambda sides: sides
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Mira", sheet=sheet)
    await blank.do(blank.gm, "damage", target="Mira", amount=harm)
    assert WARNING not in await blank.do(blank.ann, "status")

    await blank.do(blank.ann, "character set", sheet=edit)
    await blank.do(blank.gm, "damage", target="Mira", amount="0")
    assert WARNING in await blank.do(blank.ann, "status")
    assert (await blank.do(blank.ann, "help")).title in {"Mira is unconscious", "Mira is nearly dead"}
    assert "lives until the next harm" in await blank.do(blank.ann, "rule", topic="Dead")

    await blank.do(blank.gm, "damage", target="Mira", amount="1")
    assert WARNING not in await blank.do(blank.ann, "status")
    assert (await blank.do(blank.ann, "help")).title == "Mira is dead"
