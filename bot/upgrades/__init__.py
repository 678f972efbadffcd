"""Converting what versions 1 and 2 stored or exported, once. Nothing else reads their journals."""
