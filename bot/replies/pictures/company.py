"""Everyone at a table in one picture, with its clocks."""

from math import ceil

from PIL import Image

from bot.engine.cards import MOST_WITH_FIGURES, Card, Company
from bot.engine.maps import Hurt
from bot.replies.pictures import figures, gauges, style
from bot.replies.pictures.style import DARK
from rules.core.steps import Pool
from rules.core.vitals import Gauge

_MARGIN = 16
_TILE, _STRIP, _CLOCK = 164, 108, 70  # Heights.
_SCALE = 0.33
_LOOKS = {Hurt.NOT: "unhurt", Hurt.SOME: "hurt", Hurt.BADLY: "badly hurt", Hurt.DOWN: "down", Hurt.DEAD: "dead"}


def draw(company: Company) -> bytes:
    """Draw a company as a JPEG."""
    has_figures = len(company.cards) <= MOST_WITH_FIGURES
    columns, height = (2, _TILE) if has_figures else (3, _STRIP)
    width = (style.WIDTH - _MARGIN) // columns
    below = _MARGIN + height * ceil(len(company.cards) / columns)
    image = Image.new("RGB", (style.WIDTH, below + _CLOCK * len(company.clocks) + _MARGIN // 2), DARK.ground)
    for place, card in enumerate(company.cards):
        row, column = divmod(place, columns)
        left, top = _MARGIN + column * width, _MARGIN + row * height
        if has_figures:
            _tile(image, card, left, top, left + width - _MARGIN)
        else:
            _strip(image, card, left, top, left + width - _MARGIN)
    for place, clock in enumerate(company.clocks):
        _clock(image, clock, below + _CLOCK * place)
    return style.as_jpeg(image)


def _tile(image: Image.Image, card: Card, left: int, top: int, right: int) -> None:
    figures.draw(image, card, (left, top), DARK, _SCALE)
    left += round(figures.WIDTH * _SCALE) + 12
    room = right - left
    style.write(image, (left, top), card.name, 28, DARK.muted if card.hurt >= Hurt.DOWN else DARK.text, room)
    lines = []
    gauge = card.vitals.gravest
    if gauge and card.hurt is not Hurt.DEAD:
        gauges.bar(image, (left, top + 44, right, top + 58), gauge, DARK)
        lines.append(_figures_of(card, gauge))
        top += 28
    words = _conditions(card) or ([] if lines else [_looks(card)])
    lines += style.wrapped(words, 22, room, most=2)
    for place, line in enumerate(lines):
        style.write(image, (left, top + 40 + 26 * place), line, 22, DARK.muted, room)


def _conditions(card: Card) -> list[str]:
    bleeds = any(site.bleeds for site in card.vitals.wounds)
    return ["Bleeding", *card.words] if bleeds else list(card.words)


def _looks(card: Card) -> str:
    """Say how hurt they are, by their gravest wound if they have any."""
    if card.vitals.wounds and card.hurt < Hurt.DOWN:
        return figures.gravest_first(card)[0].name
    return _LOOKS[card.hurt].capitalize()


def _figures_of(card: Card, gauge: Gauge) -> str:
    if not gauge.limit:
        return f"{gauge.name} {gauges.heading(gauge)}"
    name, figure = card.vitals.figures[0]
    return f"DMG {gauge.value} · {name} {figure}"


def _strip(image: Image.Image, card: Card, left: int, top: int, right: int) -> None:
    is_out = card.hurt >= Hurt.DOWN
    style.write(image, (left, top), card.name, 22, DARK.muted if is_out else DARK.text, right - left)
    gauge, words, lines = card.vitals.gravest, _conditions(card), []
    # An empty bar of damage would look like no health left.
    if gauge and gauge.value and not is_out:
        gauges.bar(image, (left, top + 32, right, top + 42), gauge, DARK)
        lines.append(_figures_of(card, gauge))
        top += 22
    elif not words or (card.vitals.wounds and not is_out):
        words = [_looks(card), *words]
    lines += style.wrapped(words, 22, right - left, most=1 if lines else 3)
    for place, line in enumerate(lines):
        style.write(image, (left, top + 25 + 24 * place), line, 22, DARK.muted, right - left)


def _clock(image: Image.Image, clock: Pool, top: int) -> None:
    right, count = style.WIDTH - _MARGIN, f"{clock.left}/{clock.most}"
    width = style.width_of(count, 26)
    style.write(image, (_MARGIN, top), clock.name, 26, DARK.text, right - width - 2 * _MARGIN)
    style.write(image, (right - width, top), count, 26, DARK.text)
    gauges.clock(image, (_MARGIN, top + 36, right, top + 56), clock.left, clock.most, DARK)
