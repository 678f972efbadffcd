"""A fight's ground: laying it out, telling of it, where there is to go, and what its map shows."""
