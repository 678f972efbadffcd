"""A game as a value: its rules, the parts that play them, and the steps that every game shares."""
