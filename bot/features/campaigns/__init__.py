"""A whole table going out to files, and coming back in."""
