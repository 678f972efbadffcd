"""What each command does, with no Discord in it: who may, load, call the rules, commit."""
