"""Who is asking, where, and with what file."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.storage.queries import Place


@dataclass(frozen=True, slots=True)
class Caller:
    user: int
    name: str
    interaction: int
    now: int  # Unix time.
    channel: int
    guild: int | None = None
    parent: int | None = None  # Set in a thread or forum post.
    in_forum: bool = False
    in_private_thread: bool = False
    manages_server: bool = False
    upload_limit: int = 10 * 2**20

    @property
    def place(self) -> Place:
        return self.channel, self.parent


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]
