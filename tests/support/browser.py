"""The sandbox's page, worked as a person works it."""

import asyncio
import re
import shutil
import sys
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 800}}

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Screen:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_role("combobox", name="Message")
        self.messages = page.get_by_role("article")
        self.here = page.locator("#here")
        self.places = page.locator("#places").get_by_role("button")
        self.notice = page.locator("#notice")
        self.suggestions = page.get_by_role("listbox").get_by_role("option")

    async def _redrawn(self, deed):
        async with self.page.expect_response(_new_view):
            await deed
        await self.settled()

    async def settled(self):
        """Wait until all that the page has sent is answered and drawn."""
        await self.page.evaluate("import('./api.js').then((api) => api.inTurn(() => {}))")

    async def play_as(self, person):
        await self._redrawn(self.page.get_by_label("Playing as").select_option(person))

    async def go(self, place):
        if await self.here.is_visible():
            await self.here.click()
        await self._redrawn(self.places.filter(has_text=place).click())

    async def answered(self, deed):
        """Do something, and give the newest message once there are more."""
        before = await self.messages.count()
        await deed
        await expect(self.messages).not_to_have_count(before)
        return self.messages.nth(await self.messages.count() - 1)

    async def enter(self, line):
        await self.box.fill(line)
        await self.box.press("Enter")

    async def send(self, line):
        return await self.answered(self.enter(line))

    async def press(self, label):
        return await self.answered(self.messages.get_by_role("button", name=label).last.click())

    async def scrolls_sideways(self):
        return await self.page.evaluate(
            "[document.documentElement, document.getElementById('scroller')]"
            ".some((part) => part.scrollWidth > part.clientWidth)"
        )


def _new_view(response):
    return response.url.endswith("/view") and response.request.post_data_json["revision"] is None


@asynccontextmanager
async def offline_page(device):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        yield await browser.new_page(**device)
        await browser.close()


@asynccontextmanager
async def screen(url, device=DESKTOP):
    """Fails on leaving if the page met an error, or asked anyone but the sandbox for anything."""
    async with offline_page(device) as page:
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(url)
        await expect(page.locator("#welcome h2")).to_be_visible()
        yield Screen(page)
    assert not errors
    assert all(request.startswith(url) for request in requests)


@asynccontextmanager
async def sandbox(*flags, python=sys.executable, **where):
    """Starts it from the command line, and gives its process and address."""
    process = await asyncio.create_subprocess_exec(
        python, "-m", "bot", "sandbox", "--no-browser", *flags, stdout=asyncio.subprocess.PIPE, **where
    )
    try:
        greeting = await asyncio.wait_for(process.stdout.readline(), 60)
        (url,) = re.findall(r"http://127\.0\.0\.1:\S+", greeting.decode())
        yield process, url
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
