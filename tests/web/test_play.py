"""The page is given the simulator's presses, and must end with its pixels and its nvm."""

import json
from zipfile import ZipFile

import pytest

from bytecade.storage.saves import Saves
from bytecade_sim.models import MODELS
from bytecade_tools import build
from bytecade_tools.cli import main
from bytecade_tools.installer import zipped
from web.pages import PHONE, Twin

pytestmark = pytest.mark.xdist_group("web")

HIDE = """async hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  await step(+!hidden);
}"""


def stored(page, board):
    return bytes.fromhex(page.evaluate(f"localStorage.getItem('bytecade.nvm.{board}')"))


@pytest.mark.parametrize(
    ("board", "game"), [("desktop", "pit"), ("pygamer", "blocks"), ("hack_club_sprig", "snake")]
)
def test_each_game_has_the_simulators_pixels_and_sounds_from_the_first_press(visit, board, game):
    page = visit(f"?board={board}&game={game}&seed=1")
    with Twin(board, game) as twin:
        twin.count_down()
        twin.lead(page)
        assert not page.evaluate("heard")
        for seed in range(3):
            twin.mash(60, seed)
            twin.lead(page)
    assert max(page.evaluate("heard")) > 0


def test_every_board_can_be_chosen_by_keyboard_and_has_its_built_files(visit, site):
    page = visit("?seed=1")
    for number, (board, model) in enumerate(m for m in MODELS.items() if not m[1].on_blinka):
        if number:
            page.keyboard.press("Tab")
            page.keyboard.press("ArrowDown")
            page.keyboard.press("Shift+Tab")
            page.evaluate("started()")
        with Twin(board) as twin:
            page.evaluate("heard = []")
            twin.press("right a")
            twin.lead(page)
            assert any(page.evaluate("heard")) == bool(model.speaker), board
        drive = build.drive(board) | {"games/dot.py": site.game.read_bytes()}
        with ZipFile(site.folder / "drives.zip") as pack:
            listing = json.loads(pack.read(f"{board}.json"))
            assert {path: pack.read(digest) for path, digest in listing.items()} == drive
        if board != "desktop":
            with ZipFile(site.folder / f"bytecade-{model.board_id}.zip") as archive:
                assert {p: archive.read(p) for p in archive.namelist()} == zipped.lay_out(drive)


