"""What can go wrong with a strategy."""

from collections.abc import Iterator
from contextlib import contextmanager

from hackenbush.messages import HackenbushError, Phrase, phrase_of, sanitize


class OptionError(HackenbushError, ValueError):
    """The strategy is unknown, or does not take the options given."""


class FaultError(HackenbushError):
    """A plugin's failure to follow the contract. `blame` adds the name of the bot to it."""

    details = ""

    def with_details(self, details: str) -> "FaultError":
        self.details = details
        return self


class TooSlowError(FaultError):
    """The fault of giving no answer before a time limit."""


def too_slow(seconds: float) -> FaultError:
    return TooSlowError("it gave no move within its time limit of {seconds:g} s.", seconds=seconds)


class StrategyError(HackenbushError):
    """The fault of the bot named `opponent`. `details` is its author's traceback, if any."""

    opponent = ""
    details = ""
    cause = Phrase("")
    timed_out = False


def blame(bot_name: str, fault: FaultError) -> StrategyError:
    cause = phrase_of(fault)
    error = StrategyError("{bot} failed: {cause}", bot=sanitize(bot_name), cause=cause)
    error.opponent, error.details, error.cause = bot_name, fault.details, cause
    error.timed_out = isinstance(fault, TooSlowError)
    return error


class AuthoringError(HackenbushError):
    """A plugin cannot be made, installed or removed. `details` is what pip or uv printed."""

    details = ""


@contextmanager
def explain_os_error(problem: str) -> Iterator[None]:
    """Turn an `OSError` into an `AuthoringError` that states `problem` and the system's reason."""
    try:
        yield
    except OSError as error:
        raise AuthoringError("{cause}", cause=sanitize(f"{problem}: {error.strerror}.")) from None
