"""Making, changing and removing characters."""

import itertools

from bot.engine.context import Context
from bot.engine.reply import Button, Form, Part, Reply, Row, Story
from bot.engine.table import AnySeat
from bot.features.fights import commands
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.model import Character
from rules.core.results import Tone, about
from rules.sheets.syntax import LONGEST_SHEET

MOST_COPIES = 25
LONGEST_SPEECH = 3000


def sheet_lines(context: Context, character: Character) -> list[Line]:
    return [about(character, line.label, line.text) for line in context.game.sheet(character)]


def new_table_notice(context: Context) -> list[Part]:
    if context.table.stored.exists:
        return []
    return [
        Row(
            f"This channel now plays {context.game.title}. To be its GM, use",
            "New table",
            command="/table setup",
        )
    ]


def create(context: Context, name: str, sheet: str | None) -> Reply:
    character = context.game.create(name, sheet or "")
    seat = context.table.add(character, context.caller.user)
    context.table.choose(context.caller.user, seat)
    lines = [*sheet_lines(context, character), *new_table_notice(context)]
    if not sheet:
        lines.append(Row("Fill in the sheet:", command=f"/character set sheet:{context.game.example}"))
    story = Story(f"{character.name} joins the table", tuple(lines), Tone.SUCCESS, portrait=character.portrait)
    return Reply(story, buttons=(Button("Sheet", f"sheet:{seat.id}"), Button("Edit", f"edit:{seat.id}")))


def add_npcs(
    context: Context, name: str, count: int | None, sheet: str | None, like: str | None, hidden: bool | None
) -> Reply:
    context.require_gm("add NPCs")
    table, name = context.table, names.tidy(name)
    count = within("The count", 1 if count is None else count, 1, MOST_COPIES)
    model = context.game.edit(_model(context, name, like), sheet or "")
    if hidden is not None:
        model = model.but(hidden=hidden)

    numbered = (f"{name} {number}" for number in itertools.count(1))
    free = (candidate for candidate in numbered if not table.named(candidate))
    copies = list(itertools.islice(free, count)) if count > 1 else [name]
    for copy in copies:
        table.add(model.but(name=names.tidy(copy)), None)
    who = f"{copies[0]} {'and' if count == 2 else 'to'} {copies[-1]} join" if count > 1 else f"{name} joins"
    lines = sheet_lines(context, model)
    if model.hidden:
        lines.append(Line("Hidden", "Players see only wound levels and conditions."))
    return Reply(Story(f"{who} the table", tuple(lines), portrait=model.portrait), discreet=model.hidden)


def _model(context: Context, name: str, like: str | None) -> Character:
    """A copy is of the sheet alone, and a copy of a hidden NPC stays hidden."""
    game = context.game
    blank: Character = game.create(name, npc=True)
    if like is None:
        return blank
    present = [seat.character.name for seat in context.table.seats.values()]
    found = names.find(like, [*present, *game.templates], "character or template")
    if original := context.table.named(found):
        return blank.but(
            **{field: getattr(original.character, field) for field in ("sheet", "portrait", "hidden")}
        )
    return blank.but(sheet=game.edit(blank, game.templates[found]).sheet)


def editable(context: Context, seat: AnySeat) -> AnySeat:
    context.require_control(seat)
    context.require_unlocked("change a sheet")
    return seat


def changes(context: Context, before: Character, after: Character) -> list[Line]:
    """Each entry that differs, as before and after."""
    old, new = context.game.fields(before), context.game.fields(after)
    lines = []
    for name in old | new:
        if old.get(name) != new.get(name):
            if name not in new:
                text = f"{old[name]} → removed".removeprefix(" → ")
            else:
                text = f"{old.get(name, 'none')} → {new[name]}" if new[name] else "added"
            lines.append(about(before if before.hidden else after, name, text))
    return lines


