import pytest

from bytecade import GAMES, __version__, sound
from bytecade.shell import launcher, menu
from bytecade.sound import notes
from bytecade_tools.games import OURS
from support import SIZES, TextWatcher, quad


@pytest.mark.parametrize("board", SIZES)
def test_every_screen_with_a_pad_and_two_buttons(handheld, board):
    device = handheld(board, up_drops=True)
    text = TextWatcher(device)
    for game in ("BLOCKS", "PIT", "SNAKE"):
        device.pick("SCORES", game)
        device.press("right left")
        assert text.shows(game + " SCORES") and text.shows("5 ---")
        device.press("b b")
        device.pick("HOW TO PLAY", game)
        assert text.shows("PAUSE")
        while device.showing == game and type(device.scene).__name__ == "Pages":
            device.press("a")
        device.press("b")
    for scope in ("BLOCKS", "PIT", "SNAKE", "DEVICE"):
        device.pick("OPTIONS", scope)
        for option in device.scene.rows:
            device.choose(option.label)
            if option.name == "pieces":
                device.press("a right down a a b")
            else:
                before = device.scene.values[option.name]
                device.press("right")
                assert text.shows(option.label), option.label
                device.press("left" * (device.scene.values[option.name] != before))
        device.press("b b")
    device.pick("ABOUT")
    assert __version__ in device.scene.text and device.arcade.device.name in device.scene.text
    assert ("Battery 3.8" in device.scene.text) == (board != "desktop")
    device.press("b left right")
    for game in GAMES:
        device.play_card()
        assert device.scene.setup.name == game
        device.pause()
        assert text.shows("RESUME RESTART SAVE AND QUIT CONTROLS VOLUME <60> MUSIC ON QUIT")
        device.quit("RESTART")
        device.pause()
        device.quit()
        device.press("right")
    device.play_card()
    device.drop_until_over()
    assert text.shows("NEW RECORD!")
    device.press("up a down a a")
    assert text.shows("GAME OVER SCORE") and text.shows("PIECES/SEC") and text.shows("NEW RECORD!")
    device.pick("PLAY AGAIN")
    assert device.scene.game.ticks < 5
    device.pause()
    device.pick("SAVE AND QUIT")
    assert text.shows("CONTINUE BLOCKS SCORES OPTIONS HOW TO PLAY ABOUT")
    device.pick("SCORES", "BLOCKS")
    assert text.shows("1 B-A")


def test_how_to_play_names_this_boards_buttons(handheld):
    device = handheld("ugame22")
    text = TextWatcher(device)
    device.pick("HOW TO PLAY", "BLOCKS")
    assert all(map(text.shows, ("O TURN", "X TURN BACK", "O+X HOLD", "Z PAUSE")))


def test_left_idle_it_plays_a_demo_then_dims_then_goes_dark(handheld):
    device = handheld("pybadge")
    device.run(launcher.DEMO_TICKS + 1)
    assert device.showing == "Attract"
    for _ in range(600):
        device.run(1)
        assert device.hardware.tone() == (0, 0)
    assert device.scene.game.players[0].pieces > 5
    device.until("Launcher")
    levels = []
    for frames in (0, 400, menu.DARK_TICKS - menu.DIM_TICKS, 5000):
        device.run(frames)
        levels.append(device.brightness())
    assert levels == [0.8, 0.05, 0, 0]
    device.press("a")
    assert (device.showing, device.brightness()) == ("Launcher", 0.8)
    assert device.hardware.nvm.writes == 0


def test_a_press_ends_the_demo(handheld):
    device = handheld("pybadge")
    device.until("Attract")
    device.press("a")
    assert device.showing == "Launcher"


def test_a_low_battery_is_shown_in_the_launcher_and_in_play(handheld):
    device = handheld("pybadge")
    text = TextWatcher(device)
    device.hardware.battery_millivolts = 3400
    device.run(130)
    assert text.shows("BATTERY LOW")
    device.play_card()
    colours = []
    for millivolts in (3400, 3900):
        device.hardware.battery_millivolts = millivolts
        device.run(70)
        colours.append(len(device.panel.image().crop((132, 116, 160, 128)).getcolors()))
    assert colours == [2, 1]


def test_the_meter_shows_frame_time_and_allocation(handheld):
    device = handheld("pybadge", "blocks", meter=True)
    text = TextWatcher(device)
    used = iter(range(0, 9999, 48))
    device.arcade.device.memory = lambda free: next(used)
    device.run(70)
    device.arcade.device.slowest_ms = 23
    device.run(32)
    assert text.shows("MS 23") and text.shows("B 48")


