"""Where things go on a map. Each spot is to scale, and its card goes in the nearest room that is free."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, dist

from bot.replies.pictures.style import WIDTH
from rules.core.ground import Spot

Point = tuple[int, int]
Size = tuple[int, int]

_CELL = 12  # Cards are placed on a grid of so many pixels.
_COLUMNS = WIDTH // _CELL
_SIDE_MARGIN, _END_MARGIN = 110, 70
_LEAST_HEIGHT = 480
_SHARE_FILLED = 0.55
_TRIES, _MOST_TRIED_FOR = 9, 16  # More spots than this are slow to lay out, and gain little by it.
_GUTTER, _GAP = 32, 12
_SHORT_STEM, _HIDDEN_STEM, _GOOD_ENOUGH = 50, 5, 0.5
_MOST_ACROSS = 4  # A line with more places than this runs down the page.


@dataclass(frozen=True)
class Layout:
    height: int
    pixels_per_metre: float
    dots: list[Point]
    corners: list[Point]  # The top left of each dot's card.


def arrange(spots: Sequence[Spot], sizes: Sequence[Size], places: int) -> Layout:
    """Lay out the spots and their cards. The clearest of a few tries is kept."""
    across, down = [spot.x for spot in spots], [-spot.y for spot in spots]
    if max(width for width, _ in sizes) <= WIDTH // 2 - _GUTTER:
        # It goes by the places if it can, so that the map doesn't turn as people move.
        is_crowded = places > _MOST_ACROSS or len(spots) > 2 * _MOST_ACROSS
        is_turned = is_crowded and _span(across) > 4 * _span(down)
    else:
        # So wide a card has no room beside a line that runs down the page, however tall the page is.
        is_turned = _span(down) > 4 * _span(across)
    if is_turned:
        across, down = [spot.y for spot in spots], across
        if not _span(across):
            return _in_two_columns(down, sizes)

    area = sum((width + _CELL) * (height + _CELL) for width, height in sizes)
    height = max(_LEAST_HEIGHT, round(area / _SHARE_FILLED / WIDTH))
    in_order = list(range(len(sizes)))
    largest_first = sorted(in_order, key=lambda index: -sizes[index][0] * sizes[index][1])
    tries: list[tuple[float, Layout]] = []
    most_tries = _TRIES if len(spots) <= _MOST_TRIED_FOR else 1
    while len(tries) < most_tries and not any(faults <= _GOOD_ENOUGH for faults, _ in tries):
        scale, dots = _to_scale(across, down, height)
        for order in (in_order, in_order[::-1], largest_first):
            if corners := _place_cards(dots, sizes, height, order):
                layout = Layout(height, scale, dots, corners)
                tries.append((_faults(layout, sizes), layout))
        height += height // 5
    _, best = min(tries, key=lambda attempt: attempt[0])
    return _trimmed(best, sizes)


def _in_two_columns(down: list[float], sizes: Sequence[Size]) -> Layout:
    """Lay a long line down the middle, with its cards in order on its two sides."""
    in_order = sorted(range(len(down)), key=down.__getitem__)
    columns = in_order[::2], in_order[1::2]
    height = max(_LEAST_HEIGHT, *(sum(sizes[index][1] + _GAP for index in column) for column in columns))
    scale, dots = _to_scale([0] * len(down), down, height)
    corners = {}
    for is_on_the_right, column in enumerate(columns):
        free_from = 0
        needed = sum(sizes[index][1] + _GAP for index in column)
        for index in column:
            width, its_height = sizes[index]
            beside_its_dot = dots[index][1] - its_height // 2
            top = max(free_from, min(beside_its_dot, height - needed))
            corners[index] = (WIDTH // 2 + (_GUTTER if is_on_the_right else -_GUTTER - width), top)
            free_from = top + its_height + _GAP
            needed -= its_height + _GAP
    return _trimmed(Layout(height, scale, dots, [corners[index] for index in range(len(down))]), sizes)


def _faults(layout: Layout, sizes: Sequence[Size]) -> float:
    """Say how hard it is to tell whose dot is whose: by long stems, and most by those behind a card."""
    cards = list(zip(layout.corners, sizes, strict=True))
    faults = 0.0
    for dot, card in zip(layout.dots, cards, strict=True):
        end = nearest_point(dot, *card)
        faults += max(0, dist(dot, end) - _SHORT_STEM) / _SHORT_STEM
        points = _along(dot, end)
        for other in cards:
            if other is not card and any(_is_within(point, *other) for point in points):
                faults += _HIDDEN_STEM
    return faults


def _along(start: Point, end: Point) -> list[Point]:
    """List points along a line, about a cell apart."""
    steps = ceil(dist(start, end) / _CELL)
    (x, y), (to_x, to_y) = start, end
    return [(x + (to_x - x) * step // steps, y + (to_y - y) * step // steps) for step in range(steps)]


def _is_within(point: Point, corner: Point, size: Size) -> bool:
    return 0 <= point[0] - corner[0] <= size[0] and 0 <= point[1] - corner[1] <= size[1]


def nearest_point(dot: Point, corner: Point, size: Size) -> Point:
    """Give the point of a card that is nearest to its dot."""
    (x, y), (left, top), (width, height) = dot, corner, size
    inset = 10  # Its corners are rounded.
    if left <= x <= left + width:
        return max(left + inset, min(x, left + width - inset)), max(top, min(y, top + height))
    return max(left, min(x, left + width)), max(top + inset, min(y, top + height - inset))


def _to_scale(across: list[float], down: list[float], height: int) -> tuple[float, list[Point]]:
    """Give the largest scale that fits the page, and each spot's pixel."""
    room = [(WIDTH - 2 * _SIDE_MARGIN, _span(across)), (height - 2 * _END_MARGIN, _span(down))]
    scale = min((pixels / metres for pixels, metres in room if metres), default=0)
    return scale, list(zip(_centred(across, scale, WIDTH), _centred(down, scale, height), strict=True))


