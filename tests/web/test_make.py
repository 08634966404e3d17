"""Writing, keeping, checking, sharing and sending a game, with nothing installed."""

import io
import json
import random
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from bytecade_tools import own_files
from bytecade_tools.cli import main
from bytecade_tools.maker import new
from bytecade_tools.web import manual
from drive_folders import contents, put
from web.pages import NO_WAITING, OWNED, PHONE, Twin, fill, game, link, picture, read

pytestmark = pytest.mark.xdist_group("web")

DEVICES = pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
FULL = """() => {
  window.setItem ??= Storage.prototype.setItem;
  Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
WORLD = b"""import rules
from bytecade import art, tiled
from bytecade.game import Game


class World(Game):
    def start(self, options):
        self.grid = tiled.grid("level.tmj")

    def build(self, screen, theme):
        self.grid.show(screen, art.sheet(screen, theme, "tiles.png", 8, 8))

    def tick(self, pads):
        rules.step(self)
"""


def edit(visit, files, script="", **device):
    """Opens these files as a game, which is called after the first."""
    return visit("make.html" + link(Path(next(iter(files))).stem, files), script, **device)


def type_at_the_end(page, text):
    page.focus(".cm-content")
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def answer(page, button, *texts):
    for number, text in enumerate(texts):
        page.locator("#asking input").nth(number).fill(text)
    page.click(f"#asking button:text-is('{button}')")


def downloaded(page):
    with page.expect_download() as started:
        page.click("#download")
    name, data = started.value.suggested_filename, started.value.path().read_bytes()
    if not name.endswith(".zip"):
        return {name: data}
    with ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def stored(page):
    entries = page.evaluate("({ ...localStorage })")
    return {key.split(".")[2]: entries[key] for key in entries if key.startswith("bytecade.game.")}


def open_files(page, *paths):
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files(paths)


def drop(page, name, data):
    page.evaluate(
        """([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          document.querySelector(".cm-content").dispatchEvent(event);
        }""",
        [name, list(data)],
    )


def stroke(page, *cells):
    """With a finger, where the device has one."""
    box = page.locator("#drawing").bounding_box()
    size = box["width"] / int(page.input_value("#columns"))
    points = [
        {"x": box["x"] + (x + 0.5) * size, "y": box["y"] + (y + 0.5) * size} for x, y in cells
    ]
    if page.evaluate("navigator.maxTouchPoints"):
        touch = page.context.new_cdp_session(page)
        kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1)
        for kind, given in [*zip(kinds, ([point] for point in points)), ("touchEnd", [])]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": given})
        return
    page.mouse.move(**points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(**point)
    page.mouse.up()


def test_the_first_game_is_the_commands_and_each_key_is_kept(visit, tmp_path):
    page = visit("make.html")
    assert not main(["new", str(tmp_path / "my_game")])
    written = (tmp_path / "my_game.py").read_bytes()
    assert downloaded(page) == {"my_game.py": written} and len(picture(page).getcolors()) > 2
    type_at_the_end(page, "# é")
    page.reload()
    page.evaluate("started()")
    assert downloaded(page) == {"my_game.py": written + "# é".encode()}

    page.click("#new")
    page.select_option("#asking select", "embers")
    for name, says in (("My_Game", "already"), ("random", "another name"), ("2d", "letter first")):
        answer(page, "Create", name)
        assert says in page.inner_text("#asking .bad")
    answer(page, "Create", "forest fire")
    page.wait_for_selector("#files >> text=forest_fire.py")
    assert b"lightning" in downloaded(page)["forest_fire.py"]
    page.click("#manage")
    answer(page, "Rename", "fire")
    assert set(stored(page)) == {"fire", "my_game"}
    page.click("#manage")
    answer(page, "Delete")
    answer(page, "Delete it")
    page.wait_for_selector("#files >> text=my_game.py")
    assert set(stored(page)) == {"my_game"}


@DEVICES
def test_print_has_a_console_and_an_error_marks_its_line(visit, device):
    files = game("import rules\nrules.step(self)")
    files["rules.py"] = (
        b"def step(game):\n    print('tick', game.ticks)\n    game.ticks < 3 or 1 // 0\n"
    )
    page = edit(visit, files, **device)
    page.click("#run")
    fault = page.wait_for_selector("#console button")
    assert "tick 2\ntick 3\n" in page.inner_text("#console")
    fault.click()
    assert "1 // 0" in page.inner_text(".at-fault") and "ZeroDivision" in fault.inner_text()
    type_at_the_end(page, "\nif if")
    page.keyboard.press("Control+Enter")
    page.click("#console button:has-text('SyntaxError')")
    assert page.inner_text(".at-fault").strip() == "if if"


def test_run_ends_an_endless_loop_whose_last_words_were_seen(visit):
    page = edit(visit, game("print('going in')\nwhile LOOPS:\n    pass", "LOOPS = 1"))
    page.click("#run")
    page.wait_for_selector("#stop")
    assert page.inner_text("#console") == "going in\n"
    type_at_the_end(page, " - 1")
    page.keyboard.press("Control+Enter")
    page.wait_for_function("() => document.getElementById('console').childNodes.length > 5")
    assert page.is_hidden("#cover")


def test_the_kits_names_are_completed_and_can_be_looked_up(visit):
    names = {(name["module"], name["name"]) for name in manual.kit_names()}
    assert {
        ("bytecade.buttons", "LEFT"),
        ("bytecade.game", "held"),
        ("bytecade.art", "tiles"),
    } < names
    page = visit("make.html")
    type_at_the_end(page, "art.backd")
    assert "playfield" in page.inner_text(".cm-completionInfo")
    page.wait_for_timeout(100)
    page.keyboard.press("Enter")
    assert "art.backdrop" in page.locator(".cm-line").last.inner_text()
    page.click("[data-panel=reference]")
    page.fill("#look-up", "touches(")
    rows = page.locator("#kit tr:visible").all_inner_texts()
    assert 0 < len(rows) < 4 and "overlap" in " ".join(rows)


def test_two_tabs_follow_each_other_and_a_clash_keeps_both(visit):
    one = visit("make.html")
    type_at_the_end(one, "# one")
    other = visit("make.html")
    type_at_the_end(other, " other")
    one.wait_for_function("() => localStorage['bytecade.game.my_game'].includes('one other')")
    assert downloaded(one)["my_game.py"].endswith(b"# one other")
    # As a tab that the browser had put to sleep.
    deaf = visit("make.html", "addEventListener('storage', (e) => e.stopImmediatePropagation());")
    type_at_the_end(one, " awake")
    deaf.wait_for_function("() => localStorage['bytecade.game.my_game'].includes('awake')")
    type_at_the_end(deaf, " asleep")
    assert "Both are kept" in deaf.inner_text("#notice")
    games = stored(deaf)
    assert "other awake" in games["my_game"] and "other asleep" in games["my_game_2"]


def test_full_storage_is_never_silent(visit):
    page = edit(visit, game())
    page.evaluate(FULL)
    type_at_the_end(page, "# precious")
    assert "Not saved" in page.inner_text("#refused")
    page.click("#new")
    answer(page, "Create")
    page.wait_for_selector("#asking >> text=tiny is not saved")
    answer(page, "Cancel")
    with page.expect_event("dialog") as warned:
        page.close(run_before_unload=True)
    warned.value.dismiss()
    assert downloaded(page)["tiny.py"].endswith(b"# precious")
    page.evaluate("() => { Storage.prototype.setItem = setItem; }")
    type_at_the_end(page, "!")
    assert page.is_hidden("#refused") and "# precious!" in stored(page)["tiny"]


def test_files_open_however_they_were_saved_and_bad_ones_are_named(visit, tmp_path):
    page = visit("make.html")
    source = game(top="# Café “déjà vu”\n")["tiny.py"].decode()
    for name, encoding in (("a", "utf-16"), ("b", "utf-8-sig"), ("c", "cp1252")):
        (tmp_path / f"{name} (1).PY").write_bytes(source.replace("\n", "\r\n").encode(encoding))
        open_files(page, tmp_path / f"{name} (1).PY")
        page.wait_for_selector(f"#files >> text={name}_1.py")
        assert downloaded(page) == {f"{name}_1.py": source.encode()}
    with ZipFile(tmp_path / "hop.zip", "w") as archive:
        for path in ("hop/main.py", "__MACOSX/hop/._main.py", "hop/.DS_Store", "hop/song.mp3"):
            archive.writestr(path, source)
    open_files(page, tmp_path / "hop.zip")
    page.wait_for_selector("#files >> text=hop.py")
    assert "song.mp3" in page.inner_text("#notice") and list(downloaded(page)) == ["hop.py"]
    (tmp_path / "torn.zip").write_bytes((tmp_path / "hop.zip").read_bytes()[:99])
    open_files(page, tmp_path / "torn.zip")
    page.wait_for_selector("#notice >> text=torn.zip is not a zip")
    assert len(stored(page)) == 4


@DEVICES
def test_a_picture_in_the_code_is_drawn_on(visit, device):
    page = edit(visit, game(top='STAR = """\n    ....\n    .oo.\n"""\n'), **device)
    page.focus(".cm-content")
    page.keyboard.press("Control+End")
    page.locator(".cm-line:has-text('STAR') .draw").click()
    page.click("#palette [title='“!”']")
    stroke(page, (0, 0), (3, 0))
    page.click("[data-brush=fill]")
    stroke(page, (1, 1))
    page.click("#undo")
    page.fill("#rows", "3")
    page.press("#rows", "Enter")
    page.click("#painted")
    assert downloaded(page)["tiny.py"].endswith(b'"""\n    !!!!\n    .oo.\n    ....\n"""\n')


def test_a_drawn_world_is_the_same_to_the_page_the_command_and_a_link(visit, tmp_path):
    page = edit(visit, {"world.py": WORLD, "rules.py": b"def step(game):\n    pass\n"})
    sheet = Image.new("P", (16, 8))
    sheet.putpalette([10, 200, 30, 250, 20, 90])
    sheet.paste(1, (8, 0, 16, 6))
    sheet.save(png := io.BytesIO(), "PNG")
    drop(page, "tiles.png", png.getvalue())
    page.click("#palette [title='#5fc9c0']")
    stroke(page, (8, 0), (15, 7))
    page.click("#add")
    answer(page, "A map")
    answer(page, "Create")
    page.click("#palette [title='Tile 1']")
    stroke(page, (2, 3), (9, 3))
    files = downloaded(page)
    assert json.loads(files["world/level.tmj"])["layers"][0]["data"].count(2) == 8
    assert Image.open(io.BytesIO(files["world/tiles.png"])).getpixel((11, 3)) == (95, 201, 192, 255)
    put(tmp_path, files)

    page.click("#share")
    address = page.input_value("#link")
    player = visit("?seed=1" + address[address.index("#") :])
    with Twin("desktop", "world.py", games=[tmp_path / "world"]) as twin:
        twin.count_down()
        twin.lead(player)
    player.click("#edit-copy")
    player.wait_for_selector("#files >> text=world_2.py")
    copy = downloaded(player)
    assert sorted(copy.values()) == sorted(files.values()) and len(stored(player)) == 2


def test_share_has_a_qr_code_where_it_fits_and_refuses_what_is_too_large(visit):
    page = edit(visit, game(), **PHONE)
    noise = random.Random(1)
    for added, says in (
        (b"", ""),
        (noise.randbytes(3000).hex().encode(), "a QR code holds only 2,953"),
        (noise.randbytes(50_000).hex().encode(), "its link would have"),
        (b"#" * 500_000, "its files come to 59"),
    ):
        drop(page, f"f{len(added)}.txt", added)
        page.wait_for_selector(f"#files >> text=f{len(added)}.txt")
        page.click("#share")
        page.wait_for_selector("#sharing[open]")
        assert says in page.inner_text("#sharing")
        assert page.locator("#sharing canvas").count() == (not says)
        assert page.locator("#link").count() == (len(added) < 10_000)
        page.keyboard.press("Escape")


def test_check_gives_the_commands_report_and_a_verdict_for_the_board(
    visit, tmp_path, capsys, monkeypatch
):
    files = game("import rules\nrules.step(self)", "import random")
    files["rules.py"] = b"def step(game):\n    game.over = len([game.ticks]) + game.ticks > 80\n"
    put(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    assert main(["check", "tiny.py"])
    page = edit(visit, files)
    page.click("#check")
    page.wait_for_selector("#findings .note", timeout=300_000)

    def without_heap(text):
        """The page's trials are compiled as they start, which moves that by a little."""
        words = text.split()
        return [word for word, after in zip(words, [*words[1:], ""]) if after != "KB"]

    assert without_heap(page.inner_text("#command-says")) == without_heap(capsys.readouterr().out)
    verdicts = page.inner_text("#verdicts")
    assert all(words in verdicts for words in ("A frame allocates", "fits the heap", "PyBadge"))
    page.click("#findings button:has-text('rules.py:2')")
    assert "len([game.ticks])" in page.locator(".at-fault").last.inner_text()


@pytest.mark.parametrize("name", new.examples())
def test_every_example_has_the_simulators_pixels(visit, name):
    """On a display that scrolls in its panel."""
    page = visit(f"?seed=1#example={name}")
    with Twin("desktop", f"{name}.py", games=[new.examples()[name]]) as twin:
        twin.press("a a")
        twin.run(100)
        twin.hold("right", 110)
        twin.lead(page)


def lines_of(data):
    """MicroPython's JSON has letters as they are, where CPython's has escapes."""
    return [json.loads(line) if line.startswith(b'{"') else line for line in data.split(b"\n")]


def test_a_large_game_is_sent_compiled_with_the_commands_pictures_and_maps(visit):
    page = visit("make.html#example=crates", NO_WAITING)
    fill(page, {"boot_out.txt": OWNED["boot_out.txt"]})
    page.click("#send")
    page.wait_for_selector("#report >> text=Sent and verified")
    sent = {path: data for path, data in read(page).items() if "crates" in path}
    flashed = own_files.for_circuitpython(own_files.games([new.examples()["crates"]]))
    assert sent.keys() == flashed.keys() and any(path.endswith(".mpy") for path in sent)
    for path, data in sent.items():
        # The two compilers are of different ages, and write the same format.
        length = 2 if path.endswith(".mpy") else None
        assert lines_of(data[:length]) == lines_of(flashed[path][:length]), path


def test_send_installs_first_as_flash_does_and_then_needs_one_press(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    page = edit(visit, game("import rules") | {"rules.py": b"SPEED = 1\n"}, NO_WAITING)
    fill(page, OWNED)
    page.click("#send")
    page.wait_for_selector("#put-on")
    assert "code.py" in page.inner_text("#report") and read(page) == OWNED
    page.click("#put-on")
    page.wait_for_selector("#report >> text=Sent and verified")
    page.keyboard.press("Escape")
    put(tmp_path, downloaded(page))
    by_page, by_flash = tmp_path / "page", tmp_path / "flash"
    put(by_page, read(page))
    put(by_flash, OWNED)
    games = ["--game", str(tmp_path / "tiny"), "--game", str(Path(__file__).with_name("dot.py"))]
    assert not main(["flash", str(by_flash), "--yes", *games])
    assert contents(by_page) == contents(by_flash)

    type_at_the_end(page, "# again")
    page.click("#send")
    page.wait_for_selector("#report >> text=Sent and verified")
    sent = read(page)
    assert sent["games/tiny.py"].endswith(b"# again")
    page.keyboard.press("Escape")
    type_at_the_end(page, "\nif if")
    page.click("#send")
    assert "SyntaxError" in page.inner_text("#report .bad") and read(page) == sent
