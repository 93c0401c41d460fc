"""What follows the `#` in a link: a position, a puzzle or a friend's game, as a query's text."""

from dataclasses import replace
from datetime import date
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Meta, Struct

from hackenbush.config import Settings
from hackenbush.course.bookmarks import Bookmark, FriendBookmark, GameBookmark, PuzzleBookmark
from hackenbush.course.puzzles import LEVELS, bank_puzzle, is_in_bank
from hackenbush.messages import HackenbushError, excerpt, phrase_of, to_ascii
from hackenbush.play import MatchSetup
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.lookup import is_slow_to_read, look_up
from hackenbush.positions.notation import to_text
from hackenbush.positions.titles import is_built_in
from hackenbush.rules import HUMAN, Game, Player, Position

# Proxies take a request's first line up to 8,000 characters.
MAX_CHARACTERS = 4000
MAX_STONES = 1000
# A chat program may take the end of the sentence for a part of the link.
_PUNCTUATION = ".,;!?。，；！？"


class _Link(Struct, omit_defaults=True):
    """The keys of a link. Others are passed over, since some sites add their own."""

    position: str = ""
    first: Player | None = None
    puzzle: str = ""
    daily: date | None = None
    level: Annotated[int, Meta(ge=1, le=len(LEVELS))] | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18)] = 1
    friend: Annotated[str, Meta(pattern="^[0-9A-Za-z]*$")] = ""

    def __str__(self) -> str:
        return urlencode(msgspec.to_builtins(self), safe="/")


def position_link(position: Position, first: Player | None) -> str:
    """Return the link to a position, or "" if it is too large for one."""
    names = [name for name in BUILT_IN if is_built_in(name, position)]
    text = names[0] if names else to_ascii(to_text(position)).replace("\n", "/")
    link = str(_Link(text, first))
    return link if len(link) <= MAX_CHARACTERS and len(position.stones) <= MAX_STONES else ""


def bookmark_link(bookmark: Bookmark | None) -> str:
    """Return the link to the start of a puzzle, or "" for any other bookmark."""
    match bookmark:
        case PuzzleBookmark(series="daily"):
            return str(_Link(daily=bookmark.day))
        case PuzzleBookmark(series="rated"):
            return str(_Link(puzzle=bookmark.puzzle))
        case PuzzleBookmark(series="practice", seed=int(seed)):
            return str(_Link(level=bookmark.level, seed=seed))
    return ""


def friend_link(code: str) -> str:
    return str(_Link(friend=code))


def read_link(text: str, settings: Settings) -> Bookmark:
    """Return the screen that a link opens, or raise `HackenbushError`."""
    if len(text) > MAX_CHARACTERS:
        raise HackenbushError("A link may hold up to {most} characters.", most=MAX_CHARACTERS)
    keys = {key: value.rstrip(_PUNCTUATION) for key, value in parse_qsl(text)}
    try:
        return _screen_of(msgspec.convert(keys, _Link, strict=False), settings)
    except msgspec.ValidationError as error:
        cause: object = excerpt(str(error), 80)
    except HackenbushError as error:
        cause = phrase_of(error)
    raise HackenbushError("The link cannot be opened: {cause}", cause=cause)


def _screen_of(link: _Link, settings: Settings) -> Bookmark:
    if link.friend:
        return FriendBookmark(link.friend.lower())
    if link.position:
        return GameBookmark.of(_game_on(link.position, link.first, settings), None)
    if link.daily:
        return PuzzleBookmark("daily", day=link.daily)
    if link.level:
        return PuzzleBookmark("practice", level=link.level, seed=link.seed, apart=True)
    if is_in_bank(link.puzzle):
        # With a rating it is a series of its own, and the visitor's unfinished puzzle stays.
        return PuzzleBookmark("rated", puzzle=link.puzzle, rating=bank_puzzle(link.puzzle).rating)
    raise HackenbushError("it names no position, puzzle or game. Check that you have all of it.")


def _game_on(text: str, first: Player | None, settings: Settings) -> MatchSetup:
    """Set up a game in which the visitor moves first, against their usual opponent."""
    if is_slow_to_read(text):
        raise HackenbushError("it may hold only a plain value, such as value(5/8).")
    reading = look_up(text, max_stones=MAX_STONES)
    usual = settings.game
    first = first or Player(usual.first)
    opponent = usual.black if usual.white == HUMAN else usual.white
    setup = MatchSetup(Game(reading.position, first), opponent, opponent, reading.title)
    return replace(setup, white=HUMAN) if first is Player.WHITE else replace(setup, black=HUMAN)
