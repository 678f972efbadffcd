"""How often one person may use the bot."""

import time
from collections import OrderedDict, deque

from bot.engine.reply import TooSoon
from bot.replies import clock


class RateLimit:
    """This keeps the times of each person's commands in the last minute."""

    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def count(self, person: int) -> None:
        """Count a command, or refuse it if the person is over the limit. A limit of 0 refuses none."""
        if not self._most:
            return
        now = time.monotonic()
        a_minute_ago = now - 60
        self._forget_those_idle_since(a_minute_ago)
        times = self._recent.setdefault(person, deque(maxlen=self._most))
        if len(times) == self._most and times[0] > a_minute_ago:
            seconds_to_wait = int(times[0] + 61 - now)
            until = clock.now() + seconds_to_wait
            raise TooSoon(f"That is over the limit of {self._most} commands a minute.", until)
        times.append(now)
        self._recent.move_to_end(person)

    def _forget_those_idle_since(self, moment: float) -> None:
        # People are kept in the order of their last commands, so the first has been idle longest.
        while self._recent:
            times = next(iter(self._recent.values()))
            if times[-1] > moment:
                return
            self._recent.popitem(last=False)
