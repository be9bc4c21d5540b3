"""The standard streams, made to behave alike on every system."""

import errno
import io
import os
import sys


def prepare() -> None:
    """Pipes and files are UTF-8, where Windows would use its code page. Its console is told to show colour."""
    wants_ascii = os.environ.get("PYTHONIOENCODING") == "ascii"  # which is UTF-8 too
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not wants_ascii:
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")  # so that a bad line can be refused alone
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        import colorama

        colorama.just_fix_windows_console()


def is_closed_pipe(error: BaseException) -> bool:
    """Whether whoever was reading has had enough, as `head` does. Windows calls that an invalid argument."""
    if isinstance(error, BrokenPipeError):
        return True
    return sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL
