"""The Discord bot. docs/architecture.md maps it."""
