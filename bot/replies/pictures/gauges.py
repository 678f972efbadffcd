"""Bars: a meter with its thresholds, a figure against its limit, and a clock."""

from PIL import Image

from bot.replies.pictures import style
from bot.replies.pictures.style import Theme
from rules.core.vitals import Gauge

Box = tuple[int, int, int, int]
_NARROWEST_SEGMENT = 3
_SMALL = 22
_ROW = 26  # Of the thresholds' names.


def heading(gauge: Gauge) -> str:
    """Give a gauge's figures, as in “12/20” or “4 against Vitality 3”."""
    value = str(gauge.value).replace("-", "−")
    return f"{value} against {gauge.limit} {gauge.most}" if gauge.limit else f"{value}/{gauge.most}"


def segments(image: Image.Image, box: Box, inks: list[str]) -> None:
    """Fill a box with a segment of each ink, with gaps between them."""
    left, top, right, bottom = box
    pitch = (right - left) / len(inks)
    gap = 4 if pitch > 14 else 1
    for place, ink in enumerate(inks):
        image.paste(ink, (round(left + place * pitch), top, round(left + (place + 1) * pitch) - gap, bottom))


def clock(image: Image.Image, box: Box, value: int, most: int, theme: Theme) -> None:
    """Draw a segment for each point, or one bar if they would be too narrow to tell apart."""
    if most * _NARROWEST_SEGMENT <= box[2] - box[0]:
        segments(image, box, [theme.fire if place < value else theme.card for place in range(most)])
    else:
        _filled(image, box, value / most, theme.fire, theme)


def _filled(image: Image.Image, box: Box, share: float, ink: str, theme: Theme) -> None:
    left, top, right, bottom = box
    image.paste(theme.card, box)
    if share > 0:
        image.paste(ink, (left, top, left + max(3, round(min(1, share) * (right - left))), bottom))


def bar(image: Image.Image, box: Box, gauge: Gauge, theme: Theme) -> list[tuple[int, str]]:
    """Draw a gauge with a tick at each threshold, and give each tick's place across with its words."""
    left, top, right, bottom = box
    if gauge.limit:
        span = max(gauge.value, gauge.most)
        ticks = [(left + round((right - left) * gauge.most / span) - 2, "")]
        if span * _NARROWEST_SEGMENT <= right - left:
            segments(image, box, [theme.blood] * gauge.value + [theme.card] * (span - gauge.value))
        else:
            _filled(image, box, gauge.value / span, theme.blood, theme)
    else:
        least = min(0, gauge.value, *(each.at for each in gauge.thresholds))
        span = max(1, gauge.most - least)
        has_passed_one = any(gauge.value <= each.at for each in gauge.thresholds) and gauge.value < gauge.most
        _filled(image, box, (gauge.value - least) / span, theme.blood if has_passed_one else theme.text, theme)
        ticks = []
        for each in gauge.thresholds:
            across = left + round((right - left) * (min(each.at, gauge.most) - least) / span)
            ticks.append((across, f"{str(each.at).replace('-', '−')}: {each.name}"))
    for across, _ in ticks:
        image.paste(theme.ground, (across - 4, top, across + 4, bottom))
        image.paste(theme.fire, (across - 2, top - 5, across + 2, bottom + 5))
    return [(across, words) for across, words in ticks if words]


def rows_of_names(ticks: list[tuple[int, str]], left: int, right: int) -> list[list[tuple[int, str]]]:
    """Place each tick's words under it, on the first row that has room for them there."""
    rows: list[list[tuple[int, str]]] = []
    ends: list[int] = []
    for across, words in sorted(ticks):
        text = style.clipped(words, _SMALL, right - left)
        start = max(left, min(across - 2, right - style.width_of(text, _SMALL)))
        row = next((place for place, end in enumerate(ends) if end + 14 <= start), len(rows))
        if row == len(rows):
            rows.append([])
            ends.append(0)
        rows[row].append((start, text))
        ends[row] = start + style.width_of(text, _SMALL)
    return rows


def draw(image: Image.Image, gauge: Gauge, at: tuple[int, int], right: int, theme: Theme) -> int:
    """Draw a gauge with its name, figures and thresholds from a top left corner. Give where it ends below."""
    left, top = at
    figures = heading(gauge)
    width = style.width_of(figures, 26)
    style.write(image, at, gauge.name, 26, theme.muted, right - left - width - 12)
    style.write(image, (right - width, top), figures, 26, theme.text)
    ticks = bar(image, (left, top + 40, right, top + 58), gauge, theme)
    below = top + 66
    for row in rows_of_names(ticks, left, right):
        for start, text in row:
            style.write(image, (start, below), text, _SMALL, theme.muted)
        below += _ROW
    return below + 12
