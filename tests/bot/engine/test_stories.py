"""A story gives its words, its results and its headline, and each reader as much as they may know."""

from types import SimpleNamespace

import pytest

from bot.engine import discord_syntax, knowledge, portraits, prose, secrets
from bot.engine.story import STORY, Pointer, Story
from rules import Line, Roll
from rules.basics.audience import Audience
from rules.core.steps import Mark, Size
from tests.support.bare_table import bare_table, context_of
from tests.support.session import ANN, BOB, GM

WORDS = Line("", "Halt!")


def post(*rolls, **more):
    return Story("Erian says", (WORDS, *rolls), speech=True, **more)


def test_only_a_posts_unlabelled_first_line_is_its_words():
    assert post().words == "Halt!"
    assert Story("A roll", (WORDS,)).words == ""
    assert Story("Erian says", (Line("7", "2d6"),), speech=True).words == ""


def test_a_posts_results_keep_a_spoiler():
    rolls = Line("7", "2d6", mark=Mark.DICE), Line("3", "1d6", mark=Mark.DICE, size=Size.SPOILER)
    assert post(*rolls).results == "rolled 7; (spoiler)"


def test_a_post_without_its_words_loses_the_comments_on_its_dice_and_no_more():
    bare = post(Line("7", "2d6 · for luck", mark=Mark.DICE), Line("Sums", "Body 4 · Mind 5")).with_words("")
    assert [line.text for line in bare.lines] == ["", "2d6", "Body 4 · Mind 5"]


def test_a_spoiler_drops_the_states_that_were_not_to_be_shown():
    story = Story("A blow", states=(Line("Erian", "Hurt"), Line("Lys", "Hurt", size=Size.NONE)))
    assert story.as_a_spoiler().states == (Line("Erian", "Hurt", size=Size.SPOILER),)


def test_a_headline_has_a_posts_words_or_else_the_second_title():
    then = Story("Lys to act")
    assert post(then=then).headline == "Erian says “Halt!”"
    assert post(then=then).with_words("").headline == "Erian says"
    assert Story("A blow", then=then).headline == "A blow · Lys to act"


def test_an_onlooker_keeps_the_pointers_of_a_story_with_secrets():
    story = Story("A blow", (Line("Health", "9", audience=Audience.GMS), Pointer("See the sheet")))
    assert secrets.show(story, secrets.ONLOOKER).lines == (Pointer("See the sheet"),)


@pytest.mark.parametrize(("audience", "is_secret"), [(Audience.GMS, True), (Audience.EVERYONE, False)])
def test_a_rolls_goal_alone_can_be_a_secret(audience, is_secret):
    assert secrets.has_secrets(Story("A roll", (Roll("Body", "7", 7, goal_audience=audience),))) is is_secret


def read_by(reader, story):
    return knowledge.shown(context_of(bare_table(), reader), SimpleNamespace(actor=ANN), story)


def test_a_post_that_was_taken_back_is_read_only_by_its_writer_and_the_gms():
    assert [read_by(reader, post(retracted=True)).words for reader in (ANN, GM, BOB)] == ["Halt!", "Halt!", ""]


def test_words_that_discord_refused_are_kept_only_for_their_writer():
    assert [read_by(reader, post(unsent="Stop!")).unsent for reader in (ANN, GM, BOB)] == ["Stop!", "", ""]


def test_a_post_with_a_secret_keeps_its_words_for_everyone():
    assert read_by(BOB, post(Line("Health", "9", audience=Audience.GMS))).lines == (WORDS,)


def test_a_story_stored_with_other_spacing_gives_the_same_data():
    assert STORY.data_in('{"version": 3, "data": {"title": "A blow"}}') == '{"title":"A blow"}'


@pytest.mark.parametrize(("ahead", "words"), [(53, "in 53 seconds"), (54, "in 1 minute"), (0, "0 seconds ago")])
def test_a_time_from_now_is_rounded_up_from_nine_tenths(ahead, words):
    (token,) = discord_syntax.parse(f"<t:{1000 + ahead}:R>")
    assert prose.words_of(token, {}, now=1000) == words


def test_a_quote_can_begin_with_a_heading():
    opened = [token.type for token in discord_syntax.parse("> # Night") if token.nesting > 0]
    assert opened == ["quote", "heading"]


def test_code_says_where_its_words_begin_within_it():
    _, code = discord_syntax.parse("Type ``2d6``")
    assert code.markup[code.meta["at"] :] == "2d6``"


def test_of_bold_and_italics_the_longer_is_outside():
    opened = [token.type for token in discord_syntax.parse("***Halt** there* now") if token.nesting > 0]
    assert opened == ["em", "strong"]


def test_an_uploaded_portrait_is_found_by_its_digest():
    digest = "ab" * 16
    portrait = portraits.of_picture(digest)
    assert portraits.picture_in(portrait) == digest
    assert portraits.pictures_in("{}", f'{{"portrait":"{portrait}"}}') == {digest}
