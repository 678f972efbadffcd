"""Reading and writing a Fading Suns sheet."""

import re
from collections.abc import Collection
from typing import ClassVar, cast

from rules.core import names
from rules.core.errors import Refusal, within
from rules.core.model import MOST_ITEMS, Homebrew, label, load_abilities, load_templates, load_toml
from rules.fading_suns.character import SPECIES, STARTING_ABILITY, TRAIT_COSTS, Character, starting_skill
from rules.fading_suns.gear import UNARMED, catalogue
from rules.fading_suns.tables import NATURAL_SKILLS, STAT_ALIASES, STATS, USUAL_SKILLS, Stat
from rules.sheets import kit, syntax
from rules.sheets.interface import Sheets
from rules.sheets.syntax import Entry

_TRAITS: kit.TraitKinds = {
    **kit.TRAITS,
    "power": ("(?:occult )?powers?", "Occult Powers"),
    "occult": ("occult(?: ranks?)?", "Occult"),
    "benefice": ("benefices?", "Benefices"),
    "blessing": ("blessings?", "Blessings"),
    "action": ("(?:combat )?actions?", "Combat Actions"),
}
_WORN_OR_WIELDED = ("weapon", "armour")
_OCCULT = ("Psi", "Theurgy")
_POOLS = {
    "wyrd": "wyrd",
    "shield": "shield",
    "energyshield": "shield",
    "energyshields": "shield",
    "shields": "shield",
    "wyrdpoints": "wyrd",
}
_KEYWORDS = ("species", "Vitality", "Wyrd", "shield", "weapon", "armour", *TRAIT_COSTS)
_STAT_PART = re.compile(r"(.+?)(?: (rank|ability))?(?: (bonus|total))?", re.IGNORECASE)
_SPECIES_WORDS = ("species", "race")
# What a sheet shows after a weapon or armour.
_DESCRIPTION = re.compile(
    r" \(\d+\) \d+(?: \w+)?(?:, (?:Rate \w+|size \w+|(?:Goal|Dex|Vigor) [+−-]\d+|\d+ shots?|RNG \d+ m|\w+ bands"
    r"|jams|leaks|burns out|area|only against \w+))*(?=\s*(?:[,;]|$))",
    re.MULTILINE,
)
# A shown sheet starts with the species and its points.
_POINTS = re.compile(
    r"(?:^|(?<=[,;]))(?! ?(?i:notes?)\b)(?P<species>[^,;\n]{1,60}?) -?\d+ points?"
    r"(?: of \d+|, \d+ over the budget of \d+)?(?=[ \r]*(?:[,;]|$))(?=(?P<shown>[\s,;*]+Physical\b)?)",
    re.MULTILINE,
)
_MOST_ALIKE = 4


