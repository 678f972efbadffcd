"""A fight's map: a dot for each spot, to scale, and beside it a card with whoever stands there."""

from dataclasses import dataclass
from math import ceil, floor, log10

from PIL import Image, ImageDraw

from bot.engine.maps import Hurt, Map, Station, Token
from bot.replies.pictures import map_layout, style, tokens
from bot.replies.pictures.map_layout import Layout, Point, Size
from rules.core.ground import COVER_NAMES, in_metres

_MOST_NAMED = 8  # With more fighters than this, a token has only its tag.
_MOST_MEASURED = 12  # With more cards than this on a plane, their metres are left to the scale.
_PADDING, _LINE, _MARGIN = 8, 32, 16
_HEADING, _SMALL = 27, 23
_ROOM_FOR_A_NAME = 220
_KEY_LINE = 44
_HURT_NAMES = {Hurt.SOME: "hurt", Hurt.BADLY: "badly hurt", Hurt.DOWN: "down", Hurt.DEAD: "dead"}


@dataclass(frozen=True)
class _Card:
    station: Station
    with_names: bool
    with_metres: bool

    @property
    def heading(self) -> str:
        return style.clipped(self.station.name, _HEADING, _ROOM_FOR_A_NAME)

    @property
    def remark(self) -> str:
        """It is the small text: the spot, and any cover."""
        spot = str(self.station.spot) if self.with_metres else ""
        return ", ".join(filter(None, [spot, COVER_NAMES[self.station.cover]]))

    @property
    def columns(self) -> int:
        count = len(self.station.tokens)
        if self.with_names:
            return 1
        return max(1, min(count, 5 if count <= 20 else 10))

    def name_of(self, token: Token) -> str:
        return style.clipped(token.name, _SMALL, _ROOM_FOR_A_NAME) if self.with_names else ""

    @property
    def size(self) -> Size:
        fighters = self.station.tokens
        widths = [style.width_of(self.heading, _HEADING), style.width_of(self.remark, _SMALL)]
        for token in fighters:
            name = self.name_of(token)
            widths.append(self.columns * tokens.PITCH + (style.width_of(name, _SMALL) + 6 if name else 0))
        lines = bool(self.heading) + bool(self.remark)
        height = lines * _LINE + ceil(len(fighters) / self.columns) * tokens.PITCH
        return max(widths) + 2 * _PADDING, height + _PADDING


def draw(shown: Map) -> bytes:
    """Draw a map as a PNG."""
    is_a_line = not any(station.spot.y for station in shown.stations)
    with_names = len(shown.tokens) <= _MOST_NAMED
    with_metres = is_a_line or len(shown.stations) <= _MOST_MEASURED
    cards = [_Card(station, with_names, with_metres) for station in shown.stations]
    places = sum(bool(station.name) for station in shown.stations)
    sizes = [card.size for card in cards]
    layout = map_layout.arrange([station.spot for station in shown.stations], sizes, places)
    key = _key_lines(shown)
    image = Image.new("RGB", (style.WIDTH, layout.height + (len(key) + 1) * _KEY_LINE + 4), style.BACKGROUND)
    pen = ImageDraw.Draw(image)

    if map_layout.is_a_line(layout.dots):
        pen.line((min(layout.dots), max(layout.dots)), style.RULE, 4)
    for dot, corner, size in zip(layout.dots, layout.corners, sizes, strict=True):
        pen.line((dot, map_layout.nearest_point(dot, corner, size)), style.TEXT, 3)
    for card, dot, corner, size in zip(cards, layout.dots, layout.corners, sizes, strict=True):
        _draw_card(pen, card, corner, size)
        pen.circle(dot, 9 if card.station.name else 6, style.TEXT, outline=style.BACKGROUND, width=2)
    _draw_scale(pen, layout)
    _draw_key(pen, key, layout.height + _KEY_LINE)
    return style.as_png(image)


def _draw_card(pen: ImageDraw.ImageDraw, card: _Card, corner: Point, size: Size) -> None:
    """A place with cover has a wall round it, which is thicker for heavy cover."""
    (left, top), (width, height) = corner, size
    wall = 2 * card.station.cover
    pen.rounded_rectangle((left, top, left + width, top + height), 10, style.CARD, style.MUTED, wall)
    left, top = left + _PADDING, top + _PADDING // 2
    for text, text_size, ink in [(card.heading, _HEADING, style.TEXT), (card.remark, _SMALL, style.MUTED)]:
        if text:
            pen.text((left, top + _LINE // 2), text, ink, style.font(text_size), anchor="lm")
            top += _LINE
    for index, token in enumerate(card.station.tokens):
        row, column = divmod(index, card.columns)
        x, y = left + column * tokens.PITCH + tokens.PITCH // 2, top + row * tokens.PITCH + tokens.PITCH // 2
        tokens.draw(pen, token, x, y)
        pen.text(
            (x + tokens.PITCH // 2 + 4, y), card.name_of(token), style.TEXT, style.font(_SMALL), anchor="lm"
        )


def _draw_scale(pen: ImageDraw.ImageDraw, layout: Layout) -> None:
    """Draw a bar for the largest round length that takes at most a third of the width."""
    if not layout.pixels_per_metre:
        return
    most = style.WIDTH / 3 / layout.pixels_per_metre
    power = 10.0 ** floor(log10(most))
    metres = max(0.1, *(step * power for step in (1, 2, 5) if step * power <= most))
    left, y = _MARGIN, layout.height + _KEY_LINE // 2
    right = left + round(metres * layout.pixels_per_metre)
    pen.line([(left, y - 8), (left, y + 6), (right, y + 6), (right, y - 8)], style.MUTED, 3)
    pen.text((right + 10, y), in_metres(metres), style.MUTED, style.font(_SMALL), anchor="lm")


def _key_lines(shown: Map) -> list[list[tuple[Token, str]]]:
    """List each mark that the map uses with its meaning, as many on a line as fit."""
    marks = []
    for side in sorted({token.side for token in shown.tokens}):
        marks.append((Token("", "", side, Hurt.NOT, False), style.clipped(shown.sides[side], _SMALL, 160)))
    if any(token.has_the_turn for token in shown.tokens):
        marks.append((Token("", "", 0, Hurt.NOT, True), "to act"))
    for hurt in sorted({token.hurt for token in shown.tokens} - {Hurt.NOT}):
        marks.append((Token("", "", 0, hurt, False), _HURT_NAMES[hurt]))

    lines: list[list[tuple[Token, str]]] = [[]]
    for mark in marks:
        if sum(_width_in_key(text) for _, text in [*lines[-1], mark]) > style.WIDTH - _MARGIN:
            lines.append([])
        lines[-1].append(mark)
    return lines


def _width_in_key(text: str) -> int:
    return style.width_of(text, _SMALL) + 60


def _draw_key(pen: ImageDraw.ImageDraw, lines: list[list[tuple[Token, str]]], top: int) -> None:
    for number, line in enumerate(lines):
        x, y = _MARGIN + 14, top + number * _KEY_LINE + _KEY_LINE // 2 - 4
        for token, text in line:
            if token.hurt in {Hurt.SOME, Hurt.BADLY}:
                tokens.badge(pen, token.hurt, x, y)
            else:
                tokens.draw(pen, token, x, y, radius=8 if token.has_the_turn else 12)
            pen.text((x + 23, y), text, style.MUTED, style.font(_SMALL), anchor="lm")
            x += _width_in_key(text)
