"""The /rule command."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line
from rules.basics import choices, names
from rules.core.topics import Paragraph, Topic
from rules.game.game import Game
from rules.play import rulebook


def topics(context: Context) -> dict[str, Topic]:
    """Give all that the caller can look up, by name, with the chapters first.

    Of several with one name, such as a table's own gear and a rule, the later have their kind after it.
    If that doesn't tell them apart, they are numbered.
    """
    every_topic = [*rulebook.topics(context.game, for_a_gm=context.is_gm), *_own_conditions(context)]
    every_topic.sort(key=lambda topic: not topic.chapter)
    found: dict[str, Topic] = {}
    seen: Counter[str] = Counter()
    for topic in every_topic:
        name = topic.name
        if seen[names.fold(name)] and topic.kind:
            name += f" ({topic.kind})"
        folded = names.fold(name)
        seen[folded] += 1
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
            found.append(Topic(name, (paragraph,), chapter=False, for_gms=is_secret, kind="condition"))
    return found


def rule(context: Context, text: str) -> Reply:
    """Show the topic that the text names or is a word in. One that is for the GMs is shown in private."""
    known = topics(context)
    topic = known[_topic_meant(context, known, text)]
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


def called(game: Game, known: dict[str, Topic], text: str) -> str | None:
    """Name the topic that has the whole text as its name or as another name, with or without a last “s”."""
    meanings = {name: name for name in known}
    for alias, name in game.rules.aliases_of(list(known)).items():
        meanings.setdefault(alias, name)
    for name, topic in known.items():
        for other_name in topic.other_names:
            meanings.setdefault(other_name, name)
    if found := names.singular_or_plural(text, meanings):
        return meanings[found]
    return None


def _topic_meant(context: Context, known: dict[str, Topic], text: str) -> str:
    """Name the topic that the text stands for. Ask if it is only a part of several, and refuse if of none."""
    if name := called(context.game, known, text):
        return name
    fitting = _partly_fitting(known, text)
    if not fitting:
        return names.find(text, known, "topic")
    if len(fitting) == 1:
        return fitting[0]
    question = f"No topic is called “{text[: names.LONGEST_NAME]}”. Which of these do you mean?"
    (chosen,) = context.ask(question, choices.plain(fitting))
    return chosen


def _partly_fitting(known: dict[str, Topic], text: str) -> list[str]:
    """Name the topics with the text in their names, and then the rest by how often they mention it."""
    typed = re.escape(text.strip())
    start_of_a_word = re.compile(rf"(?<!\w){typed}", re.IGNORECASE)
    whole_word = re.compile(rf"(?<!\w){typed}s?(?!\w)", re.IGNORECASE)
    named = []
    mentions: Counter[str] = Counter()
    for name, topic in known.items():
        if start_of_a_word.search(name):
            named.append(name)
        elif not topic.for_gms:  # An NPC's sheet mentions many words, and explains none.
            for paragraph in topic.paragraphs:
                mentions[name] += len(whole_word.findall(paragraph.text))
    return named + [name for name, count in mentions.most_common() if count]
