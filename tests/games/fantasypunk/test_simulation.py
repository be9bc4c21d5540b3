from ledger.events import Change, Overruled
from ledger.games import load_game
from tests.simulation import Simulation, any_answer, any_command, any_move

SETUP = """
add pc Ash striving=brave struggling=cautious
add pc Bryn striving=kind struggling=brave
add pc Cyra striving=curious
add npc Ferryman
add burden ash.lantern weight=4
add burden ash.oath weight=1 permanent=1
add burden bryn.flute weight=5
add burden bryn.oath cracked=yes
add burden cyra.map weight=6
start
"""
MOVES = [move.id for move in load_game("fantasypunk").moves.values() if move.verbs]
BY_HAND = {"set", "mark", "gain", "clear", "spend", "add", "remove"}


def command(rng, table):
    draw, who = rng.random(), rng.choice(table.things("pc") or ["gm"])
    if not table.flag("session.open") and draw < 0.5:
        return rng.choice(["start", "start", f"start absent={who}"])
    if table.word("proposal.outcome") == "open" and draw < 0.45:
        return _have_a_say(rng, table)
    if table.word(f"{who}.state") in ("falling-apart", "released") and draw < 0.7:
        return _come_through(rng, table, who)
    return rng.choice([any_command, any_move, any_move, any_answer, _at_the_table, _at_the_table])(rng, table)


def _have_a_say(rng, table):
    player = rng.choice([*table.present(), "gm"])
    answers = [
        f"agree {player}",
        "agree all",
        f'decline {player} "A ford"',
        'decline gm "A bridge"',
        f"decline {player}",
    ]
    return rng.choice([*answers, "settle", "settle", f"settle pick={player}"])


def _burden(rng, table, who):
    return rng.choice(table.things("burden", who) or ["none"])


def _come_through(rng, table, who):
    if not table.things("burden", who):
        return f"use {who} find-release pick={rng.choice(['retire', 'apprentice', *['new-background'] * 4])}"
    return f"use {who} {rng.choice(['let-go', 'hold-on-to-it'])} with={_burden(rng, table, who)}"


def _at_the_table(rng, table):
    who, other = (rng.choice(table.things("pc") or ["gm"]) for _ in range(2))
    anyone, burden = rng.choice([other, "gm", "ferryman"]), _burden(rng, table, who)
    approach = rng.choice(["kind", "brave", "curious", "cautious", "insightful"])
    return rng.choice(
        [
            f"roll {who} {approach} with={burden}",
            f"roll {who} {approach} true=2 help={other}",
            f"roll {anyone} {approach} uneven=delay",
            f"roll {other} offer-help",
            f'propose {rng.choice([who, "gm"])} "A ferry" kind=location',
            f"use {who} seek-answers pick=rumour by={rng.choice([other, 'gm'])}",
            f"use {who} get-in-the-way on={anyone} pick={rng.choice(['yes', 'no', 'unasked'])}",
            f"use {anyone} get-in-the-way on={who} pick=no with={burden}",
            f"roll party group-effort by={who},{other}" + rng.choice(["", f" with={burden}"]),
            f"use {who} small-rest" + rng.choice(["", f" with={burden}"]),
            f"add burden {who}.{rng.choice(['grief', 'ring', 'vow'])} weight={rng.randint(0, 6)}",
            rng.choice(
                [
                    f"set rules.{rng.choice(['gm-dice', 'keep-party-dice'])} {rng.choice(['yes', 'no'])}",
                    f"set rules.messy-from {rng.choice([6, 7])}",
                    f"remove {burden}",
                    f"set {who}.state ok",
                ]
            ),
        ]
    )


def no_die_is_made_or_lost(moment):
    """Only the deal, a change by hand or a ruling alters the number of dice."""
    for record in moment.standing():
        if record.intent.verb not in {"start", *BY_HAND} and not record.first(Overruled):
            moved = [each for each in record.each(Change) if each.path.endswith(".dice") or each.path == "party.spent"]
            assert sum((each.after or 0) - (each.before or 0) for each in moved) == 0, f"#{record.number}"
    table = moment.table
    assert table.number("proposal.dice") == len(table.words("proposal.staked"))
    assert table.word("proposal.outcome") == "open" or not table.number("proposal.dice")


def test_random_play_and_corrections_keep_every_die():
    untried = {*MOVES, "propose", "agree", "decline", "settle", "pick", "revert", "restore", "amend", "undo", "end"}
    for seed in range(40):
        untried -= Simulation("fantasypunk", SETUP, seed, command, no_die_is_made_or_lost).run(130).accepted.keys()
        if seed >= 9 and not untried:
            break
    assert untried == set()
