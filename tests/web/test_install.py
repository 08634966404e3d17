"""A folder in the browser's private file system stands for the drive."""

import pytest

from bytecade_tools.cli import main
from drive_folders import BOOT, THEIRS, contents, put

pytestmark = pytest.mark.xdist_group("web")

NO_WAITING = "{ const wait = setTimeout; window.setTimeout = (then) => wait(then, 1); }"
OWNED = THEIRS | {"boot_out.txt": BOOT.format("9.2.9", "samd51", "pybadge").encode()}


def fill(page, files):
    page.evaluate("files => fillDrive(files)", {p: d.decode("latin-1") for p, d in files.items()})


def read(page):
    return {path: data.encode("latin-1") for path, data in page.evaluate("readDrive()").items()}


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
    assert "Installed and verified" in press(page, "#install")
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
    assert "kept-2" in press(page, "#choose") and page.inner_text("#install") == "Update"
    press(page, "#install")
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
        assert says in press(page, "#choose") and page.is_hidden("#install")
        assert read(page) == {name: text.encode()}
    fill(page, OWNED)
    for after, name, says in ((3, "NotFoundError", "Plug the"), (14, "QuotaExceededError", "full")):
        press(page, "#choose")
        page.evaluate("fault => { failing = fault; }", {"after": after, "name": name})
        assert says in press(page, "#install")
    press(page, "#choose")
    assert "Removed" in press(page, "#uninstall")
    assert read(page) == OWNED


def test_another_browser_is_offered_the_zips(visit):
    page = visit("#install", "delete window.showDirectoryPicker")
    assert page.is_hidden("#choose") and page.is_visible("#no-installer")
    assert "code.txt" in page.inner_text(".card:has(#zips)")
    with page.expect_download() as started:
        page.click("#zips >> text=PyGamer")
    assert started.value.path().read_bytes().startswith(b"PK")
