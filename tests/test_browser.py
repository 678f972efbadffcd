"""The sandbox as a newcomer meets it: started from the command line, and played in a browser."""

import asyncio
import os
import re
import sys

import pytest

pytestmark = pytest.mark.browser


async def test_the_first_attack_and_the_first_turn(tmp_path):
    from playwright.async_api import expect  # noqa: PLC0415 (slow to import, and only this test needs it)

    from tests.support.browser import screen  # noqa: PLC0415

    real = tmp_path / "real.db"
    sandbox = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "sandbox", "--no-browser"),
        cwd=tmp_path,
        env=os.environ | {"WOUNDKEEPER_DATABASE": str(real)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        greeting = await asyncio.wait_for(sandbox.stdout.readline(), 60)
        (url,) = re.findall(r"http://127\.0\.0\.1:\S+", greeting.decode())
        async with screen(url, width=390) as seen:
            await seen.begin("attack")
            await seen.type("target", "gu")
            await seen.page.get_by_role("option", name="Guard · Unhurt").click()
            attack = await seen.send()
            await expect(attack).to_contain_text(re.compile("Erian (hits|misses) Guard"))
            await expect(attack).to_contain_text("5/6 shots")

            await seen.view_as("GM")
            await expect(await seen.command("fight start")).to_contain_text("Round 1: Ka'rel's turn")
            await expect(await seen.press("End turn")).to_contain_text("Round 1: Erian's turn")
    finally:
        sandbox.terminate()
        status = await sandbox.wait()
    assert status == 0
    assert not real.exists()
