"""The rulebook of a game from a file, which is written from the file itself."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.basics import names
from rules.core.topics import Paragraph, Topic
from rules.dice.formulas import Formula
from rules.game.parts.movement import USUAL_SPEED
from rules.plain import sections
from rules.plain.game_file import Rules
from rules.plain.rolls import Roll
from rules.plain.sections import MOST_FIGURE, Skill, Statistic
from rules.sheets import effect_text

_ONLY_HARM_KILLS = "Someone whom an edit leaves at a fatal level lives until the next harm to that meter."


def _topic(
    name: str, texts: list[str], columns: tuple[str, ...] = (), rows: Iterable[tuple[str, ...]] = ()
) -> Topic:
    return Topic(name, tuple(Paragraph(text) for text in texts if text), columns, tuple(rows))


def _also_called(topic: Topic, *other_names: str) -> Topic:
    return replace(topic, other_names=other_names)


def topics(rules: Rules) -> Iterator[Topic]:
    """Give a topic for each section that the game has."""
    procedures = rules.procedures
    if rules.credit:
        yield _topic("This game", [rules.credit])
    if rules.statistics:
        yield _figures("Statistics", rules.statistics)
    if rules.skills:
        yield _figures("Skills", rules.skills)
    if rules.derived:
        derived = _topic("Derived values", [], ("Name", "Formula"), list(rules.derived.items()))
        yield _also_called(derived, *rules.derived)
    for name, meter in rules.meters.items():
        topic = _meter(rules, name, meter)
        yield topic
        for level in procedures.levels[name]:
            opening = Paragraph(f"A level of {name}.")
            yield replace(topic, name=level.name, paragraphs=(opening,), chapter=False, kind=f"level of {name}")
    if rules.test and procedures.test:
        yield _tests(rules, rules.test, procedures.test)
    if rules.attack and procedures.attack:
        yield _attacks(rules, rules.attack, procedures.attack)
    if rules.first_aid:
        restores = f"{procedures.heals} {procedures.aided_meter}"
        text = f"A test of {rules.first_aid.skill}. Success restores {restores}, once between hits."
        yield _also_called(_topic("First aid", [text]), "treat", "treated")
    if rules.meters:
        yield _healing(rules)
    yield _turns(rules)
    yield _movement(rules)
    yield _topic(
        "Unconscious", ["A GM can set this. The character can't act until it is cleared, or hours pass."]
    )
    dead = [
        "A GM can set this, and so can a meter's level. The character takes no more turns.",
        _ONLY_HARM_KILLS,
    ]
    yield _also_called(_topic("Dead", dead), "death")


def _figures(title: str, listed: Mapping[str, Statistic]) -> Topic:
    rows = []
    for name, figure in listed.items():
        parts = [f"starts at {figure.start}"]
        if figure.least > -MOST_FIGURE:
            parts.append(f"at least {figure.least}")
        if figure.most < MOST_FIGURE:
            parts.append(f"at most {figure.most}")
        if isinstance(figure, Skill) and figure.uses:
            parts.append(f"rolled with {figure.uses}")
        rows.append((name, ", ".join(parts)))
    return _also_called(_topic(title, [], ("Name", "Rule"), rows), *listed)


def _regains(meter: sections.Meter) -> str:
    """Say how a meter returns, as in “regains 2 each day”."""
    if meter.returns is None:
        return "doesn't return with time"
    period = meter.returns.every
    when = "after each fight" if period == "fight" else f"each {period}"
    return f"regains {meter.returns.amount} {when}"


def _healing(rules: Rules) -> Topic:
    texts = [f"{name} {_regains(meter)}." for name, meter in rules.meters.items()]
    return _also_called(_topic("Healing", texts), "heal", "rest", "resting", "With rest", "recovery", "mending")


def _meter(rules: Rules, name: str, meter: sections.Meter) -> Topic:
    texts = [f"Its maximum is {meter.maximum}."]
    if meter.start is not None:
        texts.append(f"It starts at {meter.start}.")
    if meter.returns:
        texts.append(f"It {_regains(meter)}.")
    if name in rules.procedures.spendable:
        texts.append("Players can spend it.")
    if meter.overflow:
        texts.append(f"Any loss past 0 goes to {meter.overflow}.")
    rows = []
    for level in rules.procedures.levels[name]:
        results = names.those_true({"can't act": level.out, "dies": level.dead})
        if level.changes:
            results.append(effect_text.write(level.changes))
        if level.table:
            results.append(f"rolls on {level.table}" + ", and again at each loss" * level.again)
        rows.append((level.name, f"{level.at} or less", ", ".join(results)))
    if rows:
        texts.append(
            "Its levels are wounds. The gravest that is reached applies, and goes as the meter returns."
        )
    if any(level.dead for level in rules.procedures.levels[name]):
        texts.append(_ONLY_HARM_KILLS)
    return _topic(name, [" ".join(texts)], ("Level", "At", "Effect"), rows)


def _how_it_is_rolled(roll: Roll) -> list[str]:
    text = f"Roll {roll.formula}."
    if roll.goal:
        text += f" The goal is {roll.goal}, unless one is given."
    for name, formula in roll.beside.items():
        text += f" {name} is {formula}."
    texts = [
        text,
        "The modifier sums wounds, effects and any that is typed. The first outcome that fits counts.",
    ]
    for rule in roll.after:
        occasion = f"After {rule.outcome or 'any roll'}"
        if rule.when:
            occasion += f", if {rule.when}"
        texts.append(f"{occasion}, for the {rule.written.to}: {'; '.join(rule.results)}.")
    return texts


def _written(formula: Formula | None) -> str:
    return str(formula) if formula else ""


def _tests(rules: Rules, test: sections.Test, roll: Roll) -> Topic:
    texts = _how_it_is_rolled(roll)
    if test.goals:
        texts.append("Goals: " + ", ".join(f"{name} {value}" for name, value in test.goals.items()) + ".")
    if boost := test.boost:
        price = f"{boost.cost} {rules.procedures.boost_meter}"
        texts.append(f"Each point of boost costs {price} and adds {boost.gives}. A roll can have {boost.most}.")
    texts.append(
        "In an opposed test the better outcome wins, then the wider margin, and the defender takes ties."
    )
    rows = []
    for outcome in roll.outcomes:
        rows.append(
            (outcome.name, _written(outcome.when) or "otherwise", "succeeds" if outcome.success else "fails")
        )
    topic = _topic("Tests", texts, ("Outcome", "When", "Result"), rows)
    outcomes = [outcome.name for outcome in roll.outcomes]
    return _also_called(topic, "roll", "Goal", "Modifier", "boost", *outcomes)


def _attacks(rules: Rules, attack: sections.Attack, roll: Roll) -> Topic:
    texts = _how_it_is_rolled(roll)
    if attack.skill:
        texts.append(f"The skill is {attack.skill}, unless the weapon names another.")
    if attack.tags:
        texts.append(f"A weapon can be {names.listing(attack.tags, 'or')}.")
    texts.append(
        f"Damage goes to {rules.procedures.usual_meter}. The weapon is the dice or number on the sheet, "
        f"and {attack.unarmed} for bare hands."
    )
    rows = []
    for outcome in roll.outcomes:
        when = _written(outcome.when) or "otherwise"
        damage = _written(outcome.damage)
        if damage and outcome.meter:
            damage += f", to {outcome.meter}"
        rows.append((outcome.name, when, damage, _written(outcome.backlash)))
    topic = _topic("Attacks", texts, ("Outcome", "When", "Damage", "Damage to the attacker"), rows)
    outcomes = [outcome.name for outcome in roll.outcomes]
    return _also_called(topic, "hit", "Miss", "damage", "No damage", *outcomes)


def _turns(rules: Rules) -> Topic:
    initiative, turns = rules.procedures.initiative, rules.turns
    texts = [f"Initiative is {initiative}, and the highest goes first." if initiative else ""]
    texts.append(
        "Ties go to whoever joined first." if initiative else "Everyone acts in the order that they joined."
    )
    if turns.aim:
        texts.append(f"Aim gives the next attack +{turns.aim}.")
    if turns.parry:
        texts.append(f"A parry gives melee attacks on a character −{turns.parry}, until their next turn.")
    if turns.cover:
        texts.append(f"Cover gives ranged attacks on a character −{turns.cover}, until that character attacks.")
    return _topic("Turns", [" ".join(filter(None, texts))])


def _movement(rules: Rules) -> Topic:
    speed = rules.procedures.speed or USUAL_SPEED
    text = f"In each round a character can cover {speed} metres, and act as well."
    return _topic("Movement", [f"{text} A thrown thing reaches {rules.turns.throw} m."])
