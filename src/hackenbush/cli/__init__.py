"""The command line. A command's module is loaded only when it is run."""

import gc
from typing import NoReturn


def main() -> NoReturn:
    # Starting up and reading a large position make many objects and no garbage. With the usual
    # threshold, the garbage collector takes a third of their time. So this precedes the imports.
    gc.set_threshold(50_000, 10, 50)
    from hackenbush.cli.output import prepare_streams
    from hackenbush.cli.root import root

    prepare_streams()
    root.main(prog_name="hackenbush-tui")
