"""How single entries are put into words for someone who comes back."""

import pytest

from bot.engine.concerns import Concern, Gravity
from bot.engine.story import Pointer, Story
from bot.features.history import kinds
from bot.features.history.call_results import CallResults
from bot.features.history.digest import Digest
from rules import Line
from rules.core.steps import Mark
from tests.support.record import entry_of
from tests.support.session import ANN, PRIVATE_THREAD, Session


@pytest.fixture
async def anns(tmp_path):
    """The context of a command of Ann's."""
    async with Session(tmp_path / "bot.db", 0) as session:
        yield await session.runner.load(session.caller(ANN))


def erian(gravity, *state):
    return Concern("Erian", 1, ANN, gravity, state=state)


def happening(*texts):
    lines = [Line("Erian", text, about=("Erian",), mark=Mark.HAPPENING) for text in texts]
    return Story("Time passes", tuple(lines))


def told(context, *entries):
    news = Digest(context, {})
    for entry in entries:
        news.add(entry)
    return [line.text for line in news.befell(in_full=False)]


async def test_every_wound_is_told_where_lesser_news_is_only_counted(anns):
    wounds = [entry_of(happening(f"takes wound {number}"), erian(Gravity.HURT)) for number in range(5)]
    curses = [entry_of(happening(f"gets curse {number}"), erian(Gravity.CONDITION)) for number in range(2)]
    *in_words, rest = told(anns, *curses, *wounds)
    assert in_words == [f"Erian takes wound {number}" for number in range(5)]
    assert rest == "and 2 more, none graver, in Read it all"


async def test_what_happens_round_after_round_is_told_once_with_a_count(anns):
    story = happening("bleeds (round 1)", "bleeds (round 2)", "faints (round 2)")
    assert told(anns, entry_of(story, erian(Gravity.HURT))) == ["Erian bleeds ×2; Erian faints (round 2)"]


async def test_a_change_of_sheet_is_told_even_if_its_story_does_not_name_them(anns):
    story = Story("The rules change")
    assert told(anns, entry_of(story, erian(Gravity.SHEET))) == ["Erian, after “The rules change”"]
    assert told(anns, entry_of(story, erian(Gravity.BETTER))) == []


async def test_a_title_that_names_them_is_news_if_their_own_state_is_shown(anns):
    def resting(shown):
        story = Story("Erian and Lys rest", about=("Erian", "Lys"), states=(Line(shown, about=(shown,)),))
        return entry_of(story, erian(Gravity.UPKEEP))

    assert told(anns, resting(shown="Erian")) == ["Erian and Lys rest"]
    assert told(anns, resting(shown="Lys")) == []


async def test_of_a_private_scene_they_learn_what_shows_on_their_character(anns):
    def unseen(concern):
        return told(anns, entry_of(Story("Zanzibar"), concern, private=True, channel=PRIVATE_THREAD))

    assert unseen(erian(Gravity.UPKEEP, "Pain 1")) == []
    assert unseen(erian(Gravity.BETTER, "Pain 1")) == ["Erian, out of your sight: Pain 1"]
    assert unseen(erian(Gravity.BETTER)) == []
    assert unseen(erian(Gravity.SHEET)) == ["Erian was changed out of your sight"]


async def test_a_call_keeps_its_other_lines_when_its_results_are_filled_in(anns):
    terms = (Line("Goal", "12"), Pointer("Press Roll"))
    call = Story("The GM calls for Observe", (*terms, Line("Erian", "…", mark=Mark.PENDING)), call=7)
    filled_in = CallResults(anns).filled_in(entry_of(call), call)
    assert filled_in.lines == (*terms, Line("Erian", "made no roll", mark=Mark.PENDING))


def test_an_entry_that_was_made_backstage_is_marked_as_offstage():
    story = Story("Spy joins the table")
    assert kinds.remarks(entry_of(story, backstage=True), story) == ["offstage"]
    assert kinds.remarks(entry_of(story), story) == []


def test_three_pieces_of_bookkeeping_are_folded_and_two_are_not():
    runs = kinds.runs(["add", "set", "ROLL", "add", "set", "give"], is_bookkeeping=str.islower)
    assert list(runs) == [["add"], ["set"], ["ROLL"], ["add", "set", "give"]]
