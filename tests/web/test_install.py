"""A folder in the browser's private file system stands for the drive."""

from pathlib import Path

import pytest

from bytecade_boards import pybadge
from bytecade_tools.cli import main
from bytecade_tools.installer import manifest
from bytecade_tools.installer.target import GUARD, GUARD_CODE
from bytecade_tools.installer.tree import parents, shadow
from drive_folders import BOOT, contents, put
from web.pages import NO_WAITING, OWNED, fill, read

pytestmark = pytest.mark.xdist_group("web")


def press(page, button):
    page.press(button, "Enter")
    page.wait_for_selector("#progress", state="hidden")
    page.wait_for_selector("#report:focus")
    return page.inner_text("#report")


def test_the_page_and_flash_do_the_same_and_each_undoes_the_other(
    visit, site, tmp_path, monkeypatch
):
    monkeypatch.setattr("os.fsync", lambda file: None)
    page = visit("#install", NO_WAITING)
    fill(page, OWNED)
    said = press(page, "#choose")
    assert all(words in said for words in ("PyBadge", "bytecade_backup/1", "code.py", "<b>DOT</b>"))
    assert read(page) == OWNED
    assert "Installed and verified" in press(page, "#put-on")
    assert "eject" in page.inner_text("#report > :last-child")
    by_page, by_flash = tmp_path / "page", tmp_path / "flash"
    put(by_page, read(page))
    put(by_flash, OWNED)
    assert not main(["flash", str(by_flash), "--yes", "--game", str(site.game)])
    # So what the page now updates and undoes is just what flash would have left.
    assert contents(by_page) == contents(by_flash)
    assert not main(["flash", str(by_page), "--yes", "--uninstall"])
    assert contents(by_page) == OWNED

    page.evaluate("""async () => {
      const file = await (await showDirectoryPicker()).getFileHandle("code.py");
      const stream = await file.createWritable();
      await stream.write("edited");
      await stream.close();
    }""")
    assert "kept-2" in press(page, "#choose") and page.inner_text("#put-on") == "Update"
    press(page, "#put-on")
    assert "already has" in press(page, "#choose")
    assert "bytecade_backup/kept-2" in press(page, "#uninstall")
    assert read(page) == OWNED | {"bytecade_backup/kept-2/code.py": b"edited"}


def test_each_trouble_is_named_and_loses_nothing(visit, site):
    page = visit("#install", NO_WAITING)
    for name, text, says in (
        ("photo.jpg", "", "not a CircuitPython drive"),
        ("INFO_UF2.TXT", "UF2 <i>Bootloader</i>", "bootloader (UF2 <i>Bootloader</i>)"),
        ("boot_out.txt", BOOT.format("8.2.10", "x", "pybadge"), "needs 9 or later"),
        ("boot_out.txt", BOOT.format("9.2.9", "x", "<i>m4</i>"), "not know the board '<i>m4</i>'"),
    ):
        fill(page, {name: text.encode()})
        assert says in press(page, "#choose") and page.is_hidden("#put-on")
        assert read(page) == {name: text.encode()}
    fill(page, OWNED)
    for after, name, says in (
        (3, "NotFoundError", "Plug the"),
        (2, "AbortError", "safety check"),
        (14, "QuotaExceededError", "full"),
    ):
        press(page, "#choose")
        page.evaluate("fault => { failing = fault; }", {"after": after, "name": name})
        assert says in press(page, "#put-on")
    assert "was not finished" in press(page, "#choose")
    assert "Removed" in press(page, "#uninstall")
    assert read(page) == OWNED


def test_another_browser_is_offered_the_zips(visit):
    page = visit("#install", "delete window.showDirectoryPicker")
    assert page.is_hidden("#choose") and page.is_visible("#no-installer")
    assert "code.txt" in page.inner_text(".card:has(#zips)")
    with page.expect_download() as started:
        page.click("#zips >> text=PyGamer")
    assert started.value.path().read_bytes().startswith(b"PK")


def test_macos_keeps_no_attributes_of_ours_and_they_do_not_stop_an_uninstall(visit):
    page = visit("#install", NO_WAITING)
    owned = {name: OWNED[name] for name in ("boot_out.txt", "main.py", "._main.py")}
    fill(page, owned)
    page.evaluate("beMacOs()")
    press(page, "#choose")
    press(page, "#put-on")
    assert [path for path in read(page) if "._" in path] == ["._main.py"]

    # As an earlier install, or the Finder, leaves them.
    page = visit("#install", NO_WAITING)
    ours = dict.fromkeys(["code.py", "lib/bytecade/font.mpy", "lib/bytecade/shell/a.mpy"], b"ours")
    ours[manifest.NAME] = manifest.spell(manifest.of(ours))
    places = [place for path in ours for place in (path, *parents(path)[1:])]
    fill(page, owned | ours | dict.fromkeys(map(shadow, places), b"\0\5\x16\7"))
    page.evaluate("beMacOs()")
    press(page, "#choose")
    assert "Removed" in press(page, "#uninstall") and read(page) == owned


def test_the_page_refuses_the_profiles_that_flash_refuses(visit, tmp_path, capsys):
    page = visit("#install", NO_WAITING)
    sound = Path(pybadge.__file__).read_text()
    for profile, says in (
        (b"NAME = 'Mine'", "needs NAME, SIZE and KEYS"),
        (sound.replace('("left"', '("lift"').encode(), "has a key 'lift'"),
        ((sound + "SIZE = (64, 64)").encode(), "at least 128 by 128"),
        ((sound + "SIZE = 240").encode(), "SIZE or KEYS is not as"),
        (b"\xef\xbb\xbfX = 1\n" + sound.encode(), "no byte-order mark"),
        (sound.encode("utf-16"), "no byte-order mark"),
    ):
        files = OWNED | {"bytecade_board.py": profile}
        put(tmp_path, files)
        assert main(["flash", str(tmp_path), "--yes"]) and says in capsys.readouterr().err
        fill(page, files)
        assert says in press(page, "#choose") and page.is_hidden("#put-on")
    for profile in (sound, "import board\nNAME = board.board_id"):
        fill(page, OWNED | {"bytecade_board.py": profile.encode()})
        assert "Your own board profile" in press(page, "#choose") and page.is_visible("#put-on")


def test_a_board_with_no_nvm_is_not_said_to_keep_scores(visit, tmp_path, capsys):
    page = visit("?board=meowbit_v121#install", NO_WAITING)
    assert "nowhere to keep scores" in page.text_content("#keeping")
    files = {"boot_out.txt": BOOT.format("9.2.9", "x", "meowbit_v121").encode(), GUARD: GUARD_CODE}
    fill(page, files)
    put(tmp_path, files)
    press(page, "#choose")
    assert not main(["flash", str(tmp_path), "--yes", "--uninstall"])
    for said in (press(page, "#uninstall"), capsys.readouterr().out):
        assert "Removed" in said and "scores" not in said


def test_tab_goes_from_the_link_to_the_choose_button(visit):
    page = visit()
    page.press("#to-install", "Enter")
    stops = []
    for _ in range(3):
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id"))
    assert "choose" in stops