class FadingSunsSheets(Sheets[Character]):
    character_type = Character
    example = "Dexterity 3/7, Shoot 6, weapon Medium Revolver, armour Synthsilk"
    bundled = load_abilities(__package__)
    templates, about_templates = load_templates(__package__)
    usual_skills = USUAL_SKILLS
    trait_kinds = _TRAITS
    starters = load_toml(__package__, "starters.toml")

    guide: ClassVar = {
        "species Vorox": "Human, unless you say",
        "Dexterity 3/7": "A statistic's Rank and Ability. One number is the Ability",
        "Shoot 6, Lockpicking 2": "Any skill, from 0 to 10",
        "weapon Medium Revolver, armour Synthsilk": "From the lists of Guns, Melee weapons and Armour",
        "Wyrd 4, shield 10": "The Wyrd pool, and an energy shield's charges",
        "occult Psi 2, blessing Handsome 1, benefice Rank 3, action Feint 2": "With their levels",
        **kit.GUIDE,
    }
    unlikely_skills: ClassVar = {
        **dict.fromkeys(["agility", "agi"], "The statistic here is Dexterity."),
        **dict.fromkeys(["intelligence", "int", "intellect"], "The statistic here is Wits."),
        **dict.fromkeys(["constitution", "con", "stamina"], "The statistic here is Endurance."),
        **dict.fromkeys(["charisma", "cha"], "The statistic here is Presence."),
        **dict.fromkeys(["hp", "hitpoints", "health"], "Wounds here are resisted with Vitality."),
        "rank": "For a title, put “benefice” before it. A statistic's Rank goes as in “Strength Rank 3”.",
    }
    keywords = (*_SPECIES_WORDS, "weapons?", "armou?rs?")

    def known_names(self, character: Character) -> list[str]:
        figures = (*STATS, *STAT_ALIASES, "Vitality", "Vit", "Vigour", *_POOLS, *_OCCULT, *USUAL_SKILLS)
        return [*figures, *SPECIES, *self._items(character)]

    def precedence(self, entry: Entry) -> int:
        if entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES):
            return -1
        return 1 if entry.after("vit(?:ality)?") else 0  # A total waits for Endurance.

    def _without_descriptions(self, sheet: str) -> str:
        return _DESCRIPTION.sub("", _POINTS.sub(_without_points, sheet))

    def _rewritten(self, before: Character, after: Character) -> Character:
        """A Rank that was only the old species' own follows a change of species."""
        ranks = after.sheet.ranks.items()
        kept = {
            stat: rank for stat, rank in ranks if stat in before.sheet.ranks or rank != before.sheet.rank(stat)
        }
        return after.with_sheet(ranks=kept)

    def _read(self, character: Character, entry: Entry, before: Character) -> Character:
        if (text := entry.after(*_SPECIES_WORDS) or names.exact(entry.text, SPECIES)) is not None:
            return character.with_sheet(species=_species(text))
        if names.fold(entry.text) in _POOLS:
            raise Refusal(f"It needs a figure, as in “{entry.text} 10”.")
        for kind, words in (("weapon", "weapons?"), ("armour", "armou?rs?")):
            if (text := entry.after(words)) is not None:
                return self._equip(character, text, kind, before.sheet.homebrew)
        items = self._items(character)
        if item := names.exact(entry.text, items) or names.loosely(entry.text, items):
            return self.equip(character, item)
        return _read_figures(character, entry, items)

    def _items(self, character: Character) -> list[str]:
        listed = catalogue(self.gear + character.sheet.homebrew)
        return [*listed.weapons, *listed.armours]

    def equip(self, character: Character, item: str) -> Character:
        name = _find_gear(item, self._items(character), "weapon or armour")
        kind = "weapon" if name in catalogue(self.gear + character.sheet.homebrew).weapons else "armour"
        return self._equip(character, name, kind, character.sheet.homebrew)

    def _equip(self, character: Character, text: str, kind: str, owned: tuple[Homebrew, ...]) -> Character:
        sheet, listed = character.sheet, catalogue(owned + self.gear)
        if kind == "weapon":
            name = UNARMED if names.fold(text) == "none" else _find_gear(text, listed.weapons, kind)
            carried = syntax.put(dict.fromkeys(sheet.weapons), name, None, MOST_ITEMS, "weapons")
            character = character.with_sheet(weapons=tuple(syntax.without(carried, UNARMED)))
        elif names.fold(text) == "none":
            character = character.with_sheet(armour=())
        else:
            new = listed.armours[_find_gear(text, listed.armours, kind)]
            # A new suit replaces the old; what goes over a suit stays on.
            kept = {p.name: None for p in sheet.worn if p.against or new.against or p.name == new.name}
            character = character.with_sheet(
                armour=tuple(syntax.put(kept, new.name, None, MOST_ITEMS, "armours"))
            )
        return self.pack(character.with_sheet(homebrew=owned + sheet.homebrew))

    def pack(self, character: Character) -> Character:
        character = _respelt(character, [gear.name for gear in self.gear if gear.kind in _WORN_OR_WIELDED])
        sheet = character.sheet
        kinds = {names.fold(gear.name): gear.kind for gear in self.gear if gear.kind in _WORN_OR_WIELDED}
        for own in sheet.homebrew:
            if own.kind in _WORN_OR_WIELDED and kinds.get(names.fold(own.name), own.kind) != own.kind:
                raise Refusal(
                    f"{character.name} has {own.name} as {'a weapon' if own.kind == 'weapon' else 'armour'}, "
                    "and one name can't be both. Take it from them, or choose another name."
                )
        packed = super().pack(character)
        if sum(piece.against is None for piece in packed.sheet.worn) > 1:
            raise Refusal(f"That would leave {character.name} in two suits of armour. Take one off first.")
        return packed

    def _held(self, character: Character) -> dict[str, Collection[str]]:
        sheet = character.sheet  # A spare is among the items.
        return {"weapon": [*sheet.weapons, *sheet.items], "armour": [*sheet.armour, *sheet.items]}

    def equipment(self, character: Character) -> list[str]:
        return [*character.sheet.weapons, *character.sheet.armour]

    def is_equipment(self, character: Character, name: str) -> str | None:
        return names.exact(name, (item for item in self._items(character) if item != UNARMED))

    def gear_like(self, character: Character, name: str) -> list[str]:
        if names.exact(name, (gear.name for gear in (*self.gear, *self.bundled))):
            return []
        listed = catalogue(self.gear + character.sheet.homebrew)
        entries = {gear: f"weapon {gear}" for gear in listed.weapons}
        entries |= {gear: f"armour {gear}" for gear in listed.armours}
        # The last word says what a thing is, as in Old Revolver, unless it is only “armour”.
        noun = re.sub(r"(?i) armou?r$", "", name).split()[-1]
        alike = [gear for gear in entries if names.among_words(gear, [noun, noun.removesuffix("s") or noun])]
        alike = alike or [gear for gear in entries if len(noun) > 3 and gear.lower().endswith(noun.lower())]
        return [entries[gear] for gear in sorted(alike, key=len)[:_MOST_ALIKE]]

    def has_room_for(self, character: Character, name: str) -> bool:
        new = catalogue(self.gear + character.sheet.homebrew).armours.get(name)
        second_suit = (
            new and new.against is None and any(piece.against is None for piece in character.sheet.worn)
        )
        return super().has_room_for(character, name) and not second_suit

    def copy_equipment(self, giver: Character, taker: Character, name: str) -> Character:
        taker = self.equip(taker, name)
        if name in giver.sheet.weapons:
            return taker.with_weapons(taker.state.weapons | {name: giver.state.weapon(name)})
        return taker

    def unequip(self, character: Character, item: str) -> Character:
        sheet = character.sheet
        name = names.find(item, sheet.weapons + sheet.armour, f"item on {character.name}")
        weapons, armour = (tuple(n for n in items if n != name) for items in (sheet.weapons, sheet.armour))
        return self.pack(character.with_sheet(weapons=weapons, armour=armour))

    def _remove(self, character: Character, name: str) -> Character:
        sheet = character.sheet
        traits = [held for levels in sheet.traits.values() for held in levels]
        text = (
            Entry(name).after("weapon", "armou?r", "skill", *(words for words, _ in _TRAITS.values())) or name
        )
        held = [*sheet.weapons, *sheet.armour, *sheet.skills, *traits, "armour", "shield", "Wyrd"]
        found = names.find(text, held, "entry on this sheet", {"armor": "armour"})
        if found in sheet.weapons + sheet.armour:
            return self.unequip(character, found)
        if found in sheet.skills:
            return character.with_sheet(skills=syntax.without(sheet.skills, found))
        if found in traits:
            return kit.remove(character, found, _TRAITS) or character
        return self._read(character, Entry("armour none" if found == "armour" else f"{found} 0"), character)

    def _fields(self, character: Character) -> dict[str, str]:
        sheet = character.sheet
        fields = {"species": sheet.species}
        fields |= {stat: f"{sheet.rank(stat)}/{sheet.ability(stat)}" for stat in STATS}
        if sheet.vitality_rank or sheet.vitality_ability:
            fields["Vitality"] = f"{sheet.vitality_rank:+}/{sheet.vitality_ability:+}"
        for name in (*NATURAL_SKILLS, *sheet.skills):
            fields[name if name in USUAL_SKILLS else f"skill {name}"] = str(sheet.skill(name))
        fields |= {name: str(size) for name, size in (("Wyrd", sheet.wyrd), ("shield", sheet.shield)) if size}
        return fields | {f"weapon {n}": "" for n in sheet.weapons} | {f"armour {n}": "" for n in sheet.armour}


