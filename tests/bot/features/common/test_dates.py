"""The calendar in words, and naming an hour of it."""

import pytest

from bot.engine.downtime_records import Calendar
from bot.features.common import dates

EVE_ON_DAY_3 = Calendar(hour=2 * 24 + 8, date="Harvest Eve", named_on=2)


@pytest.mark.parametrize(
    ("hour", "text"),
    [
        (24, "Day 2, 00:00 · 1 day before Harvest Eve"),
        (48, "Day 3, 00:00 · Harvest Eve"),
        (96, "Day 5, 00:00 · 2 days after Harvest Eve"),
    ],
)
def test_days_are_counted_from_the_one_that_was_named(hour, text):
    assert dates.in_words(EVE_ON_DAY_3, hour) == text


def test_a_day_that_gets_another_number_keeps_its_name():
    calendar, hour = dates.renamed(EVE_ON_DAY_3, EVE_ON_DAY_3.hour, "Day 10")
    assert dates.in_words(calendar, hour) == "Day 10, 08:00 · Harvest Eve"
