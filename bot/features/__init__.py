"""What each command does, a module or folder to a feature. Nothing here knows Discord."""
