"""Seeded random play, mixed with undo, redo and every correction, checked after each step."""

import random
from collections import Counter
from itertools import islice

from ledger import TallyError
from ledger.engine.debts import debts
from ledger.model.shapes import Boxes, Number, Scope
from ledger.storage.replay import Head, replay
from projections import actions
from projections.debts import debt
from projections.replies import reply
from tests.ledgers import output, played
from tests.net import oracle

READS = ("status", "sheet", "pools", "reputation", "review", "log --all", "show last")


def any_details(rng, table, who, shapes, move=None, chance=0.25):
    """Some of the details that a command takes, filled in from what completion would offer."""
    found = []
    for key, shape in shapes.items():
        choices = list(shape.choices(Scope(table, who, move)))
        if rng.random() < (0.7 if key == "on" else chance) and not key.endswith("total"):
            if choices:
                found.append(f"{key}={rng.choice(choices)}")
            elif isinstance(shape, Number | Boxes) and key != "after":
                found.append(f"{key}={rng.randint(0, 3)}")
    return " ".join(found)


def any_move(rng, table, move_id=None):
    """With no faces, so that tally rolls."""
    moves = [move for move in table.game.moves.values() if move.verbs]
    move = table.game.moves[move_id] if move_id else rng.choice(moves)
    verb, who = rng.choice(move.verbs), rng.choice(table.things("pc") or ["gm"])
    return f"{verb} {who} {move.id} {any_details(rng, table, who, table.game.takes(verb, move), move)}"


def any_count(rng, table):
    things = [thing for thing in table.everything() if thing not in ("rules", "session", "proposal")]
    thing = rng.choice([*things, *table.things("pc") * 3])
    fields = table.game.kinds[table.kind(thing)].fields.values()
    names = [field.name for field in fields if field.boxes or field.pool or field.mark] or ["name"]
    field = table.game.kinds[table.kind(thing)].fields.get(name := rng.choice(names))
    if field and field.slot:
        name = name.replace("*", rng.choice(list(field.slot.choices(Scope(table, thing))) or ["nobody"]))
    return f"{rng.choice(['mark', 'mark', 'gain', 'clear', 'spend', 'set'])} {thing}.{name} {rng.randint(1, 3)}"


def filled_in(rng, line, inputs):
    """The line with some value for each required input."""
    for each in (each for each in inputs if each.required):
        if each.dice:
            value = ",".join(str(rng.randint(1, sides)) for sides in each.dice)
        else:
            value = rng.choice(each.choices).value if each.choices else each.example
        line += f" {each.key}={value}"
    return line


def any_answer(rng, table):
    if not (waiting := debts(table, optional=True)):
        return any_move(rng, table)
    owed = debt(table, rng.choice(waiting))
    if owed.options:
        return f"{owed.line} {' '.join(rng.sample([*owed.options], min(len(owed.options), owed.inputs[0].picks)))}"
    return filled_in(rng, owed.line, owed.inputs)


def any_command(rng, table):
    """Plausible in any game. A game's own test adds the lines that these would seldom hit on."""
    draw, who = rng.random(), rng.choice(table.things("pc") or ["gm"])
    if draw < 0.45:
        return any_move(rng, table)
    if draw < 0.65:
        return any_count(rng, table)
    if draw < 0.8:
        return any_answer(rng, table)
    verb = rng.choice(["harm", "heal", "advance", "swap"])
    goals = list(table.game.goals(Scope(table, who))) or ["nothing"]
    return rng.choice(
        [
            f"{verb} {who} {rng.randint(1, 6) if verb[0] == 'h' else ''} "
            + any_details(rng, table, who, table.game.takes(verb)),
            f"fulfil {who} {rng.choice(goals)}",
            "end" if table.flag("session.open") else "start",
            "start",
            "end scene",
            f'note "Something happens" about={who} tag={rng.choice(goals)}',
            f"roll {who} 2d6!+1",
            rng.choice([f'propose {who} "A ferry"', "agree all", f'decline {who} "A ford"', "settle"]),
        ]
    )


