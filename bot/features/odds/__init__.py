"""The chances of a roll, and the forecast of an encounter."""
