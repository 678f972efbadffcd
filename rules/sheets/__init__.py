"""Character sheets as text: the syntax that all games share, and the interface that reads and writes it."""
