"""The installer on a drive in memory, which can be cut off between any two effects."""

import errno
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade_sim.importer import code_py
from bytecade_tools import build
from bytecade_tools.disk import finish
from bytecade_tools.installer import (
    InstallError,
    boot_out,
    install,
    manifest,
    my_program,
    spares,
    steps,
    uninstall,
    zipped,
)
from bytecade_tools.installer.target import GUARD, GUARD_CODE

CODE_PY = code_py().read_bytes()
LAUNCHER = b"from bytecade_firmware.main import main # "
OLD = {
    "code.py": LAUNCHER + b"1",
    "lib/bytecade/font.mpy": b"font 1",
    "lib/bytecade/gone/x.mpy": b"x 1",
    "lib/adafruit_display_text/__init__.mpy": b"text 1",
}
NEW = {
    "code.py": LAUNCHER + b"2",
    "lib/bytecade/font.mpy": b"font 2",
    "lib/bytecade/shell/y.mpy": b"y 2",
    "lib/adafruit_display_text/__init__.mpy": b"text 1",
    "lib/adafruit_ticks.mpy": b"ticks 2",
}
PLACES = [
    "code.py", "code.txt", "main.py", "._code.py", "bytecade_files.txt", "adafruit_ticks.py",
    "bytecade/notes/a.txt", "lib/adafruit_ticks.mpy", "lib/adafruit_display_text/__init__.py",
    "lib/adafruit_display_text/label.py", "lib/bytecade/font.mpy", "lib/bytecade/font.py",
    "lib/bytecade/gone/x.mpy", "games/hop.py", "bytecade_my_program.txt",
]  # fmt: skip
THEIRS = {place: b"their " + place.encode() for place in PLACES}
FOLDER = None


class Drive:
    """With `browser`, it writes and moves in as many separate effects as Chrome does."""

    def __init__(self, files=(), browser=False):
        self.items = {"boot_out.txt": b"a board"}
        self.browser = browser
        self.effects_left = -1
        self.full = False
        self.after_each = lambda: None
        for path, data in dict(files).items():
            self.put(path, data)

    def put(self, path, data):
        parts = path.split("/")
        self.items |= {"/".join(parts[:n]): FOLDER for n in range(1, len(parts))} | {path: data}

    def _effect(self, add=(), drop=None):
        if not self.effects_left:
            raise OSError(errno.EIO, "unplugged")
        self.effects_left -= 1
        for path in dict(add):
            assert "/" not in path or self.items[path.rpartition("/")[0]] is FOLDER
        self.items |= dict(add)
        if drop:
            del self.items[drop]
        self.after_each()

    async def entries(self, folder):
        places = [(path.rpartition("/"), data) for path, data in self.items.items()]
        kinds = {True: steps.FOLDER, False: steps.FILE}
        return [(path[2], kinds[data is FOLDER]) for path, data in places if path[0] == folder]

    async def read(self, path):
        return self.items[path]

    async def write(self, path, data):
        if self.full:
            raise OSError(errno.ENOSPC, "full")
        if self.browser and path not in self.items:
            self._effect({path: b""})
        swap = path + (steps.BROWSER_SWAP if self.browser else steps.SWAP)
        self._effect({swap: data[:2]})
        self._effect({path: data}, swap)

    async def move(self, path, new_path):
        if self.browser:
            await self.write(new_path, self.items[path])
        self._effect({new_path: self.items[path]}, path)

    async def make_folder(self, path):
        assert path not in self.items and not self.full
        self._effect({path: FOLDER})

    async def remove(self, path):
        assert not finish(self.entries(path))
        self.full = False
        self._effect(drop=path)

    async def sync(self):
        pass

    def do(self, files, cut=-1):
        """Installs, or with no files uninstalls. Returns the plan, or None if it was cut."""
        plan = finish(install.plan(self, files) if files else uninstall.plan(self, CODE_PY))
        self.effects_left = cut
        with suppress(OSError):
            finish(steps.carry_out(plan.steps, self, lambda done, total: None))
            return plan
        return None

    def outside_the_backup(self):
        return {p: data for p, data in self.items.items() if not p.startswith("bytecade_backup")}

    def my_program(self):
        return self.items[self.items[my_program.POINTER].decode().removesuffix("\n")]


def cuts(start, files, browser):
    """The drive as it is after each effect of one install or uninstall."""
    drive, seen = Drive(start, browser), []
    drive.after_each = lambda: seen.append(dict(drive.items))
    drive.do(files)
    return seen


