"""Which spells a caster has: the book or the list, rotes, preparing, forgetting and learning."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ledger.engine import EffectKind, ListCell, MoveInPlay, NumberCell, Stages
from ledger.engine.declaring import Parts
from ledger.errors import Refused
from ledger.forms import Hint, Input
from ledger.games.dungeon_world.schema import DungeonMove, Spell, spell_named
from ledger.games.dungeon_world.sheets import Adventurer
from ledger.games.dungeon_world.situations import DungeonSituation, maker_of, rule_of
from ledger.games.dungeon_world.words import SPELL
from ledger.model import Effect, Many
from ledger.names import titled
from ledger.values import counted, listed

CLERIC, WIZARD = "cleric", "wizard"
FIRST_SPELLS = 3  # in a new book
SPELLS = Many(SPELL, ordered=True)


def preparers(pc: Adventurer) -> dict[str, DungeonMove]:
    """Their moves that ready spells, by the class whose spells those are."""
    return {move.prepares: move for move in pc.all_moves.values() if move.prepares}


def caster_level(pc: Adventurer, playbook: str) -> int:
    """A homebrew class casts at its character's level, or at 1 if its moves are borrowed."""
    kept = {CLERIC: pc.cleric_level, WIZARD: pc.wizard_level}.get(playbook)
    return (kept.value if kept is not None else 0) or (pc.level.value if pc.class_.value == playbook else 1)


@Adventurer.wizard_level.worked_out
def _wizard_level(pc: Adventurer) -> int:
    if WIZARD not in preparers(pc):
        return 0
    began = pc.wizard_since.value or (1 if pc.class_.value == WIZARD else pc.level.value)
    return max(1, pc.level.value - began + 1)


@Adventurer.wizard_level.on_set
def _set_wizard_level(pc: Adventurer, cell: NumberCell, value: int) -> None:
    if WIZARD not in preparers(pc):
        raise Refused(f"{pc.name} casts no Wizard spells.", Hint("If they should", "mark", pc.moves, "spellbook"))
    if not 1 <= value <= pc.level.value:
        raise Refused(f"{pc.name}'s wizard level goes from 1 to their level, which is {pc.level.value}.")
    pc.wizard_since.put(pc.level.value - value + 1)


def follow_moves(pc: Adventurer) -> None:
    """A borrower's wizard level counts from the level at which they borrowed."""
    if WIZARD not in preparers(pc):
        pc.wizard_since.reset()
    elif pc.class_.value != WIZARD and not pc.wizard_since:
        pc.wizard_since.put(pc.level.value)


@Adventurer.spell_budget.parts
def _budget(pc: Adventurer) -> Parts:
    return [(f"{playbook} level + 1", caster_level(pc, playbook) + 1) for playbook in preparers(pc)]


def level_for(pc: Adventurer, spell: Spell) -> int:
    """What it costs to prepare."""
    return max(0, spell.level - (spell.id in pc.favored))


def is_within_reach(pc: Adventurer, preparer: DungeonMove, spell: Spell) -> bool:
    """Whether it is in their book, or on the list of a class that keeps none."""
    is_listed = spell.playbook == preparer.prepares and not (preparer.book and spell.level)
    return is_listed or spell.id in pc.borrowed or (preparer.book and spell.id in pc.spells)


def every_rote(pc: Adventurer) -> set[str]:
    if not (own := preparers(pc).values()):
        return set()
    free = (spell for spell in pc.game.rules("spell", Spell).values() if not level_for(pc, spell))
    granted = {boost.passive.spell for boost in DungeonSituation(pc.table, pc.path).boosts("rote")}
    return granted.union(spell.id for spell in free if any(is_within_reach(pc, each, spell) for each in own))


@Adventurer.rotes.worked_out
def _rotes(pc: Adventurer) -> tuple[str, ...]:
    return tuple(sorted(every_rote(pc).difference(pc.forgotten.value)))


def ready(pc: Adventurer, playbook: str = "") -> list[str]:
    """The spells that they could cast now, or those that one of their classes readied."""
    spells = dict.fromkeys((*pc.prepared.value, *pc.rotes.value))
    return [spell for spell in spells if not playbook or readied_by(pc, spell) == playbook]


