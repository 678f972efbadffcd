"""Dice that fall as a test says."""

from collections import deque

from rules import Dice


class Script:
    """A die that gives the faces it was loaded with, and fails the test if it runs out."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.fallback = None

    def __call__(self, sides):
        if not self.faces and self.fallback:
            return self.fallback(sides)
        assert self.faces, f"An unexpected d{sides} was rolled"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"{face} was scripted for a d{sides}"
        return face


def played(rule, *arguments, faces=(), **options):
    """Run a rule whose last argument is the dice, and check that it rolls exactly these."""
    script = Script(*faces)
    result = rule(*arguments, Dice(script), **options)
    assert not script.faces, f"{list(script.faces)} were never rolled"
    return result
