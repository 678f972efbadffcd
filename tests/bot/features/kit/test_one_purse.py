"""Money is one purse, whether it is typed in the singular or the plural."""


async def test_a_purse_that_is_started_in_the_singular_has_the_currencys_name(game):
    await game.do(game.gm, "counter", name="Firebird", change=5, target="Lys")
    await game.do(game.gm, "counter", name="Firebird", change=7, target="table")
    paid = await game.do(game.bob, "item give", item="Firebirds", count=3, to="table")
    assert "Lys has 2 Firebirds" in paid
    assert "The table has 10 Firebirds" in paid


async def test_other_money_joins_the_purse_that_is_there(game):
    await game.do(game.gm, "counter", name="Credit", change=5, target="Lys")
    await game.do(game.gm, "counter", name="Credits", change=9, target="Erian")
    await game.do(game.ann, "item give", item="Credits", count=4, to="Lys")
    sheet = await game.do(game.bob, "character sheet")
    assert "Credit 9" in sheet
    assert "Credits" not in sheet
