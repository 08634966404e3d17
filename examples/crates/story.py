"""All that is said. A blank line turns the page."""

WELCOME = """Odda: Ah, the new porter! The ferry sails at dawn...

...and all twelve of my sheds are in a muddle.

Pick an open door. I'd help you, but... flippers."""

# One for each shed, on the first visit.
GREETINGS = (
    "Odda: Push the crate onto the yellow mark.\n\nB takes back a step, and A is for help.",
    "Odda: You can push, but never pull. Mind the corners!",
    "Odda: Do a shed in par, and I'll put a star on its door.",
    "Odda: Sometimes a crate has to go the wrong way first.",
    "Odda: The tide got in. Luckily, crates float.",
    "Odda: Three crates, two marks. Choose your raft with care.",
    "Odda: That's the café's order. Don't sink the crème brûlée.",
    "Odda: One bridge is plenty. But where?",
    "Odda: The fish store. Your boots grip on ice. Crates don't.",
    "Odda: A sliding crate stops at the first dry floor.",
    "Odda: I lost a whole winter to this one.",
    "Odda: Ice and water both. Is that the ferry's horn?",
)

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
