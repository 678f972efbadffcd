"""One character's attack."""

from dataclasses import replace

from bot.engine import knowledge, permissions
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.fight_records import LastAttack
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Story
from bot.features.attacks import areas
from bot.features.common import groups, telling
from bot.features.fights import holds, turns
from rules import Attack, Line, Refusal, Result, Roll
from rules.basics import names
from rules.core.ground import in_metres
from rules.core.model import Character
from rules.core.steps import Size, Step
from rules.game import deeds, moves, reaching
from rules.game.game import Game
from rules.play import belongings, blasts, tactics


def require_pvp(context: Context, target: AnySeat) -> None:
    """Refuse a player's attack on another player's character, unless the house rules allow it."""
    if context.game.house.pvp or context.is_gm:
        return
    if target.owner not in {None, context.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")


def with_weapon(context: Context, attacker: AnySeat, request: Attack) -> Attack:
    """Give the attack with a weapon that they may use here. A secret one comes out only if it is named."""
    game = context.game
    # Someone who has borrowed a character may not know of all their weapons.
    known = knowledge.known(context, attacker, in_private=request.weapon is not None)
    armed = game.attacks.armed(known, request)
    if armed is not known and belongings.is_made_anew(game, known, armed):
        permissions.require_unlocked(context, attacker, f"hand {known.name} a weapon that they aren't carrying")
    if not attacker.secrets:
        return request
    weapon = game.attacks.weapon_name(armed, request)
    context.table.tell_of_weapon(attacker, weapon)
    return replace(request, weapon=weapon)


def means_of(game: Game, attacker: Character, request: Attack) -> str:
    """Name what an attack is made with, such as “Rapier” or “Disarm with Rapier”."""
    weapon = game.attacks.weapon_name(attacker, request)
    return f"{moves.find(game, request.move).name} with {weapon}" if request.move else weapon


def remembered(game: Game, attacker: Character, target: AnySeat, request: Attack) -> LastAttack:
    """Give what a fight keeps of an attack, so that the panel can offer it first next time."""
    return LastAttack(
        target=target.id,
        burst=request.burst or None,
        range=None if attacker.position else _range_band(game, attacker, request),
        bet=game.checks.bet_of(request),
    )


def _range_band(game: Game, attacker: Character, request: Attack) -> str | None:
    fitted = tactics.fitted(game, attacker, request)
    return game.attacks.range_name(attacker, fitted)


def range_lines(game: Game, attacker: Character, target: Character, request: Attack) -> list[Line]:
    """Tell the range and its band, since one with no modifier shows nowhere else."""
    metres = reaching.metres_between(attacker, target)
    if metres is None:
        band = _range_band(game, attacker, request) if request.range else None
        return [Line("Range", band)] if band else []
    if game.attacks.arm(attacker, request).reach == "melee":
        return []
    request = tactics.fitted(game, attacker, request)
    band = game.attacks.range_name(attacker, reaching.at_its_range(game, attacker, target, request))
    if request.range:
        return [Line("✏️ Range", f"{band}, as typed. The ground gives {in_metres(metres)}")]
    if attacker.hidden or not band:  # A band would tell how far their weapon reaches.
        return [Line("Range", in_metres(metres))]
    return [Line("Range", f"{in_metres(metres)}, {band}")]


def strike(context: Context, attacker: AnySeat, target: AnySeat, request: Attack, note: str = "") -> Reply:
    """Make one attack on one target, keep what it did, and tell it with all its dice."""
    game = context.game
    require_pvp(context, target)
    if request.move and moves.find(game, request.move).hold:
        holds.require_possible(context.table, attacker, target)
    request = with_weapon(context, attacker, request)
    result = game.attack(attacker.character, target.character, request, context.dice)
    context.undo = Undo.ALWAYS
    story = telling.keep_and_tell(context, result, target, attacker, note)
    of_its_range = range_lines(game, attacker.character, target.character, request)
    if of_its_range and not result.is_lost:
        story = _with_its_range(story, of_its_range)
    story, hit = _with_any_stray(context, attacker, target, request, [result], story)
    made = {}
    if context.table.fights:
        made[attacker.id] = remembered(game, attacker.character, target, request)
    reply = turns.reply_to_deed(context, [attacker], story, made)
    return replace(reply, ping=players_of(context, hit)) if hit else reply


def _with_its_range(story: Story, of_its_range: list[Line]) -> Story:
    """Put the range at the head of the sums."""
    news: list[Passage] = []
    sums: list[Passage] = []
    for line in story.lines:
        if isinstance(line, Line | Roll) and line.size is Size.SMALL:
            sums.append(line)
        else:
            news.append(line)
    small = [line.in_small_print() for line in of_its_range]
    return replace(story, lines=(*news, *small, *sums))


def _with_any_stray(
    context: Context,
    attacker: AnySeat,
    target: AnySeat,
    request: Attack,
    results: list[Result[Character]],
    story: Story,
) -> tuple[Story, list[AnySeat]]:
    """Land an attack on an area that has missed everyone, and give the story and whom it has hit instead."""
    game, before = context.game, attacker.character
    if not blasts.is_one(game, before, request):
        return story, []
    request = replace(request, weapon=game.attacks.weapon_name(before, request))
    if not blasts.has_gone_astray(game, request, results):
        return story, []
    return areas.with_the_miss_landed(
        context,
        attacker,
        target,
        story,
        lambda victim: game.attacks.stray_hit(before, victim, request, context.dice),
        spares_the_actor=True,
    )


def sweep(
    context: Context, attacker: AnySeat, targets: list[AnySeat], request: Attack, note: str = ""
) -> Reply:
    """Make one attack on all the targets. Refuse several, unless the weapon covers an area."""
    game, name = context.game, attacker.character.name
    if len(targets) == 1:
        return strike(context, attacker, targets[0], request, note)
    if not blasts.covers_an_area(game, attacker.character, request):
        raise Refusal(f"{name} can attack only one target at a time. Choose from {groups.listing(targets)}.")
    for target in targets:
        require_pvp(context, target)
    request = with_weapon(context, attacker, request)
    characters = [seat.character for seat in targets]
    results = deeds.attack_area(game, attacker.character, characters, request, context.dice)
    context.undo = Undo.ALWAYS

    stories, hit = [], []
    for result, target in zip(results, targets, strict=False):  # A lost action has only one result.
        stories.append(telling.keep_and_tell(context, result, target, attacker))
        if result.success:
            hit.append(target)

    story = replace(stories[0], note=note)
    if roll := results[0].roll:
        shared_roll = replace(roll, success=None, outcome="", goal=())  # Those differ from target to target.
        outcomes = [telling.in_brief(result) for result in results]
        story = replace(
            story,
            title=f"{name} attacks {groups.listing(targets)}: {names.counted(len(hit), 'hit')}",
            lines=(*range_lines(game, attacker.character, characters[0], request), shared_roll, *outcomes),
            tone=telling.worst_tone(results),
            states=_different_states(stories),
            appendix=in_full(results),
            about=(name, *telling.names_of(targets)),
        )
    story, hit_instead = _with_any_stray(context, attacker, targets[0], request, results, story)
    made = {attacker.id: remembered(game, attacker.character, targets[0], request)}
    reply = turns.reply_to_deed(context, [attacker], story, made)
    return replace(reply, ping=players_of(context, hit + hit_instead))


def _different_states(stories: list[Story]) -> tuple[Line, ...]:
    """Gather the stories' lines of state, without repeating the attacker's for each target."""
    states: list[Line] = []
    for story in stories:
        states += story.states
    return tuple(dict.fromkeys(states))


def players_of(context: Context, seats: list[AnySeat]) -> tuple[int, ...]:
    """Give whom to tell that these were hit. A GM isn't told of each NPC."""
    owned = [seat for seat in seats if seat.owner]
    return context.table.players_at(context.caller.channel).to_ping(owned)


def in_full(results: list[Result[Character]]) -> tuple[Step, ...]:
    """Give each result's headline followed by its rolls and details, for a story's appendix."""
    steps: list[Step] = []
    for result in results:
        steps.append(Line(result.headline, about=telling.names_in(result)))
        steps += result.steps
    return tuple(steps)
