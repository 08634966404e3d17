"""Drives the built firmware through its own drivers and frame loop. Runs on either Python."""

import gc
import json

import fakes

from bytecade_firmware.main import Arcade, Loop, open_device, ticks_ms

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = heap_unlock = int

used = getattr(gc, "mem_alloc", int)
ROLES = {"left": 1, "right": 2, "up": 4, "down": 8, "a": 16, "b": 32, "c": 64, "menu": 128}


def stop(error):
    raise error


class Rig:
    def __init__(self, tag=1):
        self.device = open_device()
        self.device.random_seed = lambda: tag
        self.keys = fakes.scanners[-1]
        self.arcade = Arcade(self.device)
        self.arcade.waits_for_people = self.arcade.may_keep_code = False
        self.arcade.rescue = stop
        self.loop = Loop(self.device, self.arcade, ticks_ms)
        self.luck = tag
        self.down = 0

    def start(self, game, demo, options, device_options):
        self.arcade.overrides = {game: options, "device": device_options}
        self.arcade.start(game, demo)
        self.frames(1)

    def frames(self, count):
        for _ in range(count):
            fakes.clock.advance(self.loop.frame())

    def press(self, words):
        for word in words.split():
            for pressed in (1, 0):
                self.keys.change(self.device.buttons.bits.index(ROLES[word]), pressed)
                self.frames(2)

    def open_launcher(self, row):
        self.arcade.go(self.arcade.scenes.launcher, "", row)
        self.frames(1)

    def showing(self):
        scene = self.arcade.scene
        return getattr(scene, "title", type(scene).__name__)

    def mash(self):
        """Change a key now and then, but never so as to pause."""
        self.luck = (self.luck * 75 + 74) % 65537
        key = self.luck % 15
        bits = self.device.buttons.bits
        if key < len(bits) and bits[key] != 128 and (self.down ^ bits[key]) & 48 != 48:
            self.down ^= bits[key]
            self.keys.change(key, int(self.down & bits[key] != 0))


def play(rigs, frames, mashing):
    """With the heap locked, until a little after the game ends. Prints what happened."""
    game = rigs[0].arcade.scene.game
    # As in a demo, a match goes on when the last person is knocked out, with no menu.
    rigs[0].arcade.scene.setup.demo |= game.seats > 1
    sent = fakes.bus.bytes
    played = after = 0
    before = used()
    heap_lock()
    try:
        while played < frames and after < 60:
            for rig in rigs:
                if mashing:
                    rig.mash()
                rig.loop.frame()
            # Every so often a frame is slow, and the next has ticks to catch up.
            fakes.clock.advance(17 if played % 50 else 45)
            played += 1
            after += game.over
    finally:
        heap_unlock()
    grown = used() - before
    players = getattr(game, "players", [game])
    report = {"frames": played, "grown": grown, "sent": fakes.bus.bytes - sent}
    report["scores"] = [player.score for player in players]
    report["levels"] = [getattr(player, "level", 0) for player in players]
    print(json.dumps(report))


class Checksum:
    def __init__(self):
        self.value = 0
        fakes.bus.tap = self.add

    def add(self, command, data):
        from binascii import crc32

        self.value = crc32(data, crc32(bytes((command,)), self.value))


def state(rig):
    from bytecade.storage.snapshot import freeze

    session = rig.arcade.session
    return list(freeze(session.game, session.pilots))
