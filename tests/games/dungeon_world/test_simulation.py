from collections import Counter

from ledger.engine import bonuses
from ledger.games import load_game
from ledger.games.dungeon_world import spellbooks
from ledger.games.dungeon_world.levels import open_moves
from ledger.games.dungeon_world.schema import Spell, replaced_by
from ledger.games.dungeon_world.sheets import SCORES, Adventurer
from ledger.model.shapes import Scope
from tests.simulation import Simulation, any_answer, any_command

GAME = load_game("dungeon-world")
MADE = sorted(move.id for move in GAME.moves.values() if move.verbs)
CLASSES = {"lio": "bard", "ash": "fighter", "cora": "paladin", "finn": "ranger", "wren": "thief"}
CLASSES |= {"wes": "cleric", "sin": "druid", "avon": "wizard", "gorm": "barbarian"}
SPELLS = GAME.rules("spell", Spell)
CANCELLED = ("ash 5 use=armored-perfection", "cora 5 use=bloody-aegis", "finn 5 use=mans-best-friend")
CANCELLED += ("sin 5 use=shed", "wes 3 use=martyr", "gorm 9 use=indestructible-hunger", "avon 5 use=spell-defense")
CANCELLED += ("ash 5 use=divine-invincibility ally=wes",)
NEWER_WORDS = ("appetite", "dangerous,no-tell", "advice", "magic", "obeyed")


def _veteran(who):
    """With every move of the class, so that each replacement is owned too."""
    moves = ",".join(move.id for move in GAME.moves.values() if move.playbook == CLASSES[who])
    return f"add pc {who} class={CLASSES[who]} level=9 strength=16 moves={moves} ammo=6 coins=400 preparation=2"


SETUP = "\n".join(
    [
        *map(_veteran, CLASSES),
        "add pc pip class=fighter xp=30 moves=armor-mastery,charge,a-safe-place,brewer,wild-empathy",
        *(f"add item {who}.knife tags=hand weight=1\nadd item {who}.scale" for who in (*CLASSES, "pip")),
        "add item ash.axe tags=thrown enhancements=serrated damage=1",
        "add companion finn.fang ferocity=2 cunning=1 armor=1 instinct=1",
        "add npc ogre hp=40 armor=1",
        "add npc porter hp=6 loyalty=1",
        "add pc kit class=cleric race=human gear=shield,staff,healing-potion",
        "add pc nim class=wizard race=human gear=bag-of-books,staff,antitoxin",
        "add pc oak class=druid race=elf moves=thing-talker",
        "add pc ivy class=druid race=human",
        "set sin race=halfling land=forest",
        "set sin,avon,gorm coins 100",
        "set gorm appetites glory,riches",
        f"set avon spells {','.join(spell.id for spell in SPELLS.values() if spell.playbook == 'wizard')}",
        "use wes commune spell=bless,magic-weapon,harm",
        "use avon prepare-spells spell=dominate,charm-person,magic-missile",
        "gain all rations 5",
        "set lio bonds ash 2",
        "start",
    ]
)


def _spells(rng, table, who, move):
    if move.prepares:
        own = [spell.id for spell in SPELLS.values() if spell.playbook == move.prepares]
        return [",".join(rng.sample(own, rng.randint(1, 3)))]
    ready = spellbooks.ready(Adventurer(table, who)) if move.casts or move.stakes else ()
    return [*table.words(f"{who}.prepared"), *ready] if ready else list(SPELLS)


def _move(rng, table, move_id):
    move, pcs = table.game.moves[move_id], table.things("pc") or ["gm"]
    who = rng.choice([pc for pc in pcs if move_id in Adventurer(table, pc).all_moves] or pcs)
    options = list(table.game.options(Scope(table, who, move)))
    details = {
        "on": (0.7, [*pcs, "ogre", "ogre", "ogre", "porter", "ogre,porter"]),
        "with": (0.3, ["knife", "knife", "axe"]),
        "stat": (0.05, list(SCORES)),
        "when": (
            0.3,
            ["companion", "answers", "two-weapons", "prepared", "wilderness", "combat,monster", "fed", *NEWER_WORDS],
        ),
        "ally": (0.2, pcs),
        "pick": (0.4 * bool(options), options),
        "after": (0.4 * ("after" in move.details), ["last"]),
        "days": (0.5 * ("days" in move.details), ["3", "8"]),
        "spell": (0.9 * bool(move.casts or move.stakes or move.prepares), _spells(rng, table, who, move)),
    }
    typed = [
        f"{key}={rng.choice(some)}" for key, (odds, some) in details.items() if key in move.needs or rng.random() < odds
    ]
    faces = f"{rng.randint(1, 6)} {rng.randint(1, 6)}" if move.stat and rng.random() < 0.5 else ""
    return f"{move.verbs[0]} {who} {move_id} {faces} {' '.join(typed)}"


