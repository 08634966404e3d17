"""What outlives a power cycle: options, scores and suspended games."""
