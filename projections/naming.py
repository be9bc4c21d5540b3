"""What an id or a key is called at the table."""

from ledger.model.notation import looks_like_dice
from ledger.model.schema import Rule
from ledger.model.table import Table
from ledger.names import titled

# Any other key is asked for by its own word.
_QUESTIONS = {
    "on": "On whom",
    "with": "With",
    "to": "To",
    "by": "From",
    "vs": "Against a number",
    "mod": "Modifier",
    "amount": "How much",
    "pick": "Choose",
    "when": "What is true now",
    "has": "What is true now",
    "ally": "Together with",
    "help": "Helped by",
    "adv": "Advantage",
    "dis": "Disadvantage",
    "true": "Statements that are true",
    "forward": "Use a held forward",
    "drop": "Give up",
    "what": "What",
    "who": "Who",
    "text": "In your words",
    "price": "Price of one",
    "count": "How many",
    "dice": "Other dice",
    "secret": "Keep it from the players",
    "copies": "How many",
    "after": "For a roll already made, and not their next",
    "form": "Which",
}


def question_for(key: str) -> str:
    return _QUESTIONS.get(key) or _spelt_out(key)


def _spelt_out(key: str) -> str:
    words = key.removesuffix(".max").replace("-", " ").replace(".", " ")
    return words.upper() if words in ("hp", "mp", "xp") else words.capitalize()


def rule_named(table: Table, word: str, section: str = "") -> Rule | None:
    """Two sections may share an id, so the likeliest `section` is tried first."""
    catalogue = table.game.catalogue
    if section in catalogue and word in catalogue[section]:
        return catalogue[section][word]
    return table.game.moves.get(word) or next((rules[word] for rules in catalogue.values() if word in rules), None)


def label_of(table: Table, word: str) -> str:
    if table.kind(word):
        return table.name(word)
    if looks_like_dice(word) or word[:1] in "+-":
        return word
    if (field := table.game.kinds["pc"].fields.get(word)) and field.label.isupper():
        return field.label
    # A table of results may have a row called `fumble`, whose title is no name for the word elsewhere.
    is_an_outcome = word in table.game.outcomes
    rule = table.game.catalogue.get("outcome", {}).get(word) if is_an_outcome else rule_named(table, word)
    return rule.title if rule else titled(word)
