"""Setting a table up: its system, GMs, house rules, gear, reminders and links."""

from dataclasses import replace

from bot.play.records import MOST_GEAR, MOST_GMS, Setup
from bot.play.referee import Referee
from bot.play.scene import Caller, Scene
from bot.play.story import Button, Part, Reply, Row, Story
from bot.storage import tables
from bot.storage.writes import Write
from rules import SYSTEMS, Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.results import Tone


def _require_room_for_own_table(scene: Scene) -> None:
    """A thread can part from its parent's table only with the leave of that table's GM."""
    if scene.caller.parent and scene.table.id != scene.caller.channel and scene.table.gms:
        scene.require_gm("give this thread a table of its own")


async def set_up(referee: Referee, caller: Caller, system: str | None, shared: bool | None) -> Reply:
    def gets_its_own(scene: Scene) -> bool:
        table = scene.table
        # A forum takes no commands, so characters made in a post are waiting for this GM.
        adopts = caller.in_forum and bool(table.seats) and not table.gms and table.id != caller.channel
        if caller.parent is None or (adopts if shared is None else shared):
            return False
        _require_room_for_own_table(scene)
        return True

    if await referee.look(caller, gets_its_own):
        caller = replace(caller, parent=None)
    return await referee.play(caller, lambda scene: _set_up(scene, system))


def _set_up(scene: Scene, key: str | None) -> Reply:
    table = scene.table
    if table.gms:
        scene.require_gm("set this table up again")
    else:
        table.gms = (scene.caller.user,)
    if key and key != table.setup.system:
        if table.seats or table.combat:
            raise Refusal(
                "The system can change only while there are no characters and no fight. "
                f"This is {scene.game.title}."
            )
        kept = {
            name: value
            for name, value in table.setup.house.items()
            if name in SYSTEMS[key].house_type.model_fields
        }
        table.setup = Setup(system=key, house=kept, remind=table.setup.remind)
        for call in table.calls.values():
            table.drop_call(call)
    game = scene.game
    lines: list[Part] = [
        Line("Run by", scene.caller.name + f" and {len(table.gms) - 1} more" * (len(table.gms) > 1)),
        Row("Players join with", command=f"/character create name:Erian sheet:{game.example}"),
        Row("For the next step at any time, use", command="/help"),
    ]
    lines += [Line("Worth knowing", game.advice)] if game.advice else []
    return Reply(Story(f"This table plays {game.title}", tuple(lines), Tone.SUCCESS))


async def show(scene: Scene) -> Reply:
    scene.require_table()
    table, house = scene.table, scene.game.house
    linked = await tables.linked_channels(scene.database, table.id)
    changed = " · ".join(f"{name} {house.shown(name)}" for name in house.changed())
    lines: list[Part] = [
        Row("", "GM", people=table.gms)
        if table.gms
        else Row("none yet. To be it, use", "GM", command="/table setup"),
        Row("", "Played in", channels=(table.id, *linked)),
        Line("Characters", str(len(table.seats))),
        Line("Fight", f"round {table.combat.fight.round}" if table.combat else "none"),
        Line("House rules", changed or "none changed"),
        Line(
            "Reminders", f"after {names.counted(table.setup.remind, 'hour')}" if table.setup.remind else "off"
        ),
    ]
    lines += [Line("Own gear", " · ".join(gear.name for gear in table.setup.gear))] if table.setup.gear else []
    return Reply(Story(f"This table plays {scene.game.title}", tuple(lines)))


def change_gm(scene: Scene, member: int, is_bot: bool, remove: bool | None) -> Reply:
    scene.require_table()
    if not scene.caller.manages_server:
        scene.require_gm("change the GMs, or else someone with Manage Server")
    gms = scene.table.gms
    if (member in gms) != bool(remove):
        raise Refusal("They aren't a GM here." if remove else "They are a GM here already.")
    if not remove and (is_bot or len(gms) >= MOST_GMS):
        raise Refusal(f"A GM has to be a person, and a table can have at most {MOST_GMS}.")
    if gms == (member,) and any(seat.character.hidden for seat in scene.table.seats.values()):
        raise Refusal("With no GM, anyone could take the table and see its hidden NPCs. Add the new GM first.")
    scene.table.gms = tuple(gm for gm in gms if gm != member) if remove else (*gms, member)
    line = Row("", "No longer a GM" if remove else "Now a GM", people=(member,))
    return Reply(Story("The table's GMs change", (line,)))


