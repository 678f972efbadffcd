"""Telling each other place what a command has changed there. Every command's reply passes through here."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.engine import concerns, entries, records, secrets, sheet_secrets
from bot.engine.call_records import Call
from bot.engine.concerns import Gravity, SeatChange
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.common import dates, groups, telling
from bot.features.fights import holds, prompts
from rules import Line
from rules.core.steps import named
from rules.play import belongings

_WORTH_TELLING = {Gravity.BETTER, Gravity.CONDITION, Gravity.HURT, Gravity.LOST, Gravity.FELL, Gravity.DIED}
_OF_THE_WHOLE_TABLE = {"setup", "staff"}


@dataclass
class _News:
    """What has changed in one place."""

    seats: list[AnySeat] = field(default_factory=list)
    lines: list[Passage] = field(default_factory=list)
    ping: list[AnySeat] = field(default_factory=list)  # Whose players to ping, besides those of `seats`.
    of_its_fight: bool = False
    is_no_secret: bool = False  # Its story can be told there, even if it comes from a private thread.


def tell(context: Context, reply: Reply) -> Reply:
    """Add a notice to the reply for each other place that its command has changed, unless that is backstage."""
    table = context.table
    if not table.stored.exists or _is_played_only_here(context) or not table.changes() or context.is_backstage:
        return reply
    # A command that has reached into a private thread is answered in private, so not even that has heard.
    heard = None if context.private_thread else context.caller.channel
    prompted = {channel for channel, _ in reply.elsewhere}
    retold = {channel for channel, notice in reply.elsewhere if notice.story.title == reply.story.title}
    notices = []
    for channel, news in _news_by_place(context).items():
        if channel == heard or channel in retold:
            continue
        is_news = bool(news.seats or news.lines)
        if channel not in prompted:
            is_news = is_news or news.is_no_secret or news.of_its_fight
            if news.of_its_fight:
                news.lines += _whose_turn(table, channel)
        if is_news:
            notices.append(_notice(context, reply.story, channel, news))
    if not notices:
        return reply
    return replace(reply, elsewhere=(*notices, *reply.elsewhere))


def warn_of_the_untold(context: Context, reply: Reply) -> Reply:
    """Say in a private thread whose player won't hear of what the command has put on their sheet."""
    table, story = context.table, reply.story
    # From outside the thread, a command can only change a secret that was warned of when it was made.
    if table.viewpoint != context.caller.channel or story.speech:
        return reply
    lines = []
    for seat in table.seats.values():
        before = table.before.seats.get(seat.id)
        # An owner who has lent the character will come back to a sheet that doesn't show it.
        is_untold = _player_is_elsewhere(context, seat) or _is_elsewhere(context, seat.owner)
        if before and is_untold and _has_gained_in_secret(before, seat):
            name = seat.character.name
            who = "Their player" if _is_elsewhere(context, seat.owner) else "Their borrower"
            text = f"has this only here. {who} hasn't played in this thread, so isn't told"
            lines.append(Line(name, text, about=(name,)))
    if not lines:
        return reply
    advice = Pointer("Invite them here, or a GM can show everyone with", command="/table show")
    return replace(reply, story=replace(story, lines=(*story.lines, *lines, advice)))


def warn_of_newcomers(context: Context, reply: Reply) -> Reply:
    """Say in a private thread that everyone hears of a player's character who comes to the table there."""
    table, story = context.table, reply.story
    if table.viewpoint is None or table.viewpoint == table.home:
        return reply
    new = [seat for seat in table.seats.values() if seat.owner and seat.id not in table.before.everyone]
    if not new:
        return reply
    text = f"The table's channel is told of {groups.listing(new)}, and anyone can read a player's sheet."
    if any(seat.secrets for seat in new):
        text += " Its notes stay in this thread."
    line = Line("No secret", text, about=telling.names_of(new))
    return replace(reply, story=replace(story, lines=(*story.lines, line)))


def _has_gained_in_secret(before: AnySeat, after: AnySeat) -> bool:
    """Say whether a sheet has a new secret, or more of a secret thing or counter."""
    if not after.secrets:
        return False
    if after.secrets.keys() - before.secrets.keys():
        return True
    for name, (was, now) in belongings.changed_counts(before.character, after.character).items():
        if now > was and sheet_secrets.scene_of(after, name):
            return True
    return False


def _is_played_only_here(context: Context) -> bool:
    """Say whether the table has no other place, as most haven't."""
    table, here = context.table, context.caller.channel
    if here != table.id or len(table.scenes.by_channel) > 1:
        return False
    return all(fight.channel == here for fight in table.fights)


