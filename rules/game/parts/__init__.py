"""The parts that a system supplies to play with. `Sheets` and `Equipment`, in `rules.sheets`, are the others.

Each part has a few methods that must be written, and others with defaults. A part does only what is its
game's own: `deeds`, `refereeing` and `timekeeping` make the checks that all games share, and then call it.
"""
