"""Reading text as people really save it: any of the usual encodings, any line ending."""

from pathlib import Path
from typing import NamedTuple

from ledger.errors import NotUnderstood, UnusableFile, reason

_ENCODINGS = {
    "ascii": "UTF-8",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
}
_END_MARK = b"\x1a"  # some old programs close a text file with it
_TIDY = {0xFEFF: None, 0x200B: None, 0x1A: None, 0xA0: " ", 0x202F: " "}  # stray marks, and spaces that don't break


class SavedText(NamedTuple):
    """`notices` names the encoding unless it is UTF-8, since another code page would be taken for Windows-1252."""

    text: str
    notices: list[str]


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise UnusableFile(f"{path} can't be read: {reason(error)}.", "Check its name.") from None
    if len(data) > limit:
        raise NotUnderstood(f"{path} is over the limit of {limit >> 20} MB.", "Split it into smaller files.")
    return data


def read_text(path: Path, limit: int) -> SavedText:
    import chardet

    data, resave = read_bytes(path, limit), "Save it as plain text, in UTF-8."
    found = chardet.detect(data.rstrip(_END_MARK), include_encodings=_ENCODINGS, max_bytes=limit, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, "replace")
    if "\0" in text:
        raise NotUnderstood(f"{path.name} is not a text file.", resave)
    if line := _first_mixed_line(data, encoding):
        raise NotUnderstood(f"{path.name}, line {line}: the text is not all in one encoding.", resave)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").translate(_TIDY)
    if _ENCODINGS[encoding] == "UTF-8":
        return SavedText(text, [])
    return SavedText(
        text, [f"{path.name} was read as {_ENCODINGS[encoding]}. If a name looks wrong, save it as UTF-8."]
    )


def _first_mixed_line(data: bytes, encoding: str) -> int:
    """Windows-1252 reads almost any bytes, so it would quietly garble a file that has real UTF-8 in it."""
    if encoding == "cp1252" and data.decode("utf-8", "ignore").isascii():
        return 0
    try:
        data.decode("utf-8" if encoding == "cp1252" else encoding)
    except UnicodeDecodeError as error:
        return data[: error.start].count(b"\n") + 1
    return 0
