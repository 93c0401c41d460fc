"""How `solve` prints a solution: as a page, a row or JSON."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from time import process_time

from hackenbush.analysis.option_tree import Option, OptionTree
from hackenbush.analysis.words import SIDES, VERDICTS, decimal
from hackenbush.cli import output
from hackenbush.cli.solution import MoveResult, Solution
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

_LINE = 200  # The most characters for a position, and on a terminal for its value.
_CELL = 58  # The most for a value in a table on a terminal. A move's row then fits 80 columns.
_ALIGNED = 40  # Values are lined up in a column of at most this width.
_SPELLED_OUT = 20  # Up to this many stones, a tree gives each option's position too.
_MOVE_VERDICTS = {True: "wins", False: "loses", None: "not proved"}

_Shortener = Callable[[Value, int], str]

# The reasons why something is left out, and the note that each gets.
_NO_TIME = "not all could be proved and printed in {seconds:g} s. --seconds sets that."
_TOO_LONG = f"a value is proved, but too long to print whole: over {MAX_TEXT_LENGTH:,} characters."
_VERDICTS_ONLY = "the moves' values would be too long to print, so only their verdicts are given."
_TREE_TOO_LARGE = "the tree stops short, since one more level would be too large to print."
_SHORTENED = "long values are shortened here. To get them whole, redirect to a file or use --json."


class SolutionPrinter:
    """Prints solutions a piece at a time, since one value can be 100 MB long.

    `left_out` gathers the reasons why anything was not printed whole.
    """

    def __init__(self, seconds: float, *, shorten: bool) -> None:
        self.left_out: set[str] = set()
        self._seconds = seconds
        self._shorten = shorten
        self._stop = 0.0
        self._weight_is_written = False

    @property
    def is_incomplete(self) -> bool:
        """Whether anything was left out, other than to spare a terminal."""
        return bool(self.left_out - {_SHORTENED})

    def document(self, solution: Solution, line: int) -> dict[str, object]:
        """The solution for `write_json`. `line` is its line in a sheet, or 0."""
        self._begin(solution)
        position, proved = solution.position, solution.proved
        value = self._printable(proved.value)
        document: dict[str, object] = {"line": line} if line else {}
        document |= {
            "position": to_text(position),
            "stones": len(position.stones),
            "eigenvalue": eigenvalue(position),
            "exact": value is not None,
            "value": value,
            "name": solution.name,
            "atomic_weight": self._printable(solution.weight),
            "outcome": proved.outcome.value if proved.outcome else None,
        }
        if proved.value is None:
            document["bounds"] = list(proved.bounds)
        elif value is None:
            # The value is too long to print, but it is infinitely close to this number.
            middle = number_part(proved.value)
            document["bounds"] = [middle - number(1, 10), middle + number(1, 10)]
        if solution.moves:
            sides = solution.moves.items()
            document["moves"] = {player.value: map(self._move, side) for player, side in sides}
        if solution.explanations is not None:
            document["explanation"] = (
                {"part": letter, "steps": map(_without_arrows, steps)}
                for letter, steps in solution.explanations
            )
        if tree := solution.tree:
            options = tree.options if tree.depth else None
            document["tree"] = {"depth": tree.depth, **self._options(options)}
        return document

    def _options(self, options: list[Option] | None) -> dict[str, object]:
        """The key `moves` for a node of the tree, unless it is on the last level."""

        def moves(player: Player) -> Iterator[dict[str, object]]:
            for option in options or ():
                if option.player is player:
                    yield {
                        **self._move(option),
                        "best": option.best,
                        **self._options(option.options),
                    }

        return {} if options is None else {"moves": {p.value: moves(p) for p in Player}}

    def _move(self, result: MoveResult | Option) -> dict[str, object]:
        value = self._printable(self._in_time(result.value))
        return {"move": result.stone.name, "value": value, "wins": result.wins}

    def write_row(self, solution: Solution, line: int) -> None:
        """Print the solution in one line."""
        self._begin(solution)
        value = self._value_text(solution, _CELL, pretty)
        sys.stdout.write(f"{line:>3}  {_position(solution.position)}  {_start(value, 12):<12}")
        sys.stdout.writelines(value)
        output.echo(f"  {_verdict(solution)}")

    def write_heading(self, solution: Solution, line: int) -> None:
        """Start a page before the solution is complete, under its `line` in a sheet, if any.

        The weight of a garden is known long before its value, so a terminal gets it at once.
        """
        if line:
            output.echo(f"Line {line}")
        output.echo(f"Position    {_position(solution.position)}")
        self._weight_is_written = not solution.needs_weight
        if self._shorten and solution.needs_weight and solution.weight is not None:
            solution.try_for_name()
            if solution.name is None:
                self._write_weight(solution)

    def write_page(self, solution: Solution, line: int) -> None:
        """Print the rest of the page that `write_heading` started."""
        self._begin(solution)
        value, name = solution.proved.value, solution.name
        if name is None:
            self._write_weight(solution)
        beside = "" if value is None else decimal(value)
        width = _LINE
        if value is not None and name and name != brief(value, len(name)):
            beside, width = f"= {name}", max(_CELL - len(name), _ALIGNED)
        sys.stdout.write("Value       ")
        sys.stdout.writelines(self._value_text(solution, width))
        output.echo(f" {excerpt(beside, _LINE) if self._shorten else beside}".rstrip())
        self._write_weight(solution)
        output.echo(f"Outcome     {_verdict(solution)}")
        output.echo(f"Eigenvalue  {eigenvalue(solution.position)}")
        for letter, steps in solution.explanations or ():
            output.echo(f"\n{letter}: " + "\n   ".join(map(_without_arrows, steps)))
        if solution.total:
            output.echo(f"\n{_without_arrows(solution.total)}")
        for player, results in solution.moves.items():
            output.echo(f"\n{SIDES[player]}'s moves" + (":" if results else ": none"))
            self._write_moves(results)
        if solution.tree:
            self._write_tree(solution.position, solution.tree)
        if line:
            output.echo()

    def _write_weight(self, solution: Solution) -> None:
        if not self._weight_is_written:
            missing = "a hot game" if solution.weight_is_hot else "not proved"
            output.echo(f"Weight      {''.join(self._text(solution.weight, _CELL) or missing)}")
        self._weight_is_written = True

    def _write_moves(self, results: list[MoveResult]) -> None:
        width = 0
        for result in results:
            if width < _ALIGNED:
                width = min(max(width, len(_start(self._value_left(result), _ALIGNED))), _ALIGNED)
        for result in results:
            value = self._value_left(result)
            sys.stdout.write(f"  {result.stone.name:<4} leaves {_start(value, width):>{width}}")
            sys.stdout.writelines(value)
            output.echo(f"  {_MOVE_VERDICTS[result.wins]}")

    def _write_tree(self, position: Position, tree: OptionTree) -> None:
        if not tree.options:
            output.echo(f"\nOptions: {'none' if tree.depth else 'left out'}")
            return
        output.echo(f"\nOptions to depth {tree.depth}, with ▶ on the best lines:")
        # An edge list has spaces, and would run into the rest of the line.
        is_short = len(position.stones) <= _SPELLED_OUT and " " not in to_line(position)
        self._write_options(tree.options, position if is_short else None, "")

    def _write_options(self, options: list[Option], position: Position | None, margin: str) -> None:
        for option in options:
            is_last = option is options[-1]
            left = position and position.play(option.stone)
            sys.stdout.write(f"{margin}{'└' if is_last else '├'}─{'▶' if option.best else '─'} ")
            sys.stdout.write(f"{SIDES[option.player]} {option.stone.name} leaves ")
            sys.stdout.write(f"{to_line(left)} = " if left else "")
            sys.stdout.writelines(self._value_left(option))
            output.echo(f"  {_MOVE_VERDICTS[option.wins]}")
            self._write_options(
                option.options or [], left, margin + ("    " if is_last else "│   ")
            )

    def _value_left(self, move: MoveResult | Option) -> Iterator[str]:
        return self._text(self._in_time(move.value), _CELL, pretty) or iter("?")

    def _begin(self, solution: Solution) -> None:
        # Printing is timed by the processor, so that a slow reader of the pipe loses nothing.
        self._stop = process_time() + self._seconds
        if not solution.in_time:
            self.left_out.add(_NO_TIME)
        if solution.verdicts_only:
            self.left_out.add(_VERDICTS_ONLY)
        if solution.tree and solution.tree.too_large:
            self.left_out.add(_TREE_TOO_LARGE)

    def _in_time(self, value: Value | None) -> Value | None:
        if value is not None and process_time() > self._stop:
            self.left_out.add(_NO_TIME)
            return None
        return value

    def _printable(self, value: Value | None) -> Value | None:
        if value is not None and is_too_long(value):
            self.left_out.add(_TOO_LONG)
            return None
        return value

    def _text(
        self, value: Value | None, width: int, shorten: _Shortener = brief
    ) -> Iterator[str] | None:
        """The pieces of a value's text, or None if it is unknown or too long to give whole."""
        whole = self._printable(value)
        if value is None or not self._shorten:
            return None if whole is None else text_pieces(whole)
        short = _without_arrows(shorten(value, width))
        if whole is not None and "…" in short:
            self.left_out.add(_SHORTENED)
        return iter([short])

    def _value_text(
        self, solution: Solution, width: int, shorten: _Shortener = brief
    ) -> Iterator[str]:
        value = solution.proved.value
        if value is None:
            least, most = ("".join(self._text(b, _CELL) or ()) for b in solution.proved.bounds)
            return iter([f"not proved: at least {least}, at most {most}"])
        return self._text(value, width, shorten) or iter(
            [f"too long to print: {brief(value, _CELL)}"]
        )


