"""The message of a call, a challenge or a waiting opposed test, as it now stands."""

from dataclasses import dataclass, replace

from bot.engine.call_records import Call, Challenge, Rival
from bot.engine.components import Button, ComponentAction
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.rolls import blind_rolls, verdicts
from rules import Line
from rules.basics import names
from rules.core.steps import Mark, Pool, Size, Tone, named, tone_of

AWAY = "away"  # In place of an answer.


@dataclass(frozen=True)
class OfferBets(ComponentAction):
    """It offers its presser their bets for a call, or rolls at once if they have nothing to choose."""

    name = "call"
    call: int
    who: int | None = None  # By default the likeliest of those whom the presser controls.


@dataclass(frozen=True)
class OfferSkills(ComponentAction):
    """It offers its presser their skills for a go at a challenge."""

    name = "challenge"
    call: int
    to_help: bool = False
    who: int | None = None  # By default the likeliest of those whom the presser controls.


def notice(table: Table, call: Call) -> Reply:
    """Give a call's message: its terms, and each character's answer or that they owe one."""
    waiting = table.to_answer(call)
    lines: list[Passage] = []
    if call.challenge:
        lines += clocks(table, call.challenge)
    if terms := terms_of(call):
        lines.append(Line("Terms", terms))
    for who in call.who:
        if seat := table.seat(who):
            lines.append(_line_of(call, seat, is_awaited=seat in waiting))
    if call.challenge is None and not any(table.seat(who) for who in call.who):
        lines.append(Line("Closed", "Those whom it called on have left the table, with any answers."))
    if call.challenge and any(goes > 1 for goes in call.challenge.goes.values()):
        lines.append(Line("", "Only each one's last go is shown. The total counts them all.", size=Size.SMALL))
    lines += verdicts.in_public(table, call)
    lines += why_paused(table, call) or why_hopeless(table, call)
    if is_left_to_the_roller(table, call):
        lines.append(Line("", "Their player is away, so whoever rolled can press Roll for the usual bet."))

    buttons = list(roll_buttons(table, call))
    has_a_secret_verdict = verdicts.is_secret(call) and verdicts.of(table, call)
    if has_a_secret_verdict or (call.answers and call.blind):
        buttons.append(Button("Results", blind_rolls.ShowResults(call.id)))
    if call.answers and call.blind:
        buttons.append(blind_rolls.reveal_button(call.id))
    tone = tone_of(call.challenge.is_won) if call.challenge and call.challenge.is_over else Tone.PLAIN
    title, about = _title(table, call)
    return Reply(Story(title, tuple(lines), tone, call=call.id, about=about), buttons=tuple(buttons))


def why_paused(table: Table, call: Call) -> list[Passage]:
    """Say why an open challenge has nobody to roll, and how to end it. Any other call gets no lines."""
    if call.challenge is None or call.closed or table.to_answer(call):
        return []
    at_the_table = [who for who in call.who if table.seat(who)]
    away = table.standing(at_the_table)  # It would be waiting for these if their players were here.
    if not at_the_table:
        why = "Nobody who was in it is still at the table."
    elif not away:
        why = "Everyone in it is down. It goes on when one of them can act."
    elif len(away) == len(at_the_table):
        why = "Everyone in it is away. It goes on when one of them is back."
    else:
        why = "Everyone in it is away or down. It goes on when one of them can roll."
    return [Line("Paused", why), how_to_call_off(call)]


def why_hopeless(table: Table, call: Call) -> list[Passage]:
    """Say that the best of rolls wouldn't win an open challenge, and how to end it. Others get no lines."""
    challenge = call.challenge
    most_a_try = table.game.checks.greatest_measure()
    if challenge is None or call.closed or most_a_try is None:
        return []
    tries_left = challenge.tries - challenge.tried
    most = most_a_try * tries_left
    lacking = _least_to_win(table, challenge) - challenge.progress
    if most >= lacking:
        return []
    tries = names.counted(tries_left, "try", "tries")
    more = " more" if challenge.progress else ""
    why = f"{tries} can add at most {most}, and it needs {lacking}{more}."
    return [Line("It can't be won", why, mark=Mark.WARNING), how_to_call_off(call)]


def _least_to_win(table: Table, challenge: Challenge) -> int:
    """A race can be won by being ahead at the end. A lead that `clocks` doesn't show isn't counted."""
    if challenge.rival is None:
        return challenge.need
    seat = table.seat(challenge.rival.who)
    if seat is None or seat.character.hidden:
        return 0
    return challenge.rival.progress + 1


