import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from bytecade import GAMES, __version__
from bytecade_sim import user_files
from bytecade_tools import boards, scenario
from bytecade_tools.cli import main
from bytecade_tools.recording import Recording
from drive_folders import contents
from support import DESKTOP, Handheld, end_state

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-c", "import sys, bytecade_tools.cli as c; sys.exit(c.main())"]


@pytest.fixture
def bytecade(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_boards_lists_each_with_its_display(bytecade):
    lines = bytecade("boards")[1].splitlines()
    assert [line.split()[0] for line in lines] == list(boards.IDS) and len(lines) == 16
    assert "160x128" in lines[1] and "sound, saves, battery, link" in lines[1]


@pytest.mark.parametrize("command", ["", "play", "run", "build", "flash", "boards", "bench"])
def test_help_has_an_example(bytecade, command):
    assert f"\n  bytecade {command}" in bytecade(f"{command} --help")[1]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("play snek", "did you mean 'snake'"),
        ("play --board pybadg", "did you mean 'pybadge'"),
        ("play blocks --set widht=8", "did you mean 'width'"),
        ("play blocks --set width", "NAME=VALUE"),
        ("play blocks --board pybadge --set cell=9", "cell must be auto, or 2 to 6"),
        ("play blocks --board pybadge --set players=3 --set cpu=0", "cpu must be 2 to 3"),
        ("play --set width=99", "width must be"),
        ("play --headless", "--ticks"),
        ("play --ticks -1", "--ticks"),
        ("play --headless --ticks 1 --shot no/where.png", "folder that exists"),
        ("play --headless --ticks 1 --save .", "directory"),
        ("play --link nowhere", "expected PORT"),
        ("play --keys none.toml", "none.toml: No such file"),
        ("run none.toml", "none.toml: No such file"),
        ("build --board pybadge", "--out"),
        ("bench --only nothing", "blocks idle"),
        ("bench --firmware none.uf2", "none.uf2"),
        ("dance", "dance"),
    ],
)
def test_errors_are_one_line(bytecade, line, says):
    status, out, err = bytecade(line)
    assert status and not out and err.count("\n") == 1 and says in err


def test_a_headless_run_is_repeatable_and_its_picture_is_the_displays_size(bytecade, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        line = f"play blocks --board pybadge --demo --headless --ticks 300 --seed {seed}"
        assert bytecade(f"{line} --shot {name}.png --gif {name}.gif") == (0, "", "")
    a, b, c = (Image.open(f"{name}.png") for name in "abc")
    assert a.size == (160, 128) and a.tobytes() == b.tobytes() != c.tobytes()
    assert Image.open("a.gif").n_frames > 20 and not (tmp_path / "data").exists()


def test_set_with_no_game_goes_to_the_games_that_can_take_it(bytecade):
    assert bytecade("--headless --ticks 1 --set width=12 --set theme=PAPER --shot a.png")[0] == 0
    assert min(Image.open("a.png").getpixel((0, 0))) > 200


@pytest.mark.parametrize("game", [*GAMES, "blocks --set players=3 --set cpu=2 --set bonus=on"])
def test_record_writes_a_scenario_of_the_same_length(bytecade, game):
    assert bytecade(f"play {game} --demo --headless --ticks 900 --seed 3 --record a.toml")[0] == 0
    state = json.loads(bytecade("run a.toml")[1])
    assert state["tick"] == 900 and state["score"] > 0


@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blocks", {"das": 3, "arr": 0}),
        ("blocks", {"players": 4, "cpu": 3}),
        ("pit", {}),
        ("snake", {}),
    ],
)
def test_a_recording_replays_to_the_same_end_state(game, options, resumed):
    recordings = []
    with Handheld("pybadge", **options) as device:
        device.arcade.on_game = lambda session: recordings.append(Recording(session))
        device.press("right " * GAMES.index(game))
        device.play_card()
        device.mash(150, 1, ("left", "right", "down", "b"))
        device.press("menu")
        device.pick(*(["SAVE AND QUIT", "CONTINUE " + game.upper()] if resumed else ["RESUME"]))
        device.mash(700, 2)
        session = device.scene
        expected = end_state(session.game)
    text = recordings[-1].text()
    assert ("snapshot" in text) == resumed
    replay = scenario.Run(scenario.from_table(user_files.parse(text.encode()), DESKTOP))
    assert replay.finish() == expected


def test_build_writes_a_drive_for_one_board_only(bytecade):
    assert bytecade("build --board pybadge --out drive --start snake")[0] == 0
    names = {path.relative_to("drive").as_posix() for path in Path("drive").rglob("*.*")}
    assert {n for n in names if not n.endswith((".mpy", ".txt", ".bin"))} == {"code.py"}
    assert {n for n in names if "_boards" in n} == {
        "lib/bytecade_boards/__init__.mpy",
        "lib/bytecade_boards/pybadge.mpy",
    }
    assert {"lib/adafruit_ticks.LICENSE.txt", "lib/adafruit_display_text.LICENSE.txt"} < names
    assert not [n for n in names if any(w in n for w in ("st7789", "pwm", "scenario", "bench"))]
    assert {Path("drive", n).read_bytes()[:2] for n in names if n.endswith(".mpy")} == {b"C\x06"}
    assert b"snake" in Path("drive/lib/bytecade_start.mpy").read_bytes()
    assert bytecade("build --board raspberry_pi_pico2 --out drive")[0] == 0
    assert Path("drive/lib/adafruit_st7789.mpy").exists()
    assert not Path("drive/lib/bytecade_start.mpy").exists()
    assert not Path("drive/lib/bytecade_boards/pybadge.mpy").exists()


