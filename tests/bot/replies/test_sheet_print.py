"""The size of print on the sheet to keep."""


async def test_a_short_sheet_is_printed_at_the_full_size_and_no_larger(game):
    seen = await game.do(game.ann, "character sheet", format="html")
    assert b"font-size: 10.5pt" in await game.file(seen)
