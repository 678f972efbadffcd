"""A fighter's token. Its shape gives the side, and no mark on it depends on colour."""

from PIL.ImageDraw import ImageDraw

from bot.engine.maps import Hurt, Token
from bot.replies.pictures import style

PITCH = 62  # The square that one takes, with its ring and its badge.
_RADIUS = 23
_COLOURS = ("#8ec5ff", "#ffb45e", "#9be3a4", "#e0b0ff")
_CORNERS = (0, 4, 6, 5, 8)  # For each side. With none, it is a circle.
_BADGES = {Hurt.SOME: "!", Hurt.BADLY: "!!"}
_BLOOD = "#c4162a"


def draw(pen: ImageDraw, token: Token, x: int, y: int, radius: int = _RADIUS) -> None:
    """Draw a token around a point."""
    colour = _COLOURS[token.side % len(_COLOURS)]
    if token.has_the_turn:
        _shape(pen, token.side, (x, y), radius + 7, "white")
        _shape(pen, token.side, (x, y), radius + 2, "black")
    if token.hurt < Hurt.DOWN:
        _shape(pen, token.side, (x, y), radius, colour)
        _tag(pen, token.tag, x, y, "black")
    else:
        _shape(pen, token.side, (x, y), radius, style.RULE)
        _shape(pen, token.side, (x, y), radius - 3, style.BACKGROUND)
        pen.line((x - radius, y + radius, x + radius, y - radius), style.RULE, 4)
        if token.hurt is Hurt.DEAD:
            pen.line((x - radius, y - radius, x + radius, y + radius), style.RULE, 4)
        _tag(pen, token.tag, x, y, style.MUTED)
    if token.hurt in _BADGES:
        badge(pen, token.hurt, x + radius - 4, y - radius + 3)


def badge(pen: ImageDraw, hurt: Hurt, x: int, y: int) -> None:
    """Draw the mark of a wound around a point. A grave one is light on dark, and a lesser the reverse."""
    fill, ink = (_BLOOD, "white") if hurt is Hurt.BADLY else ("white", _BLOOD)
    pen.circle((x, y), 12, fill, outline=ink, width=2)
    pen.text((x, y), _BADGES[hurt], ink, style.font(19), anchor="mm")


def _shape(pen: ImageDraw, side: int, centre: tuple[int, int], radius: int, fill: str) -> None:
    corners = _CORNERS[side % len(_CORNERS)]
    x, y = centre
    if corners == 0:
        pen.circle(centre, radius + 1, fill)
    elif corners == 4:
        pen.rectangle((x - radius + 1, y - radius + 1, x + radius - 1, y + radius - 1), fill)
    else:
        pen.regular_polygon((x, y, radius * 1.16), corners, fill=fill)


def _tag(pen: ImageDraw, tag: str, x: int, y: int, ink: str) -> None:
    size = 25
    while size > 12 and style.width_of(tag, size) > 2 * _RADIUS - 2:
        size -= 1
    pen.text((x, y + 1), tag, ink, style.font(size), anchor="mm")
