"""Telling each other place what a command has changed there. Every command's reply passes through here."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.engine import concerns, entries, records, secrets, sheet_secrets
from bot.engine.concerns import Gravity
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.common import groups, telling
from bot.features.fights import prompts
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
    table = context.table
    if not (table.stored.exists and table.changes()) or context.is_backstage:
        return reply
    # A command that has reached into a private thread is answered in private, so not even that has heard.
    heard = None if context.private_thread else context.caller.channel
    prompted = {channel for channel, _ in reply.elsewhere}
    notices = []
    for channel, news in _news(context).items():
        its_fight = next((fight for fight in table.fights if fight.channel == channel), None)
        is_news = (
            news.seats or news.lines or ((news.is_no_secret or news.of_its_fight) and channel not in prompted)
        )
        if channel != heard and is_news:
            if its_fight and news.of_its_fight and channel not in prompted:
                news.lines.append(
                    Line("Fight", prompts.whose_turn(table, its_fight), about=_waited_for(table, its_fight))
                )
            notices.append(_notice(context, reply.story, channel, news))
    return replace(reply, elsewhere=(*notices, *reply.elsewhere)) if notices else reply


def _waited_for(table: Table, fight: Fight) -> tuple[str, ...]:
    return telling.names_of(prompts.move(table, fight).seats)


def _news(context: Context) -> dict[int, _News]:
    table = context.table
    found: dict[int, _News] = defaultdict(_News)
    in_private = bool(context.private_thread or table.viewpoint)
    for channel in filter(None, [context.private_thread, context.retold_in]):
        found[table.scenes.now_at(channel)].is_no_secret = True
    for key in table.changes():
        before, after = table.before.record(key), table.record(key)
        fight = after or before
        if isinstance(fight, Fight):
            found[fight.channel].of_its_fight = True
        elif records.kind_of(key) in records.SEATS:
            (change,) = entries.seat_changes({key: (before, after)})
            _add_seat(context, found, *change, in_private=in_private)
        elif in_private and key in _OF_THE_WHOLE_TABLE:
            found[table.home].is_no_secret = True
        elif in_private and key == "counters":
            was = telling.counters(table.before.seen_from(table.home))
            found[table.home].lines += [
                new for new in telling.counters(table.seen_from(table.home)) if new not in was
            ]
    return found


def _add_seat(
    context: Context,
    found: dict[int, _News],
    before: AnySeat | None,
    after: AnySeat | None,
    *,
    in_private: bool,
) -> None:
    table, seat = context.table, after or before
    if seat is None or seat.offstage:
        return
    name = seat.character.name
    if before is None or after is None or before.character.name != name:
        # Everyone knows who is at the table, so that can't change in secret.
        told_in = (
            table.home if in_private and seat.scene is None else before and _place_of(table.before, before)
        )
        if told_in and (in_private or seat.owner or seat.scene or table.before.fight_joined_by(seat)):
            found[told_in].lines.append(_comings_and_goings(before, after))
        return
    place = _place_of(table, after)
    if place == context.caller.channel:
        return
    is_anothers = _player_is_elsewhere(context, after)
    # What a private thread does to an NPC whom everyone knows would otherwise pass unseen.
    is_unseen = after.scene or (in_private and after.owner is None)
    if (is_anothers or is_unseen or table.fight_joined_by(after)) and _is_worth_telling(context, before, after):
        found[place].seats.append(after)
    if is_anothers and in_private:
        kit = belongings.differences(sheet_secrets.in_public(before), sheet_secrets.in_public(after))
        if kit:
            found[place].lines.append(named(after.character, " · ".join(kit)))
            found[place].ping.append(after)


def _place_of(table: Table, seat: AnySeat) -> int:
    fight = table.fight_joined_by(seat)
    return fight.channel if fight else table.place_of(seat)


def _comings_and_goings(before: AnySeat | None, after: AnySeat | None) -> Line:
    old, new = (seat.character.name if seat else "" for seat in (before, after))
    if old and new:
        return Line(old, f"is now called {new}", about=(old, new))
    return Line(old or new, "has left this scene" if old else "joins the table", about=(old or new,))


def _is_worth_telling(context: Context, before: AnySeat, after: AnySeat) -> bool:
    game, was, now = context.game, before.character, after.character
    if after.owner is None:
        return telling.public_state(game, was) != telling.public_state(game, now)
    if game.harm.signs(was) != game.harm.signs(now) or was.state.reminders.keys() != now.state.reminders.keys():
        return True
    return any(concern.gravity in _WORTH_TELLING for concern in concerns.what_befell(game, before, after))


def _player_is_elsewhere(context: Context, seat: AnySeat) -> bool:
    """Whether they are played by someone who may not be reading here."""
    table, player = context.table, context.table.players.player_of(seat)
    scene = table.scenes.by_channel.get(context.private_thread or context.caller.channel)
    return player not in {None, context.caller.user} and not (scene and player in scene.members)


def _notice(context: Context, story: Story, channel: int, news: _News) -> tuple[int, Reply]:
    table = context.table.seen_from(channel)
    source = context.private_thread or context.caller.channel
    lines = list(news.lines)
    if news.is_no_secret or channel == source or not table.scenes.is_private(source):
        shown = secrets.show(story, secrets.ONLOOKER)
        title, about = shown.title, shown.about
        lines += [line for line in shown.happenings() if set(line.about) & set(telling.names_of(news.seats))]
        if not table.scenes.is_private(context.caller.channel):
            lines.append(Pointer("", "Done in", channels=(context.caller.channel,)))
    else:
        title, about = "Out of your sight", ()
    told = Story(title, tuple(lines), states=tuple(groups.states(table.game, news.seats)), about=about)
    players = table.players_at(channel).to_ping([seat for seat in news.seats + news.ping if seat.owner])
    return prompts.notice(table, channel, told, tuple(set(players) - {context.caller.user}))