def _without_points(found: re.Match[str]) -> str:
    """Above the statistics it is surely a species, even one that the game doesn't list."""
    name = found["species"]
    if found["shown"] and Entry(name.strip(" *")).after(*_SPECIES_WORDS) is None:
        return f"species {name}"
    return name if found["shown"] or names.among_words(name, [*SPECIES, *_SPECIES_WORDS]) else found[0]


def _respelt(character: Character, listed: list[str]) -> Character:
    """Gear from elsewhere takes the table's spelling, so that it is known for the same."""
    sheet = character.sheet
    spelling = {gear.name: names.exact(gear.name, listed) or gear.name for gear in sheet.homebrew}
    if all(old == new for old, new in spelling.items()):
        return character

    def spelt(name: str) -> str:
        return spelling.get(name, name)

    character = character.with_sheet(
        weapons=tuple(dict.fromkeys(map(spelt, sheet.weapons))),
        armour=tuple(dict.fromkeys(map(spelt, sheet.armour))),
    )
    return character.with_weapons({spelt(name): state for name, state in character.state.weapons.items()})


def _find_gear(text: str, listed: Collection[str], kind: str) -> str:
    """The start of a name means the plain item, and not a variant such as Chain Mail (plastic)."""
    plain = [name for name in listed if name.partition(" (")[0] not in listed or " (" not in name]
    british = re.sub("(?i)armor", "armour", text)
    if found := names.exact(text, listed) or names.loosely(british, listed) or names.match(british, plain):
        return found
    if names.among_words(text, ["shield", "shields"]):
        raise Refusal(
            "An energy shield is a pool of charges, and not a piece of gear. A sheet takes it as “shield 10”."
        )
    return names.find(british, listed, kind)


