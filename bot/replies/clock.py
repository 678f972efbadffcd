"""Discord's time, which the host's clock may not keep."""

import discord


def now() -> int:
    """The host's Unix time, on the clock that a simulated Discord can move."""
    return int(discord.utils.utcnow().timestamp())


class DiscordClock:
    def __init__(self) -> None:
        self._host_ahead_by = 0.0

    def age(self, snowflake: int) -> float:
        """Seconds since Discord made this id."""
        return _by_host(snowflake) - self._host_ahead_by

    def set_by(self, new_message: int | None) -> None:
        """A message's id holds the time at which Discord made it, which is now."""
        if new_message:
            self._host_ahead_by = _by_host(new_message)


def _by_host(snowflake: int) -> float:
    made = ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return discord.utils.utcnow().timestamp() - made
