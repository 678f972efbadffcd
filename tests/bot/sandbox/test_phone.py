"""How much of a phone's screen the usual replies take."""

import pytest

from bot.sandbox import opening, web
from tests.support.browser import PHONE, screen

pytestmark = pytest.mark.browser

# Each distinct height at which a piece of the text ends is one line. The footer's number is left out.
LINES = """(embed) => {
  const walker = document.createTreeWalker(embed, NodeFilter.SHOW_TEXT), bottoms = [];
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.closest(".footer")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    for (const box of range.getClientRects()) {
      if (box.width && bottoms.every((bottom) => Math.abs(bottom - box.bottom) > 6)) bottoms.push(box.bottom);
    }
  }
  return bottoms.length;
}"""


@pytest.mark.parametrize("system", ["fading-suns", "tristat", "chaos"])
async def test_a_hit_fits_in_ten_lines_a_miss_in_four_and_a_turns_buttons_in_one_row(system):
    async with (
        opening.open_table(system, seed=1) as server,
        web.listening(server, opening.welcome(system)) as url,
        screen(url, PHONE) as seen,
    ):
        await seen.play_as("Player-1")
        for modifier, verb, most in ((-20, "misses", 4), (9, "hits", 10)):
            embed = (await seen.send(f"/attack target:Guard modifier:{modifier}")).locator(".embed").first
            assert verb in await embed.inner_text()
            assert await embed.evaluate(LINES) <= most
        await seen.play_as("GM")
        await seen.send("/fight start")
        turn = seen.messages.filter(has_text="The fight begins")
        tops = await turn.get_by_role("button").evaluate_all("(all) => all.map((one) => one.offsetTop)")
        assert len(set(tops)) == 1
