"""What a portrait is: a link, or the name of a picture that was uploaded."""

import re
from urllib.parse import urlsplit

_DISCORDS_HOSTS = {"cdn.discordapp.com", "media.discordapp.net"}
_UPLOADED = re.compile(r"attachment://(?P<digest>[0-9a-f]{32})\.webp")


def lasting(link: str) -> str:
    """Give a link in a form that won't expire.

    Discord signs its own links for a day, and signs one afresh only if it comes with no parameters.
    """
    parts = urlsplit(link)
    if parts.hostname not in _DISCORDS_HOSTS:
        return link
    return parts._replace(query="", fragment="").geturl()


def file_name(digest: str) -> str:
    """Give the name under which an uploaded picture is attached to a message."""
    return f"{digest}.webp"


def of_picture(digest: str) -> str:
    """Give the portrait for an uploaded picture. An embed shows a file of its own message by this address."""
    return f"attachment://{file_name(digest)}"


def pictures_in(*stored: str) -> set[str]:
    """Give the digest of each uploaded picture that any of these stored texts names."""
    digests: set[str] = set()
    for text in stored:
        digests.update(_UPLOADED.findall(text))
    return digests


def picture_in(portrait: str) -> str | None:
    """Give the digest of a portrait's picture, or None unless it was uploaded."""
    if not portrait:
        return None
    found = _UPLOADED.fullmatch(portrait)
    return found["digest"] if found else None
