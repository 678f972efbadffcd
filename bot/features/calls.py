"""A GM's call for a test, which each player answers in their own time."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import Call
from bot.engine.reply import Button, Reply, Story
from bot.engine.table import AnySeat, Table
from bot.features import odds
from rules import Check, Line, Refusal, Roll
from rules.core import names
from rules.core.results import total
from rules.dice.odds import percent
from rules.sheets import syntax

MOST_OPEN_CALLS = 10
MOST_CALLED = 25


def call(context: Context, check: Check, who: str | None, hidden: bool | None, close: bool | None) -> Reply:
    context.require_gm("call for a test")
    table = context.table
    if close:
        return _close(context, check.skill or "")
    players = dict.fromkeys(seat.owner for seat in table.seats.values() if seat.owner is not None)
    seats = table.find_all(who) if who else [seat for seat in map(table.active, players) if seat and seat.owner]
    seats = list({seat.id: seat for seat in seats if not seat.character.down}.values())
    if not 1 <= len(seats) <= MOST_CALLED:
        raise Refusal(f"A call needs from 1 to {MOST_CALLED} characters who can act. Name them with “who”.")
    if syntax.integer(check.skill) is not None:
        raise Refusal("Call for a skill or statistic by name, since each character brings their own figure.")

    # Read the skill on the sheet of someone who has it, if anyone does.
    sample = next(
        (s for s in seats if names.exact(check.skill or "", context.game.suggest("skill", s.character))),
        seats[0],
    )
    subject = context.game.skill_name(sample.character, check.skill or "")
    check = replace(check, skill=f"skill {subject}")
    odds.chance_of_success(context.game, sample.character, check, reaction=True)  # Refuses bad terms now.
    for earlier in table.calls.values():
        if not table.to_answer(earlier):
            table.drop_call(earlier)
    if len(table.calls) >= MOST_OPEN_CALLS:
        raise Refusal(f"There are {MOST_OPEN_CALLS} calls waiting already. End one with close:True.")
    new = Call(
        id=context.caller.interaction,
        check=check,
        subject=subject,
        who=tuple(seat.id for seat in seats),
        hidden=bool(hidden),
        channel=context.caller.channel,
    )
    table.put_call(new)
    return replace(_notice(table, new), ping=table.people(seats))


def _close(context: Context, skill: str) -> Reply:
    waiting = [call for call in context.table.calls.values() if context.table.to_answer(call)]
    subject = names.find(skill, (call.subject for call in waiting), "open call")
    for call in waiting:
        if call.subject == subject:
            context.table.put_call(call.but(closed=True))
    return Reply(Story(f"The call for {subject} is closed"))


def _terms(call: Call) -> str:
    check = call.check
    terms = {
        "with": check.stat,
        "Goal": check.goal,
        "modifier": check.modifier and names.signed(check.modifier),
    }
    return " · ".join([f"{name} {value}" for name, value in terms.items() if value] + ["hidden"] * call.hidden)


def _notice(table: Table, call: Call) -> Reply:
    waiting = table.to_answer(call)
    lines = [Line("Terms", _terms(call))] if _terms(call) else []
    lines += [
        Line(seat.character.name, call.answers.get(seat.id, "⏳ to roll" if seat in waiting else "no roll"))
        for seat in filter(None, map(table.seats.get, call.who))
    ]
    buttons = (Button("Roll", f"call:{call.id}", primary=True),) if waiting else ()
    return Reply(Story(f"The GM calls for {call.subject}", tuple(lines)), buttons=buttons)


async def redrawn(context: Context, changes: dict[str, str | None]) -> tuple[tuple[int, int, Reply], ...]:
    """The messages of the calls that a command changed, as they should now read."""
    edits = []
    for key, text in changes.items():
        if key.startswith("call:") and key in context.table.stored.records and text:
            call = context.table.calls[int(key.removeprefix("call:"))]
            await context.database.flush()
            entry = await context.journal.of_interaction(call.id)
            if entry and entry.message:
                edits.append((entry.channel, entry.message, _notice(context.table, call)))
    return tuple(edits)


def owed(context: Context, number: int) -> tuple[Call, list[AnySeat]]:
    """A call, and those who owe it a roll and are the caller's to roll for, their own first."""
    call = context.table.calls.get(number)
    if call is None or call.closed:
        raise Refusal("That call is over, so the button did nothing.")
    seats = [seat for seat in context.table.to_answer(call) if context.controls(seat)]
    if not seats:
        raise Refusal("This call isn't waiting for you: you have answered it, weren't asked, or can't act.")
    return call, sorted(seats, key=lambda seat: (seat.owner != context.caller.user, seat.owner is not None))


def offer(context: Context, number: int) -> Reply:
    call, (seat, *_) = owed(context, number)
    stakes = odds.stakes(context.game, seat.character, call.check, reaction=True)
    return Reply(
        Story(
            f"{call.subject} for {seat.character.name}: choose your bet",
            (Line("Terms", _terms(call) or "as usual"),),
        ),
        private=True,
        buttons=tuple(
            Button(
                f"{stake.label} · {percent(stake.chance)}",
                f"answer:{call.id}:{seat.id}:{stake.bet}",
                not stake.bet,
            )
            for stake in stakes
        ),
    )


def answer_pressed(context: Context, number: int, who: int, bet: int) -> Reply:
    call, seats = owed(context, number)
    seat = context.seat(who)
    if seat not in seats:
        raise Refusal(f"{seat.character.name} has answered that call already.")
    for _, check in context.game.stakes(seat.character, call.check):
        if odds.bet(check) == bet:
            return answer(context, call, seat, check)
    raise Refusal(f"{seat.character.name} can no longer make that bet. Press Roll again.")


def answered_by(context: Context, seat: AnySeat, check: Check) -> Call | None:
    """The oldest call that this roll would answer."""
    waiting = [call for call in context.table.calls.values() if seat in context.table.to_answer(call)]
    text = check.skill or check.stat
    if not waiting or text is None or syntax.integer(text) is not None:
        return None
    subjects = [call.subject for call in waiting]
    subject = names.exact(text, subjects) or names.exact(
        context.game.skill_name(seat.character, text), subjects
    )
    return next((call for call in waiting if call.subject == subject), None)


def answer(
    context: Context, call: Call, seat: AnySeat, own: Check, *, hidden: bool = False, note: str = ""
) -> Reply:
    """The bet is the player's own, and the terms are the call's."""
    context.game.accept(own)
    check = replace(call.check, ante=own.ante, boost=own.boost, fate=own.fate, limb=own.limb)
    result = context.game.roll(seat.character, check, context.dice, reaction=True)
    name, hidden = seat.character.name, hidden or call.hidden
    roll = [step for step in result.steps if isinstance(step, Roll)][-1]
    figures = "" if seat.character.hidden else f" ({roll.total} vs {total(roll.goal)})"
    outcome = "🎲 rolled" if hidden else f"{'✅' if result.success else '❌'} {roll.outcome}{figures}"
    context.table.put_call(call.but(answers=call.answers | {seat.id: outcome}))

    story = context.apply(result, [seat], note)
    line = Line("Answers the call", f"on the GM's terms{f': {_terms(call)}' if _terms(call) else ''}")
    return Reply(
        replace(story, lines=(*story.lines, line), cover=f"{name} makes a hidden roll" if hidden else None)
    )
