"""How `solve` prints its solutions: as pages, as rows or as JSON.

All of it is written a piece at a time, since one value can be 100 MB long.
"""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from time import process_time

from hackenbush.analysis.solution import (
    Option,
    OptionTree,
    Solution,
    SolutionFinder,
    SolvedMove,
    weight_matters,
)
from hackenbush.analysis.words import SIDES, VERDICTS, decimal
from hackenbush.cli import output
from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation import to_line, to_text
from hackenbush.rules import Player, Position, eigenvalue
from hackenbush.values import (
    MAX_TEXT_LENGTH,
    Value,
    brief,
    is_too_long,
    number,
    number_part,
    pretty,
    text_pieces,
)

_MAX_LINE_LENGTH = 200  # For a position, and on a terminal for its value.
_MAX_CELL_LENGTH = 58  # For a value in a table on a terminal. A move's row then fits 80 columns.
_MAX_COLUMN_WIDTH = 40  # Longer values are not lined up.
_MAX_STONES_TO_SPELL = 20  # Up to this many, a tree gives each option's position too.
_MOVE_VERDICTS = {True: "wins", False: "loses", None: "not proved"}

# The reasons why something is left out, and the note that each gets.
_NO_TIME = "not all could be proved and printed in {seconds:g} s. --seconds sets that."
_TOO_LONG = f"a value is proved, but too long to print whole: over {MAX_TEXT_LENGTH:,} characters."
_VERDICTS_ONLY = "the moves' values would be too long to print, so only their verdicts are given."
_TREE_TOO_LARGE = "the tree stops short, since one more level would be too large to print."
_SHORTENED = "long values are shortened here. To get them whole, redirect to a file or use --json."

_Shortener = Callable[[Value, int], str]


class Printer:
    """Prints solutions one after another, and keeps the reasons why anything was left out.

    A `line` is a position's line in a sheet, or 0 for a position that was given alone.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._left_out: set[str] = set()
        self._stop = 0.0

    @property
    def notes(self) -> list[str]:
        return [reason.format(seconds=self._seconds) for reason in sorted(self._left_out)]

    @property
    def is_incomplete(self) -> bool:
        """Whether anything was left out, other than to spare a terminal."""
        return bool(self._left_out - {_SHORTENED})

    def begin(self, finder: SolutionFinder, line: int) -> None:
        """Print what is known before the search."""

    def write(self, solution: Solution, line: int) -> None:
        # Printing is timed by the processor, so that a slow reader of the pipe loses nothing.
        self._stop = process_time() + self._seconds
        if not solution.in_time:
            self._left_out.add(_NO_TIME)
        if solution.verdicts_only:
            self._left_out.add(_VERDICTS_ONLY)
        if solution.tree and solution.tree.too_large:
            self._left_out.add(_TREE_TOO_LARGE)
        self._write(solution, line)

    def _write(self, solution: Solution, line: int) -> None:
        raise NotImplementedError

    def _if_in_time(self, value: Value | None) -> Value | None:
        if value is not None and process_time() > self._stop:
            self._left_out.add(_NO_TIME)
            return None
        return value

    def _if_printable(self, value: Value | None) -> Value | None:
        if value is not None and is_too_long(value):
            self._left_out.add(_TOO_LONG)
            return None
        return value


class JsonPrinter(Printer):
    """Prints one JSON object or, for a sheet with these `lines`, a list of them."""

    def __init__(self, seconds: float, lines: list[int]) -> None:
        super().__init__(seconds)
        self._lines = lines

    def _write(self, solution: Solution, line: int) -> None:
        document = self._document(solution)
        if not line:
            _write_json(document, "\n")
            output.echo()
            return
        sys.stdout.write("[\n  " if line == self._lines[0] else "  ")
        _write_json({"line": line, **document}, "\n  ")
        output.echo("\n]" if line == self._lines[-1] else ",")

    def _document(self, solution: Solution) -> dict[str, object]:
        position = solution.position
        value = self._if_printable(solution.value)
        document: dict[str, object] = {
            "position": to_text(position),
            "stones": len(position.stones),
            "eigenvalue": eigenvalue(position),
            "exact": value is not None,
            "value": value,
            "name": solution.name,
            "atomic_weight": self._if_printable(solution.weight),
            "outcome": solution.outcome.value if solution.outcome else None,
        }
        if solution.rules != "normal":
            document["rules"] = solution.rules
        elif solution.value is None:
            document["bounds"] = list(solution.bounds or ())
        elif value is None:
            # The value is too long to print, but it is infinitely close to this number.
            middle = number_part(solution.value)
            document["bounds"] = [middle - number(1, 10), middle + number(1, 10)]
        if solution.moves:
            sides = solution.moves.items()
            document["moves"] = {player.value: map(self._move, moves) for player, moves in sides}
        if solution.explanations is not None:
            document["explanation"] = (
                {"part": letter, "steps": map(_without_arrows, steps)}
                for letter, steps in solution.explanations
            )
        if solution.tree:
            tree: dict[str, object] = {"depth": solution.tree.depth}
            if solution.tree.depth:
                tree["moves"] = self._options_by_player(solution.tree.options)
            document["tree"] = tree
        return document

    def _move(self, move: SolvedMove) -> dict[str, object]:
        value = self._if_printable(self._if_in_time(move.value))
        return {"move": move.stone.name, "value": value, "wins": move.wins}

    def _options_by_player(self, options: list[Option]) -> dict[str, object]:
        by_player: dict[str, object] = {}
        for player in Player:
            own = [option for option in options if option.player is player]
            by_player[player.value] = map(self._option, own)
        return by_player

    def _option(self, option: Option) -> dict[str, object]:
        document = self._move(option)
        document["best"] = option.best
        if option.options is not None:
            document["moves"] = self._options_by_player(option.options)
        return document


class JsonLinePrinter(JsonPrinter):
    """Prints the same object on one line, in ASCII."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds, [])

    def _write(self, solution: Solution, line: int) -> None:
        sys.stdout.write(json.dumps(self._document(solution), default=_text_or_list))


