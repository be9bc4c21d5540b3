"""SHA-256 from either of the standard library's two sources, which give the same digests.

OpenSSL's is several times as fast, but loading it takes longer than all the hashing that a roll does. `random` avoids
it in the same way.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Protocol


class Hash(Protocol):
    def digest(self) -> bytes: ...

    def hexdigest(self) -> str: ...


def for_bulk() -> Callable[[bytes], Hash]:
    import hashlib

    return hashlib.sha256


def _built_in() -> Callable[[bytes], Hash]:
    try:
        found: Callable[[bytes], Hash] = import_module("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
    except (ImportError, AttributeError):  # a Python may be built without it
        return for_bulk()
    return found


sha256 = _built_in()
