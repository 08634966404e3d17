"""Each promise about a stranger's game, tried by games of our own against the test's own server."""

import random
from http.server import BaseHTTPRequestHandler, HTTPServer
from textwrap import indent
from threading import Thread

import pytest

from web.pages import game, link, picture

pytestmark = pytest.mark.xdist_group("web")

# JavaScript's exceptions pass Python's handlers by, so each attempt is made in a promise.
TRIES = """
import js
get = js.Reflect.get

def attempt(name, how, *values):
    call = get(js.Reflect, how).bind(None, *values)
    def gave(value=js.undefined):
        said.append(f"{name} refused" if value == js.undefined else f"{name} gave {value}")
    js.Promise.resolve().then(call).then(gave, lambda _: gave())

def call(name, owner, method, *values):
    attempt(name, "apply", get(owner, method), owner, js.Array.of(*values))

def new(name, kind, *values):
    attempt(name, "construct", get(js.self, kind), js.Array.of(*values))
"""
TELL = "while said:\n    print(said.pop())"
# Puts `change` between the worker and the page.
MEDDLING = """
import js
ports = js.MessagePort.prototype
post = js.Reflect.get(ports, "postMessage")
def meddle(_, port, given):
    message = given[0]
    send = lambda what: js.Reflect.apply(post, port, js.Array.of(what))
    {change}
    send(message)
trap = js.Object.new()
trap.apply = meddle
ports.postMessage = js.Proxy.new(post, trap)
"""


def reaching(code):
    """In a function, since the engine looks through a game's globals for what a save must keep."""
    return game(TELL, f"said = []\ndef reach():\n{indent(code, '    ')}\nreach()\n")


def printed_by(visit, files):
    lines = []
    page = visit(None)
    page.on("console", lambda said: said.type == "log" and lines.extend(said.text.splitlines()))
    page.goto(visit.address + link("tiny", files))
    page.evaluate("started()")
    return page, lines


def test_a_game_has_no_document_storage_or_drive(visit):
    lacking = ("document", "parent", "localStorage", "caches", "showDirectoryPicker")
    tries = f"""
for name in {(*lacking, "origin")}:
    attempt(name, "get", js.self, name)
call("database", js.indexedDB, "open", "any")
attempt("service", "get", js.navigator, "serviceWorker")
attempt("files", "get", js.navigator, "storage")
"""
    page, lines = printed_by(visit, reaching(TRIES + tries))
    page.evaluate("step(200)")
    refused = {f"{name} refused" for name in (*lacking, "database", "service", "files")}
    assert set(lines) == refused | {"origin gave null"}, lines


def test_a_game_has_no_network(visit):
    connections = []

    class Listener(BaseHTTPRequestHandler):
        def handle(self):
            connections.append(self.client_address)

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        tries = f"""
ADDRESS = {address!r}
request = js.XMLHttpRequest.new()
request.open("GET", ADDRESS)
call("request", request, "send")
fetch = get(js.WorkerGlobalScope.prototype, "fetch")
attempt("fetch", "apply", fetch, js.self, js.Array.of(ADDRESS))
call("script", js.self, "importScripts", ADDRESS)
call("font", js.FontFace.new("a", "url(" + ADDRESS + ")"), "load")
new("socket", "WebSocket", ADDRESS.replace("http", "ws"))
new("events", "EventSource", ADDRESS)
inner = js.Blob.new(js.Array.of("fetch('" + ADDRESS + "').catch(() => {{}})"))
new("inner", "Worker", js.URL.createObjectURL(inner))
"""
        page, lines = printed_by(visit, reaching(TRIES + tries))
        page.evaluate("step(200)")
        page.wait_for_timeout(500)
        server.shutdown()
    assert len(lines) == 7 and not connections
    assert {"fetch refused", "script refused", "font refused"} < set(lines)
    # The browser reports each as it blocks it.
    visit.faults.clear()


