"""What was typed into a refused form is shown in the refusal, and read back from it."""

from types import SimpleNamespace

import pytest
from discord import Embed

from bot.replies import drafts


def read(*embeds):
    return drafts.read(SimpleNamespace(embeds=embeds))


def test_each_of_several_boxes_is_shown_after_its_number_and_label():
    (embed,) = drafts.as_embeds({"a": "7", "c": ["Noble"]}, {"a": "Strength", "c": "Class: any"})
    assert embed.description == "```\n1. Strength: 7\n3. Class, any: Noble\n```"
    assert embed.footer.text is None


def test_a_single_text_stands_as_it_was_typed_and_the_footer_names_its_box():
    (embed,) = drafts.as_embeds({"text": "Body lots"}, {})
    assert (embed.title, embed.description) == ("What you typed", "```\nBody lots\n```")
    assert embed.footer.text == "Box: text"


@pytest.mark.parametrize("entered", [{}, {"text": ""}, {"file": ["1234"]}])
def test_empty_boxes_and_files_are_not_given_back(entered):
    assert drafts.as_embeds(entered, {}) == []


@pytest.mark.parametrize(
    "entered",
    [
        {"a": "7", "b": "Note: tall", "e": "9"},
        {"a": "Erian", "b": "One\nTwo"},
        {"name": "Erian", "text": "Body 7\nMind 6"},
        {"text": "```code```"},
    ],
)
def test_what_was_typed_is_read_back_into_the_same_boxes(entered):
    assert read(*drafts.as_embeds(entered, {})) == entered


def test_no_other_embed_is_taken_for_what_was_typed():
    assert read(Embed(title="Erian", description="1. Strength: 7")) == {}
    assert read(Embed(title="What you typed")) == {}
