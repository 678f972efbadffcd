"""The /time command, for a fight, a scene or the whole table."""

from dataclasses import dataclass, replace

from bot.engine import involve, knowledge, permissions, which_fight
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import PARTY, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import dates, groups, telling
from bot.features.downtime.hours import Interlude
from bot.features.fights import announcing, game_time
from rules import Line, Refusal, Roll
from rules.basics import names, spans
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.basics.errors import within

MOST_ROUNDS = 100
_MOST_LIGHT_ROUNDS = 20  # More is heavy work, at a crowded table.
_GO_AHEAD = Choice("yes", "Name it all the same")
_MOST_HOURS = 100_000  # And as many days.
_HOW_TO_WAIT_UNSEEN = "To wait for an NPC who is hidden, name only NPCs in “who”."


@dataclass(frozen=True, kw_only=True)
class Time:
    """How much time is to pass, and what to call the date afterwards. None is not given."""

    rounds: int | None = None
    hours: int | None = None
    days: int | None = None
    until: str | None = None
    rest: bool | None = None
    date: str | None = None

    @property
    def is_heavy(self) -> bool:
        return bool(self.until) or (self.rounds or 0) > _MOST_LIGHT_ROUNDS

    def duration(self) -> int:
        """Give its hours and days as hours, or refuse options that don't go together."""
        within("rounds", self.rounds or 0, 0, MOST_ROUNDS)
        hours = within("hours", self.hours or 0, 0, _MOST_HOURS)
        hours += spans.DAY * within("days", self.days or 0, 0, _MOST_HOURS)
        ways = sum(map(bool, (self.rounds, hours, self.until)))
        only_names_the_date = not ways and self.date and not self.rest
        if (ways != 1 and not only_names_the_date) or (self.rounds and self.rest):
            advice = " Run /time twice for both." if ways else ""
            raise Refusal(
                f"Give either rounds, or hours and days (which can be of rest), or until:healed.{advice}"
            )
        return hours


async def pass_time(context: Context, time: Time, who: str | None = None) -> Reply:
    """Let time pass for those who are named or this scene, or name the date. Only a GM may."""
    permissions.require_gm(context, "let time pass")
    duration = time.duration()
    if time.date and context.table.viewpoint:
        context.ask_by_buttons("The date is no secret: the whole table will be told of it.", [_GO_AHEAD])
    context.undo = Undo.ALWAYS
    if not (time.rounds or duration or time.until):
        hour, notes = _name_the_date(context, _hour_here(context, who), time.date or "")
        now = dates.in_words(context.table.calendar, hour)
        return Reply(Story(f"It is {now}", tuple(notes), date=_dateline(context, hour)))

    fight = None if who else _fight_reached(context, in_rounds=bool(time.rounds))
    seats = _on_stage(context, who) if who else _in_this_scene(context, fight)
    if time.rounds:
        story = await _pass_rounds(context, seats, time.rounds, fight)
        reached = None
    else:
        story, reached = await _pass_hours(context, seats, time, were_named=bool(who))
    lines = [*_for_whom(context, seats, were_named=bool(who)), *story.lines]
    if not any(isinstance(line, Line | Roll) and line.public() for line in story.lines):
        lines.append(Line("", "Nothing comes of it yet."))
    if not time.rounds:
        lines += _still_mending(context, seats)
    story = replace(story, lines=(*lines, *_what_doesnt_show(context, seats, story)))

    notes = []
    if time.date:
        reached, notes = _name_the_date(
            context, _hour_here(context, who) if reached is None else reached, time.date
        )
    if reached is None:
        return Reply(story)
    dates.keep_up(context.table)  # Those hours may have killed whoever was behind.
    calendar = context.table.calendar
    reached = max(reached, calendar.hour)
    lines = [*story.lines, _date_reached(context, seats, reached), *notes]
    return Reply(replace(story, lines=tuple(lines), date=_dateline(context, reached)))


def _date_reached(context: Context, seats: list[AnySeat], hour: int) -> Line:
    """Tell the date, and for whom if it isn't the table's.

    It names only players' characters, as /party does. A list of NPCs would show who is in a secret fight.
    """
    calendar = context.table.calendar
    date = dates.in_words(calendar, hour)
    if hour == calendar.hour:
        return Line("It is now", date)
    ahead = [seat for seat in seats if calendar.hour_of(seat.id) == hour]
    whom = groups.listing(ahead) if ahead else "them"
    return Line(f"For {whom} it is now", date, about=telling.names_of(ahead))


