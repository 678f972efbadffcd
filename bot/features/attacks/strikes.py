"""One character's attack."""

from dataclasses import replace

from bot.engine import knowledge, permissions
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import AnySeat, LastAttack
from bot.engine.reply import Reply
from bot.features.common import groups, telling
from bot.features.fights import turns
from rules import Attack, Line, Refusal, Result
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Mark, Step, Tone, worst
from rules.facts.events import Struck
from rules.game import deeds
from rules.game.game import Game
from rules.play import belongings, tactics
from rules.wording import phrases


def require_pvp(context: Context, target: AnySeat) -> None:
    if not context.game.house.pvp and not context.is_gm and target.owner not in {None, context.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")


def with_weapon(context: Context, attacker: AnySeat, request: Attack) -> Attack:
    """The attack with a weapon that they may use here. One that is a secret comes out only if it is named."""
    game = context.game
    # Someone who has borrowed a character may not know of all their weapons.
    known = knowledge.known(context, attacker, in_private=request.weapon is not None)
    armed = game.attacks.armed(known, request)
    if armed is not known and belongings.is_made_anew(game, known, armed):
        permissions.require_unlocked(context, attacker, f"hand {known.name} a weapon that they aren't carrying")
    if not attacker.character.unseen:
        return request
    weapon = game.attacks.weapon_name(armed, request)
    context.table.tell_of_weapon(attacker, weapon)
    return replace(request, weapon=weapon)


def remembered(game: Game, attacker: Character, target: AnySeat, request: Attack) -> LastAttack:
    reach = game.attacks.range_name(attacker, tactics.fitted(game, attacker, request))
    return LastAttack(
        target=target.id, burst=request.burst or None, range=reach, bet=game.checks.bet_of(request)
    )


def range_lines(game: Game, attacker: Character, request: Attack) -> list[Line]:
    """The band that a given range comes to, since one with no modifier shows nowhere else."""
    band = game.attacks.range_name(attacker, tactics.fitted(game, attacker, request)) if request.range else None
    return [Line("Range", band)] if band else []


def strike(context: Context, attacker: AnySeat, target: AnySeat, request: Attack, note: str = "") -> Reply:
    game = context.game
    require_pvp(context, target)
    request = with_weapon(context, attacker, request)
    result = game.attack(attacker.character, target.character, request, context.dice)
    context.undo = Undo.ALWAYS
    story = telling.apply(context, result, target, attacker, note)
    if not result.is_lost:
        story = replace(story, lines=(*range_lines(game, attacker.character, request), *story.lines))
    last = {attacker.id: remembered(game, attacker.character, target, request)} if context.table.fights else {}
    return turns.acted(context, [attacker], story, last)


def sweep(
    context: Context, attacker: AnySeat, targets: list[AnySeat], request: Attack, note: str = ""
) -> Reply:
    """One attack on several targets, which takes a weapon that covers an area."""
    game, name = context.game, attacker.character.name
    if len(targets) == 1:
        return strike(context, attacker, targets[0], request, note)
    if not game.attacks.covers_an_area(attacker.character, request):
        raise Refusal(f"{name} can attack only one target at a time. Choose from {groups.listing(targets)}.")
    for target in targets:
        require_pvp(context, target)
    request = with_weapon(context, attacker, request)
    results = deeds.attack_area(
        game, attacker.character, [seat.character for seat in targets], request, context.dice
    )
    context.undo = Undo.ALWAYS
    stories = [
        telling.apply(context, result, seat, attacker) for result, seat in zip(results, targets, strict=False)
    ]
    story, first = replace(stories[0], note=note), results[0]
    hit = [seat for result, seat in zip(results, targets, strict=False) if result.success]
    if first.roll:
        story = replace(
            story,
            title=f"{name} attacks {groups.listing(targets)}: {names.counted(len(hit), 'hit')}",
            lines=(
                *range_lines(game, attacker.character, request),
                replace(first.roll, success=None, outcome="", goal=()),
                *map(in_brief, results),
            ),
            tone=worst(result.tone for result in results),
            states=tuple(dict.fromkeys(state for told in stories for state in told.states)),
            appendix=in_full(results),
            about=(name, *telling.names_of(targets)),
        )
    last = {attacker.id: remembered(game, attacker.character, targets[0], request)}
    return replace(turns.acted(context, [attacker], story, last), ping=players_of(context, hit))


def players_of(context: Context, seats: list[AnySeat]) -> tuple[int, ...]:
    """Whom to tell that these were hit. A GM isn't told of each NPC."""
    return context.table.players_at(context.caller.channel).to_ping([seat for seat in seats if seat.owner])


def in_full(results: list[Result[Character]]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for result in results:
        steps += [Line(result.headline, about=telling.told(result).about), *result.steps]
    return tuple(steps)


def in_brief(result: Result[Character]) -> Line:
    """An attack's outcome and effects, without its dice."""
    attacker, target = result.characters
    concerned = (target.name, attacker.name)
    if result.tone is Tone.FAILURE:
        return Line("", result.headline, about=concerned)
    (struck,) = (event for event in result.events if isinstance(event, Struck))
    in_full = phrases.suffered(struck.suffered, figures=True)
    line = Line(result.headline, in_full and f"· {in_full}", about=concerned, mark=Mark.HAPPENING)
    if not (in_full and target.hidden):
        return line
    to_onlookers = phrases.suffered(struck.suffered, figures=False)
    return replace(line, audience=target.audience, cover=f"· {to_onlookers}")
