"""Fights: who is in them, whose turn it is, and their buttons."""
