"""The window: paces the virtual board at 60 Hz, shows it, and takes the function keys."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from bytecade import TICKS_PER_SECOND
from bytecade_firmware.profile import ROLES
from bytecade_sim import body, keys, overlays
from bytecade_sim.clips import Clip
from bytecade_sim.inputs import Inputs
from bytecade_sim.machine import Machine
from bytecade_sim.mixer import Mixer
from bytecade_sim.models import Model
from bytecade_sim.sdl import controller, pygame
from bytecade_sim.user_files import UserError

_TICK_SECONDS = 1 / TICKS_PER_SECOND
_MOST_BEHIND_SECONDS = 0.1
_NOTE_SECONDS = 3
_LINGER_SECONDS = 1
_WATCH_FRAMES = 30
_FAULTS_SHOWN = 3
_JOBS = {
    "a": "turn, choose",
    "b": "turn back, go back",
    "c": "hold",
    "drop": "drop",
    "menu": "pause",
}
_NO_DISPLAY = "there is no display to open a window on. Try --headless --ticks N --shot F.png"


class Visit(Protocol):
    clip: Clip
    on_start: Callable[[Any], None]

    def boot(self) -> Machine: ...
    def scenario_text(self) -> str: ...


def _open_display() -> None:
    asked = os.environ.get("SDL_VIDEODRIVER")
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not (asked or desktop):
        raise UserError(_NO_DISPLAY)
    try:
        pygame.display.init()
    except pygame.error:
        raise UserError(_NO_DISPLAY) from None
    if not asked and pygame.display.get_driver() in ("dummy", "offscreen"):
        raise UserError(_NO_DISPLAY)
    pygame.font.init()
    pygame.joystick.init()
    controller.init()


def _new_file(suffix: str) -> Path:
    paths = (Path(f"bytecade-{number}{suffix}") for number in count(1))
    return next(path for path in paths if not path.exists())


class Window:
    def __init__(self, visit: Visit, model: Model, keys_choice: str) -> None:
        keymap = keys.load(keys_choice)
        _open_display()
        self.inputs = Inputs(model, keymap)
        self.body = body.Body(model, self.inputs.key_name)
        self.open = True
        self.frozen = self.shows_keys = self.shows_traffic = self.tints = False
        self.ticks = 0
        self._visit = visit
        self._model = model
        self._mixer = Mixer()
        self._traffic = overlays.Traffic(model)
        self._note = ("", 0.0)
        self._windowed: tuple[int, int] | None = None
        self._drawn: object = None
        self._commands: dict[int, tuple[str, Callable[[], None]]] = {
            pygame.K_F1: ("these keys", lambda: self._toggle("shows_keys")),
            pygame.K_F2: ("hide or show the body", self._toggle_body),
            pygame.K_F3: ("tiles and bytes sent", lambda: self._toggle("shows_traffic")),
            pygame.K_F4: ("tint what is redrawn", lambda: self._toggle("tints")),
            pygame.K_F5: ("freeze", lambda: self._toggle("frozen")),
            pygame.K_F6: ("step one tick", self._step),
            pygame.K_F7: ("save a screenshot", lambda: self._save(".png", self._write_shot)),
            pygame.K_F8: ("save the last ten seconds", lambda: self._save(".gif", self._write_gif)),
            pygame.K_F9: (
                "save the game as a scenario",
                lambda: self._save(".toml", self._write_game),
            ),
            pygame.K_F11: ("full screen", self._toggle_full_screen),
        }
        desktop = pygame.display.get_desktop_sizes()[0]
        room = min(have * 96 // 100 // need for have, need in zip(desktop, self.body.size(1)))
        scale = max(1, min(room, 720 // model.size[1]))
        pygame.display.set_mode(self.body.size(scale), pygame.RESIZABLE)
        pygame.display.set_caption("Bytecade")
        visit.on_start = self._name_the_keys
        self._boot()
        self._faults: list[str] = []
        self._check_keys()

    def run(self, ticks: int | None, linger: bool = False) -> None:
        due = time.perf_counter()
        try:
            while self.open and self.ticks != ticks:
                self.frame()
                # Keeping to a deadline, not a delay, holds the average at 60 Hz exactly.
                due = max(due + _TICK_SECONDS, time.perf_counter() - _MOST_BEHIND_SECONDS)
                time.sleep(max(0, due - time.perf_counter()))
            if linger and self.open:
                self._mixer.play([])
                time.sleep(_LINGER_SECONDS)
        finally:
            body.text.cache_clear()
            self.inputs.pads.close()
            controller.quit()
            pygame.quit()

    def frame(self) -> None:
        for event in pygame.event.get():
            self._handle(event)
        running = self.open and not (self.frozen or self.shows_keys)
        if running:
            self._tick()
        self._mixer.play(self.machine.hardware.tones() if running else [])
        if not self.ticks % _WATCH_FRAMES and self.machine.importer.sources_changed():
            self.machine.close()
            self._boot()
            self._say("Restarted, because a source file changed")
        self._draw()

    def _boot(self) -> None:
        self.machine = self.inputs.machine = self._visit.boot()
        self._printed = 0
        self._picture: pygame.Surface | None = None
        self.machine.frame()

    def _name_the_keys(self, arcade: Any) -> None:
        """The desktop board's buttons are keys, so its pages should call them that."""
        if self._model.board_id == "desktop":
            roles = ROLES.split()
            buttons = arcade.device.buttons
            wired = zip(buttons.seats, buttons.bits)
            label = partial(self.inputs.keyboard.label, ascii_only=True)
            names = [label(seat, roles[bit.bit_length() - 1]) for seat, bit in wired]
            arcade.device.labels = "\n".join(names)

    def _check_keys(self) -> None:
        """Only a warning, since the rest of the file still works."""
        faults = self.inputs.key_faults(self._commands)
        if faults and faults != self._faults:
            for fault in faults:
                print("bytecade: in the keys file,", fault, file=sys.stderr)
            self._say("Something is wrong in the keys file. F1 says what.")
        self._faults = faults

    def _tick(self) -> None:
        self.machine.frame()
        self.ticks += 1
        self._traffic.add(self.machine.panel)
        self._visit.clip.add(self.machine.panel)
        if self.machine.panel.boxes:
            self._picture = None
        for line in self.machine.hardware.console[self._printed :]:
            print(line, file=sys.stderr)
            self._printed += 1

    def _handle(self, event: Any) -> None:
        if event.type == pygame.QUIT:
            self.open = False
        elif event.type == pygame.KEYDOWN and event.key in self._commands:
            self._commands[event.key][1]()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.inputs.release_all()
            # A linked game goes on: its other half may be the window that took the focus.
            if self.machine.hardware.cable is None:
                self.inputs.pause()
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            down = event.type == pygame.MOUSEBUTTONDOWN
            self.inputs.hold("mouse", self.body.button_at(event.pos) if down else None)
        else:
            self.inputs.handle(event)
        if event.type == pygame.KEYMAPCHANGED:
            self._check_keys()
            if self.machine.arcade is not None:
                self._name_the_keys(self.machine.arcade)
        self._drawn = None

    def _draw(self) -> None:
        window = pygame.display.get_surface()
        top = self._key_lines() if self.shows_keys else []
        top += self._traffic.lines() if self.shows_traffic else []
        notes = [self._note[0]] if time.monotonic() < self._note[1] else []
        if self.shows_keys and self._faults:
            more = len(self._faults) - _FAULTS_SHOWN
            notes = self._faults[:_FAULTS_SHOWN] + [f"The terminal has {more} more."] * (more > 0)
        notes += [f"Frozen at tick {self.ticks}. F6 steps, F5 runs."] if self.frozen else []
        light = round(255 * min(1, 2 * self.machine.brightness() ** 0.5))
        state = (window.get_size(), top, notes, light)
        if state == self._drawn and self._picture is not None and not self.tints:
            return
        self._drawn = state
        if self._picture is None:
            image = self.machine.panel.image()
            self._picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        picture = self._picture.copy()
        picture.fill((light, light, light), special_flags=pygame.BLEND_RGB_MULT)
        if self.tints:
            self._traffic.tint(picture)
        self.body.fit(window.get_size())
        self.body.draw(window, picture, self.machine.hardware.pressed)
        overlays.draw_lines(window, top)
        overlays.draw_lines(window, notes, bottom=True)
        pygame.display.flip()

    def _key_lines(self) -> list[str]:
        name = self.inputs.key_name
        first = [button for button in self._model.buttons if not button.seat]
        turns = [button.place for button in first if "_" in button.place]
        lines = [" ".join(name(0, way) for way in ("left", "right", "up", "down")) + "\tthe pad"]
        lines += [
            f"{name(0, b.place)}\t{b.label}: {_JOBS[b.place]}" for b in first if b.place in _JOBS
        ]
        if turns:
            lines.append(
                " ".join(name(0, turn) for turn in turns) + "\tPit: turn x, y, z, and back"
            )
        return lines + [
            f"{pygame.key.name(key).upper()}\t{words}" for key, (words, _) in self._commands.items()
        ]

    def _say(self, words: str) -> None:
        self._note = (words, time.monotonic() + _NOTE_SECONDS)

    def _toggle(self, flag: str) -> None:
        setattr(self, flag, not getattr(self, flag))

    def _toggle_body(self) -> None:
        self.body.shown = not self.body.shown

    def _toggle_full_screen(self) -> None:
        if self._windowed is None:
            self._windowed = pygame.display.get_surface().get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
            self._windowed = None

    def _step(self) -> None:
        self.frozen = True
        self._tick()

    def _save(self, suffix: str, write: Callable[[Path], object]) -> None:
        path = _new_file(suffix)
        try:
            write(path)
            self._say(f"Saved {path.resolve()}")
        except (OSError, UserError) as error:
            self._say(f"Not saved: {getattr(error, 'strerror', None) or error}")

    def _write_shot(self, path: Path) -> None:
        self.machine.panel.image().save(path)

    def _write_gif(self, path: Path) -> None:
        self._visit.clip.save(path, self.machine.panel)

    def _write_game(self, path: Path) -> None:
        path.write_text(self._visit.scenario_text(), encoding="utf-8")
