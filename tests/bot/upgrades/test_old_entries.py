"""An old entry gains the names, ids and calls that it was stored without."""

import re

import pytest

from bot.engine.call_records import Call
from bot.engine.concerns import UNKNOWN, Concern, Gravity
from bot.engine.fight_records import Fight
from bot.engine.records import Scene, Seat
from bot.engine.story import CallAnswer, Pointer, Story
from bot.upgrades import old_stories
from bot.upgrades.bearers import Bearers
from bot.upgrades.campaigns import OldCampaign
from bot.upgrades.old_calls import OldCalls
from bot.upgrades.old_entries import Converter, undone_by
from bot.upgrades.old_stories import Leftovers, OldEntry
from rules import Check, Line, TriStat
from rules.basics.audience import Audience
from rules.core.steps import Mark, Tone
from rules.core.turn_order import TurnOrder
from tests.support.session import ANN, CHANNEL, GM, NAMES

THREAD, OTHER_CHANNEL = 11, 12


def entry(story, *, number=1, actor=ANN, undone=False, **leftovers):
    return OldEntry(number, actor, NAMES.get(actor, ""), undone, story, Leftovers(**leftovers))


def converted(old):
    bearers = Bearers([GM])
    bearers.see_entry(old)
    story, _ = Converter(bearers).story(old, 1)
    return story


# Stories


def test_a_cover_or_a_flag_of_release_1_makes_a_secret_in_either_embed():
    lines = [{"label": "Open"}, {"label": "Covered", "cover": "hurt"}]
    then = {"title": "Next", "lines": [{"name": "Shock", "dice": "3", "natural": 3, "secret": True}]}
    story, _ = old_stories.read({"title": "A blow", "lines": lines, "then": then}, 1)
    assert story.audience is Audience.EVERYONE
    assert [fact.audience for fact in story.facts()] == [Audience.EVERYONE, Audience.GMS, Audience.GMS]


def test_a_covered_story_of_release_1_is_for_its_roller():
    story, _ = old_stories.read({"title": "Erian succeeds", "cover": "Erian rolls"}, 1)
    assert story.audience is Audience.ACTOR


def test_an_impossible_id_is_dropped_from_either_embed():
    story, _ = old_stories.read({"title": "A", "author": -1, "then": {"title": "B", "call": 2**63}}, 2)
    assert (story.author, story.then.call) == (0, None)


@pytest.mark.parametrize(
    ("label", "speech", "about"),
    [("Done", False, ("Erian",)), ("Entry #4", False, ("Erian",)), ("Note", False, ()), ("", True, ())],
)
def test_names_are_looked_for_only_in_lines_that_listed_them(label, speech, about):
    story = Story("A title", (Line(label, "Erian"),), speech=speech)
    (line,) = old_stories.with_names_marked(story, re.compile("Erian")).lines
    assert line.about == about


def test_only_an_undo_takes_back_the_entry_that_it_names():
    story = Story("Taken back: A blow", (Pointer("See"), Line("Entry #12", "A blow")))
    assert undone_by(entry(story, is_an_undo=True)) == 12
    assert undone_by(entry(story)) == 0


@pytest.mark.parametrize(
    ("speech", "undone", "retracted"), [(True, True, True), (True, False, False), (False, True, False)]
)
def test_an_undone_post_loses_its_words(speech, undone, retracted):
    assert converted(entry(Story("Erian says", speech=speech), undone=undone)).retracted is retracted


@pytest.mark.parametrize(
    ("story", "about"),
    [
        (Story("ann is away"), (ANN,)),
        (Story("ann is away", about=("ann",)), (ANN,)),
        (Story("ann says", speech=True), ()),
        (Story("Rat dies", states=(Line("Rat", "Dead"),)), ()),
    ],
)
def test_a_title_that_begins_with_a_persons_name_is_about_them(story, about):
    assert converted(entry(story)).about == about


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        (Line("Erian takes 3", about=("Erian",)), Mark.OUTCOME),
        (Line("Erian", about=("Erian",)), Mark.NONE),
        (Line("Shock", about=("Erian",)), Mark.NONE),
        (Line("Erian takes", "3", about=("Erian",)), Mark.NONE),
        (Line("Erian takes 3", about=("Erian",), mark=Mark.WARNING), Mark.WARNING),
        (Line("Erian hits Lys", about=("Erian", "Lys")), Mark.NONE),
    ],
)
def test_a_bare_heading_about_one_of_several_is_their_outcome(line, mark):
    story = converted(entry(Story("Two are hurt", (line,), about=("Erian", "Lys"))))
    assert story.lines[0].mark is mark


# Calls


def call_for(subject, *, undone=False):
    story = Story(f"The GM calls for {subject}", (Line("Erian", "to roll", mark=Mark.PENDING),))
    return entry(story, actor=GM, undone=undone)


def answer(skill, *, recorded=0, undone=False):
    return entry(Story(f"Erian succeeds at {skill}", about=("Erian",)), answers=recorded, undone=undone)


