"""A bar chart of chances, sized to be read on a phone."""

import io
from collections.abc import Sequence
from fractions import Fraction

from rules.dice.odds import percent

_WIDTH, _HEIGHT_OF_EACH, _MARGIN = 720, 72, 24
_BACKGROUND, _TRACK, _BAR, _TEXT = "#2b2d31", "#404249", "#f0a030", "#f2f3f5"


def chart(chances: Sequence[tuple[str, Fraction]]) -> bytes:
    """Draw a PNG with a labelled bar for each chance."""
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415 (4 MiB that many hosts never need)

    image = Image.new("RGB", (_WIDTH, _HEIGHT_OF_EACH * len(chances) + _MARGIN), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(28)
    left, right = _MARGIN, _WIDTH - _MARGIN
    for index, (label, chance) in enumerate(chances):
        top = _MARGIN // 2 + _HEIGHT_OF_EACH * index
        text_top, bar_top, bar_bottom = top + 4, top + 42, top + 58
        # Pillow's own font has no minus sign.
        pen.text((left, text_top), label.replace("−", "-"), _TEXT, font)
        pen.text((right, text_top), percent(chance), _TEXT, font, anchor="ra")
        pen.rectangle((left, bar_top, right, bar_bottom), _TRACK)
        if chance:
            bar_width = max(2, round(chance * (right - left)))
            pen.rectangle((left, bar_top, left + bar_width, bar_bottom), _BAR)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
