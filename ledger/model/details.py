"""Typed access to the `key=value` details of a command."""

from ledger.values import Value

ROLL = "roll"  # in place of faces: tally rolls them


class Details(dict[str, Value]):
    def number(self, key: str, default: int = 0) -> int:
        value = self.get(key)
        return value if isinstance(value, int) else default

    def flag(self, key: str) -> bool:
        return bool(self.get(key))

    def word(self, key: str, default: str = "") -> str:
        """The detail, or the first item if it is a list."""
        words = self.words(key) if key in self else ()
        return words[0] if words else default

    def words(self, key: str) -> tuple[str, ...]:
        if key not in self:
            return ()
        value = self[key]
        return value if isinstance(value, tuple) else (value,) if isinstance(value, str) else ()

    def numbers(self, key: str) -> tuple[int, ...]:
        return () if key not in self or self.is_left_to_tally(key) else tuple(map(int, self.words(key)))

    def is_left_to_tally(self, key: str) -> bool:
        return self.words(key) == (ROLL,)

    def boxes(self, key: str, bare: str = "") -> dict[str, int]:
        """A box list as marks by thing. A bare number falls on `bare`."""
        marks: dict[str, int] = {}
        for item in self.words(key):
            thing, _, count = item.partition(":")
            marks[thing or bare] = marks.get(thing or bare, 0) + int(count)
        return marks
