"""`python -m benchmarks [rules] [load] [growth] [heavy] [flood] [crashes]` runs those, or all, on Linux."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import heavy, load, rules
from tests.support import crashes
from tests.support.loopback import Loopback

KILLS = int(os.environ.get("KILLS", "200"))


async def kill(folder):
    counts = Counter()
    for done in range(0, KILLS, crashes.MOST_KILLS):
        place = folder / str(done)
        place.mkdir()
        async with Loopback() as discord:
            times = min(crashes.MOST_KILLS, KILLS - done)
            counts += await crashes.kill_repeatedly(discord, place, times, seed=done)
    done = ", ".join(f"{count} {what}" for what, count in sorted(counts.items()))
    print(f"SIGKILL {KILLS} times ({done}): nothing lost, half done, doubled or stranded")


parts = sys.argv[1:] or ["rules", "load", "growth", "heavy", "flood", "crashes"]
if "rules" in parts:
    rules.run()
for part, work in (
    ("load", load.run),
    ("growth", load.run_growth),
    ("heavy", heavy.run),
    ("flood", heavy.run_floods),
    ("crashes", kill),
):
    if part in parts:
        # In the checkout, because the system's temporary folder may be in memory, where syncing is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as scratch:
            asyncio.run(work(Path(scratch)))
