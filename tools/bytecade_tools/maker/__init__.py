"""For people who write games: `bytecade new` and `bytecade check`."""
