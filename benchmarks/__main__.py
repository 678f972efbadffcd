"""`python -m benchmarks [rules] [load] [growth] [heavy] [crashes]` runs those parts, or all. It needs Linux."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from benchmarks import heavy, load, rules
from tests.support import crashes
from tests.support.loopback import Loopback

KILLS = int(os.environ.get("KILLS", "50"))


async def kill(folder):
    cut_short = 0
    for done in range(0, KILLS, crashes.MOST_KILLS):
        place = folder / str(done)
        place.mkdir()
        async with Loopback() as discord:
            times = min(crashes.MOST_KILLS, KILLS - done)
            cut_short += await crashes.kill_repeatedly(discord, place, times, seed=done)
    print(
        f"SIGKILL {KILLS} times, {cut_short} of them in mid-burst: nothing lost, half applied or applied twice"
    )


parts = sys.argv[1:] or ["rules", "load", "growth", "heavy", "crashes"]
if "rules" in parts:
    rules.run()
for part, work in (("load", load.run), ("growth", load.run_growth), ("heavy", heavy.run), ("crashes", kill)):
    if part in parts:
        # In the checkout, because the system's temporary folder may be in memory, where syncing is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as scratch:
            asyncio.run(work(Path(scratch)))