def test_a_linked_game_has_a_save_of_its_own_and_no_other(visit):
    own = visit("?game=blocks")
    own.evaluate("step(200)")
    own.reload()
    own.evaluate("localStorage['bytecade.game.mine'] = '[]'")
    before = own.evaluate("({ ...localStorage })")
    assert b"suspended".hex() in before["bytecade.nvm.desktop"]
    own.close()
    top = "import microcontroller as m\nprint(set(m.nvm[:]) - {255})\nm.nvm[:4] = b'\\7' * 4\n"
    for files, seen in (
        (game(top=top), "set()"),
        (game(top=top), "{7}"),
        (game("0", top), "set()"),
    ):
        page, lines = printed_by(visit, files)
        assert lines == [seen]
        after = page.evaluate("({ ...localStorage })")
        assert {key: after[key] for key in after if "linked" not in key} == before
        page.close()


def test_a_games_text_stays_text(visit):
    markup = "<img src=x onerror=alert(1)>"
    page = visit("make.html" + link("tiny", game(f"print({markup!r})\nraise OSError({markup!r})")))
    page.click("#run")
    page.wait_for_selector("#console .bad")
    assert page.inner_text("#console").count(markup) >= 2
    assert not page.locator("img[src=x]").count()


def test_an_endless_loop_freezes_nothing_and_can_be_stopped(visit):
    page = visit(link("tiny", game("while self.held:\n    pass")))
    page.evaluate("step(200)")
    page.keyboard.down("ArrowUp")
    page.evaluate("tick()")
    page.click("#stop")
    page.keyboard.up("ArrowUp")
    assert "stopped" in page.inner_text("#cover") and not page.locator("iframe").count()
    page.click("#restart")
    page.evaluate("started()")
    assert len(picture(page).getcolors()) > 2


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ("[send(message) for _ in range(9999)]", "tried to reach the page"),
        ('[send(js.JSON.parse(\'{"aside":""}\')) for _ in range(9999)]', "tried to reach"),
        ("message.answer.nvm = 'ff' * 500_000", "no board would"),
        ("message.answer.rows = js.Uint8Array.new(2 * 320 * 241)", "no board would"),
    ],
)
def test_a_game_that_forges_or_floods_messages_is_stopped(visit, change, says):
    page = visit(None)
    page.goto(visit.address + link("tiny", reaching(MEDDLING.replace("{change}", change))))
    page.wait_for_function("() => tick() ?? !document.getElementById('restart').hidden", polling=20)
    assert says in page.inner_text("#cover") and not page.locator("iframe").count()
    assert max(map(len, page.evaluate("Object.values(localStorage)"))) < 20_000


def test_a_link_that_is_damaged_or_too_large_is_refused_in_words(visit):
    page = visit()
    sound = link("tiny", game())
    for fragment, says in (
        (sound[:-9], "cut short"),
        ("#play=", "cut short"),
        (link("tiny", game() | {"../code.py": b""}), "damaged"),
        (link("<b>", {"<b>.py": b""}), "damaged"),
        (sound.replace("=1", "=2"), "newer Bytecade"),
        (link("tiny", game(top="#" * 20_000_000)), "512 KB"),
        (link("tiny", game() | {"a.png": random.Random(1).randbytes(50_000)}), "64,000 characters"),
    ):
        with page.expect_event("load"):
            page.evaluate("hash => { location.hash = hash; }", fragment)
        assert says in page.wait_for_selector("#mistake").inner_text()


def test_the_frame_runs_nothing_unless_it_is_sandboxed(visit):
    page = visit(None)
    page.goto(visit.address + "manual/web.html")
    ran = page.evaluate(
        """() => Promise.all([true, false].map((isSandboxed) => new Promise((resolve) => {
          const frame = Object.assign(document.createElement("iframe"), { src: "../sandbox.html" });
          if (isSandboxed) frame.sandbox = "allow-scripts";
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(true);
          frame.onload = () => {
            const script = "onmessage = ({ ports }) => ports[0].postMessage(0)";
            frame.contentWindow.postMessage(script, "*", [port2]);
            if (!isSandboxed) setTimeout(resolve, 1500, false);
          };
          document.body.append(frame);
        })))"""
    )
    assert ran == [True, False]
