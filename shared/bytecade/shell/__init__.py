"""What surrounds a game: the launcher, menus and the change from one scene to the next."""
