"""The sandbox's page, worked as a person works it."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Screen:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list article.channel-message")

    async def view_as(self, person):
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await self.page.locator("#viewer-picker").select_option(label=person)
        await expect(self.page.locator("#channel-composer-input")).to_be_editable()

    async def _answered(self, deed):
        before = await self.messages.last.get_attribute("data-message-id")
        # simcord's page can drop a press while it has another request out, so press again as a person would.
        for last_try in (False, False, True):
            await deed()
            try:
                await expect(self.messages.last).not_to_have_attribute("data-message-id", before)
                break
            except AssertionError:
                if last_try:
                    raise
        return self.messages.last

    async def begin(self, command):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()

    async def type(self, option, text):
        field = self.page.locator(f"input[data-option={option}]")
        if not await field.count():
            if not await (offered := self.page.get_by_role("option", name=re.compile(rf"^{option}\b"))).count():
                await self.page.locator(".command-ghost").click()
            await offered.first.click()
        await field.fill(text)

    async def send(self):
        return await self._answered(self.page.locator("#send-message").click)

    async def command(self, command, /, **options):
        await self.begin(command)
        for option, text in options.items():
            await self.type(option, text)
        return await self.send()

    async def press(self, label):
        return await self._answered(self.messages.get_by_role("button", name=label).last.click)


@asynccontextmanager
async def screen(url, width=1100, height=900):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(url)
        shown = Screen(page)
        await expect(shown.messages.first).to_be_visible()
        yield shown
        await browser.close()
