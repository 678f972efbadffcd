"""What all games share: the interface that each implements, and the data that goes in and comes out."""
