from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.engine.story import Story
from bot.replies.embeds import length, pages
from bot.replies.markdown import draw, escape
from bot.replies.mentions import AS_CODE
from rules import Line
from rules.core.steps import Pool


@given(st.text("ab1 .*_~|`[]()<>#+-\\:/@!", min_size=1, max_size=30).map(str.strip).filter(bool))
def test_escaped_text_is_plain_to_an_independent_parser(text):
    opening, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(escape(text))
    assert opening.type == "paragraph_open"
    assert [(child.type, child.content) for child in inline.children] == [("text", text)]


@given(st.lists(st.tuples(st.text("a*😀 ", min_size=1, max_size=4), st.integers(1, 1500)), max_size=4))
def test_pages_fit_and_lose_nothing(runs):
    lines = tuple(Line("", text * times) for text, times in runs)
    drawn = pages(Story("Title", lines), AS_CODE)
    assert all(length(page) <= 4096 and not page.endswith("\\") for page in drawn)
    assert "".join("".join(drawn).split()) == "".join("".join(map(draw, lines)).split())


def test_only_a_full_pool_has_a_full_bar_and_only_an_empty_one_none():
    assert [draw(Pool("DM", left, 100)).count("▰") for left in (100, 99, 50, 1, 0, -5)] == [10, 9, 5, 1, 0, 0]
