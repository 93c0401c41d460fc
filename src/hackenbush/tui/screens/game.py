"""The main screen. It imports each other screen only to open it, which keeps the start fast."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hackenbush.config import paths
from hackenbush.i18n import _
from hackenbush.play import Match, MatchEvent, MatchSetup
from hackenbush.play.storage import Autosave
from hackenbush.rules import HUMAN, Game, Player
from hackenbush.tui.screens.match_screen import MatchScreen
from hackenbush.tui.screens.sidebar import Sidebar
from hackenbush.tui.screens.welcome import MAX_OFFERS
from hackenbush.tui.text import QUIET, styled
from hackenbush.tui.widgets.move_list import History

if TYPE_CHECKING:
    from hackenbush.course.bookmarks import EditorBookmark, GameBookmark


class GameScreen(MatchScreen[None]):
    """A game, with its evaluation and its moves."""

    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        "escape": "back",
        "home": "first",
        "end": "last",
        **{str(number): f"offer({number})" for number in range(1, MAX_OFFERS + 1)},
    }
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {
        "lessons": "app.lessons",
        "puzzles": "app.puzzles",
        "rated_game": "app.rated_game",
    }

    _autosave: Autosave

    def __init__(self, setup: MatchSetup) -> None:
        super().__init__()
        self.setup = setup
        self.sidebar = Sidebar(self, setup.game)
        self._browsing = False
        """The cursor keys go through the list of moves."""
        self._note = ""
        self._bookmark: GameBookmark | None = None
        """Kept until the match changes, since that of a large game is slow to make."""

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.board, self.sidebar, id="body")

    def on_mount(self) -> None:
        self.begin(self.setup)
        self.call_after_refresh(self._scan_plugins)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.sidebar.reload_welcome)

    def on_move_list_selected(self, message: History.Selected) -> None:
        self.match.go_to(message.ply)

    def bookmark(self) -> "GameBookmark | None":
        """Return the game's bookmark, unless it is the usual one and nobody has played in it."""
        from hackenbush.course.bookmarks import GameBookmark

        match = self.match
        players = match.people or list(Player)
        has_played = match.resigned or any(move.player in players for move in match.game.moves)
        if self.setup.is_usual and not has_played:
            return None
        file = self._autosave.file
        if file and not file.exists():  # It was deleted, or another app has played on.
            return GameBookmark.only_to_show(self._autosave.current_setup())
        if self._bookmark is None:
            self._bookmark = GameBookmark.of(self._autosave.current_setup(), file)
        return self._bookmark

    # Beginning and following a game

    def begin(self, setup: MatchSetup) -> None:
        """Leave the current game for another."""
        app = self.app
        participants = {
            Player.WHITE: app.opponents.participant(setup.white),
            Player.BLACK: app.opponents.participant(setup.black),
        }
        seconds = app.opponents.min_move_seconds
        match = Match(
            setup.game,
            participants,
            resigned=setup.resigned,
            timed_out=setup.timed_out,
            min_move_seconds=seconds,
        )
        # Two bots would run off with a saved game before it could be seen.
        match.paused = bool(setup.source or setup.game.moves) and not match.people
        self._autosave = Autosave(match, setup, paths.games_folder(), app.seed, app.warn_unsaved)
        match.listeners.append(self._autosave)
        self.setup = setup
        self._note = setup.note
        self.show_match(match)
        self._browse(False)
        if match.game.winner and not match.game.moves:
            self.announce_result(at_once=True)
        self.call_after_refresh(self.sidebar.reload_welcome)

    def show_finished(self, setup: MatchSetup) -> None:
        """Take over a game that has just ended on another screen, and give its result."""
        self.begin(setup)
        self.announce_result(at_once=True)

    def fresh_setup(self, first: Player | None = None) -> MatchSetup:
        """Return the same start and participants, with the same side first unless one is given."""
        game = self.match.game
        white, black = map(self.match.name, Player)
        return MatchSetup(Game(game.start, first or game.first), white, black, self.setup.title)

    def match_changed(self, event: MatchEvent) -> None:
        match = self.match
        self._bookmark = None
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED):
            self._note = ""
            if match.winner:
                self.app.progress.finish_match(match, self._autosave.setup)
                self.announce_result()
        elif event is MatchEvent.FAILED:
            self.announce_result(at_once=True)
        if self.sidebar.analysis.game is not match.game:
            self.sidebar.analysis.switch_to(match.game)

    async def show_result(self) -> None:
        """Show who has won, or else why a bot gave no move."""
        from hackenbush.tui.dialogs.choice import (
            BotErrorDialog,
            GameOverDialog,
            next_steps,
            rating_line,
        )

        if self.match.error:
            await self.app.open(BotErrorDialog(self.match.error), self.app.go)
            return
        progress = self.app.progress
        setup = self._autosave.setup
        change = None if setup.replayed else progress.rated_games.changes().get(setup.game_id)
        steps = next_steps(self.match, knows_theory=bool(progress.lessons), rated=bool(change))
        more = [rating_line(change)] if change else []
        dialog = GameOverDialog(self.match, self.game_review(), steps, *more)
        await self.app.open(dialog, self.app.go)

    def _begin_chosen(self, setup: MatchSetup) -> None:
        self.begin(setup)
        self._remember_sides()

    def _remember_sides(self) -> None:
        if len(self.match.people) == 1:
            side = self.match.people[0]
            self.app.remember(side=side.value, opponent=self.match.name(side.opponent))

    def _scan_plugins(self) -> None:
        self.run_exclusive("scan", self.app.opponents.scan)

    # Playing

    async def action_take(self) -> None:
        if self._browsing:
            self._browse(False)
        else:
            await super().action_take()

    def action_undo(self) -> None:
        """Undo to a person's turn. Before the first of those, take back the bot's opening move."""
        if not self.match.game.ply:
            super().action_undo()
        elif not self.match.undo():
            self.match.go_to(0)

    def action_redo(self) -> None:
        if not self.match.redo():
            self.show_message(_("There is nothing to redo."), QUIET)

    def action_finish(self) -> None:
        self.finish_by_counting()

    async def action_resign(self) -> None:
        await self.ask_to_resign(_("If you resign, this game counts as a loss."))

    def action_ai_starts(self) -> None:
        if self.match.game.ply:
            text = _("The game has begun. Undo to its start, or begin a new one.")
            self.show_message(text, QUIET)
        else:
            self.begin(self.fresh_setup(first=self.match.game.first.opponent))

    def action_pause(self) -> None:
        if self.match.thinking and not self.match.paused:
            self.match.pause()
        elif self.match.waiting_for:
            self.match.resume()
        else:
            self.show_message(_("No AI is to move."), QUIET)

    def action_step(self) -> None:
        if self.match.waiting_for:
            self.match.step()
        else:
            self.show_message(_("No AI is to move."), QUIET)

    def action_retry(self) -> None:
        self.match.resume()

    def action_reload(self) -> None:
        self._scan_plugins()
        self.match.reload()
        self.show_message(_("Plugins reloaded."), QUIET)

    def action_rematch(self) -> None:
        self.begin(self.fresh_setup())

    def action_swap_sides(self) -> None:
        setup = self.fresh_setup()
        self._begin_chosen(replace(setup, white=setup.black, black=setup.white))

    def action_challenge(self, name: str) -> None:
        """Play the same position again, against another opponent."""
        setup = self.fresh_setup()
        white = HUMAN if setup.white == HUMAN else name
        black = HUMAN if setup.black == HUMAN else name
        self._begin_chosen(replace(setup, white=white, black=black))

    async def action_resume(self) -> None:
        bookmark = self.sidebar.welcome.bookmark
        if bookmark:
            await self.app.action_reopen(bookmark)

    def action_offer(self, number: int) -> None:
        welcome = self.sidebar.welcome
        if welcome.display and number <= len(welcome.offers):
            self.app.go(welcome.offers[number - 1].action)

    # Looking

    def move_cursor(self, dx: int, dy: int) -> None:
        if not self._browsing:
            super().move_cursor(dx, dy)
        elif dx + dy < 0 or self.match.looking_back:
            self.match.go_to(self.match.game.ply + dx + dy)

    def cursor_moved(self) -> None:
        super().cursor_moved()
        self.sidebar.follow_cursor()

    def action_moves(self) -> None:
        self._browse(not self._browsing)

    def action_back(self) -> None:
        self._browse(False)

    def action_first(self) -> None:
        if self._browsing:
            self.match.go_to(0)

    def action_last(self) -> None:
        if self._browsing:
            self.match.go_to(len(self.match.game.moves))

    def action_evaluation(self) -> None:
        self.sidebar.switch_reveal()

    def _browse(self, browsing: bool) -> None:
        self._browsing = browsing
        self.sidebar.history.set_class(browsing, "-active")
        self._update_footer()
        self.update_status()

    # Other screens

    async def action_opponent(self) -> None:
        from hackenbush.tui.dialogs.opponents import OpponentDialog

        def chosen(choice: tuple[Player, str]) -> None:
            player, name = choice
            self.setup = replace(self.setup, is_usual=False)
            self.match.replace(player, self.app.opponents.participant(name))
            self._remember_sides()
            if self.match.winner:
                self.action_rematch()

        await self.app.open(OpponentDialog(self.match, self.action_reload), chosen)

    async def action_new_game(self) -> None:
        from hackenbush.tui.dialogs.new_game import NewGameDialog

        await self.app.open(NewGameDialog(self.fresh_setup()), self._begin_chosen)

    async def action_gallery(self) -> None:
        from hackenbush.tui.dialogs.new_game import GalleryDialog

        await self.app.open(GalleryDialog(self.fresh_setup()), self.begin)

    async def action_review(self) -> None:
        await self.open_review()

    async def action_editor(self, bookmark: "EditorBookmark | None" = None) -> None:
        from hackenbush.tui.screens.editor import EditorScreen

        game = self.match.game
        ply = 0 if self.match.winner else game.ply
        setup = self.fresh_setup(first=game.player_at(ply))
        await self.app.open(EditorScreen(game.position_at(ply), setup, bookmark), self.begin)

    async def action_saved_games(self) -> None:
        from hackenbush.tui.dialogs.saving import SavedGamesDialog

        await self.app.open(SavedGamesDialog(), self.begin)

    async def action_log(self) -> None:
        from hackenbush.tui.dialogs.opponents import LogDialog

        await self.app.open(LogDialog())

    async def action_palette(self) -> None:
        from hackenbush.tui.dialogs.menu import PaletteDialog

        await self.app.open(PaletteDialog(), self.app.go)

    async def action_help(self) -> None:
        """List every key of the config, since each does here what its name says."""
        from hackenbush.tui.dialogs.menu import HelpDialog

        await self.app.open(HelpDialog())

    # Words

    def update_panels(self) -> None:
        self.show_banner(self.setup.title)
        self._update_footer()
        self.sidebar.update()

    def status_lines(self) -> list[Content]:
        if self._note:
            return [self.state_line(), styled(self._note, "$warning"), self.last_move_line()]
        # At a bot's turn, the state line tells of it.
        if (self._browsing or self.match.looking_back) and not self.match.waiting_for:
            looking_back = styled(self._looking_back_line(), "$primary")
            return [looking_back, self.state_line(), self.last_move_line()]
        return super().status_lines()

    def state_line(self) -> Content:
        if self.match.is_held:
            return styled(self._paused_line(), "$primary")
        return super().state_line()

    def rules(self) -> tuple[str, str]:
        move, loss = super().rules()
        to_move = self.match.game.to_move
        key = self.key_for("ai_starts")
        if key and self.match.people == [to_move]:
            name = self.display_name(self.match.name(to_move.opponent))
            loss += " " + _("{key} lets {name} start.", key=key, name=name)
        return move, loss

    def _looking_back_line(self) -> str:
        game = self.match.game
        if self._browsing:
            advice = _("{key} returns to the board.", key=self.key_for("back"))
        else:
            advice = _("{key} goes forward, or play on from here.", key=self.key_for("redo"))
        return _(
            "Looking back, at move {ply} of {count}: {advice}",
            ply=game.ply,
            count=len(game.moves),
            advice=advice,
        )

    def _paused_line(self) -> str:
        pause, step, redo = map(self.key_for, ("pause", "step", "redo"))
        if self.match.looking_back:
            return _("Looking back: {redo} goes forward, {pause} plays on.", redo=redo, pause=pause)
        return _("Paused: {pause} plays on, {step} plays one move.", pause=pause, step=step)

    def _update_footer(self) -> None:
        match = self.match
        if self._browsing:
            first = [("up", _("Earlier")), ("down", _("Later")), ("back", _("Board"))]
        elif match.winner:
            first = [("take", _("Result")), ("review", _("Review")), ("new_game", _("New"))]
        elif match.people and match.is_held:
            first = [("pause", _("Play")), ("hint", _("Hint"))]
            if self.app.touch:
                first.append(("step", _("Step")))
        elif match.people:
            first = [("take", _("Take")), ("undo", _("Undo")), ("hint", _("Hint"))]
        else:
            first = [("pause", _("Play") if match.paused else _("Pause")), ("step", _("Step"))]
        if match.looking_back and not self._browsing:
            first.insert(2, ("redo", _("Redo")))
        others = {
            "opponent": _("Opponent"),
            "new_game": _("New"),
            "evaluation": _("Evaluation"),
            "explain": _("Explain"),
            "review": _("Review"),
            **({"resign": _("Resign")} if match.people and not match.winner else {}),
            "app.lessons": _("Lessons"),
            "app.puzzles": _("Puzzles"),
            "help": _("Help"),
            "quit": _("Quit"),
        }
        self.set_footer(**(dict(first) | others))
