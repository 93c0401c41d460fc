"""An ASCII stand-in, one cell wide, for each sign that the program draws."""

_STAND_INS = {
    "o": "○◯",
    "x": "●",
    "#": "✗×",
    "e": "◆",
    ".": "◌…·•░▒",
    "-": "−–—─━═╌┄╍▔▁",
    "|": "│┃║╎┆▐▌▏▎▊▕▍▋▉",
    "~": "≈",
    " ": "\xa0",
    "^": "↑▲",
    "v": "↓▼",
    "!": "✓",
    "<": "←◀‹≤",
    ">": "→▶›❯≥▸",
    '"': "“”",
    "'": "‘’",
}

_TABLE = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(range(0x2580, 0x25A0), "#"),
    **{ord(sign): stand_in for stand_in, signs in _STAND_INS.items() for sign in signs},
}


def to_ascii(text: str) -> str:
    """Letters of other scripts stay as they are."""
    return text if text.isascii() else text.translate(_TABLE)