def _text_or_list(item: Value | Iterator[object]) -> str | list[object]:
    return str(item) if isinstance(item, Value) else list(item)


def _write_json(item: object, newline: str) -> None:
    """Write what `output.echo_json` would, taking an iterator for a list and a Value for its text.

    `json` needs each string whole, and would hold three copies of it.
    """
    write = sys.stdout.write
    if isinstance(item, Value):
        sys.stdout.writelines(chain('"', text_pieces(item), '"'))  # It needs no escapes.
    elif isinstance(item, dict | list | Iterator):
        opening, closing = "{}" if isinstance(item, dict) else "[]"
        indented = newline + "  "
        write(opening)
        comma = ""
        for entry in item:
            write(comma + indented)
            if isinstance(item, dict):
                write(f'"{entry}": ')
                _write_json(item[entry], indented)
            else:
                _write_json(entry, indented)
            comma = ","
        write(newline + closing if comma else closing)
    else:
        write(json.dumps(item, ensure_ascii=not output.is_utf8()))


class _TextPrinter(Printer):
    """Prints for people. A terminal gets long values shortened, and a pipe gets them whole."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._is_terminal = sys.stdout.isatty()

    def _text(
        self, value: Value | None, width: int, shorten: _Shortener = brief
    ) -> Iterator[str] | None:
        """Return the pieces of a value's text, or None if it is unknown or too long for a pipe."""
        if value is None:
            return None
        is_printable = self._if_printable(value) is not None
        if not self._is_terminal:
            return text_pieces(value) if is_printable else None
        short = _without_arrows(shorten(value, width))
        if is_printable and "…" in short:
            self._left_out.add(_SHORTENED)
        return iter([short])

    def _cell(self, value: Value | None) -> str:
        return "".join(self._text(value, _MAX_CELL_LENGTH) or ())

    def _value_text(self, solution: Solution, width: int, shorten: _Shortener) -> Iterator[str]:
        """Return the pieces of the position's value, or of what is known in its place."""
        value = solution.value
        if value is None:
            if solution.bounds is None:
                return iter(["not proved"])
            least, most = map(self._cell, solution.bounds)
            return iter([f"not proved: at least {least}, at most {most}"])
        pieces = self._text(value, width, shorten)
        return pieces or iter([f"too long to print: {brief(value, _MAX_CELL_LENGTH)}"])


class RowPrinter(_TextPrinter):
    """Prints each solution in one line."""

    def _write(self, solution: Solution, line: int) -> None:
        sys.stdout.write(f"{line:>3}  {_position(solution.position)}")
        if solution.has_values:
            value = self._value_text(solution, _MAX_CELL_LENGTH, pretty)
            sys.stdout.write(f"  {_take(value, 12):<12}")
            sys.stdout.writelines(value)
        output.echo(f"  {_verdict(solution)}")


