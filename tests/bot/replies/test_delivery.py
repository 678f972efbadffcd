"""How an answer reaches Discord: at once or deferred, as a new message or in place of a panel."""

import logging

import pytest
from discord import HTTPException

from bot.engine.components import Button, Form, StoredAction, TextBox, TurnPage
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.replies.clock import DiscordClock
from bot.replies.delivery import Delivery, TooLate
from bot.replies.mentions import AS_CODE
from bot.replies.messages import Apology
from rules import Line, Refusal
from tests.support.discord import PANEL_CLOSED
from tests.support.discord_api import Refused

PRIVATE = 64
DEFERRED_UPDATE = {"type": 6}
RESULT = Story("Result")
THREE_PAGES = Story("Long", (Line("", "Word"),) * 121)
PROGRESS = "Reading… 40%"


@pytest.fixture
async def answering(receive):
    made = []

    async def delivery_for(sent, clock=None):
        made.append(Delivery(await receive(sent), clock or DiscordClock(), AS_CODE))
        return made[-1]

    yield delivery_for
    for delivery in made:
        delivery.close()


@pytest.fixture
def slowly(stage, answering, monkeypatch):
    """Gives a delivery whose work has gone on for so long that it has deferred by itself."""
    monkeypatch.setattr("bot.replies.delivery.DEFER_AFTER_SECONDS", 0)

    async def deferred(sent, progress=""):
        delivery = await answering(sent)
        delivery.progress = progress
        await stage.until(lambda: requests(stage, delivery))
        return delivery

    return deferred


def requests(stage, delivery):
    return [body for _, body in stage.answers[delivery.interaction.id]]


def edits(stage, delivery):
    """The texts that its first answer was changed to."""
    return [body["content"] for body in requests(stage, delivery)[1:] if body.get("content")]


def titles(messages):
    return [embed["title"] for message in messages for embed in message["embeds"]]


def message_with(stage, buttons, flags=0):
    row = [{"type": 2, "style": 2, "label": label, "custom_id": action} for label, action in buttons.items()]
    return stage.new_message(
        100, {"content": "Choose", "flags": flags, "components": [{"type": 1, "components": row}]}
    )


def labels(message):
    return [button["label"] for row in message["components"] for button in row["components"]]


@pytest.fixture
def panel(stage):
    return message_with(stage, {"Roll": "roll"}, PRIVATE)


# Commands


async def test_a_long_reply_that_cannot_be_made_again_sends_all_its_pages(stage, answering):
    delivery = await answering(stage.command("rule"))
    await delivery.reply(Reply(THREE_PAGES))
    footers = [message["embeds"][0]["footer"]["text"] for message in stage.posted(100)]
    assert footers == ["Page 1 of 3", "Page 2 of 3", "Page 3 of 3"]


async def test_a_first_answer_corrects_for_a_host_whose_clock_is_an_hour_fast(stage, answering):
    stage.host_ahead = 3600
    clock = DiscordClock()
    delivery = await answering(stage.command("roll"), clock)
    await delivery.reply(Reply(RESULT))
    assert clock.age(stage.snowflake()) == pytest.approx(0, abs=60)


async def test_a_slow_private_answer_takes_the_place_of_its_progress(stage, slowly):
    delivery = await slowly(stage.command("log"), PROGRESS)
    await delivery.reply(Reply(RESULT, private=True))
    (message,) = stage.messages.values()
    assert edits(stage, delivery) == [PROGRESS]
    assert (titles([message]), message["content"], message["flags"]) == (["Result"], "", PRIVATE)


@pytest.mark.parametrize(("progress", "meanwhile"), [("", "…"), (PROGRESS, PROGRESS)])
async def test_a_slow_public_answer_is_public_and_leaves_no_thinking_behind(stage, slowly, progress, meanwhile):
    delivery = await slowly(stage.command("roll"), progress)
    await delivery.reply(Reply(RESULT))
    (message,) = stage.messages.values()
    assert (titles([message]), message["flags"]) == (["Result"], 0)
    assert edits(stage, delivery) == [meanwhile]


async def test_a_deferred_command_is_cut_off_in_the_last_of_its_fifteen_minutes(stage, slowly):
    delivery = await slowly(stage.command("log"))
    await delivery.keep_open()
    stage.ahead += 13 * 60
    assert not delivery.is_running_out
    stage.ahead += 61
    with pytest.raises(Refusal, match="cut off before it could finish"):
        await delivery.keep_open()


@pytest.mark.parametrize(("code", "error"), [(10062, TooLate), (40060, TooLate), (50001, HTTPException)])
async def test_a_command_is_too_late_only_if_discord_says_that_it_is_gone_or_answered(
    stage, answering, code, error
):
    stage.faults["/callback"] = Refused(400, code, "No")
    delivery = await answering(stage.command("roll", age=2))
    with pytest.raises(error):
        await delivery.keep_open()


