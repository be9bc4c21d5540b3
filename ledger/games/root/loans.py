"""The feats, skills and boxes that playbook moves lend a sheet while `rules.playbook-moves` is on."""

from collections import Counter

from ledger.engine import Play, owner_of
from ledger.events import Change
from ledger.games.root import lines
from ledger.games.root.lines import Line
from ledger.games.root.sheets import Vagabond

_BEARING = (".playbook-moves", ".moves", ".borrowed", "party.level")


def lent_boxes(pc: Vagabond) -> Counter[str]:
    """By track."""
    loans = (loan.partition("+") for loan in pc.lent.value if "+" in loan)
    return Counter({track: int(count) for track, _, count in loans})


def settle(play: Play, changes: list[Change]) -> None:
    """Bring every sheet into line with its moves, the switch and the ruin level."""
    if bearing := {change.path: change.before for change in changes if change.path.endswith(_BEARING)}:
        owners, is_entering = set(map(owner_of, bearing)), not bearing.get("party.level", 1)
        for pc in Vagabond.all(play):
            if not owners.isdisjoint((pc.path, "party", "rules")):
                _settle(pc, mention=is_entering)


def _settle(pc: Vagabond, mention: bool) -> None:
    line, boxes, grants = Line(pc.table, pc.path), Counter[str](), dict[str, str]()
    for boost in filter(line.applies, line.candidates("grant")):
        grants |= dict.fromkeys(boost.passive.moves, boost.title)
    for boost in line.possible("boxes"):
        if line.applies(boost):
            boxes[boost.passive.word] += boost.amount
        elif mention:
            pc.play.hint(lines.switch_hint(boost.source))
    had = lent_boxes(pc)
    cause = ", ".join(dict.fromkeys(boost.title for boost in line.active("boxes"))) or "lent boxes"
    for name in sorted({*boxes, *had}):
        track, size = pc.number_named(name), pc.number_named(f"{name}.max")
        size.shift(boxes[name] - had[name], cause)
        track.drain(max(0, track.value - size.value), cause)
    lent = [loan for loan in pc.lent.value if "+" not in loan]
    pc.granted.exclude(*(each for each in lent if each not in grants), cause="playbook move")
    # What was typed into the list by hand is no loan, and so stays.
    lent = [each for each in grants if each in lent or each not in pc.granted]
    for each in lent:
        pc.granted.include(each, cause=grants[each])
    pc.lent.put([*lent, *(f"{name}+{count}" for name, count in boxes.items() if count)])
