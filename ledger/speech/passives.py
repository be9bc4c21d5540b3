"""A line in the passive: "ash is defended by bo", "odo is paid 2 gold". Word by word, it would go the wrong way."""

from ledger.speech.said import Said
from ledger.speech.tokens import ARTICLES

_AUXILIARIES = ("is", "are", "was", "were", "been", "get", "gets", "got")
_SPARE = ("has", "have", "just", "now", "then", "also", *_AUXILIARIES)


def is_done_to_them(said: Said, place: int) -> bool:
    """Whether the word there is done to the subject: "is paid", "gets stabbed"."""
    word = said.word(place)
    is_a_participle = word.endswith("ed") or word in said.vocabulary.irregular
    return is_a_participle and said.word(place - 1) in _AUXILIARIES


def in_the_active(said: Said) -> Said | None:
    """With whoever did it first, if that is someone in play."""
    verb = next((place for place in range(1, len(said)) if is_done_to_them(said, place)), 0)
    doers = [each for each in said.things if each.start > verb and said.before(each.start) == "by" and not each.guessed]
    if not (verb and doers):
        return None
    doer, tokens = max(doers, key=lambda each: each.end), said.tokens
    subject_end, by = verb, doer.start - 1
    while said.word(subject_end - 1) in _SPARE:
        subject_end -= 1
    while said.word(by) in ARTICLES:
        by -= 1
    if not any(each.end == subject_end for each in said.things):
        return None
    order = (
        tokens[doer.start : doer.end],
        [tokens[verb]],
        tokens[:subject_end],
        tokens[verb + 1 : by],
        tokens[doer.end :],
    )
    return Said(said.scene, " ".join(said.line[part[0].start : part[-1].end] for part in order if part))
