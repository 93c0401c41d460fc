"""A game with a participant on each side. It runs on an event loop, and knows no screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from hackenbush.messages import HackenbushError
from hackenbush.play.participants import Friend, MoveRequest, Participant, Person
from hackenbush.rules import Game, IllegalMoveError, Player, Stone
from hackenbush.tasks import log_exceptions


@dataclass(frozen=True)
class Live:
    """What marks a game as one that was played against a friend."""

    id: str
    """The same in both apps. By it an app that is started anew finds its saved game."""
    friend: Player


@dataclass(frozen=True)
class MatchSetup:
    """A game and the names of its participants: all that starts a match, and all that is saved."""

    game: Game
    white: str
    black: str
    title: str = ""
    seed: int | None = None
    note: str = ""
    """Shown until the next move."""
    source: tuple[Path, bytes] | None = None
    """The file that the game was opened from, and what it held then."""
    resigned: Player | None = None
    """Who resigned after the last move, or ran out of time."""
    timed_out: bool = False
    """The side that is `resigned` lost on time."""
    live: Live | None = None
    game_id: str = ""
    """The same in every copy and branch of a saved game, so that its result counts only once."""
    replayed: bool = False
    """The game has had a result before, and was then played on from an earlier move."""
    is_usual: bool = False
    """Nobody chose this game: it is the one that the app opens with. This is not saved."""

    @property
    def winner(self) -> Player | None:
        """The winner after all the moves, those undone included."""
        return self.resigned.opponent if self.resigned else self.game.final_winner


class MatchEvent(Enum):
    """What a match tells its listeners."""

    MOVED = auto()
    RESIGNED = auto()
    JUMPED = auto()
    """An undo, a redo or a jump in the history."""
    PARTICIPANT_CHANGED = auto()
    STATE_CHANGED = auto()
    """The match began, paused or went on."""
    FAILED = auto()
    """The participant to move gave no move, and `Match.error` says why."""


class Match:
    """Asks two participants for their moves in turn, and tells listeners of each change.

    At most one request for a move is open, and whatever changes the game withdraws it first. So a
    reply to an earlier position is never played.
    """

    def __init__(
        self,
        game: Game,
        participants: Mapping[Player, Participant],
        *,
        resigned: Player | None = None,
        timed_out: bool = False,
        unaided: bool = False,
        min_move_seconds: float = 0,
    ) -> None:
        """An `unaided` match forbids help, as one against a friend always does."""
        self.game = game
        self.participants = dict(participants)
        self.resigned = resigned
        """Who resigned after the last move, or ran out of time."""
        self.timed_out = timed_out
        """The side that is `resigned` lost on time."""
        self.listeners: list[Callable[[MatchEvent], None]] = []
        self.error: HackenbushError | None = None
        """Why the participant to move gave no move. It is asked again when something changes."""
        self.paused = False
        self._unaided = unaided
        self._min_move_seconds = min_move_seconds
        self._request: MoveRequest | None = None
        self._asked: Participant | None = None

    @property
    def people(self) -> list[Player]:
        """The sides that are played at this keyboard."""
        return [player for player in Player if isinstance(self.participants[player], Person)]

    @property
    def friend(self) -> Player | None:
        """The side that is played at another app."""
        for player, participant in self.participants.items():
            if isinstance(participant, Friend):
                return player
        return None

    @property
    def winner(self) -> Player | None:
        """The winner at the current ply, by the rules or by a resignation."""
        if self.resigned and not self.looking_back:
            return self.resigned.opponent
        return self.game.winner

    @property
    def forbids_help(self) -> bool:
        """Whether values, hints, undo, Explain, the review and comments wait for the game's end."""
        return (self._unaided or bool(self.friend)) and not self.winner

    @property
    def waiting_for(self) -> Participant | None:
        """The participant to move, unless that is a person at this keyboard or the game is over."""
        participant = self.participants[self.game.to_move]
        return None if isinstance(participant, Person) or self.winner else participant

    @property
    def thinking(self) -> bool:
        return self._asked is not None and not isinstance(self._asked, Person)

    @property
    def is_held(self) -> bool:
        """Whether a bot is to move but is not asked to, in a pause or at an earlier position."""
        return bool(self.waiting_for) and not self.thinking and not self.error

    @property
    def looking_back(self) -> bool:
        return self.game.ply < len(self.game.moves)

    def name(self, player: Player) -> str:
        return self.participants[player].name

    def start(self) -> None:
        self._continue(MatchEvent.STATE_CHANGED)

    def take(self, stone: Stone) -> None:
        """Play a stone for the person to move. After `IllegalMoveError` nothing has changed."""
        if self.winner:
            raise IllegalMoveError("The game is over.")
        participant = self.participants[self.game.to_move]
        if not isinstance(participant, Person):
            raise IllegalMoveError("It is {name}'s turn.", name=participant.name)
        participant.take(stone)

    def play_out(self, stones: Sequence[Stone]) -> None:
        """Make both sides' moves to the end of the game, under their names and as one change."""
        self._withdraw_request()
        game = self.game
        *others, last = stones
        names = [self.name(game.player_at(game.ply + turn)) for turn in range(len(others))]
        game.replay((stone.name, name, "") for stone, name in zip(others, names, strict=True))
        self._play(self.participants[game.to_move], last, "")

    def resign(self, player: Player, *, timed_out: bool = False) -> None:
        """End the game as a loss for `player`, on either side's turn, unless it is over."""
        if not self.winner:
            del self.game.moves[self.game.ply :]
            self.resigned = player
            self.timed_out = timed_out
            self._withdraw_request()
            self._tell_result()
            self._continue(MatchEvent.RESIGNED)

    def undo(self) -> bool:
        """Go back to a person's turn, or by one move if nobody plays. False if there is none."""
        return self._jump(range(self.game.ply - 1, -1, -1), fallback=None)

    def redo(self) -> bool:
        """Go forward to a person's turn, or else to the last move. False if that is on show."""
        last = len(self.game.moves)
        fallback = last if self.looking_back else None
        return self._jump(range(self.game.ply + 1, last + 1), fallback)

    def go_to(self, ply: int) -> None:
        self.game.go_to(ply)
        # Two bots would at once play on, and leave no time to look.
        self.paused = self.paused or not self.people
        self._continue(MatchEvent.JUMPED)

    def replace(self, player: Player, participant: Participant) -> None:
        """Hand a side over to another participant."""
        if player is self.game.to_move:
            self._withdraw_request()
        self.participants[player].close()
        self.participants[player] = participant
        self.paused = self.paused and not self.people
        if self.thinking or self.error:
            self._notify(MatchEvent.PARTICIPANT_CHANGED)
        else:
            self._continue(MatchEvent.PARTICIPANT_CHANGED)

    def pause(self) -> None:
        self.paused = True
        self._continue(MatchEvent.STATE_CHANGED)

    def resume(self) -> None:
        """End a pause, retry after an error, or play on from an earlier position."""
        self.paused = False
        self._continue(MatchEvent.STATE_CHANGED, overwrite=True)

    def step(self) -> None:
        """Let the bot make one move, and then pause."""
        self.paused = True
        if not self.thinking:
            self._withdraw_request()
            self._request_move(min_seconds=0)
        self._notify(MatchEvent.STATE_CHANGED)

    def reload(self) -> None:
        """Restart the bots, so that they read their plugins anew."""
        was_thinking = self.thinking
        self._close_participants()
        self._continue(MatchEvent.STATE_CHANGED, overwrite=was_thinking)

    def close(self) -> None:
        self.listeners.clear()
        self._close_participants()

    def _close_participants(self) -> None:
        self._withdraw_request()
        for participant in self.participants.values():
            participant.close()

    def _jump(self, plies: range, fallback: int | None) -> bool:
        """Go to the first of `plies` at which a person moves, or else to `fallback`."""
        stops = self.people or list(Player)
        ply = next((ply for ply in plies if self.game.player_at(ply) in stops), fallback)
        if ply is not None:
            self.go_to(ply)
        return ply is not None

    def _continue(self, event: MatchEvent, *, overwrite: bool = False) -> None:
        """Ask for the next move if one is due. A bot replaces undone moves only if `overwrite`."""
        self._withdraw_request()
        held_back = self.paused or (self.looking_back and not overwrite)
        if not (held_back and self.waiting_for):
            self._request_move(self._min_move_seconds)
        self._notify(event)

    def _request_move(self, min_seconds: float) -> None:
        if self.winner:
            return
        participant = self.participants[self.game.to_move]

        def answer(stone: Stone, comment: str) -> None:
            if self._request is request:
                self._play(participant, stone, comment)

        def fail(error: HackenbushError) -> None:
            if self._request is request:
                self._close_request()
                self.error = error
                self._notify(MatchEvent.FAILED)

        request = MoveRequest(self.game, answer, fail, min_seconds)
        self._request = request
        self._asked = participant
        participant.request_move(request)

    def _withdraw_request(self) -> None:
        if self._asked:
            self._asked.cancel_request()
        self._close_request()
        self.error = None

    def _close_request(self) -> None:
        self._request = None
        self._asked = None

    def _play(self, mover: Participant, stone: Stone, comment: str) -> None:
        move = self.game.play(stone, mover.name, comment)
        self._close_request()
        self.resigned = None
        self.timed_out = False
        self.paused = self.paused and not isinstance(mover, Person)
        for participant in self.participants.values():
            with log_exceptions():
                participant.on_move(move)
        if self.winner:
            self._tell_result()
        self._continue(MatchEvent.MOVED)

    def _tell_result(self) -> None:
        for player, participant in self.participants.items():
            with log_exceptions():
                participant.on_game_over(won=player is self.winner)

    def _notify(self, event: MatchEvent) -> None:
        # Not a copy: once a listener has closed the match, the later ones must hear nothing.
        for listener in self.listeners:
            # One listener's failure must keep neither the others nor the game from going on.
            with log_exceptions():
                listener(event)
