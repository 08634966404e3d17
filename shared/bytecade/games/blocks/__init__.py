"""Falling blocks, for one to four players."""
