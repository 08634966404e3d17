"""What the tests of the site share."""

import base64
import io
import json
import zlib
from pathlib import Path

from PIL import Image, ImageChops

from bytecade_sim import keys
from bytecade_sim.machine import Machine
from drive_folders import BOOT, THEIRS
from support import Handheld

GAME = Path(__file__).with_name("dot.py")
CODES = {"a": "KeyX", "b": "KeyZ", "c": "KeyC", "menu": "Escape", "drop": "Space"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NO_WAITING = """
  const wait = setTimeout;
  window.setTimeout = (then, ms) => wait(then, ms === 1500 ? 1 : ms);
"""
OWNED = THEIRS | {"boot_out.txt": BOOT.format("9.2.9", "samd51", "pybadge").encode()}


def fill(page, files):
    page.evaluate("files => fillDrive(files)", {p: d.decode("latin-1") for p, d in files.items()})


def read(page):
    return {path: data.encode("latin-1") for path, data in page.evaluate("readDrive()").items()}


def picture(page, canvas="#screen"):
    address = page.locator(canvas).evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


def link(name, files):
    """As docs/web.md describes one."""
    listing = json.dumps([name, *([path, len(data)] for path, data in files.items())])
    packed = zlib.compress(listing.encode() + b"\n" + b"".join(files.values()))
    return "#play=1" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def game(tick="pass", top=""):
    """The files of a small game called `tiny`."""
    lines = "".join(f"        {line}\n" for line in tick.splitlines())
    source = GAME.read_text().replace("<b>DOT</b>", "TINY")
    return {"tiny.py": f"{source[: source.index('        self.dot.x +=')]}{lines}\n{top}".encode()}


class _AsOnThePage(Machine):
    """It has no cable, and the desktop board's buttons are called after their keys."""

    def __init__(self, model, on_start, *rest):
        def start(arcade):
            arcade.device.specs.has_link = False
            if model.board_id == "desktop" and self.keys:
                usual = keys.layout("usual")
                names = [usual[button.seat, button.place][0].title() for button in model.buttons]
                labels = "\n".join(names).replace("Escape", "Esc").replace("Kp", "Num")
                arcade.device.labels = labels
            on_start(arcade)

        super().__init__(model, start, *rest)


class Twin(Handheld, _AsOnThePage):
    """A simulator that notes what is done to it."""

    def __init__(self, *arguments, keys=True, games=(GAME,), **options):
        """With no `keys`, it is a phone's."""
        self.events = []
        self.keys = keys
        super().__init__(*arguments, waits=True, games=games, **options)
        self.events.clear()
        set_button = self.hardware.set_button

        def noting(button, down):
            code = CODES.get(button.place, "Arrow" + button.place.title())
            self.events.append(("keydown" if down else "keyup", code))
            set_button(button, down)

        self.hardware.set_button = noting

    def frame(self):
        self.events.append(("step", 1))
        super().frame()

    def count_down(self):
        while not self.arcade.session.game.ticks:
            self.run(1)

    def lead(self, page):
        page.evaluate("events => replay(JSON.parse(events))", json.dumps(self.events))
        self.assert_matches(page)

    def assert_matches(self, page):
        self.events.clear()
        shown = picture(page)
        assert shown.size == self.panel.size and len(shown.getcolors()) > 2
        assert ImageChops.difference(shown, self.panel.image()).getbbox() is None