def test_dependent_options_follow_and_the_screen_says_what_is_unranked(handheld):
    device = handheld("tinycircuits_thumby_color")
    text = TextWatcher(device)
    device.pick("OPTIONS", "BLOCKS", "MODE")
    assert text.shows("GOAL 40") and not text.shows("NOT RANKED")
    device.pick("GOAL")
    assert text.shows("GOAL* 50") and text.shows("NOT RANKED")
    device.pick("MODE")
    assert text.shows("GOAL 10000") and not text.shows("NOT RANKED")
    device.pick(*["WIDTH"] * 8)
    assert device.scene.values["width"] == 16
    device.pick(*["PLAYERS"] * 5)
    assert (device.scene.values["players"], device.scene.values["cpu"]) == (4, 3)
    assert device.scene.values["height"] < 20
    device.press("b b left right")
    device.play_card()
    assert device.scene.game.seats == 4 and device.scene.setup.table is None


def test_the_last_piece_cannot_be_switched_off(handheld):
    device = handheld("pybadge")
    device.pick("OPTIONS", "BLOCKS", "PIECES")
    device.press("a right " * 7 + "right a b")
    assert device.scene.values["pieces"] == "L,2"


def test_a_match_has_a_join_screen_a_tally_and_a_rematch(handheld):
    device = handheld("desktop", "blocks", waits=True, players=2)
    text = TextWatcher(device)
    device.press("a")
    assert device.showing == "Join"
    device.hold("a", 1, seat=1)
    for wins in (1, 2):
        while not device.scene.game.over:
            device.hold("drop", 1, seat=1)
        device.until("P1 WON")
        assert text.shows(f"P1 0 {wins}") and text.shows("P2 0 0")
        device.pick("REMATCH")


def tones(device, frames):
    heard = []
    for _ in range(frames):
        device.run(1)
        heard.append(device.hardware.tone()[0])
    return heard


def test_silence_at_boot_in_pause_and_when_switched_off(handheld):
    device = handheld("pimoroni_picosystem")
    assert not any(tones(device, 100))
    device.press("right")
    launcher_tune = tones(device, 200)
    device.play_card()
    assert any(launcher_tune) and set(tones(device, 200)) - set(launcher_tune)
    device.pause()
    assert not any(tones(device, 100))
    for options in ({"music": False, "sound": False}, {"volume": 0}):
        device = handheld("tinycircuits_thumby_color", "blocks", demo=True, **options)
        assert not any(tones(device, 400))


def test_an_effect_cuts_in_and_the_music_keeps_its_place(handheld):
    plain, cut = (handheld("pimoroni_picosystem", "blocks", start=quad()) for _ in range(2))
    cut.arcade.sound.play(sound.QUAD)
    music, mixed = tones(plain, 200), tones(cut, 200)
    assert music[:20] != mixed[:20] and music[30:] == mixed[30:]


def test_with_synthio_music_has_two_voices_that_fade_and_effects_leave_alone(handheld):
    plain, cut = (handheld("pybadge", "blocks", start=quad()) for _ in range(2))
    cut.arcade.sound.play(sound.QUAD)
    heard = []
    for _ in range(8):
        plain.run(1)
        cut.run(1)
        heard.append(sorted(plain.hardware.tones()))
        assert len(heard[-1]) == 2 and set(heard[-1]) < set(cut.hardware.tones())
    assert [hertz for hertz, _ in heard[0]] == [146, 587]
    assert all(late[1] < early[1] for early, late in zip(heard[0], heard[-1]))


def test_a_tunes_two_voices_stay_together_through_pauses(handheld):
    for tune in (launcher.TUNE, *(OURS.kind(name).TUNE for name in GAMES)):
        scores = [notes(tune[0], part) if isinstance(part, str) else part for part in tune[1:]]
        assert sum(scores[0][1::2]) == sum(scores[1][1::2])
    plain, paused = (handheld("pybadge", "blocks") for _ in range(2))
    for frames in (7, 13, 29):
        paused.run(frames)
        paused.arcade.sound.stop()
        paused.arcade.sound.resume()
    plain.run(49 + 45)
    paused.run(45)
    for _ in range(100):
        plain.run(1)
        paused.run(1)
        assert dict(plain.hardware.tones()).keys() == dict(paused.hardware.tones()).keys()


def test_effects_and_tunes_all_differ(handheld):
    device = handheld("pimoroni_picosystem", "pit", music=False)
    effects = set()
    for effect in set(range(sound.MOVE, sound.GO + 1)) - {sound.OWN}:
        device.arcade.sound.play(effect)
        effects.add(tuple(tones(device, 90)))
    tunes = {launcher.TUNE, *(OURS.kind(name).TUNE for name in GAMES)}
    assert len(effects) == 12 and all(map(any, effects)) and len(tunes) == 4
