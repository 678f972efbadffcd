"""What /table check found, what to do about it, and the button and form with which it ends."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from importlib import metadata

from bot import discord_codes
from bot.engine import jobs, permissions
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction, Form, TextBox, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line, Refusal
from rules.basics import names
from rules.core.steps import Tone


class Trial(Enum):
    """Something that the bot tries by itself. The values say what play would lack without it."""

    MESSAGE = "trackers, reminders and notices"
    EDIT = "trackers and calls that stay up to date"
    PIN = "a pinned tracker"
    FILE = "uploaded portraits"
    HISTORY = "the check that a post isn't sent twice after a crash"
    WEBHOOK = "posts under their speakers' names"
    THREAD = "play in threads"
    DELETE = "deleting posts"


# An outcome is one of these, or else Discord's code for an error, or its HTTP status if it gave none.
WORKS, NOT_TRIED, NO_ANSWER, NO_THREAD_TO_TRY = 0, 1, 2, 3
Outcomes = Mapping[Trial, int]

_PERMISSIONS = {
    Trial.MESSAGE: "Send Messages and Embed Links",
    Trial.PIN: "Pin Messages",
    Trial.FILE: "Attach Files",
    Trial.HISTORY: "Read Message History",
    Trial.WEBHOOK: "Manage Webhooks",
    Trial.THREAD: "Send Messages in Threads",
}
_AUTOMOD = "AutoMod blocked it. Exempt the bot's role under Server Settings, AutoMod"
_CAUSES = {
    NO_ANSWER: "Discord couldn't be reached. The host should check the bot's network",
    429: "Discord is rate limiting the bot here. Wait a minute",
    10003: "Discord says that this channel is gone. Try in another",
    10008: "Something deleted the bot's message at once. Exempt the bot in any moderation bot",
    30003: "This channel has all the pins that Discord allows. Unpin one",
    30007: "This channel has all the webhooks that Discord allows. Delete one under Edit Channel, Integrations",
    30058: "This server has all the webhooks that Discord allows. Delete one in its Integrations settings",
    40005: "Discord refused even a small file. Check the server's limits on uploads",
    50083: "This thread is closed. Reopen it",
    60003: "This server requires two-factor authentication. The bot's host has to turn it on for themselves",
    160005: "This thread is locked. Unlock it",
    160006: "This server has all the open threads that Discord allows. Close one",
    200000: _AUTOMOD,
    200001: _AUTOMOD,
}


@dataclass(frozen=True)
class TryButton(ComponentAction):
    name = "check"
    outcomes: str


@dataclass(frozen=True)
class TryForm(ComponentAction):
    name = "checked"
    outcomes: str
    text: str = entered("")


def require_leave(context: Context) -> None:
    if context.table.gms and not context.caller.manages_server:
        permissions.require_gm(context, "check the table, or else someone with Manage Server")


def result(caller: Caller, outcomes: Outcomes, *, form_works: bool = False) -> Reply:
    failed = [trial for trial in Trial if outcomes[trial] not in {WORKS, NOT_TRIED, NO_THREAD_TO_TRY}]
    worked = ["reply", *(trial.name.lower() for trial in Trial if outcomes[trial] == WORKS)]
    lines: list[Passage] = [Line("✅ Works", ", ".join([*worked, "button", "form"] if form_works else worked))]
    for trial in Trial:
        lines += _about(caller, trial, outcomes[trial])
    if failed:
        title = f"{names.counted(len(failed), 'thing')} to put right"
        lines.append(
            Pointer("Change a permission under Edit Channel, Permissions. Then run", command="/table check")
        )
    else:
        title = "Everything works here" if form_works else "All is well so far"
    if not form_works:
        lines.append(Line("Last", "Press the button, and send its form."))
    lines.append(
        Pointer(
            "For a bug report. It holds no names, ids or secrets:", code=_report(caller, outcomes, form_works)
        )
    )
    written = ".".join(str(outcomes[trial]) for trial in Trial)
    buttons = () if form_works else (Button("Try a button and a form", TryButton(written), primary=True),)
    story = Story(title, tuple(lines), Tone.HURT if failed else Tone.SUCCESS)
    return Reply(story, private=True, buttons=buttons, in_place=True)


def _about(caller: Caller, trial: Trial, outcome: int) -> list[Line]:
    name = trial.name.capitalize()
    if outcome == NO_THREAD_TO_TRY:
        return [
            Line(
                f"➖ {name}",
                "The permission is there, but no thread is open to try it in. Start one, and check again.",
            )
        ]
    if outcome in {WORKS, NOT_TRIED}:
        return []
    return [Line(f"❌ {name}", f"{_remedy(caller, trial, outcome)}. It is needed for {trial.value}.")]


def _remedy(caller: Caller, trial: Trial, outcome: int) -> str:
    if outcome in discord_codes.NO_ACCESS and not caller.bot_is_member:
        return "The bot isn't a member of this server. Invite it with the link that its host has"
    if outcome in discord_codes.NO_ACCESS and "View Channel" in caller.bot_lacks:
        return "Give the bot View Channel here"
    if outcome == discord_codes.SHUT_OUT and caller.in_private_thread:
        return "A private thread needs an invitation. @mention the bot in it"
    if outcome == discord_codes.NO_PERMISSION and trial is Trial.MESSAGE and caller.bot_lacks:
        return f"Give the bot {names.listing(caller.bot_lacks)} here"
    if outcome in discord_codes.NO_ACCESS:
        return f"Give the bot {_PERMISSIONS.get(trial, 'View Channel')} here"
    if 500 <= outcome < 600:
        return "Discord is having trouble. See discordstatus.com, and try again later"
    return _CAUSES.get(outcome, f"Discord gave error {outcome}, which the bot doesn't expect. Please report it")


def _report(caller: Caller, outcomes: Outcomes, form_works: bool) -> str:
    place = "channel"
    if caller.parent:
        place = "private thread" if caller.in_private_thread else "thread"
    if caller.in_forum:
        place = "forum post"
    words = {
        WORKS: "ok",
        NOT_TRIED: "not tried",
        NO_THREAD_TO_TRY: "not tried",
        NO_ANSWER: "no answer",
    }
    found = [
        f"{trial.name.lower()} {words.get(outcomes[trial], f'error {outcomes[trial]}')}" for trial in Trial
    ]
    last = "ok" if form_works else "not tried"
    return "\n".join(
        [
            f"Woundkeeper {metadata.version('woundkeeper')}, discord.py {metadata.version('discord.py')}",
            f"Python {platform.python_version()} on {platform.system()}",
            f"In a {place}, as {'a member' if caller.bot_is_member else 'no member'}",
            ", ".join(["reply ok", *found, f"button {last}", f"form {last}"]),
        ]
    )


@handles(TryButton, jobs.look)
def _open_form(context: Context, press: TryButton) -> Form:
    box = TextBox("Send this as it is", "All is well", longest=100, paragraph=False, required=False)
    return Form("The button works", TryForm(press.outcomes), {"text": box})


@handles(TryForm, jobs.look)
def _finish(context: Context, form: TryForm) -> Reply:
    codes = form.outcomes.split(".")
    if len(codes) != len(Trial):
        raise Refusal("That check is out of date. Run /table check again.")
    return result(context.caller, dict(zip(Trial, map(int, codes), strict=True)), form_works=True)