@pytest.mark.parametrize("browser", [False, True])
@pytest.mark.parametrize(
    "owned", [THEIRS, {"main.py": b"mine"}, {"code.py": b"mine", "lib": FOLDER}]
)
def test_any_cut_of_any_operation_can_be_repaired_or_undone(owned, browser):
    before = Drive(owned).items
    program = owned.get("code.txt", b"mine")
    installed = cuts(before, OLD | {"games/hop.py": b"hop"}, browser)
    updated = cuts(installed[-1], NEW, browser)
    for state in installed + updated + cuts(updated[-1], None, browser)[:-1]:
        for repair in (False, True):
            drive = Drive(state, not browser)
            if repair:
                drive.do(NEW)
                assert NEW.items() <= drive.items.items() and GUARD not in drive.items
                assert drive.my_program() == program and not drive.do(NEW).steps
            drive.do(None)
            assert drive.items == before


@pytest.mark.parametrize("browser", [False, True])
def test_the_real_files_are_guarded_at_every_cut_and_code_py_comes_last(browser):
    files = build.drive("pybadge")
    owned = {path: data for path, data in THEIRS.items() if "font" not in path}
    states = cuts(owned, files, browser)
    assert len(states) > 2 * len(files)
    for state in states[:-1]:
        ours = [path for path in files if state.get(path) == files[path]]
        assert not ours or state[GUARD] == GUARD_CODE
        assert "code.py" not in ours or len(ours) == len(files)
    for state in states[:: len(states) // 8]:
        drive = Drive(state)
        drive.do(files)
        assert files.items() <= drive.items.items()
        drive.do(None)
        assert drive.items == Drive(owned).items


ACTIONS = st.one_of(
    st.tuples(st.sampled_from([OLD, NEW, NEW | {"games/hop.py": b"hop"}, None]),
              st.just(-1) | st.integers(0, 60), st.booleans()),
    st.sampled_from(PLACES),
)  # fmt: skip


@settings(max_examples=250)
@given(st.sets(st.sampled_from(PLACES)), st.lists(ACTIONS, max_size=10))
def test_no_order_of_installs_edits_cuts_and_uninstalls_loses_a_byte(owned, actions):
    drive = Drive({place: THEIRS[place] for place in sorted(owned)})
    precious = {THEIRS[place] for place in owned}
    for number, action in enumerate([*actions, (None, -1, False)]):
        if isinstance(action, str):
            # What the owner overwrites is theirs to lose.
            precious.discard(drive.items.get(action))
            drive.put(action, b"edit %d" % number)
            precious.add(drive.items[action])
        else:
            files, cut, drive.browser = action
            if drive.do(files, cut) and files:
                assert files.items() <= drive.items.items()
        assert precious <= set(drive.items.values())
    assert GUARD_CODE not in drive.items.values()


@given(st.sets(st.sampled_from(PLACES)), st.lists(st.sampled_from([OLD, NEW, *OLD]), max_size=6))
def test_uninstall_gives_back_the_first_drive_and_says_where_the_edits_are(owned, actions):
    drive = Drive({place: THEIRS[place] for place in sorted(owned)})
    before = dict(drive.items)
    drive.do(OLD)
    edits = {}
    for number, action in enumerate(actions):
        if not isinstance(action, str):
            drive.do(action)
        elif action.encode() in drive.items[manifest.NAME]:
            edits.pop(drive.items[action], None)
            drive.put(action, b"edit %d" % number)
            edits[drive.items[action]] = action
    folders = drive.do(None).kept_in
    assert drive.outside_the_backup() == before and bool(folders) == bool(edits)
    for data, path in edits.items():
        assert data in [drive.items.get(f"{folder}/{path}") for folder in folders]


NOT_IN_A_ZIP = {path: THEIRS[path] for path in PLACES if path != "code.txt" and "font" not in path}


@pytest.mark.parametrize("browser", [False, True])
def test_an_unpacked_zip_is_updated_and_uninstalled_through_any_cut(browser):
    before = Drive(NOT_IN_A_ZIP).items
    unpacked = Drive(
        before | zipped.lay_out(OLD | {"code.py": CODE_PY, "games/hop.py": b"hop"})
    ).items
    assert before.items() <= unpacked.items()
    for state in [unpacked, *cuts(unpacked, NEW, browser), *cuts(unpacked, None, browser)[:-1]]:
        for update in (False, True):
            drive = Drive(state, browser)
            if update:
                drive.do(NEW)
                assert NEW.items() <= drive.items.items() and GUARD not in drive.items
                assert drive.my_program() == THEIRS["code.py"]
                assert b"hop" in drive.items.values() or b"hop" not in state.values()
            drive.do(None)
            assert drive.items == before


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize("way", ["installed", "unpacked", "both"])
@pytest.mark.parametrize("left", [None, 0, 20], ids=["lost", "empty", "cut short"])
def test_our_files_are_known_without_their_manifest(left, way, update):
    files = build.drive("raspberry_pi_pico")
    drive = Drive(NOT_IN_A_ZIP)
    if way != "unpacked":
        drive.do(files)
    if way != "installed":
        drive = Drive(drive.items | zipped.lay_out(files))
    name = manifest.NAME if way == "installed" else zipped.MANIFEST
    lines = drive.items.pop(name).splitlines(keepends=True)
    if left is not None:
        drive.put(name, b"".join(lines[:left]))
    if update:
        drive.do(build.drive("pybadge"))
    assert not drive.do(None).kept_in and drive.items == Drive(NOT_IN_A_ZIP).items


def test_with_no_manifest_a_cut_uninstall_goes_on_and_edits_are_kept():
    drive = Drive(NOT_IN_A_ZIP)
    drive.do(build.drive("pybadge"))
    del drive.items[manifest.NAME]
    for state in cuts(drive.items, None, False)[:12]:
        again = Drive(state)
        again.do(None)
        assert again.items == Drive(NOT_IN_A_ZIP).items
    drive.put("code.py", CODE_PY + b"# edited")
    drive.put("lib/bytecade/mine.mpy", b"C\6\0\x1f\2\0\x0emine.py\0")
    (folder,) = drive.do(None).kept_in
    assert drive.items[folder + "/code.py"].endswith(b"# edited")
    assert "lib/bytecade/mine.mpy" in drive.items and "lib/bytecade/font.mpy" not in drive.items


def test_a_game_goes_with_an_uninstall_unless_it_is_the_owners():
    owned = {"games/had.py": b"had", "games/replaced.py": b"theirs", "games/other.py": b"other"}
    drive = Drive(owned)
    names = ("had", "replaced", "edited", "Hop")
    drive.do(OLD | {f"games/{name}.py": name.encode() for name in names})
    drive.do(NEW | {"games/hop.py": b"hop 2"})
    assert not drive.do(NEW).steps and drive.items["games/replaced.py"] == b"replaced"
    drive.put("games/edited.py", b"by hand")
    assert drive.do(None).games_removed == ["games/Hop.py", "games/replaced.py"]
    assert drive.items == Drive(owned | {"games/edited.py": b"by hand"}).items


def test_a_second_life_does_not_bring_back_the_first():
    drive = Drive({"code.py": b"second", "bytecade_backup/1/code.py": b"first"})
    before = dict(drive.items)
    assert not drive.do(None).steps
    drive.do(NEW)
    assert drive.my_program() == b"second"
    drive.do(None)
    assert drive.items == before


def test_a_full_drive_can_be_uninstalled():
    drive = Drive(THEIRS)
    drive.do(NEW)
    drive.put("code.py", b"edited")
    drive.full = True
    assert drive.do(None) and drive.outside_the_backup() == Drive(THEIRS).items


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize("entry", ["code.py", "main.py"])
def test_a_drive_from_the_first_release_updates_and_uninstalls(entry, update):
    """It kept no notes, and backed up an edited launcher just as it did an original."""
    backups = [b"mine"] * (entry == "code.py") + [LAUNCHER + b"edited"]
    drive = Drive(
        OLD | {manifest.NAME: manifest.spell(manifest.of(OLD)), "bytecade_copy.tmp": b"half"}
    )
    for number, data in enumerate(backups, 1):
        drive.put(f"bytecade_backup/{number}/code.py", data)
    if entry == "main.py":
        drive.put(entry, b"mine")
    if update:
        drive.do(NEW)
        assert drive.my_program() == b"mine"
    (folder,) = drive.do(None).kept_in
    assert drive.outside_the_backup() == Drive({entry: b"mine", "lib": FOLDER}).items
    assert drive.items[folder + "/code.py"] == LAUNCHER + b"edited"


@pytest.mark.parametrize(
    ("owned", "pointer"),
    [
        ("main.txt main.py code.py code.txt", b"bytecade_backup/1/code.txt\n"),
        ("main.py CODE.PY", b"bytecade_backup/1/CODE.PY\n"),
        ("main.txt main.py", b"main.py\n"),
        ("main.txt", b"main.txt\n"),
        ("notes.txt", None),
    ],
)
def test_my_program_is_the_one_that_ran_before_the_first_install(owned, pointer):
    drive = Drive(dict.fromkeys(owned.split(), b"mine"))
    drive.do(OLD)
    drive.put("code.txt", b"later")
    drive.do(NEW)
    assert drive.items.get(my_program.POINTER) == pointer
    assert my_program.RUNNER not in drive.items


def test_my_program_is_run_with_whole_copies_of_its_own_libraries(monkeypatch):
    drive = Drive(THEIRS | {"code.txt": b"import sys; sys.ran = __name__"})
    drive.do(NEW)
    board = SimpleNamespace(path=["", "/", ".frozen", "/lib"])
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "sys", board)
        opener = {"open": lambda path: SimpleNamespace(read=lambda: drive.items[path[1:]])}
        exec(drive.items[my_program.RUNNER], opener)
    assert board.ran == "__main__"
    assert board.path == [
        "/bytecade_backup/1",
        "",
        "/",
        ".frozen",
        "/bytecade_backup/1/lib",
        "/lib",
    ]
    for name in ("__init__.py", "label.py"):
        path = "lib/adafruit_display_text/" + name
        assert drive.items["bytecade_backup/1/" + path] == THEIRS[path]


