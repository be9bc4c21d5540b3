"""Lines to show a newcomer, from the game in play and with the names at their table."""

from ledger.history.moment import Moment
from ledger.kit.game import Game
from ledger.names import matches
from ledger.speech.vocabulary import vocabulary_in


def spoken_examples(moment: Moment) -> list[tuple[str, str]]:
    """Each line with a few words about it."""
    lines = vocabulary_in(Game.of(moment.table).folder).first_lines
    return [(_named(moment, line), _named(moment, text)) for line, text in lines]


def example_of(moment: Moment, verb: str) -> str:
    """An exact command, or nothing if the usual example does as well in this game as in any."""
    return _named(moment, vocabulary_in(Game.of(moment.table).folder).examples.get(verb, ""))


def _named(moment: Moment, text: str) -> str:
    return text.replace("{pc}", a_character(moment))


def a_character(moment: Moment) -> str:
    """One of the party, by as short a name as will do."""
    pc = next(iter(moment.table.present()), "ash")
    first = pc.partition("-")[0]
    return first if len(first) > 2 and matches(first, moment.table.spellings()) == [pc] else pc


def other_dice_examples(moment: Moment) -> list[str]:
    """The game's example of a roll, on more dice than it keeps."""
    if not Game.of(moment.table).takes_other_dice:
        return []
    start = " ".join(example_of(moment, "roll").split()[1:3])
    return [f"{start} with advantage 2 5 6", f"{start} 3d6 keep the worst 2"]
