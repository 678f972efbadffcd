"""Reading and writing game files, as people really type them."""

import random
import re
import tomllib
from importlib import resources

import pytest

from rules import Attack, Check, Dice, Downtime, Refusal, load_game
from rules.files import reading, ready, writing
from rules.plain import sections
from rules.plain.game_file import Rules
from rules.play import rulebook, samples
from tests.support.games import HEADING, LANTERN, lantern

EXAMPLE = resources.files("rules.files").joinpath("example.toml").read_text(encoding="utf-8")
OURS = f"""{HEADING}based_on = "fading-suns"

[house]
vitality_bonus = 1

[wounds.Hacking.Injured]
automatic = "Stunned, Pain +1"
shock = "Limb Loss, Bleed +2, Dead (-6)"

[wounds.Sonic]
like = "Blunt"
"""
TRISTAT = f'{HEADING}based_on = "tristat"\n[derived]\nShock = "Health / 4"\n[meters]\nHealth = "Body * 10"\n'
FILES = {"lantern": LANTERN, "ours": OURS, "tristat": TRISTAT, "example": EXAMPLE, "plain": HEADING}
FILES |= {key: ready.text_of(key) for key in ready.READY}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_file_that_is_written_reads_back_the_same_and_in_the_same_order(text):
    file = reading.read(text)
    again = reading.read(writing.text_of(file.game()))
    assert (again.system, again.changes, again.house, again.gear) == tuple(vars(file).values())
    for section in ("meters", "statistics", "starters", "npcs"):
        assert list(again.changes.get(section, ())) == list(file.changes.get(section, ()))


def test_only_the_differences_are_changed():
    game = load_game(OURS)
    assert [str(effect) for effect in game.rules.wounds["Hacking"].injured.shock] == [
        "Limb Loss",
        "Bleed +2",
        "Dead (−6)",
    ]
    assert (game.house.vitality_bonus, game.rules.wounds["Sonic"].rows) == (1, game.rules.wounds["Blunt"].rows)
    tristat = load_game(TRISTAT)
    assert tristat.rules.figures(tristat.create("Pat", "Body 6"))["Shock"] == 15


def test_the_usual_rules_in_an_export_can_be_uncommented_and_change_nothing():
    for key in ("fading-suns", "tristat", "chaos"):
        text = writing.text_of(ready.game_file(key).game())
        uncommented = re.sub(r"(?m)^# (?!Only the)", "", text)
        assert len(tomllib.loads(uncommented)) > 3
        assert reading.read(uncommented).changes == {}


def test_a_library_loads_a_path(tmp_path):
    (tmp_path / "game.toml").write_text(LANTERN, encoding="utf-8-sig")
    assert load_game(tmp_path / "game.toml").title == "Lantern"


def test_the_example_has_every_key():
    written = set(re.findall(r"\w+", EXAMPLE))
    models = [model for model in vars(sections).values() if hasattr(model, "model_fields")]
    assert {name for model in models for name in model.model_fields} | set(Rules.changeable) <= written


def curly(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text)


@pytest.mark.parametrize(
    "typed",
    [
        curly(LANTERN),
        re.sub(r'"([^"]*)"', r"‘\1’", LANTERN),
        lantern('"6 + Nerve"', '"6 + Nerve”'),
        lantern('"6 + Nerve"', "„6\u00a0+ Nerve“"),
        LANTERN.replace("\n", "\r\n"),
        "\ufeff" + LANTERN,
        LANTERN.replace("true", "True"),
        re.sub(r"(?m)^(\[?)([a-z])", lambda found: found[1] + found[2].upper(), LANTERN),
        lantern('goal = "8"', "goal = 8", 'at = "0"', "at = 0", "{ start = 0 }", "0"),
        lantern("version = 1\n", "", '"woundkeeper', '"Woundkeeper', '"day"', '"Day"'),
        f"```toml\n{LANTERN}```\n",
        lantern("version = 1", 'version = "1"'),
    ],
    ids=range(12),
)
def test_a_file_as_a_phone_types_it_is_the_same_game(typed):
    assert reading.read(typed) == reading.read(LANTERN)


