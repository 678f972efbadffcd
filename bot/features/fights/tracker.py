"""The one message that shows how a fight stands, for everyone in its channel."""

from bot.engine.fight_records import Fight
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.common import telling
from bot.features.fights import prompts, roster
from bot.features.ground import survey

_MOST_LINES = 40
_ROOM_FOR_GROUND, _ROOM_FOR_MARKUP = 1300, 10  # In characters.
_MOST_COUNTERS = 5


def tracker(table: Table, fight: Fight) -> Reply:
    """Draw a fight's tracker: its order, the table's counters and any ground, as its channel knows them."""
    table = table.seen_from(fight.channel)
    lines: tuple[Passage, ...] = roster.lines(table, fight, states=True, folded=True)
    if len(lines) > _MOST_LINES:
        more = Pointer(f"… and {len(lines) - _MOST_LINES} more, in", command="/fight order")
        lines = (*lines[:_MOST_LINES], more)
    lines += tuple(telling.counters(table)[:_MOST_COUNTERS])
    story = Story(f"📌 {_title(table, fight)}", lines, then=_ground(table, fight))
    # When it has just been posted it is the newest message, so it has the buttons too.
    return Reply(story, buttons=prompts.main_buttons(table, fight), map=survey.as_a_map(table, fight))


def _title(table: Table, fight: Fight) -> str:
    """Say whose turn it is, and in which scene if the fight shares a channel while it waits for its own."""
    turn = prompts.whose_turn(table, fight)
    channel = table.scenes.lodging_from(fight.key)
    if channel is None or len(table.fights_at(fight.channel)) == 1:
        return turn
    name = table.scenes.unplaced_names().get(channel)
    return f"{name} · {turn}" if name else turn


def _ground(table: Table, fight: Fight) -> Story | None:
    every_line = survey.lines(table, fight, with_keys=True)
    if not every_line:
        return None
    lines: list[Passage] = []
    length = 0
    for line in every_line:
        length += len(line.sentence) + _ROOM_FOR_MARKUP
        if length > _ROOM_FOR_GROUND:
            lines.append(Pointer(f"… and {len(every_line) - len(lines)} more, in", command="/fight ground"))
            break
        lines.append(line)
    return Story("The ground", tuple(lines))


def retired(*, has_moved: bool) -> Reply:
    """Draw what is left of a tracker once its fight has ended, or has gone to another channel."""
    return Reply(Story("The fight has moved" if has_moved else "The fight is over"))
