"""Setting a table up, its GMs and its channels."""
