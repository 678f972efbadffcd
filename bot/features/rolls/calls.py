"""A GM's call for a test, which each player answers in their own time."""

from dataclasses import replace

from bot.engine import involve, knowledge, permissions
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import access, groups, telling
from bot.features.fights import prompts
from bot.features.rolls import verdicts
from bot.features.rolls.notices import AWAY, notice
from rules import Check, Line, Refusal
from rules.basics import names, parsing
from rules.basics.errors import within
from rules.core.model import Character
from rules.core.steps import Mark
from rules.dice.roller import trial_dice
from rules.files.rolls import fingerprint
from rules.game.game import Game
from rules.play import contests

MOST_OPEN_CALLS = 10
MOST_CALLED = 25


def call(
    context: Context,
    check: Check,
    who: str | None,
    hidden: bool | None,
    close: bool | None,
    blind: bool | None = None,
    need: int | None = None,
) -> Reply:
    """Call on characters for a test, and ping their players. With `close`, end the calls for it instead."""
    permissions.require_gm(context, "call for a test")
    table = context.table
    if close:
        return _close(context, check.skill or "")
    seats = called_on(context, who)
    if parsing.integer(check.skill) is not None:
        raise Refusal("Call for a skill or statistic by name, since each character brings their own figure.")

    # It comes first, since a loan holds in a private thread once the borrower is in it.
    involve.invite_listed(context, who, seats)
    subject = subject_of(context, check.skill or "", seats)
    check = replace(check, skill=f"skill {subject}")
    context.game.roll(seats[0].character, check, trial_dice(), reaction=True)  # It refuses bad terms now.
    new = begin(context, check, subject, seats)
    new = _without_the_absent(table, new.but(hidden=bool(hidden), blind=bool(blind)))
    asked = len(new.who) - len(new.answers)
    if not asked:
        raise Refusal("Everyone whom that calls on is away. You can roll for them with the “character” option.")
    if need is not None:
        if need > asked:
            raise Refusal(f"That needs {need} successes, and only {asked} can roll.")
        new = new.but(need=within("The number of successes", need, 1, MOST_CALLED))
    return announce(context, new, were_named=bool(who))


def begin(context: Context, check: Check, subject: str, seats: list[AnySeat]) -> Call:
    """Make a call on these characters, which isn't stored yet. Refuse if the table has too many."""
    if not make_room(context):
        raise Refusal(f"There are {MOST_OPEN_CALLS} calls waiting already. End one with close:True.")
    return Call(
        id=context.caller.interaction,
        check=check,
        subject=subject,
        who=_ids(seats),
        channel=context.caller.channel,
        parent=context.caller.parent,
        rules=fingerprint(context.game),
    )


def _ids(seats: list[AnySeat]) -> tuple[int, ...]:
    return tuple(seat.id for seat in seats)


def called_on(context: Context, who: str | None) -> list[AnySeat]:
    """Give those who can act, of the named characters or else of the players' characters."""
    if who:
        seats = involve.several(context, who, only_here=True)
    else:
        seats = [seat for seat in _players_characters(context) if is_seen_here(context, seat)]
        if not seats and context.caller.in_private_thread:
            raise Refusal("Nobody has played in this private thread. Say who takes part with “who”.")
    if any(seat.id not in context.table.seats for seat in seats):
        raise Refusal("A call is for those who are here. Bring them on with /npc reveal first.")
    able = [seat for seat in seats if not context.game.down(seat.character)]
    if seats and not able:
        raise Refusal(f"{groups.listing(seats)} can't act just now, so there is nobody to roll.")
    if not 1 <= len(able) <= MOST_CALLED:
        raise Refusal(f"A call needs from 1 to {MOST_CALLED} characters who can act. Name them with “who”.")
    return able


def make_room(context: Context) -> bool:
    """Drop the calls that wait for nobody, and say whether there is then room for another.

    Those of other places stay while there is room, since dropping one would block the undo of its last answer.
    """
    table = context.table
    is_full = len(table.calls) >= MOST_OPEN_CALLS
    for earlier in table.calls.values():
        if not is_open(table, earlier) and (is_full or earlier.channel == context.caller.channel):
            table.drop_call(earlier)
    return len(table.calls) < MOST_OPEN_CALLS


def is_open(table: Table, call: Call) -> bool:
    """Say whether a call may yet be answered. A challenge waits for a party that is away or down."""
    return bool(table.to_answer(call)) or (call.challenge is not None and not call.closed)


def _not_called_on(table: Table, call: Call) -> list[AnySeat]:
    standing = table.standing(list(table.seats))
    return [seat for seat in standing if seat.owner and seat.id not in call.who]


def announce(context: Context, call: Call, *, were_named: bool) -> Reply:
    """Store a new call, and give its message, with the pings and warnings that it has only at first."""
    table = context.table
    table.put_call(call)
    left_out = [] if were_named else _not_called_on(table, call)
    reply = notice(table, call)
    lines = reply.story.lines
    lines += access.warning(context, "this message won't fill in, and nobody will be reminded")
    lines += _warning_of_a_slip(table, call)
    if left_out:
        why = f"{groups.listing(left_out)}, who last played elsewhere. To call on them, use “who”."
        lines += (Line("Left out", why, about=telling.names_of(left_out)),)
    ping = table.players_at(call.channel).to_ping(expected(table, call))
    return replace(reply, story=replace(reply.story, lines=lines), ping=ping)


def _warning_of_a_slip(table: Table, call: Call) -> tuple[Line, ...]:
    """Everyone here reads this, so it goes by no NPC's sheet and by no secret."""
    party = [table.known(seat) for seat in table.seats.values() if seat.owner and seat.id in call.who]
    unknown = unknown_skills(table.game, call, party)
    if not (party and unknown):
        return ()
    text = f"Nobody has {names.listing(unknown)}, going by the players' sheets and the game's list."
    return (Line("", text, mark=Mark.WARNING),)


