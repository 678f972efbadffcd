"""Commands that the bot names can be tapped."""

import pytest

from bot.engine.story import Story
from bot.replies.embeds import pages
from bot.replies.markdown import draw
from bot.replies.mentions import Mentions
from rules import Line
from rules.core.steps import Mark

SUBCOMMAND, TEXT = 1, 3


@pytest.fixture
def mentions():
    roll = {"id": "11", "name": "roll", "options": [{"name": "skill", "type": TEXT}]}
    fight = {"id": "22", "name": "fight", "options": [{"name": "start", "type": SUBCOMMAND}]}
    mentions = Mentions()
    mentions.learn([roll, fight])
    return mentions


@pytest.mark.parametrize(
    ("line", "drawn"),
    [
        ("roll", "</roll:11>"),
        ("roll skill:Shoot", "</roll:11> `skill:Shoot`"),
        ("fight start", "</fight start:22>"),
        ("fight", "`/fight`"),
        ("dance now", "`/dance now`"),
    ],
)
def test_a_command_is_a_mention_if_discord_has_it_and_otherwise_code(mentions, line, drawn):
    assert mentions.of_line(line) == drawn


@pytest.mark.parametrize(
    ("advice", "drawn"),
    [
        ("Use /fight start first.", "Use </fight start:22> first."),
        ("Use /roll again.", "Use </roll:11> again."),
        ("Use /dance now.", "Use /dance now."),
        ("Nobody is called “a /roll b”.", "Nobody is called “a /roll b”."),
    ],
)
def test_advice_mentions_the_commands_that_it_names_outside_quotations(mentions, advice, drawn):
    assert draw(Line("", advice), mentions) == drawn


@pytest.mark.parametrize("whose", [{"about": ("Erian",)}, {"mark": Mark.QUOTED}, {"mark": Mark.DICE}])
def test_a_line_that_holds_peoples_own_words_mentions_no_command(mentions, whose):
    assert draw(Line("", "Use /roll", **whose), mentions).endswith("Use /roll")


def test_a_posts_words_mention_no_command_though_the_lines_after_them_do(mentions):
    lines = (Line("", "I /roll"), Line("", "Use /roll"))
    assert pages(Story("Erian says", lines, speech=True), mentions) == ["I /roll\nUse </roll:11>"]
    assert pages(Story("Help", lines), mentions) == ["I </roll:11>\nUse </roll:11>"]
