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
_SUCCESS_EMOJI = {True: "✅", False: "❌", None: "🎲"}


@lru_cache(maxsize=512)  # Most of a reply is names and words that the last one had too.
def escape(text: str) -> str:
    """Give the text with backslashes wherever Discord would otherwise read markup in it."""
    return _MARKUP.sub(_with_backslash, text)


def _with_backslash(markup: re.Match[str]) -> str:
    """Escape the last character of a match. Any before it are only an indent or a list's number."""
    text = markup[0]
    return f"{text[:-1]}\\{text[-1]}"


def bold(text: str) -> str:
    """Escape the text and make it bold. An empty one stays empty."""
    return f"**{escape(text)}**" if text else ""


def timestamp(unix_time: int) -> str:
    """Write a time that Discord shows to each reader as “in 3 days”, and keeps up to date."""
    return f"<t:{unix_time}:R>"


def draw(part: Passage, mentions: Mentions = AS_CODE) -> str:
    """Draw one passage of a story. Without `mentions`, no command that it names can be tapped."""
    match part:
        case Roll():
            return f"{verdict(part)}\n*{working(part)}*"
        case Line():
            return _line(part, mentions)
        case Pool():
            return f"{_bar(part)} {bold(str(part))}"
        case Pointer():
            return _pointer(part, mentions)


def _spaced(*texts: str | None) -> str:
    """Join with spaces those of the texts that aren't empty."""
    return " ".join(filter(None, texts))


def _line(line: Line, mentions: Mentions) -> str:
    text = escape(line.text)
    # A line about someone holds names that people chose, and gives no advice.
    is_our_own = not line.about and line.mark not in _TYPED_BY_PEOPLE
    if is_our_own:
        text = mentions.within(text)
    return _spaced(bold(line.label), _MARKS.get(line.mark), text).strip()


def _bar(pool: Pool) -> str:
    """Draw a pool's bar. Only a full pool has a full bar, and only an empty one has none."""
    if pool.left <= 0:
        filled = 0
    elif pool.left >= pool.most:
        filled = _BAR
    else:
        filled = min(_BAR - 1, math.ceil(_BAR * pool.left / pool.most))
    return "▰" * filled + "▱" * (_BAR - filled)


def _pointer(pointer: Pointer, mentions: Mentions) -> str:
    says = mentions.within(escape(pointer.says))
    # In an embed, a mention of someone whom the reader's app hasn't met shows as a number.
    people = pointer.names or ["someone"] * len(pointer.people)
    channels = [f"<#{channel}>" for channel in pointer.channels]
    when = timestamp(pointer.when) if pointer.when else ""
    commands = _commands(pointer.command, mentions)
    text = _spaced(_label(pointer), says, escape(", ".join(people)), *channels, when, *commands)
    if pointer.code:
        text += f"\n```\n{_without_backticks(pointer.code)}\n```"
    if pointer.quote:
        text += f"\n> {escape(pointer.quote)}"
    return text


def _label(pointer: Pointer) -> str:
    if not pointer.link:
        return bold(pointer.label)
    server, channel, message = pointer.link
    # Discord doesn't unescape a link's text, which is always ours.
    return f"[**{pointer.label}**](https://discord.com/channels/{server}/{channel}/{message})"


def _commands(text: str, mentions: Mentions) -> list[str]:
    """Draw each of the commands in a text such as “/fight start /fight next”."""
    # A backtick or a new line would end the code, and let what follows be markup.
    one_line = " ".join(_without_backticks(text).split())
    _before_the_first, *commands = f" {one_line}".split(" /")
    return [mentions.of_line(command) for command in commands]


def _without_backticks(text: str) -> str:
    """Swap each backtick for an accent that looks like one, and can't end a span of code."""
    return text.replace("`", "ˋ")


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def verdict(roll: Roll) -> str:
    """Say what a roll came to. A figure that was typed in stands here, and not only in the small print."""
    result = bold(f"{roll.name} {_number(roll.total)}")
    text = f"{_SUCCESS_EMOJI[roll.success]} {result}"
    if roll.goal:
        relation = "vs"
        if roll.under:
            relation = "under" if roll.margin >= 0 else "over"
        text += f" {relation} {_number(total(roll.goal))}"
    outcome = names.joined(roll.outcome, roll.remark)
    if outcome:
        text += f": {escape(outcome)}"
    typed = _typed_figures(roll)
    if typed:
        text += f" · ✏️ {bold(', '.join(typed))}"
    return text


def _typed_figures(roll: Roll) -> list[str]:
    typed = [str(modifier) for modifier in (*roll.modifiers, *roll.shaping) if modifier.typed]
    if not roll.goal:
        return typed
    base, *moves = roll.goal
    if base.typed:
        typed.append(f"{base.name} {base.value}")
    typed += [str(move) for move in moves if move.typed]
    return typed


def working(roll: Roll) -> str:
    """Give a roll's small print: its dice, and what was added to them."""
    gap = " · " if roll.modifiers else " "
    return escape(f"Dice {roll.dice}{gap}{roll.terms}".strip())
