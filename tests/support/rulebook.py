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
