"""Commands that only look: status, party, sheets and the rulebook."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import involve, jobs, knowledge
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.characters import gm_notes
from bot.features.characters.buttons import OpenEditor, ShowSheet, ShowStatus
from bot.features.common import dates, telling
from bot.features.fights import holds
from bot.features.ground import survey
from bot.features.waiting import absence
from rules import Line, Refusal
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Tone
from rules.core.topics import Paragraph, Topic
from rules.game import hours
from rules.game.game import Game
from rules.play import rulebook
from rules.sheets import kit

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


@dataclass(frozen=True)
class ShowParty(ComponentAction):
    name = "party"


def status(context: Context, character: str | None, page: int | None) -> Reply:
    """Show a character's wounds, conditions and things. Of a hidden NPC, players see only how they look."""
    return _status(context, involve.anyone(context, character), page or 1)


@handles(ShowStatus, jobs.look)
def _show_status(context: Context, press: ShowStatus) -> Reply:
    return _status(context, involve.numbered(context, press.who))


def _status(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    game = context.game
    character = knowledge.known(context, seat, in_private=context.caller.wants_privacy)
    may_know = knowledge.may_know(context, character)
    if may_know:
        lines: tuple[Passage, ...] = (
            Line(telling.state(game, character).text),
            *telling.effect_lines(context.table, character),
            *_how_far_they_go(game, character),
            *game.harm.status(character),
            *_when_well(context, seat, character),
            *kit.belongings(character),
        )
    else:
        lines = (Line("", telling.looks(game, character)),)
    lines = (lines[0], *survey.whereabouts(seat), *holds.lines(context.table, seat), *lines[1:])
    lines += gm_notes.shown(context, seat)
    story = Story(character.name, lines, _tone(context, character), portrait=character.portrait)
    return Reply(story, private=character.hidden and may_know, source=ShowStatus(seat.id), page=page)


def _when_well(context: Context, seat: AnySeat, character: Character) -> list[Line]:
    """Give the date by which all that time heals will have mended, or say what makes that uncertain."""
    game, calendar = context.game, context.table.calendar
    at_work = hours.at_work(game, character)
    has_a_date = context.table.has_a_calendar and not seat.offstage
    mending = game.harm.mending(character) if at_work or has_a_date else []
    if not mending:
        return []
    if at_work:
        return [Line("", f"Those times don't count {names.listing(at_work)}.")]
    hour = calendar.hour_of(seat.id) + max(each.hours for each in mending)
    return [Line("Well by", dates.in_words(calendar, hour))]


def _how_far_they_go(game: Game, character: Character) -> list[Line]:
    return (
        [game.movement.note(character)]
        if character.in_fight and character.position and not game.down(character)
        else []
    )


def _tone(context: Context, character: Character) -> Tone:
    if character.state.dead:
        return Tone.DEAD
    if context.game.down(character):
        return Tone.GRAVE
    return Tone.PLAIN


def sheet(context: Context, character: str | None, page: int | None) -> Reply:
    """Show a character's sheet. A hidden NPC's is shown only to a GM, and in private."""
    return _sheet(context, involve.anyone(context, character), page or 1)


@handles(ShowSheet, jobs.look)
def _show_sheet(context: Context, press: ShowSheet) -> Reply:
    return _sheet(context, involve.numbered(context, press.who))


def _sheet(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    character = knowledge.known(context, seat, in_private=context.caller.wants_privacy)
    if not knowledge.may_know(context, character):
        raise Refusal(f"{character.name} is hidden. /status shows what anyone can see.")
    lines = (*context.game.sheets.sheet(character), *gm_notes.shown(context, seat))
    story = Story(character.name, lines, portrait=character.portrait)
    buttons = (Button("Edit", OpenEditor(seat.id)),)
    return Reply(story, private=character.hidden, buttons=buttons, source=ShowSheet(seat.id), page=page)


def party(context: Context, page: int | None = None) -> Reply:
    """Show how everyone known here is, players' characters first, with the table's counters and who is away."""
    seats = sorted(context.table.seats.values(), key=lambda seat: seat.owner is None)
    if not seats:
        raise Refusal("Nobody is at this table yet. Start with /character create.")
    npcs = sum(seat.owner is None for seat in seats)
    title = f"{names.counted(len(seats) - npcs, 'player character')} and {names.counted(npcs, 'NPC')}"
    states = tuple(telling.state(context.game, seat.character) for seat in seats)
    lines: tuple[Passage, ...] = (*dates.lines(context.table), *states, *telling.counters(context.table))
    lines += (*absence.who_is_away(context), *gm_notes.of_the_party(context, seats))
    return Reply(Story(title, lines), source=ShowParty(), page=page or 1)


@handles(ShowParty, jobs.look)
def _show_party(context: Context, press: ShowParty) -> Reply:
    return party(context)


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