def command(rng, table):
    draw, who = rng.random(), rng.choice(table.things("pc") or ["gm"])
    if draw < 0.4:
        return _move(rng, table, rng.choice(MADE))
    if draw < 0.55:
        return _move(
            rng,
            table,
            rng.choice(
                ["hack-and-slash", "volley", "defend", "aid-or-interfere", "arcane-art", "damage", "human-fighter"]
            ),
        )
    if draw < 0.67:
        return any_answer(rng, table)
    if draw < 0.8:
        return any_command(rng, table)
    wanted = rng.choice([move.id for move in open_moves(Adventurer(table, "pip"))] or ["merciless"])
    return rng.choice(
        [
            f"harm {who} {rng.randint(1, 14)} by=ogre",
            f"heal {who} {rng.randint(1, 9)} by=cora",
            f"harm {rng.choice(CANCELLED)}",
            f"spend {who} hold defend pick={rng.choice(['halve', 'opening', 'strike-back'])} on=ogre",
            f"advance pip move={wanted} stat={rng.choice(list(SCORES))}",
            f"gain {who} damage-forward d4",
            "fulfil lio bond on=ash new=wren",
            "use all make-camp",
            f"add monster {rng.choice(GAME.ids('monster'))}",
            f"buy {who} {rng.choice(GAME.ids('gear'))}",
            f"remove {rng.choice(['porter', 'ash.axe', 'finn.fang'])}",
        ]
    )


def invariant(moment):
    table = moment.table
    for pc in table.things("pc"):
        moves = table.words(f"{pc}.moves")
        assert replaced_by(table.game, moves).isdisjoint(moves)
        sheet = Adventurer(table, pc)
        assert bool(sheet.form) == bool(sheet.hold["shapeshifter"])
        assert sheet.form or not (sheet.form_traits or sheet.form_boost)
        assert "dominate" in sheet.maintained or not sheet.hold["dominate"]
        assert table.word(f"{pc}.state") not in ("dying", "stable") or not table.number(f"{pc}.hp")


def test_every_move_is_accepted_in_random_play():
    simulation = Simulation("dungeon-world", SETUP, 0, command, invariant)
    simulation.step("add item pip.anvil weight=30")
    simulation.step("use pip encumbrance")
    simulation.step("remove pip.anvil")
    # Last Breath may kill, so it comes last.
    for move in sorted(MADE, key=lambda move: move == "last-breath"):
        for _ in range(30):
            if not simulation.accepted[move]:
                simulation.step(_move(simulation.rng, simulation.campaign.now().table, move))
    assert [move for move in MADE if not simulation.accepted[move]] == []


def test_corrections_hold_in_random_play():
    accepted = Counter()
    for seed in range(1, 4):
        accepted += Simulation("dungeon-world", SETUP, seed, command, invariant).run(70).accepted
    assert {"roll", "use", "pick", "harm", "amend", "revert", "undo"} <= accepted.keys()


def magic(rng, table):
    """Mostly the four classes that keep something in force, and all that ends it."""
    draw, caster = rng.random(), rng.choice(["wes", "avon"])
    if draw < 0.55:
        moves = ["cast-a-spell-cleric", "cast-a-spell-wizard"] * 4 + ["commune", "prepare-spells", "shapeshifter"]
        return _move(rng, table, rng.choice([*moves, "counterspell", "know-it-all", "what-are-you-waiting-for"]))
    if draw < 0.7:
        return any_answer(rng, table)
    spell = rng.choice(table.words(f"{caster}.maintained") or ["all"])
    return rng.choice(
        [
            f"clear {caster} maintained {spell}",
            f"harm avon 4 use=spell-defense spell={spell}",
            f"roll avon damage on=ogre shunt={spell}",
            f"harm {rng.choice(CANCELLED)}",
            f"harm {rng.choice(['ogre', 'avon', 'porter'])} 3",
            "spend sin hold shapeshifter",
            "spend sin balance 1 on=wes",
            "roll sin hack on=ogre",
            "end scene",
        ]
    )


def all_that_is_given_is_in_force(moment):
    invariant(moment)
    table = moment.table
    castings = [casting for pc in Adventurer.all(table) for casting in pc.in_force]
    blessings = {
        bonus.entry for pc in table.things("pc") for bonus in bonuses.held(table, pc) if bonus.source == "bless"
    }
    assert blessings <= {casting.entry for casting in castings if casting.spell == "bless"}
    enchanted = {spell for thing in table.everything() for spell in table.words(f"{thing}.enchanted")}
    assert enchanted <= {casting.spell for casting in castings}


def test_spells_and_forms_hold_through_corrections():
    accepted = Counter()
    for seed in range(1, 4):
        accepted += Simulation("dungeon-world", SETUP, seed, magic, all_that_is_given_is_in_force).run(80).accepted
    assert {"cast-a-spell-cleric", "cast-a-spell-wizard", "shapeshifter", "amend", "revert", "undo"} <= accepted.keys()
