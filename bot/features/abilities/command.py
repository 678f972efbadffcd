"""The /use command, and its odds."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from bot.engine import involve, knowledge, naming
from bot.engine.changes import Undo
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import strikes
from bot.features.common import groups, telling
from bot.features.fights import turns
from bot.features.npcs import commands as npcs
from rules import Line, chances
from rules.core.model import Character
from rules.core.requests import Use
from rules.core.steps import worst
from rules.dice.odds import percent
from rules.game.game import Game
from rules.play import using
from rules.sheets.ability_text import Ability

_MOST_WAYS = 5000


def use(context: Context, request: Use, target: str | None, character: str | None, note: str | None) -> Reply:
    note, user = telling.checked_note(note), involve.doer(context, character)
    request = replace(
        request,
        name=using.find(context.game, knowledge.known(context, user, in_private=True), request.name).name,
    )
    targets = _targets(context, user, request, target) if target else _unnamed_targets(context, user, request)
    here = context.table.seats
    if user.id in here or any(seat.id not in here for seat in targets):
        return apply(context, user, targets, request, note)
    (user,), rolls = npcs.bring_on(context, [user])
    return npcs.with_entrance(apply(context, user, targets, request, note), [user], rolls)


def price(game: Game, ability: Ability, bet: int) -> Counter[str]:
    """What using it takes from each pool, and from the pack."""
    spent = Counter(game.checks.price_of_bet(bet))
    if game.harm.power_pool:
        spent[game.harm.power_pool] += ability.cost
    spent[ability.name] += ability.used_up
    return spent


def _unnamed_targets(context: Context, user: AnySeat, request: Use) -> list[AnySeat]:
    """What helps is for its user. For what harms, they are asked."""
    ability = using.find(context.game, user.character, request.name)
    if not ability.is_hostile:
        return [user]
    fight = context.table.fight_joined_by(user)
    fighters = fight.order.combatants if fight and knowledge.can_see(context, fight.channel) else ()
    living = [
        seat for seat in context.table.seats.values() if not seat.character.state.dead and seat.id != user.id
    ]
    living.sort(
        key=lambda seat: (
            seat.side == user.side,
            seat.id not in fighters,
            bool(context.game.down(seat.character)),
        )
    )
    offered = [*living[: MOST_CHOICES - 1], user]
    question = f"On whom does {user.character.name} use {ability.name}?"
    if cost := telling.price_in_words(price(context.game, ability, request.boost or 0)):
        question += f" It costs {cost}."
    return involve.chosen(context, question, offered, most=MOST_CHOICES if ability.area else 1)


def _targets(context: Context, user: AnySeat, request: Use, text: str) -> list[AnySeat]:
    """A group gives those to whom it would do something, and never the user of what harms."""
    game, ability = context.game, using.find(context.game, user.character, request.name)

    def fits(seat: AnySeat) -> bool:
        if seat.character.state.dead or (ability.is_hostile and seat.id == user.id):
            return False
        return using.would_help(game, ability, seat.character)

    seats = involve.several(context, text, fits, f"beyond what {ability.name} would change")
    return naming.narrowed_to_the_fight(context, text, seats)


def apply(context: Context, user: AnySeat, targets: list[AnySeat], request: Use, note: str = "") -> Reply:
    game = context.game
    ability = using.find(game, user.character, request.name)
    if ability.is_hostile:
        for target in targets:
            strikes.require_pvp(context, target)
    # Each result has the user as they are on paying, so what it does to them has to be kept last.
    targets = sorted(targets, key=lambda seat: seat.id == user.id)
    results = using.use_on_each(
        game, user.character, [seat.character for seat in targets], request, context.dice
    )
    context.undo = Undo.ALWAYS
    stories = [
        telling.apply(context, result, seat, user, note) for result, seat in zip(results, targets, strict=False)
    ]
    if len(stories) == 1:
        return turns.acted(context, [user], stories[0])
    outcomes = [
        replace(telling.outcome(result, seat), label="", text=result.headline)
        for result, seat in zip(results, targets, strict=False)
    ]
    rolls = [results[0].roll] if results[0].roll else []
    story = replace(
        stories[0],
        title=f"{user.character.name} uses {ability.name} on {groups.listing(targets)}",
        lines=(*rolls, *outcomes),
        tone=worst(result.tone for result in results),
        states=tuple({state.about: state for told in stories for state in told.states}.values()),
        appendix=strikes.in_full(results),
        about=tuple(dict.fromkeys([user.character.name, *telling.names_of(targets)])),
    )
    return turns.acted(context, [user], story)


def endings(game: Game, user: Character, target: Character, request: Use) -> dict[str, Fraction]:
    """The chance of each way that it can turn out, mildest first."""
    found = chances(lambda dice: using.use(game, user, target, request, dice).ending, most=_MOST_WAYS)
    return {
        ending: found[ending] for ending in (using.FAILS, using.WORKS, *game.harm.endings) if ending in found
    }


def report(game: Game, user: Character, target: Character, request: Use) -> Reply:
    ability, user = using.find(game, user, request.name), game.turns.ready(user)
    target = user if target.name == user.name else target
    rows = endings(game, user, target, request)
    works = 1 - rows.get(using.FAILS, Fraction())
    lines = (
        Line(ability.name, str(ability)),
        *(Line(percent(chance), ending) for ending, chance in rows.items()),
    )
    story = Story(f"{user.name}'s {ability.name} works on {target.name} {percent(works)} of the time", lines)
    return Reply(story, private=True, chart=tuple(rows.items()))
