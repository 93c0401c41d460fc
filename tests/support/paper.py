"""Compiling LaTeX and reading the pages of a PDF, for the tests marked `external`."""

import re
import subprocess


def _run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, stdin=subprocess.DEVNULL)


def pdflatex(source):
    """Compile a file, which must give no error and run over no margin. Return the PDF's path."""
    flags = "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"
    result = _run("pdflatex", *flags, source.name, cwd=source.parent)
    log = result.stdout.decode(errors="replace")
    assert result.returncode == 0, log[-2000:]
    overfull = re.findall("Overfull.*", log)
    assert not overfull, overfull
    return source.with_suffix(".pdf")


def page_texts(pdf):
    """The text of each page, with single spaces. Chromium's page number comes first."""
    text = _run("pdftotext", "-raw", "-enc", "UTF-8", pdf, "-").stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def grey_rows(pdf, page, dots_per_inch):
    """A page in grey: a row of bytes for each line of dots, with 0 for black."""
    options = "-gray", "-r", str(dots_per_inch), "-f", str(page), "-l", str(page)
    image = _run("pdftoppm", *options, pdf).stdout
    header = re.match(rb"P5\s(\d+)\s\d+\s255\s", image)
    width = int(header[1])
    return [image[start : start + width] for start in range(header.end(), len(image), width)]
