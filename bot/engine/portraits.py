"""Links to portraits, as they are stored."""

from urllib.parse import urlsplit

_DISCORDS_HOSTS = {"cdn.discordapp.com", "media.discordapp.net"}
_EXPIRING = ("ex=", "is=", "hm=")


def lasting(link: str) -> str:
    """Discord signs its own links for a day, and signs them afresh in an embed if they come unsigned."""
    parts = urlsplit(link)
    if parts.hostname not in _DISCORDS_HOSTS:
        return link
    kept = [pair for pair in parts.query.split("&") if pair and not pair.startswith(_EXPIRING)]
    return parts._replace(query="&".join(kept)).geturl()
