"""Setting a table up, with its system, house rules and nudges, and deleting it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.engine import knowledge, lookup, permissions
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import handles_on_runner
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import access, taken_names
from bot.features.scenes import bringing_out
from bot.features.tables import links, server_tables, staff
from bot.storage import loose_entries, queries
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core.steps import Tone
from rules.files import ready
from rules.files.reading import GameFile
from rules.play import clashes
from rules.play.new_names import NewNames


@dataclass(frozen=True)
class DeleteTable(ComponentAction):
    """This confirms a deletion, which is refused if the table has been played since it was offered."""

    name = "droptable"
    ends_its_panel = True
    entries: int  # How long the journal was when the button was offered.
    table: int | None = None  # If it isn't this channel's.


def _require_leave_to_part(context: Context) -> None:
    """A thread can part from its parent's table only with the leave of that table's GM."""
    if context.caller.parent and context.table.id != context.caller.channel and context.table.gms:
        permissions.require_gm(context, "give this thread a table of its own")


async def set_up(runner: Runner, caller: Caller, system: str | None, shared: bool | None) -> list[Reply]:
    """Set a table up, with the caller as its GM if it has none. Unless `shared`, a thread gets its own."""
    command = partial(_set_up, system=system)
    if await runner.read(caller, lambda context: _thread_gets_its_own(context, caller, shared)):
        return await links.perhaps_leaving(runner, caller, runner.play(replace(caller, parent=None), command))
    return await runner.play(caller, command)


def _thread_gets_its_own(context: Context, caller: Caller, shared: bool | None) -> bool:
    """Say whether the caller is in a thread that is to have its own table. Refuse if they may not do that."""
    if caller.parent is None:
        return False
    if shared is None:
        table = context.table
        # A forum takes no commands, so characters made in a post are waiting for this GM.
        is_the_forums_table = caller.in_forum and table.id != caller.channel
        shared = is_the_forums_table and bool(table.seats) and not table.gms
    if shared:
        return False
    _require_leave_to_part(context)
    return True


async def _set_up(context: Context, system: str | None) -> Reply:
    table = context.table
    if table.gms:
        permissions.require_gm(context, "set this table up again")
    else:
        await staff.require_right_to_take_over(context)
        table.gms = (context.caller.user,)
    if system and not _is_played_already(context, ready.game_file(system)):
        _change_game(context, ready.game_file(system))

    game = context.game
    run_by = context.caller.name
    if others := len(table.gms) - 1:
        run_by += f" and {others} more"
    lines: list[Passage] = [
        Line("Run by", run_by, about=(context.caller.user,)),
        Pointer("Players join with", command="/character create name:…"),
        Pointer("For the next step at any time, use", command="/help"),
    ]
    if game.rules.is_all_its_own:
        lines.insert(
            0,
            Line("", game.rules.credit or "Sheets hold any figures. There are no rules for tests or attacks."),
        )
        lines.append(Pointer("Make it your own with", command="/game edit /game import"))
    if tip := game.rules.tip:
        command = f"/table rule name:{tip.house_rule} value:{tip.value}"
        lines.append(Pointer(tip.text, "Worth knowing", command=command))
    return Reply(Story(f"This table plays {game.title}", tuple(lines), Tone.SUCCESS))


def _is_played_already(context: Context, file: GameFile) -> bool:
    """A system with a table's changes is still that system. A game that is only a file is known by its name."""
    return file.system is context.game.system and (
        not context.game.rules.is_all_its_own or file.game().title == context.game.title
    )


def _change_game(context: Context, file: GameFile) -> None:
    """Drop what belonged to the old system, but keep the house rules that the new one has too."""
    table = context.table
    if table.everyone or table.fights:
        raise Refusal(
            "The system can change only while there are no characters and no fight. "
            f"This is {context.game.title}. To change it and keep everyone, use /game edit."
        )
    added = clashes.added(table.setup.game(), file.game())
    kept = {}
    for name, value in table.setup.house.items():
        if name in file.system.house_type.model_fields:
            kept[name] = value
    table.setup = table.setup.but(system=file.system.key, house=kept, changes=file.changes, gear=(), effects={})
    table.rules_draft = None
    for call in table.calls.values():
        table.drop_call(call)
    for scene, own in table.props_by_scene.items():
        table.put_props_of(scene, own.but(gear=(), effects={}))
    taken_names.require_free(context, NewNames(), {}, added)  # The counters and the shops stay.


