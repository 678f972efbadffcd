"""A GM's call for a test, which each player answers in their own time."""

from dataclasses import dataclass, replace

from bot.engine import involve, jobs, knowledge, permissions
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat, Call
from bot.engine.reply import Reply
from bot.engine.story import CallAnswer, Story
from bot.engine.table import Table
from bot.features.common import access, groups, telling
from bot.features.fights import prompts
from bot.features.rolls import blind_rolls
from rules import Check, Line, Refusal, Roll
from rules.basics import names, parsing
from rules.basics.audience import Audience
from rules.core.steps import Mark, named, total
from rules.dice.odds import percent
from rules.facts.events import Checked
from rules.play import stakes
from rules.wording import headlines

MOST_OPEN_CALLS = 10
MOST_CALLED = 25
_AWAY = "away"  # In place of an answer.


@dataclass(frozen=True)
class OfferBets(ComponentAction):
    name = "call"
    call: int


@dataclass(frozen=True)
class AnswerCall(ComponentAction):
    name = "answer"
    ends_its_panel = True
    call: int
    who: int
    bet: int


def call(
    context: Context,
    check: Check,
    who: str | None,
    hidden: bool | None,
    close: bool | None,
    blind: bool | None = None,
) -> Reply:
    permissions.require_gm(context, "call for a test")
    table = context.table
    if close:
        return _close(context, check.skill or "")
    seats = involve.several(context, who, only_here=True) if who else _players_characters(context)
    if any(seat.id not in table.seats for seat in seats):
        raise Refusal("A call is for those who are here. Bring them on with /npc reveal first.")
    seats = [seat for seat in seats if not context.game.down(seat.character)]
    if not 1 <= len(seats) <= MOST_CALLED:
        raise Refusal(f"A call needs from 1 to {MOST_CALLED} characters who can act. Name them with “who”.")
    if parsing.integer(check.skill) is not None:
        raise Refusal("Call for a skill or statistic by name, since each character brings their own figure.")

    subject = _subject(context, check.skill or "", seats)
    check = replace(check, skill=f"skill {subject}")
    stakes.chance_of_success(context.game, seats[0].character, check, reaction=True)  # Refuses bad terms now.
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
        unpinged=() if who else tuple(seat.id for seat in _not_seen_here(context, seats)),
        hidden=bool(hidden),
        blind=bool(blind),
        channel=context.caller.channel,
        parent=context.caller.parent,
    )
    new = _without_the_absent(table, new)
    if len(new.answers) == len(new.who):
        raise Refusal("Everyone whom that calls on is away. You can roll for them with the “character” option.")
    table.put_call(new)
    reply = notice(table, new)
    lines = reply.story.lines + access.warning(
        context, "this message won't fill in, and nobody will be reminded"
    )
    others = [seat for seat in table.standing(list(table.seats)) if seat.owner and seat.id not in new.who]
    if others and not who:
        why = f"{groups.listing(others)}, who last played elsewhere. To call on them, use “who”."
        lines += (Line("Left out", why, about=telling.names_of(others)),)
    if unpinged := [seat for seat in seats if seat.id in new.unpinged]:
        why = f"{groups.listing(unpinged)}, who last played elsewhere. To bring someone in, use “who”."
        lines += (Line("Not pinged", why, about=telling.names_of(unpinged)),)
    ping = table.players_at(new.channel).to_ping(expected(table, new))
    return replace(reply, story=replace(reply.story, lines=lines), ping=ping)


def _not_seen_here(context: Context, seats: list[AnySeat]) -> list[AnySeat]:
    """The bot can't see who is in a private thread, and Discord adds whoever is pinged."""
    caller = context.caller
    return [
        seat for seat in seats if caller.in_private_thread and context.table.place_of(seat) != caller.channel
    ]


def expected(table: Table, call: Call) -> list[AnySeat]:
    """Those who owe it a roll, and whose players can be pinged for it."""
    owing = table.to_answer(call)
    return [seat for seat in owing if seat.id not in call.unpinged or table.place_of(seat) == call.channel]


