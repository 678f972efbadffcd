"""A portrait that is given on a sheet as a link."""

import re

from rules.basics.errors import Refusal, Remedy
from rules.core.model import PORTRAIT, C

LONGEST_LINK = 500

_MESSAGE_LINK = re.compile(r"https?://(?:\w+\.)?discord(?:app)?\.com/channels/", re.IGNORECASE)


def with_link(character: C, link: str, before: C) -> C:
    """Give the character with this portrait. A link to a message is refused, unless they had it before."""
    link = link.strip("<>")
    if not re.fullmatch(PORTRAIT, link, re.ASCII) or len(link) > LONGEST_LINK:
        raise Refusal(
            f"A portrait is a link to a picture, starting https://, of at most {LONGEST_LINK} characters."
        )
    if _MESSAGE_LINK.match(link) and link != before.portrait:
        raise Refusal("That link is to a message, and not to its picture.", Remedy.UPLOAD_A_PORTRAIT)
    return character.but(portrait=link)
