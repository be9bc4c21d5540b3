"""A blank in a command: something that is still to be given."""

from collections.abc import Collection, Mapping

from msgspec import Struct


class Choice(Struct, frozen=True):
    """`value` is what to type, and `label` what it is called at the table."""

    value: str
    label: str
    text: str = ""


class Input(Struct, frozen=True):
    """One thing to give, typed as `key=VALUE`, or by itself if it is `bare`.

    With no `choices`, they are whatever the command's own shape for that key offers. A choice is the value as it is
    typed; give a mapping to say what each is called at the table. The bare keys `who`, `what`, `amount`, `faces` and
    `text` stand for those parts of a command.
    """

    key: str
    choices: Collection[str] | Mapping[str, str] = ()
    blank: str = ""  # what stands for it in a printed line, if not the key in capitals
    picks: int = 1  # how many of the choices
    dice: tuple[int, ...] = ()  # if it takes faces, the sides of each die
    lead: str = ""  # the start of the value, which is settled already
    bare: bool = False

    @property
    def placeholder(self) -> str:
        if self.dice:
            return ",".join("N" * len(self.dice))
        blank = self.blank or self.key.upper()
        return " ".join([blank] * self.picks) if self.bare else blank
