"""Drawing the private panel on which an attack is chosen."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from bot.engine.components import MOST_CHOICES, Button, Menu, Options, page, page_turner
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import volley_odds
from bot.features.attacks.plans import Adjust, Choices, Plan, Shoot
from bot.features.common import groups, remedies, telling
from bot.features.fights import prompts
from bot.features.fights.buttons import Aim, EndTurn
from rules import Line, Refusal
from rules.basics.choices import SEPARATOR, Choice, explained
from rules.basics.errors import Remedy
from rules.core import packs
from rules.core.model import Character
from rules.core.steps import Mark
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.game import deeds
from rules.play import stakes, tactics


def draw(plan: Plan, target_page: int | None = None, way_page: int | None = None) -> Reply:
    """By default each menu is open at what is chosen."""
    if target_page is None:
        places = (place for place, seat in enumerate(plan.candidates) if seat.id in plan.targets)
        target_page = next(places, 0) // MOST_CHOICES
    choices = plan.choices(target_page, plan.way // MOST_CHOICES if way_page is None else way_page)
    obstacle = _obstacle(plan)
    if obstacle:
        lines = [Line("", remedies.with_advice(obstacle), mark=Mark.WARNING)]
        buttons = _ways_out(plan, choices, obstacle)
    else:
        lines = volley_odds.lines(plan) if plan.together else _all_odds(plan)
        lines += _cost_to_self(plan)
        price = _price(plan)
        buttons = [
            Button(telling.priced("Roll", price), Shoot(**vars(choices))),
            Button(
                telling.priced("Roll and end turn", price), Shoot(**vars(choices), end_turn=True), primary=True
            ),
        ]
    title = groups.do(plan.attackers, "attack", groups.listing(plan.chosen_targets) or "…")
    return Reply(
        Story(title, tuple(lines)),
        private=True,
        menus=tuple(_menus(plan, choices, with_odds=not obstacle)),
        buttons=(*buttons, *_page_turners(plan, choices), *_other_attacker(plan)),
    )


def _obstacle(plan: Plan) -> Refusal | None:
    game, attacker = plan.context.game, plan.attackers[0].character
    if not plan.chosen_targets:
        return Refusal("Choose whom to attack.")
    if plan.together:  # Each does what they can.
        return None
    return tactics.obstacle(game, attacker, game.bystander(attacker), plan.attack)


def _price(plan: Plan) -> Counter[str]:
    """What the attackers will spend between them, found by a trial."""
    game, price = plan.context.game, Counter[str]()
    for seat in plan.attackers:
        before = seat.character
        with suppress(Refusal):
            result = tactics.attack_or_prepare(game, before, game.bystander(before), plan.attack, trial_dice())
            for pool in game.harm.spendable:
                price[pool] += result.characters[0].state.spent.get(pool, 0) - before.state.spent.get(pool, 0)
    return price


def _cost_to_self(plan: Plan) -> list[Line]:
    game, attacker = plan.context.game, plan.attackers[0].character
    if plan.together:
        return []
    after = game.attack(attacker, game.bystander(attacker), plan.attack, trial_dice()).characters[0]
    if not game.harm.disabled(after):
        return []
    return [Line("", f"Its cost will leave {after.name} {game.harm.disabled(after)}.", mark=Mark.WARNING)]


def _ways_out(plan: Plan, choices: Choices, obstacle: Refusal) -> list[Button]:
    """The main button gets past the obstacle: by mending the weapon, taking another, or ending the turn."""
    attacker, game = plan.attackers[0], plan.context.game
    if plan.together or not plan.chosen_targets:
        return []
    character, buttons = attacker.character, []
    mending = game.attacks.preparation(character, plan.attack)
    if (
        obstacle.remedy is not Remedy.END_THE_TURN
        and mending in deeds.quick_actions(game, character)
        and mending
    ):
        buttons.append(prompts.action_button(plan.fight, attacker, mending))
    for place, way in enumerate(plan.ways):
        is_a_weapon = way.attack.weapon in game.equipment.natural_weapons(character) or packs.named(
            character, way.attack.weapon or ""
        )
        if is_a_weapon and not tactics.obstacle(game, character, game.bystander(character), way.attack):
            other = Adjust(**vars(replace(choices, way=place, way_page=place // MOST_CHOICES)))
            buttons.append(Button(f"Switch to {way.attack.weapon}", other))
            break
    first, *others = (*buttons, Button("End turn", EndTurn(plan.fight.turn, attacker.id)))
    return [replace(first, primary=True), *others]


# The odds


def _as_known(plan: Plan, target: AnySeat) -> Character:
    if plan.context.may_know(target.character):
        return plan.context.known(target, in_private=True)
    return plan.context.game.bystander(plan.attackers[0].character)


def _all_odds(plan: Plan) -> list[Line]:
    targets = plan.chosen_targets
    if len(targets) == 1:
        return _odds(plan, targets[0])
    headlines = [(seat, _odds(plan, seat)[0]) for seat in targets[: volley_odds.MOST_TARGETS]]
    return [Line(seat.character.name, f"{line.label} {line.text}".strip()) for seat, line in headlines]


def _odds(plan: Plan, target: AnySeat) -> list[Line]:
    game, attacker = plan.context.game, plan.attackers[0].character
    known = _as_known(plan, target)
    try:
        chance, roll = stakes.chance_of_success(game, attacker, plan.attack, known)
    except Refusal as refusal:  # Such as an action that is lost.
        return [Line("", str(refusal), mark=Mark.WARNING)]
    terms = roll.terms_summed
    if plan.context.may_know(target.character):
        headline = Line(volley_odds.of_one_attack(game, attacker, known, plan.attack))
    else:
        headline = Line(f"Hit {percent(chance)}", f"on an ordinary target. {target.character.name} is hidden.")
    return [headline, Line(game.attacks.weapon_name(attacker, plan.attack), terms)]


# The controls


def _menus(plan: Plan, choices: Choices, *, with_odds: bool) -> list[Menu]:
    game = plan.context.game

    def menu(part: Literal["t", "w", "r", "b"], options: Options) -> Menu:
        return Menu(options, Adjust(**vars(choices), part=part))

    offered = tuple(
        Choice(str(seat.id), _target_label(plan, seat)) for seat in page(plan.candidates, choices.target_page)
    )
    targets = Options("Target", offered, tuple(map(str, plan.targets)))
    if plan.takes_several:
        targets = replace(targets, label="Targets", most=MOST_CHOICES, least=0)
    menus = [menu("t", targets)]
    if len(plan.ways) > 1:
        ways = [Choice(str(place), way.label) for place, way in enumerate(plan.ways)]
        menus.append(menu("w", Options("Weapon", page(ways, choices.way_page), (str(plan.way),))))
    if plan.ranges:
        ranges = tuple(Choice(str(place), choice.label) for place, choice in enumerate(plan.ranges))
        menus.append(menu("r", Options("Range", ranges, (str(choices.range),))))
    if len(plan.bets) > 1 and game.checks.bet_option:
        kind = game.checks.bet_option.capitalize()
        bets = tuple(Choice(str(bet), f"{kind} {label}") for bet, label in _bet_labels(plan, with_odds).items())
        menus.append(menu("b", Options(kind, bets, (str(plan.bet),))))
    return menus


def _target_label(plan: Plan, seat: AnySeat) -> str:
    label = telling.choice(plan.context.game, seat.character).label
    return explained(label, "ally").label if seat.side == plan.attackers[0].side else label


def _bet_labels(plan: Plan, with_odds: bool) -> dict[int, str]:
    if plan.together or not with_odds:
        return plan.bets
    game, attacker, target = (
        plan.context.game,
        plan.attackers[0].character,
        _as_known(plan, plan.chosen_targets[0]),
    )
    labels = dict(plan.bets)
    for bet, label in plan.bets.items():
        with suppress(Refusal):  # Choosing it will say why.
            chance, _ = stakes.chance_of_success(game, attacker, game.checks.with_bet(plan.attack, bet), target)
            labels[bet] = f"{label}{SEPARATOR}hit {percent(chance)}"
    return labels


def _page_turners(plan: Plan, choices: Choices) -> list[Button]:
    same = Adjust(**vars(choices))
    return [
        *page_turner(
            "More targets", plan.candidates, same.target_page, lambda to: replace(same, target_page=to)
        ),
        *page_turner("More weapons", plan.ways, same.way_page, lambda to: replace(same, way_page=to)),
    ]


def _other_attacker(plan: Plan) -> list[Button]:
    """Where the caller has several who hold the turn, the next of them."""
    context = plan.context
    theirs = [seat.id for seat in context.table.to_act(plan.fight) if context.controls(seat)]
    if plan.together or len(theirs) == 1:
        return []
    following = context.seat(theirs[(theirs.index(plan.attackers[0].id) + 1) % len(theirs)])
    return [Button(f"Switch to {following.character.name}", Aim(plan.fight.turn, following.id))]
