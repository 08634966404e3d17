"""What is said, but for each shed's greeting, which is in its map. A blank line turns the page."""

WELCOME = """Odda: Ah, the new porter! The ferry sails at dawn...

...and all twelve of my sheds are in a muddle.

Pick an open door. I'd help you, but... flippers."""

GOSSIP = (
    "Odda: Stuck? Two sheds are always open, so try the other.",
    "Odda: Work backwards. Ask where the last push must come from.",
    "Odda: What's in the crates? Smaller crates, mostly.",
)
LOCKED = "It's locked. Tidy another shed first."

HELP = "Take a breather."
HELP_CHOICES = ("Carry on", "Start again", "Show me half", "To the quay")
TIDY = "All tidy! There is a shorter way."
HELPED = "All tidy! Do it alone for a star."
PERFECT = "Not a step wasted. A gold star!"
TIDY_CHOICES = ("Next shed", "Try again", "To the quay")

ENDING = """The ferry slips out on the tide, with every crate aboard.

Odda: Well, nearly every crate. Come back for the rest of those stars!"""
GOLDEN_ENDING = """Odda: Twelve stars! In forty years I only got three.

Take my cap, Harbour Master. I'm going swimming."""
