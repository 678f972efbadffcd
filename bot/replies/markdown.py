"""Stories as Markdown. Every piece of text is escaped here, so nobody's words can become markup."""

import math
import re
from functools import lru_cache

from bot.engine.story import Passage, Pointer
from bot.replies.mentions import AS_CODE, Mentions
from rules.basics import names
from rules.core.steps import Line, Mark, Pool, Roll, total

# Inline markup, mentions and links anywhere; headings, quotes and lists at the start of a line.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|:(?=\w+:)|(?<![^\n])[ \t]*[#>+-]|(?<![^\n])[ \t]*\d+\.(?=\s)")
_BAR = 10
_TYPED_BY_PEOPLE = {Mark.DICE, Mark.QUOTED}
_MARKS = {Mark.DICE: "🎲", Mark.WARNING: "⚠️"}


@lru_cache(maxsize=512)  # Most of a reply is names and words that the last one had too.
def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def bold(text: str) -> str:
    return f"**{escape(text)}**" if text else ""


def timestamp(unix_time: int) -> str:
    """Discord shows it to each reader as “in 3 days”, and keeps that up to date."""
    return f"<t:{unix_time}:R>"


def draw(part: Passage, mentions: Mentions = AS_CODE) -> str:
    match part:
        case Roll():
            return f"{verdict(part)}\n*{working(part)}*"
        case Line():
            # A line about someone holds names that people chose, and gives no advice.
            is_our_own = not part.about and part.mark not in _TYPED_BY_PEOPLE
            text = mentions.within(escape(part.text)) if is_our_own else escape(part.text)
            return " ".join(filter(None, [bold(part.label), _MARKS.get(part.mark), text])).strip()
        case Pool():
            return f"{_bar(part)} {bold(str(part))}"
        case Pointer():
            return _row(part, mentions)


def _bar(pool: Pool) -> str:
    """Only a full pool has a full bar, and only an empty one has none."""
    if pool.left <= 0:
        filled = 0
    elif pool.left >= pool.most:
        filled = _BAR
    else:
        filled = min(_BAR - 1, math.ceil(_BAR * pool.left / pool.most))
    return "▰" * filled + "▱" * (_BAR - filled)


def _row(row: Pointer, mentions: Mentions) -> str:
    label = bold(row.label)
    if row.link:
        # Discord doesn't unescape a link's text, which is always ours.
        label = f"[**{row.label}**](https://discord.com/channels/{'/'.join(map(str, row.link))})"
    # A backtick or a new line would end the code, and let what follows be markup.
    typed = " ".join(row.command.replace("`", "ˋ").split())
    commands = [mentions.of_line(command) for command in f" {typed}".split(" /")[1:]]
    # In an embed, a mention of someone whom the reader's app hasn't met shows as a number.
    people = escape(", ".join(row.names or ["someone"] * len(row.people)))
    channels = [f"<#{channel}>" for channel in row.channels]
    when = timestamp(row.when) if row.when else ""
    line = " ".join(
        filter(None, [label, mentions.within(escape(row.says)), people, *channels, when, *commands])
    )
    if row.code:
        line += "\n```\n" + row.code.replace("`", "ˋ") + "\n```"
    return f"{line}\n> {escape(row.quote)}" if row.quote else line


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def verdict(roll: Roll) -> str:
    """What a roll came to. A figure that was typed in stands here, and not only in the small print."""
    mark = {True: "✅", False: "❌", None: "🎲"}[roll.success]
    text = f"{mark} {bold(f'{roll.name} {_number(roll.total)}')}"
    if roll.goal:
        text += f" {'under' if roll.under else 'vs'} {_number(total(roll.goal))}"
    if outcome := names.joined(roll.outcome, roll.remark):
        text += f": {escape(outcome)}"
    if typed := _typed_figures(roll):
        text += f" · ✏️ {bold(', '.join(typed))}"
    return text


def _typed_figures(roll: Roll) -> list[str]:
    typed = [str(modifier) for modifier in roll.modifiers if modifier.typed]
    base, moves = roll.goal[:1], roll.goal[1:]
    typed += [f"{goal.name} {goal.value}" for goal in base if goal.typed]
    return typed + [str(move) for move in moves if move.typed]


def working(roll: Roll) -> str:
    gap = " · " if roll.modifiers else " "
    return escape(f"Dice {roll.dice}{gap}{roll.terms}".strip())
