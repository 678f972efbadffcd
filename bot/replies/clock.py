"""Discord's time, which the host's clock may not keep."""

import discord


def now() -> int:
    """Give the host's Unix time, on the clock that a simulated Discord can move."""
    return int(discord.utils.utcnow().timestamp())


class DiscordClock:
    """This tells the age of an id, allowing for how far the host's clock is from Discord's."""

    def __init__(self) -> None:
        self._host_ahead_by = 0.0

    def age(self, snowflake: int) -> float:
        """Give the seconds since Discord made this id."""
        return _age_by_host(snowflake) - self._host_ahead_by

    def set_by(self, new_message: int | None) -> None:
        """Set the clock by a message that has just been sent, whose id holds Discord's time."""
        if new_message:
            self._host_ahead_by = _age_by_host(new_message)


def _age_by_host(snowflake: int) -> float:
    made = ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return discord.utils.utcnow().timestamp() - made
