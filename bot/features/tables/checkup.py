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
    """A trial is something that the bot tries by itself. The values say what play would lack without it."""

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

_IN_A_REPORT = {WORKS: "ok", NOT_TRIED: "not tried", NO_THREAD_TO_TRY: "not tried", NO_ANSWER: "no answer"}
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
    """This opens the form. It carries the trials' outcomes in their order, with dots between them."""

    name = "check"
    outcomes: str


@dataclass(frozen=True)
class TryForm(ComponentAction):
    """This ends the check. It carries the outcomes as the button did."""

    name = "checked"
    outcomes: str
    text: str = entered("")


def require_permission(context: Context) -> None:
    """Refuse a check of a table that has a GM, unless the caller is one or has Manage Server."""
    if context.table.gms and not context.caller.manages_server:
        permissions.require_gm(context, "check the table, or else someone with Manage Server")


def result(caller: Caller, outcomes: Outcomes, *, form_works: bool = False) -> Reply:
    """Tell what works and how to mend the rest. Until the form has come back, offer the button for it."""
    lines: list[Passage] = [_what_works(outcomes, form_works)]
    for trial in Trial:
        lines += _about(caller, trial, outcomes[trial])
    lines.append(_about_typed_posts(caller))

    failed = [trial for trial in Trial if outcomes[trial] not in {WORKS, NOT_TRIED, NO_THREAD_TO_TRY}]
    faults = len(failed) + (caller.bot_reads_messages and not caller.bot_may_delete)
    if faults:
        title = f"{names.counted(faults, 'thing')} to put right"
        advice = "Change a permission under Edit Channel, Permissions. Then run"
        lines.append(Pointer(advice, command="/table check"))
    elif form_works:
        title = "Everything works here"
    else:
        title = "All is well so far"

    buttons: tuple[Button, ...] = ()
    if not form_works:
        lines.append(Line("Last", "Press the button, and send its form."))
        buttons = (_try_button(outcomes),)
    report = _report(caller, outcomes, form_works)
    lines.append(Pointer("For a bug report. It holds no names, ids or secrets:", code=report))
    story = Story(title, tuple(lines), Tone.HURT if faults else Tone.SUCCESS)
    return Reply(story, private=True, buttons=buttons, in_place=True)


def _what_works(outcomes: Outcomes, form_works: bool) -> Line:
    working = ["reply"]
    for trial in Trial:
        if outcomes[trial] == WORKS:
            working.append(trial.name.lower())
    if form_works:
        working += ["button", "form"]
    return Line("✅ Works", ", ".join(working))


def _about_typed_posts(caller: Caller) -> Line:
    if not caller.bot_reads_messages:
        advice = (
            "are off, so the bot reads no messages and a prefix does nothing. To switch them on, its host "
            "enables Message Content Intent in Discord's developer portal, and sets "
            "WOUNDKEEPER_MESSAGE_CONTENT=true."
        )
        return Line("➖ Typed posts", advice)
    if not caller.bot_may_delete:
        return Line("❌ Typed posts", "Give the bot Manage Messages here, or each stays beside its post.")
    return Line("✅ Typed posts", "are on. A message with a prefix becomes a post, and no other is kept.")


def _try_button(outcomes: Outcomes) -> Button:
    written = ".".join(str(outcomes[trial]) for trial in Trial)
    return Button("Try a button and a form", TryButton(written), primary=True)


def _about(caller: Caller, trial: Trial, outcome: int) -> list[Line]:
    """Give the line that says what to do about a trial, or none if there is nothing to do."""
    if outcome in {WORKS, NOT_TRIED}:
        return []
    name = trial.name.capitalize()
    if outcome == NO_THREAD_TO_TRY:
        advice = "The permission is there, but no thread is open to try it in. Start one, and check again."
        return [Line(f"➖ {name}", advice)]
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
    """Write the versions and the outcomes for a bug report, with nothing that tells who or where."""
    found = ["reply ok"]
    for trial in Trial:
        outcome = outcomes[trial]
        in_words = _IN_A_REPORT.get(outcome, f"error {outcome}")
        found.append(f"{trial.name.lower()} {in_words}")
    last = "ok" if form_works else "not tried"
    found += [f"button {last}", f"form {last}"]
    membership = "a member" if caller.bot_is_member else "no member"
    lines = [
        f"Woundkeeper {metadata.version('woundkeeper')}, discord.py {metadata.version('discord.py')}",
        f"Python {platform.python_version()} on {platform.system()}",
        f"In a {_kind_of_place(caller)}, as {membership}",
        ", ".join(found),
    ]
    return "\n".join(lines)


def _kind_of_place(caller: Caller) -> str:
    if caller.in_forum:
        return "forum post"
    if not caller.parent:
        return "channel"
    return "private thread" if caller.in_private_thread else "thread"


@handles(TryButton, jobs.look)
def _open_form(context: Context, press: TryButton) -> Form:
    box = TextBox("Send this as it is", "All is well", longest=100, paragraph=False, required=False)
    return Form("The button works", TryForm(press.outcomes), {"text": box})


@handles(TryForm, jobs.look)
def _finish(context: Context, form: TryForm) -> Reply:
    codes = form.outcomes.split(".")
    if len(codes) != len(Trial):
        raise Refusal("That check is out of date. Run /table check again.")
    outcomes = {trial: int(code) for trial, code in zip(Trial, codes, strict=True)}
    return result(context.caller, outcomes, form_works=True)