def test_curly_quotes_inside_text_are_kept_beside_a_line_that_a_phone_typed():
    text = lantern('"Winded"', '"Says “oof”"', '"Lantern"', "“Lantern”")
    assert load_game(text).rules.tables["Injuries"].rows[0].text == "Says “oof”"


def refusal_of(text):
    with pytest.raises(Refusal) as raised:
        reading.read(text)
    found = re.fullmatch(r"Line (\d+): (.*)\n(.*?)(?:\nA line that would work: ((?s:.*)))?", str(raised.value))
    assert found, raised.value
    return int(found[1]), found[3], found[4]


@pytest.mark.parametrize(
    ("text", "old", "new", "why"),
    [
        (LANTERN, 'maximum = "Might * 5"', 'maximun = "Might * 5"', "Did you mean maximum?"),
        (LANTERN, "[statistics]", "[statistcs]", "Did you mean statistics"),
        (LANTERN, "6 + Nerve", "6 + Nerv", "Did you mean Nerve?"),
        (LANTERN, "target.Guard", "target.Gaurd", "Did you mean target.Guard"),
        (LANTERN, 'uses = "Might"', 'uses = "Mite"', "Did you mean Might?"),
        (LANTERN, 'skill = "Brawl"', 'skill = "Brawll"', "Did you mean Brawl?"),
        (LANTERN, 'meter = "Blood"', 'meter = "Blod"', "Did you mean Blood?"),
        (LANTERN, 'table = "Injuries"', 'table = "Injury"', "Did you mean Injuries?"),
        (LANTERN, 'uses = "Might"', 'uses = "Xyz"', "Choose from Might, Nerve"),
        (LANTERN, "Armour = { start = 0 }", "Armour = 0.5", "whole numbers"),
        (LANTERN, '{ name = "Hurt", at = "maximum / 2",', '{ name = "Hurt",', "It is missing"),
        (LANTERN, "out = true", "owt = true", "Did you mean out?"),
        (LANTERN, 'goal + 4", success', 'goal + 4", sucess', "Did you mean success?"),
        (LANTERN, '"6 + Nerve"', "6 + Nerve", "need quotation marks"),
        (LANTERN, 'uses = "Might"', "uses = Might", "need quotation marks"),
        (LANTERN, 'goal = "8"', 'goal: "8"', "not a colon"),
        (LANTERN, 'goal = "8"', 'goal = "8', "isn't closed"),
        (LANTERN, '"tests -1" },', '"tests -1" }', "needs a comma"),
        (LANTERN, "{ start = 0 }", "{ start = 0", "isn't closed"),
        (LANTERN, "start = 0, uses", "start = 0 uses", "commas between"),
        (LANTERN, 'Guard = "6', 'Best Guard = "6', "needs quotation marks"),
        (LANTERN, '"1d6 + Nerve"', '"1d6 +"', "stops too soon"),
        (LANTERN, '"Might * 5"', '"Might * 1d6"', "can't have dice"),
        (LANTERN, 'goal = "8"', 'goal = "1d20"', "under “beside”"),
        (LANTERN, 'every = "day"', 'every = "month"', "It must be"),
        (LANTERN, "{ start = 0 }", "{ start = 0.5 }", "whole numbers"),
        (LANTERN, '"Might -1"', '"Mihgt -1"', "Did you mean Might?"),
        (LANTERN, 'on = "5-6"', 'on = "4-6"', "1-4 and 4-6 overlap"),
        (LANTERN, 'on = "5-6"', 'on = "6"', "No row is for 5"),
        (LANTERN, 'on = "5-6"', 'on = "5"', "No row is for 6"),
        (LANTERN, 'on = "1-4"', 'on = "2-4"', "No row is for 1"),
        (LANTERN, '"6 + Nerve"', '"6 + Nerve".', "Nothing can follow a value"),
        (LANTERN, '"Lantern"', '"The "Red" Lantern"', "Use single ones"),
        (LANTERN, "out = true", "out = true, colour = 3", "no key called “colour”"),
        (LANTERN, 'meter = "Blood"', 'tags = ["Heavy", "two-handed"]', "“two-handed” can't be a tag"),
        (LANTERN, '"tests -1" }', '"tests -1", again = true }', "no table to roll again"),
        (EXAMPLE, 'Strength = "Might"', 'Might = "Strength"', "The old name goes first"),
        (EXAMPLE, "start = 4", "start = 9", "more than the maximum"),
        (EXAMPLE, ", change = { Oil = 1 }", "", "does nothing"),
        (OURS, "bonus = 1", "bonus = 99", "10 or less"),
        (OURS, "Loss, Bleed", "Loss Bleed", "need commas"),
        (OURS, "Stunned, Pain", "Dead (-3), Pain", "for a Shock Test"),
        (TRISTAT, "Shock =", "Luck =", "only a game of your own"),
        (LANTERN, "version = 1", "version = 2", "newer Woundkeeper"),
        (LANTERN, '"woundkeeper-game"', '"game"', "saying what it is"),
        (OURS, '"fading-suns"', '"fading-sons"', "Did you mean fading-suns?"),
        (OURS, "vitality_bonus", "vitality_bonsu", "Did you mean vitality_bonus?"),
        (OURS, "Hacking.Injured", "Hackng.Injured", "Did you mean Hacking?"),
        (OURS, "Hacking.Injured", "Hacking.Injurd", "Did you mean Injured?"),
        (OURS, "Stunned, Pain", "Stuned, Pain", "Did you mean Stunned?"),
        (OURS, '"Blunt"', '"Blint"', "Did you mean Blunt?"),
        (TRISTAT, "Shock =", "Shok =", "Did you mean Shock?"),
        (TRISTAT, '"Body * 10"', '"Shock * 10"', "in a circle, through Health and Shock"),
    ],
    ids=lambda value: value[:25] if len(value) < 100 else "",
)
def test_a_fault_is_refused_with_its_line_its_cause_and_a_line_that_works(text, old, new, why):
    typed = text.replace(old, new, 1)
    number, cause, would_work = refusal_of(typed)
    lines = typed.split("\n")
    assert why in cause
    if "circle" not in why:  # Any line of a circle is at fault.
        assert lines[number - 1] != text.split("\n")[number - 1]
    lines[number - 1] = would_work
    if "Best Guard" in new:
        lines.insert(number, 'Guard = "6"')
    reading.read("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (lantern('"6 + Nerve"', '"Ward"\nWard = "Guard"'), "circle, through Guard and Ward"),
        (
            lantern('maximum = "Might * 5"\n', ""),
            "Line 16: [meters.Blood]\nCan't use meters.Blood.maximum. It is missing",
        ),
        (lantern('on = "1-4"', 'on = "low"'), "is no range"),
        (OURS.replace('based_on = "fading-suns"', ""), 'would work: based_on = "fading-suns"'),
        (OURS + '[wounds.Acid.Injured]\nshock = "Dead"', 'like = "Blunt"'),
        (lantern('Guard = "6 + Nerve"', 'Guard = "6"\nguard = "7"'), "given twice"),
        (lantern('Guard = "6 + Nerve"', 'Guard = "6"\nGuard = "7"'), "given twice"),
        (lantern('when = "total >= goal + 4", ', ""), "no later outcome could ever come up"),
        (lantern("Brawl = {", "Nerve = {"), "Another figure is called Nerve"),
        (lantern(more='[npcs.Ogre]\nsheet = "Might 9"'), "Can't use npcs.Ogre.sheet"),
        (lantern(more='[powers]\nFlare = "cost 1, damage 2"'), "nothing to pay a cost with"),
        (lantern(more="[powers]\nFlare = 2020-01-01"), "date or a time"),
        (lantern("2d6 + statistic", "(Might * 60)d6 + statistic"), "can throw 100 at once"),
        (OURS + '[wounds.Blunt]\nlike = "Sonic"', "likenesses go round in a circle"),
        (HEADING + "# " + "x" * 100_000, "at most 100,000 characters"),
        (HEADING + "a." * 2000 + "a = 1", "at most 8 deep"),
        (HEADING + "a = " + "[" * 2000, "at most 8 deep"),
        (HEADING + "a = " + "[\n" * 20_000, "too deep"),
        (HEADING + "a = " + "1" * 4500, "too long"),
        (
            HEADING + "[derived]\n" + "".join(f'F{n} = "{"1+" * 90}1"\n' for n in range(50)),
            "8,000 characters between",
        ),
        ("", "saying what it is"),
    ],
    ids=lambda value: "",
)
def test_other_files_that_are_refused(text, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        reading.read(text)


def test_dice_that_skip_totals_need_no_row_for_them():
    rows = 'rows = [{ on = "11-36", text = "Low" }, { on = "41-66", text = "High" }]'
    table = load_game(f'{HEADING}[tables.Finds]\nroll = "1d6 * 10 + 1d6"\n{rows}').rules.tables["Finds"]
    assert [table.row_for(total).text for total in (36, 41)] == ["Low", "High"]


def test_names_in_stats_are_spelt_as_the_game_has_them():
    game = load_game(lantern('"tests -1"', '"harm blood 1"', more='[items]\nSalve = "heal blood 2"'))
    assert (game.rules.items["Salve"], game.rules.procedures.levels["Blood"][0].changes[0].subject) == (
        "heal Blood 2",
        "Blood",
    )


SCRAPS = [
    "0", "-1", "99999", "true", "[]", "{}", '""', '"1d6"', '"Might"', "[1]", "[{}]", "{ name = 1 }",
    "1.5", "d", "(", ")", "weapon", "total", "goal", "target.", ".left", "maximum",
    "count(1)", "matching", " and ", "!!", "kh9", "/ 0", "“", "\n", ",",
]  # fmt: skip


def damaged(chance, text):
    """Swap a value, a word or a line for something else."""
    pattern = chance.choice([r'"[^"\n]*"', r"\w+", r"\w+", r"(?m)^.+$", r"\{.*?\}", r"."])
    parts = list(re.finditer(pattern, text[len(HEADING) :]))
    if not parts:
        return text
    part = chance.choice(parts)
    other = chance.choice([chance.choice(SCRAPS), chance.choice(parts)[0], "", part[0] + chance.choice(SCRAPS)])
    return text[: len(HEADING) + part.start()] + other + text[len(HEADING) + part.end() :]


def play_a_little(game, chance):
    dice = Dice(lambda sides: chance.randint(1, sides))
    rulebook.topics(game)
    one, other = samples.character(game), samples.foe(game)
    game.system.build_pages(game.sheets, one)
    assert game.sheets.read(one, game.text(one), whole=True).character == one
    game.turns.initiative(one, game.turns.modes[0], dice, None)
    for _ in range(5):
        assert game.roll(one, Check(skill="3"), dice).steps
        result = game.attack(one, other, Attack(), dice)
        assert result.headline
        assert result.steps
        assert result.ending in game.harm.endings
        one, other = result.characters
        other = game.pass_time(game.end_round(other, dice).character, Downtime(duration=30)).character
        game.harm.status(other)


@pytest.mark.slow
def test_any_damaged_file_is_refused_or_can_be_played(seed):
    chance, loaded = random.Random(seed), 0
    for _ in range(150):
        text = chance.choice([LANTERN, EXAMPLE[EXAMPLE.index("format") :], *FILES.values()])
        for _ in range(chance.choice([1, 1, 2])):
            text = damaged(chance, text)
        try:
            game = load_game(text)
            loaded += 1
            assert reading.read(writing.text_of(game)).changes == game.rules.changes
            play_a_little(game, chance)
        except Refusal:
            continue
    assert 10 < loaded < 140
