"""A character as one web page that needs nothing but itself, and prints on one sheet."""

import asyncio
from base64 import b64encode
from functools import cache
from importlib import resources
from typing import Any

from bot.engine import portraits
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.info import looking
from bot.replies import pictures
from bot.storage import pictures as stored
from rules import Line

_LARGEST_POINTS, _SMALLEST_POINTS = 10.5, 2.0
_LETTERS_AT_THE_LARGEST = 3000  # So many fill a sheet of Letter, which is the shorter paper.
_LETTERS_FOR_A_LINE = 45  # What each line takes besides its own text.


async def reply(context: Context, character: str | None) -> Reply:
    """Give the page in private, since it may have what is known only in the caller's private threads."""
    kept = looking.sheet_to_keep(context, character)
    digest = portraits.picture_in(kept.portrait)
    portrait = await stored.data_of(context.database, digest) if digest else None
    page = await asyncio.to_thread(_page, kept, portrait)
    advice = Line("", "Open it in a browser. It prints on one sheet of A4 or Letter.")
    return Reply(Story(f"{kept.name}'s sheet", (advice,)), private=True, files=(("sheet.html", page),))


def _page(kept: looking.SheetToKeep, portrait: bytes | None) -> bytes:
    html = _template().render(
        kept=kept,
        figure=b64encode(pictures.on_paper(kept.card)).decode(),
        description=pictures.describe_card(kept.card),
        portrait=b64encode(portrait).decode() if portrait else "",
        points=_points(kept),
    )
    return str(html).encode()


def _points(kept: looking.SheetToKeep) -> float:
    """Give the size of print at which it all fits. The room that a letter takes goes by the square of that."""
    letters = sum(len(line.sentence) + _LETTERS_FOR_A_LINE for line in (*kept.sheet, *kept.status))
    fitting = _LARGEST_POINTS * (_LETTERS_AT_THE_LARGEST / letters) ** 0.5
    return float(round(max(_SMALLEST_POINTS, min(_LARGEST_POINTS, fitting)), 1))


@cache
def _template() -> Any:
    import jinja2  # noqa: PLC0415 (many hosts never need it)

    text = resources.files(__package__).joinpath("sheet.html").read_text(encoding="utf-8")
    return jinja2.Template(text, autoescape=True, trim_blocks=True)
