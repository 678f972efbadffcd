"""A table's whole rulebook: its game's own topics, and those that every game has."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.basics import names
from rules.core import paths
from rules.core.game_file import Rules
from rules.core.house import House
from rules.core.model import Homebrew
from rules.core.random_tables import Row
from rules.core.topics import Paragraph, Topic, marked, word_topics, written_topics
from rules.game import moves
from rules.game.game import Game
from rules.play import trade
from rules.sheets import ability_text, move_text, syntax


def topics(game: Game, *, for_a_gm: bool = True) -> list[Topic]:
    """List all that can be looked up, with this table's house rules and gear."""
    return [
        _sheet_topic(game),
        *_with_own_formulas(game, game.system.topics(game.rules)),
        *_file_topics(game.rules),
        *syntax.without(written_topics(__package__, game.rules), "Manoeuvres").values(),
        *word_topics(__package__, game.rules),
        *_ability_topics(game.rules),
        *_move_topics(game),
        *_price_topics(game),
        *_ruling_topics(game.rules),
        *_npc_topics(game.rules, for_a_gm=for_a_gm),
        *_house_topics(game.house),
    ]


def _with_own_formulas(game: Game, written: Iterable[Topic]) -> list[Topic]:
    """Put each formula that the table has changed at the head of the topics which give the usual one."""
    found = list(written)
    if game.rules.is_all_its_own:
        return found
    for section in ("statistics", "meters", "derived"):
        for name, change in game.rules.changes.get(section, {}).items():
            own = Paragraph(f"This table's own, in place of the usual: {name}, {paths.in_words(change)}.")
            for place, topic in enumerate(found):
                if any(
                    re.search(rf"\b{re.escape(name)}\b,? (?:is|are|equal|return)", p.text)
                    for p in topic.paragraphs
                ):
                    found[place] = replace(topic, paragraphs=(own, *topic.paragraphs))
            if not any(topic.name == name and own in topic.paragraphs for topic in found):
                found.append(Topic(name, (own,), chapter=False))
    return found


def _file_topics(rules: Rules) -> Iterator[Topic]:
    """Give a topic for each of the file's tables and conditions."""
    for name, table in rules.tables.items():
        if rules.is_changed("tables", name):
            opening = Paragraph(f"This table's own. Roll {rules.roll_of(table)}.")
        else:
            opening = Paragraph(f"this table is of our own writing. Roll {rules.roll_of(table)}.", ruling=True)
        rows = tuple((row.on, _row_in_words(row)) for row in table.rows)
        yield Topic(name, (opening,), columns=("Roll", "Result"), rows=rows)
    for name, effect in rules.conditions.items():
        yield Topic(
            name, (Paragraph(f"This table's own condition: {effect}."),), chapter=False, kind="condition"
        )


def _row_in_words(row: Row) -> str:
    results = names.joined(*row.results)
    return f"{row.text} ({results})" if results else row.text


def _sheet_topic(game: Game) -> Topic:
    opening = Paragraph(
        "A sheet is a list of entries, with commas or new lines between them. Any that is left out is as usual."
    )
    example = next(iter(game.rules.starters.values()), game.rules.example)
    rows = tuple(game.sheets.guide.items())
    columns = ("Entry", "Meaning")
    return Topic("Sheet", (opening,), columns, rows, chapter=False, sheet=example, other_names=("syntax",))


def _ability_topics(rules: Rules) -> Iterator[Topic]:
    """Give a table of the powers, items and traits, and then a topic for each."""
    listed = {}
    for gear in (*rules.bundled, *rules.gear):
        if gear.kind in ability_text.KINDS:
            listed[names.fold(gear.name)] = gear
    if not listed:
        return
    rows = []
    for gear in listed.values():
        name = marked(gear.name, is_own=_is_own(rules, gear) and not rules.is_all_its_own)
        rows.append((name, gear.kind, str(ability_text.of(gear))))
    ours = Paragraph(
        "the ready-made ones are of our own writing. A table's own of the same name takes their place.",
        ruling=True,
    )
    opening = () if rules.is_all_its_own else (ours,)
    yield Topic("Powers, items and traits", opening, columns=("Name", "Kind", "Stats"), rows=tuple(rows))
    for gear in listed.values():
        if _is_own(rules, gear):
            origin = Paragraph(f"This table's own {gear.kind}.")
        else:
            origin = Paragraph(f"this {gear.kind} is of our own writing.", ruling=True)
        stats = Paragraph(str(ability_text.of(gear)))
        yield Topic(gear.name, (stats, origin), chapter=False, kind=gear.kind)


