"""What /table check advises for each outcome, and who may run it."""

from dataclasses import replace

import pytest
from discord import Permissions

from bot.discord_codes import NO_PERMISSION, SHUT_OUT
from bot.engine.caller import Caller
from bot.features.tables import checkup
from bot.features.tables.checkup import NO_THREAD_TO_TRY, NOT_TRIED, WORKS, Trial
from rules import Line

IN_A_CHANNEL = Caller(user=1, name="gm", interaction=1, now=0, channel=10, guild=20)
ALL_WORK = dict.fromkeys(Trial, WORKS)
PRIVATE = {"parent": 9, "in_private_thread": True}


def result(outcomes, form_works=False, **place):
    return checkup.result(replace(IN_A_CHANNEL, **place), ALL_WORK | outcomes, form_works=form_works)


def labelled(reply):
    return {line.label: line.text for line in reply.story.lines if isinstance(line, Line)}


def commands(reply):
    return [line.command for line in reply.story.lines if getattr(line, "command", "")]


def report(reply):
    return reply.story.lines[-1].code.splitlines()


def test_a_check_with_no_fault_asks_for_its_button_to_be_pressed():
    reply = result({})
    assert reply.story.title == "All is well so far"
    assert list(labelled(reply)) == ["✅ Works", "➖ Typed posts", "Last"]
    assert [button.label for button in reply.buttons] == ["Try a button and a form"]
    assert commands(reply) == []


def test_once_its_form_is_back_a_check_asks_for_nothing_more():
    reply = result({}, form_works=True)
    assert reply.story.title == "Everything works here"
    assert list(labelled(reply)) == ["✅ Works", "➖ Typed posts"]
    assert reply.buttons == ()


def test_what_was_not_tried_neither_works_nor_is_a_fault():
    reply = result({Trial.PIN: NOT_TRIED, Trial.THREAD: NO_THREAD_TO_TRY})
    assert reply.story.title == "All is well so far"
    assert list(labelled(reply)) == ["✅ Works", "➖ Thread", "➖ Typed posts", "Last"]
    assert labelled(reply)["✅ Works"] == "reply, message, edit, file, history, webhook, delete"


@pytest.mark.parametrize(
    ("reads", "may_delete", "mark", "title"),
    [
        (False, False, "➖", "1 thing to put right"),
        (True, True, "✅", "1 thing to put right"),
        (True, False, "❌", "2 things to put right"),
    ],
)
def test_manage_messages_is_needed_only_for_typed_posts(reads, may_delete, mark, title):
    reply = result({Trial.PIN: NO_PERMISSION}, bot_reads_messages=reads, bot_may_delete=may_delete)
    assert reply.story.title == title
    assert list(labelled(reply)) == ["✅ Works", "❌ Pin", f"{mark} Typed posts", "Last"]
    assert commands(reply) == ["/table check"]


@pytest.mark.parametrize(
    ("trial", "outcome", "place", "remedy"),
    [
        (Trial.MESSAGE, SHUT_OUT, {"bot_is_member": False}, "The bot isn't a member of this server"),
        (Trial.PIN, SHUT_OUT, {"bot_lacks": ("View Channel",)}, "Give the bot View Channel here"),
        (Trial.MESSAGE, SHUT_OUT, PRIVATE, "A private thread needs an invitation"),
        (Trial.PIN, NO_PERMISSION, PRIVATE, "Give the bot Pin Messages here"),
        (Trial.MESSAGE, NO_PERMISSION, {"bot_lacks": ("Embed Links",)}, "Give the bot Embed Links here"),
        (Trial.FILE, NO_PERMISSION, {"bot_lacks": ("Embed Links",)}, "Give the bot Attach Files here"),
        (Trial.MESSAGE, NO_PERMISSION, {}, "Give the bot Send Messages and Embed Links here"),
        (Trial.EDIT, SHUT_OUT, {}, "Give the bot View Channel here"),
        (Trial.MESSAGE, 500, {"bot_is_member": False}, "Discord is having trouble"),
        (Trial.MESSAGE, 599, {"bot_lacks": ("View Channel",)}, "Discord is having trouble"),
        (Trial.MESSAGE, 600, {}, "Discord gave error 600, which the bot doesn't expect"),
    ],
)
def test_the_remedy_depends_on_the_place_as_well_as_the_error(trial, outcome, place, remedy):
    advice = labelled(result({trial: outcome}, **place))[f"❌ {trial.name.capitalize()}"]
    assert advice.split(". ")[0] == remedy


def test_the_bug_report_has_every_outcome_in_order():
    reply = result({Trial.EDIT: NOT_TRIED, Trial.PIN: 30003})
    assert report(reply)[-1].split(", ") == [
        "reply ok",
        "message ok",
        "edit not tried",
        "pin error 30003",
        "file ok",
        "history ok",
        "webhook ok",
        "thread ok",
        "delete ok",
        "button not tried",
        "form not tried",
    ]


@pytest.mark.parametrize(
    ("place", "kind"),
    [
        ({}, "channel"),
        ({"parent": 9}, "thread"),
        (PRIVATE, "private thread"),
        ({"parent": 9, "in_forum": True}, "forum post"),
    ],
)
def test_the_bug_report_names_the_kind_of_place(place, kind):
    assert report(result({}, **place))[2] == f"In a {kind}, as a member"


async def test_anyone_may_check_until_there_is_a_gm_and_then_only_a_gm_or_a_manager(blank):
    role = blank.guild.create_role("managers", permissions=Permissions(manage_guild=True))
    manager = blank.guild.add_member(blank.env.create_user("manager"), roles=[role])
    checked = await blank.do(blank.ann, "table check")
    form = await blank.press(blank.ann, checked, "Try a button")
    assert "button ok, form ok" in await blank.submit(blank.ann, form, "All is well")

    await blank.do(blank.gm, "table setup")
    await blank.refuse(blank.ann, "table check", "Only a GM can check the table")
    await blank.do(manager, "table check")
