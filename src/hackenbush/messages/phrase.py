"""Sentences that keep their template, so that the app can show them in another language."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, init=False)
class Phrase:
    """An English `str.format` template and its facts, which may be phrases themselves.

    The template must be a literal: the catalogues are checked against the source.
    """

    template: str
    facts: dict[str, object]

    def __init__(self, template: str, /, **facts: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "facts", facts)

    def __str__(self) -> str:
        return self.template.format(**self.facts) if self.facts else self.template


class HackenbushError(Exception):
    """The base of every error that this package raises on purpose."""

    def __init__(self, template: str = "", /, **facts: object) -> None:
        self._phrase = Phrase(template, **facts)
        super().__init__(str(self._phrase))


def phrase_of(error: HackenbushError) -> Phrase:
    return error._phrase


def did_you_mean(word: str, choices: Iterable[str]) -> Phrase:
    """The closing sentence for an unknown word: the nearest choice, or all of them."""
    from difflib import get_close_matches

    known = list(choices)
    if close := get_close_matches(word[:100].lower(), known, n=1):
        return Phrase("Did you mean {name}?", name=close[0])
    return Phrase("Choose from: {names}.", names=", ".join(known))
