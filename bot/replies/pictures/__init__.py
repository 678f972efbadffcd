"""The pictures that the bot draws. Pillow takes 4 MiB, so it is imported only when one is first needed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.engine.cards import Card, Company
from bot.engine.maps import Map
from bot.engine.reply import Reply
from rules.basics import names
from rules.dice.odds import percent

CHART, MAP, CARD = "odds.png", "map.png", "state.jpg"
_LONGEST_DESCRIPTION = 1000


# Each thread that draws keeps several MiB for itself. A slow map mustn't keep a reply's picture waiting.
_FOR_REPLIES, _FOR_MAPS = ThreadPoolExecutor(1), ThreadPoolExecutor(1)


async def drawn(reply: Reply) -> bytes:
    """Draw a reply's picture, without holding up anything else."""
    thread = _FOR_MAPS if reply.map else _FOR_REPLIES
    return await asyncio.get_running_loop().run_in_executor(thread, of_reply, reply)


def name_in(reply: Reply) -> str | None:
    """Give the name of the file that a reply's picture goes as, or None if it has no picture."""
    if reply.map:
        return MAP
    if reply.chart:
        return CHART
    return CARD if reply.card else None


def of_map(shown: Map) -> bytes:
    """Draw a map."""
    from bot.replies.pictures import maps  # noqa: PLC0415

    return maps.draw(shown)


_of_a_recent_map = lru_cache(maxsize=32)(of_map)  # An edit of a tracker's text alone draws nothing.


def of_reply(reply: Reply) -> bytes:
    """Draw a reply's picture in this thread."""
    from bot.replies.pictures import cards, charts, company  # noqa: PLC0415

    if reply.map:
        return _of_a_recent_map(reply.map)
    if isinstance(reply.card, Card):
        return cards.draw(reply.card)
    if isinstance(reply.card, Company):
        return company.draw(reply.card)
    return charts.draw(reply.chart)


def on_paper(card: Card) -> bytes:
    """Draw a character's card on white, for printing."""
    from bot.replies.pictures import cards, style  # noqa: PLC0415

    return cards.draw(card, style.PAPER)


def describe(reply: Reply) -> str:
    """Say what a reply's picture shows, for a screen reader."""
    if isinstance(reply.card, Card):
        text = describe_card(reply.card)
    elif isinstance(reply.card, Company):
        party = names.counted(len(reply.card.cards), "character")
        text = f"The state of {party}. The text above it says the same."
    elif reply.map:
        text = "A map of the fight. The text above it says who stands where."
    else:
        text = "A bar chart. " + "; ".join(f"{label}: {percent(chance)}" for label, chance in reply.chart)
    return text[:_LONGEST_DESCRIPTION]


def describe_card(card: Card) -> str:
    """Put a character's card into words."""
    parts = []
    for site in card.vitals.wounds:
        parts.append(names.joined(f"{site.name} in the {site.location}", *site.remarks))
    parts += [f"{limb} lost" for limb in card.vitals.lost]
    for gauge in card.vitals.gauges:
        of_what = f"against {gauge.limit}" if gauge.limit else "of"
        parts.append(f"{gauge.name} {gauge.value} {of_what} {gauge.most}")
    parts += [f"{name} {figure}" for name, figure in card.vitals.figures]
    return f"A figure that shows how they are. {'; '.join([*parts, *card.words])}."
