"""The /game wounds command: replacing a row of a wound table, or making a type of damage."""

from dataclasses import dataclass

from bot.engine import jobs, knowledge, permissions
from bot.engine.components import MOST_CHOICES, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import RulesDraft
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import taken_names
from bot.features.games import changing, sampling
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.basics.errors import FileFault, Misspelt
from rules.basics.models import label
from rules.core import paths
from rules.core.model import Character
from rules.core.steps import Tone
from rules.core.topics import marked
from rules.game.game import Game
from rules.game.wound_tables import Changes, WoundTables
from rules.play import definitions, recasting, samples

_DEED = "change the wound tables"


@dataclass(frozen=True, kw_only=True)
class WoundChange:
    """It holds the command's options. With no more than a type and a level, the table is only shown."""

    type: str | None = None
    level: str | None = None
    automatic: str | None = None
    shock: str | None = None
    like: str | None = None
    reset: bool | None = None

    @property
    def gives_a_row(self) -> bool:
        return self.automatic is not None or self.shock is not None

    @property
    def only_looks(self) -> bool:
        return not (self.gives_a_row or self.like or self.reset)


@dataclass(frozen=True)
class TakeReading(ComponentAction):
    """Takes the other reading of a row. What is chosen is its type and its level."""

    name = "reading"

    chosen: tuple[str, ...] = entered(())


def tables_of(game: Game) -> WoundTables[Character]:
    """Give a game's wound tables, or refuse a game that has none."""
    if game.system.wound_tables is None:
        raise Refusal(f"{game.title} has no wound tables. /game edit changes its meters and all else.")
    return game.system.wound_tables(game)


def _row_line(tables: WoundTables[Character], kind: str, level: str) -> Line:
    like = paths.get(tables.rules.changes, ("wounds", kind, "like"))
    if like and not tables.rules.is_changed("wounds", kind, level):
        name = f"{level} (as {names.exact(like, tables.kinds()) or like})"
    else:
        name = marked(level, is_own=tables.is_own(kind, level))
    return Line(name, _in_words(*tables.rows(kind)[level]))


def _in_words(automatic: str, shock: str) -> str:
    parts = [f"Automatic: {automatic}"] if automatic else []
    if shock:
        parts.append(f"Shock: {shock}")
    return " · ".join(parts) or "nothing"


def _menu_of_readings(tables: WoundTables[Character], kind: str | None) -> tuple[Menu, ...]:
    offers = []
    for reading in tables.other_readings():
        if kind in {None, reading.kind}:
            row = f"{reading.kind} {reading.level}"
            offers.append(Choice(row, f"{row}: {_in_words(reading.automatic, reading.shock)}"))
    if not offers:
        return ()
    return (
        Menu(Options("Take the other reading of a row in doubt…", tuple(offers[:MOST_CHOICES])), TakeReading()),
    )


def show(context: Context, wanted: WoundChange) -> Reply:
    """Show a GM one type's table, or else what the table has changed, with the readings on offer."""
    permissions.require_gm(context, _DEED)
    tables = tables_of(context.game)
    lines: list[Passage] = []
    kind = names.find(wanted.type, tables.kinds(), "type of damage") if wanted.type else None
    if kind:
        lines += [_row_line(tables, kind, level) for level in tables.rows(kind)]
    else:
        changed = [each for each in tables.kinds() if context.game.rules.is_changed("wounds", each)]
        lines.append(Line("Types", " · ".join(tables.kinds())))
        lines.append(Line("Changed at this table", " · ".join(changed) or "none"))
    example = f"/game wounds type:{kind or 'Hacking'} level:Injured automatic:Stunned, Pain +1 shock:Dead (-6)"
    lines.append(Pointer("Replace a row with", command=example))
    lines.append(Pointer("Make a type with", command="/game wounds type:Sonic like:Blunt"))
    story = Story(f"The {kind} table" if kind else "The wound tables", tuple(lines))
    return Reply(story, private=True, menus=_menu_of_readings(tables, kind))


@handles(TakeReading, jobs.play)
async def _take_reading(context: Context, press: TakeReading) -> Reply:
    permissions.require_gm(context, _DEED)
    for reading in tables_of(context.game).other_readings():
        if press.chosen == (f"{reading.kind} {reading.level}",):
            wanted = WoundChange(
                type=reading.kind, level=reading.level, automatic=reading.automatic, shock=reading.shock
            )
            return await change(context, wanted)
    raise Refusal("This table reads that row so already, so nothing changed.")


