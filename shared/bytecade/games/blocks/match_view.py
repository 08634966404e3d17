"""Shares a frame among the fields of a match, and shows what passes between them."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.games.blocks import layout
from bytecade.games.blocks.constants import NUMBERS
from bytecade.games.blocks.view import BUDGET_SPARED, SeatView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.look import Look
    from bytecade.grid import Grid

# What each computer takes of the frame's budget.
_RIVAL_COST = 4
# An attack flies for this many frames, and then its target's walls are lit for this many.
_FLIGHT_FRAMES = 12
_LIT_FRAMES = 8
_SHOT_UNITS = 5
# A gauge stops short of the top, where a small field has its number.
GAUGE_SHORT = 2


@cold("match_view")
class MatchView:
    @cold("match_scenery")
    def __init__(self, look: Look) -> None:
        self._game = game = look.game
        self._screen = look.screen
        self._theme = look.theme
        places = game.places[1:]
        places.insert(game.home, game.places[0])
        # Rivals are drawn small.
        rivals = [seat for seat in range(game.seats) if places[seat][3] >= layout.NAMED]
        people = [seat for seat in range(game.seats) if seat not in rivals]
        # The screen sends its parts in the order in which they are made, so people come first.
        views = {}
        for seat in people + rivals:
            views[seat] = view = SeatView(look, seat, places[seat])
            style = places[seat][3]
            if style == layout.COLUMN:
                view.panel.lay_out_column(look, view.grid, game.names[seat])
            elif style == layout.HEADER:
                view.panel.lay_out_header(look, view.grid, seat)
            else:
                _write_name(look, view.grid, seat, style)
        # The countdown is for those who still play. It would wipe the place of one who is out.
        playing = [seat for seat in people if not game.players[seat].place]
        look.screen.focus = [views[seat].grid for seat in playing if seat < max(1, game.people)]
        if game.versus:
            game.versus.attacker = None
        self._seats = [views[seat] for seat in range(game.seats)]
        self._people = [views[seat] for seat in people]
        self._rivals = [views[seat] for seat in rivals]
        self._gauges = [0] * game.seats
        self._calm = game.options["calm"]
        self._source = self._target = views[0]
        # How many frames the attack has left, and the field and the place where it was last drawn.
        self._frames = self._x = self._y = 0
        self._over: SeatView | None = None

    def draw(self) -> bool:
        """True while some of the game has yet to reach the grids and labels."""
        game = self._game
        rivals = self._rivals
        self._screen.budget -= BUDGET_SPARED + _RIVAL_COST * len(rivals)
        hurried = game.rules_were_slow
        game.rules_were_slow = False
        undone = 0
        for seat in self._people:
            if seat.player.changed:
                seat.update(hurried)
                undone |= seat.player.changed
        if hurried:
            return True
        if self._show_attack() or self._show_gauge():
            return True
        if rivals:
            # One a frame, in turn.
            rivals.append(rivals.pop(0))
            for seat in rivals:
                if seat.player.changed and not (hurried or seat.grid.stale):
                    seat.update(False)
                    hurried = True
                undone |= seat.player.changed
        return undone + self._frames != 0

    def _show_gauge(self) -> bool:
        for n in range(len(self._seats)):
            seat = self._seats[n]
            most = seat.player.field.height - GAUGE_SHORT
            rows = 0 if seat.player.out else min(seat.player.incoming, most)
            was = self._gauges[n]
            if rows != was:
                self._gauges[n] = rows
                grid = seat.grid
                cell = grid.tiles.height
                width = self._screen.scale + 1
                y = grid.y + (grid.rows - max(rows, was)) * cell
                colour = self._theme.danger if rows > was else self._theme.paper
                self._screen.fill(grid.x - width, y, width, abs(rows - was) * cell, colour)
                return True
        return False

    def _show_attack(self) -> bool:
        """True if it has drawn. One is shown at a time; the gauges show them all."""
        versus = self._game.versus
        if versus and versus.attacker and not self._frames:
            self._source = self._seats[self._game.players.index(versus.attacker)]
            self._target = self._seats[versus.attacker.target]
            self._frames = 0 if self._calm else _FLIGHT_FRAMES + _LIT_FRAMES + 1
            versus.attacker = None
        if not self._frames:
            return False
        self._frames -= 1
        size = _SHOT_UNITS * self._screen.scale
        if self._over:
            self._over.grid.redraw_box(self._x, self._y, size, size)
            self._over = None
        left = self._frames - _LIT_FRAMES
        if left > 0:
            self._fly(left, size)
        elif not left:
            self._target.panel.paint_walls(self._theme.ink)
        elif not self._frames:
            self._target.player.changed |= NUMBERS
        return not left or self._over is not None

    def _fly(self, left: int, size: int) -> None:
        """From floor to floor. It is drawn only over fields, which can mend themselves."""
        source = self._source.grid
        target = self._target.grid
        gone = _FLIGHT_FRAMES - left
        x = (2 * source.x + source.columns * source.tiles.width - size) * left
        x += (2 * target.x + target.columns * target.tiles.width - size) * gone
        y = (source.y + source.rows * source.tiles.height) * left
        y += (target.y + target.rows * target.tiles.height) * gone
        self._x = x = x // (2 * _FLIGHT_FRAMES)
        self._y = y = y // _FLIGHT_FRAMES - 2 * size
        for seat in self._seats:
            grid = seat.grid
            across = grid.x <= x <= grid.x + grid.columns * grid.tiles.width - size
            # Words that it passed over would be lost.
            words = seat.banner
            top = grid.rows - words.low if words.low < words.high else 0
            down = top * grid.tiles.height <= y - grid.y <= grid.rows * grid.tiles.height - size
            if across and down:
                # What it has just left must be sent first, or that would wipe it.
                grid.send_changes()
                self._screen.fill(x, y, size, size, self._theme.danger)
                self._over = seat


def _write_name(look: Look, grid: Grid, seat: int, style: int) -> None:
    unit = look.screen.scale
    number = str(seat + 1).encode()
    if style == layout.NUMBERED:
        look.pen(look.theme.dim, False, 1).write(grid.x - 4, grid.y, number)
        return
    pen = look.pen(look.theme.dim)
    name = look.game.names[seat].encode()
    fits = len(name) * pen.advance <= grid.columns * grid.tiles.width
    pen.write(grid.x, grid.y - layout.NAME_HEIGHT * unit, name if fits else number)
