"""The Discord bot. Imports point down: cogs, replies, play, storage, and then the rules."""