async def change(context: Context, wanted: WoundChange) -> Reply:
    """Make the change, and show it by the odds of a typical hit before and after."""
    permissions.require_gm(context, _DEED)
    old = context.table.setup.game()
    if wanted.type is None:
        raise Refusal("Say which type of damage, as in type:Hacking.")
    if wanted.reset and (wanted.gives_a_row or wanted.like):
        raise Refusal("To go back to the rulebook's, give only the type and perhaps the level.")
    kind, level, changes = _changes_for(old, wanted)

    plan = await changing.plan(context, RulesDraft(system=old.key, changes=_checked(old, changes)))
    if plan.setup == context.table.setup:
        raise Refusal(f"The {kind} table is so already, so nothing changed.")
    if plan.costs_anything:
        gear = (plan.dropped + plan.dropped_in_secret) or _on_sheets(context, plan.new)
        users = names.listing(gear, most=10) or "Some gear at this table"
        raise Refusal(f"{users} would be left without {kind}. Give it another type first, with /gear add.")
    changing.apply(context, plan)
    return changing.told_to_the_table(context, _told(old, plan.new, kind, level))


def _on_sheets(context: Context, new: Game) -> list[str]:
    """List the gear that wouldn't work in a game, with its holders, as far as the caller may know of both."""
    found = []
    for seat in context.table.everyone.values():
        if not taken_names.is_known(context, seat):
            continue
        holder = knowledge.known(context, seat, in_private=True)
        for gear in holder.sheet.homebrew:
            if not recasting.works(new, gear):
                found.append(f"{holder.name}'s {gear.name}")
    return found


def _checked(game: Game, changes: Changes) -> Changes:
    try:
        return definitions.checked_changes(game.system, changes)
    except FileFault as fault:
        if fault.path[-1] in {"automatic", "shock"}:
            raise Refusal(
                f"Can't use “{fault.path[-1]}”. {fault.why} For example: Stunned, Bleed +2, Dead (-6)."
            ) from None
        if fault.path[-1] == "like" and isinstance(fault.cause, Misspelt):
            other, gone = fault.path[-2], fault.cause.typed
            raise Refusal(f"{other} is like {gone}. Reset {other} first, or make it like another.") from None
        raise Refusal(fault.why) from None


def _changes_for(game: Game, wanted: WoundChange) -> tuple[str, str | None, Changes]:
    """Give the type and the level that are meant, and the table's changes with this one made."""
    tables = tables_of(game)
    text = wanted.type or ""
    if wanted.like:
        kind = names.exact(text, tables.kinds()) or label(text)
        like = names.find(wanted.like, tables.kinds(), "type of damage")
        changes = tables.with_likeness(kind, like)
        if not wanted.gives_a_row:
            return kind, None, changes
        tables = tables_of(game.system(changes=_checked(game, changes)))
    else:
        kind = _known_kind(tables, text)

    levels = list(tables.rows(kind))
    level = names.find(wanted.level, levels, f"level of {kind}") if wanted.level else None
    if wanted.reset:
        return kind, level, tables.without(kind, level)
    if level is None and len(levels) > 1:
        raise Refusal(f"Say which level: {names.listing(levels, 'or')}.")
    level = level or levels[0]
    return kind, level, tables.with_row(kind, level, wanted.automatic, wanted.shock)


def _known_kind(tables: WoundTables[Character], text: str) -> str:
    try:
        return names.find(text, tables.kinds(), "type of damage")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For a new type, say which it is like, as in like:Blunt.") from None


def _told(old: Game, new: Game, kind: str, level: str | None) -> Reply:
    before, after = tables_of(old), tables_of(new)
    if kind not in after.kinds():
        return Reply(
            Story(f"{kind} is no longer a type of damage", (Line("", "Wounds that it has dealt stay."),))
        )

    was = before.rows(kind) if kind in before.kinds() else {}
    now = after.rows(kind)
    changed = [each for each in now if now[each] != was.get(each)] or list(now)
    lines: list[Passage] = []
    for each in [level] if level else changed:
        if each in was:
            lines.append(Line(f"{each} was", _in_words(*was[each])))
        lines.append(_row_line(after, kind, each))

    typical = level or changed[len(changed) // 2]
    hit = after.typical_hit(kind, typical)
    rating = f"Impact {hit.impact}" if hit.rank is None else f"({hit.rank}) {hit.impact}"
    lines.append(Line("A typical hit", f"{kind} {rating}, on an ordinary, unarmoured person"))
    odds_before = None
    if was:  # It may have had no Rank before, or have none now.
        odds_before = samples.of_hit(old, before.typical_hit(kind, typical))
    lines += sampling.compared(odds_before, samples.of_hit(new, hit))

    title = f"The {kind} table is changed" if was else f"{kind} is a new type of damage"
    return Reply(Story(title, tuple(lines), Tone.SUCCESS), menus=_menu_of_readings(after, kind))
