"""Filling Jinja2 templates of HTML and LaTeX. Every value is escaped unless it is `Markup`."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from hackenbush.drawing.formulas import html_text, latex_text

_ESCAPES = {".html": html_text, ".tex": latex_text}


def render(template: Path, **values: object) -> str:
    """Fill a template, whose suffix is `.html` or `.tex`. It may include the files beside it.

    LaTeX has its own uses for braces, so its templates write `<< value >>`, `<% statement %>` and
    `<# comment #>`. A line that holds only a statement leaves no trace.
    """
    environment = _environment(template.parent, template.suffix)
    return environment.get_template(template.name).render(values)


@cache
def _environment(folder: Path, suffix: str) -> Environment:
    escape = _ESCAPES[suffix]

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
    if suffix == ".html":
        return environment
    return environment.overlay(
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
