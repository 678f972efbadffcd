"""How a reply is cut to fit, and what each of its pages has."""

import pytest

from bot.engine import portraits
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.replies.embeds import clip, pages
from bot.replies.mentions import AS_CODE
from bot.replies.messages import message
from rules import Line
from rules.core.steps import Mark

GAP = "\u200b\n"


def story_of(*texts):
    return Story("Title", tuple(Line("", text) for text in texts))


def numbered(count):
    return story_of(*(f"Line {number}" for number in range(1, count + 1)))


@pytest.mark.parametrize(
    ("text", "clipped"),
    [
        ("abcdefghijk", "abcdefghijk"),
        ("abcdefghijkl", "abcdefghij…"),
        ("abcdef ghijkl", "abcdef…"),
        ("abcde fghijkl", "abcde fghi…"),
    ],
)
def test_a_long_text_is_clipped_between_words_unless_that_would_lose_half(text, clipped):
    assert clip(text, 11) == clipped


@pytest.mark.parametrize(
    ("texts", "drawn"),
    [
        (["aaaa", "bbbb"], ["aaaa\nbbbb"]),
        (["aaaa", "bbbbb"], ["aaaa", "bbbbb"]),
        (["aaaaaaaaaa"], ["aaaaaaaaa", "a"]),
    ],
)
def test_a_page_stays_under_its_limit_with_its_line_breaks_counted(texts, drawn):
    assert pages(story_of(*texts), AS_CODE, limit=10) == drawn


@pytest.mark.parametrize(("count", "lengths"), [(60, [60]), (61, [60, 1])])
def test_a_page_has_sixty_lines_at_most(count, lengths):
    assert [len(page.splitlines()) for page in pages(numbered(count), AS_CODE)] == lengths


@pytest.mark.parametrize(
    ("line", "drawn"),
    [
        (Line("Kit"), f"{GAP}**Kit**"),
        (Line("Lys", mark=Mark.OUTCOME), f"{GAP}**Lys**"),
        (Line("Kit", "a rope"), "**Kit** a rope"),
        (Line("Kit", scale=(1, 2)), "▰▱ **Kit**"),
        (Line("7", mark=Mark.DICE), "**7** 🎲"),
    ],
)
def test_only_a_heading_has_a_gap_above_it_and_not_at_the_top(line, drawn):
    assert pages(Story("Title", (Line("Top"), line)), AS_CODE) == [f"**Top**\n{drawn}"]


@pytest.mark.parametrize(
    ("asked_for", "first_line", "footer"),
    [
        (0, "Line 1", "#7 · Page 1 of 3"),
        (2, "Line 61", "#7 · Page 2 of 3"),
        (9, "Line 121", "#7 · Page 3 of 3"),
    ],
)
def test_a_reply_shows_the_nearest_page_to_that_asked_for_and_says_which(asked_for, first_line, footer):
    (embed,) = message(Reply(numbered(121), page=asked_for, entry=7), AS_CODE)["embeds"]
    assert (embed.description.splitlines()[0], embed.footer.text) == (first_line, footer)


def test_a_reply_of_one_page_does_not_number_it():
    (embed,) = message(Reply(numbered(1), entry=7), AS_CODE)["embeds"]
    assert embed.footer.text == "#7"


def test_an_uploaded_portrait_is_attached_under_the_name_that_its_embed_uses():
    story = Story("Erian", portrait=portraits.of_picture("a" * 32))
    content = message(Reply(story, picture=b"picture"), AS_CODE)
    (file,) = content["files"]
    assert (file.fp.read(), file.description) == (b"picture", "A portrait")
    assert content["embeds"][0].thumbnail.url == f"attachment://{file.filename}"
