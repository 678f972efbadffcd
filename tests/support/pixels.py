"""Reading a picture that the bot drew: where a text is written, and where a colour lies."""

import io
import re
from functools import cache, cached_property
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageStat

from bot.replies.pictures import style

LEGIBLE_SIZES = range(22, 29)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2

    def grown(self, by):
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, across, down):
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def holds(self, other):
        holds_across = self.left <= other.left and other.right <= self.right
        return holds_across and self.top <= other.top and other.bottom <= self.bottom

    def overlaps(self, other):
        overlaps_across = self.left < other.right and other.left < self.right
        return overlaps_across and self.top < other.bottom and other.top < self.bottom

    def is_level_with(self, other):
        return abs(self.y - other.y) <= 5

    def is_above(self, other):
        return self.bottom <= other.top

    def is_left_of(self, other):
        return self.right <= other.left


class Picture:
    """It is made from an image or a file's bytes. What it lists is in reading order."""

    def __init__(self, image):
        self.image = Image.open(io.BytesIO(image)) if isinstance(image, bytes) else image
        self.box = Box(0, 0, *self.image.size)
        self._blur = 8 if self.image.format == "JPEG" else 0

    def __contains__(self, text):
        return bool(self.texts(text))

    def text(self, text):
        """The box round a text that is written just once."""
        found = self.texts(text)
        assert len(found) == 1, f"{text!r} is written {len(found)} times"
        return found[0]

    def texts(self, text):
        """A box round each place where a text is written legibly, even as part of a longer one."""
        found = []
        for size in LEGIBLE_SIZES:
            (width, height), samples = _letters(text, size)
            corners = self._bits[True] | self._bits[False]
            for x, y, is_inked in samples:
                corners &= self._bits[is_inked] >> (y * self.box.width + x)
                if not corners:
                    break
            while corners:
                place = corners.bit_length() - 1
                corners ^= 1 << place
                top, left = divmod(place, self.box.width)
                box = Box(left, top + 1, left + width, top + height - 1)
                if not any(box.overlaps(other) for other in found):
                    found.append(box)
        return sorted(found, key=lambda box: (box.top, box.left))

    def brightness(self, box):
        return ImageStat.Stat(self.image.crop(box).convert("L")).mean[0]

    def colour_at(self, x, y):
        return "#{:02x}{:02x}{:02x}".format(*self.image.getpixel((int(x), int(y)))[:3])

    def patches(self, colour, within=None, thickness=1):
        """A box round each patch of a colour. What is thinner than an odd number of pixels is left out."""
        within = within or self.box
        mask = self._mask(colour, within)
        if thickness > 1:
            mask = mask.filter(ImageFilter.BoxBlur(thickness // 2)).point([0] * 255 + [255])
        return [box.moved(within.left, within.top).grown(thickness // 2) for box in _pieces(mask)]

    def around(self, colour, within=None):
        """The box round all of a colour, if there is any."""
        within = within or self.box
        box = self._mask(colour, within).getbbox()
        return box and Box(*box).moved(within.left, within.top)

    def drawn(self, within=None):
        """The box round all that stands out from the ground, if anything does."""
        within = within or self.box
        box = self._inked.crop(within).getbbox()
        return box and Box(*box).moved(within.left, within.top)

    def _mask(self, colour, within):
        part = self.image.crop(within)
        difference = ImageChops.difference(part, Image.new("RGB", part.size, ImageColor.getrgb(colour)))
        return difference.convert("L").point([255 * (shade <= self._blur) for shade in range(256)])

    @cached_property
    def _inked(self):
        grey = self.image.convert("L")
        ground = grey.getpixel((grey.width - 1, 0))
        return grey.point([255 * (abs(shade - ground) > 50) for shade in range(256)])

    @cached_property
    def _bits(self):
        """The inked pixels and the bare ones, each as a number with a bit a pixel, which is quick to search."""
        assert self.box.width % 8 == 0
        packed = self._inked.convert("1", dither=Image.Dither.NONE).tobytes("raw", "1;R")
        inked = int.from_bytes(packed, "little")
        return {True: inked, False: inked ^ ((1 << 8 * len(packed)) - 1)}


@cache
def _letters(text, size):
    """The size of a text, and some of its pixels that are wholly inked or wholly bare."""
    mask = Image.new("L", (size * (len(text) + 2), 2 * size))
    ImageDraw.Draw(mask).text((size, 0), text, 255, style.font(size))
    letters = Box(*mask.getbbox())
    # With no bare row over and under it, an ellipsis would be found in any three upright strokes.
    mask = mask.crop(letters._replace(top=letters.top - 1, bottom=letters.bottom + 1))
    shades = mask.tobytes()
    samples = []
    for place in range(0, len(shades), 1 + len(shades) // 400):
        if shades[place] in {0, 255}:
            y, x = divmod(place, mask.width)
            samples.append((x, y, shades[place] == 255))
    return mask.size, samples


def _pieces(mask):
    """Cut a mask along its empty rows and columns, for as long as it has any."""
    columns, rows = (list(re.finditer(b"\1+", bytes(used))) for used in mask.getprojection())
    if len(rows) > 1:
        parts = [Box(0, row.start(), mask.width, row.end()) for row in rows]
    elif len(columns) > 1:
        parts = [Box(column.start(), 0, column.end(), mask.height) for column in columns]
    else:
        return [Box(*mask.getbbox())] if rows else []
    return [piece.moved(part.left, part.top) for part in parts for piece in _pieces(mask.crop(part))]


def canvas(width=720, height=200):
    return Image.new("RGB", (width, height), style.BACKGROUND)
