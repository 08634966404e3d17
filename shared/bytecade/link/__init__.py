"""Two devices playing one match over a serial cable. docs/formats.md has the protocol."""
