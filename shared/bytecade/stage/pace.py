"""How often the moving picture is drawn: on every tick, or evenly on every second or third.

The engine has no clock, so it goes by what drawing should cost, and by ticks that come late.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.screen import HALF_BUDGET, US_A_UNIT

belongs_to("stage")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.stage.layer import Layer

# The microseconds of each tick that drawing may have. The rest is for rules, labels and sound.
_MOST_SHARE = 14500
_LEAST_SHARE = 5000
# Pictures for which a heavy one, or a late one, is remembered.
_MEMORY = 24
_SLOWEST = 15


class Pace:
    def __init__(self, screen: Screen) -> None:
        self.layers: list[Layer] = []
        self.period = 1
        """Ticks to a picture."""
        self._screen = screen
        self._share = _MOST_SHARE
        self._ticks = self._since = self._wait = self._cost = self._turn = 0
        self._was_still = False
        # The period that each recent picture needed.
        self._needs = bytearray(_MEMORY)
        # Each counts down the pictures until the last of its kind is forgotten.
        self._heavy = self._late = 0

    def draw(self, ticks: int) -> bool:
        """Once a frame, with the game's ticks. True if the picture must wait for a later frame."""
        passed = ticks - self._ticks
        self._ticks = ticks
        is_still = passed <= 0
        if is_still:
            # One such frame has only come early. More mean that the game is standing still.
            passed = int(self._was_still)
            self._late = 0
        self._was_still = is_still
        for layer in self.layers:
            layer.pass_time(passed)
        self._since += passed
        if self._since < self._wait:
            return True
        cost = 0
        for layer in self.layers:
            # From here, where there is more room on the stack.
            if not layer.is_ready:
                layer.get_ready()
            layer.draw()
            cost += layer.cost
        screen = self._screen
        if cost and screen.budget > HALF_BUDGET:
            # Labels always have their turn.
            screen.budget = max(HALF_BUDGET, screen.budget - cost // US_A_UNIT)
        if screen.bus_mhz:
            self._allow_for_the_rules(cost)
            self._choose_period(cost)
        self._since = 0
        return False

    def _allow_for_the_rules(self, cost: int) -> None:
        """Pictures that keep coming late show that the rest of a tick needs more than it has."""
        if self._since > (self._wait or 1):
            if self._late:
                share = min(self._share, min(cost, self._cost) // self.period * 7 // 8)
                self._share = max(_LEAST_SHARE, share)
            self._late = 2 * _MEMORY
        elif self._late:
            self._late -= 1
        elif self._share < _MOST_SHARE:
            self._share += self._share >> 10
        self._cost = cost

    def _choose_period(self, cost: int) -> None:
        """The second most that a recent picture needed: one alone, as the first, sets no pace."""
        # It speeds up only with something to spare, or it would keep changing.
        share = self._share if self.period == 1 else self._share - (self._share >> 4)
        needed = cost // share + 1
        if needed > 1:
            needed = min(needed, _SLOWEST)
            self._heavy = _MEMORY + 1
        if self._heavy:
            self._heavy -= 1
            self._turn = (self._turn + 1) % _MEMORY
            self._needs[self._turn] = needed
            most = period = 1
            for need in self._needs:
                if need > period:
                    period = need if need < most else most
                    most = need if need > most else most
            self.period = period
            needed = max(needed, period)
        self._wait = needed if cost and needed > 1 else 0
