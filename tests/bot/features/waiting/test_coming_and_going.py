"""What is said, and to whom, as people go away and come back."""

import pytest

from bot.engine.records import Absence
from bot.features.waiting import absence
from tests.support.discord import markup, reading
from tests.support.session import ANN, CHANNEL, GM, Session

DAY = 24 * 3600


def heard(place):
    return [reading(message) for message in place.history()]


@pytest.fixture
async def context(tmp_path):
    """That of a command at a table where nobody is away."""
    async with Session(tmp_path / "test.db", 0) as session:
        await session.set_up("tristat")
        yield await session.runner.load(session.caller(GM))


def go_away(context, person, until):
    context.table.put_absence(person, Absence(name=f"player{person}", until=until, channel=CHANNEL))


async def test_three_who_are_away_are_named_and_the_rest_are_counted(context):
    for person in (11, 12, 13):
        go_away(context, person, DAY)
    assert [line.label for line in absence.who_is_away(context)] == ["player11", "player12", "player13"]
    for person in (14, 15):
        go_away(context, person, DAY)
    assert [line.says for line in absence.who_is_away(context)[3:]] == ["… and 2 more"]


async def test_the_alarm_is_set_for_the_absence_that_ends_first(context):
    go_away(context, 11, 3 * DAY)
    go_away(context, 12, DAY)
    assert absence.reschedule(context) == DAY


async def test_an_absence_runs_out_at_its_time_and_no_sooner(context):
    absence.run_out(context, ANN)
    go_away(context, ANN, context.caller.now + 1)
    absence.run_out(context, ANN)
    assert list(context.table.absences) == [ANN]

    go_away(context, ANN, context.caller.now)
    absence.run_out(context, ANN)
    assert list(context.table.absences) == []


async def test_going_away_says_until_when_and_how_to_come_back_sooner(game):
    back = int(game.env.now().timestamp()) + 3 * DAY
    gone = await game.do(game.ann, "away", days=3)
    assert f"They are back <t:{back}:" in markup(gone.message)
    assert "To come back sooner, take any action or use /away days:0" in gone


async def test_a_fight_waits_for_its_only_player_though_they_have_a_character_outside_it(game):
    await game.do(game.ann, "character create", name="Edda")
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    assert "Every player in the fight is away, so it waits." in await game.do(game.ann, "away", days=3)


async def test_a_private_fight_hears_only_of_a_departure_that_leaves_it_waiting(game):
    whispers = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    before = heard(whispers)
    await game.do(game.bob, "away", days=3)
    await game.do(game.ann, "away", days=3, lend_to=game.gm)
    assert not [text for text in heard(whispers)[len(before) :] if "Nobody is playing" in text]

    await game.do(game.ann, "away", days=0)
    await game.do(game.ann, "away", days=3)
    (notice,) = [text for text in heard(whispers) if "Nobody is playing" in text]
    assert notice.splitlines()[:2] == [f"<@{game.gm.id}>", "Nobody is playing Erian here now"]


async def test_a_return_is_told_once_in_the_reply_or_after_a_post(game):
    await game.do(game.ann, "away", days=3)
    assert "is back" not in await game.do(game.ann, "away", days=5)
    assert (await game.do(game.ann, "away", days=0)).text.count("ann is back") == 1

    await game.do(game.ann, "away", days=3)
    rolled = await game.do(game.ann, "dice", roll="d6", dice=[1])
    assert "ann is back" in rolled.text.splitlines()
    assert not [text for text in heard(game.channel) if "A post ends an absence" in text]

    await game.do(game.ann, "away", days=3)
    await game.do(game.ann, "say", text="Home again.")
    assert heard(game.channel)[-1].splitlines()[1:] == [
        "ann is back",
        "A post ends an absence, and any loan. To stay away, use /away days:…",
    ]


async def test_the_gm_is_not_told_that_a_loan_is_stranded_when_someone_else_goes(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.do(game.gm, "away", days=1)
    assert not [text for text in heard(game.channel) if "Nobody is playing" in text]
