"""/npc reveal, dismiss, remove and list."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

from bot.engine import involve, jobs, knowledge, lookup, permissions, which_fight
from bot.engine.components import ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import OFFSTAGE, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, stage, telling
from bot.features.fights import aftermath, joining, roster
from bot.features.fights.buttons import ClearFallen
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.core.steps import Step
from rules.game import timekeeping
from rules.play import belongings


@dataclass(frozen=True)
class ShowNpcs(ComponentAction):
    name = "npcs"


def reveal(context: Context, who: str) -> Reply:
    permissions.require_gm(context, "reveal NPCs")
    table = context.table
    unknown = [seat for seat in table.apart.values() if seat.id not in table.seats]
    if not unknown:
        raise Refusal("Nobody is offstage. /npc add puts NPCs there with offstage:True.")
    seats, rolls = bring_on(context, involve.several_of(context, who, unknown, "NPC offstage"))
    fight = table.fight_joined_by(seats[0])
    if fight:
        title = groups.do(seats, "join", "the fight")
        lines = roster.lines(table, fight, states=True, folded=True)
    else:
        title, lines = groups.do(seats, "appear", ""), tuple(groups.states(table.game, seats))
    portrait = seats[0].character.portrait
    return Reply(Story(title, lines, portrait=portrait, appendix=tuple(rolls), about=telling.names_of(seats)))


def bring_on(context: Context, seats: list[AnySeat]) -> tuple[list[AnySeat], list[Step]]:
    """Any who aren't known here come on, and into the fight if there is one here. Gives its rolls too."""
    unknown = {seat.id for seat in seats} - context.table.seats.keys()
    if not unknown:
        return seats, []
    moved = stage.bring_here(context, seats)
    new = [
        now for was, now in zip(seats, moved, strict=True) if was.id in unknown and not now.character.state.dead
    ]
    fight = which_fight.here(context)
    rolls = joining.enlist(context, fight, new)[1] if fight and new else []
    return [involve.numbered(context, seat.id) for seat in moved], rolls


def with_entrance(reply: Reply, revealed: list[AnySeat], rolls: list[Step]) -> Reply:
    """The reply to a deed that has brought these NPCs on."""
    if not revealed:
        return reply
    entrance = Line("Revealed", groups.listing(revealed), about=telling.names_of(revealed))
    story = replace(reply.story, lines=(entrance, *reply.story.lines), appendix=(*rolls, *reply.story.appendix))
    return replace(reply, story=story)


def dismiss(context: Context, who: str) -> Reply:
    permissions.require_gm(context, "dismiss NPCs")
    table = context.table
    seats = _npcs(context, who, only_here=True)
    for seat in seats:
        if seat.offstage:
            raise Refusal(f"{seat.character.name} is offstage already.")
    rested = [table.put(seat, timekeeping.after_fight(table.game, seat.character)) for seat in seats]
    stage.move(context, rested, OFFSTAGE)
    return Reply(Story(groups.do(seats, "leave", "the scene"), about=telling.names_of(seats)))


def _npcs(context: Context, who: str, *, only_here: bool = False) -> list[AnySeat]:
    unfit = "a player's character"
    seats = involve.several(context, who, lambda seat: seat.owner is None, unfit, only_here=only_here)
    for seat in seats:
        if seat.owner is not None:
            raise Refusal(f"{seat.character.name} is a player's character, not an NPC.")
    return seats


def remove(context: Context, who: str) -> Reply:
    permissions.require_gm(context, "remove NPCs")
    return _remove(context, _npcs(context, who))


def _remove(context: Context, seats: list[AnySeat]) -> Reply:
    for seat in seats:
        context.table.withdraw(seat)
        context.table.remove(seat)
    title = f"{groups.listing(seats)} {'is' if len(seats) == 1 else 'are'} removed"
    advice = Pointer("A GM can bring them back with", command="/undo")
    return Reply(Story(title, (*_lost_with(context, seats), advice), about=telling.names_of(seats)))


def _lost_with(context: Context, seats: list[AnySeat]) -> list[Line]:
    """So that nobody's loot goes unnoticed."""
    lost = belongings.counts_on_all(map(partial(knowledge.known, context), seats))
    audience = Audience.GMS if any(seat.character.hidden for seat in seats) else Audience.EVERYONE
    listed = " · ".join(names.times(name, count) for name, count in lost.items())
    return [Line("Gone with them", listed, audience=audience)] if lost else []


@handles(ClearFallen, jobs.play)
async def _clear_fallen(context: Context, press: ClearFallen) -> Reply:
    permissions.require_gm(context, "clear away the fallen")
    fights = await aftermath.ended_by(context, press.ending)
    seats = [seat for fight in fights for seat in aftermath.fallen(context.table, fight)]
    if not seats:
        raise Refusal("None of that fight's fallen is left to clear away.")
    return _remove(context, seats)


def listing(context: Context, page: int | None = None) -> Reply:
    permissions.require_gm(context, "list the NPCs")
    npcs = [seat for seat in context.table.everyone.values() if seat.owner is None]
    by_scene: dict[str, list[AnySeat]] = defaultdict(list)
    for seat in sorted(npcs, key=lambda seat: (not seat.offstage, seat.scene is None)):
        by_scene[lookup.whereabouts(context, seat)].append(seat)
    lines: list[Passage] = []
    for where, seats in by_scene.items():
        lines += [Line(where[0].upper() + where[1:]), *(_line(context, seat) for seat in seats)]
    if context.table.apart:
        lines.append(Pointer("Bring some on with", command="/npc reveal who:…"))
    else:
        lines.append(Pointer("Prepare some in secret with", command="/npc add name:… offstage:True"))
    story = Story(names.counted(len(npcs), "NPC"), tuple(lines))
    return Reply(story, private=True, source=ShowNpcs(), page=page or 1)


def _line(context: Context, seat: AnySeat) -> Line:
    character = seat.character
    flags = {"hidden": character.hidden, f"side: {seat.side}": seat.chosen_side}
    flags["in a fight"] = bool(context.table.fight_joined_by(seat))
    return Line(
        character.name, " · ".join([telling.state(context.game, character).text, *names.those_true(flags)])
    )


@handles(ShowNpcs, jobs.look)
def _show_npcs(context: Context, press: ShowNpcs) -> Reply:
    return listing(context)