def _start(pieces: Iterator[str], length: int) -> str:
    """Take pieces until they have `length` characters or run out. The rest stay in `pieces`."""
    text = ""
    while len(text) < length and (piece := next(pieces, "")):
        text += piece
    return text


def _position(position: Position) -> str:
    count = len(position.stones)
    line = to_line(position) if count <= _LINE else ""
    return excerpt(line, _LINE) if 0 < len(line) <= _LINE else f"{count:,} stones"


def _verdict(solution: Solution) -> str:
    return str(VERDICTS[solution.proved.outcome]) if solution.proved.outcome else "not proved"


def write_json(item: object, newline: str = "\n") -> None:
    """Write what `output.echo_json` would, taking an iterator for a list and a Value for its text.

    `json` needs each string whole, and would hold three copies of it.
    """
    write = sys.stdout.write
    if isinstance(item, Value):
        sys.stdout.writelines(chain('"', text_pieces(item), '"'))  # It needs no escapes.
    elif isinstance(item, dict | list | Iterator):
        opening, closing = "{}" if isinstance(item, dict) else "[]"
        before = opening
        for entry in item:
            write(f"{before}{newline}  ")
            if isinstance(item, dict):
                write(f'"{entry}": ')
            write_json(item[entry] if isinstance(item, dict) else entry, newline + "  ")
            before = ","
        write((newline if before == "," else opening) + closing)
    else:
        write(json.dumps(item, ensure_ascii=not output.is_utf8()))


def _without_arrows(text: Phrase | str) -> str:
    """Write a sentence or a name with `^` and `v`, as the values around it have them."""
    return str(text).replace("↑", "^").replace("↓", "v")
