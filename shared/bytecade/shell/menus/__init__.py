"""Every screen that is not a game. These are loaded on demand, and may allocate."""
