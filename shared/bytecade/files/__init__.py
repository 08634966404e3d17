"""A game's pictures and maps, as a board reads them. docs/formats.md has the layouts."""