def how_to_call_off(call: Call) -> Pointer:
    """Give the line that tells a GM how to end a challenge."""
    return Pointer("A GM can call it off with", command=f"/challenge name:{call.subject} close:True")


def is_left_to_the_roller(table: Table, call: Call) -> bool:
    """Say whether it is a contest whose defender's player has gone away since it began."""
    players = table.players_at(call.channel)
    return call.contest is not None and any(map(players.is_unattended, table.to_answer(call)))


def taken_back() -> Reply:
    """Give what the message of a call becomes once the table no longer has that call."""
    return Reply(Story("This call was taken back"))


def _title(table: Table, call: Call) -> tuple[str, tuple[str, ...]]:
    """Give the title, and whom it names."""
    if call.challenge:
        return f"{call.subject}: {standing_of(call, call.challenge)}", ()
    if call.contest is None:
        return f"The GM calls for {call.subject}", ()
    roller = table.seat(call.contest.who)
    if roller is None:
        return f"A contest of {call.subject} is over", ()
    return f"A roll of {call.subject} against {roller.character.name}", (roller.character.name,)


def standing_of(call: Call, challenge: Challenge) -> str:
    """Say how a challenge has ended, or else what it needs."""
    if challenge.is_over:
        return "won" if challenge.is_won else "lost"
    if call.closed:
        return "called off"
    return f"a race to {challenge.need}" if challenge.rival else f"a challenge that needs {challenge.need}"


def clocks(table: Table, challenge: Challenge) -> list[Passage]:
    """Show how far each side has got, the tries that are left, and any help that is waiting."""
    lines: list[Passage] = [
        Pool("The party", min(challenge.progress, challenge.need), challenge.need, is_a_clock=True)
    ]
    if challenge.rival:
        lines += _clock_of_rival(table, challenge, challenge.rival)
    if not challenge.is_over:
        left = f"{challenge.tries - challenge.tried} of {challenge.tries} left"
        if helped := min(challenge.help, table.game.rules.rulings.most_help):
            left += f", and the next has {names.signed(helped)} from help"
        lines.append(Line("Tries", left))
    return lines


def _clock_of_rival(table: Table, challenge: Challenge, rival: Rival) -> list[Passage]:
    """What a hidden NPC's success adds is one of its figures, and one who has left may have been hidden."""
    seat = table.seat(rival.who)
    place = "level"
    if rival.progress != challenge.progress:
        place = "ahead" if rival.progress > challenge.progress else "behind"
    if seat is None:
        return [Line("Their rival", f"is {place}, and has left the race")]
    name = seat.character.name
    down = table.game.down(seat.character)
    if seat.character.hidden:
        return [named(seat.character, f"is {place}, but {down}" if down else f"is {place}")]
    clock = Pool(name, min(rival.progress, challenge.need), challenge.need, is_a_clock=True)
    return [clock, named(seat.character, f"is {down}, and gets no further")] if down else [clock]


def _line_of(call: Call, seat: AnySeat, *, is_awaited: bool) -> Line:
    if not is_awaited:
        return named(
            seat.character,
            call.answers.get(seat.id, "didn't answer before it lapsed" if call.contest else "no roll"),
        )
    text = "⏳ to roll"
    if earlier := call.answers.get(seat.id):
        text += f", after {earlier}"
    return replace(named(seat.character, text), mark=Mark.PENDING)


def terms_of(call: Call) -> str:
    """Put into words all that a call sets besides its skill. It may be empty."""
    check = call.check
    terms = []
    if call.challenge and call.challenge.skills:
        terms.append(names.listing(call.challenge.skills, "or", most=len(call.challenge.skills)))
    if check.stat:
        terms.append(f"with {check.stat}")
    if check.goal:
        terms.append(f"Goal {check.goal}")
    if check.modifier:
        terms.append(f"modifier {names.signed(check.modifier)}")
    if call.need:
        terms.append(f"{call.need} must succeed")
    if call.blind:
        terms.append("blind")
    elif call.hidden:
        terms.append("hidden")
    return " · ".join(terms)


def roll_buttons(table: Table, call: Call) -> tuple[Button, ...]:
    """Give the buttons with which a call is answered, or none if it waits for nobody."""
    waiting = table.to_answer(call)
    if not waiting:
        return ()
    if call.challenge is None:
        return (Button("Roll", OfferBets(call.id), primary=True),)
    roll = Button("Roll", OfferSkills(call.id), primary=True)
    if len(waiting) == 1:  # There is nobody left to help.
        return (roll,)
    return roll, Button("Help", OfferSkills(call.id, to_help=True))
