"""Making, changing and speaking as characters."""
