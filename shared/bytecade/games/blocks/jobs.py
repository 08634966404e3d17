"""The buttons that an owner can give a job to, and those jobs."""

from bytecade.buttons import DOWN, DROP, TURN_X, UP, A, B, C

JOBS = ("auto", "turn", "back", "flip", "drop", "hold", "fall", "none")
# Pit's `back_x`, which on a keyboard is where players expect a half turn.
SPARE = TURN_X << 3
# Each one's option and label. Of two buttons with one job, the picture shows the earlier.
BUTTONS = (
    (A, "button_a", "A BUTTON"),
    (B, "button_b", "B BUTTON"),
    (C, "button_c", "3RD BUTTON"),
    (DROP, "button_drop", "DROP BUTTON"),
    (UP, "button_up", "UP BUTTON"),
    (DOWN, "button_down", "DOWN BUTTON"),
    (SPARE, "button_spare", "SPARE KEY"),
)
