"""How sprites and a camera are drawn. Only a game that shows one of them loads any of this."""
