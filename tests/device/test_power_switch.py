"""The power goes at each flash operation of a save, and the board is switched on again."""

import pytest

from bytecade.storage import saves
from bytecade_firmware.cached_nvm import CachedNvm
from bytecade_sim.models import MODELS
from bytecade_sim.nvm import KINDS
from bytecade_tools import boards, build
from bytecade_tools.bench.tearing import Flash, cuts
from bytecade_tools.installer import spares
from flash_drive import Board, Layout
from saving import opened, store

SAMD51, RP2, ESP = "pybadge", "pimoroni_picosystem", "deshipu_ugame_s3"
LAYOUT = Layout()


class Through:
    """A device's nvm, as `store` takes one."""

    def __init__(self, board):
        self.device = board.open_device()
        self.kind, self._nvm = board.nvm.kind, self.device.nvm

    def __len__(self):
        return len(self._nvm)

    def __getitem__(self, span):
        return self._nvm[span]

    def __setitem__(self, span, data):
        self._nvm[span] = data


def save(board_id, flash, value, layout=LAYOUT, **how):
    """Switches on and saves. Returns the flash as it was, the operations, and as it is left."""
    with Board(board_id, layout, flash, **how) as board:
        before = board.flash
        store(Through(board), score=value)
        assert board.readonly, "a computer can write to the drive"
        return before, board.operations, board.flash


def found(board_id, flash, layout=LAYOUT, **how):
    """What the next start has, and whether it needs no notice."""
    with Board(board_id, layout, flash, **how) as board:
        opened_saves = opened(Through(board))
        assert not [each for each in board.operations if each.memory == "drive"]
        return opened_saves.get("score"), opened_saves.state in (saves.SOUND, saves.BLANK)


def used(board_id, layout=LAYOUT, size=1500):
    """With a save that the next must erase."""
    flash = Flash(b"", layout.new_drive())
    for value in (b"1", b"2"):
        flash = save(board_id, flash, value * size, layout)[2]
    return flash


@pytest.mark.parametrize(
    ("board_id", "version", "first_sector", "fragmented"),
    [(SAMD51, 9, 1, 0), (SAMD51, 10, 6, 1), (SAMD51, 10, 8, 2), (RP2, 9, 3, 1), (RP2, 10, 7, 0)],
)
def test_each_cut_leaves_the_old_save_or_the_new_and_the_rest_of_the_drive(
    board_id, version, first_sector, fragmented
):
    layout = Layout(first_sector, fragmented)
    old, new = b"2" * 1500, b"3" * 1500
    before, operations, _ = save(board_id, used(board_id, layout), new, layout, version=version)
    assert any(each.erases and each.memory == "nvm" for each in operations)
    outcomes = []
    for when, left in cuts(before, operations):
        assert layout.all_but_spares(left.drive) == layout.all_but_spares(before.drive), when
        outcomes.append(found(board_id, left, layout, version=version))
    assert outcomes == sorted(outcomes) and set(outcomes) == {(old, True), (new, True)}


@pytest.mark.parametrize("first_sector", range(1, 9))
def test_the_largest_save_stays_inside_the_spare_wherever_the_blocks_fall(first_sector):
    layout = Layout(first_sector)
    before, operations, _ = save(SAMD51, used(SAMD51, layout), b"3" * 8170, layout)
    others = layout.all_but_spares(before.drive)
    assert all(layout.all_but_spares(left.drive) == others for _, left in cuts(before, operations))


@pytest.mark.parametrize("board_id", [SAMD51, RP2])
def test_a_second_cut_in_the_recovery_or_the_next_save_loses_nothing_either(board_id):
    before, operations, _ = save(board_id, used(board_id), b"3" * 1500)
    for when, left in cuts(before, operations):
        if "erasing" in when and when.endswith("half the bits done"):
            kept, _ = found(board_id, left)
            for size in (1, 1500):
                for again, after in cuts(*save(board_id, left, b"4" * size)[:2]):
                    if again.endswith("half the bits done"):
                        assert found(board_id, after)[0] in (kept, b"4" * size), (when, again)


def test_a_cut_in_adding_to_an_rp2s_journal_never_brings_back_the_older_spare():
    before, operations, _ = save(RP2, used(RP2), b"3" * 1500)
    last_of_nvm = [left for when, left in cuts(before, operations) if "nvm" in when][-1]
    later = save(RP2, last_of_nvm, b"later")[2]
    before, operations, _ = save(RP2, later, b"latest")
    assert [each.memory for each in operations] == ["nvm"]
    assert {found(RP2, left)[0] for _, left in cuts(before, operations)} == {b"later", b"latest"}


