"""A post's words and spoilers, through every way in which it is cut up or shown."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.engine import discord_syntax, prose
from bot.replies import commonmark
from bot.replies.discord_markdown import as_html
from bot.replies.embeds import length
from bot.replies.splitting import split

MARKS = [
    "*",
    "**",
    "_",
    "__",
    "~~",
    "||",
    "|",
    "`",
    "```",
    "\\",
    "> ",
    ">>> ",
    "- ",
    "# ",
    "-# ",
    "[",
    "]",
    "<",
]
GAPS = [" ", ". ", "\n", "\n\n"]
JUMBLES = st.lists(st.sampled_from(["WORD", "𝕏" * 30, "X" * 150, *MARKS, *GAPS * 3]), max_size=60).map("".join)


def wrapped(inside):
    return st.tuples(st.sampled_from(["*", "**", "__", "~~"]), inside).map(
        lambda both: both[1].join([both[0]] * 2)
    )


def run_of(parts):
    pairs = st.lists(st.tuples(parts, st.sampled_from(GAPS)), min_size=1, max_size=12)
    return pairs.map(lambda found: "".join(part + gap for part, gap in found) + "END")


# As people write: “Q” is only ever in a spoiler.
SECRETS = run_of(st.sampled_from(["QQQ", "Q" * 40, "**QQ**", "\n- QQ", "\n> QQ", "`QQ`"])).map("||{}||".format)
WORDS = st.sampled_from(["WORD", "X" * 40, "`CODE`", "\n- ITEM", "\n# HEAD"])
PARTS = WORDS | SECRETS | wrapped(run_of(st.just("WORD") | SECRETS))
POSTS = st.tuples(st.sampled_from(["", "> ", ">>> "]), run_of(PARTS)).map("".join)


def capitals(text):
    return "".join(letter for letter in text if letter.isupper())


def as_a_viewer_shows(text):
    page = MarkdownIt("commonmark").enable("strikethrough").render(commonmark.written(text, {}))
    return page.replace("<summary>Spoiler</summary>", "")


def words_in(page):
    return capitals(html.unescape(re.sub(r"<[^>]*>", "", page)))


@given(JUMBLES | POSTS)
@pytest.mark.slow
def test_no_word_is_lost(text):
    pieces = split(text, 120)
    assert "".join(token.markup for token in discord_syntax.parse(text)) == text
    assert all(0 < length(piece) <= 120 for piece in pieces)
    assert capitals("".join(pieces)) == capitals(text)
    names_a_language = re.search(r"```[\w+.#-]+\n", text)  # Discord doesn't show that either.
    if not names_a_language:
        assert words_in(as_html(text, {})) == words_in(as_a_viewer_shows(text)) == capitals(text)


@given(POSTS)
@pytest.mark.slow
def test_no_spoiler_is_shown(text):
    for piece in split(text, 120):
        assert "Q" not in re.sub(r"(?s)\|\|.+?\|\|", "", piece)
    assert "Q" not in prose.excerpt(text, 10_000)
    assert "Q" not in commonmark.written(text, {})
    assert "Q" not in re.sub(r"(?s)<details>.*?</details>", "", as_a_viewer_shows(text))
    assert "Q" not in re.sub(r'(?s)<span class="spoiler".*?</span>', "", as_html(text, {}))


def styles(text):
    """Each capital letter, with the spans that it is in."""
    found, within = [], []
    for token in discord_syntax.parse(text):
        if token.nesting:
            within = [*within, token.type] if token.nesting > 0 else within[:-1]
        found += [(letter, {*within, token.type} - {"item", "text"}) for letter in capitals(token.content)]
    return found


@given(
    st.sampled_from(["", ">>> "]), run_of(st.just("WORD") | wrapped(run_of(st.sampled_from(["WORD", "`A B`"]))))
)
def test_each_part_keeps_its_formatting(opening, text):
    parts = split(opening + text, 120)
    assert [each for part in parts for each in styles(part)] == styles(opening + text)


A, B = "A" * 60, "B" * 60


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (f"||{A}\n\n{B}||", [f"||{A}||", f"||{B}||"]),
        (f">>> {A}\n\n{B}", [f">>> {A}", f">>> {B}"]),
        (f"*{A}\n\n{B}*", [f"*{A}*", f"*{B}*"]),
        (f"> *{A}\n> {B}*", [f"> *{A}*", f"> *{B}*"]),
        (f"-# __{A} {B}__", [f"-# __{A}__", f"-# __{B}__"]),
        (f"```py\n{A}\n  {B}```", [f"```py\n{A}\n```", f"```\n  {B}```"]),
        (f"{A} [{A[:9]} B](https://x.y/{B})", [A, f"[{A[:9]} B](https://x.y/{B})"]),
    ],
)
def test_a_span_that_is_cut_is_closed_and_opened_again(text, parts):
    assert split(text, 120) == parts


@pytest.mark.parametrize(
    ("text", "excerpt"),
    [
        ("2*3 and snake_case_name", "2*3 and snake_case_name"),
        (">.> *she* mutters", ">.> she mutters"),
        ("# A\n- b\n-# c <:wave:12>", "A b c :wave:"),
        ("See ||a\n\n- b|| https://x.y/a_b_c", "See (spoiler) https://x.y/a_b_c"),
    ],
)
def test_an_excerpt_is_the_words_as_they_were_written(text, excerpt):
    assert prose.excerpt(text, 80) == excerpt


def test_the_log_keeps_a_writers_own_marks_where_they_work():
    assert commonmark.written("*One.\n\nTwo.* **Odo:**Hello <b>", {}) == (
        "*One.*  \n\n*Two.* <strong>Odo:</strong>Hello \\<b>"
    )


def test_a_roll_knows_whether_it_is_in_a_spoiler_and_no_star_cuts_it():
    text = "*a [[2d6*2]] b* ||[[d4]]|| [[ ||d8|| ]] `[[d10]]` \\[[d12]]"
    assert prose.rolls_in(text) == [("2d6*2", False), ("d4", True), ("d8", True)]
