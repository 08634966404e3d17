"""One build of the site, served from a sub-folder, and one Chromium for all of these tests."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from bytecade_tools.cli import main
from bytecade_tools.web.bench import browsing, find_browser

HERE = Path(__file__).parent


def new_device(browser, **device):
    context = browser.new_context(**device)
    context.set_default_timeout(60_000)
    context.add_init_script(f"if (window === top) {{ {(HERE / 'stand_ins.js').read_text()} }}")
    return context


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    program = find_browser()
    if program is None:
        give_up = pytest.fail if os.environ.get("BYTECADE_NEEDS_BROWSER") else pytest.skip
        give_up("the site is not tested, because neither Chromium nor Chrome was found")
    root = tmp_path_factory.mktemp("host")
    folder, game = root / "some one" / "arcade", HERE / "dot.py"
    assert not main(["web", "--out", str(folder), "--game", str(game)])
    # As on a phone, a sandbox shares the page's process. That is the harder case, and the quicker.
    with browsing(program, root, "IsolateSandboxedIframes") as (browser, address):
        address += "some%20one/arcade/"
        site = SimpleNamespace(folder=folder, game=game, browser=browser, address=address)
        site.computer = new_device(browser)
        # While one tab stays open, the others find MicroPython already compiled.
        keeper = site.computer.new_page()
        keeper.goto(address)
        keeper.evaluate("started()")
        tools = site.computer.new_cdp_session(keeper)
        everything = {"origin": keeper.evaluate("origin"), "storageTypes": "all"}
        site.forget = lambda: tools.send("Storage.clearDataForOrigin", everything)
        yield site


@pytest.fixture
def visit(site):
    """Opens a tab. The playing page's frames come only from `step(n)`.

    Any error in it fails the test, unless it is taken from `visit.faults`.
    """
    pages, faults = [], []
    site.forget()

    def open_tab(query="", script="", **device):
        page = (new_device(site.browser, **device) if device else site.computer).new_page()
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        own = (site.address, "blob:")
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.add_init_script(f"if (window === top) {{ {script} }}")
        if query is not None:
            page.goto(site.address + query)
            page.evaluate("started()")
        return page

    open_tab.faults, open_tab.address = faults, site.address
    yield open_tab
    for page in [page for page in pages if not page.is_closed()]:
        # Or what it saves as it closes might arrive during the next test.
        page.evaluate("() => { Storage.prototype.setItem = () => {}; }")
        (page if page.context is site.computer else page.context).close()
    assert not faults