def _whose_turn(table: Table, channel: int) -> list[Line]:
    """Give a line on whom the fight in this place waits for, or none if it has no fight."""
    for fight in table.fights:
        if fight.channel == channel:
            text = prompts.whose_turn(table, fight)
            waited_for = prompts.waiting_for(table, fight).seats
            return [Line("Fight", text, about=telling.names_of(waited_for))]
    return []


def _news_by_place(context: Context) -> dict[int, _News]:
    """Sort the command's changes by the channel in which each is to be told."""
    table = context.table
    found: dict[int, _News] = defaultdict(_News)
    for channel in (context.private_thread, context.retold_in):
        if channel:
            found[table.scenes.now_at(channel)].is_no_secret = True
    for key in table.changes():
        before, after = table.before.record(key), table.record(key)
        record = after or before
        if isinstance(record, Fight):
            found[record.channel].of_its_fight = True
        elif isinstance(before, Call) and isinstance(after, Call):
            if entries.recasts(table.before.setup, table.setup) and before.closed != after.closed:
                text = "is called off by the change of rules" if after.closed else "is open again"
                found[after.channel].lines.append(Line(after.subject, text))
        elif records.kind_of(key) in records.SEATS:
            (change,) = entries.seat_changes({key: (before, after)})
            _add_seat(context, found, change)
        elif key in _OF_THE_WHOLE_TABLE and _is_in_private(context):
            found[table.home].is_no_secret = True
        elif key == "counters" and _is_in_private(context):
            found[table.home].lines += _changed_counters(table)
        elif key == "calendar" and _is_in_private(context):
            found[table.home].lines += _changed_date(table)
    return found


def _is_in_private(context: Context) -> bool:
    """Say whether the command was given in a private thread, or has reached into one."""
    return bool(context.private_thread or context.table.viewpoint)


def _changed_counters(table: Table) -> list[Passage]:
    """Give the lines of the counters that everyone knows, for those that the command has changed."""
    was = telling.counters(table.before.seen_from(table.home))
    now = telling.counters(table.seen_from(table.home))
    changed: list[Passage] = [line for line in now if line not in was]
    if changed:
        changed.insert(0, Line("", "The table now has:"))
    return changed


def _changed_date(table: Table) -> list[Passage]:
    """Give the line of the date that everyone knows, if the command has changed it."""
    was, now = table.before.calendar, table.calendar
    date = dates.in_words(now, now.hour)
    return [] if date == dates.in_words(was, was.hour) else [Line("Date", date)]


def _add_seat(context: Context, found: dict[int, _News], change: SeatChange) -> None:
    """Add a change in one character to the news of the place that should hear of it, if any should."""
    before, after = change
    seat = after or before
    if seat is None or seat.offstage:
        return
    if before and after and before.system != after.system:  # The whole table is told of its new game.
        return
    if before and after and before.character.name == after.character.name:
        _add_what_befell(context, found, before, after)
    elif place := _where_to_tell_of_coming_or_going(context, before, seat):
        found[place].lines.append(_coming_or_going(before, after))


def _where_to_tell_of_coming_or_going(context: Context, before: AnySeat | None, seat: AnySeat) -> int | None:
    """Give the place that is to hear that someone has come, gone or been renamed, or None if none is."""
    table = context.table
    in_private = _is_in_private(context)
    if in_private and seat.scene is None:
        return table.home  # Everyone knows who is at the table, so that can't change in secret.
    if before is None:
        return None
    would_be_missed = seat.owner or seat.scene or table.before.fight_joined_by(seat)
    if in_private or would_be_missed:
        return _place_of(table.before, before)
    return None


def _add_what_befell(context: Context, found: dict[int, _News], before: AnySeat, after: AnySeat) -> None:
    """Add a change in a character to the news of their own place, and of one that their player can see."""
    table = context.table
    place = _place_of(table, after)
    _add_state_and_kit(context, found, place, before, after)
    is_shut_out = not table.scenes.has_let_in(place, table.players.player_of(after))
    was_an_outsiders = before.owner != after.owner and _player_is_elsewhere(context, before)
    if place != table.home and (was_an_outsiders or (is_shut_out and _player_is_elsewhere(context, after))):
        _add_state_and_kit(context, found, table.home, before, after)


def _add_state_and_kit(
    context: Context, found: dict[int, _News], place: int, before: AnySeat, after: AnySeat
) -> None:
    """Add them to the news of one place, unless that hears the reply."""
    table = context.table
    if place == context.caller.channel and not context.private_thread:
        return
    in_private = _is_in_private(context)
    is_anothers = _player_is_elsewhere(context, after)
    # What a private thread does to an NPC whom everyone knows would otherwise pass unseen.
    is_unseen = after.scene or (in_private and after.owner is None)
    matters_there = is_anothers or is_unseen or table.fight_joined_by(after)
    if matters_there and _is_worth_telling(context, before, after):
        found[place].seats.append(after)
    has_changed_hands = in_private and before.owner != after.owner
    if has_changed_hands and (is_anothers or _player_is_elsewhere(context, before)):
        found[place].lines.append(named(after.character, "has a new player"))
        found[place].ping.append(before)
    if is_anothers and in_private:
        kit = belongings.differences(sheet_secrets.in_public(before), sheet_secrets.in_public(after))
        if kit:
            found[place].lines.append(named(after.character, " · ".join(kit)))
            found[place].ping.append(after)