def just_answered(context: Context) -> list[tuple[int, Reply]]:
    """At a table that is slow enough for reminders, the GM isn't watching a call fill in."""
    table, earlier = context.table, context.table.before
    if not table.setup.remind or context.is_gm:
        return []
    notices = []
    for call in table.calls.values():
        if call.id in earlier.calls and expected(earlier, earlier.calls[call.id]) and not expected(table, call):
            story = _how_it_ended(call)
            notices.append(prompts.notice(table, call.channel, story, table.players.present(table.gms)))
    return notices


def _how_it_ended(call: Call) -> Story:
    if any(answer != _AWAY for answer in call.answers.values()):
        return Story(f"The call for {call.subject} is answered")
    line = Line("", "Everyone whom it called on is away, or can't act.")
    return Story(f"Nobody rolled for the call for {call.subject}", (line,))


def tell_of_last_answer(context: Context, reply: Reply) -> Reply:
    notices = just_answered(context)
    return replace(reply, elsewhere=(*reply.elsewhere, *notices)) if notices else reply


def stop_waiting_for_the_absent(table: Table) -> None:
    for call in table.calls.values():
        table.put_call(_without_the_absent(table, call))


def _without_the_absent(table: Table, call: Call) -> Call:
    players = table.players_at(call.channel)
    absent = [seat.id for seat in table.to_answer(call) if seat.owner and players.is_unattended(seat)]
    return call.but(answers=call.answers | dict.fromkeys(absent, _AWAY))


def _players_characters(context: Context) -> list[AnySeat]:
    """Each player's active character, and any other of theirs who is in this place."""
    table = context.table
    players = dict.fromkeys(seat.owner for seat in table.seats.values() if seat.owner is not None)
    active = {seat.id for seat in map(table.active, players) if seat}
    found = []
    for seat in table.seats.values():
        fight = table.fight_joined_by(seat)
        place = fight.channel if fight else table.place_of(seat)
        if seat.owner is not None and (seat.id in active or place == context.caller.channel):
            found.append(seat)
    return found


def _subject(context: Context, skill: str, seats: list[AnySeat]) -> str:
    """The skill as it is spelt on the sheet of someone who has it, if anyone does."""
    having = [seat for seat in seats if names.exact(skill, seat.character.sheet.skills)]
    return context.game.checks.skill_name((having or seats)[0].character, skill)


def _here(context: Context) -> list[Call]:
    """A call in a private thread lives only there, and no other call does."""
    return [
        call for call in context.table.calls.values() if knowledge.shares_readers_with(context, call.channel)
    ]


def _close(context: Context, skill: str) -> Reply:
    waiting = [call for call in _here(context) if context.table.to_answer(call)]
    subject = names.find(skill, (call.subject for call in waiting), "open call")
    for call in waiting:
        if call.subject == subject:
            context.table.put_call(call.but(closed=True))
    return Reply(Story(f"The call for {subject} is closed"))


def _terms(call: Call) -> str:
    check, terms = call.check, []
    if check.stat:
        terms.append(f"with {check.stat}")
    if check.goal:
        terms.append(f"Goal {check.goal}")
    if check.modifier:
        terms.append(f"modifier {names.signed(check.modifier)}")
    if call.blind:
        terms.append("blind")
    elif call.hidden:
        terms.append("hidden")
    return " · ".join(terms)


def roll_button(call: Call) -> Button:
    return Button("Roll", OfferBets(call.id), primary=True)


def notice(table: Table, call: Call) -> Reply:
    waiting = table.to_answer(call)
    lines = [Line("Terms", _terms(call))] if _terms(call) else []
    for who in call.who:
        seat = table.seat(who)
        if seat and seat in waiting:
            lines.append(replace(named(seat.character, "⏳ to roll"), mark=Mark.PENDING))
        elif seat:
            lines.append(named(seat.character, call.answers.get(who, "no roll")))
    buttons = [roll_button(call)] if waiting else []
    if call.blind and call.answers:
        buttons += [Button("Results", blind_rolls.ShowResults(call.id)), blind_rolls.reveal_button(call.id)]
    return Reply(Story(f"The GM calls for {call.subject}", tuple(lines), call=call.id), buttons=tuple(buttons))


def taken_back() -> Reply:
    return Reply(Story("This call was taken back"))