def readied_by(pc: Adventurer, spell_id: str) -> str:
    """With two classes, a spell is its own class's unless the other one prepared it."""
    own, classes = spell_named(pc.game, spell_id).playbook, list(preparers(pc))
    if own in classes and spell_id not in pc.crossed:
        return own
    return next((other for other in classes if other != own), own)


def require_ready(pc: Adventurer, spell: Spell, playbook: str = "") -> None:
    if spell.id in (choices := ready(pc, playbook)):
        return
    own = preparers(pc)
    state = "has lost" if spell.id in pc.forgotten else "hasn't prepared"
    if playbook and spell.id in ready(pc):
        state = f"has not, as a {titled(playbook)}, prepared"
    preparer = own.get(playbook) or next(iter(own.values()), None)
    hints = [Hint("To prepare it", "use", pc, preparer.id, Input("spell"))] if preparer else []
    pc.play.require(False, "ready", f"{pc.name} {state} {spell.title}.", f"Ready: {listed(choices)}.", *hints)


def prepare(move: MoveInPlay) -> None:
    pc, rule = maker_of(move), rule_of(move)
    theirs = {spell for spell in (*pc.prepared.value, *pc.forgotten.value) if readied_by(pc, spell) == rule.prepares}
    kept, rotes = [spell for spell in pc.prepared.value if spell not in theirs], every_rote(pc)
    if "spell" in move.details:
        wanted = [spell for spell in move.details.words("spell") if spell not in rotes]
        _require_affordable(pc, rule, [spell_named(pc.game, spell) for spell in wanted])
    else:
        wanted = [spell for spell in (*pc.prepared.value, *pc.forgotten.value) if spell in theirs - rotes]
        level = caster_level(pc, rule.prepares)
        source = "from the book" if rule.book else f"none above level {level}"
        move.play.remark(f"New spells: {level + 1} levels in all, {source}, and the rotes.")
    if not (theirs or wanted):
        return  # a table that names no spells may have tracks of its own by these names
    pc.prepared.put(sorted((*kept, *wanted)))
    pc.forgotten.put(spell for spell in pc.forgotten.value if spell not in theirs)
    crossed = (spell for spell in wanted if spell_named(pc.game, spell).playbook != rule.prepares)
    pc.crossed.put((*(spell for spell in pc.crossed.value if spell not in theirs), *crossed))


def _require_affordable(pc: Adventurer, preparer: DungeonMove, spells: Sequence[Spell]) -> None:
    play, level, whose = pc.play, caster_level(pc, preparer.prepares), titled(preparer.prepares)
    for spell in spells:
        if not is_within_reach(pc, preparer, spell):
            where = f"in {pc.name}'s spellbook" if preparer.book else f"on the {whose}'s list"
            hint = Hint("If it is", "mark", pc.spells if preparer.book else pc.borrowed, spell.id)
            play.require(False, "spell-list", f"{spell.title} isn't {where}.", hint)
        reason = f"{spell.title} is level {level_for(pc, spell)}, and {pc.name} is a level {level} {whose}."
        play.require(preparer.book or level_for(pc, spell) <= level, "spell-level", reason, "Leave it out.")
    cost = sum(level_for(pc, spell) for spell in spells)
    each = ", ".join(f"{spell.id} {level_for(pc, spell)}" for spell in spells)
    reason = f"That is {counted(cost, 'level')} of spells, and {pc.name} may prepare {level + 1}."
    play.require(cost <= level + 1, "spell-budget", reason, f"Leave something out: {each}.")
    for spell in dict.fromkeys(spell for spell in spells if spell.id in pc.favored):
        play.hint(f"{spell.title} is favored, and counts as level {level_for(pc, spell)}.")


def learn_on_advancing(pc: Adventurer, had: Mapping[str, DungeonMove]) -> None:
    """`had` is their preparers before the level. A new book starts with three spells, and an old one gains one."""
    play, named = pc.play, pc.play.details.words("spell")
    keeper = next((move for move in preparers(pc).values() if move.book), None)
    if keeper is None:
        if named:
            raise Refused(f"{pc.name} has no spellbook to write that in.", "Leave out spell=.")
        return
    most, level = 1 if keeper.prepares in had else FIRST_SPELLS, caster_level(pc, keeper.prepares)
    if not named:
        text = f"A {keeper.prepares} also learns {'a new spell' if most == 1 else f'{most} spells'}"
        play.hint(Hint(text, "amend", play.entry, Input("spell")))
        return
    choices = learnable(pc, keeper.prepares, level)
    hint = f"Open: {listed(choices)}."
    play.require(len(named) <= most, "new-spell", f"This level brings {counted(most, 'spell')}.", hint)
    for spell in (spell_named(pc.game, spell) for spell in named if spell not in choices):
        reason = f"{spell.title} is no new {titled(keeper.prepares)} spell of level 1 to {level}."
        play.require(False, "new-spell", reason, hint)
    pc.spells.include(*named)


