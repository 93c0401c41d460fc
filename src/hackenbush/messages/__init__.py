"""What every layer needs to speak to a person: phrases, errors, and harmless text."""

from hackenbush.messages.phrase import HackenbushError, Phrase, did_you_mean, phrase_of
from hackenbush.messages.plain import details_of, excerpt, plain

__all__ = [
    "HackenbushError",
    "Phrase",
    "details_of",
    "did_you_mean",
    "excerpt",
    "phrase_of",
    "plain",
]
