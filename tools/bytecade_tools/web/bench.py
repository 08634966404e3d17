"""Times the site in Chromium: `python -m bytecade_tools.web.bench`, in a dev install."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic

from playwright.sync_api import Browser, sync_playwright

from bytecade import GAMES
from bytecade_tools.web import site
from bytecade_tools.web.examples import examples

_BROWSERS = (
    "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)  # fmt: skip
# Even with no window, Chromium would load the pages that its own toolbar is made of.
_UNSEEN = (
    "InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton",
)  # fmt: skip
# Our list takes the place of Playwright's, from which these matter to a page on loopback.
_UNWANTED = ("DestroyProfileOnBrowserClose", "MediaRouter", "OptimizationHints", "PaintHolding",
             "NetworkTimeServiceQuerying", "HttpsUpgrades")  # fmt: skip
_FLAGS = ("--disable-gpu", "--process-per-site")
_SECONDS = 10
_RUNS = 5
# From asking the sandbox for a frame to having its pixels.
_TIME_FRAMES = """
window.times = [];
const { postMessage } = MessagePort.prototype;
const asked = new WeakMap();
MessagePort.prototype.postMessage = function (question) {
  if (!asked.has(this)) {
    asked.set(this, []);
    this.addEventListener("message", ({ data }) => {
      const [method, start] = "aside" in data ? [] : asked.get(this).shift();
      if (method === "run") times.push(performance.now() - start);
    });
  }
  asked.get(this).push([question.values[1], performance.now()]);
  postMessage.call(this, question);
};
"""
_TIME_A_RUN = """async () => {
  const start = performance.now();
  document.getElementById("run").click();
  while (document.getElementById("handheld").ariaBusy === "true") await new Promise(setTimeout);
  return performance.now() - start;
}"""
_READY = "#handheld[aria-busy=false]"


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def browsing(program: str, folder: Path, *without: str) -> Iterator[tuple[Browser, str]]:
    """A headless browser, `without` some features, and the address of a folder that is served."""
    flags = [*_FLAGS, "--disable-features=" + ",".join(_UNSEEN + _UNWANTED + without)]
    with site.server(folder, 0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            browser = playwright.chromium.launch(executable_path=program, args=flags)
            yield browser, f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _frames(browser: Browser, address: str) -> str:
    with browser.new_page() as page:
        page.add_init_script(_TIME_FRAMES)
        page.goto(address)
        page.wait_for_selector(_READY)
        # The machine code is being optimised, and the site is being stored for use offline.
        page.wait_for_timeout(3000)
        page.evaluate("times.length = 0")
        page.wait_for_timeout(1000 * _SECONDS)
        times = sorted(page.evaluate("times"))
        if page.is_visible("#cover"):
            raise SystemExit(page.inner_text("#cover"))
    rate, slow = len(times) / _SECONDS, times[len(times) * 99 // 100]
    return f"{rate:.1f} frames/s, median {median(times):.1f} ms, 99th percentile {slow:.1f} ms"


def _making(browser: Browser, address: str) -> str:
    with browser.new_page() as page:
        page.goto(address)
        page.wait_for_selector(_READY)
        runs = []
        for _ in range(_RUNS):
            page.wait_for_timeout(1500)
            runs.append(page.evaluate(_TIME_A_RUN))
        start = monotonic()
        page.click("#check")
        page.wait_for_selector("#verdicts", timeout=600_000)
        check = monotonic() - start
    return f"Run {median(runs):.0f} ms, at worst {max(runs):.0f}; Check {check:.0f} s"


def main() -> None:
    """Each argument is a game or an example. With none, it is all of them."""
    program = find_browser()
    if program is None:
        raise SystemExit("This needs Chromium or Chrome.")
    with TemporaryDirectory() as folder:
        site.write(Path(folder), {})
        with browsing(program, Path(folder)) as (browser, address):
            for game in sys.argv[1:] or [*GAMES, *examples()]:
                results = [_frames(browser, f"{address}?game={game}&demo&seed=1")]
                if game not in GAMES:
                    results.append(_making(browser, f"{address}make.html#example={game}"))
                print(f"{game}: {'; '.join(results)}", flush=True)


if __name__ == "__main__":
    main()
