"""The dice language: `parse` reads it into a `tree`, `evaluate` rolls that, and `spread` gives its odds."""
