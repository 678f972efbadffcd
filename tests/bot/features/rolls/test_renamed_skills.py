"""A challenge's button that was drawn before its skill was renamed."""

from types import SimpleNamespace

import pytest

from bot.features.rolls import challenge_goes
from rules import Check, Refusal


def test_the_refusal_names_the_change_of_rules(monkeypatch):
    monkeypatch.setattr(challenge_goes, "_ways", lambda context, go: {"Grit": Check()})
    context = SimpleNamespace(game=SimpleNamespace(rules=SimpleNamespace(renamed={"Bold": "Grit"})))
    with pytest.raises(Refusal, match="The rules have changed, and Bold is called Grit now"):
        challenge_goes._way_chosen(context, None, challenge_goes._checksum("Bold"))