OUTPUTS = {
    "a.png": "play snake --headless --ticks 2 --shot",
    "a.gif": "play snake --headless --ticks 2 --gif",
    "a.toml": "play snake --headless --ticks 2 --record",
    "a.sav": "play snake --headless --ticks 2 --save",
    "a.zip": "build --board pybadge --out",
}


@pytest.mark.parametrize("own", OUTPUTS)
def test_an_output_replaces_its_own_kind_and_no_other(bytecade, own):
    for name, line in OUTPUTS.items():
        assert bytecade(f"{line} {name}")[0] == 0
    shutil.copy(ROOT / "tests/data/version-1-pit.sav", "a.sav")
    assert bytecade("new hop")[0] == bytecade(f"{OUTPUTS[own]} {own}")[0] == 0
    Path("keys.toml").write_text('layout = "letters"')
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.write("a.png")
    for other, data in contents(Path()).items():
        if other != own:
            # What is in the file counts, whatever it is called.
            Path(own).write_bytes(data)
            status, _, said = bytecade(f"{OUTPUTS[own]} {own}")
            assert status == 1 and "would replace" in said and Path(own).read_bytes() == data


def test_a_name_that_the_terminal_cannot_spell_stops_nothing(tmp_path):
    (tmp_path / "игры").mkdir()
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    said = subprocess.check_output([*COMMAND, "new", tmp_path / "игры/hop"], env=ascii_only)
    assert b"\\u0438" in said


def test_two_outputs_cannot_be_one_file(bytecade):
    said = bytecade("play snake --headless --ticks 2 --shot a --record ./a")[2]
    assert "--shot and --record both name" in said and not Path("a").exists()


def test_a_zip_holds_the_same_files_under_names_of_its_own(bytecade):
    bytecade("build --board pygamer --out drive")
    bytecade("build --board pygamer --out drive.zip")
    with zipfile.ZipFile("drive.zip") as archive:
        assert archive.namelist()[-1] == "code.txt"
        archive.extractall("unpacked")
    names = {path.name for path in Path("unpacked").iterdir()}
    assert names == {"bytecade_lib", "bytecade_spare", "code.txt"}
    assert contents(Path("drive/lib")).items() <= contents(Path("unpacked/bytecade_lib")).items()
    assert Path("unpacked/code.txt").read_bytes().endswith(Path("drive/code.py").read_bytes())


def test_the_pis_build_is_source_that_stands_alone(bytecade):
    bytecade("build --board raspberry_pi_bonnet --out pi")
    check = "import bytecade.shell.launcher as m, bytecade_firmware.save_file; print(m.__file__)"
    found = subprocess.check_output([sys.executable, "-S", "-c", check], cwd="pi", text=True)
    assert Path(found.strip()) == Path("pi/bytecade/shell/launcher.py").resolve()


def test_bench_prints_counts_against_budgets(bytecade):
    status, out, _ = bytecade("bench --only snake")
    allocations = [line for line in out.splitlines() if "allocated in play" in line]
    assert status == 0 and len(allocations) >= 5 and "MISS" not in "".join(allocations)
    assert out.endswith(f"Budgets missed: {out.count('MISS')}\n")


def test_with_no_display_it_suggests_headless():
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    environment["SDL_VIDEODRIVER"] = "nothing-of-the-kind"
    run = subprocess.run(COMMAND, env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert "--headless" in run.stderr


def test_ctrl_c_and_a_closed_pipe_exit_cleanly(tmp_path, ctrl_c):
    (tmp_path / "quick.toml").write_text('game = "snake"')
    (tmp_path / "long.toml").write_text('game = "snake"\ninput = "wait*5000000"')
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": tmp_path}
    with subprocess.Popen([*COMMAND, "run", "quick.toml", "long.toml"], **pipes) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", 130)
    with subprocess.Popen([*COMMAND, "boards"], **pipes) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_the_wheel_plays_builds_and_flashes_with_no_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
                   cwd=ROOT, check=True, capture_output=True)  # fmt: skip
    site = tmp_path / "site"
    install = ["install", "--no-deps", "--no-index", "--target", site, *tmp_path.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    assert {path.name.split("-")[0][:8] for path in site.iterdir()} == {"bin", "bytecade"}
    drive = tmp_path / "CIRCUITPY"
    drive.mkdir()
    (drive / "boot_out.txt").write_text("Adafruit CircuitPython 9.2.9 on x\nBoard ID:pybadge\n")
    # -S leaves out the checkout, which the editable install would put on the path.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])}

    def bytecade(line):
        command = [sys.executable, "-S", site / "bin" / "bytecade", *line.split()]
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (0, "")
        return run.stdout

    assert bytecade("--version") == f"bytecade {__version__}\n"
    assert bytecade("play pit --ticks 5 --shot pit.png") == ""
    assert "Wrote" in bytecade("build --board pybadge --out drive")
    assert "Wrote" in bytecade("new mine --from crates")
    assert "verified" in bytecade("flash CIRCUITPY --yes --game mine")
    assert (drive / "games/_mine/sheds.sheet").exists()
    assert (drive / "code.py").read_bytes() == (ROOT / "firmware" / "code.py").read_bytes()
