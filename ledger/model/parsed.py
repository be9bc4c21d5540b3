"""A game's TOML files of rules, by way of a parsed copy: parsing them takes half as long as all the rest of a roll.

`hatch_build.py` runs this file alone to put the copies in a wheel, so it imports only the standard library.
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

SPEECH = "speech.toml"  # how the game is spoken, which no exact command has to read
LAYOUT = "layout.toml"  # how its sheets are laid out, which no write has to read
COPY = ".parsed"  # a line with a checksum, then the documents as JSON


def as_json(folder: Path) -> bytes:
    """A list of the files' documents. A copy is used only if it is whole and was made from these very bytes."""
    sources = sources_in(folder)
    checksum, _, body = _read(folder / COPY).partition(b"\n")
    if checksum != _checksum(sources, body):
        copy = copy_of(sources)
        _keep(folder / COPY, copy)
        body = copy.partition(b"\n")[2]
    return body


def sources_in(folder: Path) -> list[bytes]:
    """In the order of their names."""
    files = {file.name: file for file in folder.iterdir()}
    return [files[name].read_bytes() for name in sorted(files.keys() - {SPEECH, LAYOUT}) if name.endswith(".toml")]


def copy_of(sources: list[bytes]) -> bytes:
    import tomllib

    body = json.dumps([tomllib.loads(source.decode()) for source in sources], separators=(",", ":")).encode()
    return _checksum(sources, body) + b"\n" + body


def _checksum(sources: list[bytes], body: bytes) -> bytes:
    return sha256(b"\0".join([*sources, body])).hexdigest().encode()  # neither TOML nor JSON can hold a NUL


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""


def _keep(file: Path, copy: bytes) -> None:
    """Where nothing can be written, the next command just parses the files again."""
    draft = file.with_name(f"{file.name}-{os.getpid()}")
    with suppress(OSError):
        try:
            draft.write_bytes(copy)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
