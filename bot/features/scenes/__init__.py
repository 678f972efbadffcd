"""Private threads: what they keep to themselves, and what other places are told."""