class Simulation:
    """`command(rng, table)` gives a line of play. `invariant(moment)` asserts what must always hold in that game."""

    def __init__(self, game, setup, seed, command=any_command, invariant=None):
        self.campaign, self.rng = played(game, setup, seed=seed), random.Random(seed)
        self.command, self.invariant = command, invariant
        self.first = self.campaign.now().number
        self.accepted = Counter()  # by verb and by move
        self.lines, self.dice_rolled = [], 0
        self._dice, self.campaign.dice = self.campaign.dice, self._counted_die

    def _counted_die(self, sides):
        self.dice_rolled += 1
        return self._dice(sides)

    def run(self, steps):
        for number in range(1, steps + 1):
            self.step(self._line())
            if not number % 35:
                self._check_offers(self.rng.choice([*self.campaign.now().table.things("pc"), "gm"]))
        for read in READS:
            assert output(self.campaign, read)
        return self

    def step(self, line):
        before, self.dice_rolled = self.campaign.now(), 0
        try:
            receipt = self.campaign.run(line)
        except TallyError:
            assert self.campaign.now().head == before.head
            return
        except Exception as crash:
            crash.add_note("\n".join([*self.lines, line]))
            raise
        self.lines.append(f"#{receipt.entry} {line}")
        intent = receipt.written[-1].entry.intent
        self.accepted.update({intent.verb, intent.what})
        try:
            assert reply(receipt).headline
            self._check(before, receipt.written[-1].entry, line)
        except Exception as failure:
            failure.add_note("\n".join(self.lines))
            raise

    def _check_offers(self, who):
        """What is offered as open runs as offered, whichever choices are made and however the dice fall."""
        for action in actions(self.campaign.now(), who).actions:
            line = filled_in(self.rng, action.line, action.inputs)
            try:
                self.campaign.run(line, dry_run=True)
            except TallyError as refusal:
                assert action.blocked, "\n".join([*self.lines, f"{line} was offered, but: {refusal}"])

    def _line(self):
        rng, moment = self.rng, self.campaign.now()
        draw, play = rng.random(), self.command(rng, moment.table)
        # Now and then the setup is corrected too, which takes things out from under later entries.
        places = [each for each in islice(moment.places(), 25) if each.number > self.first or rng.random() < 0.05]
        if draw < 0.66 or not places:
            return play + (" --force" if rng.random() < 0.05 else "")
        if draw < 0.74:
            return rng.choice(["undo", "undo", "undo 2", "redo", "redo"])
        target, policy = rng.choice(places), rng.choice(["", "--cascade", "--keep", "--keep --cascade"])
        if target.reverted:
            return f"restore {target.number} {policy}"
        if draw < 0.83:
            return f"revert {target.number} {policy}"
        if draw < 0.9:
            return f"{play} before={target.number} {policy}"
        return f"amend {target.number} {self._amendment(target, moment.table)} {policy}"

    def _amendment(self, target, table):
        rng = self.rng
        roll = next((event for event in target.events if hasattr(event, "reading")), None)
        if roll and rng.random() < 0.7:
            return " ".join(str(rng.randint(1, face.sides or 1)) for face in roll.faces if not face.entry)
        other = rng.choice(table.things("pc") or ["gm"])
        return rng.choice([f"who={other}", f"mod={rng.randint(-3, 3)}" if roll else f"amount={rng.randint(1, 4)}"])

    def _check(self, before, entry, line):
        moment, verb = self.campaign.now(), entry.intent.verb
        state, standing = moment.head.state, _standing(moment)
        assert replay(moment.log, Head(), moment.number).state == state

        if verb not in ("undo", "redo"):
            oracle.check_correction(_standing(before), standing, entry, line, self.dice_rolled)
        oracle.check_story(moment.table.game, standing, state)

        table = moment.table
        for path in (path for path in state if path[0] != "~"):
            thing, field = table.field(path)
            assert isinstance(state[path], field.shape.holds), path
            if field.shape.holds is int:
                lo, hi = table.bounds(thing, field)
                assert lo <= state[path] <= hi, path
        if self.invariant:
            self.invariant(moment)

        if verb not in ("undo", "redo") and self.rng.random() < 0.2:
            self.campaign.run("undo")
            assert self.campaign.now().head.state == before.head.state
            assert _standing(self.campaign.now()) == _standing(before)
            self.campaign.run("redo")
            assert self.campaign.now().head.state == state
            assert _standing(self.campaign.now()) == standing


def _standing(moment):
    return [record.version() for record in moment.places() if not record.reverted][::-1]
