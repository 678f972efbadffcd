"""Work that no command asks for."""
