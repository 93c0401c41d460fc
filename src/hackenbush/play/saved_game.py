"""The saved-game format, which the app and the arena share. docs/reference.md describes it."""

import json
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from hackenbush.files import ContentError, decode
from hackenbush.messages import HackenbushError, phrase_of, sanitize
from hackenbush.play.match import Live, MatchSetup
from hackenbush.positions.lookup import with_labels
from hackenbush.positions.notation import NotationError
from hackenbush.positions.notation.reader import read
from hackenbush.positions.notation.writer import to_text
from hackenbush.rules import Game, IllegalMoveError, Player, fresh_names

FORMAT = "hackenbush-game"
VERSION = 1

# Room for the largest position and a comment on each of its moves.
MAX_MEGABYTES = 100


class SavedGameError(HackenbushError):
    """The file is damaged, or is not a saved game that this release can read."""


class _Header(msgspec.Struct):
    """The keys that every version of the format has."""

    format: str
    version: int


class SavedMove(msgspec.Struct, omit_defaults=True):
    """One move, as the file has it."""

    stone: str
    by: str = ""
    comment: str = ""


class GameRecord(_Header, kw_only=True):
    """A file's content, checked for its form but not yet against the rules."""

    title: str = ""
    white: str
    black: str
    first: Player
    seed: int | None = None
    note: str = ""
    position: str
    moves: list[SavedMove]
    undone: Annotated[int, msgspec.Meta(ge=0)] = 0
    resigned: Player | UnsetType | None = UNSET
    timed_out: bool | UnsetType = UNSET
    live: Live | UnsetType | None = UNSET
    game_id: Annotated[str, msgspec.Meta(max_length=64)] | UnsetType = UNSET
    replayed: bool | UnsetType = UNSET


def dump_game(saved: MatchSetup) -> str:
    """Return the text of a saved game's file."""
    game = saved.game
    text, names = _written_start(game)
    moves = [
        SavedMove(names[move.stone.name], sanitize(move.by), sanitize(move.comment))
        for move in game.moves
    ]
    record = GameRecord(
        FORMAT,
        VERSION,
        title=sanitize(saved.title),
        white=sanitize(saved.white),
        black=sanitize(saved.black),
        first=game.first,
        seed=saved.seed,
        note=sanitize(saved.note),
        position=text,
        moves=moves,
        undone=len(game.moves) - game.ply,
        resigned=saved.resigned or UNSET,
        timed_out=saved.timed_out or UNSET,
        live=saved.live or UNSET,
        game_id=saved.game_id or UNSET,
        replayed=saved.replayed or UNSET,
    )
    return dump_json(record)


def dump_json(content: object) -> str:
    """Return indented JSON in ASCII, whose encoding need not be detected when it is read."""
    text = json.dumps(msgspec.to_builtins(content))
    return msgspec.json.format(text, indent=1) + "\n"


def load_game(data: bytes) -> MatchSetup:
    return replay_record(load_record(data))


def replay_record(record: GameRecord) -> MatchSetup:
    """Build a record's game by making its moves, and refuse one that is illegal."""
    try:
        start = read(record.position, None, MAX_MEGABYTES).position
    except NotationError as error:
        raise SavedGameError("Its position is damaged: {cause}", cause=phrase_of(error)) from None
    game = Game(with_labels(start, record.title), record.first)
    try:
        game.replay((m.stone.lower(), sanitize(m.by), sanitize(m.comment)) for m in record.moves)
    except IllegalMoveError as error:
        raise SavedGameError(
            "Its move {number} is illegal: {cause}",
            number=len(game.moves) + 1,
            cause=phrase_of(error),
        ) from None
    if record.resigned and game.winner:
        raise SavedGameError("It has a resignation after the end of the game.")
    game.go_to(len(game.moves) - record.undone)
    return MatchSetup(
        game,
        white=sanitize(record.white),
        black=sanitize(record.black),
        title=sanitize(record.title),
        seed=record.seed,
        note=sanitize(record.note),
        resigned=record.resigned or None,
        timed_out=bool(record.resigned and record.timed_out),
        live=record.live or None,
        game_id=record.game_id or "",
        replayed=bool(record.replayed),
    )


def load_record(data: bytes) -> GameRecord:
    """Read a file without replaying its moves, which is enough for a list of games."""
    try:
        text = decode(data)
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.version < 1:
            raise SavedGameError("It is not a saved game of Hackenbush.")
        if header.version > VERSION:
            raise SavedGameError(
                "It has format {version}, from a newer release. Update hackenbush-tui to open it.",
                version=header.version,
            )
        record = msgspec.json.decode(text, type=GameRecord)
    except (msgspec.DecodeError, ContentError, RecursionError, UnicodeError) as error:
        raise SavedGameError(
            "It is damaged, or not a saved game: {cause}", cause=sanitize(str(error))[:200]
        ) from None
    if record.undone > len(record.moves):
        raise SavedGameError("It has more moves undone than made.")
    return record


@lru_cache(maxsize=1)
def _written_start(game: Game) -> tuple[str, dict[str, str]]:
    """Return the start's text, and each stone's name in it. It is cached for the autosave."""
    names = {old.name: new.name for old, new in fresh_names(game.start).items()}
    return to_text(game.start), names
