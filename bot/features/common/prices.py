"""Holding a button to the price that it showed."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256

from rules import Refusal
from rules.game.game import Game

FREE = ""  # The checksum of no price.
_LETTERS = 3  # In the largest fight, a panel's id has room for no more.


def _in_words(price: Mapping[str, int]) -> str:
    """Write what is taken from each pool, as in “2 Luck and 1 Wind”."""
    return " and ".join(f"{amount} {pool}" for pool, amount in sorted(price.items()) if amount > 0)


def checksum(price: Mapping[str, int]) -> str:
    """Give the letters that stand for a price in a button's id, where pools' names may not fit."""
    words = _in_words(price)
    if not words:
        return FREE
    digest = sha256(words.encode()).digest()
    return urlsafe_b64encode(digest).decode()[:_LETTERS]


def of_bet(game: Game, bet: int) -> str:
    """Give the checksum of a bet's price."""
    return checksum(game.checks.price_of_bet(bet))


def require_as_shown(shown: str, price: Mapping[str, int], advice: str = "Press Roll again.") -> None:
    """Refuse a press that would spend something other than its button showed. Spending nothing is safe."""
    if checksum(price) not in {shown, FREE}:
        raise Refusal(f"The rules have changed, and that costs {_in_words(price)} now. {advice}")
