"""Stories as Markdown. Every piece of text is escaped here, so nobody's words can become markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.engine.story import Passage, Pointer
from bot.replies.mentions import AS_CODE, Mentions
from rules.basics import names
from rules.core.steps import BAR, Line, Mark, Modifier, Pool, Roll, Size, total

# Inline markup, mentions and links anywhere; headings, quotes and lists at the start of a line.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|:(?=\w+:)|(?<![^\n])[ \t]*[#>+-]|(?<![^\n])[ \t]*\d+\.(?=\s)")
_MOST_SEGMENTS = 30  # A clock with more would take several lines.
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
    return as_it_is_meant(part, draw_openly(part, mentions))


def as_it_is_meant(part: Passage, drawn: str) -> str:
    """Put each line of a passage behind bars, if it is a spoiler."""
    if not is_a_spoiler(part):
        return drawn
    return re.sub(r"(?m)^(-# )?(.+)$", r"\1||\2 ||", drawn)


def is_a_spoiler(part: Passage) -> bool:
    """Say whether a passage is one that a reader has to ask to see."""
    return isinstance(part, Roll | Line) and part.size is Size.SPOILER


def draw_in_one_line(part: Passage) -> str:
    """Draw a passage for a file."""
    drawn = f"{verdict(part)} ({working(part)})" if isinstance(part, Roll) else draw_openly(part)
    return as_it_is_meant(part, drawn)


def draw_openly(part: Passage, mentions: Mentions = AS_CODE) -> str:
    """Draw a passage as if it were no spoiler."""
    match part:
        case Roll():
            return f"{verdict(part)}\n-# {working(part)}"
        case Line():
            return _line(part, mentions)
        case Pool():
            return _pool(part)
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
    bar = _bar(*line.scale) if line.scale else ""
    return _spaced(bar, bold(line.label), _MARKS.get(line.mark), text).strip()


def _bar(filled: int, segments: int) -> str:
    return "▰" * filled + "▱" * (segments - filled)


def _pool(pool: Pool) -> str:
    if pool.is_a_clock and pool.most > _MOST_SEGMENTS:
        return bold(str(pool))
    segments = pool.most if pool.is_a_clock else BAR
    return f"{_bar(pool.filled(segments), segments)} {bold(str(pool))}"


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
    if roll.sentence:
        result = f"{bold(roll.sentence)} with {_number(roll.total)}"
    text = f"{_SUCCESS_EMOJI[roll.success]} {result}"
    if roll.goal:
        text += f" {_relation(roll)} {_number(total(roll.goal))}"
    if roll.sentence and roll.remark:
        text += f", {escape(roll.remark)}"
    elif not roll.sentence and (outcome := names.joined(roll.outcome, roll.remark)):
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
    sums = f"Dice {roll.dice}{gap}{roll.terms}".strip()
    return escape(f"{sums} · {roll.aside}" if roll.aside else sums)


def small_print(parts: Iterable[Roll | Line]) -> str:
    """Draw some sums as one paragraph of small print, a sentence for each."""
    sentences = [_sum(part) if isinstance(part, Roll) else escape(part.sentence) for part in parts]
    return "-# " + " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences)


def _sum(roll: Roll) -> str:
    """Write a roll with every die and modifier, as in “Attack 13 (2 + 5, Shoot +6) vs Goal 12”."""
    text = f"{escape(roll.sentence)} with" if roll.sentence else escape(roll.name)
    parts = [escape(roll.dice), *map(_term, roll.modifiers)]
    if roll.shaping:
        parts.append(f"from {', '.join(map(_term, roll.shaping))}")
    text += f" {_number(roll.total)} ({', '.join(filter(None, parts))})"
    if roll.goal:
        base, *moves = roll.goal
        goal = _marked(base, f"{base.name} {_number(base.value)}")
        if moves:
            goal = f"{_number(total(roll.goal))} ({', '.join([goal, *map(_term, moves)])})"
        text += f" {_relation(roll)} {goal}"
    verdict = names.joined("" if roll.sentence else roll.outcome, roll.remark, roll.aside)
    if roll.outcome and not roll.sentence:
        return f"{text}: {escape(verdict)}"
    return f"{text}, {escape(verdict)}" if verdict else text


def _term(modifier: Modifier) -> str:
    return _marked(modifier, str(modifier))


def _marked(modifier: Modifier, text: str) -> str:
    """A figure that was typed in stands out from those that the rules gave."""
    return f"✏️ {bold(text)}" if modifier.typed else escape(text)


def _relation(roll: Roll) -> str:
    if not roll.under:
        return "vs"
    return "under" if roll.margin >= 0 else "over"
