"""Fingers, keys and gamepads as they really behave."""

from itertools import combinations

import pytest

from web.pages import PHONE

pytestmark = pytest.mark.xdist_group("web")

SHOW = """async pads => {
  gamepads = pads.map((pad) => pad && { axes: [0, 0], buttons: [], mapping: "standard", ...pad });
  await step(1);
  return [...document.querySelectorAll(".down")].map((drawn) => drawn.dataset.place).sort();
}"""


def holding(*numbers):
    return {"buttons": [{"pressed": number in numbers} for number in range(16)]}


@pytest.mark.parametrize("place", ["drop", "up"])
def test_a_finger_that_trembles_at_an_edge_presses_once(visit, place):
    page = visit("?game=blocks", **PHONE)
    box = page.locator("[data-place=drop]" if place == "drop" else "#pad").bounding_box()
    x = box["x"] + box["width"] / 2
    # The cross's edge is that of its dead middle.
    edge = box["y"] + (0 if place == "drop" else box["height"] * 0.38)
    inward = 1 if place == "drop" else -1
    page.evaluate("countPresses", place)
    page.mouse.move(x, edge + 2 * inward)
    page.mouse.down()
    for depth in (-2, 1, -3, 2) * 3:
        page.mouse.move(x, edge + depth * inward)
    assert page.evaluate("presses") == 1 and page.locator(".down").count() == 1
    page.mouse.move(x, edge - 20 * inward)
    assert not page.locator(".down").count()


def test_no_key_sticks_after_a_command_chord(visit):
    page = visit("?game=blocks")
    page.keyboard.down("ArrowLeft")
    assert page.locator(".down").count() == 1
    # macOS sends nothing for the arrow, which is let go meanwhile.
    page.keyboard.press("Meta")
    assert not page.locator(".down").count()


def test_a_pad_with_no_standard_layout_has_its_hat_and_start(visit):
    page = visit()

    def down(axes, *buttons):
        return page.evaluate(SHOW, [holding(*buttons) | {"mapping": "", "axes": axes}])

    assert down([0] * 10) == down([0] * 9 + [9 / 7]) == down([0] * 9 + [23 / 7], 12) == []
    assert down([0] * 9 + [-1]) == ["up"] and down([0] * 9 + [3 / 7]) == ["down", "left"]
    assert down([0] * 6, 7) == ["menu"] and down([0, 0, 0, 0, 1, 0]) == ["right"]
    # Triggers, which may read 0 until they are first touched.
    assert down([0, 0, 0, 0, 0.4, 0]) == down([0, 0, 0, 0, -1, -1]) == []


def test_a_pad_keeps_its_seat_when_another_drops_out(visit):
    """Only the first seat's presses are drawn."""
    page = visit()
    assert page.evaluate(SHOW, [holding(14), holding(15)]) == ["left"]
    assert page.evaluate(SHOW, [None, holding(15)]) == []
    assert page.evaluate(SHOW, [None, holding(15), holding(13)]) == ["down"]


def test_an_iphone_is_asked_to_play_with_its_switch_on_silent(visit):
    page = visit("", "navigator.audioSession = { type: 'auto' }")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("navigator.audioSession.type") == "playback"


def boxes(page):
    drawn = page.locator("#pad, #controls b:visible, #screen").all()
    return [each.bounding_box() for each in drawn]


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_no_phone_has_buttons_that_overlap_or_a_page_that_is_too_wide(visit, site):
    page = visit(**PHONE)
    for width, height in ((320, 568), (390, 844), (568, 320), (740, 300), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        found = boxes(page)
        assert len(found) == 7 and page.evaluate("document.documentElement.scrollWidth") == width
        assert all(box["x"] >= 0 and box["x"] + box["width"] <= width for box in found)
        assert all(box["y"] + box["height"] <= height for box in found), (width, height)
        assert not any(overlap(*pair) for pair in combinations(found, 2)), (width, height)
    page.set_viewport_size({"width": 320, "height": 568})
    for place in ("#install", "make.html", "manual/index.html", "manual/kit.html"):
        page.goto(site.address + place, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, place


@pytest.mark.parametrize("size", [(360, 640), (640, 320)])
def test_a_touch_that_misses_a_button_presses_it_or_does_nothing(visit, size):
    page = visit(**PHONE | {"viewport": dict(zip(("width", "height"), size))})
    touch = page.context.new_cdp_session(page)
    box = page.locator("[data-place=a]").bounding_box()
    x, below = box["x"] + box["width"] / 2, box["y"] + box["height"]

    def send(kind, *heights):
        points = [{"x": x, "y": y} for y in heights]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", below + 8)
    page.wait_for_selector("[data-place=a].down")
    send("touchEnd")
    send("touchStart", below + 28)
    for moved in range(0, 200, 20):
        send("touchMove", below - moved)
    send("touchEnd")
    assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
