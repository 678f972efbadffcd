"""What to do next, and the way to every command."""