def _span(figures: list[float]) -> float:
    return max(figures) - min(figures)


def _centred(figures: list[float], scale: float, pixels: int) -> list[int]:
    middle = (max(figures) + min(figures)) / 2
    return [round(pixels / 2 + (figure - middle) * scale) for figure in figures]


def is_a_line(dots: Sequence[Point]) -> bool:
    """Say whether the dots are all in one row or one column."""
    return len({x for x, _ in dots}) == 1 or len({y for _, y in dots}) == 1


def _place_cards(dots: list[Point], sizes: Sequence[Size], height: int, order: list[int]) -> list[Point] | None:
    """Place the cards in this order. Give None if one finds no room."""
    page = _Page(height)
    for x, y in dots:
        page.fill(x - _CELL, y - _CELL, (2 * _CELL, 2 * _CELL))
    if is_a_line(dots):
        (left, top), (right, bottom) = min(dots), max(dots)
        page.fill(left - _CELL, top - _CELL, (right - left + 2 * _CELL, bottom - top + 2 * _CELL))

    corners: dict[int, Point] = {}
    for index in order:
        corner = page.nearest_room(dots[index], sizes[index])
        if corner is None:
            return None
        page.fill_around(corner, sizes[index])
        for point in _along(dots[index], nearest_point(dots[index], corner, sizes[index])):
            page.fill(*point, (0, 0))
        corners[index] = corner
    return [corners[index] for index in range(len(dots))]


class _Page:
    """It knows which cells are taken. Each row is a number, with a bit for each of its cells."""

    def __init__(self, height: int) -> None:
        self._rows = [0] * (height // _CELL)

    def fill(self, left: int, top: int, size: Size) -> None:
        width, height = size
        first = left // _CELL
        taken = _run(first, (left + width) // _CELL - first + 1)
        for row in range(top // _CELL, min(len(self._rows), (top + height) // _CELL + 1)):
            self._rows[row] |= taken

    def fill_around(self, corner: Point, size: Size) -> None:
        """Take a card's cells and a margin, so that no two cards look like one."""
        (left, top), (width, height) = corner, size
        self.fill(left - _CELL, max(0, top - _CELL), (width + _CELL + _CELL // 2, height + _CELL + _CELL // 2))

    def nearest_room(self, dot: Point, size: Size) -> Point | None:
        columns, rows = (ceil((length + 1) / _CELL) for length in size)
        lefts = sorted((_cost(dot[0], column, size[0]), column) for column in range(1, _COLUMNS - columns + 1))
        found = []
        for row in range(len(self._rows) - rows + 1):
            taken = 0
            for cells in self._rows[row : row + rows]:
                taken |= cells
            for cost, column in lefts:
                if not taken & _run(column, columns):
                    found.append((cost + _cost(dot[1], row, size[1]), row, column))
                    break
        if not found:
            return None
        _, row, column = min(found)
        return column * _CELL, row * _CELL


def _run(first: int, count: int) -> int:
    return ((1 << count) - 1) << first


def _cost(dot: int, cell: int, length: int) -> float:
    """Say how ill a card suits its dot along one axis: mostly by the gap, and a little by being off centre."""
    start = cell * _CELL
    gap = max(0, start - dot, dot - start - length)
    off_centre = start + length / 2 - dot
    return gap**2 + off_centre**2 / 4


def _trimmed(layout: Layout, sizes: Sequence[Size]) -> Layout:
    """Take the empty space off the top and the bottom."""
    edges = [y + offset for _, y in layout.dots for offset in (-_CELL, _CELL)]
    for (_, top), (_, height) in zip(layout.corners, sizes, strict=True):
        edges += [top, top + height]
    cut = min(edges) - _CELL
    dots, corners = ([(x, y - cut) for x, y in points] for points in (layout.dots, layout.corners))
    return Layout(max(edges) - cut + _CELL, layout.pixels_per_metre, dots, corners)
