"""What the sandbox itself turns down, before anything reaches the bot."""


class NotSent(Exception):
    """Discord would not have sent this. The message names the cause and the fix."""
