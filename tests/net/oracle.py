"""What must hold of the story after any write, worked out from the stored events alone.

It shares no code with restating. It calls the rules only as a new entry does, with nothing recorded or pinned.
"""

from ledger import Refused
from ledger.actions.decide import decide
from ledger.engine.play import Terms
from ledger.events import Adjusted, Change, Overruled, Rolled

# Checks on a detail that simply lapses when a correction leaves it with nothing to act on.
_LAPSING = ("option", "repeat", "picks", "pool", "claim", "absorb", "wear", "stray:", "boxes:", "dying")


class Broken(AssertionError):
    pass


def expect(holds, rule, number):
    if not holds:
        raise Broken(f"{rule}: #{number}")


def check_correction(before, after, entry, line, dice_rolled):
    """`before` and `after` are the standing entries in story order, and `entry` is what was written between them."""
    old, new = ({version.number: version for version in story} for story in (before, after))
    is_correction = entry.intent.verb in ("revert", "restore", "amend")
    expect(not (is_correction and dice_rolled), "restating never rolls", entry.number)
    for number in old.keys() - new.keys() - {entry.intent.target}:
        expect("--cascade" in line, "no other entry goes unless that was asked for", number)
    for number in (old.keys() & new.keys()) - {entry.intent.target}:
        expect(old[number].intent == new[number].intent, "no other entry is reworded", number)
        expect(set(old[number].waived) <= set(new[number].waived), "a ruling stays made", number)
        if old[number].intent.verb != "pick":
            heard = _own_rolls(old[number])
            for who, roll in _own_rolls(new[number]).items():
                expect(_as_heard(heard.get(who, roll), roll), "what the table heard stands", number)


def check_story(game, story, present):
    state = {}
    for version in story:
        _check_follow_ups(version, story)
        _check_as_if_new(game, state, version)
        for change in version.each(Change):
            expect(
                state.pop(change.path, None) == (change.before or None),
                "each change starts from the last",
                version.number,
            )
            if change.after:
                state[change.path] = change.after
    expect(state == present, "the story adds up to the present", story[-1].number)


def _own_rolls(version):
    """Less any that rest on an earlier result of the same entry."""
    rolls = list(version.each(Rolled))
    return {} if any(roll.purpose == "support" for roll in rolls) else {r.who: r for r in rolls if not r.purpose}


def _as_heard(old, new):
    """The same dice and modifiers, but for what follow-ups added; and with no follow-up, the same result."""

    def own(roll):
        modifiers = [each for each in roll.modifiers if not each.entry and each.source != "cap"]
        return [(face.sides, face.value) for face in roll.faces if not face.entry], modifiers, roll.target

    is_followed = any(each.entry for roll in (old, new) for each in (*roll.faces, *roll.modifiers))
    return own(old) == own(new) and (is_followed or (old.total, old.outcome) == (new.total, new.outcome))


def _check_follow_ups(version, story):
    for roll in version.each(Rolled):
        due = sorted(
            (other.number, modifier.amount)
            for other in story
            if other.intent.follows == version.number
            for change in other.each(Adjusted)
            if (change.roller, change.purpose) == (roll.who, roll.purpose)
            for modifier in change.modifiers
        )
        counted = sorted((modifier.entry, modifier.amount) for modifier in roll.modifiers if modifier.entry)
        expect(counted == due, "a roll has just the help that stands", version.number)


def _check_as_if_new(game, state, version):
    """Typed afresh at its place, it gives the same events, provided that its dice fall and are read the same."""
    if version.intent.changes_roll or version.intent.verb == "new":
        return
    recorded = list(version.each(Rolled))
    faces = [face for roll in recorded if not roll.physical for face in roll.faces if not face.entry]
    dice = iter(face.value + (0 if face.sides else 2) for face in faces)
    try:
        play = decide(game, state, version.intent, Terms(version.number, lambda sides: min(sides, next(dice, 1)), True))
    except Refused:
        expect(recorded or version.intent.verb == "pick", "an entry that can't work doesn't stand", version.number)
        return
    unruled = [each.check for each in play.events if isinstance(each, Overruled) and each.check not in version.waived]
    if [each for each in play.events if isinstance(each, Rolled)] != recorded:
        return
    if not any(check.startswith(_LAPSING) for check in unruled):
        expect(not unruled, "an entry that needs a ruling has one", version.number)
        expect(tuple(play.events) == version.events, "later entries follow from the corrected past", version.number)
