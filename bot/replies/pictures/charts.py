"""A bar chart of chances, sized to be read on a phone."""

from collections.abc import Sequence
from fractions import Fraction

from PIL import Image, ImageDraw

from bot.replies.pictures import style
from rules.dice.odds import percent

_HEIGHT_OF_EACH, _MARGIN, _SIZE = 72, 24, 28
_ROOM_FOR_A_LABEL = 540


def draw(chances: Sequence[tuple[str, Fraction]]) -> bytes:
    """Draw a PNG with a labelled bar for each chance."""
    image = Image.new("RGB", (style.WIDTH, _HEIGHT_OF_EACH * len(chances) + _MARGIN), style.BACKGROUND)
    pen, font = ImageDraw.Draw(image), style.font(_SIZE)
    left, right = _MARGIN, style.WIDTH - _MARGIN
    for index, (label, chance) in enumerate(chances):
        top = _MARGIN // 2 + _HEIGHT_OF_EACH * index
        text_top, bar_top, bar_bottom = top + 4, top + 42, top + 58
        pen.text((left, text_top), style.clipped(label, _SIZE, _ROOM_FOR_A_LABEL), style.TEXT, font)
        pen.text((right, text_top), percent(chance), style.TEXT, font, anchor="ra")
        pen.rectangle((left, bar_top, right, bar_bottom), style.CARD)
        if chance:
            bar_width = max(2, round(chance * (right - left)))
            pen.rectangle((left, bar_top, left + bar_width, bar_bottom), style.ACCENT)
    return style.as_png(image)