def test_empty_folders_end_as_they_began():
    owned = {"lib/bytecade/shell": FOLDER, "bytecade/empty": FOLDER, "games": FOLDER}
    drive = Drive(owned)
    drive.do(NEW | {"games/hop.py": b"hop"})
    assert "bytecade" not in drive.items
    drive.do(None)
    assert drive.items == Drive(owned).items


def test_the_room_asked_for_is_the_most_that_is_ever_used():
    drive = Drive(THEIRS)
    drive.do(OLD)
    files = NEW | {"lib/bytecade/font.mpy": bytes(5000)}
    needed = steps.clusters_needed(finish(install.plan(drive, files)).steps, 512)

    def used(state):
        return sum(1 if data is FOLDER else -(-len(data) // 512) for data in state.values())

    most = max(map(used, cuts(drive.items, files, False))) - used(drive.items)
    assert most <= needed <= most + 4


def mangled(text):
    pieces = st.sampled_from([*text.replace("\n", " \n ").encode().split(b" "), b" ", b"9" * 5000])
    return st.binary() | st.lists(pieces | st.binary(max_size=3)).map(b"".join)


@given(mangled("0123456789ab code.py\nlib/ bytecade adafruit_ / .. . x _backup \\"))
def test_any_manifest_names_only_places_that_could_be_ours(data):
    for text in (data, b"0123456789ab " + data, b"0123456789ab lib/bytecade" + data):
        found = manifest.parse(text)
        assert manifest.parse(manifest.spell(found)) == found
        for path in found:
            assert path.removeprefix("lib/").startswith(
                ("code.", "bytecade", "adafruit_", "games/")
            )
            assert "/." not in path and "\\" not in path and not path.startswith("bytecade_backup")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_manifest_that_an_editor_saved_again_is_the_same(encoding):
    saved = manifest.spell(manifest.of(NEW)).decode().replace("\n", " \r\n").encode(encoding)
    assert manifest.parse(saved) == manifest.of(NEW) and manifest.is_untouched(saved)


@given(mangled("9.2.9 8.0.0 10.0.0-beta.1 . rp2350\nBoard ID:pybadge"), st.booleans())
def test_any_boot_out_gives_a_firmware_or_one_clear_line(data, begins_well):
    try:
        firmware = boot_out.identify("D:", b"Adafruit CircuitPython " * begins_well + data, None)
    except InstallError as error:
        assert str(error).isprintable() and len(str(error)) < 900
    else:
        assert int(firmware.version.split(".")[0]) >= 9 and firmware.board_id.isprintable()


@pytest.mark.parametrize("manifest_is_lost", [False, True])
def test_a_used_spare_outlasts_an_update_and_goes_with_an_uninstall(manifest_is_lost):
    blank = dict.fromkeys(spares.PATHS, spares.BLANK)
    drive = Drive({"main.py": b"mine"})
    before = dict(drive.items)
    written = [step.path for step in drive.do(OLD | blank).steps if step.data]
    assert written.index(spares.PATHS[0]) > max(map(written.index, set(OLD) - {"code.py"}))
    used = drive.items[spares.PATHS[0]] = b"a save".ljust(len(spares.BLANK))
    assert not drive.do(OLD | blank).steps
    drive.items[spares.PATHS[1]] = b""
    drive.do(NEW | blank)
    assert [drive.items[path] for path in spares.PATHS] == [used, spares.BLANK, spares.BLANK]
    if manifest_is_lost:
        del drive.items[manifest.NAME]
    drive.do(None)
    assert not [path for path in drive.items if spares.FOLDER in path]
    assert manifest_is_lost or drive.items == before
