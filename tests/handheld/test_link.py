import socket
from random import Random
from types import SimpleNamespace

import pytest

from bytecade import __version__
from bytecade.link.frames import Frames
from bytecade_sim import user_files
from bytecade_sim.cable import Socket
from bytecade_tools import scenario
from bytecade_tools.bench import bad_cable
from bytecade_tools.bench.bad_cable import Wire
from bytecade_tools.recording import Recording
from support import DESKTOP, Pair, end_state


@pytest.fixture
def linked(handheld):
    def link(**options):
        first = handheld("pybadge", "blocks", seed=1, link=True, das=5, **options)
        first.run(40)
        pair = Pair(first, handheld("pimoroni_picosystem", "blocks", seed=2, link=True))
        pair.run(60)
        return pair

    return link


def test_matches_over_a_bad_cable_end_with_both_sides_agreeing():
    """`bench --long` plays a hundred."""
    matches = [bad_cable.play_match(seed) for seed in range(12)]
    assert not [match for match in matches if match.faults]
    assert any(match.lost_the_link for match in matches)
    assert any(match.had_an_attack for match in matches)


def test_whoever_waited_is_the_host_and_each_keeps_their_own_repeat(linked):
    pair = linked(rules="ladder", width=8)
    for session in pair.sessions:
        assert (session.setup.options["rules"], session.setup.seed) == ("ladder", 1)
        assert [player.das for player in session.game.players] == [5, 10]


def test_a_pulled_cable_and_a_pause_both_stop_the_other_side(linked):
    pair = linked()
    pair.plug(False)
    pair.run(120)
    stopped = pair.sessions[0].game.ticks
    assert pair.showing() == ["NO LINK"] * 2
    pair.plug(True)
    pair.run(30)
    assert pair.showing() == ["LinkedSession"] * 2 and pair.sessions[0].game.ticks > stopped + 20
    pair.devices[0].press("menu")
    pair.run(90)
    assert "has paused" in pair.devices[1].scene.text
    pair.devices[0].pick("RESUME")
    pair.run(30)
    assert pair.showing() == ["LinkedSession"] * 2
    pair.devices[0].press("menu")
    pair.devices[0].pick("QUIT")
    pair.run(5)
    pair.devices[0].pick("QUIT")
    pair.run(60)
    assert "has left" in pair.devices[1].scene.text


def test_boards_that_take_a_second_to_paint_do_not_chase_each_other_into_menus(linked):
    pair = linked()
    pair.plug(False)
    pair.run(120)
    pair.plug(True)
    painting = [0, 0]
    for _ in range(600):
        for side, device in enumerate(pair.devices):
            before = device.showing
            painting[side] = max(0, painting[side] - 1)
            device.run(not painting[side])
            if device.showing == "LinkedSession" != before:
                painting[side] = 60 + 60 * side
    assert pair.sessions[0].game.ticks > 450


def test_results_tally_and_rematch(linked):
    pair = linked()
    for wins in (1, 2):
        while not pair.sessions[0].game.over:
            pair.devices[0].hardware.set_button(pair.devices[0].button("up"), True)
            pair.run(2)
            pair.devices[0].hardware.set_button(pair.devices[0].button("up"), False)
            pair.run(2)
        pair.run(110)
        assert pair.showing() == ["RIVAL WON", "YOU WON"]
        assert [one.setup.wins[one.setup.home] for one in pair.sessions] == [0, wins]
        pair.devices[1].pick("REMATCH")
        pair.run(50)
        pair.devices[0].pick("REMATCH")
        pair.run(60)
        assert pair.showing() == ["LinkedSession"] * 2


def test_a_linked_match_can_be_recorded(handheld):
    first = handheld("pybadge", "blocks", link=True, das=3)
    pair = Pair(first, handheld("pimoroni_picosystem", "blocks", True, 2, link=True))
    recordings = []
    first.arcade.on_game = lambda session: recordings.append(Recording(session))
    pair.run(60)
    first.hardware.set_button(first.button("left"), True)
    pair.run(300)
    table = user_files.parse(recordings[0].text().encode())
    expected = end_state(first.scene.game)
    assert scenario.Run(scenario.from_table(table, DESKTOP)).finish() == expected


def test_games_that_differ_are_noticed_on_both_sides(linked):
    pair = linked()
    pair.sessions[0].game.players[1].score += 1
    pair.run(10)
    assert all("no longer agree" in device.scene.text for device in pair.devices)


def test_different_versions_say_so(handheld):
    first, second = handheld("pybadge", "blocks", link=True), handheld("pybadge", seed=2, link=True)
    second.importer.load("bytecade.shell.lobby").__version__ = "7.0.1"
    second.play_card()
    pair = Pair(first, second)
    pair.run(100)
    assert all(
        "7.0.1" in device.scene.text and __version__ in device.scene.text for device in pair.devices
    )


def test_options_that_do_not_fit_the_guest_are_refused_on_both_sides(handheld):
    host = handheld("desktop", "blocks", link=True, width=16, height=30)
    host.run(40)
    guest = handheld("pybadge", "blocks", seed=2, link=True)
    guest.arcade.device.specs.width = 96
    pair = Pair(host, guest)
    pair.run(100)
    assert "cannot play with these" in host.scene.text and "width must be" in guest.scene.text


def test_two_devices_that_draw_the_same_tag_still_meet(handheld):
    first, second = (handheld("pybadge", "blocks", seed=1, link=True) for _ in range(2))
    second.arcade.device.random_seed()
    pair = Pair(first, second)
    pair.run(120)
    assert pair.showing() == ["LinkedSession"] * 2


def test_random_bytes_and_well_formed_nonsense_do_no_harm(linked, handheld):
    pair = linked()
    lonely = handheld("pybadge", "blocks", link=True)
    random = Random(1)
    lonely.hardware.cable = noise = Wire(random, 0)
    noise.plugged = False
    forger = Frames(SimpleNamespace(write=lambda data: noise.bytes.extend(data)), 7)
    for _ in range(1500):
        for wire in (*pair.wires, noise):
            wire.bytes += bytes(random.choice([0xBC, random.randrange(256)]) for _ in range(9))
        forger.outgoing[6:17] = bytes(random.choices(b"\0\1\2=a9 \xff", k=11))
        forger.send(random.randrange(5))
        pair.run(1)
        lonely.run(1)
    assert pair.showing() == ["LinkedSession"] * 2 and pair.sessions[0].game.ticks > 1400
    assert lonely.showing == "LINK CABLE"


def test_two_simulators_meet_on_loopback(handheld):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    pair = Pair(*(handheld("desktop", "blocks", seed=seed, link=True) for seed in (1, 2)))
    ends = [Socket(port, listen=True), Socket(port, listen=False)]
    try:
        assert ends[0].address[0] == "127.0.0.1"
        for device, end in zip(pair.devices, ends):
            device.hardware.cable = end
        for _ in range(5000):
            pair.run(1)
            if all(pair.sessions) and pair.sessions[1].game.ticks > 100:
                break
        assert pair.showing() == ["LinkedSession"] * 2
    finally:
        for end in ends:
            end.close()