@pytest.mark.parametrize("board_id", [SAMD51, RP2, ESP])
@pytest.mark.parametrize("theirs", [b"another program's", bytes(8) + b"\x07", b"BCAD\x02newer!"])
def test_what_another_program_wrote_is_not_taken_for_a_cut(board_id, theirs):
    flash = used(board_id)
    flash = Flash(theirs + flash.nvm[len(theirs) :], flash.drive)
    with Board(board_id, LAYOUT, flash) as board:
        board.open_device()
        assert board.flash == flash


def test_a_spare_in_fragments_is_never_written_and_the_save_still_is():
    layout = Layout(fragmented=len(spares.PATHS))
    _, operations, after = save(SAMD51, used(SAMD51, layout), b"new", layout)
    assert {each.memory for each in operations} == {"nvm"}
    assert found(SAMD51, after, layout) == (b"new", True)


@pytest.mark.parametrize(("version", "has_spare"), [(9, False), (10, True)])
def test_with_a_computer_only_circuitpython_10_allows_the_spare(version, has_spare):
    _, operations, after = save(SAMD51, used(SAMD51), b"new", version=version, computer=True)
    assert any(each.memory == "drive" for each in operations) == has_spare
    assert found(SAMD51, after, version=version, computer=True) == (b"new", True)


def test_with_auto_reload_off_the_drive_is_left_alone():
    with Board(SAMD51, LAYOUT, used(SAMD51)) as board:
        board.runtime.autoreload = False
        store(Through(board), score=b"new")
        assert {each.memory for each in board.operations} == {"nvm"}


@pytest.mark.parametrize("board_id", [SAMD51, RP2])
def test_the_owners_program_runs_with_no_directory_rewritten_on_battery(board_id):
    new = b"3" * 1500
    with Board(board_id, LAYOUT, used(board_id), program=True) as board:
        before = board.flash
        nvm = Through(board)
        store(nvm, score=new)
        nvm.device.run_program("mine.py")
        assert board.end()
    for when, left in cuts(before, board.operations):
        assert LAYOUT.all_but_spares(left.drive) == LAYOUT.all_but_spares(before.drive), when
        assert found(board_id, left)[0] in (b"2" * 1500, new), when
    flash = board.flash
    for program in ("mine.py", ""):
        with Board(board_id, LAYOUT, flash, program=True) as board:
            assert opened(Through(board)).get("score") == new
            assert board.next_code == program and not board.end()
        for when, left in cuts(flash, board.operations):
            assert found(board_id, left)[0] == new, when
        flash = board.flash


def test_a_computers_write_restarts_the_program_and_never_the_board():
    with Board(SAMD51, LAYOUT, used(SAMD51)) as board:
        store(Through(board), score=b"new")
        board.runtime.usb_connected = True
        assert not board.end()


@pytest.mark.parametrize(("platform", "drive_kb"), [("MicroChip SAMD51", 500), ("STM32", 2000)])
def test_a_drive_whose_blocks_may_be_larger_is_left_alone(platform, drive_kb):
    with Board(SAMD51, LAYOUT, used(SAMD51)) as board:
        board.importer.load("sys").platform, board.drive_kb = platform, drive_kb
        store(Through(board), score=b"new")
        assert {each.memory for each in board.operations} == {"nvm"}


@pytest.mark.parametrize("board_id", [b for b in boards.IDS if MODELS[b].nvm in KINDS])
def test_every_board_with_nvm_has_the_new_save_after_an_erase(board_id):
    after = save(board_id, used(board_id), b"3" * 1500)[2]
    size, blank = KINDS[MODELS[board_id].nvm]
    assert found(board_id, Flash(blank * size, after.drive)) == (b"3" * 1500, True)


def test_a_drive_gets_the_spares_last():
    assert list(build.drive(SAMD51))[-len(spares.PATHS) :] == spares.PATHS


def test_an_esp32s_nvm_is_read_only_at_the_start_and_round_each_write(handheld):
    device = handheld(ESP, "blocks")
    device.drop_until_over()
    device.press("a a a a")
    nvm = device.hardware.nvm
    assert nvm.writes and nvm.reads == 1 + 2 * nvm.writes
    assert device.arcade.device.nvm[:] == nvm.data


def test_a_cached_nvm_keeps_what_another_tab_has_saved():
    shared = bytearray(8192)
    tabs = [CachedNvm(shared), CachedNvm(shared)]
    for number, tab in enumerate(tabs):
        tab.kind = "esp"
        store(tab, **{f"score {number}": b"1"})
    assert opened(shared).names() == ["score 0", "score 1"]
