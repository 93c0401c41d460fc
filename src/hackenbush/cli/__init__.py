"""The command line: a file a command, each loaded only when it is run."""

from hackenbush.cli.root import main

__all__ = ["main"]
