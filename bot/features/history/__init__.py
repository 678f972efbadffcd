"""What the journal gives: undo, the recap and the log."""