def _revise(context: Context, seat: AnySeat, after: Character) -> Reply:
    before = seat.character
    context.table.put(seat, after)
    lines = changes(context, before, after)
    if not lines:
        return Reply(
            Story(f"{after.name}'s sheet is unchanged", (Line("", "It said all that already."),)),
            discreet=after.hidden,
        )
    # What follows from the change, such as points spent and derived values.
    old = sheet_lines(context, before)
    derived = [line for line in sheet_lines(context, after) if line not in old]
    lines += [about(after, "On the sheet now", ""), *derived] if derived else []
    return Reply(
        Story(f"{after.name}'s sheet changes", tuple(lines), states=(context.state(after),)),
        discreet=after.hidden,
    )


def set_entries(context: Context, sheet: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.edit(seat.character, sheet))


def open_editor(context: Context, character: str | None) -> Form:
    return edit_pressed(context, context.actor(character).id)


def edit_pressed(context: Context, who: int) -> Form:
    character = editable(context, context.seat(who)).character
    text = context.game.text(character)
    if len(text) > LONGEST_SHEET:
        raise Refusal(
            f"This sheet is over the {LONGEST_SHEET:,} characters that a form holds. Use /character set."
        )
    return Form(f"rewrite:{who}", character.name, "Sheet, an entry to a line", text)


def rewrite(context: Context, who: int, sheet: str) -> Reply:
    seat = editable(context, context.seat(who))
    return _revise(context, seat, context.game.rewrite(seat.character, sheet))


def equip(context: Context, item: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.equip(seat.character, item))


def unequip(context: Context, item: str, character: str | None) -> Reply:
    seat = editable(context, context.actor(character))
    return _revise(context, seat, context.game.unequip(seat.character, item))


def use(context: Context, name: str) -> Reply:
    seat = context.actor(name)
    context.table.choose(context.caller.user, seat)
    return Reply(
        Story(f"{context.caller.name} now plays {seat.character.name}", states=(context.state(seat.character),))
    )


def rename(context: Context, name: str, character: str | None) -> Reply:
    seat, name = editable(context, context.actor(character)), names.tidy(name)
    context.table.require_free(name, but_for=seat)
    context.table.put(seat, seat.character.but(name=name))
    return Reply(Story(f"{seat.character.name} is now called {name}"))


def give(context: Context, player: int, is_bot: bool, character: str | None) -> Reply:
    seat = context.actor(character)
    if is_bot or seat.owner == player:
        raise Refusal(
            "A bot can't play a character." if is_bot else f"{seat.character.name} is theirs already."
        )
    if (active := context.table.active(player)) is not None:
        context.table.choose(player, active)  # A gift must not change whom they are playing.
    context.table.put(seat.but(owner=player), seat.character.but(npc=False, hidden=False))
    return Reply(Story(f"{seat.character.name} changes hands", (Row("Now played by", people=(player,)),)))


def delete(context: Context, character: str) -> Reply:
    seat = context.actor(character)
    context.require_unlocked("delete a character")
    held_turn = bool(context.table.combat and seat.id in context.table.combat.fight.up)
    context.table.remove(seat)
    story = Story(f"{seat.character.name} is deleted", (Row("A GM can bring them back with", command="/undo"),))
    return commands.after_leaving(context, story, held_turn=held_turn)


def open_speech(context: Context, character: str | None) -> Form:
    seat = context.actor(character)
    return Form(f"say:{seat.id}", seat.character.name, "What they say and do", longest=LONGEST_SPEECH)


def say(context: Context, text: str, character: str | None) -> Reply:
    return speak(context, context.actor(character).id, text)


def speak(context: Context, who: int, text: str) -> Reply:
    character = context.require_control(context.seat(who)).character
    within("The number of characters in a speech", len(text.strip()), 1, LONGEST_SPEECH)
    return Reply(
        Story(f"{character.name} says", (Line("", text.strip()),), portrait=character.portrait, speech=True)
    )
