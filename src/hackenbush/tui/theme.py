"""The two themes, the board's colours, and the filter for ASCII mode."""

from dataclasses import dataclass, replace
from functools import cache

from rich.segment import Segment
from textual.color import Color as ScreenColor
from textual.filter import LineFilter
from textual.theme import Theme

from hackenbush.messages import to_ascii
from hackenbush.rules import Color


@dataclass(frozen=True)
class BoardColors:
    """The colours of the board, and of stones wherever they are shown. Both themes share them."""

    board: str
    ground: str
    text: str
    joint: str
    cursor: str
    advised: str
    white: str
    black: str
    neutral: str
    few: bool = False
    """The terminal has too few colours to fade a stone, which is then drawn with holes."""
    gray: bool = False
    """There is no colour at all, so each stone shows its sign."""

    def of(self, color: Color) -> str:
        if color is Color.NEUTRAL:
            return self.neutral
        return self.white if color is Color.WHITE else self.black

    def faded(self, color: str, kept: float = 0.45) -> str:
        """Mix a colour into the board's. By default it becomes that of a stone that would fall."""
        return _mixed(self.board, color, kept)

    @property
    def variables(self) -> dict[str, str]:
        """These colours for styles, as `$board`, `$white-stone` and so on."""
        stones = {f"{color.value}-stone": self.of(color) for color in Color}
        selected = self.joint if self.few else self.faded(self.cursor, 0.3)
        return {"board": self.board, "board-text": self.text, "board-selected": selected, **stones}


_SCHEMES = {
    # Only on a middle tone do both white and black stand out.
    "stones": BoardColors(
        board="#566f80",
        ground="#4a3423",
        text="#dbe5ec",
        joint="#f08a5d",
        cursor="#ffd53d",
        advised="#66e5ff",
        white="#ffffff",
        black="#0c0e12",
        neutral="#4fdc8c",
    ),
    "textbook": BoardColors(
        board="#12161d",
        ground="#5e4a30",
        text="#c9ced6",
        joint="#c9ced6",
        cursor="#ffe03d",
        advised="#ffffff",
        white="#4d8dff",
        black="#ff5c4d",
        neutral="#66f0a8",
    ),
}
_GRAYS = BoardColors(
    board="#666666",
    ground="#2a2a2a",
    text="#e4e4e4",
    joint="#333333",
    cursor="#d0d0d0",
    advised="#d0d0d0",
    white="#ffffff",
    black="#000000",
    neutral="#aaaaaa",
    few=True,
    gray=True,
)


# Left to the terminal, the slate would turn purple and the ground olive, or vanish into the board.
_REDUCED = {
    ("stones", "256"): replace(
        _SCHEMES["stones"], board="#6c6c6c", ground="#303030", text="#e4e4e4"
    ),
    ("textbook", "256"): replace(
        _SCHEMES["textbook"], board="#121212", ground="#4e4e4e", text="#d0d0d0", black="#ff4040"
    ),
    ("stones", "standard"): replace(
        _SCHEMES["stones"], ground="#aa5500", neutral="#55ff55", few=True
    ),
    ("textbook", "standard"): replace(
        _SCHEMES["textbook"], ground="#aa5500", neutral="#55ff55", few=True
    ),
}


def board_colors(scheme: str, color_system: str | None, *, no_color: bool) -> BoardColors:
    """Return the colours for a value of `ui.colors`, in a terminal with Rich's `color_system`."""
    if no_color:
        return _GRAYS
    if color_system == "windows":
        color_system = "standard"
    return _REDUCED.get((scheme, color_system or ""), _SCHEMES[scheme])


@cache
def _mixed(one: str, other: str, share: float) -> str:
    return ScreenColor.parse(one).blend(ScreenColor.parse(other), share).hex.lower()


_VARIABLES = {"block-cursor-text-style": "bold"}

THEMES = {
    "dark": Theme(
        name="hackenbush-dark",
        primary="#d9a95f",
        secondary="#4d86c6",
        accent="#e8b96a",
        foreground="#e6dfd3",
        background="#1b1916",
        surface="#25221e",
        panel="#322d27",
        success="#7fbf7f",
        warning="#e0b04c",
        error="#e8735a",
        dark=True,
        variables={"frame": "#5c5244", "quiet": "#a09684", "button": "#453d32", **_VARIABLES},
    ),
    "light": Theme(
        name="hackenbush-light",
        primary="#8a5a1b",
        secondary="#2f67a8",
        accent="#96560a",
        foreground="#2a241c",
        background="#f7f2e8",
        surface="#efe7d8",
        panel="#e3d8c3",
        success="#2c7a3d",
        warning="#976600",
        error="#b93a20",
        dark=False,
        variables={"frame": "#b3a385", "quiet": "#6f6452", "button": "#d9cbb0", **_VARIABLES},
    ),
}


class AsciiFilter(LineFilter):
    """ASCII mode. It is applied to finished lines, so it reaches borders and scrollbars too."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