def unknown_skills(game: Game, call: Call, party: list[Character]) -> list[str]:
    """List the skills that a call names, which the game doesn't list and none of these characters has."""
    known: list[str] = []
    for character in (game.sheets.blank("Nobody"), *party):
        known += [*game.sheets.known_names(character), *game.sheets.usual_skills, *character.sheet.skills]
    named = call.challenge.skills if call.challenge else (call.subject,)
    skills = [contests.check_of(text, Check()).skill or "" for text in named]
    return [skill for skill in skills if not names.exact(skill, known)]


def is_seen_here(context: Context, seat: AnySeat) -> bool:
    """Say whether a character's player can be pinged here without being brought into a private thread."""
    if not context.caller.in_private_thread:
        return True
    table, here = context.table, context.caller.channel
    player = table.players_at(here).player_of(seat)
    return table.scenes.has_let_in(here, player)


def expected(table: Table, call: Call) -> list[AnySeat]:
    """Give those who owe a call a roll, and whose players can be pinged for it."""
    found = []
    for seat in table.to_answer(call):
        can_be_pinged = seat.id not in call.unpinged or table.place_of(seat) == call.channel
        if can_be_pinged:
            found.append(seat)
    return found


def just_answered(context: Context) -> list[tuple[int, Reply]]:
    """Give a notice to the GMs, with its channel, for each call that this command has left waiting for nobody.

    Only a table with nudges gets them: it is slow enough that the GM isn't watching a call fill in.
    """
    table, earlier = context.table, context.table.before
    if not table.setup.remind or context.is_gm:
        return []
    notices = []
    for call in table.calls.values():
        was_waiting = call.id in earlier.calls and expected(earlier, earlier.calls[call.id])
        has_ended = call.closed if call.challenge else not expected(table, call)
        if was_waiting and has_ended and call.contest is None:
            story = _how_it_ended(table, call)
            notices.append(prompts.notice(table, call.channel, story, table.players.present(table.gms)))
    return notices


def _how_it_ended(table: Table, call: Call) -> Story:
    if call.challenge:
        return Story(notice(table, call).story.title)
    if any(answer != AWAY for answer in call.answers.values()):
        return Story(f"The call for {call.subject} is answered", tuple(verdicts.in_public(table, call)))
    line = Line("", "Everyone whom it called on is away, has left or can't act.")
    return Story(f"Nobody rolled for the call for {call.subject}", (line,))


def tell_of_last_answer(context: Context, reply: Reply) -> Reply:
    """Add to a reply the notices that `just_answered` gives, if there are any."""
    notices = just_answered(context)
    if not notices:
        return reply
    return replace(reply, elsewhere=(*reply.elsewhere, *notices))


def stop_waiting_for_the_absent(table: Table) -> None:
    """In every call, put “away” in place of an answer for each character whom nobody is there to play."""
    for call in table.calls.values():
        table.put_call(_without_the_absent(table, call))


def _without_the_absent(table: Table, call: Call) -> Call:
    if not call.is_a_gms_call:
        return call
    players = table.players_at(call.channel)
    answers = dict(call.answers)
    for seat in table.to_answer(call):
        if seat.owner and players.is_unattended(seat):
            answers[seat.id] = AWAY
    return call.but(answers=answers)


def _players_characters(context: Context) -> list[AnySeat]:
    """Give each player's active character, and any other of theirs who is in this place."""
    active = _ids_of_active(context.table)
    table = context.table
    found = []
    for seat in table.seats.values():
        if seat.owner is None:
            continue
        fight = table.fight_joined_by(seat)
        place = fight.channel if fight else table.place_of(seat)
        if seat.id in active or place == context.caller.channel:
            found.append(seat)
    return found


def _ids_of_active(table: Table) -> set[int]:
    """Give the active character of everyone who owns one. It may be one that they have been lent."""
    owners = {seat.owner for seat in table.seats.values() if seat.owner is not None}
    ids = set()
    for owner in owners:
        if active := table.active(owner):
            ids.add(active.id)
    return ids


def subject_of(context: Context, skill: str, seats: list[AnySeat]) -> str:
    """Give the skill as it is spelt on the sheet of someone who has it, if anyone does."""
    for seat in seats:
        if names.exact(skill, seat.character.sheet.skills):
            return context.game.checks.skill_name(seat.character, skill)
    return context.game.checks.skill_name(seats[0].character, skill)


def open_here(context: Context) -> list[Call]:
    """Give the calls that count here. A call in a private thread lives only there, and no other call does."""
    calls = context.table.calls.values()
    return [call for call in calls if knowledge.shares_readers_with(context, call.channel)]


def _close(context: Context, skill: str) -> Reply:
    table = context.table
    waiting = [call for call in open_here(context) if table.to_answer(call) and call.challenge is None]
    subject = names.find(skill, (call.subject for call in waiting), "open call")
    lines = []
    for call in waiting:
        if call.subject == subject:
            table.put_call(call.but(closed=True))
            lines += verdicts.of(table, table.calls[call.id])
    return Reply(Story(f"The call for {subject} is closed", tuple(lines)))


def changed(context: Context) -> list[int]:
    """Give the ids of calls whose messages a command has outdated, as by an answer or by felling someone."""
    table, earlier = context.table, context.table.before
    out_of_date = []
    for call in earlier.calls.values():
        is_gone = call.id not in table.calls
        if is_gone or notice(table, table.calls[call.id]) != notice(earlier, call):
            out_of_date.append(call.id)
    put_back = table.calls.keys() - earlier.calls.keys() - {context.caller.interaction}
    return [*out_of_date, *put_back]
