"""What a post's text holds besides words: rolls, spoilers and markup."""

import re

# Code, and a bracket after a backslash, are matched first so that they are passed over.
_ROLL = re.compile(
    r"```.*?```|`[^`\n]+`|\\\["
    r"|\[\[(?P<roll>[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*)\]\]",  # A roll may hold single brackets, in pairs.
    re.DOTALL,
)
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_MARKUP = re.compile(r"\\(?P<escaped>\W)|\*+|~~|`+|(?<!\w)_+|_+(?!\w)|^(?:>+|-?#+) ", re.MULTILINE)


def rolls_in(text: str) -> list[str]:
    """List what stands between each pair of double brackets, with its spacing tidied."""
    rolls = []
    for found in _ROLL.finditer(text):
        if found["roll"] is not None:
            rolls.append(" ".join(found["roll"].split()))
    return rolls


def with_rolls_marked(text: str) -> str:
    """Give the text showing where each roll was made, and never its result: anyone could type one."""
    return _ROLL.sub(_shown, text)


def _shown(found: re.Match[str]) -> str:
    if found["roll"] is None:
        return found[0]
    return f"⟦{found['roll'].strip()}⟧"


def excerpt(text: str, longest: int) -> str:
    """Give the text's start as one line of plain text, with spoilers left out."""
    unspoilt = _SPOILER.sub("(spoiler)", text)
    plain = _MARKUP.sub(lambda found: found["escaped"] or "", unspoilt)
    words = " ".join(plain.split())
    return words if len(words) <= longest else f"{words[:longest]}…"
