"""Writing HTML, SVG and LaTeX from Jinja2 templates. Every value is escaped unless it is `Markup`.

The filter `sentence` typesets the values in one of the program's sentences, which holds them as
the screen shows them, such as `-3/4↓[2]*`. Text from users is never typeset, but only escaped.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from hackenbush.messages import sanitize
from hackenbush.positions.notation.writer import GLYPHS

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
_ARROWS = r"[↑↓](?:\[\d+\]|\([-\d,]+\))"
_PIECE = rf"(?:{_ARROWS}|(?<![a-zA-Z])-|(?<![a-zA-Z\d])\d+|[{re.escape(''.join(_SIGNS))}])"
_WORD = rf"{_PIECE}(?:[/.,:()]*{_PIECE})*"
_FORMULA = re.compile(rf"(?a)({_WORD}(?: {_RELATION} {_WORD})*)")
_HTML_WORD = re.compile(rf"([!-~\xa0{re.escape(''.join(_SIGNS))}]+)")
_HTML_STONES = str.maketrans(
    {glyph: f'<span class="{color.value}">{glyph}</span>' for color, glyph in GLYPHS.items()}
)
_MAX_UNBROKEN_LENGTH = 24


def render(template: Path, **values: object) -> str:
    """Fill a template: a `.html`, `.svg` or `.tex` file. It may include the files beside it.

    LaTeX has its own uses for braces, so its templates write `<< value >>`, `<% statement %>` and
    `<# comment #>`. A line that holds only a statement leaves no trace.
    """
    environment = _environment(template.parent, template.suffix == ".tex")
    return environment.get_template(template.name).render(values)


@cache
def _environment(folder: Path, is_latex: bool) -> Environment:
    # A large figure repeats the same few colours and widths.
    escape = lru_cache(latex_text if is_latex else html_text)

    def escaped(value: object) -> Markup:
        return value if isinstance(value, Markup) else Markup(escape(str(value)))

    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,  # It makes a macro's text `Markup`, which is then not escaped twice.
        finalize=escaped,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["sentence"] = latex_sentence if is_latex else html_sentence
    environment.filters["short"] = short_number
    if not is_latex:
        return environment
    return environment.overlay(
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
    )


def short_number(number: float) -> str:
    """Write a length to one decimal place, without a needless `.0`."""
    return f"{number:z.1f}".removesuffix(".0")


def latex_text(text: str) -> str:
    """Escape anyone's text, so that LaTeX prints it and obeys none of it."""
    pieces = _LIGATURE.split(sanitize(unicodedata.normalize("NFC", text)))
    return r"\kern0pt{}".join(piece.translate(_TEXT) for piece in pieces)


def latex_sentence(sentence: str) -> Markup:
    """Write one of the program's sentences in LaTeX, with its values as mathematics."""
    return Markup(_typeset(sentence, latex_text, _latex_formula))


def html_text(text: str) -> str:
    return html.escape(sanitize(text))


def html_sentence(sentence: str) -> Markup:
    """Write one of the program's sentences in HTML. `worksheet.html` styles its classes."""
    words = []
    for word in _HTML_WORD.split(sentence):
        typeset = _typeset(word, html_text, _html_formula)
        # A browser would break a line between a fraction and its sign or bracket.
        keep = "/" in word and len(word) <= _MAX_UNBROKEN_LENGTH
        words.append(f'<span class="unbroken">{typeset}</span>' if keep else typeset)
    return Markup("".join(words).translate(_HTML_STONES))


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
