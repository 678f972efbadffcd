"""Embeds, buttons and files, made from what commands have to say. Nothing here changes a game."""
