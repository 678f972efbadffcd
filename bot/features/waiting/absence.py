"""Being away from the table, and lending one's characters meanwhile."""

from dataclasses import replace

from bot.engine import knowledge, permissions
from bot.engine.caller import Person
from bot.engine.context import Context
from bot.engine.records import Absence, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, telling
from bot.features.fights import announcing, prompts, turns
from bot.features.rolls import calls
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within

MOST_DAYS = 90
ALARM = "away:"  # Before a person's id, among the keys of nudges.
_MOST_LISTED = 3
_DAY_SECONDS = 24 * 3600


def away(context: Context, days: int, borrower: Person | None) -> Reply:
    """Note that the caller is away for some days, and lend their characters to any borrower. 0 days ends it."""
    permissions.require_table(context)
    table, caller = context.table, context.caller
    within("The number of days", days, 0, MOST_DAYS)
    if days == 0:
        return _back_early(context, borrower)
    seats = table.players.owned_by(caller.user)
    if not (seats or context.is_gm or table.players.played_by(caller.user)):
        raise Refusal("You have no character here, so nothing would wait for you.")
    if borrower:
        _require_borrower(context, borrower)
        context.invite([borrower.id])
    absence = _new_absence(context, days, borrower)
    table.put_absence(caller.user, absence)
    calls.stop_waiting_for_the_absent(table)

    lines = _what_becomes_of(context, seats, absence, borrower)
    lines.append(Pointer("They are back", when=absence.until))
    lines.append(Pointer("To come back sooner, take any action or use", command="/away days:0"))
    title = f"{caller.name} is away for {names.counted(days, 'day')}"
    story = Story(title, tuple(lines), about=(caller.user,), of_absence=True)
    ping = (borrower.id,) if borrower else ()
    notices = (*stranded(context), *_left_waiting(context, seats))
    reply = Reply(story, ping=ping, elsewhere=notices)
    return _pass_vacated_turns(context, reply)


def _back_early(context: Context, borrower: Person | None) -> Reply:
    """Answer /away days:0. `come_back` has ended the absence already, as it does for any action."""
    caller = context.caller
    if borrower:
        raise Refusal("A loan lasts while you are away, so give it at least 1 day.")
    if caller.user not in context.table.before.absences:
        raise Refusal("You aren't marked as away.")
    story = Story(f"{caller.name} is back", about=(caller.user,), of_absence=True)
    return _pass_vacated_turns(context, Reply(story))


def _new_absence(context: Context, days: int, borrower: Person | None) -> Absence:
    caller = context.caller
    until = caller.now + days * _DAY_SECONDS
    borrower_id = borrower.id if borrower else None
    earlier = context.table.before.absences.get(caller.user)
    if earlier and earlier.borrower and not borrower:  # Staying away for longer keeps a loan going.
        return earlier.but(until=until)
    return Absence(name=caller.name, until=until, channel=caller.channel, borrower=borrower_id)


def _what_becomes_of(
    context: Context, seats: list[AnySeat], absence: Absence, new_borrower: Person | None
) -> list[Passage]:
    """Tell what happens to the caller's characters during an absence."""
    if new_borrower:
        return [
            Line(groups.listing(seats), "on loan", about=telling.names_of(seats)),
            Pointer("To be played by", people=(new_borrower.id,), names=(new_borrower.name,)),
        ]
    if absence.borrower:
        return [Line(groups.listing(seats), "still on loan", about=telling.names_of(seats))]
    if any(_is_waited_for(context, seat) for seat in seats):
        return [Line("", "Every player in the fight is away, so it waits.")]
    if seats:
        return [Line("", "Their turns are passed over, and calls don't wait for them.")]
    return []


def _is_waited_for(context: Context, seat: AnySeat) -> bool:
    fight = context.table.fight_joined_by(seat)
    if fight is None or not knowledge.can_see(context, fight.channel):
        return False
    return seat.id in prompts.able_to_act(context.table, fight)


def _left_waiting(context: Context, seats: list[AnySeat]) -> list[tuple[int, Reply]]:
    """Give a notice for each private thread whose fight now waits for the caller. The reply can't say so."""
    table = context.table
    notices = []
    for fight in table.fights:
        if knowledge.can_see(context, fight.channel):
            continue
        awaited = [seat for seat in seats if seat.id in prompts.able_to_act(table, fight)]
        if not awaited or not table.players_at(fight.channel).is_unattended(awaited[0]):
            continue
        title = f"Nobody is playing {groups.listing(awaited)} here now"
        text = "Every player in the fight is away, so it waits. A loan holds only if its borrower plays here."
        advice = Pointer("A GM can act for them, or move on with", command="/fight next")
        story = Story(title, (Line("", text), advice), about=telling.names_of(awaited))
        gms = table.players.present(table.gms)
        notices.append(prompts.notice(table, fight.channel, story, gms))
    return notices


def _require_borrower(context: Context, borrower: Person) -> None:
    if not context.table.players.owned_by(context.caller.user):
        raise Refusal("You have no character of your own to lend.")
    if borrower.id == context.caller.user or borrower.is_bot or not borrower.is_member:
        raise Refusal("Lend your characters to another person in this server.")
    if borrower.id in context.table.absences:
        raise Refusal(f"{borrower.name} is away too. Choose someone else, or leave out “lend_to”.")


