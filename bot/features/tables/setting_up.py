"""Setting a table up, with its system, house rules and reminders, and deleting it."""

from dataclasses import dataclass, replace

from bot.engine import knowledge, permissions
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles_on_runner
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import access
from bot.features.scenes import bringing_out
from bot.features.tables import server_tables, staff
from bot.storage import loose_entries, queries
from rules import SYSTEMS, Line, Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core.steps import Tone


@dataclass(frozen=True)
class DeleteTable(ComponentAction):
    name = "droptable"
    ends_its_panel = True
    entries: int  # How long the journal was when the button was offered.
    table: int | None = None  # If it isn't this channel's.


def _require_room_for_own_table(context: Context) -> None:
    """A thread can part from its parent's table only with the leave of that table's GM."""
    if context.caller.parent and context.table.id != context.caller.channel and context.table.gms:
        permissions.require_gm(context, "give this thread a table of its own")


async def set_up(runner: Runner, caller: Caller, system: str | None, shared: bool | None) -> list[Reply]:
    def gets_its_own(context: Context) -> bool:
        table = context.table
        # A forum takes no commands, so characters made in a post are waiting for this GM.
        adopts = caller.in_forum and bool(table.seats) and not table.gms and table.id != caller.channel
        if caller.parent is None or (adopts if shared is None else shared):
            return False
        _require_room_for_own_table(context)
        return True

    if await runner.read(caller, gets_its_own):
        caller = replace(caller, parent=None)
    return await runner.play(caller, lambda context: _set_up(context, system))


async def _set_up(context: Context, key: str | None) -> Reply:
    table = context.table
    if table.gms:
        permissions.require_gm(context, "set this table up again")
    else:
        await staff.require_right_to_take_over(context)
        table.gms = (context.caller.user,)
    if key and key != table.setup.system:
        if table.everyone or table.fights:
            raise Refusal(
                "The system can change only while there are no characters and no fight. "
                f"This is {context.game.title}."
            )
        kept = {
            name: value
            for name, value in table.setup.house.items()
            if name in SYSTEMS[key].house_type.model_fields
        }
        table.setup = table.setup.but(system=key, house=kept, changes={}, gear=(), effects={})
        for call in table.calls.values():
            table.drop_call(call)
        for scene, own in table.props_by_scene.items():
            table.put_props_of(scene, own.but(gear=(), effects={}))
    game = context.game
    others = len(table.gms) - 1
    lines: list[Passage] = [
        Line(
            "Run by",
            f"{context.caller.name} and {others} more" if others else context.caller.name,
            about=(context.caller.user,),
        ),
        Pointer("Players join with", command="/character create name:…"),
        Pointer("For the next step at any time, use", command="/help"),
    ]
    if tip := game.rules.tip:
        lines.append(
            Pointer(tip.text, "Worth knowing", command=f"/table rule name:{tip.house_rule} value:{tip.value}")
        )
    return Reply(Story(f"This table plays {game.title}", tuple(lines), Tone.SUCCESS))


async def show(context: Context) -> Reply:
    permissions.require_table(context)
    table, house = context.table, context.game.house
    channels = await queries.channels_of(context.database, table.id)
    changed = " · ".join(f"{name} {house.shown(name)}" for name in house.changed())
    hours, props = table.setup.remind, table.props
    fights = [fight for fight in table.fights if knowledge.can_see(context, fight.channel)]
    lines: list[Passage] = [
        Pointer("" if table.gms else permissions.how_to_get_a_gm(context), "GM", people=table.gms),
        Pointer("", "Played in", channels=tuple(channels)),
        Line("Characters", str(len(table.seats))),
        Line("Fight", " · ".join(f"round {fight.order.round}" for fight in fights) or "none"),
        Line("House rules", changed or "none changed"),
        Line("Reminders", f"after {names.counted(hours, 'hour')}" if hours else "off"),
    ]
    if props.gear:
        lines.append(Line("Own gear", " · ".join(gear.name for gear in props.gear)))
    if props.effects:
        lines.append(Line("Own conditions", " · ".join(props.effects)))
    secrets, menus = bringing_out.offer(context)
    return Reply(Story(f"This table plays {context.game.title}", (*lines, *secrets)), menus=menus)


def set_rule(context: Context, text: str, value: str) -> Reply:
    permissions.require_gm(context, "change house rules")
    before = context.game.house
    name = before.named(text)
    after = before.setting(name, value)
    context.table.setup = context.table.setup.but(house=after.changed())
    lines = (Line(name, f"{before.shown(name)} → {after.shown(name)}"), Line("", after.meaning(name)))
    return Reply(Story(f"House rule: {name} is {after.shown(name)}", lines))


def set_reminders(context: Context, hours: int) -> Reply:
    permissions.require_gm(context, "set reminders")
    context.table.setup = context.table.setup.but(remind=within("hours", hours, 0, 24 * 30))
    if not hours:
        return Reply(Story("Reminders are off"))
    line = Line("", "Whoever holds the turn or owes a roll is pinged, at most twice. Then the GM is told once.")
    return Reply(
        Story(
            f"Reminders come after {names.counted(hours, 'hour')}",
            (line, *access.warning(context, "none will arrive")),
        )
    )


async def delete(
    runner: Runner, caller: Caller, confirm: bool | None, table: int | None = None, entries: int | None = None
) -> Reply:
    """`table` is one of this server's. `entries` is how long its journal was when a button was offered."""
    there = caller.at(table) if table else caller
    context = await runner.load(there)
    _require_right_to_delete(context, entries)
    if not confirm:
        return _ask_before_deleting(context, table)
    await runner.gate.admit(caller)
    async with runner.hold(there) as context:
        _require_right_to_delete(context, entries)
        for fight in context.table.fights:  # So that their trackers are taken down.
            context.table.drop_fight(fight)
        context.writes += loose_entries.dropping(context.database, context.table.id)
    title = f"The table {server_tables.name_of(context.table)} is deleted" if table else "This table is deleted"
    return Reply(
        Story(title, (Line("", "Its characters and its journal are gone."),), Tone.DEAD),
        saved=True,
        private=bool(table),
    )


def _require_right_to_delete(context: Context, entries: int | None) -> None:
    permissions.require_table(context)
    if not context.caller.manages_server:
        permissions.require_gm(context, "delete the table, or else someone with Manage Server")
    if entries not in {None, context.entries}:
        raise Refusal(
            "The table has been played since you asked, so nothing was deleted. Run /table delete again."
        )


def _ask_before_deleting(context: Context, table: int | None) -> Reply:
    export = f"/table export table:{table}" if table else "/table export"
    known = context.table.everyone if context.is_gm else context.table.seats
    what = f"{names.counted(len(known), 'character')} and the whole journal of"
    lines = (
        Line("", f"{what} {server_tables.name_of(context.table)}"),
        Pointer("It can't be undone. To keep a copy, a GM can first use", command=export),
    )
    button = Button("Delete it for good", DeleteTable(context.entries, table), danger=True)
    return Reply(Story("Delete this table?", lines, Tone.GRAVE), private=True, buttons=(button,))


@handles_on_runner(DeleteTable)
async def _confirm_delete(runner: Runner, caller: Caller, press: DeleteTable) -> Reply:
    table = await server_tables.find(runner, caller, str(press.table)) if press.table else None
    return await delete(runner, caller, True, table, press.entries)
