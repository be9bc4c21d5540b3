"""A chain is sealed with one SHA-256, and may be checked with the other."""

import pytest

from ledger.storage import hash_chain


@pytest.mark.parametrize("length", [3, 300])
def test_a_short_chain_and_a_long_one_are_checked_alike(length):
    rows = [hash_chain.seal(hash_chain.FIRST, b'{"n":0}')]
    while len(rows) < length:
        rows.append(hash_chain.seal(hash_chain.hash_of(rows[-1]), b'{"n":0}'))
    assert hash_chain.first_break(hash_chain.FIRST, rows) is None
    rows[1] = rows[1].replace(b'"n":0', b'"n":1')
    assert hash_chain.first_break(hash_chain.FIRST, rows) == 1
