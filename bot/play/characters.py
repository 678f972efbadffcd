"""Making, changing and removing characters."""

import itertools

from bot.play import fights
from bot.play.scene import Scene
from bot.play.story import Button, Form, Part, Reply, Row, Story
from bot.play.table import AnySeat
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.model import Character
from rules.core.results import Tone, about
from rules.sheets.syntax import LONGEST_SHEET

MOST_COPIES = 25
LONGEST_SPEECH = 3000


def sheet_lines(scene: Scene, character: Character) -> list[Line]:
    return [about(character, line.label, line.text) for line in scene.game.sheet(character)]


def new_table_notice(scene: Scene) -> list[Part]:
    if scene.table.stored.exists:
        return []
    return [
        Row(
            f"This channel now plays {scene.game.title}. To be its GM, use", "New table", command="/table setup"
        )
    ]


def create(scene: Scene, name: str, sheet: str | None) -> Reply:
    character = scene.game.create(name, sheet or "")
    seat = scene.table.add(character, scene.caller.user)
    scene.table.choose(scene.caller.user, seat)
    lines = [*sheet_lines(scene, character), *new_table_notice(scene)]
    if not sheet:
        lines.append(Row("Fill in the sheet:", command=f"/character set sheet:{scene.game.example}"))
    story = Story(f"{character.name} joins the table", tuple(lines), Tone.SUCCESS, portrait=character.portrait)
    return Reply(story, buttons=(Button("Sheet", f"sheet:{seat.id}"), Button("Edit", f"edit:{seat.id}")))


def add_npcs(
    scene: Scene, name: str, count: int | None, sheet: str | None, like: str | None, hidden: bool | None
) -> Reply:
    scene.require_gm("add NPCs")
    table, name = scene.table, names.tidy(name)
    count = within("The count", 1 if count is None else count, 1, MOST_COPIES)
    model = scene.game.edit(_model(scene, name, like), sheet or "")
    if hidden is not None:
        model = model.but(hidden=hidden)

    numbered = (f"{name} {number}" for number in itertools.count(1))
    free = (candidate for candidate in numbered if not table.named(candidate))
    copies = list(itertools.islice(free, count)) if count > 1 else [name]
    for copy in copies:
        table.add(model.but(name=names.tidy(copy)), None)
    who = f"{copies[0]} {'and' if count == 2 else 'to'} {copies[-1]} join" if count > 1 else f"{name} joins"
    lines = sheet_lines(scene, model)
    if model.hidden:
        lines.append(Line("Hidden", "Players see only wound levels and conditions."))
    return Reply(Story(f"{who} the table", tuple(lines), portrait=model.portrait), discreet=model.hidden)


def _model(scene: Scene, name: str, like: str | None) -> Character:
    """A copy is of the sheet alone, and a copy of a hidden NPC stays hidden."""
    game = scene.game
    blank: Character = game.create(name, npc=True)
    if like is None:
        return blank
    present = [seat.character.name for seat in scene.table.seats.values()]
    found = names.find(like, [*present, *game.templates], "character or template")
    if original := scene.table.named(found):
        return blank.but(
            **{field: getattr(original.character, field) for field in ("sheet", "portrait", "hidden")}
        )
    return blank.but(sheet=game.edit(blank, game.templates[found]).sheet)


def editable(scene: Scene, seat: AnySeat) -> AnySeat:
    scene.require_control(seat)
    scene.require_unlocked("change a sheet")
    return seat


def changes(scene: Scene, before: Character, after: Character) -> list[Line]:
    """Each entry that differs, as before and after."""
    old, new = scene.game.fields(before), scene.game.fields(after)
    lines = []
    for name in old | new:
        if old.get(name) != new.get(name):
            if name not in new:
                text = f"{old[name]} → removed".removeprefix(" → ")
            else:
                text = f"{old.get(name, 'none')} → {new[name]}" if new[name] else "added"
            lines.append(about(before if before.hidden else after, name, text))
    return lines


