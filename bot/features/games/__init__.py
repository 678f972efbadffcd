"""A table's own rules: changing a wound table, editing a game, and its file."""
