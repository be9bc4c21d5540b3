"""Marks for the tests that need something that not every system has."""

import sys

import pytest


def _not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


can_replace_open_files = _not_on_windows("Windows can't rename over a file that is open")
has_terminals = _not_on_windows("pexpect needs a pseudo-terminal")
has_posix_limits = _not_on_windows("it takes setrlimit or setuid")
takes_any_name = _not_on_windows("Windows has no file with ? or : in its name")
has_bash = _not_on_windows("it takes bash and make")
