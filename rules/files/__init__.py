"""Game files as people have them: reading, writing and editing one, and the ready games."""
