"""A bar chart of chances, sized to be read on a phone."""

import io
from collections.abc import Sequence
from fractions import Fraction

from rules.dice.odds import percent

_WIDTH, _ROW, _MARGIN = 720, 72, 24
_BACKGROUND, _TRACK, _BAR, _TEXT = "#2b2d31", "#404249", "#f0a030", "#f2f3f5"


def chart(rows: Sequence[tuple[str, Fraction]]) -> bytes:
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415 (4 MiB that many hosts never need)

    image = Image.new("RGB", (_WIDTH, _ROW * len(rows) + _MARGIN), _BACKGROUND)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(28)
    right = _WIDTH - _MARGIN
    for place, (label, chance) in enumerate(rows):
        top = _MARGIN // 2 + _ROW * place
        # Pillow's own font has no minus sign.
        pen.text((_MARGIN, top + 4), label.replace("−", "-"), _TEXT, font)
        pen.text((right, top + 4), percent(chance), _TEXT, font, anchor="ra")
        pen.rectangle((_MARGIN, top + 42, right, top + 58), _TRACK)
        if chance:
            pen.rectangle(
                (_MARGIN, top + 42, _MARGIN + max(2, round(chance * (right - _MARGIN))), top + 58), _BAR
            )
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
