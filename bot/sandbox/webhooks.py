"""Making simcord's webhooks do what Discord's do: post in threads, and carry the bot's buttons."""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from simcord.http.routes import interactions


def as_in_discord() -> AbstractContextManager[object]:
    """Patch simcord while the context lasts. It reaches into simcord, which is why that is pinned."""
    find = interactions._incoming_webhook

    def in_its_thread(request: Any) -> Any:
        webhook = find(request)
        return replace(webhook, channel_id=int(request.params.get("thread_id", webhook.channel_id)))

    def with_its_buttons(request: Any) -> tuple[dict[str, Any], bool]:
        return dict(request.body()), True

    return patch.multiple(
        interactions, _incoming_webhook=in_its_thread, _incoming_webhook_body=with_its_buttons
    )
