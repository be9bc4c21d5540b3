"""Reading text as people really save it: any of the usual encodings, any line ending."""

import codecs
from pathlib import Path

from ledger.errors import NotUnderstood, UnusableFile, reason

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TIDY = {0xFEFF: None, 0x200B: None, 0x1A: None, 0xA0: " ", 0x202F: " "}  # stray marks, and spaces that don't break


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise UnusableFile(f"{path} can't be read: {reason(error)}.", "Check its name.") from None
    if len(data) > limit:
        raise NotUnderstood(f"{path} is over the limit of {limit >> 20} MB.", "Split it into smaller files.")
    return decode(data, path.name)


def decode(data: bytes, name: str) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and (odd := data[1:400:2].count(0)) + (even := data[:400:2].count(0)) > len(data[:400]) // 4:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    resave = "Save it as plain text, in UTF-8."
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Windows-1252 reads almost any bytes, so it is no guess to make for a file that has real UTF-8 in it.
        if encoding or not data.decode("utf-8", "ignore").isascii():
            line = data[: error.start].count(b"\n") + 1
            raise NotUnderstood(f"{name}, line {line}: the text is not all in one encoding.", resave) from None
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise NotUnderstood(f"{name} is not a text file.", resave)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").translate(_TIDY)
