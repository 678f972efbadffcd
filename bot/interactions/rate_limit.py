"""How often one person may use the bot."""

import time
from collections import OrderedDict, deque

from bot.engine.reply import TooSoon
from bot.replies import clock


class RateLimit:
    """Each person's commands in the last minute."""

    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def count(self, person: int) -> None:
        if not self._most:
            return
        now = time.monotonic()
        while self._recent and next(iter(self._recent.values()))[-1] <= now - 60:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(person, deque(maxlen=self._most))
        if len(times) == self._most and times[0] > now - 60:
            until = clock.now() + int(times[0] + 61 - now)
            raise TooSoon(f"That is over the limit of {self._most} commands a minute.", until)
        times.append(now)
        self._recent.move_to_end(person)