def _pass_vacated_turns(context: Context, reply: Reply) -> Reply:
    """A turn that is held only by those who are away passes at once.

    That may end a round, so a fight with other readers than this reply is only asked to move on.
    """
    table = context.table
    for fight in table.fights:
        absent_holders = table.passed_over(fight) & set(fight.order.holding)
        is_vacated = absent_holders and not table.to_act(fight)
        if is_vacated and knowledge.shares_readers_with(context, fight.channel):
            reply = turns.advance(context, fight, reply)
    return reply


def come_back(context: Context) -> None:
    """End any absence of the caller's.

    Every action starts here, so that it is judged as that of someone who is at the table.
    """
    context.table.put_absence(context.caller.user, None)


def tell_of_return(context: Context, reply: Reply) -> Reply:
    """Add to a reply that its caller is back or that their loan is over, if its command has made it so."""
    table, person, name = context.table, context.caller.user, context.caller.name
    earlier = table.before.absences.get(person)
    if earlier is None:
        return reply
    current = table.absences.get(person)
    notices = []
    if current is None and reply.story.speech:
        advice = Pointer("A post ends an absence, and any loan. To stay away, use", command="/away days:…")
        story = Story(f"{name} is back", (advice,), about=(person,))
        notices.append(prompts.notice(table, context.caller.channel, story, (person,)))
    elif current is None and not reply.story.of_absence:
        text = "is back, and the loan is over" if earlier.borrower else "is back"
        line = Line(name, text, about=(person,))
        story = replace(reply.story, lines=(*reply.story.lines, line))
        reply = replace(reply, story=story)
    notices += _end_of_loan(context, earlier, current)
    return replace(reply, elsewhere=(*reply.elsewhere, *notices))


def _end_of_loan(context: Context, earlier: Absence, current: Absence | None) -> list[tuple[int, Reply]]:
    """Give a notice for the borrower of the caller's characters, if that loan has just ended."""
    caller = context.caller
    if not earlier.borrower:
        return []
    if current is None:
        why = f"{caller.name} is back"
    elif current.borrower != earlier.borrower:
        why = f"{caller.name} has lent their characters to someone else"
    else:
        return []
    story = Story(f"{why}, so the loan is over", about=(caller.user,))
    # It doesn't go here, since a ping would bring the borrower into a private thread.
    return [prompts.notice(context.table, earlier.channel, story, (earlier.borrower,))]


def loans_of_the_erased(context: Context, person: int) -> list[tuple[int, Reply]]:
    """Give a notice for whoever had borrowed the characters of someone who has deleted their data."""
    absence = context.table.before.absences.get(person)
    if absence is None or not absence.borrower:
        return []
    story = Story("The characters that you had borrowed have left the table")
    return [prompts.notice(context.table, absence.channel, story, (absence.borrower,))]


def stranded(context: Context) -> list[tuple[int, Reply]]:
    """Give a notice to the GMs for each loan whose borrower has just gone away, or gone for good."""
    table, earlier = context.table, context.table.before
    notices = []
    for person, absence in earlier.absences.items():
        seats = table.players.owned_by(person)
        if not (absence.borrower and seats):
            continue
        if table.players.is_unattended(seats[0]) and not earlier.players.is_unattended(seats[0]):
            title = f"Nobody is playing {groups.listing(seats)} now"
            text = "Calls don't wait for them, nor does a fight that has other players. A GM can act for them."
            story = Story(title, (Line("", text),), about=telling.names_of(seats))
            gms = table.players.present(table.gms)
            notices.append(prompts.notice(table, absence.channel, story, gms))
    return notices


def who_is_away(context: Context) -> list[Pointer]:
    """Give a line for each of the first few who are away, with when they are back, and a count of the rest."""
    absences = list(context.table.absences.values())
    lines = []
    for absence in absences[:_MOST_LISTED]:
        lines.append(Pointer("is away, and is back", label=absence.name, when=absence.until))
    if len(absences) > _MOST_LISTED:
        lines.append(Pointer(f"… and {len(absences) - _MOST_LISTED} more"))
    return lines


def reschedule(context: Context) -> int | None:
    """Keep an alarm for the end of each absence, and give the time of the first new one."""
    table = context.table
    before, now = table.before.absences, table.absences
    if before == now:
        return None
    for person in before.keys() - now.keys():
        context.writes.append((Write.DROP_NUDGE, (table.id, f"{ALARM}{person}")))
    new_times = []
    for person, absence in now.items():
        if absence != before.get(person):
            context.writes.append((Write.PUT_NUDGE, (table.id, f"{ALARM}{person}", absence.until)))
            new_times.append(absence.until)
    return min(new_times, default=None)


def run_out(context: Context, person: int) -> None:
    """End an absence whose days are over, and say so."""
    table = context.table
    absence = table.absences.get(person)
    if absence is None or absence.until > context.caller.now:
        return
    table.put_absence(person, None)
    advice = Pointer("To catch up, use", command="/recap")
    story = Story(f"{absence.name}'s time away is over", (advice,))
    notices = [prompts.notice(table, absence.channel, story, (person,))]
    for fight in announcing.untold(context):
        notices.append((fight.channel, prompts.prompt(table, fight)))
    context.notify(notices)
