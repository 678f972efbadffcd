"""What every feature runs on: a table's records, the one write path, and replies as data."""
