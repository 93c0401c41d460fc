"""Finding the formulas in the program's sentences, and typesetting them in LaTeX or HTML.

Sentences hold values as the screen shows them, such as `-3/4↓[2]*`. Text from users is never
typeset, but only escaped.
"""

import html
import re
import unicodedata
from collections.abc import Callable

from hackenbush.messages import sanitize

# Each is LaTeX mathematics that needs no package.
_RELATIONS = {
    "+": "+",
    "−": "-",
    "=": "=",
    "<": "<",
    ">": ">",
    "|": r"\mid ",
    "⊕": r"\oplus ",
    "±": r"\pm ",
    "×": r"\times ",
    "≠": r"\neq ",
    "≡": r"\equiv ",
    "≤": r"\leq ",
    "≥": r"\geq ",
    "≪": r"\ll ",
    "≫": r"\gg ",
    "∥": r"\parallel ",
    "‖": r"\parallel ",
    "←": r"\leftarrow ",
    "→": r"\rightarrow ",
    "⇒": r"\Rightarrow ",
}
_SYMBOLS = {
    "*": r"{\ast}",
    "∗": r"{\ast}",
    "↑": r"{\uparrow}",
    "↓": r"{\downarrow}",
    "⇑": r"{\Uparrow}",
    "⇓": r"{\Downarrow}",
    "≈": r"{\approx}",
    "·": r"{\cdot}",
    "…": r"{\ldots}",
    "∞": r"\infty ",
    "★": r"{\star}",
    "☆": r"{\star}",
    "{": r"\{",
    "}": r"\}",
}
# The worksheet's preamble defines these.
_STONE_MACROS = {"○": r"\whitestone", "●": r"\blackstone", "◆": r"\neutralstone"}

_SIGNS = _RELATIONS | _SYMBOLS
_MATHEMATICS = str.maketrans(_SIGNS | {"-": "{-}", ":": "{:}", ",": r",\allowbreak "})
_TEXT = str.maketrans(
    {sign: f"${code.strip()}$" for sign, code in _SIGNS.items() if not sign.isascii()}
    | {sign: macro + "{}" for sign, macro in _STONE_MACROS.items()}
    | {sign: "\\" + sign for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "\xa0": "~",
        "–": "--",
        "—": "---",
    }
)
_LIGATURE = re.compile(r"(?<=[-–—])(?=[-–—])|(?<=')(?=')|(?<=,)(?=,)")

_FRACTION = re.compile(r"(\d+)/(\d+)")
_RELATION = f"[{re.escape(''.join(_RELATIONS))}]"
_PIECE = rf"(?:[↑↓]\[\d+\]|(?<![a-zA-Z])-|(?<![a-zA-Z\d])\d+|[{re.escape(''.join(_SIGNS))}])"
_WORD = rf"{_PIECE}(?:[/.,:()]*{_PIECE})*"
_FORMULA = re.compile(rf"(?a)({_WORD}(?: {_RELATION} {_WORD})*)")
_HTML_WORD = re.compile(rf"([!-~\xa0{re.escape(''.join(_SIGNS))}]+)")
_MAX_UNBROKEN_LENGTH = 24


def latex_text(text: str) -> str:
    """Escape anyone's text, so that LaTeX prints it and obeys none of it."""
    pieces = _LIGATURE.split(sanitize(unicodedata.normalize("NFC", text)))
    return r"\kern0pt{}".join(piece.translate(_TEXT) for piece in pieces)


def latex_sentence(sentence: str) -> str:
    """Write one of the program's sentences in LaTeX, with its values as mathematics."""
    return _typeset(sentence, latex_text, _latex_formula)


def html_text(text: str) -> str:
    return html.escape(sanitize(text))


def html_sentence(sentence: str) -> str:
    """Write one of the program's sentences in HTML, for a page with `.fraction` and `.unbroken`."""
    code = []
    for word in _HTML_WORD.split(sentence):
        typeset = _typeset(word, html_text, _html_formula)
        # A browser would break a line between a fraction and its sign or bracket.
        keep = "/" in word and len(word) <= _MAX_UNBROKEN_LENGTH
        code.append(f'<span class="unbroken">{typeset}</span>' if keep else typeset)
    return "".join(code)


def _typeset(sentence: str, text: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """Write a sentence's formulas with one function, and the text between them with another."""
    code = []
    for index, piece in enumerate(_FORMULA.split(sentence)):
        is_formula = index % 2 == 1
        code.append(formula(piece) if is_formula else text(piece))
    return "".join(code)


def _latex_formula(formula: str) -> str:
    code = formula.translate(_MATHEMATICS)
    code = re.sub(r"(?<=arrow\})(?:<(\d+)>|(\[\d+\]))", r"^{\1\2}", code)
    code = _FRACTION.sub(r"\\frac{\1}{\2}", code)
    return f"${' '.join(code.split())}$"


def _html_formula(formula: str) -> str:
    code = html.escape(formula.replace("-", "−").replace("*", "∗"))
    code = re.sub(r"(?<=[↑↓])(?:&lt;(\d+)&gt;|(\[\d+\]))", r"<sup>\1\2</sup>", code)
    return _FRACTION.sub(r'<span class="fraction"><span>\1</span><span>\2</span></span>', code)
