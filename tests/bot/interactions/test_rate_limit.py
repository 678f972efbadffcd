"""How many commands a person has in a minute, and when they are told to try again."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.engine.reply import TooSoon
from bot.interactions.rate_limit import RateLimit

ANN, BOB = 1, 2


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=1000)
    monkeypatch.setattr("time.monotonic", lambda: clock.seconds)
    monkeypatch.setattr("discord.utils.utcnow", lambda: datetime.fromtimestamp(clock.seconds, UTC))
    return clock


def test_a_refusal_gives_the_second_after_the_oldest_command_stops_counting(clock):
    limit = RateLimit(2)
    limit.count(ANN)
    clock.seconds = 1020
    limit.count(ANN)
    with pytest.raises(TooSoon) as refused:
        limit.count(ANN)
    assert refused.value.until == 1061
    limit.count(BOB)


def test_a_command_counts_for_exactly_a_minute(clock):
    limit = RateLimit(2)
    limit.count(ANN)
    clock.seconds = 1059
    limit.count(ANN)
    with pytest.raises(TooSoon):
        limit.count(ANN)
    clock.seconds = 1060
    limit.count(ANN)
    with pytest.raises(TooSoon):
        limit.count(ANN)
