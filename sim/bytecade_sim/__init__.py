"""The virtual handheld and its window."""