def changed(context: Context) -> list[int]:
    """The calls whose messages a command has put out of date, as by answering them or by felling someone."""
    table, earlier = context.table, context.table.before
    out_of_date = [
        call.id
        for call in earlier.calls.values()
        if call.id not in table.calls or notice(table, table.calls[call.id]) != notice(earlier, call)
    ]
    put_back = table.calls.keys() - earlier.calls.keys() - {context.caller.interaction}
    return [*out_of_date, *put_back]


def _owed(context: Context, number: int) -> tuple[Call, list[AnySeat]]:
    """A call, and those who owe it a roll and are the caller's to roll for, their own first."""
    call = context.table.calls.get(number)
    if call is None or call.closed or not knowledge.can_see(context, call.channel):
        raise Refusal("That call is over, so the button did nothing.")
    seats = [seat for seat in context.table.to_answer(call) if permissions.controls(context, seat)]
    if not seats:
        raise Refusal("This call isn't waiting for you: you have answered it, weren't asked, or can't act.")
    return call, sorted(seats, key=lambda seat: (not permissions.plays(context, seat), seat.owner is not None))


@handles(OfferBets, jobs.look)
def _offer_bets(context: Context, press: OfferBets) -> Reply:
    call, (seat, *_) = _owed(context, press.call)
    buttons = tuple(
        Button(
            f"{stake.label} · {percent(stake.chance)}", AnswerCall(call.id, seat.id, stake.bet), stake.bet == 0
        )
        for stake in stakes.of_each_bet(context.game, seat.character, call.check, reaction=True)
    )
    terms = Line("Terms", _terms(call) or "as usual")
    story = Story(f"{call.subject} for {seat.character.name}: choose your bet", (terms,))
    return Reply(story, private=True, buttons=buttons)


@handles(AnswerCall, jobs.play)
def _answer_call(context: Context, press: AnswerCall) -> Reply:
    call, seats = _owed(context, press.call)
    seat = involve.numbered(context, press.who)
    if seat not in seats:
        raise Refusal(f"{seat.character.name} has answered that call already.")
    if press.bet not in context.game.checks.bets(seat.character, call.check):
        raise Refusal(f"{seat.character.name} can no longer make that bet. Press Roll again.")
    return answer(context, call, seat, context.game.checks.with_bet(call.check, press.bet))


def answered_by(context: Context, seat: AnySeat, check: Check) -> Call | None:
    """The oldest call that this roll would answer."""
    waiting = [call for call in _here(context) if seat in context.table.to_answer(call)]
    text = check.skill or check.stat
    if not waiting or text is None or parsing.integer(text) is not None:
        return None
    subjects = [call.subject for call in waiting]
    subject = names.exact(text, subjects) or names.exact(
        context.game.checks.skill_name(seat.character, text), subjects
    )
    return next((call for call in waiting if call.subject == subject), None)


def answer(
    context: Context,
    call: Call,
    seat: AnySeat,
    own: Check,
    *,
    hidden: bool = False,
    blind: bool = False,
    note: str = "",
) -> Reply:
    """The bet is the player's own, and the terms are the call's."""
    context.game.accept(own)
    blind = blind or call.blind
    if blind:
        blind_rolls.require_possible(context, own)
    check = replace(call.check, ante=own.ante, boost=own.boost, fate=own.fate, limb=own.limb)
    result = context.game.roll(seat.character, check, context.dice, reaction=True)
    hidden = hidden or call.hidden
    outcome = "🎲 rolled" if hidden or blind or result.roll is None else _outcome(result.roll)
    context.table.put_call(call.but(answers=call.answers | {seat.id: outcome}))

    story = telling.apply(context, result, seat, note=note)
    terms = f"on the GM's terms: {_terms(call)}" if _terms(call) else "on the GM's terms"
    (checked,) = (event for event in result.events if isinstance(event, Checked))
    answered = CallAnswer(call.id, seat.character.name, headlines.how_a_check_went(checked))
    story = replace(story, lines=(*story.lines, Line("Answers the call", terms)), answers=(answered,))
    story = telling.crediting(context, seat, story)
    if blind:
        return blind_rolls.blinded(context, Reply(story), seat)
    return Reply(telling.hidden_roll(context, story, seat) if hidden else story)


def _outcome(roll: Roll) -> str:
    outcome = f"{'✅' if roll.success else '❌'} {roll.outcome}"
    if roll.audience is Audience.EVERYONE:
        outcome += f" ({roll.total} vs {total(roll.goal)})"
    return outcome
