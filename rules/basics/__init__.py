"""What all the rules stand on: names, refusals, frozen models, and reading what people type."""
