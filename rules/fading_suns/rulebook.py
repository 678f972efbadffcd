"""The Fading Suns rulebook: the written rules, and tables made from the data that play uses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.basics.names import signed
from rules.core.topics import Paragraph, Topic, marked, word_topics, written_topics
from rules.fading_suns.damage_types import DamageType
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import Armour, Weapon
from rules.fading_suns.tables import BAND_MODIFIERS

_Table = tuple[tuple[str, ...], list[tuple[str, ...]]]  # Its columns and its rows.


def topics(rules: Rules) -> Iterator[Topic]:
    """Give the written topics with their tables, the glossary, and a topic for each piece of gear."""
    listed = rules.catalogue(rules.gear)
    weapons = [weapon.but(type=rules.type_of(weapon)) for weapon in listed.weapons.values()]
    tables = {
        "Range": _range_table(rules),
        "Guns": _gun_table(weapons),
        "Melee weapons": _melee_table(weapons),
        "Armour": _armour_table(listed.armours.values()),
    }
    for name in ("Guns", "Melee weapons", "Armour"):
        columns, rows = tables[name]
        tables[name] = columns, [(marked(first, is_own=_is_own(rules, first)), *rest) for first, *rest in rows]
    for name, damage_type in rules.wounds.items():
        tables[f"{name} table"] = _wound_table(rules, name, damage_type)

    written = written_topics(__package__, rules)
    for name, (columns, rows) in tables.items():
        topic = written.get(name, Topic(name, ()))
        written[name] = replace(topic, columns=columns, rows=tuple(rows))
    for kind in rules.wounds:
        written[f"{kind} table"] = replace(written[f"{kind} table"], other_names=(kind,))
        if rules.is_changed("wounds", kind):
            written[f"{kind} table"] = _marked_as_changed(rules, kind, written[f"{kind} table"])

    yield from written.values()
    yield from word_topics(__package__, rules)
    for weapon in weapons:
        yield _weapon_topic(rules, weapon)
    for armour in listed.armours.values():
        yield _armour_topic(rules, armour)


def _figure(value: int) -> str:
    return signed(value) if value else ""


def _range_table(rules: Rules) -> _Table:
    headings = [f"{band} {signed(modifier)}" for band, modifier in BAND_MODIFIERS.items()]
    rows = []
    for kind, reach in rules.bands.items():
        rows.append((kind, *(str(reach.get(band, "none")) for band in BAND_MODIFIERS)))
    return ("Bands", *headings), rows


def _gun_table(weapons: list[Weapon]) -> _Table:
    columns = (
        "Weapon",
        "Damage",
        "Type",
        "Goal",
        "Shots",
        "Rate",
        "Size",
        "RNG",
        "Bands",
        "Calibre",
        "Special",
    )
    return columns, [_gun_row(weapon) for weapon in weapons if weapon.rng]


def _gun_row(gun: Weapon) -> tuple[str, ...]:
    return (
        gun.name,
        gun.damage,
        gun.type,
        _figure(gun.goal),
        str(gun.shots or ""),
        gun.rate_text,
        gun.size,
        str(gun.rng),
        gun.bands,
        gun.calibre,
        ", ".join(gun.specials),
    )


def _melee_table(weapons: list[Weapon]) -> _Table:
    rows: list[tuple[str, ...]] = []
    for weapon in weapons:
        if not weapon.rng:
            rows.append((weapon.name, weapon.damage, weapon.type, weapon.size))
    return ("Weapon", "Damage", "Type", "Size"), rows


def _armour_table(armours: Iterable[Armour]) -> _Table:
    rows: list[tuple[str, ...]] = []
    for armour in armours:
        rows.append(
            (armour.name, armour.defence, _figure(armour.dex), _figure(armour.vigor), armour.against or "")
        )
    return ("Armour", "Defence", "Dex", "Vigor", "Only against"), rows


def _wound_table(rules: Rules, kind: str, damage_type: DamageType) -> _Table:
    rows: list[tuple[str, ...]] = []
    for level, row in damage_type.rows.items():
        label = marked(level, is_own=rules.is_changed("wounds", kind, level))
        rows.append((label, ", ".join(map(str, row.automatic)), "; ".join(map(str, row.shock))))
    return ("Level", "Automatic", "On a failed Shock Test"), rows


def _marked_as_changed(rules: Rules, kind: str, topic: Topic) -> Topic:
    """Say what is the table's own of a type. Our rulings on a table that has been replaced go with it."""
    like = rules.wounds[kind].like
    if like:
        return replace(topic, paragraphs=(Paragraph(f"This table's own type, which is like {like}."),))
    return replace(topic, paragraphs=(Paragraph("This table has changed it."), *topic.paragraphs))


def _is_own(rules: Rules, name: str) -> bool:
    is_in_its_gear = any(gear.name == name for gear in rules.gear)
    return is_in_its_gear or rules.is_changed("weapons", name) or rules.is_changed("armours", name)


def _weapon_topic(rules: Rules, weapon: Weapon) -> Topic:
    if _is_own(rules, weapon.name):
        origin = Paragraph("This table's own weapon.")
    elif weapon.rng:
        origin = Paragraph("its wound type, and RNG being metres.", ruling=True)
    else:
        origin = Paragraph("the whole weapon.", ruling=True)
    paragraphs = (Paragraph(f"{weapon}. Skill: {weapon.rolled_with}."), origin)
    rows = []
    for band, metres in rules.reach_of(weapon).items():
        rows.append((band, f"{metres} m", signed(BAND_MODIFIERS[band])))
    return Topic(weapon.name, paragraphs, ("Band", "Up to", "Roll"), tuple(rows), chapter=False, kind="weapon")


def _armour_topic(rules: Rules, armour: Armour) -> Topic:
    if not _is_own(rules, armour.name):
        origin = Paragraph("its two numbers come off a hit's Rank and Impact.", ruling=True)
    else:
        origin = Paragraph("This table's own armour.")
    return Topic(armour.name, (Paragraph(f"Defence {armour}."), origin), chapter=False, kind="armour")