def _revise(scene: Scene, seat: AnySeat, after: Character) -> Reply:
    before = seat.character
    scene.table.put(seat, after)
    lines = changes(scene, before, after)
    if not lines:
        return Reply(
            Story(f"{after.name}'s sheet is unchanged", (Line("", "It said all that already."),)),
            discreet=after.hidden,
        )
    # What follows from the change, such as points spent and derived values.
    old = sheet_lines(scene, before)
    derived = [line for line in sheet_lines(scene, after) if line not in old]
    lines += [about(after, "On the sheet now", ""), *derived] if derived else []
    return Reply(
        Story(f"{after.name}'s sheet changes", tuple(lines), states=(scene.state(after),)),
        discreet=after.hidden,
    )


def set_entries(scene: Scene, sheet: str, character: str | None) -> Reply:
    seat = editable(scene, scene.actor(character))
    return _revise(scene, seat, scene.game.edit(seat.character, sheet))


def open_editor(scene: Scene, character: str | None) -> Form:
    return edit_pressed(scene, scene.actor(character).id)


def edit_pressed(scene: Scene, who: int) -> Form:
    character = editable(scene, scene.seat(who)).character
    text = scene.game.text(character)
    if len(text) > LONGEST_SHEET:
        raise Refusal(
            f"This sheet is over the {LONGEST_SHEET:,} characters that a form holds. Use /character set."
        )
    return Form(f"rewrite:{who}", character.name, "Sheet, an entry to a line", text)


def rewrite(scene: Scene, who: int, sheet: str) -> Reply:
    seat = editable(scene, scene.seat(who))
    return _revise(scene, seat, scene.game.rewrite(seat.character, sheet))


def equip(scene: Scene, item: str, character: str | None) -> Reply:
    seat = editable(scene, scene.actor(character))
    return _revise(scene, seat, scene.game.equip(seat.character, item))


def unequip(scene: Scene, item: str, character: str | None) -> Reply:
    seat = editable(scene, scene.actor(character))
    return _revise(scene, seat, scene.game.unequip(seat.character, item))


def use(scene: Scene, name: str) -> Reply:
    seat = scene.actor(name)
    scene.table.choose(scene.caller.user, seat)
    return Reply(
        Story(f"{scene.caller.name} now plays {seat.character.name}", states=(scene.state(seat.character),))
    )


def rename(scene: Scene, name: str, character: str | None) -> Reply:
    seat, name = editable(scene, scene.actor(character)), names.tidy(name)
    scene.table.require_free(name, but_for=seat)
    scene.table.put(seat, seat.character.but(name=name))
    return Reply(Story(f"{seat.character.name} is now called {name}"))


def give(scene: Scene, player: int, is_bot: bool, character: str | None) -> Reply:
    seat = scene.actor(character)
    if is_bot or seat.owner == player:
        raise Refusal(
            "A bot can't play a character." if is_bot else f"{seat.character.name} is theirs already."
        )
    if (active := scene.table.active(player)) is not None:
        scene.table.choose(player, active)  # A gift must not change whom they are playing.
    scene.table.put(seat.but(owner=player), seat.character.but(npc=False, hidden=False))
    return Reply(Story(f"{seat.character.name} changes hands", (Row("Now played by", people=(player,)),)))


def delete(scene: Scene, character: str) -> Reply:
    seat = scene.actor(character)
    scene.require_unlocked("delete a character")
    held_turn = bool(scene.table.combat and seat.id in scene.table.combat.fight.up)
    scene.table.remove(seat)
    story = Story(f"{seat.character.name} is deleted", (Row("A GM can bring them back with", command="/undo"),))
    return fights.after_leaving(scene, story, held_turn=held_turn)


def open_speech(scene: Scene, character: str | None) -> Form:
    seat = scene.actor(character)
    return Form(f"say:{seat.id}", seat.character.name, "What they say and do", longest=LONGEST_SPEECH)


def say(scene: Scene, text: str, character: str | None) -> Reply:
    return speak(scene, scene.actor(character).id, text)


def speak(scene: Scene, who: int, text: str) -> Reply:
    character = scene.require_control(scene.seat(who)).character
    within("The number of characters in a speech", len(text.strip()), 1, LONGEST_SPEECH)
    return Reply(
        Story(f"{character.name} says", (Line("", text.strip()),), portrait=character.portrait, speech=True)
    )
