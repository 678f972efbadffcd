"""The /rule command."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line
from rules.basics import names
from rules.core.topics import Paragraph, Topic
from rules.game.game import Game
from rules.play import rulebook

_OTHER_NAMES = {
    "sheets": "Sheet",
    "syntax": "Sheet",
    "treat": "First aid",
    "surrendered": "Surrender",
    "resist": "Using powers and items",
    "nowound": "Armour",
    **dict.fromkeys(["map", "place", "places"], "Ground"),
    **dict.fromkeys(["money", "purse", "clock"], "Counters"),
    **dict.fromkeys(["surgery", "care"], "Surgery and care"),
    **dict.fromkeys(["shop", "price"], "Prices"),
}


def topics(context: Context) -> dict[str, Topic]:
    """Give all that the caller can look up, by name, with the chapters first.

    Of several with one name, such as a table's own gear and a rule, the later are numbered.
    """
    every_topic = [*rulebook.topics(context.game, for_a_gm=context.is_gm), *_own_conditions(context)]
    every_topic.sort(key=lambda topic: not topic.chapter)
    found: dict[str, Topic] = {}
    seen: Counter[str] = Counter()
    for topic in every_topic:
        folded = names.fold(topic.name)
        seen[folded] += 1
        name = topic.name
        if seen[folded] > 1:
            name += f" ({seen[folded]})"
        found[name] = topic
    return found


def _own_conditions(context: Context) -> list[Topic]:
    """Give a topic for each of the table's own conditions that the caller may know of."""
    # One that only hidden NPCs have is among their figures.
    seen_in_play: set[str] = set()
    for seat in context.table.seats.values():
        if not seat.character.hidden:
            seen_in_play.update(seat.character.state.effects)
    found = []
    for name, effect in context.table.props.effects.items():
        is_secret = name not in seen_in_play
        if context.is_gm or not is_secret:
            paragraph = Paragraph(f"This table's own condition: {effect}.")
            found.append(Topic(name, (paragraph,), chapter=False, for_gms=is_secret))
    return found


def rule(context: Context, text: str) -> Reply:
    """Show the topic that the text names or is a word in. One that is for the GMs is shown in private."""
    known = topics(context)
    topic = _topic(context.game, known, text)
    lines = _topic_lines(topic)
    if topic.sheet:
        lines.append(Pointer("To copy", command=f"/character create name:Mira sheet:{topic.sheet}"))
    for name in _namesakes(known, topic):
        lines.append(Pointer("See also", command=f"/rule topic:{name}"))
    return Reply(Story(f"{context.game.title}: {topic.name}", tuple(lines)), private=topic.for_gms)


def _topic_lines(topic: Topic) -> list[Passage]:
    lines: list[Passage] = []
    after_the_rows = []
    for paragraph in topic.paragraphs:
        line = Line("Our ruling:" if paragraph.ruling else "", paragraph.text)
        # The rows are what was asked for, so rulings on them come after them.
        if paragraph.ruling and topic.rows:
            after_the_rows.append(line)
        else:
            lines.append(line)
    for row in topic.rows:
        lines.append(_row_line(topic, row))
    lines += after_the_rows
    return lines


def _row_line(topic: Topic, row: Sequence[str]) -> Line:
    """Give a row in brief, labelled with its first cell. If several follow, each has its column's name."""
    first, *cells = row[: topic.brief_columns]
    if len(cells) == 1:
        return Line(first, cells[0])
    figures = []
    for column, cell in zip(topic.columns[1:], cells, strict=False):
        if cell:
            figures.append(f"{column}: {cell}")
    return Line(first, " · ".join(figures))


def _namesakes(known: dict[str, Topic], topic: Topic) -> list[str]:
    """Name the other topics that are called the same, such as a table's own power called after a rule."""
    found = []
    for name, other in known.items():
        is_called_the_same = names.fold(other.name) == names.fold(topic.name)
        if is_called_the_same and other != topic and not other.for_gms:
            found.append(name)
    return found


def _topic(game: Game, known: dict[str, Topic], text: str) -> Topic:
    """Find a topic by its name, or by a word of its name, or else by a word in it. Refuse if none fits."""
    aliases = game.rules.aliases_of(list(known))
    for alias, meant in _OTHER_NAMES.items():
        if meant in known:
            aliases[alias] = meant
    if name := names.exact(text, known, aliases):
        return known[name]
    word = re.compile(rf"(?<!\w){re.escape(text.strip())}", re.IGNORECASE)
    named = [name for name in known if word.search(name)]
    if len(named) == 1:
        return known[named[0]]
    if not named:  # Perhaps it is a word in one, such as Blunder.
        likeliest = max(known.values(), key=lambda topic: _mentions(topic, word))
        if _mentions(likeliest, word):
            return likeliest
    return known[names.find(text, known, "topic")]


def _mentions(topic: Topic, word: re.Pattern[str]) -> int:
    return sum(len(word.findall(paragraph.text)) for paragraph in topic.paragraphs)
