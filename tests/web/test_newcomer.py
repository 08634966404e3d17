"""The playing page, as someone meets it who has read nothing."""

import re
from threading import Thread

import pytest

from bytecade.storage.saves import Saves
from bytecade_tools.web import site as web
from bytecade_tools.web.examples import examples
from web.pages import PHONE, Twin, picture

pytestmark = pytest.mark.xdist_group("web")


def test_every_seat_is_told_its_keys_and_they_work(visit):
    page = visit("?seed=1")
    assert page.get_attribute("[data-place=a]", "data-key") == "X"
    assert page.locator("#seats tr").nth(1).locator("kbd").all_inner_texts() == list("AWSDFGEQ")
    with Twin("desktop") as twin:
        twin.play_card("FRIENDS")
        twin.until("Join")
        assert twin.arcade.device.label(16, 1) == "F"
        twin.lead(page)
        page.keyboard.press("f")
        twin.hold("a", 1, seat=1)
        page.evaluate("step(3)")
        twin.assert_matches(page)


@pytest.mark.parametrize("device", [{}, PHONE])
def test_pits_controls_have_no_names_from_the_code(visit, device):
    page = visit("?seed=1", **device)
    with Twin("desktop", keys=not device) as twin:
        if device:
            twin.arcade.device.specs.buttons &= 511
        twin.pick("HOW TO PLAY", "PIT")
        twin.lead(page)


def test_no_board_offers_a_cable(visit):
    page = visit("?board=pybadge&seed=1")
    with Twin("pybadge") as twin:
        twin.press("a")
        assert not any("LINK" in label for label in twin.scene.labels)
        twin.lead(page)


@pytest.mark.parametrize("board", ["pybadge", "meowbit_v121"])
def test_space_drops_and_escape_pauses_on_a_board_with_no_such_buttons(visit, board):
    page = visit(f"?board={board}&game=blocks&seed=1")
    with Twin(board, "blocks") as twin:
        twin.count_down()
        twin.lead(page)
        for key, same in (("Space", "up"), ("Escape", "menu")):
            page.keyboard.press(key)
            page.evaluate("step(3)")
            if (board, same) == ("meowbit_v121", "menu"):
                twin.scene.pause()
                twin.run(3)
            else:
                twin.press(same)
            twin.assert_matches(page)
        assert twin.arcade.session.game.players[0].score and twin.scene is not twin.arcade.session


def test_a_reload_offers_to_continue_the_game_that_was_asked_for(visit, tmp_path):
    page, save = visit("?game=Blocks&seed=1"), tmp_path / "save"
    with Twin("desktop", "blocks", save=save) as twin:
        twin.run(200)
        twin.lead(page)
        twin.arcade.switch_off()
    page.reload()
    page.evaluate("started()")
    with Twin("desktop", save=save) as twin:
        twin.choose("CONTINUE BLOCKS")
        twin.lead(page)


def test_a_mistyped_game_is_named_over_the_launcher(visit):
    page = visit("?game=<i>snek&seed=1")
    assert "no game called “<i>snek”" in page.inner_text("#mistake")
    assert "snake" in page.inner_text("#mistake")
    with Twin("desktop") as twin:
        twin.lead(page)


def test_an_idle_screen_says_how_to_wake_it(visit):
    page = visit("?board=pybadge&seed=1")
    page.keyboard.press("x")
    page.evaluate("step(5)")
    awake = picture(page)
    page.evaluate("step(605, 10)")
    assert page.inner_text("#hint") == "Asleep. Press any key."
    page.keyboard.press("y")
    page.evaluate("step(4)")
    assert page.is_hidden("#hint") and picture(page) == awake


def test_initials_can_be_typed_even_with_the_buttons_letters(visit):
    page = visit("?game=blocks&seed=1")
    with Twin("desktop", "blocks") as twin:
        while not twin.scene.game.over:
            twin.press("drop")
            twin.run(6)
        twin.until("Initials")
        twin.scene.type_letter(b"")
        twin.run(60)
        twin.lead(page)
    for key in ("q", "Backspace", "x", "z", "7", "Enter"):
        page.keyboard.press(key)
        page.evaluate("step(3)")
    saves = Saves(bytearray.fromhex(page.evaluate("localStorage['bytecade.nvm.desktop']")), {})
    assert saves.get(saves.names("scores")[0]).startswith(b"XZ7")


def test_the_manual_is_linked_and_none_of_its_links_is_dead(visit, site):
    page = visit()
    page.click("nav >> text=Manual")
    page.click("main >> text='The kit'")
    assert "bytecade.game" in page.inner_text("main")
    for path in site.folder.rglob("*.html"):
        for target in re.findall(r'(?:href|src)="([^"#:]+)[#"]', path.read_text()):
            assert (path.parent / target).is_file(), f"{path.name} has {target}"


def test_every_example_is_offered(visit):
    page = visit()
    offered = page.locator("#examples a").evaluate_all("links => links.map((it) => it.hash)")
    assert offered == [f"#example={name}" for name in list(examples())[1:]] and len(offered) > 1


def test_once_visited_it_works_with_its_server_gone_and_can_be_installed(visit, site):
    page = visit(**PHONE)
    with web.server(site.folder, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        page.goto(address + "?offline")
        page.wait_for_function("() => navigator.serviceWorker.controller", polling=50)
        tools = page.context.new_cdp_session(page)
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        server.shutdown()
    for place in ("?board=pygamer&game=snake", "make.html"):
        page.goto(address + place)
        page.evaluate("started()")
        assert page.locator("#cover[hidden]").count() and len(picture(page).getcolors()) > 2
    visit.faults[:] = [fault for fault in visit.faults if not str(fault).startswith(address)]
