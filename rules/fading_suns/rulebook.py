"""The Fading Suns rulebook: the written rules, and tables made from the data that play uses."""

from collections.abc import Iterator
from dataclasses import replace

from rules.basics.names import signed
from rules.core.rulebook import Paragraph, Topic, word_topics, written_topics
from rules.fading_suns.character import Game
from rules.fading_suns.gear import BANDS, BUNDLED, Armour, Weapon, catalogue
from rules.fading_suns.tables import BAND_MODIFIERS, WOUND_TABLES


def topics(game: Game) -> Iterator[Topic]:
    written = written_topics(__package__, game.house)
    listed = catalogue(game.gear)
    weapons = [weapon.but(type=game.house.wound_type(weapon)) for weapon in listed.weapons.values()]
    tables: dict[str, tuple[tuple[str, ...], list[tuple[str, ...]]]] = {
        "Range": (
            ("Bands", *(f"{band} {signed(modifier)}" for band, modifier in BAND_MODIFIERS.items())),
            [
                (kind, *(str(reach.get(band, "none")) for band in BAND_MODIFIERS))
                for kind, reach in BANDS.items()
            ],
        ),
        "Guns": (
            ("Weapon", "Damage", "Type", "Goal", "Shots", "Rate", "Size", "RNG", "Bands", "Calibre", "Special"),
            [_gun_row(weapon) for weapon in weapons if weapon.rng],
        ),
        "Melee weapons": (
            ("Weapon", "Damage", "Type", "Size"),
            [(w.name, w.damage, w.type, w.size) for w in weapons if not w.rng],
        ),
        "Armour": (
            ("Armour", "Defence", "Dex", "Vigor", "Only against"),
            [
                (a.name, a.defence, _figure(a.dex), _figure(a.vigor), a.against or "")
                for a in listed.armours.values()
            ],
        ),
    }
    for kind, rows in WOUND_TABLES.items():
        tables[f"{kind} table"] = (
            ("Level", "Automatic", "On a failed Shock Test"),
            [
                (level, ", ".join(map(str, row.automatic)), "; ".join(map(str, row.shock)))
                for level, row in rows.items()
            ],
        )
    for name, topic in written.items():
        columns, table = tables.get(name, ((), []))
        yield replace(topic, columns=columns, rows=tuple(table))
    yield from word_topics(__package__, game.house)
    yield from (_weapon_topic(weapon) for weapon in weapons)
    yield from (_armour_topic(armour) for armour in listed.armours.values())


def _figure(value: int) -> str:
    return signed(value) if value else ""


def _gun_row(w: Weapon) -> tuple[str, ...]:
    return (
        w.name,
        w.damage,
        w.type,
        _figure(w.goal),
        str(w.shots or ""),
        w.rate_text,
        w.size,
        str(w.rng),
        w.bands,
        w.calibre,
        ", ".join(w.specials),
    )


def _weapon_topic(weapon: Weapon) -> Topic:
    if weapon.name not in BUNDLED.weapons:
        origin = Paragraph("This table's own weapon.")
    elif weapon.rng:
        origin = Paragraph("its wound type, and RNG being metres.", ruling=True)
    else:
        origin = Paragraph("the whole weapon.", ruling=True)
    paragraphs = (Paragraph(f"{weapon}. Skill: {weapon.skill}."), origin)
    reach = BANDS[weapon.bands] if weapon.rng else {}
    rows = tuple((band, f"{n * weapon.rng} m", signed(BAND_MODIFIERS[band])) for band, n in reach.items())
    return Topic(weapon.name, paragraphs, ("Band", "Up to", "Roll"), rows, chapter=False)


def _armour_topic(armour: Armour) -> Topic:
    if armour.name in BUNDLED.armours:
        origin = Paragraph("its two numbers come off a hit's Rank and Impact.", ruling=True)
    else:
        origin = Paragraph("This table's own armour.")
    return Topic(armour.name, (Paragraph(f"Defence {armour}."), origin), chapter=False)
