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


def checksum(game: Game, bet: int, price: Mapping[str, int]) -> str:
    """Give the letters that stand for a price and its bet's gain in an id, where pools' names may not fit."""
    words = _in_words(price)
    if not words:
        return FREE
    if gain := game.checks.gain_of_bet(bet):
        words += f" for {gain}"
    digest = sha256(words.encode()).digest()
    return urlsafe_b64encode(digest).decode()[:_LETTERS]


def of_bet(game: Game, bet: int) -> str:
    """Give the checksum of a bet's price, and of what it adds."""
    return checksum(game, bet, game.checks.price_of_bet(bet))


def require_as_shown(
    shown: str, game: Game, bet: int, price: Mapping[str, int], advice: str = "Open the panel again."
) -> None:
    """Refuse a press that would spend or add something other than it showed. Spending nothing is safe."""
    if checksum(game, bet, price) not in {shown, FREE}:
        gain = game.checks.gain_of_bet(bet)
        adds = f", with a boost of +{gain}" if gain else ""
        raise Refusal(f"The rules have changed, and that costs {_in_words(price)} now{adds}. {advice}")


def require_bet_as_shown(shown: str, game: Game, bet: int) -> None:
    """Refuse a press on a bet whose price or gain has changed since its button was drawn."""
    require_as_shown(shown, game, bet, game.checks.price_of_bet(bet), "Press Roll again.")