def _place_of(table: Table, seat: AnySeat) -> int:
    fight = table.fight_joined_by(seat)
    return fight.channel if fight else table.place_of(seat)


def _coming_or_going(before: AnySeat | None, after: AnySeat | None) -> Line:
    old = before.character.name if before else ""
    new = after.character.name if after else ""
    if old and new:
        return Line(old, f"is now called {new}", about=(old, new))
    if old:
        return Line(old, "has left this scene", about=(old,))
    return Line(new, "joins the table", about=(new,))


def _is_worth_telling(context: Context, before: AnySeat, after: AnySeat) -> bool:
    game, was, now = context.game, before.character, after.character
    if after.owner is None:
        return telling.public_state(game, was) != telling.public_state(game, now)
    if game.harm.signs(was) != game.harm.signs(now):
        return True
    if was.state.reminders.keys() != now.state.reminders.keys():
        return True
    return any(concern.gravity in _WORTH_TELLING for concern in concerns.what_befell(game, before, after))


def _player_is_elsewhere(context: Context, seat: AnySeat) -> bool:
    """Say whether they are played by someone who may not be reading here."""
    return _is_elsewhere(context, context.table.players.player_of(seat))


def _is_elsewhere(context: Context, person: int | None) -> bool:
    if person is None or person == context.caller.user:
        return False
    scene = context.table.scenes.by_channel.get(context.private_thread or context.caller.channel)
    return scene is None or person not in scene.members


def _notice(context: Context, story: Story, channel: int, news: _News) -> tuple[int, Reply]:
    """Write one place's news. What was done in a private thread shows only by its results."""
    table = context.table.seen_from(channel)
    done_in = context.private_thread or context.caller.channel
    lines = list(news.lines)
    holds_ended = _holds_ended(context.table, news.seats)
    may_tell_the_story = news.is_no_secret or channel == done_in or not table.scenes.is_private(done_in)
    if may_tell_the_story:
        shown = secrets.show(story, secrets.ONLOOKER)
        title, about = shown.title, shown.about
        lines += _happenings_to(news.seats, shown)
        if (
            channel != done_in
            and not news.is_no_secret
            and (other := _of_another_fight(context.table, channel))
        ):
            title, about = other, ()
        lines += [line for line in holds_ended if line not in lines]
        if channel != context.caller.channel and not table.scenes.is_private(context.caller.channel):
            lines.append(Pointer("", label="Done in", channels=(context.caller.channel,)))
    else:
        title, about = "Out of your sight", ()
        if story.reversal:  # Or a correction would read as something new.
            title += ", a correction"
        lines += holds_ended
    states = tuple(groups.states(table.game, news.seats))
    told = Story(title, tuple(lines), states=states, about=about)

    owned = [seat for seat in news.seats + news.ping if seat.owner]
    players = set(table.players_at(channel).to_ping(owned))
    others = players - {context.caller.user}
    return prompts.notice(table, channel, told, tuple(others))


def _happenings_to(seats: list[AnySeat], story: Story) -> list[Line]:
    their_names = set(telling.names_of(seats))
    return [line for line in story.happenings() if their_names.intersection(line.about)]


def _of_another_fight(table: Table, channel: int) -> str | None:
    """Give a title for the start or end of a fight elsewhere, which this place could take for its own."""
    has_own_ended = table.before.fights_at(channel) and not table.fights_at(channel)
    if has_own_ended:
        return None
    were = _public_fights_elsewhere(table.before, channel)
    are = _public_fights_elsewhere(table, channel)
    if were - {fight.id for fight in table.fights}:
        return "Another fight ends"
    if are - {fight.id for fight in table.before.fights}:
        return "Another fight begins"
    return None


def _public_fights_elsewhere(table: Table, channel: int) -> set[int]:
    elsewhere = [fight for fight in table.fights if fight.channel != channel]
    return {fight.id for fight in elsewhere if not table.scenes.is_private(fight.channel)}


def _holds_ended(table: Table, seats: list[AnySeat]) -> list[Line]:
    """Tell which of these are no longer held or holding, which their line of state shows only by omission."""
    lines = []
    for seat in seats:
        lines += holds.lines_of_ending(table.before.everyone[seat.id].character, seat.character)
    return lines