class PagePrinter(_TextPrinter):
    """Prints each solution in full, with its explanation, moves and tree."""

    _owes_weight = False

    def begin(self, finder: SolutionFinder, line: int) -> None:
        if line:
            output.echo(f"Line {line}")
        output.echo(f"Position    {_position(finder.position)}")
        if finder.rules != "normal":
            output.echo(f"Rules       {finder.rules}")
        self._owes_weight = weight_matters(finder.position)
        # The weight of a garden is known long before its value, so a terminal gets it at once.
        weight = finder.early_weight() if self._is_terminal else None
        if weight is not None:
            self._write_weight(weight)

    def _write(self, solution: Solution, line: int) -> None:
        if not solution.needs_weight:
            self._owes_weight = False
        # Without a name, the weight says more than the value does, so it comes first.
        if solution.name is None:
            self._write_weight(solution.weight)
        if solution.has_values:
            self._write_value(solution)
        self._write_weight(solution.weight)
        output.echo(f"Outcome     {_verdict(solution)}")
        if solution.rules == "normal":
            output.echo(f"Eigenvalue  {eigenvalue(solution.position)}")
        for letter, steps in solution.explanations or ():
            output.echo(f"\n{letter}: " + "\n   ".join(map(_without_arrows, steps)))
        if solution.conclusion:
            output.echo(f"\n{_without_arrows(solution.conclusion)}")
        for player, moves in solution.moves.items():
            output.echo(f"\n{SIDES[player]}'s moves" + (":" if moves else ": none"))
            if solution.has_values:
                self._write_moves(moves)
            else:
                for move in moves:
                    output.echo(f"  {move.stone.name:<4} {_MOVE_VERDICTS[move.wins]}")
        if solution.tree:
            self._write_tree(solution.position, solution.tree)
        if line:
            output.echo()

    def _write_value(self, solution: Solution) -> None:
        value = solution.value
        name = solution.name
        width = _MAX_LINE_LENGTH
        if value is None:
            beside = ""
        elif name and name != brief(value, len(name)):
            beside = f"= {name}"
            width = max(_MAX_CELL_LENGTH - len(name), _MAX_COLUMN_WIDTH)
        else:
            beside = decimal(value)
        if self._is_terminal:
            beside = excerpt(beside, _MAX_LINE_LENGTH)
        sys.stdout.write("Value       ")
        sys.stdout.writelines(self._value_text(solution, width, brief))
        output.echo(f" {beside}".rstrip())

    def _write_weight(self, weight: Value | None) -> None:
        if self._owes_weight:
            output.echo(f"Weight      {self._cell(weight) or 'not proved'}")
        self._owes_weight = False

    def _write_moves(self, moves: list[SolvedMove]) -> None:
        width = self._column_width(moves)
        for move in moves:
            value = self._value_left(move)
            sys.stdout.write(f"  {move.stone.name:<4} leaves {_take(value, width):>{width}}")
            sys.stdout.writelines(value)
            output.echo(f"  {_MOVE_VERDICTS[move.wins]}")

    def _column_width(self, moves: list[SolvedMove]) -> int:
        width = 0
        for move in moves:
            start = _take(self._value_left(move), _MAX_COLUMN_WIDTH)
            width = max(width, len(start))
            if width >= _MAX_COLUMN_WIDTH:
                return _MAX_COLUMN_WIDTH
        return width

    def _write_tree(self, position: Position, tree: OptionTree) -> None:
        if not tree.options:
            output.echo(f"\nOptions: {'none' if tree.depth else 'left out'}")
            return
        output.echo(f"\nOptions to depth {tree.depth}, with ▶ on the best lines:")
        # An edge list has spaces, and would run into the rest of the line.
        is_short = len(position.stones) <= _MAX_STONES_TO_SPELL and " " not in to_line(position)
        self._write_options(tree.options, position if is_short else None, "")

    def _write_options(self, options: list[Option], position: Position | None, margin: str) -> None:
        """Draw a level of the tree. Each option's position is spelled out if one is given."""
        for option in options:
            corner, below = ("└", "    ") if option is options[-1] else ("├", "│   ")
            mark = "▶" if option.best else "─"
            sys.stdout.write(f"{margin}{corner}─{mark} ")
            sys.stdout.write(f"{SIDES[option.player]} {option.stone.name} leaves ")
            after = None
            if position is not None:
                after = position.play(option.stone)
                sys.stdout.write(f"{to_line(after)} = ")
            sys.stdout.writelines(self._value_left(option))
            output.echo(f"  {_MOVE_VERDICTS[option.wins]}")
            self._write_options(option.options or [], after, margin + below)

    def _value_left(self, move: SolvedMove) -> Iterator[str]:
        return self._text(self._if_in_time(move.value), _MAX_CELL_LENGTH, pretty) or iter("?")


def _take(pieces: Iterator[str], length: int) -> str:
    """Take pieces until they have `length` characters or run out. The rest stay in `pieces`."""
    text = ""
    for piece in pieces:
        text += piece
        if len(text) >= length:
            break
    return text


def _position(position: Position) -> str:
    count = len(position.stones)
    if count <= _MAX_LINE_LENGTH:
        text = to_line(position)
        if len(text) <= _MAX_LINE_LENGTH:
            return excerpt(text, _MAX_LINE_LENGTH)
    return f"{count:,} stones"


def _verdict(solution: Solution) -> str:
    outcome = solution.outcome
    return str(VERDICTS[outcome]) if outcome else "not proved"


def _without_arrows(text: Phrase | str) -> str:
    """Write a sentence or a name with `^` and `v`, as the values around it have them."""
    return str(text).replace("↑", "^").replace("↓", "v")
