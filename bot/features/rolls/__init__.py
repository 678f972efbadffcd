"""Rolling outside an attack: tests, calls, blind rolls and free dice."""
