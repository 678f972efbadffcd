import pytest

from bot.sandbox import webhooks


@pytest.fixture
def real_webhooks():
    with webhooks.as_in_discord():
        yield
