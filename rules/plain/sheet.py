"""Reading and writing the sheet of a game from a file."""

import re
from collections.abc import Callable, Mapping

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.core.model import MOST_SKILLS
from rules.core.steps import Line
from rules.plain.character import Character, Weapon
from rules.plain.equipment import PlainEquipment
from rules.plain.game_file import Rules
from rules.plain.sections import MOST_FIGURE
from rules.sheets import kit, renaming, syntax, wound_riders
from rules.sheets.equipment import Equipment
from rules.sheets.listed_attacks import ListedAttacks, in_full
from rules.sheets.renaming import Renames
from rules.sheets.syntax import SheetEntry

_NAME_AND_FIGURE = re.compile(r"(?P<name>.*?[^ :=])[ :=]*(?P<figure>(?<![\d+-])[+-]? ?\d+(?: ?/ ?\d+)?)")
_WITH_DICE = re.compile(r" \d*d[\d%f]", re.IGNORECASE)


class PlainSheets(ListedAttacks[Character, Rules]):
    equipment: PlainEquipment

    character_type = Character
    lists = ("natural_attacks", "skills")

    def __init__(self, rules: Rules, equipment: Equipment[Character, Rules]) -> None:
        super().__init__(rules, equipment)
        self.usual_skills = (*rules.skills, *rules.statistics)
        self.guide = _guide(rules)
        self.vocabulary = rules.vocabulary
        # An old name still means its figure, in a draft, a saved roll or a player's habit.
        self._by_folded = {names.fold(name): name for name in reversed(rules.figure_names)}
        for old, new in rules.renamed.items():
            self._by_folded[names.fold(old)] = self._by_folded[names.fold(new)]

    def blank(self, name: str, *, npc: bool = False) -> Character:
        stats = {name: statistic.start for name, statistic in self.rules.statistics.items()}
        character = super().blank(name, npc=npc).with_sheet(stats=stats, old_names=self.rules.renamed)
        for pool, meter in self.rules.meters.items():
            if meter.start is not None:
                character = character.lose(pool, self.rules.figures(character)[pool] - meter.start)
        return character

    def known_names(self, character: Character) -> list[str]:
        return self.rules.figure_names

    def _own_figure(self, entry: SheetEntry) -> tuple[str, str] | None:
        """Give the name and the figure of an entry for one of the game's own figures. Any other gives None."""
        for text in filter(None, [entry.text, entry.after("skills?")]):
            found = _NAME_AND_FIGURE.fullmatch(text)
            if found and names.fold(found["name"]) in self._by_folded:
                return self._by_folded[names.fold(found["name"])], found["figure"].replace(" ", "")
        return None

    def precedence(self, entry: SheetEntry) -> int:
        name, _ = self._own_figure(entry) or ("", "")
        return int(bool(name) and name not in self.rules.names_on_a_sheet())

    def read_entry(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        """The game's own figures come first, since one may be called Level, Power or anything else."""
        own = self._own_figure(entry)
        if own is None:
            return super().read_entry(character, entry, before)
        name, text = own
        syntax.refuse_current_over_maximum(name, text)
        if name in self.rules.statistics or name in self.rules.skills:
            return self._with_figure(character, name, text, entry, before)
        self._require_as_worked_out(name, text, character, before)
        return character

    def _with_figure(
        self, character: Character, name: str, text: str, entry: SheetEntry, before: Character
    ) -> Character:
        rules, sheet = self.rules, character.sheet
        listed = rules.statistics.get(name) or rules.skills[name]
        if entry.dashed and listed.least <= -int(text):
            raise Refusal(f"The dash could be a minus. Write “{name} {text}” or “{name} -{text}”.")
        figure = rules.read_from_sheet(before)[name]
        if parsing.integer(text) != figure:  # One that a change of the rules has put out of range can stay.
            figure = parsing.number(name, text, listed.least, listed.most)

        if name in rules.statistics:
            return character.with_sheet(stats=sheet.stats | {name: figure})
        if figure == listed.start:
            return character.with_sheet(skills=syntax.without(sheet.skills, name))
        return character.with_sheet(skills=syntax.put_figure(sheet.skills, name, figure, MOST_SKILLS, "skills"))

    def _require_as_worked_out(self, name: str, text: str, character: Character, before: Character) -> None:
        """A shown sheet can be pasted back with its derived values, but they can't be set."""
        rules = self.rules
        now = rules.figures(character)[name]
        if parsing.integer(text) not in {now, rules.figures(before)[name]}:
            formula = rules.derived[name] if name in rules.derived else rules.meters[name].maximum
            how = "" if formula == str(now) else f" It is worked out as {formula}."
            raise Refusal(f"{name} can't be set, since the game's rules make it {now}.{how}")

    def _read(self, character: Character, entry: SheetEntry, before: Character) -> Character:
        attack = entry.after("attacks?", "weapons?")
        if attack is None and _WITH_DICE.search(entry.text) and entry.after("skills?") is None:
            attack = entry.text
        # At a plain table, “Attack 3” is a figure like any other.
        if attack is not None and parsing.integer(attack) is None:
            return self.equipment.read_attack(character, attack)
        suit = entry.after("armou?r")
        if suit and parsing.integer(suit) is None:
            name, _ = entry.split(default="")
            if not names.exact(name, before.sheet.skills):
                raise Refusal(
                    "Armour isn't worn here. Give it as a figure, or as an item with a trait that protects."
                )
        skills = syntax.put_skill(
            character.sheet.skills,
            entry,
            self.rules.skills,
            others=[*self.rules.statistics, *self.rules.derived, *self.rules.meters],
            most=MOST_FIGURE,
            least=-MOST_FIGURE,
        )
        return character.with_sheet(skills=skills)

    def own_fields(self, character: Character) -> dict[str, str]:
        sheet, figures = character.sheet, self.rules.read_from_sheet(character)
        fields = {name: str(figures[name]) for name in self.rules.statistics}
        for name, level in sheet.skills.items():
            fields[f"skill {name}"] = str(level)
        for name in sheet.attacks:
            fields[f"attack {name}"] = in_full(character, name)
        return fields

    def own_lines(self, character: Character) -> list[Line]:
        rules = self.rules
        on_the_sheet, worked_out = rules.read_from_sheet(character), rules.figures(character)
        listed = {name: on_the_sheet[name] for name in rules.skills if on_the_sheet[name]}
        meters = [name for name in rules.meters if not names.exact(name, rules.statistics)]
        sections = {
            "Statistics": {name: on_the_sheet[name] for name in rules.statistics},
            "Skills" if rules.statistics or rules.test else "Stats": listed | character.sheet.skills,
            "Derived": {name: worked_out[name] for name in rules.derived},
            "Meters": {name: worked_out[name] for name in meters},
        }
        return [Line(heading, kit.side_by_side(figures)) for heading, figures in sections.items() if figures]

    def attack_lines(self, character: Character) -> dict[str, Line]:
        return {name: Line("Attack", f"{name} {in_full(character, name)}") for name in character.sheet.attacks}

    def value_of(self, character: Character, name: str) -> int | None:
        figures = self.rules.all_figures(character)
        if known := names.exact(Renames(self.rules.renamed).of(name), figures):
            return figures[known]
        return super().value_of(character, name)

    def with_present_names(self, character: Character) -> Character:
        rules, sheet, state = self.rules, character.sheet, character.state
        renames = Renames(renaming.since(sheet.old_names, rules.renamed, rules.figure_names))

        def with_new_names(weapon: Weapon) -> Weapon:
            on_wound = weapon.on_wound and renames.in_words(weapon.on_wound)
            return weapon.but(
                skill=renames.of_any(weapon.skill), type=renames.of_any(weapon.type), on_wound=on_wound
            )

        effects = {}
        for name, effect in state.effects.items():
            effects[name] = effect.but(changes=renames.in_changes(effect.changes))
        character = _with_each_weapon(character, with_new_names).with_sheet(
            stats=renames.in_keys(sheet.stats),
            skills=renames.in_keys(sheet.skills),
            homebrew=tuple(map(renames.in_gear, sheet.homebrew)),
            old_names=rules.renamed,
        )
        injuries = {name: renames.of(meter) for name, meter in state.injuries.items()}
        return character.with_state(spent=renames.in_keys(state.spent), effects=effects, injuries=injuries)

    def fitted(self, character: Character) -> Character:
        """Each figure goes where these rules keep it. A statistic that they lack stays, as a skill."""
        rules = self.rules
        character = self.with_present_names(character)
        sheet = character.sheet
        stats = dict(self.blank(character.name).sheet.stats)
        skills = {}
        for written, figure in (sheet.stats | sheet.skills).items():
            name = self._by_folded.get(names.fold(written), written)
            if name in stats:
                stats[name] = figure
            elif name in rules.derived or name in rules.meters:
                skills[f"Old {name}"[: names.LONGEST_NAME]] = figure
            elif name not in rules.skills or figure != rules.skills[name].start:
                skills[name] = figure
        if len(skills) > MOST_SKILLS:
            raise Refusal(f"{character.name} would have more than {MOST_SKILLS} skills.")

        return _with_each_weapon(character.with_sheet(stats=stats, skills=skills), self._fitting)

    def _fitting(self, weapon: Weapon) -> Weapon:
        meter = names.exact(weapon.type, self.rules.meters) if weapon.type else None
        known_tags = self.rules.attack.tags if self.rules.attack else ()
        tags = tuple(tag for tag in known_tags if tag in weapon.tags)
        cost = weapon.cost if self.rules.procedures.spendable else 0
        try:
            wound_riders.checked(weapon.on_wound, self.rules.vocabulary)
        except Refusal:  # These rules lack what it sets.
            weapon = weapon.but(on_wound=None)
        return weapon.but(type=meter, tags=tags, cost=cost)


def _with_each_weapon(character: Character, changed: Callable[[Weapon], Weapon]) -> Character:
    sheet = character.sheet
    pack = tuple(thing.but(attack=thing.attack and changed(thing.attack)) for thing in sheet.pack)
    natural = {name: changed(attack) for name, attack in sheet.natural_attacks.items()}
    return character.with_sheet(pack=pack, natural_attacks=natural)


def _guide(rules: Rules) -> Mapping[str, str]:
    guide = {}
    if rules.statistics:
        first_few = list(rules.statistics.items())[:3]
        guide[", ".join(f"{name} {min(figure.start + 1, figure.most)}" for name, figure in first_few)] = (
            "Statistics"
        )
    for name, skill in list(rules.skills.items())[:1]:
        guide[f"{name} {min(skill.start + 1, skill.most)}"] = "One of the game's skills"
    guide["skill Juggling 2"] = "Any other figure"
    if rules.attack:
        guide["attack Cudgel 1d6"] = "An attack, and its dice or number"
        guide["attack Bow 1d6 ranged bonus +1 skill Archery"] = "One from afar, with a bonus and its own skill"
        guide["attack Dart 1d4 thrown on wound harm 1 for 3 rounds"] = "One that is thrown and poisoned"
    if rules.attack and rules.attack.tags:
        guide[f"attack Maul 1d8 {rules.attack.tags[0]}"] = (
            f"One that is {names.listing(rules.attack.tags, 'or')}"
        )
    if rules.attack and rules.procedures.spendable:
        guide["attack Hex 1d8 cost 1"] = f"One that costs {rules.procedures.spendable[0]}"
    return guide | kit.GUIDE
