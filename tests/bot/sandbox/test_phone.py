"""The page under a thumb, at a phone's width."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.sandbox import opening, web
from bot.sandbox.server import simulate
from tests.bot.sandbox.refusing_bot import QUESTION, RefusingBot
from tests.support.browser import PHONE, screen

pytestmark = pytest.mark.browser

expect.set_options(timeout=20_000)

FIGHT = ("/fight start", "/fight next", "/fight next", "/fight next")


@asynccontextmanager
async def gm_after(*lines, threads=()):
    async with opening.open_table("fading-suns", seed=1) as server:
        for line in lines:
            await server.command(server.people["GM"], server.channel, line)
        for name in threads:
            await server.start_thread(name)
        async with web.listening(server, opening.welcome("fading-suns")) as url, screen(url, PHONE) as seen:
            await seen.play_as("GM")
            yield seen


def button(within, label):
    return within.get_by_role("button", name=label, exact=True)


async def middle_of(control):
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_double_tap_ends_one_turn():
    async with gm_after(*FIGHT) as seen:
        clock, finger = seen.page.clock, seen.page.touchscreen
        spot = await middle_of(button(seen.messages.last, "End turn"))
        await clock.set_fixed_time(1000.0)
        prompt = await seen.answered(finger.tap(*spot))
        assert await middle_of(button(prompt, "End turn")) == pytest.approx(spot, abs=5)

        await clock.set_fixed_time(1000.2)
        await finger.tap(*spot)
        await seen.settled()
        await expect(seen.messages.last).to_contain_text("Round 2: Erian's turn")

        await clock.set_fixed_time(1002.0)
        await expect(await seen.answered(finger.tap(*spot))).to_contain_text("Round 2: Guard's turn")


async def volley_without_lys(seen):
    panel = await seen.press("Attack with all")
    await expect(panel).to_contain_text("attack Erian and Lys")
    await panel.locator("summary").tap()
    await panel.get_by_role("checkbox", name="Lys").uncheck()
    return panel


@pytest.mark.parametrize("first", ["nothing", "another menu", "closing the list", "Done"])
async def test_an_unticked_target_is_not_attacked(first):
    async with gm_after("/npc add name:Thug like:Guard count:3", *FIGHT) as seen:
        panel = await volley_without_lys(seen)
        if first == "another menu":
            await panel.get_by_label("Ante").select_option(index=4)
        elif first == "closing the list":
            await panel.locator("summary").tap()
        if first == "Done":
            # Both are pressed before the bot can answer the first.
            await panel.evaluate(
                "(panel) => ['Done', 'Roll'].forEach((label) =>"
                " [...panel.querySelectorAll('button')].find((one) => one.textContent === label).click())"
            )
        else:
            await button(panel, "Roll").tap()
        volley = seen.page.locator("article:not(.private)").filter(has_text="Thug 1–3 attack:")
        await expect(volley).to_contain_text("Erian")
        await expect(volley).not_to_contain_text("Lys")


async def test_a_pasted_block_switches_person():
    async with gm_after() as seen:
        await seen.enter("as Lys\n/say text:Wait\nas you were\n  as GM\n\n/npc add name:Sentry like:Guard")
        await expect(seen.messages.last).to_contain_text("GM used /npc add")
        await expect(seen.messages.first).to_contain_text("Lys")
        await expect(seen.messages.first).to_contain_text("as you were")
        await expect(seen.messages.first).not_to_contain_text("as GM")
        await expect(seen.page.get_by_label("Playing as")).to_have_value("GM")


async def test_seven_places_are_read_whole_and_hide_no_control():
    threads = [
        f"The bridge below the old keep of the duke, at {hour}" for hour in ("dawn", "noon", "dusk", "one")
    ]
    async with gm_after("/fight start", threads=threads) as seen:
        for label in ("Pinned", "+ Thread", "Skip a day"):
            await expect(button(seen.page, label)).to_be_in_viewport(ratio=1)
        await seen.here.tap()
        await expect(seen.places).to_have_count(7)
        for place in await seen.places.all():
            await expect(place).to_be_in_viewport(ratio=1)
            assert await place.evaluate("(place) => place.scrollWidth <= place.clientWidth")
        await seen.places.filter(has_text="dusk").tap()
        await expect(seen.here).to_contain_text("dusk")
        await expect(seen.places).to_have_count(0)
        assert not await seen.scrolls_sideways()


async def test_there_is_a_way_back_from_the_pinned_message():
    async with gm_after(*FIGHT) as seen:
        newest = seen.page.get_by_role("button", name="Newest")
        await expect(newest).to_be_hidden()
        await button(seen.page, "Pinned").tap()
        await expect(seen.messages.last).not_to_be_in_viewport()
        await newest.tap()
        await expect(button(seen.messages.last, "End turn")).to_be_in_viewport(ratio=1)
        await expect(newest).to_be_hidden()


async def test_a_builders_controls_stay_in_view_at_every_step():
    async with gm_after(*FIGHT) as seen:
        panel = await seen.send("/character build character:Guard")
        for number, step in enumerate(("Statistics", "Skills", "Weapons", "Armour", "Powers", "Kit"), 2):
            await panel.get_by_label("Step", exact=True).select_option(index=number)
            await expect(panel).to_contain_text(f"Building Guard: {step}")
            for control in await panel.locator(".row > *").all():
                await expect(control).to_be_in_viewport(ratio=1)


async def test_a_private_refusal_with_a_menu_is_shown_and_answered():
    async with (
        simulate(RefusingBot()) as server,
        web.listening(server, opening.welcome("chaos")) as url,
        screen(url, PHONE) as seen,
    ):
        one = await seen.send("/hail most:1")
        await expect(one).to_contain_text(QUESTION)
        await expect(one).to_contain_text("Only you can see this")
        await one.get_by_label("Choose").select_option("Tower guard")
        await expect(one).to_contain_text("Hailed Tower guard")

        several = await seen.send("/hail most:3")
        await several.locator("summary").tap()
        await expect(button(several, "Done")).to_be_in_viewport(ratio=1)
        for words in ("Gate guard", "Night guard", "Done"):
            await several.get_by_text(words).tap()
        await expect(several).to_contain_text("Hailed Gate guard and Night guard")
