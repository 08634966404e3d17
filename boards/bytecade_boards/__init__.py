"""Board profiles: a module of data for each CircuitPython board id. See docs/boards.md."""

# Boards that use another's profile.
ALIASES = {
    "raspberry_pi_pico_w": "raspberry_pi_pico",
    "raspberry_pi_pico2": "raspberry_pi_pico",
    "raspberry_pi_pico2_w": "raspberry_pi_pico",
}
