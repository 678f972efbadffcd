"""Turning how characters are into what a picture shows."""

from collections import Counter

from bot.engine.cards import MOST_WITH_FIGURES, Card, Company
from bot.engine.records import AnySeat
from bot.engine.table import Table
from bot.features.common import telling
from bot.features.ground import survey
from bot.features.ground.captions import can_be_drawn
from rules import Line
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Pool, Size
from rules.core.vitals import Threshold, Vitals
from rules.facts.signs import Flag, Lying, Reminder
from rules.game.game import Game
from rules.wording import phrases

_MOST_CLOCKS = 6


def of(game: Game, character: Character, *, with_figures: bool, place: int = 1) -> Card:
    """Give a character's card. `place` is their line in the text, for a name that the font lacks."""
    if with_figures:
        vitals, signs = game.harm.vitals(character), telling.all_signs(game, character)
    else:
        vitals, signs = game.harm.visible_vitals(character), telling.public_signs(game, character)
    levels = {site.name for site in vitals.wounds}
    conditions = []
    for sign in signs:
        is_on_the_figure = isinstance(sign, Flag) and (sign.location or sign.name in levels)
        if isinstance(sign, Flag | Reminder | Lying) and not is_on_the_figure:
            conditions.append(sign)
    all_words = phrases.signs(conditions)
    words = [word for word in all_words if can_be_drawn(word)]
    if len(words) < len(all_words):
        words.append(f"{len(all_words) - len(words)} more")
    name = _drawn_as(character.name, f"No. {place}")
    return Card(name, _drawable(vitals), tuple(words), survey.how_hurt(game, character))


def _drawn_as(name: str, otherwise: str) -> str:
    return name if can_be_drawn(name) else otherwise


def _drawable(vitals: Vitals) -> Vitals:
    """A game's own names may be in an alphabet that the font lacks. The text has them, in this order."""
    gauges = []
    for place, gauge in enumerate(vitals.gauges, 1):
        thresholds = []
        for step, each in enumerate(gauge.thresholds, 1):
            thresholds.append(Threshold(each.at, _drawn_as(each.name, f"Level {step}")))
        gauges.append(
            gauge._replace(name=_drawn_as(gauge.name, f"Meter {place}"), thresholds=tuple(thresholds))
        )
    return vitals._replace(gauges=tuple(gauges))


def company(table: Table, seats: list[AnySeat]) -> Company:
    """Give everyone's cards as a player may know them, with the table's first clocks."""
    game = table.game
    cards = []
    for place, seat in enumerate(seats, 1):
        character = table.known(seat)
        cards.append(of(game, character, with_figures=not character.hidden, place=place))
    clocks = []
    for place, clock in enumerate((line for line in telling.counters(table) if isinstance(line, Pool)), 1):
        clocks.append(Pool(_drawn_as(clock.name, f"Clock {place}"), clock.left, clock.most))
    return Company(tuple(cards), tuple(clocks[:_MOST_CLOCKS]))


def where_hurt(game: Game, character: Character) -> list[Line]:
    """Say in words where anyone can see that a character is wounded."""
    sites = _sites(game, character)
    return [Line("Wounds", sites)] if sites else []


def where_all_are_hurt(table: Table, seats: list[AnySeat]) -> tuple[Line, ...]:
    """Say in small print where the marks on everyone's figures are."""
    if len(seats) > MOST_WITH_FIGURES:
        return ()
    lines = []
    for seat in seats:
        character = table.known(seat)
        if sites := _sites(table.game, character):
            lines.append(Line("", f"{character.name}: {sites}", about=(character.name,), size=Size.SMALL))
    return tuple(lines)


def _sites(game: Game, character: Character) -> str:
    vitals = game.harm.visible_vitals(character)
    counts = Counter((site.name, site.location) for site in vitals.wounds)
    marks = [f"{names.times(name, count)} in the {location}" for (name, location), count in counts.items()]
    if character.state.dead:  # The line of state tells of lost limbs only while they live.
        marks += [f"{limb} lost" for limb in vitals.lost]
    return ", ".join(marks)
