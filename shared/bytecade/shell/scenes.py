"""The table of the ways from one scene to the next.

A screen reaches it as `arcade.scenes`, so no screen imports one that leads to it. A route holds one
of these functions, and not the screen, whose code is then on the heap only while it is in use.
"""

from __future__ import annotations

from bytecade import GAMES
from bytecade._marks import IN_MENUS, PAINTING, SETTING_UP, cold
from bytecade.shell.catalogue import load
from bytecade.shell.changing import Route, show_game
from bytecade.shell.editor import Draft, Editor
from bytecade.shell.help import Pages, about_page, pages_for
from bytecade.shell.join import Join, seat_two
from bytecade.shell.launcher import Chooser, Launcher, demonstrate
from bytecade.shell.lobby import open_lobby
from bytecade.shell.lockstep import interruption
from bytecade.shell.menu import Dialog
from bytecade.shell.modes import choose_mode
from bytecade.shell.pause import Pause
from bytecade.shell.recovery import after_error
from bytecade.shell.results import ask_to_give_up, take_stock
from bytecade.shell.settings import DEVICE
from bytecade.shell.setup import (
    go_between,
    new_session,
    note_progress,
    once_more,
    open_guest,
    with_own_options,
)
from bytecade.shell.storing import read_the_save, write_changes
from bytecade.shell.suspending import SuspendedGames, ask_to_suspend, go_on
from bytecade.shell.tables import open_tables
from bytecade.shell.title import TitleScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.launcher import Topic
    from bytecade.shell.lockstep import LinkedSession
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session
    from bytecade.shell.setup import Setup


@cold("menus", kept=IN_MENUS)
class Scenes:
    @staticmethod
    def boot(arcade: Arcade, game: str, demo: bool) -> Route:
        return read_the_save(arcade, game, demo)

    @staticmethod
    def launcher(arcade: Arcade, game: str = "", row: str = "", drowsy: bool = False) -> Scene:
        arcade.session = None
        arcade.guest = ""
        return Launcher(arcade, game, row, drowsy)

    @staticmethod
    def attract(arcade: Arcade, game: str) -> Route:
        return demonstrate(arcade, game)

    @staticmethod
    def chooser(arcade: Arcade, title: str, topic: Topic, cursor: int = 0) -> Scene:
        """Asks which game, and then goes to the `topic`."""
        return Chooser(arcade, title, topic, cursor)

    @staticmethod
    def scores(arcade: Arcade, game: str, back: Route, record: str = "") -> Scene:
        return open_tables(arcade, game, back, record)

    @staticmethod
    def options(arcade: Arcade, scope: str, back: Route, kind: type[Game] | None = None) -> Scene:
        """Here and below, `kind` is the game's class, if that is loaded."""
        kind = None if scope == DEVICE else kind or load(arcade, scope)
        return Editor(arcade, Draft(arcade, scope, kind, back))

    @staticmethod
    def how_to_play(
        arcade: Arcade, game: str, back: Route, kind: type[Game] | None = None
    ) -> Scene:
        """With a `kind`, only the controls, on the way into a first game."""
        loaded = kind or load(arcade, game)
        return pages_for(arcade, game, loaded, back, kind is not None)

    @staticmethod
    def about(arcade: Arcade) -> Scene:
        return about_page(arcade)

    @staticmethod
    def title_screen(arcade: Arcade, game: str, kind: type[Game], then: Route) -> Scene:
        return TitleScreen(arcade, game, kind, then)

    @staticmethod
    def modes(
        arcade: Arcade, game: str, custom: bool = False, kind: type[Game] | None = None
    ) -> Scene | Route:
        if kind is None and game not in GAMES:
            # Its import needs the menus' room, and then lies lower in the heap.
            return Route(open_guest, game, custom).at(SETTING_UP)
        return choose_mode(arcade, game, custom, kind)

    @staticmethod
    def play(
        arcade: Arcade, game: str, demo: bool = False, kind: type[Game] | None = None
    ) -> Route:
        """Straight into a game, with the owner's options."""
        return with_own_options(arcade, game, demo, kind)

    @staticmethod
    def again(arcade: Arcade, old: Setup) -> Route:
        arcade.session = None
        return once_more(arcade, old)

    @staticmethod
    def begin(arcade: Arcade, setup: Setup, is_first: bool = True) -> Scene | Route:
        if setup.kind.TWO_PLAYERS is True and "link" not in setup.options:
            return seat_two(arcade, setup)
        if setup.options.get("link"):
            return open_lobby(arcade, setup)
        if arcade.guest:
            # It is noted as it starts, which takes more room than the menus leave.
            return Route(new_session, setup, is_first).at(PAINTING)
        return new_session(arcade, setup, is_first)

    @staticmethod
    def join(arcade: Arcade, session: Session) -> Scene:
        return Join(arcade, session)

    @staticmethod
    def suspended_games(arcade: Arcade) -> Scene:
        return SuspendedGames(arcade)

    @staticmethod
    def resume(arcade: Arcade, slot: str) -> Route:
        # A match of four needs the menus' room, and so does a large game's import.
        return Route(go_on, slot).at(SETTING_UP)

    show = staticmethod(show_game)

    @staticmethod
    def between(arcade: Arcade, session: Session) -> Route:
        """For the action that a game has asked to have called outside any frame."""
        return Route(go_between, session).at(PAINTING)

    @staticmethod
    def pause(arcade: Arcade, session: Session, cursor: int = 0) -> Scene | Route:
        if session.setup.stored_kept is not None and session.game.kept != session.setup.stored_kept:
            note_progress(arcade, session)
            return Route(arcade.scenes.store, Route(arcade.scenes.pause, session, cursor), True)
        return Pause(arcade, session, cursor)

    @staticmethod
    def controls(arcade: Arcade, game: Game, back: Route) -> Scene:
        return Pages(arcade, "CONTROLS", "", back, game.list_controls(game.options, game.specs))

    @staticmethod
    def suspend(arcade: Arcade, session: Session, back: Route) -> Scene | Route:
        return ask_to_suspend(arcade, session, back)

    @staticmethod
    def give_up(arcade: Arcade, session: Session, restart: bool, back: Route) -> Scene | Route:
        return ask_to_give_up(arcade, session, restart, back)

    @staticmethod
    def interrupted(arcade: Arcade, session: LinkedSession) -> Scene:
        return interruption(arcade, session)

    @staticmethod
    def results(arcade: Arcade, session: Session) -> Scene | Route:
        """After the end of a game, or of a run or a person's part in it."""
        return take_stock(arcade, session)

    @staticmethod
    def notice(arcade: Arcade, title: str, text: str, then: Route) -> Scene:
        return Dialog(arcade, title, [("OK", then)], text)

    @staticmethod
    def store(arcade: Arcade, then: Route, quietly: bool = False) -> Scene | Route:
        """Write what has changed. If `quietly`, only where that needs no word with the player."""
        if not arcade.unsaved:
            return then
        return write_changes(arcade, then, quietly)

    @staticmethod
    def recover(arcade: Arcade, error: BaseException) -> Route:
        return after_error(arcade, error)
