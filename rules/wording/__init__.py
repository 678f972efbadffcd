"""Putting facts into words. No other part of the rules writes a result's sentences."""