@Adventurer.spells.on_set
def _set_spells(pc: Adventurer, book: ListCell, spells: tuple[str, ...]) -> None:
    """A book that is typed in isn't checked, since a spell may be a find."""
    level = caster_level(pc, WIZARD)
    for spell in (spell_named(pc.game, spell) for spell in spells if spell not in book):
        if spell.level > level and pc.play.intent.verb in ("gain", "mark"):
            pc.play.hint(f"{spell.title} is level {spell.level}: a level {level} Wizard doesn't usually learn it yet.")
    book.put(spells)


def learnable(pc: Adventurer, playbook: str, level: int) -> list[str]:
    spells = pc.game.rules("spell", Spell).values()
    return [
        each.id for each in spells if each.playbook == playbook and 0 < each.level <= level and each.id not in pc.spells
    ]


def _named(move: MoveInPlay) -> Spell:
    if not (spell := move.details.word("spell")):
        raise Refused(f"{move.rule.title} needs spell=SPELL.", wants=[Input("spell")])
    return spell_named(move.game, spell)


def _forget(move: MoveInPlay, effect: Effect) -> None:
    """One copy. A cast that named no spell loses none."""
    pc = maker_of(move)
    if (spell := move.details.word("spell")) and spell in ready(pc):
        pc.prepared.exclude(spell)
        pc.forgotten.put(sorted((*pc.forgotten.value, spell)))


@Adventurer.forgotten.on_set
def _set_forgotten(pc: Adventurer, forgotten: ListCell, spells: tuple[str, ...]) -> None:
    """One that is forgotten by hand is no longer prepared, unless both lists are being copied in."""
    if "prepared" not in pc.play.details:
        pc.prepared.exclude(*(Counter(spells) - Counter(forgotten.value)).elements())
    forgotten.put(sorted(spells))


def _require_room(move: MoveInPlay, held: Sequence[str], effect: Effect) -> None:
    """A sheet that was copied from paper has its choice already."""
    most = sum(each.does(effect.do) for each in maker_of(move).all_moves.values())
    reason = f"{move.name} has chosen {listed(held)} already."
    move.play.require(len(held) < max(1, most), "once", reason, Hint("See", "sheet", move.who))


def _favor(move: MoveInPlay, effect: Effect) -> None:
    pc, spell, playbook = maker_of(move), _named(move), rule_of(move).playbook
    _require_room(move, pc.favored.value, effect)
    is_theirs = playbook in ("", spell.playbook) or spell.id in pc.borrowed or spell.id in pc.spells
    reason = f"{move.rule.title} is for a {titled(playbook)} spell of level 1 or more that isn't yet favored."
    move.play.require(is_theirs and spell.level and spell.id not in pc.favored, "spell-list", reason, "Name another.")
    pc.favored.include(spell.id)


def _borrow(move: MoveInPlay, effect: Effect) -> None:
    pc, spell = maker_of(move), _named(move)
    _require_room(move, pc.borrowed.value, effect)
    reason = f"{move.rule.title} is for a {titled(effect.word)} spell, and {spell.title} isn't one."
    move.play.require(effect.word in ("", spell.playbook), "spell-list", reason, "Name another.")
    pc.borrowed.include(spell.id)


def _learn(move: MoveInPlay, effect: Effect) -> None:
    pc, spell = maker_of(move), _named(move)
    move.play.require(spell.id not in pc.spells, "new-spell", f"{pc.name} has {spell.title} already.", "Name another.")
    pc.spells.include(spell.id)


PREPARING = Stages(result=lambda move: move.attempt("commune"), details={"spell": SPELLS})
EFFECTS = {
    "forget": EffectKind(_forget),
    "favor": EffectKind(_favor, details=("spell",)),
    "borrow": EffectKind(_borrow, ("word",), details=("spell",)),
    "learn": EffectKind(_learn, details=("spell",)),
}
