"""Ways to play that many tests share."""

from pathlib import Path
from random import Random

from bytecade import font
from bytecade.storage import snapshot
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools import boards, choices, scenario
from bytecade_tools.bench.bad_cable import Wire
from bytecade_tools.games import OURS, Shelf, words_of

# For `runner.run`, whose steps may then import it.
DRIVER = {"driver": (Path(__file__).parent / "device/on_micropython.py").read_text()}
DESKTOP = boards.profile("desktop")
# One board for each size of display.
SIZES = ("tinycircuits_thumby_color", "pybadge", "pimoroni_picosystem", "desktop")
# Random presses seldom leave a game, so they start afresh from each of these. '' is the games.
LAUNCHER_ROWS = ("", "SCORES", "OPTIONS", "HOW TO PLAY", "ABOUT")


def begin(game, input="", start=None, seed=1, **options):
    table = {"game": game, "seed": seed, "input": input, "options": options, "start": start or {}}
    return scenario.Run(scenario.from_table(table, DESKTOP))


def play(game, input="", start=None, seed=1, **options):
    return begin(game, input, start, seed, **options).finish()


def blocks(input="", start=None, **options):
    return play("blocks", input, start, **options)


def end_state(game):
    return words_of(OURS.kind(game.TITLE.lower())).end_state(game)


def quad(width=10, above=()):
    """An upright I in four rows that it fills. One more cell keeps the field from emptying."""
    rows = [*above, "#" + "." * (width - 1)] + ["#" * (width - 1) + "."] * 4
    return {"field": rows, "piece": {"name": "I", "turns": 1, "x": width - 3, "y": 0}}


