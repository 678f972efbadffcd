"""Keeping a private thread's weapons and powers out of the names of conditions that everyone sees."""

from dataclasses import replace
from itertools import count

from bot.engine.context import Context
from bot.engine.records import AnySeat, Seat
from bot.engine.reply import Reply
from bot.engine.table import Table
from bot.features.common import telling
from rules.basics import names
from rules.core import packs
from rules.core.model import UNSEEN, Character
from rules.core.steps import happening
from rules.game import effects, moves, reminders


def rename_conditions(context: Context, reply: Reply) -> Reply:
    """Rename each new condition of a public character that is called after something secret, and say so."""
    table, story = context.table, reply.story
    if table.viewpoint is None and context.private_thread is None:
        return reply
    gained = _new_conditions(table)
    if not gained:
        return reply

    in_the_scene = table.seen_from(context.private_thread or context.caller.channel)
    secret = _means(in_the_scene) | _means(in_the_scene.before)
    secret -= _means(table.before.seen_from(table.home))
    lines, states = [], {line.about: line for line in story.states}
    for who, name in gained:
        if names.fold(name) in secret:
            seat = table.everyone[who]
            after, veil = _veiled(seat.character, name)
            table.put(seat, after)
            lines.append(happening(after, f"has {name} under the name {veil}, since outsiders see conditions"))
            if (after.name,) in states:
                states[after.name,] = telling.state(table.game, after)
    if story.speech:
        return reply
    return replace(reply, story=replace(story, lines=(*story.lines, *lines), states=tuple(states.values())))


def _new_conditions(table: Table) -> list[tuple[int, str]]:
    """List the effects that the command has given to characters whom everyone knows."""
    found = []
    for key in table.changes():
        before, after = table.before.record(key), table.record(key)
        if isinstance(before, Seat) and isinstance(after, Seat) and after.scene is None:
            new = [name for name in after.character.state.effects if name not in before.character.state.effects]
            found += [(after.id, name) for name in new]
    return found


def _means(table: Table) -> set[str]:
    """Give the folded names of all that is known here and can leave a condition."""
    found = [gear.name for gear in (*table.game.rules.gear, *table.game.rules.bundled)]
    found += [move.leaves for move in moves.listed(table.game).values() if move.leaves]
    for seat in table.seats.values():
        found += _own_means(table, seat)
    return {names.fold(name) for name in found}


def _own_means(table: Table, seat: AnySeat) -> list[str]:
    character = table.known(seat)
    return [*packs.counts(character), *character.sheet.talents]


def _veiled(character: Character, name: str) -> tuple[Character, str]:
    """Give the character with the condition renamed, and its name. It takes the place of a veiled twin."""
    state = character.state
    effect = state.effects[name]
    for number in count(1):
        veil = UNSEEN if number == 1 else f"{UNSEEN} {number}"
        if veil not in state.reminders or state.effects.get(veil) == effect:
            break
    rounds = reminders.longer(character, veil, state.reminders[name])
    state = effects.without(character, {name}).state
    after = character.with_state(
        reminders=state.reminders | {veil: rounds}, effects=state.effects | {veil: effect}
    )
    return after, veil
