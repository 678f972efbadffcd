"""Tests and free dice."""

from dataclasses import replace

from bot.play import calls, turns
from bot.play.scene import Scene, checked_note
from bot.play.story import Reply, Story
from bot.play.table import AnySeat
from bot.storage import tables
from bot.storage.writes import Write
from rules import Check, Dice, Line, Refusal
from rules.core import names
from rules.dice.evaluate import evaluate
from rules.dice.notation import parse
from rules.dice.tree import COMPARISONS, Expression

MOST_SAVED_ROLLS = 100


def roll(
    scene: Scene,
    check: Check,
    against: str | None,
    character: str | None,
    hidden: bool | None,
    note: str | None,
) -> Reply:
    note = checked_note(note)
    seat = scene.actor(character) if against else scene.roller(character, check)
    if seat is None:
        result = scene.game.roll(scene.game.create(scene.caller.name), check, scene.dice)
        return Reply(_veil(scene.apply(result, [], note), scene.caller.name, hidden))
    if against:
        defender, skill = _opponent(scene, against)
        defence = (
            Check(skill=skill, goal=check.goal)
            if skill
            else Check(skill=check.skill, stat=check.stat, goal=check.goal)
        )
        result = scene.game.oppose(seat.character, check, defender.character, defence, scene.dice)
        story = scene.apply(result, [seat, defender], note)
    elif call := calls.answered_by(scene, seat, check):
        return calls.answer(scene, call, seat, check, hidden=bool(hidden), note=note)
    else:
        story = scene.apply(scene.game.roll(seat.character, check, scene.dice), [seat], note)
    return turns.acted(scene, seat, _veil(story, seat.character.name, hidden))


def _opponent(scene: Scene, text: str) -> tuple[AnySeat, str]:
    name, colon, skill = text.rpartition(":")
    if not colon or scene.table.named(text):
        return scene.table.find(text), ""
    return scene.table.find(name.strip()), skill.strip()


def _veil(story: Story, name: str, hidden: bool | None) -> Story:
    return replace(story, cover=f"{name} makes a hidden roll") if hidden else story


async def dice(scene: Scene, text: str, hidden: bool | None, save: str | None, forget: bool | None) -> Reply:
    person = scene.caller.user
    saved = await tables.saved_rolls(scene.database, person)
    if forget:
        if save:
            raise Refusal("Save a roll or forget one, but not both at once.")
        name = names.find(text, saved, "saved roll")
        scene.writes.append((Write.FORGET_ROLL, (person, name)))
        return Reply(Story(f"{scene.caller.name} forgets a saved roll"), private=True)

    name, expressions = _read(text, saved)
    lines = [_rolled(expression, scene.dice) for expression in expressions]
    if save:
        name = _save(scene, names.tidy(save), saved.get(name, text), saved)
    totals = ", ".join(line.label for line in lines)
    title = f"{scene.caller.name} rolls {totals if len(totals) <= 100 else names.counted(len(lines), 'time')}"
    story = Story(title, (*lines, *([Line("Saved as", name)] if save else [])), note="" if save else name)
    return Reply(_veil(story, scene.caller.name, hidden))


def _read(text: str, saved: dict[str, str]) -> tuple[str, tuple[Expression, ...]]:
    """The rolls that the text means, and their name if they were saved."""
    try:
        return "", parse(text)
    except Refusal:
        if (name := names.match(text, saved)) is None:
            if near := names.near_miss(text, saved):
                raise Refusal(f"You have no saved roll called “{text}”. Did you mean {near}?") from None
            raise
        return name, parse(saved[name])


def _save(scene: Scene, name: str, text: str, saved: dict[str, str]) -> str:
    try:
        parse(name)
    except Refusal:
        name = names.exact(name, saved) or name
    else:
        raise Refusal(f"“{name}” reads as dice, so it can't be a saved roll's name. Use a word.")
    if name not in saved and len(saved) >= MOST_SAVED_ROLLS:
        raise Refusal(f"You can save at most {MOST_SAVED_ROLLS} rolls. Drop one with forget:True.")
    scene.writes.append((Write.SAVE_ROLL, (scene.caller.user, name, text)))
    return name


def _rolled(expression: Expression, dice: Dice) -> Line:
    total, working = evaluate(expression.node, dice.die)
    label = str(total).replace("-", "−")
    if expression.comparison:
        sign, node = expression.comparison
        goal, goal_working = evaluate(node, dice.die)
        label += f" ({'success' if COMPARISONS[sign](total, goal) else 'failure'})"
        working += f" {sign} {goal_working}"
    return Line(label, f"🎲 {working}{f' · {expression.comment}' if expression.comment else ''}")
