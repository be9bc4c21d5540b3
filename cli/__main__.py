"""The process around `main`."""

import atexit
import gc
import os
import sys


def launch() -> int:
    # Importing makes many objects and no garbage. Sparing the collector them, then and at exit, is a tenth of a roll.
    gc.disable()
    ended: list[int] = []
    atexit.register(_leave, ended)  # first, so that it runs after the threads have ended and every other handler
    from cli import streams
    from cli.main import main

    streams.prepare()
    gc.freeze()
    gc.set_threshold(20_000)  # a long script makes many objects too, and hardly a cycle
    gc.enable()
    status = main()
    gc.freeze()
    ended.append(status)
    return status


def _leave(ended: list[int]) -> None:
    """Every file is closed by now, and taking the modules apart one by one would add 5 ms to a roll."""
    if ended:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError, AttributeError):  # a stream is broken, closed or missing: end in the usual way
            return
        os._exit(ended[0])


if __name__ == "__main__":
    sys.exit(launch())
