"""Stories as Markdown. Every piece of text is escaped here, so nobody's words can become markup."""

import re

from bot.engine.reply import Part, Row
from rules.core.results import Line, Pool, Roll, total

# Inline markup, mentions and links anywhere; headings, quotes and lists at the start of a line.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|:(?=\w+:)|(?<![^\n])[ \t]*[#>+-]|(?<![^\n])[ \t]*\d+\.(?=\s)")
_BAR = 10


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def bold(text: str) -> str:
    return f"**{escape(text)}**" if text else ""


def draw(part: Part) -> str:
    match part:
        case Roll():
            return f"{verdict(part)}\n*{working(part)}*"
        case Line():
            return f"{bold(part.label)} {escape(part.text)}".strip()
        case Pool():
            filled = min(_BAR, -(-_BAR * max(0, part.left) // max(1, part.most)))
            filled -= filled == _BAR and part.left < part.most  # Only a full pool has a full bar.
            return f"{'▰' * filled}{'▱' * (_BAR - filled)} {bold(str(part))}"
        case Row():
            return _row(part)


def _row(row: Row) -> str:
    label = bold(row.label)
    if row.link:
        label = f"[{label}](https://discord.com/channels/{'/'.join(map(str, row.link))})"
    commands = [f"`/{command.replace('`', 'ˋ').strip()}`" for command in f" {row.command}".split(" /")[1:]]
    mentions = [f"<@{person}>" for person in row.people] + [f"<#{channel}>" for channel in row.channels]
    return " ".join(filter(None, [label, escape(row.says), *mentions, *commands]))


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def verdict(roll: Roll) -> str:
    """What a roll came to. A figure that was typed in stands here, and not only in the small print."""
    mark = {True: "✅", False: "❌", None: "🎲"}[roll.success]
    goal = f" {'under' if roll.under else 'vs'} {_number(total(roll.goal))}" if roll.goal else ""
    outcome = ", ".join(filter(None, [roll.outcome, roll.remark]))
    typed = [str(m) for m in roll.modifiers if m.typed]
    typed += [str(m) if place else f"{m.name} {m.value}" for place, m in enumerate(roll.goal) if m.typed]
    return "".join(
        [
            f"{mark} {bold(f'{roll.name} {_number(roll.total)}')}{goal}",
            f": {escape(outcome)}" if outcome else "",
            f" · ✏️ {bold(', '.join(typed))}" if typed else "",
        ]
    )


def working(roll: Roll) -> str:
    return escape(f"Dice {roll.dice}{' · ' if roll.modifiers else ' '}{roll.terms}".strip())
