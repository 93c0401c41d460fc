"""What `solve` has found out about a position, as text and as JSON."""

from dataclasses import dataclass, field

from hackenbush.messages import excerpt
from hackenbush.notation import to_line, to_text
from hackenbush.rules import Player, Position, Stone, eigenvalue
from hackenbush.solver import Assessment
from hackenbush.study.words import SIDES, VERDICTS, decimal
from hackenbush.values import number, number_part

_LINE = 200


@dataclass
class MoveResult:
    """What a move leaves. None is what was not proved."""

    stone: Stone
    value: str | None = None
    wins: bool | None = None


@dataclass
class Solution:
    position: Position
    proved: Assessment
    value: str | None
    moves: dict[Player, list[MoveResult]] = field(default_factory=dict)
    explanations: list[tuple[str, list[str]]] | None = None
    total: str = ""
    explained_all: bool = True

    @property
    def complete(self) -> bool:
        results = (result for side in self.moves.values() for result in side)
        values = [self.value, *(result.value for result in results)]
        return None not in values and self.explained_all

    def to_json(self) -> dict[str, object]:
        outcome = self.proved.outcome
        document: dict[str, object] = {
            "position": to_text(self.position),
            "stones": len(self.position.stones),
            "eigenvalue": eigenvalue(self.position),
            "exact": self.value is not None,
            "value": self.value,
            "outcome": outcome.value if outcome else None,
        }
        if self.value is None:
            document["bounds"] = self._bounds()
        if self.moves:
            document["moves"] = {
                player.value: [
                    {"move": r.stone.name, "value": r.value, "wins": r.wins} for r in side
                ]
                for player, side in self.moves.items()
            }
        if self.explanations is not None:
            document["explanation"] = [
                {"part": letter, "steps": steps} for letter, steps in self.explanations
            ]
        return document

    def headline(self) -> str:
        return f"{self._position()}  {self._value():<12}  {self._verdict()}"

    def to_text(self) -> str:
        near = decimal(self.proved.value) if self.proved.value is not None else ""
        lines = [
            f"Position    {self._position()}",
            f"Value       {self._value()} {near}".rstrip(),
            f"Outcome     {self._verdict()}",
            f"Eigenvalue  {eigenvalue(self.position)}",
        ]
        for letter, steps in self.explanations or ():
            lines += ["", f"{letter}: {steps[0]}", *(f"   {step}" for step in steps[1:])]
        if self.total:
            lines += ["", self.total]
        for player, results in self.moves.items():
            lines += ["", f"{SIDES[player]}'s moves" + (":" if results else ": none")]
            width = min(max((len(result.value or "?") for result in results), default=0), 40)
            verdicts = {True: "wins", False: "loses", None: "not proved"}
            lines += [
                f"  {r.stone.name:<4} leaves {r.value or '?':>{width}}  {verdicts[r.wins]}"
                for r in results
            ]
        return "\n".join(lines)

    def _position(self) -> str:
        count = len(self.position.stones)
        line = to_line(self.position) if count <= _LINE else ""
        return excerpt(line, _LINE) if 0 < len(line) <= _LINE else f"{count:,} stones"

    def _value(self) -> str:
        return self.value or "not proved: at least {}, at most {}".format(*self._bounds())

    def _verdict(self) -> str:
        return str(VERDICTS[self.proved.outcome]) if self.proved.outcome else "not proved"

    def _bounds(self) -> list[str]:
        if self.proved.value is None:
            return [str(bound) for bound in self.proved.bounds]
        # The value is known but could not be written out. It is infinitely close to this number.
        middle = number_part(self.proved.value)
        return [str(middle - number(1, 10)), str(middle + number(1, 10))]
