"""Commands that only look: status, party, sheets and the rulebook."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.engine import involve, jobs, knowledge
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.characters.buttons import OpenEditor, ShowSheet, ShowStatus
from bot.features.common import telling
from bot.features.waiting import absence
from rules import Line, Refusal
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Tone
from rules.core.topics import Paragraph, Topic
from rules.game import effects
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
    **dict.fromkeys(["money", "purse", "clock"], "Counters"),
}


@dataclass(frozen=True)
class ShowParty(ComponentAction):
    name = "party"


def status(context: Context, character: str | None, page: int | None) -> Reply:
    return _status(context, involve.anyone(context, character), page or 1)


@handles(ShowStatus, jobs.look)
def _show_status(context: Context, press: ShowStatus) -> Reply:
    return _status(context, involve.numbered(context, press.who))


def _status(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    game, character = context.game, knowledge.known(context, seat, in_private=context.caller.wants_privacy)
    known = knowledge.may_know(context, character)
    if known:
        lines: tuple[Passage, ...] = (
            Line(telling.state(game, character).text),
            *effects.lines(character),
            *game.harm.status(character),
            *kit.belongings(character),
        )
    else:
        lines = (Line("", telling.looks(game, character)),)
    story = Story(character.name, lines, _tone(context, character), portrait=character.portrait)
    return Reply(story, private=character.hidden and known, source=ShowStatus(seat.id), page=page)


def _tone(context: Context, character: Character) -> Tone:
    if character.state.dead:
        return Tone.DEAD
    return Tone.GRAVE if context.game.down(character) else Tone.PLAIN


def sheet(context: Context, character: str | None, page: int | None) -> Reply:
    return _sheet(context, involve.anyone(context, character), page or 1)


@handles(ShowSheet, jobs.look)
def _show_sheet(context: Context, press: ShowSheet) -> Reply:
    return _sheet(context, involve.numbered(context, press.who))


def _sheet(context: Context, seat: AnySeat, page: int = 1) -> Reply:
    character = knowledge.known(context, seat, in_private=context.caller.wants_privacy)
    if not knowledge.may_know(context, character):
        raise Refusal(f"{character.name} is hidden. /status shows what anyone can see.")
    story = Story(character.name, tuple(context.game.sheets.sheet(character)), portrait=character.portrait)
    buttons = (Button("Edit", OpenEditor(seat.id)),)
    return Reply(story, private=character.hidden, buttons=buttons, source=ShowSheet(seat.id), page=page)


def party(context: Context, page: int | None = None) -> Reply:
    seats = sorted(context.table.seats.values(), key=lambda seat: seat.owner is None)
    if not seats:
        raise Refusal("Nobody is at this table yet. Start with /character create.")
    npcs = sum(seat.owner is None for seat in seats)
    title = f"{names.counted(len(seats) - npcs, 'player character')} and {names.counted(npcs, 'NPC')}"
    states = tuple(telling.state(context.game, seat.character) for seat in seats)
    return Reply(
        Story(title, (*states, *telling.counters(context.table), *absence.who_is_away(context))),
        source=ShowParty(),
        page=page or 1,
    )


@handles(ShowParty, jobs.look)
def _show_party(context: Context, press: ShowParty) -> Reply:
    return party(context)


def topics(context: Context) -> dict[str, Topic]:
    """Of several with one name, such as a table's own gear and a rule, the later are numbered."""
    # One that only hidden NPCs have is among their figures.
    visible = [seat.character for seat in context.table.seats.values() if not seat.character.hidden]
    seen_in_play = {name for character in visible for name in character.state.effects}
    conditions = [
        Topic(
            name,
            (Paragraph(f"This table's own condition: {effect}."),),
            chapter=False,
            for_gms=name not in seen_in_play,
        )
        for name, effect in context.table.props.effects.items()
        if context.is_gm or name in seen_in_play
    ]
    found: dict[str, Topic] = {}
    seen: Counter[str] = Counter()
    for topic in sorted([*rulebook.topics(context.game), *conditions], key=lambda topic: not topic.chapter):
        seen[names.fold(topic.name)] += 1
        count = seen[names.fold(topic.name)]
        found[topic.name if count == 1 else f"{topic.name} ({count})"] = topic
    return found


def rule(context: Context, text: str) -> Reply:
    known = topics(context)
    topic = _topic(context.game, known, text)
    lines = [Line("Our ruling:" if paragraph.ruling else "", paragraph.text) for paragraph in topic.paragraphs]
    rows = []
    for first, *cells in (row[: topic.brief_columns] for row in topic.rows):
        figures = (f"{column}: {cell}" for column, cell in zip(topic.columns[1:], cells, strict=False) if cell)
        rows.append(Line(first, cells[0] if len(cells) == 1 else " · ".join(figures)))
    if rows:  # The table is what was asked for, so rulings on it come after it.
        lines = [line for line in lines if not line.label] + rows + [line for line in lines if line.label]
    copy = (
        [Pointer("To copy", command=f"/character create name:Mira sheet:{topic.sheet}")] if topic.sheet else []
    )
    also = [Pointer("See also", command=f"/rule topic:{name}") for name in _namesakes(known, topic)]
    return Reply(Story(f"{context.game.title}: {topic.name}", (*lines, *copy, *also)), private=topic.for_gms)


def _namesakes(known: dict[str, Topic], topic: Topic) -> list[str]:
    """Such as a table's own power that is called after a rule."""
    others = {name: other for name, other in known.items() if other != topic and not other.for_gms}
    return [name for name, other in others.items() if names.fold(other.name) == names.fold(topic.name)]


def _topic(game: Game, known: dict[str, Topic], text: str) -> Topic:
    other_names = {alias: name for alias, name in _OTHER_NAMES.items() if name in known}
    if name := names.exact(text, known, game.rules.aliases_of(list(known)) | other_names):
        return known[name]
    word = re.compile(rf"(?<!\w){re.escape(text.strip())}", re.IGNORECASE)
    named = list(filter(word.search, known))
    if len(named) == 1:
        return known[named[0]]
    if not named:  # Perhaps it is a word in one, such as Blunder.

        def mentions(topic: Topic) -> int:
            return sum(len(word.findall(paragraph.text)) for paragraph in topic.paragraphs)

        if mentions(likeliest := max(known.values(), key=mentions)):
            return likeliest
    return known[names.find(text, known, "topic")]
