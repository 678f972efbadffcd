"""What one story, entry or row becomes once Ann and her Erian are erased from it."""

import json

import pytest

from bot.engine import records
from bot.engine.concerns import CONCERNS, UNKNOWN, Concern
from bot.engine.downtime_records import Calendar
from bot.engine.errands import Erasure
from bot.engine.records import Scene
from bot.engine.story import STORY, Pointer, Story
from bot.features.privacy import stories
from bot.features.privacy.eraser import Eraser
from bot.features.privacy.stories import Leaver
from bot.storage.redactions import Redactions
from bot.storage.writes import Write
from rules import SYSTEMS, Line
from rules.core.steps import Pool
from tests.support.record import entry_of
from tests.support.session import ANN, BOB, CHANNEL, GM

LEAVER = Leaver(ANN, {"Erian": "Erian"})
ERIAN, LYS = Concern("Erian", 1, ANN), Concern("Lys", 2, BOB)
BOTH = ("Erian", "Lys")


def eraser(names=("Erian",)):
    return Eraser(Erasure(CHANNEL, ANN, frozenset({1}), frozenset(names)), owners={1: ANN, 2: BOB})


def erased(entry):
    """Gives the entry as it is rewritten, or None if it is dropped."""
    redactions = Redactions(CHANNEL)
    eraser().redact(entry, redactions)
    statements = dict(redactions.statements())
    if Write.DROP_ENTRIES in statements:
        return None
    _, rewritten = statements[Write.REDACT_ENTRIES]
    ((_, actor, name, story, _, _, concerns),) = json.loads(rewritten)
    return entry._replace(actor=actor, actor_name=name, story=story, concerns=concerns)


def cleaned(key, record, **options):
    return records.read_row(key, eraser(**options).cleaned_row(key, records.dump_row(key, record)))


def test_what_is_only_about_the_leaver_goes_and_the_rest_stays():
    others = (Line("Lys", "ducks", about=("Lys",)), Pointer("See", command="/recap"), Pool("Alarm", 1, 4))
    story = Story("Erian misses Lys", (Line("Erian", "reloads", about=("Erian",)), *others), about=BOTH)
    assert stories.without(story, LEAVER) == Story("[deleted] misses Lys", others, about=("[deleted]", "Lys"))


def test_a_story_about_nobody_loses_nothing():
    story = Story("Time passes", (Line("", "Night falls."),))
    assert stories.without(story, LEAVER) == story


@pytest.mark.parametrize(
    ("line", "shows"),
    [
        (Line("Lys", "ducks", about=("Lys",)), False),
        (Line("Lys", "ducks", about=BOTH), True),
        (Line("Erian", "ducks"), True),
        (Line("Lys", "trips Erian"), True),
        (Line("Lys", "ducks", cover="eyes Erian"), True),
    ],
)
def test_the_leaver_may_show_in_any_part_of_a_line(line, shows):
    assert LEAVER.may_show_in(line) is shows


def test_a_list_of_people_keeps_the_others_names():
    story = Story("The table", (Pointer("Run by", people=(GM, ANN), names=("gm", "ann")),))
    assert stories.without(story, LEAVER).lines == (Pointer("Run by", people=(GM,), names=("gm", "[deleted]")),)


@pytest.mark.parametrize(("about", "others"), [(BOTH, True), (("Erian", "[deleted]"), False), ((), False)])
def test_a_story_concerns_others_if_it_names_anyone_who_is_still_there(about, others):
    assert stories.concerns_others(Story("A deed", about=about), LEAVER) is others


def test_the_leavers_deed_stays_for_the_one_whom_it_befell():
    wound = Line("Lys", "bleeds", about=("Lys",))
    entry = erased(entry_of(Story("Erian hits Lys", (wound,), about=BOTH), ERIAN, LYS, actor=ANN))
    assert STORY.read(entry.story).lines == (wound,)
    assert CONCERNS.read(entry.concerns).characters == (LYS,)
    assert (entry.actor, entry.actor_name) == (0, "[deleted]")


def test_a_post_that_the_leaver_wrote_for_another_goes_unless_it_has_rolls():
    words, roll = Line("", "Zanzibar"), Line("Lys", "succeeds", about=("Lys",))
    plain = Story("Lys says", (words,), speech=True, about=("Lys",))
    rolled = Story("Lys says", (words, roll), speech=True, about=("Lys",))
    assert erased(entry_of(plain, LYS, actor=ANN)) is None
    assert STORY.read(erased(entry_of(rolled, LYS, actor=ANN)).story).lines == (Line("", ""), roll)


@pytest.mark.parametrize(("person", "stays"), [(BOB, True), (ANN, False)])
def test_the_leavers_entry_stays_if_it_points_at_someone_else(person, stays):
    story = Story("A new GM", (Pointer("Run by", people=(person,)),))
    assert (erased(entry_of(story, actor=ANN)) is not None) is stays


def test_a_character_with_no_number_is_known_by_their_owner():
    story = Story("Erian hits Lys", about=BOTH)
    entry = erased(entry_of(story, Concern("Erian", UNKNOWN, ANN), Concern("Lys", UNKNOWN, BOB)))
    assert STORY.read(entry.story).title == "[deleted] hits Lys"


def test_a_scene_and_the_calendar_keep_everyone_else():
    assert cleaned("scene:11", Scene(members=(GM, ANN, BOB))).members == (GM, BOB)
    assert cleaned("calendar", Calendar(ahead={1: 50, 2: 80})).ahead == {2: 80}


def test_a_character_whom_the_leaver_gave_away_has_always_been_their_last_owners():
    lys = SYSTEMS["chaos"]().sheets.blank("Lys")
    seat = records.for_system(records.Seat, "chaos")(id=2, system="chaos", owner=ANN, character=lys)
    assert cleaned("character:2", seat, names=()).owner == BOB
