"""The process around `main`."""

import gc
import sys


def launch() -> int:
    # Importing makes many objects and no garbage. Sparing the collector them, then and at exit, is a tenth of a roll.
    gc.disable()
    from cli import streams
    from cli.main import main

    streams.prepare()
    gc.freeze()
    gc.set_threshold(20_000)  # a long script makes many objects too, and hardly a cycle
    gc.enable()
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(launch())