def _species(text: str) -> str:
    if known := names.exact(text, SPECIES):
        return known
    if near := names.near_miss(text, SPECIES):
        raise Refusal(f"Did you mean {near}?")
    return label(text)


def _read_figures(character: Character, entry: Entry, items: list[str]) -> Character:
    """An entry that ends in numbers: a statistic, Vitality, a pool or a skill."""
    if entry.after("skills?") is None:
        name, value = entry.split()
        subject, part, mark = cast(re.Match[str], _STAT_PART.fullmatch(name)).groups()
        if stat := names.exact(subject, STATS, STAT_ALIASES):
            return _with_stat(character, stat, *_rank_and_ability(part, value))
        if names.fold(subject) in {"vitality", "vit"}:
            rank, ability = _rank_and_ability(part, value)
            return _with_vitality(character, rank, ability, (mark or "").lower())
        if pool := _POOLS.get(names.fold(name)):
            return character.with_sheet(**{pool: syntax.number(name, value, 0, 100)})
        if occult := names.exact(name, _OCCULT):
            return kit.with_trait(character, "occult", occult, value)
        if names.fold(name) == "vigour":
            entry = Entry(f"Vigor {value}")
    skills = syntax.put_skill(
        character.sheet.skills, entry, USUAL_SKILLS, (*STATS, *SPECIES, *_KEYWORDS, *items), 10
    )
    return character.with_sheet(
        skills={n: v for n, v in skills.items() if n not in USUAL_SKILLS or v != starting_skill(n)}
    )


def _rank_and_ability(part: str | None, value: str) -> tuple[str, str]:
    """From `3/7`, `Rank 3` or `Ability 7`. A lone number is the Ability."""
    if part is None and "/" in value:
        rank, _, ability = value.partition("/")
        return rank, ability
    return (value, "") if part and part.lower() == "rank" else ("", value)


def _with_vitality(character: Character, rank: str, ability: str, mark: str) -> Character:
    sheet = character.sheet
    if rank and ability and rank[0] in "+-":  # In “+1/0”, both are bonuses.
        mark = mark or "bonus"
    if rank:
        bonus = syntax.bonus("Vitality Rank", rank, mark, worked_out=sheet.rank("Endurance"), most=20)
        character = character.with_sheet(vitality_rank=within("The bonus to Vitality Rank", bonus, -10, 10))
    if ability:
        bonus = syntax.bonus("Vitality Ability", ability, mark, worked_out=sheet.ability("Endurance"), most=20)
        character = character.with_sheet(
            vitality_ability=within("The bonus to Vitality Ability", bonus, -10, 10)
        )
    return character


def _with_stat(character: Character, stat: Stat, rank_text: str, ability_text: str) -> Character:
    sheet = character.sheet
    ranks, abilities = dict(sheet.ranks), dict(sheet.abilities)
    if rank_text:
        ranks[stat] = syntax.number(f"{stat} Rank", rank_text, 1, 6)
    if ability_text:
        abilities[stat] = syntax.number(f"{stat} Ability", ability_text, 1, 10)
    return character.with_sheet(
        ranks={name: rank for name, rank in ranks.items() if rank != sheet.starting_rank(name)},
        abilities={name: ability for name, ability in abilities.items() if ability != STARTING_ABILITY},
    )
