"""Each stored entry opens with a hash of the rest of its bytes and of the hash before it.

SQLite's own integrity check passes a changed payload, so the chain is what finds one.
"""

from binascii import hexlify

from ledger.storage.hashing import for_bulk, sha256

FIRST = b"0" * 64
_OPENING = b'{"hash":"'
_END = len(_OPENING) + 64
_MANY = 100  # more rows than follow a snapshot


def seal(previous: bytes, document: bytes) -> bytes:
    """Put the hash into a JSON object, as its first field."""
    rest = b'",' + document[1:]
    return _OPENING + sha256(previous + rest).hexdigest().encode() + rest


def hash_of(row: bytes) -> bytes:
    return row[len(_OPENING) : _END]


def first_break(previous: bytes, rows: list[bytes]) -> int | None:
    """The index of the first row that doesn't follow from the one before."""
    hashed = for_bulk() if len(rows) > _MANY else sha256
    for index, row in enumerate(rows):
        previous = hexlify(hashed(previous + row[_END:]).digest())
        if row[:_END] != _OPENING + previous:
            return index
    return None


def prose_digest(salt: bytes, text: bytes) -> str:
    """Salted, so that struck words can't be guessed back from what the entry keeps."""
    return sha256(salt + text).hexdigest()
