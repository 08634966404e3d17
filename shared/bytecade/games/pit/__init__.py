"""Falling blocks in three dimensions, seen from above."""
