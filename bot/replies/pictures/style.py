"""What all our pictures share. Each has its own dark ground, so it suits a dark theme and a light one."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH = 720  # A phone shows it at under half this, so no text is smaller than 22.
BACKGROUND, CARD, RULE, MUTED, TEXT, ACCENT = "#2b2d31", "#404249", "#80848e", "#c4c9ce", "#f2f3f5", "#f0a030"


class Theme(NamedTuple):
    """It holds the colours of a picture of someone's state."""

    ground: str
    card: str
    body: str
    muted: str
    text: str
    blood: str = "#d6283b"
    fire: str = ACCENT


DARK = Theme(BACKGROUND, CARD, RULE, MUTED, TEXT)
PAPER = Theme("#ffffff", "#e6e7ea", "#b5b9c0", "#4e5058", "#1e1f22")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Give our one font at a size."""
    path = resources.files(__package__).joinpath("DejaVuSansCondensed-Bold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def width_of(text: str, size: int) -> int:
    """Give the pixels that a text takes."""
    return round(font(size).getlength(text))


def clipped(text: str, size: int, room: int) -> str:
    """Give as much of a text as fits in so many pixels."""
    if width_of(text, size) <= room:
        return text
    text = text[: 3 * room // size]  # No letter is narrower than a third of its size.
    while len(text) > 1 and width_of(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(words: Iterable[str], size: int, room: int, most: int) -> list[str]:
    """Share out a list over at most so many lines. The last takes all that is left, and may not fit."""
    lines: list[str] = []
    for word in words:
        longer = f"{lines[-1]} · {word}" if lines else word
        if lines and (width_of(longer, size) <= room or len(lines) == most):
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def as_png(image: Image.Image) -> bytes:
    """Give a picture's file."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def as_jpeg(image: Image.Image) -> bytes:
    """Give the file of a picture that is drawn often. It takes a fifth of the time that a PNG does."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Image.Image:
    mask = Image.new("L", (width_of(text, size) + 2, round(1.3 * size)))
    ImageDraw.Draw(mask).text((0, 0), text, 255, font(size))
    return mask


def write(image: Image.Image, at: tuple[int, int], text: str, size: int, ink: str, room: int = WIDTH) -> int:
    """Write as much of a text as fits from a top left corner, and give where it ends across."""
    mask = _lettering(clipped(text, size, room), size)
    image.paste(ink, at, mask)
    return at[0] + mask.width