def _still_mending(context: Context, seats: list[AnySeat]) -> list[Line]:
    """Say how long the players' characters among these still need, if any do."""
    everyone = context.table.everyone
    waits, patients = [], []
    for seat in seats:
        now = everyone[seat.id].character
        mending = context.game.harm.mending(now) if seat.owner and not now.state.dead else []
        if mending:
            waits.append(f"{now.name} {spans.exactly(max(each.hours for each in mending))}")
            patients.append(now.name)
    return [Line("Left to heal", " · ".join(waits), about=tuple(patients))] if waits else []


def _what_doesnt_show(context: Context, seats: list[AnySeat], story: Story) -> list[Line]:
    """Tell the GMs how time has left the hidden NPCs whom the story passes over.

    There is one even if none has changed, or its Details button would tell players that one has.
    """
    hidden = [seat for seat in seats if seat.character.hidden]
    if not hidden:
        return []
    everyone = context.table.everyone
    told = {line.about for line in story.states}
    lines = []
    for seat in hidden:
        now = everyone[seat.id].character
        if (now.name,) not in told and telling.has_news(context.game, seat.character, now):
            lines.append(replace(telling.state(context.game, now), cover=""))
    return [Line("", "Of hidden NPCs, players are told only what shows.", audience=Audience.GMS), *lines]


def _dateline(context: Context, hour: int) -> str:
    calendar = context.table.calendar
    date = dates.in_words(calendar, hour)
    return date if hour == calendar.hour else f"For those who are ahead: {date}"


def _name_the_date(context: Context, hour: int, text: str) -> tuple[int, list[Line]]:
    """Call this hour as a GM has said. Give what it has become, and any note on how that was read."""
    old = context.table.calendar
    new, hour = dates.renamed(old, hour, text)
    context.table.calendar = new
    if new.date and new.date != old.date and dates.real_date(new.date) is None:
        return hour, [Line("", f"That is taken as a name, so tomorrow is “1 day after {new.date}”.")]
    return hour, []


def _hour_here(context: Context, who: str | None) -> int:
    """Give the hour of those who are named, or else of those in this place."""
    table = context.table
    if who:
        seats = _on_stage(context, who)
    else:
        seats = [seat for seat in table.seats.values() if table.place_of(seat) == context.caller.channel]
    if context.is_at_the_table and not who:
        return table.calendar.hour
    return table.calendar.hour_of_the_last([seat.id for seat in seats if seat.owner])


async def _pass_rounds(context: Context, seats: list[AnySeat], rounds: int, reached: Fight | None) -> Story:
    story = await game_time.pass_rounds(
        context, seats, rounds, f"Time passes, {names.counted(rounds, 'round')}"
    )
    for fight in context.table.fights:  # Those rounds may have changed it.
        if reached and fight.id == reached.id:
            order = fight.order.but(round=fight.order.round + rounds)
            context.table.put_fight(fight.but(order=order, acted={}))  # Its holders have a new round's actions.
    return story