def _move_topics(game: Game) -> Iterator[Topic]:
    """Give a table of the manoeuvres, and then a topic for each."""
    listed = moves.listed(game)
    if not listed:
        return
    rules = game.rules
    own = [*(gear.name for gear in rules.gear if gear.kind == move_text.KIND), *rules.changes.get("moves", {})]
    rows = []
    for name, move in listed.items():
        rows.append((marked(name, is_own=name in own and not rules.is_all_its_own), move.in_words, str(move)))
    opening = written_topics(__package__, rules)["Manoeuvres"].paragraphs
    yield Topic("Manoeuvres", opening, ("Name", "What it does", "Stats"), tuple(rows), brief_columns=2)
    for name, move in listed.items():
        origin = Paragraph("This table's own.") if name in own else Paragraph("the whole of it.", ruling=True)
        yield Topic(
            name,
            (Paragraph(f"A manoeuvre. {move.in_words}"), Paragraph(f"{move}."), origin),
            chapter=False,
            kind="manoeuvre",
        )


def _price_topics(game: Game) -> Iterator[Topic]:
    """Give a table of all that has a price, if anything does."""
    rules = game.rules
    own = [*rules.changes.get("prices", {}), *(gear.name for gear in rules.gear if gear.price is not None)]
    rows = []
    for name, price in trade.prices(game).items():
        is_own = bool(names.exact(name, own)) and not rules.is_all_its_own
        rows.append((marked(name, is_own=is_own), f"{price:,}"))
    if rows:
        rulings = rules.rulings
        opening = f"prices are in {rulings.currency}, and a shop pays {rulings.resale}% of them, rounded down."
        paragraphs = (Paragraph(opening, ruling=True),)
        yield Topic("Prices", paragraphs, ("Thing", "Price"), tuple(rows), other_names=("shop",))


def _ruling_topics(rules: Rules) -> Iterator[Topic]:
    """Give a table of the figures that we have chosen, if the game has any."""
    rows = []
    for name, value in rules.rulings:
        written = str(value).lower() if isinstance(value, bool) else str(value)
        label = marked(name, is_own=rules.is_changed("rulings", name))
        rows.append((label, written, rules.rulings.meaning_of(name)))
    if rows:
        opening = Paragraph(
            "these figures are ours, and a GM can change them in the game's editor.", ruling=True
        )
        yield Topic("Rulings", (opening,), ("Name", "Value", "Means"), tuple(rows))


def _is_own(rules: Rules, gear: Homebrew) -> bool:
    return gear in rules.gear or rules.is_changed(f"{gear.kind}s", gear.name)


def _npc_topics(rules: Rules, *, for_a_gm: bool) -> Iterator[Topic]:
    """Give a table of the ready NPCs, and then a topic for each."""
    npcs = rules.npcs if for_a_gm else rules.published_npcs
    if not npcs:
        return
    ours = Paragraph("these ready NPCs are of our own writing. The source has none.", ruling=True)
    opening = () if rules.is_all_its_own else (ours,)
    rows = tuple((name, npc.about, npc.sheet) for name, npc in npcs.items())
    yield Topic("NPCs", opening, columns=("Name", "Who", "Sheet"), rows=rows, for_gms=True, brief_columns=2)

    for name, npc in npcs.items():
        if name in rules.published_npcs:
            origin = Paragraph("this ready NPC is of our own writing.", ruling=True)
        else:
            origin = Paragraph("This table's own NPC.")
        description = Paragraph(f"{npc.about} {npc.sheet}.".strip())
        yield Topic(name, (description, origin), chapter=False, for_gms=True, kind="NPC")


def _house_topics(house: House) -> Iterator[Topic]:
    """Give a table of the house rules, and then a topic for each."""
    defaults = type(house)()
    rows = tuple((name, house.shown(name), house.meaning(name)) for name in type(house).model_fields)
    opening = Paragraph("A GM can set these for each table.")
    yield Topic("House rules", (opening,), columns=("Name", "Value", "Meaning"), rows=rows)
    for name, value, meaning in rows:
        setting = f"House rule. At this table: {value}. By default: {defaults.shown(name)}."
        yield Topic(name, (Paragraph(meaning), Paragraph(setting)), chapter=False, kind="house rule")
