"""The pictures that the bot draws. Pillow takes 4 MiB, so it is imported only when one is first needed."""

from bot.engine.maps import Map
from bot.engine.reply import Reply

CHART, MAP = "odds.png", "map.png"
DESCRIPTIONS = {MAP: "A map of the fight. The text above it says who stands where."}  # For screen readers.


def of_map(shown: Map) -> bytes:
    """Draw a map. It takes a while, so it belongs in a thread."""
    from bot.replies.pictures import maps  # noqa: PLC0415

    return maps.draw(shown)


def of_reply(reply: Reply) -> tuple[str, bytes]:
    """Draw a reply's map or chart, as a named file. This belongs in a thread too."""
    from bot.replies.pictures import charts  # noqa: PLC0415

    if reply.map:
        return MAP, of_map(reply.map)
    return CHART, charts.draw(reply.chart)
