"""Being away from the table, and lending one's characters meanwhile."""

from dataclasses import replace

from bot.engine import knowledge, permissions
from bot.engine.caller import Person
from bot.engine.context import Context
from bot.engine.records import Absence, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, telling
from bot.features.fights import prompts, turns
from bot.features.rolls import calls
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within

MOST_DAYS = 90
ALARM = "away:"  # Before a person's id, among the reminders.
_MOST_LISTED = 3
_DAY_SECONDS = 24 * 3600


def away(context: Context, days: int, borrower: Person | None) -> Reply:
    permissions.require_table(context)
    table, caller = context.table, context.caller
    if within("The number of days", days, 0, MOST_DAYS) == 0:
        if borrower:
            raise Refusal("A loan lasts while you are away, so give it at least 1 day.")
        if caller.user not in table.before.absences:
            raise Refusal("You aren't marked as away.")
        return _moved_on(context, Reply(Story(f"{caller.name} is back", about=(caller.user,), of_absence=True)))
    seats = table.players.owned_by(caller.user)
    if not (seats or context.is_gm or table.players.played_by(caller.user)):
        raise Refusal("You have no character here, so nothing would wait for you.")
    if borrower:
        _require_borrower(context, borrower)
    until = caller.now + days * _DAY_SECONDS
    absence = Absence(
        name=caller.name, until=until, channel=caller.channel, borrower=borrower.id if borrower else None
    )
    earlier = table.before.absences.get(caller.user)
    if earlier and earlier.borrower and not borrower:  # Staying away for longer keeps a loan going.
        absence = earlier.but(until=until)
    table.put_absence(caller.user, absence)
    calls.stop_waiting_for_the_absent(table)

    lines: list[Passage] = []
    if borrower:
        lines.append(Line(groups.listing(seats), "on loan", about=telling.names_of(seats)))
        lines.append(Pointer("To be played by", people=(borrower.id,), names=(borrower.name,)))
    elif absence.borrower:
        lines.append(Line(groups.listing(seats), "still on loan", about=telling.names_of(seats)))
    elif any(_is_waited_for(context, seat) for seat in seats):
        lines.append(Line("", "Every player in the fight is away, so it waits."))
    elif seats:
        lines.append(Line("", "Their turns are passed over, and calls don't wait for them."))
    lines.append(Pointer("They are back", when=until))
    lines.append(Pointer("To come back sooner, take any action or use", command="/away days:0"))
    story = Story(f"{caller.name} is away for {names.counted(days, 'day')}", tuple(lines), about=(caller.user,))
    story = replace(story, of_absence=True)
    return _moved_on(
        context, Reply(story, ping=(borrower.id,) if borrower else (), elsewhere=tuple(stranded(context)))
    )


def _is_waited_for(context: Context, seat: AnySeat) -> bool:
    fight = context.table.fight_joined_by(seat)
    if fight is None or not knowledge.can_see(context, fight.channel):
        return False
    return seat.id in prompts.able(context.table, fight)


def _require_borrower(context: Context, borrower: Person) -> None:
    if not context.table.players.owned_by(context.caller.user):
        raise Refusal("You have no character of your own to lend.")
    if borrower.id == context.caller.user or borrower.is_bot or not borrower.is_member:
        raise Refusal("Lend your characters to another person in this server.")
    if borrower.id in context.table.absences:
        raise Refusal(f"{borrower.name} is away too. Choose someone else, or leave out “lend_to”.")


def _moved_on(context: Context, reply: Reply) -> Reply:
    """A turn that is held only by those who are away passes at once.

    That may end a round, so a fight with other readers than this reply is only asked to move on.
    """
    table = context.table
    for fight in table.fights:
        is_vacated = table.passed_over(fight) & set(fight.order.holding) and not table.to_act(fight)
        if is_vacated and knowledge.shares_readers_with(context, fight.channel):
            reply = turns.advance(context, fight, reply)
    return reply


def come_back(context: Context) -> None:
    """Every action starts here, so that it is judged as that of someone who is at the table."""
    context.table.put_absence(context.caller.user, None)


def tell_of_return(context: Context, reply: Reply) -> Reply:
    table, person, name = context.table, context.caller.user, context.caller.name
    absence = table.before.absences.get(person)
    if absence is None:
        return reply
    now, notices = table.absences.get(person), []
    if absence.borrower and absence.borrower != (now and now.borrower):
        # Not here, since a ping would bring the borrower into a private thread.
        why = f"{name} has lent their characters to someone else" if now else f"{name} is back"
        story = Story(f"{why}, so the loan is over", about=(person,))
        notices.append(prompts.notice(table, absence.channel, story, (absence.borrower,)))
    if now is None and reply.story.speech:
        advice = Pointer("A post ends an absence, and any loan. To stay away, use", command="/away days:…")
        story = Story(f"{name} is back", (advice,), about=(person,))
        notices.insert(0, prompts.notice(table, context.caller.channel, story, (person,)))
    elif now is None and not reply.story.of_absence:
        line = Line(name, "is back, and the loan is over" if absence.borrower else "is back", about=(person,))
        reply = replace(reply, story=replace(reply.story, lines=(*reply.story.lines, line)))
    return replace(reply, elsewhere=(*reply.elsewhere, *notices))


def stranded(context: Context) -> list[tuple[int, Reply]]:
    """Tell the GMs of each loan whose borrower has just gone away, or gone for good."""
    table, earlier, notices = context.table, context.table.before, []
    for person, absence in earlier.absences.items():
        seats = table.players.owned_by(person)
        if not (absence.borrower and seats):
            continue
        if table.players.is_unattended(seats[0]) and not earlier.players.is_unattended(seats[0]):
            line = Line(
                "", "Their turns are passed over, and calls don't wait for them. A GM can act for them."
            )
            story = Story(
                f"Nobody is playing {groups.listing(seats)} now", (line,), about=telling.names_of(seats)
            )
            notices.append(prompts.notice(table, absence.channel, story, table.players.present(table.gms)))
    return notices


def who_is_away(context: Context) -> list[Pointer]:
    away = list(context.table.absences.values())
    rows = [
        Pointer("is away, and is back", absence.name, when=absence.until) for absence in away[:_MOST_LISTED]
    ]
    if len(away) > _MOST_LISTED:
        rows.append(Pointer(f"… and {len(away) - _MOST_LISTED} more"))
    return rows


def reschedule(context: Context) -> int | None:
    """Keep an alarm for the end of each absence, and give the time of the first new one."""
    table = context.table
    before, now = table.before.absences, table.absences
    if before == now:
        return None
    begun = {person: absence.until for person, absence in now.items() if absence != before.get(person)}
    context.writes += [(Write.DROP_NUDGE, (table.id, f"{ALARM}{person}")) for person in before.keys() - now]
    context.writes += [(Write.PUT_NUDGE, (table.id, f"{ALARM}{p}", until)) for p, until in begun.items()]
    return min(begun.values(), default=None)


def run_out(context: Context, person: int) -> None:
    """End an absence whose days are over, and say so."""
    table = context.table
    absence = table.absences.get(person)
    if absence is None or absence.until > context.caller.now:
        return
    table.put_absence(person, None)
    story = Story(f"{absence.name}'s time away is over", (Pointer("To catch up, use", command="/recap"),))
    resumed = [(fight.channel, prompts.prompt(table, fight)) for fight in prompts.untold(context)]
    context.notify([prompts.notice(table, absence.channel, story, (person,)), *resumed])