async def test_a_form_that_comes_after_a_deferral_is_apologised_for(stage, slowly):
    delivery = await slowly(stage.command("edit"))
    await delivery.open(Form("Sheet", StoredAction("sheet"), {"text": TextBox("Sheet")}))
    (message,) = stage.messages.values()
    assert message["content"] == "The bot was too slow to open the form. Try again."


async def test_estimates_follow_one_another_in_one_message_and_a_refusal_clears_them(stage, answering):
    delivery = await answering(stage.command("forecast"))
    delivery.show(Story("First estimate"))
    delivery.show(Story("Second estimate"))
    await delivery.refuse(Apology("That failed."))
    first, second, _ = requests(stage, delivery)
    assert titles([first["data"], second]) == ["First estimate", "Second estimate"]
    (message,) = stage.messages.values()
    assert (message["content"], message["embeds"], message["flags"]) == ("That failed.", [], PRIVATE)


# Presses


async def test_a_press_shows_no_estimate(stage, answering, panel):
    delivery = await answering(stage.use(panel, "roll"))
    delivery.show(Story("Estimate"))
    await delivery.say_nothing()
    assert requests(stage, delivery) == [DEFERRED_UPDATE]


async def test_a_slow_press_of_a_public_button_shows_nobody_its_progress(stage, slowly):
    delivery = await slowly(stage.use(message_with(stage, {"Roll": "roll"}), "roll"), PROGRESS)
    await delivery.say_nothing()
    assert requests(stage, delivery) == [DEFERRED_UPDATE]


async def test_a_panel_shows_progress_and_gets_its_own_text_back_if_there_is_no_answer(stage, slowly, panel):
    delivery = await slowly(stage.use(panel, "roll"), PROGRESS)
    await delivery.say_nothing()
    assert edits(stage, delivery) == [PROGRESS, "Choose"]
    assert labels(panel) == ["Roll"]


async def test_a_slow_press_that_is_refused_leaves_its_panel_as_it_was(stage, slowly, panel):
    delivery = await slowly(stage.use(panel, "roll"), PROGRESS)
    await delivery.refuse(Apology("Not now."))
    assert [message["content"] for message in stage.messages.values()] == ["Choose", "Not now."]


async def test_a_slow_answer_in_place_replaces_its_panel_and_the_progress(stage, slowly, panel):
    delivery = await slowly(stage.use(panel, "roll"), PROGRESS)
    await delivery.reply(Reply(RESULT, private=True, in_place=True))
    assert (titles([panel]), panel["content"], labels(panel)) == (["Result"], "", [])


async def test_a_slow_press_that_ends_its_panel_closes_it_even_with_no_answer(stage, slowly, panel):
    delivery = await slowly(stage.use(panel, "roll"))
    delivery.ends_its_panel = True
    await delivery.say_nothing()
    assert (panel["content"], labels(panel)) == (PANEL_CLOSED, [])


@pytest.mark.parametrize(("ends_it", "left"), [(True, PANEL_CLOSED), (False, "Choose")])
async def test_a_public_result_closes_only_a_panel_that_has_served_its_purpose(
    stage, answering, panel, ends_it, left
):
    delivery = await answering(stage.use(panel, "roll"))
    delivery.may_post = True
    delivery.ends_its_panel = ends_it
    await delivery.reply(Reply(RESULT))
    assert (titles(stage.posted(100)), panel["content"]) == (["Result"], left)


async def test_a_panel_that_has_become_a_private_result_is_not_closed_by_the_public_one(
    stage, answering, panel
):
    delivery = await answering(stage.use(panel, "roll"))
    delivery.may_post = True
    delivery.ends_its_panel = True
    await delivery.reply(Reply(Story("Secret"), private=True, in_place=True))
    await delivery.reply(Reply(RESULT))
    assert (titles([panel]), titles(stage.posted(100))) == (["Secret"], ["Result"])


async def test_a_result_that_the_channel_refuses_goes_as_a_reply_and_the_log_says_so(
    stage, answering, panel, caplog
):
    caplog.set_level(logging.INFO, "bot")
    stage.channels[100].locked = True
    delivery = await answering(stage.use(panel, "roll"))
    delivery.may_post = True
    await delivery.reply(Reply(RESULT))
    assert titles(stage.posted(100)) == ["Result"]
    assert "A reply can't go as an ordinary message: Forbidden" in caplog.messages


@pytest.mark.parametrize(("private", "kept"), [(False, ["Undo"]), (True, [])])
async def test_turning_a_page_keeps_a_public_messages_other_buttons(stage, answering, private, kept):
    turn = TurnPage(3, "recap").id
    buttons = {"More ▶": turn, "Details": "details:1", "Undo": "undo"}
    message = message_with(stage, buttons, PRIVATE if private else 0)
    delivery = await answering(stage.use(message, turn))
    details = Button("Details", StoredAction("details:2"))
    await delivery.reply(
        Reply(THREE_PAGES, private, (details,), source=StoredAction("recap"), page=3, in_place=True)
    )
    assert labels(message) == ["◀ Back", "Details", *kept]
