"""A game's TOML files of rules, by way of a parsed copy: parsing them takes half as long as all the rest of a roll.

`hatch_build.py` runs this file alone to put the copies in a wheel, so it imports only the standard library.
"""

import json
import os
from binascii import crc32
from contextlib import suppress
from pathlib import Path

SPEECH = "speech.toml"  # how the game is spoken, which no exact command has to read
LAYOUT = "layout.toml"  # how its sheets are laid out, which no write has to read
STORY = "story.toml"  # how its play is told afterwards
COPY = ".parsed"  # the files' own bytes, their documents as JSON, and its checksum
_BETWEEN = b"\0"  # which neither TOML nor JSON can hold


def as_json(folder: Path) -> bytes:
    """A list of the files' documents. A copy is used only if it is whole and was made from these very bytes."""
    sources, copy = sources_in(folder), _read(folder / COPY)
    if copy != _packed(sources, _json_in(copy)):
        copy = copy_of(sources)
        _keep(folder / COPY, copy)
    return _json_in(copy)


def sources_in(folder: Path) -> list[bytes]:
    """In the order of their names."""
    files = {file.name: file for file in folder.iterdir()}
    return [
        files[name].read_bytes() for name in sorted(files.keys() - {SPEECH, LAYOUT, STORY}) if name.endswith(".toml")
    ]


def copy_of(sources: list[bytes]) -> bytes:
    import tomllib

    documents = [tomllib.loads(source.decode()) for source in sources]
    return _packed(sources, json.dumps(documents, separators=(",", ":")).encode())


def _packed(sources: list[bytes], documents: bytes) -> bytes:
    return _BETWEEN.join([*sources, documents, b"%08x" % crc32(documents)])


def _json_in(copy: bytes) -> bytes:
    return copy.rpartition(_BETWEEN)[0].rpartition(_BETWEEN)[2]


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
