"""Times the page's frames in Chromium: `python -m bytecade_tools.web.bench`, in a dev install."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

from bytecade import GAMES
from bytecade_tools.web import site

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
_FLAGS = [
    "--disable-gpu",
    "--process-per-site",
    "--disable-features=" + ",".join(_UNSEEN + _UNWANTED),
]
_SECONDS = 20
_SLOWDOWNS = (1, 4)
_TIME_FRAMES = """
window.times = [];
const request = requestAnimationFrame;
window.requestAnimationFrame = (frame) => request((ms) => {
  const start = performance.now();
  frame(ms);
  times.push(performance.now() - start);
});
"""


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def browsing(program: str, folder: Path) -> Iterator[tuple[Browser, str]]:
    """A headless browser, and the address at which a folder is being served."""
    with site.server(folder, 0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
            yield browser, f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _measure(browser: Browser, address: str, slowdown: int) -> str:
    with browser.new_page() as page:
        page.add_init_script(_TIME_FRAMES)
        page.goto(address)
        page.wait_for_selector("#cover", state="hidden")
        tools = page.context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.evaluate("times.length = 0")
        page.wait_for_timeout(1000 * _SECONDS)
        times = sorted(page.evaluate("times"))
        if page.is_visible("#cover"):
            raise SystemExit(page.inner_text("#cover"))
    rate, slow = len(times) / _SECONDS, times[len(times) * 99 // 100]
    return f"{rate:.1f} frames/s, 99th percentile {slow:.1f} ms, worst {times[-1]:.1f} ms"


def main() -> None:
    program = find_browser()
    if program is None:
        raise SystemExit("This needs Chromium or Chrome.")
    with TemporaryDirectory() as folder:
        site.write(Path(folder), {})
        with browsing(program, Path(folder)) as (browser, address):
            for game in GAMES:
                for slowdown in _SLOWDOWNS:
                    result = _measure(browser, f"{address}?game={game}&demo&seed=1", slowdown)
                    print(f"{game}, processor slowed {slowdown}x: {result}", flush=True)


if __name__ == "__main__":
    main()
