"""Small actions and first aid, and what a GM does to characters by hand."""
