"""The slash commands. Each reads its options and makes one call."""