def answers_of_the_last(*entries):
    """Each call's id is its place in the list, from 1."""
    calls = OldCalls()
    stories = [calls.linked(each, each.story, number) for number, each in enumerate(entries, 1)]
    return stories[-1].answers


@pytest.mark.parametrize(("skill", "call"), [("Observe", 1), ("Sneak", 2), ("Charm", 2)])
def test_a_roll_answers_the_call_for_its_skill_or_else_the_newest(skill, call):
    found = answers_of_the_last(call_for("Observe"), call_for("Sneak"), answer(skill))
    assert found == (CallAnswer(call, "Erian", f"succeeds at {skill}"),)


def test_the_call_that_was_recorded_counts_for_more_than_the_skill():
    (found,) = answers_of_the_last(call_for("Observe"), call_for("Sneak"), answer("Observe", recorded=2))
    assert found.call == 2


@pytest.mark.parametrize(("undone", "call"), [(False, 2), (True, 1)])
def test_an_answered_or_closed_call_waits_no_longer_unless_that_was_undone(undone, call):
    closing = entry(Story("The call for Observe is closed"), undone=undone)
    for ending in (closing, answer("Observe", undone=undone)):
        (found,) = answers_of_the_last(call_for("Observe"), call_for("Sneak"), ending, answer("Observe"))
        assert found.call == call


def test_of_a_posts_tests_only_those_that_say_so_answer_a_call():
    lines = (
        Line("", "She looks about."),
        Line("Erian fails at Sneak", mark=Mark.DICE),
        Line("Margin", "−2"),
        Line("Erian succeeds at Observe", mark=Mark.DICE),
        Pointer("See"),
        Line("7", "2d6", mark=Mark.DICE),
        Line("A heading"),
        Line("Answers the call", "for Observe"),
    )
    post = entry(Story("Erian says", lines, speech=True), answers=0)
    assert answers_of_the_last(call_for("Observe"), post) == (CallAnswer(1, "Erian", "succeeds at Observe"),)


# Exported campaigns


def fight_in(channel, parent):
    return Fight(order=TurnOrder(mode="sides"), turn=1, channel=channel, parent=parent)


def played_in(public=(), private=()):
    campaign = OldCampaign(TriStat(), (GM,))
    for channel in private:
        campaign.survey(entry(Story("A roll")), channel, private=True)
    for channel in public:
        campaign.survey(entry(Story("A roll")), channel, private=False)
    return campaign


@pytest.mark.parametrize(("tone", "gravity"), [(Tone.HURT, Gravity.HURT), (Tone.PLAIN, Gravity.UPKEEP)])
def test_an_exported_entry_changed_those_whose_state_it_gives(tone, gravity):
    states = (Line("Erian", "Health 9", about=("Erian",)),)
    blow = entry(Story("Rat bites Erian", tone=tone, states=states, about=("Rat", "Erian")), actor=GM)
    campaign = OldCampaign(TriStat(), (GM,))
    campaign.survey(entry(Story("Rat joins the table"), actor=GM), CHANNEL, private=False)
    campaign.see_table([Seat(id=4, system="tristat", owner=ANN, character=TriStat().create("Erian"))], [])
    _, concerns = campaign.convert(blow)
    assert concerns.characters == (Concern("Rat", UNKNOWN), Concern("Erian", 4, ANN, gravity))


def test_an_open_call_belongs_to_the_latest_entry_that_stands():
    story = call_for("Observe").story
    standing, undone = entry(story, number=1), entry(story, number=2, undone=True)
    campaign = OldCampaign(TriStat(), (GM,))
    campaign.survey(standing, CHANNEL, private=False)
    campaign.survey(undone, CHANNEL, private=False)
    campaign.see_table([], [Call(id=77, check=Check(), subject="Observe", who=(1,), channel=CHANNEL)])
    assert [campaign.convert(each)[0].call for each in (standing, undone)] == [77, 2]


def test_only_a_private_scene_has_members_and_an_erased_person_is_none():
    campaign = played_in(public=[CHANNEL], private=[THREAD])
    campaign.survey(entry(Story("A roll"), actor=0), THREAD, private=True)
    assert campaign.scenes == {CHANNEL: Scene(), THREAD: Scene(private=True, with_gm=True, members=(ANN,))}


def test_a_threads_fight_with_no_entries_was_played_in_private():
    campaign = played_in(public=[CHANNEL, THREAD])
    campaign.see_table([], [fight_in(THREAD, CHANNEL), fight_in(13, CHANNEL), fight_in(OTHER_CHANNEL, None)])
    assert campaign.scenes == {CHANNEL: Scene(), THREAD: Scene(), 13: Scene(private=True, with_gm=True)}


def test_the_tables_channel_is_a_fights_parent_or_else_the_first_public_place():
    assert played_in([THREAD, CHANNEL]).see_table([], [fight_in(THREAD, CHANNEL)]) == CHANNEL
    assert played_in([CHANNEL]).see_table([], [fight_in(THREAD, OTHER_CHANNEL)]) == CHANNEL
    assert played_in([CHANNEL], private=[THREAD]).see_table([], []) == CHANNEL
    assert played_in(private=[THREAD]).see_table([], []) == THREAD
