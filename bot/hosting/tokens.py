"""Reading a bot's token as people paste it, and saying what else they may have pasted."""

import re

_WRAPPING = re.compile(r"^(?:DISCORD_TOKEN\s*=\s*)?[\s\"'“”`]*(?:Bot\s+)?|[\s\"'“”`]+$", re.IGNORECASE)
_THREE_PARTS = r"[\w-]+\.[\w-]+\.[\w-]+"
_MISTAKES = {
    r"\d{15,22}": "is a number, like the Application ID",
    r"[0-9a-fA-F]{64}": "looks like the Public Key",
    r"[\w-]{32}": "looks like the Client Secret",
    r"https?://.*": "is a link",
    r"[*•●]+": "is the dots that hide a token",
    r"(.{20,})\1": "has been pasted twice",
    r".*\s.*": "has a space or a line break in it",
}
WHERE_TO_GET_ONE = "On your application's Bot page, press Reset Token and then Copy."


def unwrapped(pasted: str) -> str:
    """Give a pasted token without any quotation marks, “Bot” or setting's name that came along with it."""
    return _WRAPPING.sub("", pasted.strip())


def oddity(token: str) -> str | None:
    """Say what shows that this can't be a bot's token, or give None. The words never quote the token."""
    for pattern, mistake in _MISTAKES.items():
        if re.fullmatch(pattern, token, re.DOTALL):
            return mistake
    if not (token.isascii() and token.isprintable()):
        return "has characters that no token has"
    if not re.fullmatch(_THREE_PARTS, token):
        return "isn't three parts joined by dots, so some of it may be missing"
    return None
