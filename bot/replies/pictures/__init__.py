"""The pictures that the bot draws. Pillow takes 4 MiB, so it is imported only when one is first needed."""

from bot.engine.cards import Card, Company
from bot.engine.maps import Map
from bot.engine.reply import Reply
from rules.basics import names
from rules.dice.odds import percent

CHART, MAP, CARD = "odds.png", "map.png", "state.jpg"
_LONGEST_DESCRIPTION = 1000


def name_in(reply: Reply) -> str | None:
    """Give the name of the file that a reply's picture goes as, or None if it has no picture."""
    if reply.map:
        return MAP
    if reply.chart:
        return CHART
    return CARD if reply.card else None


def of_map(shown: Map) -> bytes:
    """Draw a map. It takes a while, so it belongs in a thread."""
    from bot.replies.pictures import maps  # noqa: PLC0415

    return maps.draw(shown)


def of_reply(reply: Reply) -> bytes:
    """Draw a reply's picture. This belongs in a thread too."""
    from bot.replies.pictures import cards, charts, company  # noqa: PLC0415

    if reply.map:
        return of_map(reply.map)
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
        text = f"How {names.counted(len(reply.card.cards), 'character')} are. The text above it says the same."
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
