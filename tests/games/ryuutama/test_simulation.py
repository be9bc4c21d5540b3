"""Random journeys, with every kind of correction."""

from collections import Counter

from ledger.games import load_game
from ledger.games.ryuutama.belongings import Belonging
from ledger.games.ryuutama.schema import STATS, STATUSES
from ledger.games.ryuutama.sheets import Traveller
from ledger.games.ryuutama.supplies import SPECIAL
from tests.simulation import Simulation, any_answer, any_command, any_details

SETUP = """
add pc Ash str=8 int=4 class=hunter,minstrel type=attack mastered=bow xp=1200
add pc Bo str=4 int=8 class=healer,farmer type=magic role=mapper fumbles=3
add pc Cyra class=minstrel,healer type=technical poison=6 xp=100
add npc Wolf str=20 dex=2 level=2 initiative=6
add item ash.boots suits=woods equipped=yes
add item cyra.heavy-shield equipped=yes
add item party.arctic-tent
add npc Boar hp.max=40 condition=6 initiative=7 armor=1 level=2 accuracy=d8+dex damage=str+1
add item ash.sword weapon=blade accuracy=1 damage=1 hp=2 equipped=yes
add item ash.pack capacity=3
add item bo.torch count=4 price=5
add animal party.mule capacity=6
add spell bo.spark mp=1 damage=spi
add spell bo.mend heals=int+d4
add spell bo.hex mp=1 status=poison
set all gold=300
set party food=8 water=12 herbs=9
start
"""
MOVES = [move for move in load_game("ryuutama").moves.values() if move.verbs]


def _move(rng, table):
    move, pcs = rng.choice(MOVES), table.things("pc") or ["gm"]
    able = [pc for pc in pcs if getattr(move, "trade", "") in table.words(f"{pc}.class")]
    able = ["bo"] if move.id == "cast" else able
    who, verb = rng.choice(able or [*pcs, *pcs, "wolf", "all"]), move.verbs[0]
    needed = {
        "check": f"stats={rng.choice(STATS)},{rng.choice(STATS)}",
        "victory": "level=2",
        "cast": f"spell={rng.choice(['spark', 'mend', 'hex'])} on={rng.choice(['boar', 'boar,ash', 'cyra'])}",
        "healing": f"on={rng.choice(pcs)}",
        "first-aid": f"on={rng.choice([pc for pc in pcs if table.words(f'{pc}.statuses')] or pcs)}",
    }.get(move.id, "")
    shapes = {key: shape for key, shape in table.game.takes(verb, move).items() if f"{key}=" not in needed}
    return f"{verb} {who} {move.id} {needed} {any_details(rng, table, 'ash', shapes, move, chance=0.1)}"


def _in_town(rng, table, who):
    items = [item.path for item in Belonging.everyones(table)] or ["ash.pack"]
    item, other = rng.choice(items), rng.choice([*table.things("pc"), "party", "boar"])
    wares = ["torch count=2", "food count=3", "tent", "sack capacity=2", "ox animal=yes capacity=4", "club weapon=axe"]
    return rng.choice(
        [
            f"buy {who} {rng.choice(wares)} price=5",
            f"set {item}.in {rng.choice(['ash.pack', 'party.mule', 'party.mule', 'none', rng.choice(items)])}",
            f"set {item}.equipped {rng.choice(['yes', 'no'])}",
            f"give {item} {rng.choice(['', '1'])} {other}",
            rng.choice([f"sell {item}", f"sell {item} price=3", f"remove {item}", f"spend {item}.count 1"]),
            rng.choice([f"roll boar attack on={who} vs=6", f"harm {who} by=boar critical=yes", "end fight"]),
            f"roll {who} attack on=boar",
            f"set rules.maxima {rng.choice(['starting', 'raised'])}",
        ]
    )


def command(rng, table):
    draw, who = rng.random(), rng.choice(table.things("pc") or ["gm"])
    if draw < 0.45:
        return _move(rng, table)
    if draw < 0.65:
        return _in_town(rng, table, who)
    if draw < 0.74:
        return any_command(rng, table)
    check, extreme = rng.choice(["condition", "travel", "camping", "blade on=wolf"]), rng.choice(["1 1", "6 6"])
    terrain, weather = (rng.choice(table.game.ids(section)) for section in ("terrain", "weather"))
    return rng.choice(
        [
            any_answer(rng, table),
            "use party next-day",
            f"roll all {rng.choice(['condition', 'travel', 'initiative'])}",
            f"roll {who} {check} {extreme}",
            f"roll {who} camping help={rng.choice(['ash', 'bo', 'wolf'])}",
            f"set party terrain={terrain} weather={weather}",
            f"set rules.{rng.choice(['upkeep', 'ties-cure', 'resist-hazards'])} {rng.choice(['yes', 'no'])}",
            f"{rng.choice(['gain', 'gain', 'clear'])} party.{rng.choice([*SPECIAL, 'food'])} 3",
            f"set {who} {rng.choice([*STATS, *STATUSES, 'condition'])}={rng.choice([4, 8])}",
            f"advance {who} hp=2 mp=1 {rng.choice(['stat=dex', 'stat=dex', 'pick=woods', 'stat=spi pick=poison'])}",
            rng.choice([f"harm {who} 9", f"heal {who} 5", "gain all.xp 300", f"set {who}.state dead", "remove wolf"]),
        ]
    )


def invariant(moment):
    table = moment.table
    assert sum(table.get(f"party.{kind}") for kind in SPECIAL) <= table.get("party.food")
    for item in Belonging.everyones(table):
        assert not item.in_ or (table.kind(item.in_.value) == "item" and not item.equipped)
    for traveller in Traveller.all(table):
        assert all(traveller.die(stat) in (4, 6, 8, 10, 12) for stat in STATS)
        assert traveller.hp.value > 0 or traveller.state.value != "ok"


def test_random_journeys_survive_every_correction():
    accepted = Counter()
    for seed in range(20):
        accepted += Simulation("ryuutama", SETUP, seed, command, invariant).run(85).accepted
    verbs = ["pick", "advance", "harm", "heal", "amend", "revert", "restore", "undo", "redo", "buy", "sell", "give"]
    assert [word for word in (*verbs, *(move.id for move in MOVES)) if not accepted[word]] == []