class Handheld(Machine):
    """A virtual board that has booted, and fails the test if its firmware stops."""

    def __init__(
        self,
        board,
        game="",
        demo=False,
        seed=1,
        save=None,
        start=None,
        waits=False,
        games=(),
        **options,
    ):
        """Only if it `waits` are there a join screen and a countdown."""
        settings = [f"{name}={value}" for name, value in options.items()]
        overrides = choices.overrides(game, settings, boards.profile(board), Shelf(games))

        def on_start(arcade):
            arcade.waits_for_people = waits
            arcade.seed = seed
            arcade.overrides = overrides
            arcade.start(game, demo)
            if start is not None:
                table = {"game": game, "options": options, "start": start}
                position = scenario.from_table(table, boards.profile(board))
                arcade.on_game = lambda session: position.prepare(session.game, [])

        super().__init__(MODELS[board], on_start, save, seed, games)
        self.run(1)

    @property
    def scene(self):
        return self.arcade.scene

    @property
    def showing(self):
        """A dialog's title, or else the scene's class."""
        return getattr(self.scene, "title", type(self.scene).__name__)

    def run(self, frames):
        for _ in range(frames):
            self.frame()
        if self.hardware.errors:
            raise self.hardware.errors[0]

    def until(self, showing, frames=3000):
        for _ in range(frames):
            if self.showing == showing:
                return
            self.run(1)
        raise AssertionError(f"{self.showing} never became {showing}")

    def button(self, place, seat=0):
        return next(b for b in self.hardware.model.buttons if (b.place, b.seat) == (place, seat))

    def hold(self, places, frames, seat=0):
        for down in (True, False):
            for place in places.split("+"):
                self.hardware.set_button(self.button(place, seat), down)
            self.run(frames if down else 2)

    def press(self, words):
        for word in words.split():
            self.hold(word, 1)

    def pause(self):
        self.hold("a+b", 32)

    def drop_until_over(self):
        while not self.scene.game.over:
            self.press("up")
        self.run(95)

    def choose(self, label):
        """Move the cursor to a row of the launcher, a dialog or an options screen."""
        scene = self.scene
        labels = getattr(scene, "labels", None) or [choice[0] for choice in scene.choices]
        labels = [text.rstrip("*") for text in labels]
        for _ in range(len(labels) + 1):
            if self.scene.cursor == labels.index(label):
                return
            self.press("down")
        raise AssertionError(f"the cursor never reached {label}")

    def pick(self, *labels):
        for label in labels:
            self.choose(label)
            self.press("a")

    def play_card(self, mode="CUSTOM"):
        """From the launcher, start the game whose card is lit."""
        self.press("a")
        self.pick(mode)
        if getattr(self.scene, "controls", None):
            self.press("a")

    def quit(self, how="QUIT"):
        """From the pause menu. A score that earns a place gets the initials that are offered."""
        self.pick(how, how)
        if self.showing == "Initials":
            self.press("a a a")

    def open_launcher(self, row):
        self.arcade.go(self.arcade.scenes.launcher, "", row)
        self.run(1)

    def mash(self, frames, seed, places=("left", "right", "up", "down", "a", "b")):
        """Random presses, for as long as the game lasts."""
        random = Random(seed)
        for _ in range(frames):
            if self.scene.game.over:
                break
            if random.random() < 0.3:
                button = self.button(random.choice(places))
                self.hardware.set_button(button, button not in self.hardware.pressed)
            if self.arcade.device.pads[0] & 48 == 48:
                self.hardware.set_button(self.button("a"), False)
            self.run(1)

    def assert_picture_is_a_full_repaint(self):
        session = self.scene
        for _ in range(200):
            session.draw()
            if not session.undrawn:
                break
        else:
            raise AssertionError("drawing never caught up")
        patched = bytes(self.panel.pixels)
        self.panel.pixels[:] = b"\x55" * len(patched)
        step = self.arcade.scenes.show(self.arcade, session)
        while step is not session:
            step = step.take(self.arcade)
        differing = (
            [n // 2 for n, (a, b) in enumerate(zip(patched, self.panel.pixels)) if a != b]
            if patched != self.panel.pixels
            else []
        )
        assert not differing, f"first at y, x = {divmod(differing[0], self.panel.size[0])}"


class TextWatcher:
    """Fails if a glyph is sent partly over another, or a screen's text is not all in the font."""

    def __init__(self, device):
        self.glyphs = {}
        pen = device.importer.load("bytecade.text").Pen
        glyph, put = pen.glyph, device.arcade.screen.put
        self.inside = False

        def watched_glyph(pen, x, y, code):
            assert code == ord("?") or font.place(code) != font.place(ord("?")), chr(code)
            self.inside = True
            glyph(pen, x, y, code)
            self.inside = False
            box = (x, y, pen.advance, pen.height)
            # Text may be replaced by text on the same line.
            for old in self.under(*box):
                assert abs(old[1] - y) <= 2, f"{chr(code)} is over {self.glyphs[old]}"
                del self.glyphs[old]
            if code != 32:
                self.glyphs[box] = chr(code)

        def watched_put(x, y, width, height, pixels):
            for old in () if self.inside else self.under(x, y, width, height):
                del self.glyphs[old]
            put(x, y, width, height, pixels)

        pen.glyph, device.arcade.screen.put = watched_glyph, watched_put

    def under(self, x, y, width, height):
        return [
            (a, b, w, h)
            for a, b, w, h in self.glyphs
            if a < x + width and x < a + w and b < y + height and y < b + h
        ]

    def shows(self, words):
        text = "".join(self.glyphs[box] for box in sorted(self.glyphs, key=lambda b: (b[1], b[0])))
        return words.replace(" ", "") in text


class Pair:
    def __init__(self, first, second, seed=1, damage=0):
        self.devices = (first, second)
        self.random = Random(seed)
        self.wires = [Wire(self.random, damage) for _ in range(2)]
        self.sessions = [None, None]
        for side, device in enumerate(self.devices):
            device.hardware.cable = self.wires[side]
            self.wires[side].other = self.wires[1 - side]
            device.arcade.on_game = lambda new, side=side: self.sessions.__setitem__(side, new)

    def plug(self, plugged):
        for wire in self.wires:
            wire.plugged = plugged

    def run(self, frames):
        for _ in range(frames):
            for device in self.devices:
                device.run(1)

    def showing(self):
        return [device.showing for device in self.devices]

    def states(self):
        return [snapshot.freeze(one.game, []) for one in self.sessions]
