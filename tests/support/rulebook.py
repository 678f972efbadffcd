"""The Fading Suns tables as printed, kept apart from the data that the game plays by."""

from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def printed(name):
    lines = (FIXTURES / name).read_text(encoding="utf-8").replace("−", "-").splitlines()[1:]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def assert_holds(new, old):
    """Everything in the old is in the new, which may have gained fields."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def assert_holds_entries(new, old, moved_to):
    """The same for a journal, whose own channel has moved, and in which people are now known by id."""
    home = old[0]["channel"]
    for now, was in zip(new, old, strict=True):
        assert now["channel"] == (moved_to if was["channel"] == home else was["channel"])
        assert_holds(now, _without(was, {"channel", "about", "answers", "is_an_undo", "reveals"}))


def _without(data, fields):
    if isinstance(data, dict):
        return {key: _without(value, fields) for key, value in data.items() if key not in fields}
    return [_without(item, fields) for item in data] if isinstance(data, list) else data
