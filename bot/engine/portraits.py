"""What a portrait is: a link, or the name of a picture that was uploaded."""

import re
from urllib.parse import urlsplit

_DISCORDS_HOSTS = {"cdn.discordapp.com", "media.discordapp.net"}
_UPLOADED = re.compile(r"attachment://([0-9a-f]{32})\.webp")


def lasting(link: str) -> str:
    """Discord signs its own links for a day, and signs one afresh only if it comes with no parameters."""
    parts = urlsplit(link)
    return parts._replace(query="", fragment="").geturl() if parts.hostname in _DISCORDS_HOSTS else link


def file_name(digest: str) -> str:
    return f"{digest}.webp"


def of_picture(digest: str) -> str:
    """An embed shows a file of its own message by this address."""
    return f"attachment://{file_name(digest)}"


def pictures_in(*stored: str) -> set[str]:
    """The digest of each uploaded picture that any of these stored texts names."""
    return {digest for text in stored for digest in _UPLOADED.findall(text)}


def picture_in(portrait: str) -> str | None:
    """The digest of the picture, if the portrait was uploaded."""
    found = _UPLOADED.fullmatch(portrait) if portrait else None
    return found[1] if found else None
