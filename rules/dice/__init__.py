"""Dice: throwing them, reading their notation, and working out exact odds."""