async def show(context: Context) -> Reply:
    """Tell how the table is set up, as far as that is known where the command is given."""
    permissions.require_table(context)
    table, props = context.table, context.table.props
    channels = await queries.channels_of(context.database, table.id)
    how_to_get_a_gm = "" if table.gms else permissions.how_to_get_a_gm(context)
    lines: list[Passage] = [
        Pointer(how_to_get_a_gm, "GM", people=table.gms),
        Pointer("", "Played in", channels=tuple(channels)),
        Line("Characters", str(len(table.seats))),
        Line("Fight", _rounds_of_fights(context)),
        Line("House rules", _changed_house_rules(context)),
        Line("Reminders", _when_nudges_come(table.setup.remind)),
        *(
            [Line("The narrator's prefix", table.narrators_prefix or "none")]
            if context.caller.bot_reads_messages
            else []
        ),
    ]
    if table.setup.changes and not context.game.rules.is_all_its_own:
        lines.append(Line("Own rules", " · ".join(table.setup.changes)))
    if props.gear:
        lines.append(Line("Own gear", " · ".join(gear.name for gear in props.gear)))
    if props.effects:
        lines.append(Line("Own conditions", " · ".join(props.effects)))
    secrets, menus = bringing_out.offer(context)
    return Reply(Story(f"This table plays {context.game.title}", (*lines, *secrets)), menus=menus)


def _rounds_of_fights(context: Context) -> str:
    fights = [fight for fight in context.table.fights if knowledge.can_see(context, fight.channel)]
    rounds = []
    for fight in fights:
        text = f"round {fight.order.round}"
        if fight.channel != context.caller.channel:
            text += f" in {lookup.place_name(context, fight.channel)}"
        if len(fights) > 1:
            text += f" ({lookup.who_fights(context, fight)})"
        rounds.append(text)
    return " · ".join(rounds) or "none"


def _changed_house_rules(context: Context) -> str:
    house = context.game.house
    changed = [f"{name} {house.shown(name)}" for name in house.changed()]
    return " · ".join(changed) or "none changed"


def _when_nudges_come(hours: int) -> str:
    if not hours:
        return "off"
    return f"after {names.counted(hours, 'hour')}"


def set_rule(context: Context, text: str, value: str) -> Reply:
    """Let a GM set the house rule that the text names, and tell what it now means."""
    permissions.require_gm(context, "change house rules")
    before = context.game.house
    name = before.named(text)
    after = before.setting(name, value)
    context.table.setup = context.table.setup.but(house=after.changed())
    lines = (Line(name, f"{before.shown(name)} → {after.shown(name)}"), Line("", after.meaning(name)))
    return Reply(Story(f"House rule: {name} is {after.shown(name)}", lines))


def set_nudges(context: Context, hours: int) -> Reply:
    """Let a GM set how many hours pass before a nudge. With 0, none is sent."""
    permissions.require_gm(context, "set reminders")
    context.table.setup = context.table.setup.but(remind=within("hours", hours, 0, 24 * 30))
    if not hours:
        return Reply(Story("Reminders are off"))
    line = Line("", "Whoever holds the turn or owes a roll is pinged, at most twice. Then the GM is told once.")
    warning = access.warning(context, "none will arrive")
    return Reply(Story(f"Reminders come after {names.counted(hours, 'hour')}", (line, *warning)))


async def delete(
    runner: Runner, caller: Caller, confirm: bool | None, table: int | None = None, entries: int | None = None
) -> Reply:
    """Delete a table for good, or without `confirm` ask first.

    `table` is one of this server's. `entries` is how long its journal was when a button was offered.
    """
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
    title = "This table is deleted"
    if table:
        title = f"The table {server_tables.name_of(context.table)} is deleted"
    line = Line("", "Its characters and its journal are gone.")
    return Reply(Story(title, (line,), Tone.DEAD), saved=True, private=bool(table))


def _require_right_to_delete(context: Context, entries: int | None) -> None:
    permissions.require_table(context)
    if not context.caller.manages_server:
        permissions.require_gm(context, "delete the table, or else someone with Manage Server")
    if entries not in {None, context.last_entry}:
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
    button = Button("Delete it for good", DeleteTable(context.last_entry, table), danger=True)
    return Reply(Story("Delete this table?", lines, Tone.GRAVE), private=True, buttons=(button,))


@handles_on_runner(DeleteTable)
async def _confirm_delete(runner: Runner, caller: Caller, press: DeleteTable) -> Reply:
    table = None
    if press.table:
        table = await server_tables.find(runner, caller, str(press.table))
    return await delete(runner, caller, confirm=True, table=table, entries=press.entries)