async def _pass_hours(
    context: Context, seats: list[AnySeat], time: Time, *, were_named: bool
) -> tuple[Story, int | None]:
    """Give the story of the hours, and the hour that has been reached. NPCs alone have no date of their own."""
    is_rest = bool(time.until) if time.rest is None else time.rest
    if time.until and not is_rest:
        raise Refusal("Waiting until they have healed is a rest. Leave “rest” out.")
    if time.until and any(seat.character.in_fight for seat in seats):
        raise Refusal("A fight is still going on. End it with /fight end before they rest.")
    # How long a hidden NPC takes to heal is one of its figures.
    is_for_npcs = were_named and not any(seat.owner for seat in seats)
    is_untimed = bool(time.until) and is_for_npcs and telling.any_hidden(seats)
    interlude = Interlude(context, seats, is_rest=is_rest, is_for_all=not were_named)
    await interlude.settle()
    if time.until:
        names.find(time.until, ["healed"], "time to wait for")
        patients = seats if were_named else [seat for seat in seats if seat.owner or seat.side == PARTY]
        if not is_untimed:  # These hours are told to everyone, so no hidden NPC may decide how many they are.
            patients = [seat for seat in patients if not seat.character.hidden]
        await interlude.until_healed(patients, is_timed=not is_untimed)
        if interlude.now == interlude.start and not interlude.has_news_of(patients):
            advice = "" if were_named else " To wait for an NPC, name them in “who”."
            if not is_untimed and telling.any_hidden(seats):
                advice = f" That leaves out hidden NPCs. {_HOW_TO_WAIT_UNSEEN}"
            raise Refusal(f"Nobody there has anything that time would heal.{advice}")
        span = spans.exactly(interlude.now - interlude.start) if interlude.now > interlude.start else "moments"
    else:
        await interlude.go_on(time.duration())
        counts = {"day": time.days, "hour": time.hours}
        span = names.listing(names.counted(count, unit) for unit, count in counts.items() if count)
    if is_untimed:
        story = interlude.story("Time passes, until they have healed")
        return replace(story, lines=(*story.lines, Line("It takes", span, audience=Audience.GMS))), None
    title = f"Time passes, {span} of rest" if is_rest else f"Time passes, {span}"
    story = interlude.story(title)
    if time.until:
        story = replace(story, lines=(*story.lines, *_not_waited_for(context, seats)))
    has_a_date = interlude.now == context.table.calendar.hour or any(seat.owner for seat in seats)
    return story, interlude.now if has_a_date else None


def _not_waited_for(context: Context, seats: list[AnySeat]) -> list[Line]:
    """Tell the GMs of the hidden NPCs among these who are still mending."""
    everyone = context.table.everyone
    hidden = [everyone[seat.id] for seat in seats if seat.character.hidden]
    mending = [seat for seat in hidden if context.game.harm.mending(seat.character)]
    if not mending:
        return []
    text = f"{groups.listing(mending)}. {_HOW_TO_WAIT_UNSEEN}"
    return [Line("Still mending", text, audience=Audience.GMS, about=telling.names_of(mending))]


def _for_whom(context: Context, seats: list[AnySeat], *, were_named: bool) -> list[Line]:
    """Say for whom time has passed, or for whom it hasn't, unless it has for everyone."""
    included = {seat.id for seat in seats}
    if included == context.table.seats.keys():
        return []
    if were_named or not context.is_at_the_table:
        return [Line("Only for", groups.listing(seats), about=telling.names_of(seats))]
    left_out = []
    for seat in context.table.seats.values():
        if seat.id not in included and _is_in_a_public_fight(context, seat):
            left_out.append(seat)
    if not left_out:
        return []
    if len(context.table.fights_at(context.caller.channel)) > 1:
        why = f"{groups.listing(left_out)}, whose fight keeps its own time"
    else:
        why = f"{groups.listing(left_out)}, whose fight is played elsewhere"
    return [Line("Not for", why, about=telling.names_of(left_out))]


def _on_stage(context: Context, who: str) -> list[AnySeat]:
    seats = involve.several(context, who, only_here=True)
    if any(seat.offstage for seat in seats):
        raise Refusal("Time stands still offstage. Name only those who are on stage.")
    return seats


def _fight_reached(context: Context, *, in_rounds: bool) -> Fight | None:
    """Give the fight in which time passes when a GM lets it pass here, if any. If it isn't plain, ask.

    Only rounds reach the table's one fight from its channel. Days there are for everyone else.
    """
    if context.table.fights_at(context.caller.channel) and which_fight.meant(context) is None:
        return involve.current_fight(context)
    if not in_rounds:
        return which_fight.here(context)
    fight = which_fight.meant(context)
    if fight and announcing.is_told_here(context, fight):
        return fight
    return None


def _in_this_scene(context: Context, reached: Fight | None) -> list[AnySeat]:
    """List those who are in this thread, or in the table's channel all who aren't in another fight."""
    table = context.table
    found = []
    for seat in table.seats.values():
        if fight := table.fight_joined_by(seat):
            is_here = fight == reached
        else:
            is_here = context.is_at_the_table or table.place_of(seat) == context.caller.channel
        if is_here:
            found.append(seat)
    if not (found or context.is_at_the_table):
        raise Refusal("Nobody has acted in this thread lately. Say for whom with “who”, such as who:everyone.")
    return found


def _is_in_a_public_fight(context: Context, seat: AnySeat) -> bool:
    fight = context.table.fight_joined_by(seat)
    return fight is not None and knowledge.can_see(context, fight.channel)
