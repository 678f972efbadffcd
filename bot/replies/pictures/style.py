"""What all our pictures share. Each has its own dark ground, so it suits a dark theme and a light one."""

import io
from functools import cache
from importlib import resources

from PIL import Image, ImageFont

WIDTH = 720  # A phone shows it at under half this, so no text is smaller than 22.
BACKGROUND, CARD, RULE, MUTED, TEXT, ACCENT = "#2b2d31", "#404249", "#80848e", "#c4c9ce", "#f2f3f5", "#f0a030"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Give our one font at a size."""
    path = resources.files(__package__).joinpath("DejaVuSansCondensed-Bold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> int:
    """Give the pixels that a text takes."""
    return round(font(size).getlength(text))


def clipped(text: str, size: int, room: int) -> str:
    """Give as much of a text as fits in so many pixels."""
    if width_of(text, size) <= room:
        return text
    while len(text) > 1 and width_of(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def as_png(image: Image.Image) -> bytes:
    """Give a picture's file."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
