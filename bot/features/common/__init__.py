"""What many features share: telling results, numbered groups, and moving NPCs between scenes."""
