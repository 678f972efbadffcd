"""What rounds, hours and days do to a character."""

from rules.basics.names import counted, those_true
from rules.core.requests import Downtime
from rules.core.steps import Modifier, Result, Step, about, nonzero
from rules.dice.roller import Dice
from rules.fading_suns.character import Character, Game, House
from rules.fading_suns.checks import shock_test
from rules.fading_suns.wounds import Injury


def end_round(game: Game, character: Character, dice: Dice) -> Result[Character]:
    character = _next_round(game, character)
    steps: list[Step] = []
    news = []
    if character.state.burning:
        place, fire = next((place, w) for place, w in enumerate(character.state.wounds) if w.burning)
        burnt = character.with_wound(place, pain=fire.pain + 1, extra_dmg=fire.extra_dmg + 1)
        injury = Injury(game.house, burnt, dice, None)
        news.append("burns" if injury.test_or_die("Burning test") else "burns to death")
        steps += [about(character, "Burning", "Pain +1, Total DMG +1"), *injury.steps]
        character = injury.target

    if character.state.bleed and not character.state.dead:
        rounds = character.state.bleed_rounds + 1
        due = rounds >= character.bleed_interval(game.house)
        character = character.with_state(bleed_rounds=0 if due else rounds)
        if due:
            roll, _ = shock_test(game.house, character, "Bleed test", bleed_goal(game.house, character), dice)
            steps.append(roll)
            if roll.success:
                news.append("holds on against the bleeding")
            elif character.state.unconscious:
                character = character.with_state(dead=True)
                news.append("bleeds to death")
            else:
                character = character.knocked_out()
                news.append("falls Unconscious from bleeding")
    return Result((character,), ", ".join(news), tuple(steps))


def bleed_goal(house: House, character: Character) -> tuple[Modifier, ...]:
    return nonzero(
        Modifier("Goal", 5),
        Modifier("Total DMG", character.state.total_dmg),
        Modifier("Bleed over Vitality", max(0, character.state.bleed - character.vitality_rank(house))),
    )


def _next_round(game: Game, character: Character) -> Character:
    weapons = {}
    for name, weapon in character.state.weapons.items():
        cooling = 0 if weapon.attacks or weapon.wrecked else 1
        weapons[name] = weapon.but(attacks=0, burn_out=max(0, weapon.burn_out - cooling))
    character = character.with_weapons(weapons)
    # In a fight, dodging lasts until the dodger's own turn.
    return _healers_may_retry(character).with_state(
        actions=0, dodging=character.state.dodging and game.fighting(character)
    )


def _healers_may_retry(character: Character) -> Character:
    wounds = character.state.wounds
    return character.with_wounds(*(w.but(failed_healers=()) if w.failed_healers else w for w in wounds))


def pass_time(game: Game, character: Character, downtime: Downtime) -> Result[Character]:
    character = _healers_may_retry(character)
    state = character.state
    if state.bleed or state.burning:
        trouble = " and ".join(those_true({"bleeding": state.bleed, "burning": state.burning}))
        return Result((character,), f"is still {trouble}, and is left as they are")

    remaining = [
        w.but(hours=w.hours + downtime.duration)
        for w in state.wounds
        if w.hours_left(game.house) > downtime.duration
    ]
    asleep = max(0, state.unconscious - downtime.duration)
    news = ["wakes"] if state.unconscious and not asleep else []
    if healed := len(state.wounds) - len(remaining):
        news.append(f"heals {counted(healed, 'wound')}")
    character = _regain_wyrd(game.house, character, downtime.duration)
    regained = state.spent.get("Wyrd", 0) - character.state.spent.get("Wyrd", 0)
    if regained and not character.hidden:
        news.append(f"regains {regained} Wyrd")
    character = character.with_weapons({name: weapon.but(burn_out=0) for name, weapon in state.weapons.items()})
    character = character.with_wounds(*remaining).with_state(unconscious=asleep, stunned=False)
    return Result((character.with_state(prone=state.prone and bool(asleep)),), ", ".join(news))


def _regain_wyrd(house: House, character: Character, hours: int) -> Character:
    days, rest = divmod(character.state.hours_rested + hours, 24)
    character = character.lose("Wyrd", -days * house.wyrd_per_day)
    counting = house.wyrd_per_day and "Wyrd" in character.state.spent
    return character.with_state(hours_rested=rest if counting else 0)
