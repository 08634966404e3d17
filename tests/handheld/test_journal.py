"""The records in nvm, with no device round them: power cuts, damage, room and other writers."""

from random import Random
from struct import pack
from zlib import crc32

import pytest

from bytecade.storage import saves
from bytecade.storage.writing import write
from bytecade_sim.nvm import KINDS, Nvm
from saving import opened, save_with, store


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("earlier_writes", [0, 1, 13])
def test_a_power_cut_at_every_byte_leaves_the_old_save_the_new_one_or_none(kind, earlier_writes):
    nvm = Nvm(kind)
    for number in range(earlier_writes):
        store(nvm, kept=b"kept", score=bytes([number]) * 280)
    old = (opened(nvm).get("kept"), opened(nvm).get("score"), b"")
    new = (old[0], b"new" * 99, b"too")
    writes = []

    class Watched(Nvm):
        def __setitem__(self, span, data):
            writes.append((span.start, bytes(data)))

    watched = Watched(kind)
    watched.data = nvm.data
    store(watched, score=new[1], other=new[2])
    assert len(writes) == 1
    appended = writes[0][0] > 0
    assert appended == (kind == "rp2" and earlier_writes == 1)
    outcomes = set()
    for left in set(nvm.cuts(*writes[0])):
        after = Nvm(kind)
        after.data[:] = left
        found = opened(after)
        outcome = tuple(found.get(name) for name in ("kept", "score", "other"))
        outcomes.add(outcome)
        if outcome not in (old, new):
            assert not appended and outcome == (b"",) * 3
            assert found.state in (saves.LOST, saves.BLANK, saves.FOREIGN)
        if len(outcomes) % 2 or found.state == saves.TORN:
            store(after, later=b"works")
            assert (
                opened(after).get("later") == b"works" and opened(after).get("score") == outcome[1]
            )
    assert {old, new} <= outcomes


def test_an_rp2_erases_only_when_it_is_full():
    nvm = Nvm("rp2")
    for number in range(100):
        store(nvm, score=bytes([number]) * 85)
    assert (nvm.writes, nvm.erases) == (100, 2)


@pytest.mark.parametrize("kind", KINDS)
def test_suspended_games_give_way_to_scores_the_new_one_first(kind):
    nvm = Nvm(kind)
    old, new = b"1" * 1900, b"2" * 1900
    assert store(nvm, suspended=old, scores=b"3" * 1000) == {}
    assert store(nvm, **{"suspended 2": new, "initials": b"ADA"}) == {"suspended 2": new}
    assert opened(nvm).names() == ["initials", "scores", "suspended"]
    assert store(nvm, scores=b"4" * 2500) == {"suspended": old}
    assert opened(nvm).names() == ["initials", "scores"] and opened(nvm).size("scores") == 2500


def test_one_flipped_bit_anywhere_loses_one_batch_at_the_most():
    nvm = Nvm("rp2")
    # The second batch is 32 bytes long, so that one bit can make its length 0.
    records = {"one": b"first", "two": b"2" * 26, "three": b"third", "four": b"fourth"}
    for name, value in records.items():
        store(nvm, **{name: value})
    # In the version, a flip would claim a newer format.
    for at in set(range(opened(nvm).end)) - {4}:
        for bit in range(8):
            nvm.data[at] ^= 1 << bit
            found = opened(nvm)
            kept = {name: found.get(name) for name in found.names()}
            assert kept.items() <= records.items() and len(kept) == (4 if at < 4 else 3)
            assert found.state == (saves.SOUND if at < 4 else saves.DAMAGED) or "four" not in kept
            nvm.data[at] ^= 1 << bit


def test_nvm_is_read_in_small_pieces_and_written_from_the_block_that_is_lent():
    sizes, block = [], bytearray()

    class Watched(Nvm):
        def __getitem__(self, span):
            sizes.append(span.stop - span.start)
            return super().__getitem__(span)

        def __setitem__(self, span, data):
            assert data is block and len(data) <= 4096
            super().__setitem__(span, data)

    nvm = Watched("samd51")
    for name in ("suspended", "scores"):
        write(nvm, False, {name: [bytes(1900)]}, block)
    assert opened(nvm).names() == ["scores", "suspended"] and max(sizes) == saves.PIECE_BYTES


def test_a_write_that_was_overtaken_is_tried_again_and_keeps_both():
    class Overtaken(Nvm):
        rival = True

        def __setitem__(self, span, data):
            if self.rival:
                self.rival = False
                store(self, theirs=b"kept")
                raise BlockingIOError
            super().__setitem__(span, data)

    nvm = Overtaken("samd51")
    assert store(nvm, mine=b"kept") == {} and opened(nvm).names() == ["mine", "theirs"]


def test_a_write_that_was_overtaken_forgets_the_games_that_it_had_taken_out(tmp_path):
    theirs = Nvm("rp2", save_with(tmp_path / "save", suspended=bytes(2000)))

    def delete_the_game(*written):
        mine.on_write = lambda *written: None
        store(theirs, suspended=b"")

    mine = Nvm("rp2", tmp_path / "save")
    mine.on_write = delete_the_game
    assert store(mine, scores=bytes(3000)) == {} and opened(mine).names() == ["scores"]


def test_records_from_a_later_release_survive_a_rewrite():
    nvm = Nvm("samd51")
    store(nvm, unheard_of=b"kept")
    store(nvm, score=b"1")
    assert opened(nvm).get("unheard_of") == b"kept"


def test_fuzzed_saves_never_crash_or_invent_a_record():
    random = Random(1)
    nvm = Nvm("rp2")
    store(nvm, one=b"first")
    store(nvm, two=b"second")
    for _ in range(3000):
        damaged = Nvm("rp2")
        damaged.data[:] = nvm.data
        for _ in range(random.randint(1, 3)):
            damaged.data[random.randrange(60)] = random.choice([0, 255, random.randrange(256)])
        if random.random() < 0.3:
            body = random.randbytes(random.randrange(1, 12))
            body = pack("<H", len(body)) + body
            damaged.data[5 : 9 + len(body)] = body + pack("<I", crc32(body))
        found = opened(damaged)
        assert found.get("one") in (b"", b"first") and found.get("two") in (b"", b"second")


def test_more_records_than_there_are_hashes_are_each_found_and_replaced():
    nvm = Nvm("rp2")
    records = {str(number): b"%d" % (number % 10) for number in range(400)}
    store(nvm, **records)
    changes = {str(number): b"" if number % 2 else b"new" for number in range(0, 400, 7)}
    store(nvm, **changes)
    found = opened(nvm)
    assert nvm.erases == 0
    kept = {name: value for name, value in (records | changes).items() if value}
    assert {name: found.get(name) for name in found.names()} == kept
    assert found.names("39") == sorted(name for name in kept if name.startswith("39"))


def test_a_prefix_is_not_matched_by_a_name_and_the_start_of_its_value():
    nvm = Nvm("rp2")
    store(nvm, scores=b" pit")
    assert opened(nvm).names("scores pit") == []


def test_a_name_that_is_not_text_is_passed_over_and_the_rest_are_kept():
    batch = pack("<H", 10) + b"\x01\x01\x00\xffx" + b"\x01\x01\x00ab"
    nvm = Nvm("rp2")
    nvm.data[:21] = b"BCAD\x01" + batch + pack("<I", crc32(batch))
    store(nvm, c=b"d")
    assert {name: opened(nvm).get(name) for name in opened(nvm).names()} == {"a": b"b", "c": b"d"}