def test_fingers_and_gamepads_hold_buttons_together_and_any_display_gives_60_ticks(visit):
    page = visit("?game=blocks&seed=1", **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    fingers = []
    for place in ("left", "a"):
        box = page.locator(f"[data-place={place}]").bounding_box()
        assert min(box["width"], box["height"]) >= 44 and box["y"] + box["height"] < 640
        fingers.append({"x": box["x"] + 22, "y": box["y"] + 22, "id": len(fingers)})
    touch = page.context.new_cdp_session(page)
    with Twin("desktop", "blocks", keys=False) as twin:
        twin.count_down()
        twin.lead(page)
        for kind, points, frames in (("touchStart", fingers, 30), ("touchEnd", [], 2)):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_selector(
                "[data-place=a].down", state="attached" if points else "detached"
            )
            page.evaluate(f"step({frames})")
        twin.hold("left+a", 30)
        twin.assert_matches(page)
        page.evaluate("""async () => {
          gamepads = [null, { axes: [1, 0], buttons: [{}, { pressed: true }] }];
          await step(20);
          gamepads = [];
          await step(2 * 144, 144);
          await step(30, 30);
        }""")
        twin.hold("right+b", 20)
        twin.run(3 * 60 - 2)
        twin.assert_matches(page)


def test_a_hidden_tab_pauses_and_two_tabs_keep_both_saves_over_a_reload(visit, tmp_path):
    board, save = "pimoroni_picosystem", tmp_path / "save"
    one, other = visit(f"?board={board}&game=blocks&seed=1"), visit(f"?board={board}&seed=1")
    with Twin(board, "blocks", save=save) as first, Twin(board, save=save) as second:
        second.pick("OPTIONS", "DEVICE")
        second.press("right")
        second.lead(other)
        first.count_down()
        first.lead(one)
        one.evaluate(HIDE, True)
        one.evaluate("step(600)")
        one.evaluate(HIDE, False)
        first.arcade.switch_off()
        first.scene.pause()
        first.run(1)
        first.pick("SAVE AND QUIT")
        first.lead(one)
        suspended = stored(one, board)
        second.press("b b")
        second.lead(other)
    assert suspended != stored(other, board) == save.read_bytes()
    one.goto(other.url)
    one.evaluate("started()")
    with Twin(board, save=save) as again:
        again.pick("CONTINUE BLOCKS")
        again.lead(one)


@pytest.mark.parametrize("how", ["Tab", "window"])
def test_the_game_pauses_when_the_keys_go_elsewhere(visit, how):
    page = visit("?game=snake&seed=1")
    with Twin("desktop", "snake") as twin:
        twin.count_down()
        twin.lead(page)
        if how == "Tab":
            page.keyboard.press("Tab")
        else:
            page.evaluate("dispatchEvent(new Event('blur'))")
        twin.scene.pause()
        twin.run(90)
        twin.lead(page)


def hide_and_read(page):
    """A tab that is then discarded gets no further event, so this is all that it leaves."""
    page.evaluate(HIDE, True)
    return Saves(bytearray(stored(page, "desktop")), {})


def test_a_tab_hidden_again_and_again_has_one_save_that_continues_its_game(visit, tmp_path):
    page, save = visit("?game=blocks&seed=1"), tmp_path / "save"
    with Twin("desktop", "blocks", save=save) as twin:
        for _ in range(3):
            twin.run(90)
            twin.press("drop")
            twin.lead(page)
            assert len(hide_and_read(page).names("suspended")) == 1
            page.evaluate(HIDE, False)
            twin.arcade.switch_off()
            twin.scene.pause()
            twin.run(1)
            twin.pick("RESUME")
    assert stored(page, "desktop") == save.read_bytes() and page.is_hidden("#unsaved")
    with Twin("desktop", save=save) as again:
        again.pick("CONTINUE BLOCKS")
        again.run(100)
        again.lead(visit("?seed=1"))


def test_a_hidden_tab_keeps_a_record_that_has_no_initials_yet(visit):
    page = visit("?game=blocks&seed=1")
    with Twin("desktop", "blocks") as twin:
        game = twin.scene.game
        while not game.over:
            twin.press("drop")
            twin.run(6)
        twin.until("Initials")
        twin.scene.type_letter(b"")
        twin.lead(page)
    saves = hide_and_read(page)
    [table] = saves.names("scores")
    assert saves.get(table) == b"AAA" + game.players[0].score.to_bytes(4, "little")
    assert not saves.names("suspended")


@pytest.mark.parametrize("option", ["THEME", "VOLUME"])
def test_a_hidden_tab_keeps_an_option_whose_menu_is_still_open(visit, option):
    page = visit("?seed=1")
    with Twin("desktop") as twin:
        twin.pick("OPTIONS", "DEVICE")
        twin.choose(option)
        twin.press("right")
        twin.lead(page)
    assert hide_and_read(page).get("options device").startswith(option.lower().encode() + b"=")


def test_the_page_says_what_a_save_could_not_keep(visit):
    page = visit("?game=dot.py")
    page.evaluate("replay([['step', 100], ['keydown', 'ArrowDown'], ['step', 2]])")
    assert not hide_and_read(page).names("suspended")
    assert "was not saved" in page.inner_text("#unsaved") and page.is_visible("#unsaved")


def test_a_browser_that_will_not_save_is_named_until_it_does(visit):
    page = visit("?game=blocks&seed=1")
    page.evaluate("""async () => {
      window.setItem = Storage.prototype.setItem;
      Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
      await step(200);
    }""")
    for hidden in (True, False):
        page.evaluate(HIDE, hidden)
    assert "refuses to save" in page.inner_text("#unsaved") and page.is_visible("#unsaved")
    page.evaluate("() => { Storage.prototype.setItem = setItem; }")
    page.evaluate(HIDE, True)
    assert page.is_hidden("#unsaved") and b"suspended" in stored(page, "desktop")


def test_a_shared_game_plays_outlives_the_tab_and_shows_its_faults(visit, tmp_path):
    page, save = visit("?seed=1"), tmp_path / "save"
    page.click("#games >> text='<b>DOT</b>'")
    page.evaluate("started()")
    with Twin("desktop", "dot.py", save=save) as twin:
        twin.count_down()
        twin.hold("right", 25)
        twin.lead(page)
        twin.arcade.switch_off()
    page.evaluate(HIDE, True)
    page.reload()
    page.evaluate("started()")
    assert stored(page, "desktop") == save.read_bytes()
    with Twin("desktop", save=save) as twin:
        twin.pick("CONTINUE <b>DOT</b>")
        twin.lead(page)
        twin.run(200)
        twin.press("b")
        assert "dot.py, line 19" in twin.arcade.failure
        twin.lead(page)


def test_a_folder_with_a_page_of_its_own_is_refused(site, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["web", "--out", str(tmp_path)]) and "index.html" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_file_with_no_game_in_it_is_refused(tmp_path, capsys):
    (tmp_path / "notes.py").write_text("LEVELS = 3\n")
    assert main(["web", "--out", str(tmp_path / "site"), "--game", str(tmp_path / "notes.py")])
    assert "extends Game" in capsys.readouterr().err and not (tmp_path / "site").exists()


def test_a_tab_that_is_closed_in_play_with_no_warning_can_be_continued(visit):
    page = visit("?game=blocks&seed=1")
    page.evaluate("step(200)")
    page.close()
    assert Saves(bytearray(stored(visit(), "desktop")), {}).names("suspended")
