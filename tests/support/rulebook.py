"""The Fading Suns tables as printed, kept apart from the data that the game plays by."""

from collections import Counter
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def printed(name):
    lines = (FIXTURES / name).read_text(encoding="utf-8").replace("−", "-").splitlines()[1:]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def assert_holds(new, old):
    """Everything in the old is in the new, which may have gained fields."""
    if isinstance(old, dict) and {"sheet", "state"} <= old.keys():
        _assert_same_character(new, old)
    elif isinstance(old, dict) and "offstage" in old and "character" in old:
        assert (new.get("scene") == 1) == old["offstage"]
        assert_holds(new, _without(old, {"offstage"}))
    elif isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def _assert_same_character(new, old):
    """Weapons, armour, a shield, items and money were kept apart, and are now in one pack."""
    was, now = dict(old["sheet"]), new["sheet"]
    things, in_use = Counter(), [*was.pop("weapons", ()), *was.pop("armour", ()), *was.get("attacks", ())]
    if shield := was.pop("shield", 0):
        in_use.append(f"Energy Shield {shield}")
    things.update(in_use)
    things.update(was.pop("items", {}))
    for name, counter in was.pop("counters", {}).items():
        if name in now.get("counters", ()):
            assert_holds(now["counters"][name], counter)
        else:
            assert not counter.get("most")
            things[name] += counter.get("value", 0)

    natural, pack = [*now.get("natural_weapons", ()), *now.get("natural_attacks", ())], now.get("pack", ())
    held = Counter(natural)
    for thing in pack:
        held[thing["name"]] += thing.get("count", 1)
    assert held == things
    assert sorted([*natural, *(thing["name"] for thing in pack if thing.get("used_as"))]) == sorted(in_use)
    attacks = {thing["name"]: thing.get("attack") for thing in pack} | now.get("natural_attacks", {})
    assert_holds(attacks, was.pop("attacks", {}))
    assert_holds(now, was)
    state = {key: value for key, value in old["state"].items() if key != "last_weapon" or value}
    assert_holds(new["state"], state)
    assert_holds(new, {key: value for key, value in old.items() if key not in {"sheet", "state"}})


def fights_in(old_campaign):
    """Takes them out, and gives them under the names that their parts have now."""
    fights = [old_campaign.pop("combat"), *old_campaign.pop("more_fights", ())]
    for fight in fights:
        fight["order"] = fight.pop("fight")
    return fights


def assert_holds_entries(new, old, moved_to):
    """The same for a journal, whose own channel has moved, and in which people are now known by id."""
    home = old[0]["channel"]
    for now, was in zip(new, old, strict=True):
        assert now["channel"] == (moved_to if was["channel"] == home else was["channel"])
        expected = _without(was, {"channel", "about", "answers", "is_an_undo", "reveals"})
        if was["story"].get("is_an_undo"):  # The entries are numbered afresh.
            cited = now["story"]["reversal"].get("of")
            assert not cited or new[cited - 1]["undone"]
            expected["story"]["lines"][0]["label"] = f"Entry #{cited}" if cited else "An earlier entry"
        assert_holds(now, expected)


def _without(data, fields):
    if isinstance(data, dict):
        return {key: _without(value, fields) for key, value in data.items() if key not in fields}
    return [_without(item, fields) for item in data] if isinstance(data, list) else data


def rewritten(game, character, sheet):
    """As the editor's form leaves a character whose whole sheet is replaced."""
    return game.sheets.read(character, sheet, whole=True).character
