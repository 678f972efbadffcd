"""Where a long post is cut, and what its messages carry."""

from types import SimpleNamespace

import pytest

from bot.engine.story import Story
from bot.replies import posts
from bot.replies.splitting import split
from rules import Line

A, B = "A" * 60, "B" * 60
LIMIT = 100  # A part that is cut keeps 32 of these for closing its marks, which leaves 68.


def post(*rolls, portrait=""):
    return Story("Erian says", (Line("", "Hello"), *rolls), speech=True, portrait=portrait)


def test_a_post_is_cut_only_if_it_is_over_the_limit():
    assert split("A" * 100, LIMIT) == ["A" * 100]
    assert split("A" * 101, LIMIT) == ["A" * 68, "A" * 33]


def test_a_break_is_passed_over_if_it_would_leave_a_very_short_message():
    assert split("A" * 32 + " " + "B" * 80, LIMIT) == ["A" * 32, "B" * 80]
    assert split("A" * 31 + " " + "B" * 80, LIMIT) == ["A" * 31 + " " + "B" * 36, "B" * 44]


def test_a_span_that_ended_before_the_cut_is_not_opened_again():
    assert split(f"*a* {A} {B}", LIMIT) == [f"*a* {A}", B]


def test_no_cut_leaves_a_span_with_only_spaces_in_it():
    first, second = split(f"**{'A' * 40}  **{B}", LIMIT)
    assert first.startswith(f"**{'A' * 40}  **B")
    assert set(second) == {"B"}


def test_a_cut_falls_among_spaces_that_run_past_the_end_of_the_message():
    assert split(f"||{A}{' ' * 20}\n{B}||", LIMIT) == [f"||{A}||", f"||{B}||"]


def test_code_that_starts_at_the_very_end_goes_whole_into_the_next_message():
    assert split(f"{'A' * 67}`{B}`", LIMIT) == ["A" * 67, f"`{B}`"]


def test_a_link_that_is_longer_than_a_message_stays_behind_its_spoilers_bars():
    first, second = split(f"*a* ||[{A}{B}](https://example.com)||", LIMIT)
    assert first == f"*a* ||[{A}B||"
    assert second == f"||{B[1:]}](https://example.com)||"


@pytest.mark.parametrize("portrait", ["https://example.com/erian.png", None])
def test_a_post_under_the_bots_name_has_its_speakers_portrait_and_its_number(portrait):
    (instalment,) = posts.as_embeds(post(portrait=portrait or ""), 7)
    (embed,) = instalment.embeds
    assert (embed.title, embed.description) == ("Erian says", "Hello")
    assert (embed.thumbnail.url, embed.footer.text) == (portrait, "#7")


def test_a_posts_message_is_known_again_by_its_number():
    (instalment,) = posts.as_embeds(post(), 7)
    sent = SimpleNamespace(embeds=instalment.embeds)
    assert posts.is_embed_of(sent, 7)
    assert not posts.is_embed_of(sent, 8)
    assert not posts.is_embed_of(SimpleNamespace(embeds=[]), 7)


def test_rolls_that_are_too_long_together_are_each_cut_short_and_none_is_lost():
    rolls = [Line(f"Roll {number}", "6" * 300) for number in range(10)]
    (instalment,) = posts.as_text(post(*rolls), 7)
    shown = instalment.embeds[0].description
    assert [line[:14] for line in shown.splitlines()] == [f"**Roll {number}** 666" for number in range(10)]
    assert len(shown) <= 1600
