"""The picture of a dialogue."""