def set_rule(scene: Scene, text: str, value: str) -> Reply:
    scene.require_gm("change house rules")
    before = scene.game.house
    name = before.named(text)
    after = before.setting(name, value)
    scene.table.setup = scene.table.setup.but(house=after.changed())
    lines = (Line(name, f"{before.shown(name)} → {after.shown(name)}"), Line("", after.meaning(name)))
    return Reply(Story(f"House rule: {name} is {after.shown(name)}", lines))


def set_reminders(scene: Scene, hours: int) -> Reply:
    scene.require_gm("set reminders")
    scene.table.setup = scene.table.setup.but(remind=within("hours", hours, 0, 24 * 30))
    if not hours:
        return Reply(Story("Reminders are off"))
    line = Line("", "Whoever holds the turn or owes a roll is pinged, at most twice. Then the GM is told once.")
    return Reply(Story(f"Reminders come after {names.counted(hours, 'hour')}", (line,)))


def add_gear(scene: Scene, kind: str, name: str, stats: str) -> Reply:
    scene.require_gm("add gear")
    table = scene.table
    old = next((gear for gear in table.setup.gear if names.fold(gear.name) == names.fold(name)), None)
    gear, understood = scene.game.homebrew(kind, old.name if old else name, stats)
    others = tuple(other for other in table.setup.gear if other != old)
    if len(others) >= MOST_GEAR:
        raise Refusal(f"A table can have at most {MOST_GEAR} pieces of its own gear. Remove one first.")
    table.setup = table.setup.but(gear=(*others, gear))
    for seat in table.seats.values():
        table.put(seat, scene.game.pack(seat.character))
    return Reply(
        Story(f"{gear.name} is {'changed' if old else 'added'}", (Line(gear.kind.capitalize(), understood),))
    )


def remove_gear(scene: Scene, name: str) -> Reply:
    scene.require_gm("remove gear")
    setup = scene.table.setup
    name = names.find(name, (gear.name for gear in setup.gear), "gear of this table's own")
    scene.table.setup = setup.but(gear=tuple(gear for gear in setup.gear if gear.name != name))
    return Reply(Story(f"{name} is off the list", (Line("", "Anyone who has one keeps it."),)))


async def link(referee: Referee, caller: Caller, channel: int | None, parent: int | None) -> Reply:
    """Share another channel's table with this one, or with no channel stop sharing."""
    if channel is None:
        return await referee.play(caller, _unlink)

    def is_free(scene: Scene) -> None:
        if scene.table.stored.exists and scene.table.id == caller.channel:
            raise Refusal("This channel has a table of its own. Its GM has to /table delete that first.")
        if scene.table.stored.exists and scene.table.gms:
            scene.require_gm("take this channel away from the table that it uses now")

    def join(scene: Scene) -> Reply:
        if not scene.is_gm:
            raise Refusal("Only a GM of that channel's table can link to it, and it needs to have one.")
        scene.writes.append((Write.LINK, (caller.channel, scene.table.id)))
        return Reply(
            Story("Two channels now share a table", (Row("", channels=(scene.table.id, caller.channel)),))
        )

    await referee.look(caller, is_free)
    return await referee.play(caller, join, at=(channel, parent))


async def _unlink(scene: Scene) -> Reply:
    if scene.caller.channel not in await tables.linked_channels(scene.database, scene.table.id):
        raise Refusal("This channel isn't linked. To link it, give the channel whose table it should share.")
    scene.require_gm("unlink a channel")
    scene.writes.append((Write.UNLINK, (scene.caller.channel,)))
    return Reply(Story("This channel no longer shares a table"))


async def delete(referee: Referee, caller: Caller, confirm: bool | None, entries: int | None = None) -> Reply:
    """`entries` is how long the journal was when a button to confirm was offered."""
    async with referee.hold(caller) as scene:
        scene.require_table()
        scene.require_gm("delete the table")
        if entries not in {None, scene.entries}:
            raise Refusal(
                "The table has been played since you asked, so nothing was deleted. Run /table delete again."
            )
        if not confirm:
            lines = (
                Row(
                    f"{names.counted(len(scene.table.seats), 'character')} and the whole journal of",
                    channels=(scene.table.id,),
                ),
                Row("It can't be undone. To keep a copy, first use", command="/table export"),
            )
            button = Button("Delete it for good", f"droptable:{scene.entries}", danger=True)
            return Reply(Story("Delete this table?", lines, Tone.GRAVE), private=True, buttons=(button,))
        scene.writes.append((Write.DROP_TABLE, (scene.table.id,)))
    await referee.database.scrub()
    return Reply(
        Story("This table is deleted", (Line("", "Its characters and its journal are gone."),), Tone.DEAD),
        saved=True,
    )
