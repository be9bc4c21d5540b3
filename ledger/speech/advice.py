"""Lines whose sense is plain, but which no one command carries out. Each gets a reason and a next step."""

from ledger.errors import NotUnderstood, TallyError
from ledger.forms import Hint, Input
from ledger.speech.said import Said


def objection(said: Said) -> TallyError | None:
    """For a line that would otherwise be misread."""
    return _to_starting_gear(said) or _to_named_armor(said)


def _to_named_armor(said: Said) -> TallyError | None:
    named = [token.value for token in said.tokens if token.word == "armor" and token.value.isalpha()]
    if not (named and said.word(0) in ("add", "new") and said.word(1) == "pc"):
        return None
    hint = Hint.spoken("Leave out armor=, and afterwards", f"{said.word(2)} wears {named[0]} armor")
    return NotUnderstood("A suit of armor is an item, and no detail of a new character.", hint)


def _to_starting_gear(said: Said) -> TallyError | None:
    words = " ".join(token.word for token in said.tokens)
    is_mentioned = any(f"starting {word}" in words for word in ("gear", "equipment", "kit", "items"))
    if not (is_mentioned and (who := _first(said, "pc"))):
        return None
    if said.verbs("spend", "lose", "buy", "sell") or said.word(0) in ("n", "note"):
        return None
    name, given = said.table.name(who), {"class": said.table.word(f"{who}.class")}
    asked = [question for question, wanted in said.game.creation(given) if wanted.key == "gear"]
    added = (each for each in said.scene.moment.standing() if each.intent.verb == "add" and who in each.intent.who)
    if asked and (record := next(added, None)):
        hint = Hint("Name the choices", "amend", record.number, Input("gear", blank="A,B,C"))
        return NotUnderstood(f"{name}'s starting gear has choices to make.", f"{asked[0].rstrip('?')}.", hint)
    hint = Hint.spoken("Name each thing", f"{who} has a dagger and a rope")
    return NotUnderstood(f"No starting gear is listed for {name}.", hint)


def explanation(said: Said) -> TallyError | None:
    """For a line that has no reading."""
    return _of_a_passive_move(said) or _of_a_feature(said)


def _first(said: Said, *kinds: str) -> str:
    named = [each for each in said.things if said.table.kind(each.value) in kinds and not each.guessed]
    return min(named, key=lambda each: (each.start, each.cost)).value if named else ""


def _of_a_passive_move(said: Said) -> TallyError | None:
    if not (who := _first(said, "pc")) or said.verbs("learn", "lose", "clear", "advance", "swap"):
        return None
    moves = said.game.moves
    held = (moves[word] for path in said.table.under(who) for word in said.table.words(path) if word in moves)
    passive = tuple(rule.id for rule in held if not rule.verbs)
    for found in said.find(said.lexicon.values(passive)):
        if found.is_whole and not found.guessed and (len(found.name.words) > 1 or said.verbs("apply")):
            rule = moves[found.value]
            example = rule.example.replace(" ash", f" {who}")
            hint = Hint.spoken("For example", example) if example else Hint("See", "moves", rule.id)
            return NotUnderstood(f"{rule.title} isn't made by itself, and takes no dice of its own.", rule.text, hint)
    return None


def _of_a_feature(said: Said) -> TallyError | None:
    """One that a sheet has only the name of."""
    who = _first(said, "pc", "npc")
    names = said.table.words(f"{who}.features") if who else ()
    for found in said.find(said.lexicon.values(tuple(names))):
        if found.is_whole and not found.guessed:
            reason = f"Only the name of {said.table.name(who)}'s {found.value} is kept, and not what it does."
            note = Hint.spoken("To keep the line", f"n {said.line}")
            return NotUnderstood(reason, "Say its cost, roll or damage, each as a line.", note)
    return None
